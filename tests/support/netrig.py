"""A 2.11BSD with TCP and ptys, on an Ethernet that exists only in a network namespace.

BSD_NETWORK_IMAGE names its disk, which is as for BSD_IMAGE but whose kernel also has a DEQNA, the
loopback and ptys. A copy is booted, and runs syslogd and inetd. Without one, the tests are skipped.
"""

import ctypes
import fcntl
import os
import re
import socket
import struct
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from unittest import mock

import pexpect
import pytest

from chacha11.host.files import write_all
from chacha11.media.archive import Member
from chacha11.sim.simh import Console, find_simulator, spawn
from chacha11.systems.bsd211 import screen
from chacha11.systems.pin import BaseImage
from support import sshrig
from support.checkout import eventually
from support.laptop import LAPTOP
from support.optional import program, require
from support.sshrig import GROUP_ID, HOST, ROOT_HOME, TIMEOUT, USER, USER_HOME, USER_ID

LAPTOP_ADDRESS, ADDRESS = "192.0.2.1", "192.0.2.2"
ETHERNET = ["set xq enabled", "set xq type=deqna", "attach xq guest"]
PROMPT = "<pdp> "
CSH_USER = "bill"  # USER by another name, and with csh

_IMAGE = BaseImage("211bsd", "BSD_NETWORK_IMAGE")
_SIOCETHTOOL, _SET_TX_CHECKSUM = 0x8946, 0x17
_CABLE = f"""
link add host type veth peer name guest
address add {LAPTOP_ADDRESS}/24 dev host
link set host up
link set guest up
link set lo up
"""
# Keeps the namespace, and sends a socket from it of each type that it is sent.
_KEEPER = """
import socket
link = socket.socket(fileno=0)
while kind := link.recv(1):
    with socket.socket(type=kind[0]) as made:
        socket.send_fds(link, [b"."], [made.fileno()])
"""
_NETSTART = f"""
INET=YES routedflags=NO rwhod=NO named=NO; export INET
hostname {HOST}
ifconfig qe0 inet {ADDRESS} netmask 255.255.255.0 up -trailers
ifconfig lo0 inet 127.0.0.1 up
rm -f /etc/hosts.dir /etc/hosts.pag /etc/resolv.conf /dev/log
"""
_HOSTS = f"127.0.0.1 localhost\n{ADDRESS} {HOST}\n{LAPTOP_ADDRESS} {LAPTOP}\n"
# With these, /etc/rc puts the machine on this network and no other.
OWN_FILES = [
    Member("etc/netstart", _NETSTART.encode()),
    Member("etc/hosts", _HOSTS.encode()),
    Member("etc/rc.local", b"exit 0\n", 0o755),
]
_START = f"""
set -e
. /etc/netstart
echo 'ssh 22/tcp' >>/etc/services
echo 'ssh stream tcp nowait root /usr/local/sshd11 sshd11 -r {ROOT_HOME}' >/etc/inetd.conf
chown {USER} {USER_HOME}/.login
for file in /usr/adm/messages /usr/adm/wtmp /var/run/utmp
do	cp /dev/null $file
done
chown root.wheel /dev/tty[pq]?
chmod 666 /dev/tty[pq]?
ps -U
cd /
syslogd
inetd -R 1000
"""


def image():
    """The disk. A tool can be installed, but this cannot, so REQUIRE_TOOLS does not ask for it."""
    if not (os.environ.get(_IMAGE.variable) and (found := _IMAGE.find())):
        pytest.skip(f"needs {_IMAGE.variable}, a 2.11BSD disk with TCP and ptys")
    return found


class Network:
    """A namespace with one cable. `enter` goes before the argv of what is to run there."""

    def __init__(self):
        require("user namespaces", "nsenter")
        self._link, theirs = socket.socketpair()
        with theirs:
            argv = ["unshare", "--map-root-user", "--net", sys.executable, "-IS", "-c", _KEEPER]
            self._keeper = subprocess.Popen(argv, stdin=theirs)
        self.enter = ["nsenter", f"-t{self._keeper.pid}", "-U", "-n", "--preserve-credentials"]
        with self.socket() as inside:
            subprocess.run(
                [*self.enter, program("ip"), "-b", "-"], input=_CABLE.encode(), check=True
            )
            # Or else the host leaves TCP's checksums to hardware that is not there.
            off = ctypes.create_string_buffer(struct.pack("II", _SET_TX_CHECKSUM, 0))
            fcntl.ioctl(
                inside, _SIOCETHTOOL, struct.pack("16sP16x", b"host", ctypes.addressof(off))
            )

    def socket(self, kind=socket.SOCK_STREAM):
        self._link.sendall(bytes([kind]))
        (number,) = socket.recv_fds(self._link, 1, 1)[1]
        os.set_inheritable(number, False)
        made = socket.socket(fileno=number)
        made.settimeout(TIMEOUT)
        return made

    def connect(self, port=22):
        made = self.socket()
        made.connect((ADDRESS, port))
        return made

    @contextmanager
    def serve(self, argv, port=22):
        """As inetd, at LAPTOP_ADDRESS."""
        started = []

        def accept():
            with suppress(OSError):
                while True:
                    with listener.accept()[0] as link:
                        started.append(subprocess.Popen(argv, stdin=link, stdout=link))

        with self.socket() as listener:
            listener.settimeout(None)
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((LAPTOP_ADDRESS, port))
            listener.listen()
            (thread := threading.Thread(target=accept)).start()
            try:
                yield
            finally:
                listener.shutdown(socket.SHUT_RDWR)
                thread.join()
                for process in started:
                    process.kill()
                    process.wait()

    def close(self):
        self._link.close()
        self._keeper.wait()


class Terminal(pexpect.spawn):
    """A program on a terminal of the host's. Use it in a `with` statement."""

    def __init__(self, argv, term="vt100", size=(24, 80), **how):
        environment = {"PATH": os.environ["PATH"], "TERM": term} | how.pop("env", {})
        how |= {"timeout": TIMEOUT, "encoding": "latin-1", "dimensions": size}
        super().__init__(argv[0], list(map(str, argv[1:])), env=environment, **how)
        self.delaybeforesend = None

    def until(self, text=PROMPT):
        """What comes before it, less carriage returns."""
        self.expect_exact(text)
        return self.before.replace("\r", "")

    def ask(self, line, prompt=PROMPT):
        """Type a line, and return what follows its echo."""
        self.send(line + "\r")
        return self.until(prompt).partition("\n")[2]

    def until_answer(self, line, answer, prompt=PROMPT):
        eventually(lambda: self.ask(line, prompt) == answer)

    def paste(self, text):
        """From a thread, since the echo must be read meanwhile."""
        threading.Thread(target=write_all, args=(self.child_fd, [text.encode()])).start()

    def end(self):
        """The exit status."""
        self.expect(pexpect.EOF)
        return self.wait()


class Client(sshrig.Client):
    def __init__(self, folder, rig):
        super().__init__(folder, "none", rig.identity, rig.host_key)
        self._enter, self._terminals = rig.network.enter, ExitStack()
        with self.config.open("a") as config:
            config.write(f"HostName {ADDRESS}\nHostKeyAlias {HOST}\nCheckHostIP no\n")

    def argv(self, program, *arguments):
        return [*self._enter, *super().argv(program, *arguments)]

    def dbclient_argv(self, *arguments):
        key = self.folder / "dropbear"
        self._run([program("dropbearconvert"), "openssh", "dropbear", self.identity, key])
        (self.folder / ".ssh").mkdir(exist_ok=True)
        known = self.known_hosts.read_text().replace(HOST, ADDRESS, 1)
        (self.folder / ".ssh/known_hosts").write_text(known)
        return [
            *self._enter,
            "env",
            f"HOME={self.folder}",
            program("dbclient"),
            "-i",
            key,
            *arguments,
        ]

    def terminal(self, *arguments, **how):
        return self._terminals.enter_context(Terminal(self.argv("ssh", *arguments), **how))

    def login(self, *options, user=USER, **how):
        """At the first PROMPT."""
        terminal = self.terminal(*options, f"{user}@{HOST}", **how)
        terminal.until()
        return terminal

    def close(self):
        self._terminals.close()


class NetRig(sshrig.Rig):
    """It runs all the time. Port 22 has sshd11, and the guest knows the host as LAPTOP."""

    def __init__(self, disk, programs, folder, network):
        class Plugged(Console):
            """Its clock keeps true time, as the other end of TCP does."""

            def __init__(self, cwd, commands, rate):
                super().__init__(cwd, [*commands, *ETHERNET])

            def _spawn(self, cwd):
                return spawn([*network.enter, find_simulator()], cwd)

        self.network = network
        with mock.patch.object(sshrig, "HurriedConsole", Plugged):
            super().__init__(disk, programs, folder)

    def _install(self, programs):
        self.bsd.shell("cp /mnt/bin/eis/chacha /mnt/bin/eis/sig11 /usr/local")
        account = f"{CSH_USER}:*:{USER_ID}:{GROUP_ID}::0:0:Bill:{USER_HOME}:/bin/csh"
        super()._install(programs)
        self.bsd.shell(f"echo '{account}' >>/etc/master.passwd")
        profile = f"PS1='{PROMPT}' PATH=/bin:/usr/ucb:/usr/bin:/usr/local; export PS1 PATH\n"
        homes = {f"{home}/.profile": profile for home in (ROOT_HOME, USER_HOME)}
        homes[f"{USER_HOME}/.login"] = f"set prompt='{PROMPT}'\n"
        self.bsd.put(Member(name[1:], text.encode()) for name, text in homes.items())
        if self.sh("test -r /etc/termcap").status:
            self.bsd.put(screen.files())
        self.bsd.put(OWN_FILES)
        self.text(_START)
        self._unfinished.add("inetd")
        eventually(lambda: b".22 " in self.sh("netstat -an").stdout)

    def text(self, script):
        done = self.sh(script)
        assert done.status == 0, done.stderr
        return done.stdout.decode("latin-1")

    def leftovers(self):
        """The processes, ptys and logins that a connection has made."""
        shown = self.text("ps axu; who; ls -l /dev/tty[pq]? | grep -v '^crw-rw-rw-  1 root'; :")
        return re.findall(
            rf"(?m)^(?:{USER} |.*(?:sshd?11|sftpd11|tty[pq]| [pq][0-9a-f] )).*", shown
        )

    def await_quiet(self):
        with suppress(AssertionError):
            eventually(lambda: not self.leftovers())
        assert self.leftovers() == []


@pytest.fixture(scope="session")
def net(request, tmp_path_factory):
    disk, folder = image(), tmp_path_factory.mktemp("net")
    with ExitStack() as stack:
        network = stack.enter_context(closing(Network()))
        programs = request.getfixturevalue("programs")
        yield stack.enter_context(closing(NetRig(disk, programs, folder, network)))


@pytest.fixture
def pdp(net, tmp_path_factory):
    """OpenSSH's clients, in the namespace. What they start must have gone by the next test."""
    with closing(Client(tmp_path_factory.mktemp("client"), net)) as client:
        yield client
    net.await_quiet()
