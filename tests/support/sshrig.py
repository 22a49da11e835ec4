"""A 2.11BSD whose commands have their standard input and output on sockets of the host's.

The tests of a run share one boot, the fixture `rig`. Leave it as you found it.

    rig.sh("ls -l")                          a script, as Sandbox.sh, even while others run
    with rig.connect("sftpd11") as job:      talk on job.socket; then job.wait() gives a Result
    with rig.serve(SSHD) as server:          a job for each connection, in server.jobs
        server.ssh("echo hello")             or .scp, .sftp, .dbclient, .popen; .proxy for others
    rig.call("ssh11 -x \"$PROXY\" ...", host_sshd(folder, keys))     the other way about
"""

import itertools
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import pytest

from chacha11.host import table
from chacha11.media import archive, bsdfs
from chacha11.media.archive import Member
from chacha11.sim.clock import TRUE_RATE, HurriedConsole
from chacha11.sim.machine import Result
from chacha11.systems.bsd211 import diskpipe
from chacha11.systems.bsd211.dialogue import CPUS
from chacha11.systems.bsd211.machine import Sandbox
from support import optional
from support.optional import require

HOST = "pdp11"
HOST_KEY = "/etc/ssh_host_ed25519_key"
ROOT_HOME = "/mnt/root"
USER, USER_ID, GROUP_ID, USER_HOME = "ken", 100, 10, "/mnt/ken"
SSHD = f"/usr/local/sshd11 -t 3600 -r {ROOT_HOME}"
HURRY = 10  # the guest's seconds in one of ours, since each connection times 48 ticks for its keys
TIMEOUT = 120

_CHANNELS = 256
_DISKPIPE = f"/{diskpipe.PROGRAM} /dev/rra2a"
_SET_UP = f"""
set -e
echo '{USER}:*:{USER_ID}:{GROUP_ID}::0:0:Ken:{USER_HOME}:/bin/sh' >>/etc/master.passwd
mkpasswd -p /etc/master.passwd
mv /etc/master.passwd.dir /etc/passwd.dir
mv /etc/master.passwd.pag /etc/passwd.pag
mv /etc/master.passwd.orig /etc/passwd
chmod 755 /mnt
mkdir /mnt/jobs
dd if=/dev/rra2a of=/dev/null count=1  # the kernel announces a drive once
for home in {ROOT_HOME} {USER_HOME}
do	mkdir $home $home/.ssh
	cp id.pub $home/.ssh/authorized_keys
	cp id $home/.ssh/id_ed25519
	HOME=$home chacha -s <noise
	chmod 700 $home/.ssh
	chmod 600 $home/.ssh/*
done
chown -R {USER}.{GROUP_ID} {USER_HOME}
HOME={ROOT_HOME} sig11 -g -o {HOST_KEY}
cat {HOST_KEY}.pub >key
"""
# Joins its standard input and output to the socket that it is given.
_PROXY = """
import os, signal, socket, sys, threading
signal.signal(signal.SIGHUP, signal.SIG_IGN)  # or ssh's last words might be lost
link = socket.socket(socket.AF_UNIX)
link.connect(sys.argv[1])
def send():
    try:
        while data := os.read(0, 65536):
            link.sendall(data)
        link.shutdown(socket.SHUT_WR)
    except OSError:
        pass
threading.Thread(target=send, daemon=True).start()
try:
    while data := link.recv(65536):
        while data:
            data = data[os.write(1, data):]
except OSError:
    pass
"""


def new_key(path):
    """Makes it and path.pub, and returns the latter's line."""
    require("ssh-keygen")
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return Path(f"{path}.pub").read_bytes()


def _thread(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


class Rig:
    """Root and USER each have a seed, and `identity` as their own key and as an authorized one."""

    def __init__(self, disk, programs, folder, hurry=HURRY):
        self.folder = folder
        self.identity = folder / "id"
        self.public = new_key(self.identity)
        self._numbers = itertools.count()
        self._lock = threading.RLock()
        self._unfinished = set()
        self._is_running = False
        (folder / "proxy.py").write_text(_PROXY)
        with ExitStack() as stack:
            self.drive = stack.enter_context(tempfile.NamedTemporaryFile(buffering=0))
            self.drive.write(bsdfs.labelled([range(_CHANNELS * diskpipe.SECTORS)]))
            attach = [f"attach rq2 {self.drive.name}"]
            simulator = partial(HurriedConsole, rate=hurry * TRUE_RATE)
            self.bsd = stack.enter_context(Sandbox(disk, programs, CPUS[0], attach, simulator))
            self._install(programs)
            self._cleanup = stack.pop_all()

    def _install(self, programs):
        names = {f"usr/local/{p.name}": p.name for p in table.commands("211bsd") if p.is_c}
        names[diskpipe.PROGRAM] = "diskpipe"
        self.bsd.put(
            Member(to, (programs / "eis" / name).read_bytes(), 0o755) for to, name in names.items()
        )
        files = {"id": self.identity.read_bytes(), "id.pub": self.public, "noise": os.urandom(256)}
        done = self.sh(_SET_UP, files=files)
        assert done.status == 0, done.stderr
        self.host_key = b" ".join(done.files["key"].split()[:2]).decode()

    def close(self):
        self._cleanup.close()

    @contextmanager
    def stopped(self):
        """Gives the Sandbox. Between such uses, the machine runs if a job has yet to be awaited."""
        with self._lock:
            if self._is_running:
                self._is_running = False
                self.bsd.console.stop()
            try:
                yield self.bsd
            finally:
                if self._unfinished and not self._is_running:
                    self.bsd.console.start()
                    self._is_running = True

    def sh(self, script, stdin=b"", files=None, **how):
        with self.stopped() as bsd:
            return bsd.sh(script, stdin, files, **how)

    def log(self):
        """What sshd11 has logged since the last call."""
        script = "cat /usr/adm/messages; cp /dev/null /usr/adm/messages"
        return self.sh(script).stdout.decode("latin-1")

    def connect(self, script, files=None):
        """Start a job, whose `socket` is its standard input and output."""
        ours, theirs = socket.socketpair()
        ours.settimeout(TIMEOUT)
        job = Job(self, theirs, script, files)
        job.socket = ours
        return job

    def serve(self, script=SSHD):
        return Server(self, script)

    def start_call(self, script, argv, stdin=b"", files=None):
        """Start a job in which the command $PROXY is joined to a program of the host's.

        The script's own input and output are as with `sh`. The program is the job's `peer`, and
        its standard error is in the file `peer_log`.
        """
        ours, theirs = socket.socketpair()
        log = Path(tempfile.mkdtemp(dir=self.folder), "log")
        with ours, log.open("wb") as errors:
            peer = subprocess.Popen(argv, stdin=ours, stdout=ours, stderr=errors)
        job = Job(self, theirs, script, files, stdin)
        job.peer, job.peer_log = peer, log
        return job

    def call(self, script, argv, stdin=b"", files=None, timeout=TIMEOUT):
        """The same, to its Result."""
        with self.start_call(script, argv, stdin, files) as job:
            return job.wait(timeout)


class Job:
    """A script of root's, in a new directory that holds `files` and is $HOME.

    $CHACHA_SEED is not set. It has the console as its terminal, and ignores interrupts, as any
    command in the background does. With `stdin`, the link is $PROXY's and not the script's.
    """

    socket = peer = peer_log = None

    def __init__(self, rig, link, script, files=None, stdin=None):
        self._rig, self._link, self._result = rig, link, None
        with rig.stopped() as bsd:
            number = next(rig._numbers)
            self.folder = f"/mnt/jobs/{number}"
            channel = 2 * number % _CHANNELS
            pipe = f"{_DISKPIPE} {channel}"
            if stdin is None:
                line = f"{pipe} /bin/sh ../script >../out"
            else:
                line = f"PROXY='exec {pipe}' sh ../script <../in >../out"
            # A second stream ends when the job has, so that nobody need ask the console.
            run = f"""
                cd {self.folder}/home
                HOME={self.folder}/home {line} 2>../err
                echo $? >../status
                {_DISKPIPE} {channel + 1} /bin/test
            """
            members = [
                Member("run", run.encode()),
                Member("script", f"{script}\n".encode(errors="surrogateescape")),
                Member("in", stdin or b""),
                *(Member(f"home/{name}", data, 0o600) for name, data in (files or {}).items()),
            ]
            self._pipe, self._end = (
                diskpipe.DiskPipe(rig.drive.fileno(), each * diskpipe.SECTORS)
                for each in (channel, channel + 1)
            )
            self._running = _thread(self._end.receive, -1)
            self._threads = [_thread(self._pipe.send, link.fileno()), _thread(self._receive)]
            unpack = f"mkdir {self.folder}; (cd {self.folder}; tar xpmf /dev/rts0)"
            bsd.with_tape(unpack, archive.tar(members, ["home"]))
            bsd.shell(f"(sh {self.folder}/run >/dev/null 2>&1 &)")
            rig._unfinished.add(self)

    def _receive(self):
        self._pipe.receive(self._link.fileno())
        with suppress(OSError):
            self._link.shutdown(socket.SHUT_WR)

    def is_over(self):
        return not self._running.is_alive()

    def wait(self, timeout=TIMEOUT):
        """For the script to end. Its Result has the files of its directory."""
        self._running.join(timeout)
        assert self.is_over(), f"the job in {self.folder} has not ended"
        if not self._result:
            self._pipe.close()
            with self._rig.stopped() as bsd:
                self._rig._unfinished.remove(self)
                left = bsd.get("status", "out", "err", "home", directory=self.folder)
                bsd.shell(f"rm -rf {self.folder}")
            status, out, err = (left.pop(name) for name in ("status", "out", "err"))
            home = {name.removeprefix("home/"): data for name, data in left.items()}
            self._result = Result(int(status), out, err.decode("latin-1"), home)
        return self._result

    def close(self):
        """Hang up, and see that the script ends."""
        if self.socket:
            self.socket.close()
        if self.peer:
            self.peer.kill()
            self.peer.wait()
        with suppress(OSError):
            self._link.shutdown(socket.SHUT_RDWR)
        try:
            self.wait()
        finally:
            self._pipe.close()
            self._end.close()
            for thread in *self._threads, self._running:
                thread.join()
            self._link.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class Client:
    """OpenSSH, with none of the user's files or keys, and `proxy` as its way to HOST."""

    def __init__(self, folder, proxy, identity, host_key=None):
        """Without `host_key`, it takes the first that it is shown."""
        self.folder, self.proxy, self.identity = folder, proxy, identity
        self.known_hosts, self.config = folder / "known_hosts", folder / "config"
        self.known_hosts.write_text(f"{HOST} {host_key}\n" if host_key else "")
        self.config.write_text(
            f"ProxyCommand {proxy}\nUser root\nIdentityFile {identity}\nIdentitiesOnly yes\n"
            f"IdentityAgent none\nUserKnownHostsFile {self.known_hosts}\nBatchMode yes\n"
            f"GlobalKnownHostsFile /dev/null\n"
            f"StrictHostKeyChecking {'yes' if host_key else 'accept-new'}\n"
        )

    def argv(self, program, *arguments):
        return [optional.program(program), "-F", str(self.config), *map(str, arguments)]

    def popen(self, program, *arguments, **how):
        return subprocess.Popen(self.argv(program, *arguments), **how)

    def run(self, program, *arguments, **how):
        return self._run(self.argv(program, *arguments), **how)

    def ssh(self, command=None, *options, user="root", program="ssh", **how):
        return self.run(program, *options, f"{user}@{HOST}", *[command] * bool(command), **how)

    def scp(self, *arguments, **how):
        """Name the far end as pdp11:path, or ken@pdp11:path."""
        return self.run("scp", *arguments, **how)

    def sftp(self, batch, *options, user="root", **how):
        return self.run("sftp", "-b", "-", *options, f"{user}@{HOST}", stdin=batch.encode(), **how)

    def dbclient(self, command, *options, user="root", **how):
        require("dbclient", "dropbearconvert")
        home = self.folder / "dropbear"
        if not home.exists():
            (home / ".ssh").mkdir(parents=True)
            shutil.copy(self.known_hosts, home / ".ssh")
            self._run(["dropbearconvert", "openssh", "dropbear", self.identity, home / "id"])
        argv = ["dbclient", "-i", home / "id", "-J", self.proxy, *options, f"{user}@{HOST}"]
        return self._run([*argv, command], env={"HOME": home, "PATH": os.environ["PATH"]}, **how)

    def _run(self, argv, stdin=b"", timeout=TIMEOUT, **how):
        """A CompletedProcess, with bytes."""
        return subprocess.run(argv, input=stdin, capture_output=True, timeout=timeout, **how)


class Server(Client):
    """Runs a script for each connection to the socket `path`, as inetd would."""

    def __init__(self, rig, script):
        self._rig, self._script, self.jobs = rig, script, []
        self._short = tempfile.TemporaryDirectory()  # a socket's name has about 100 bytes
        self.path = Path(self._short.name, "socket")
        proxy = shlex.join([sys.executable, "-IS", str(rig.folder / "proxy.py"), str(self.path)])
        super().__init__(Path(tempfile.mkdtemp(dir=rig.folder)), proxy, rig.identity, rig.host_key)
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(self.path))
        self._listener.listen()
        self._listener.settimeout(0.05)
        self._is_open = True
        self._thread = _thread(self._accept)

    def _accept(self):
        while self._is_open:
            with suppress(TimeoutError):
                self.take(self._listener.accept()[0])

    def take(self, link):
        with self._rig._lock:
            self.jobs.append(Job(self._rig, link, self._script))

    def wait(self, timeout=TIMEOUT):
        """The Result of the latest connection's script."""
        with self._rig._lock:
            job = self.jobs[-1]
        return job.wait(timeout)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._is_open = False
        self._thread.join()
        with self._short, self._listener, ExitStack() as stack:
            for job in self.jobs:
                stack.callback(job.close)


def host_sshd(folder, authorized_keys, *settings, program="sshd"):
    """The argv of an sshd for one connection. Its key is `host_key` in the folder.

    Its one user is USER, whose home is the folder, in a password file of its own.
    """
    require(program, "user namespaces")
    if not (key := folder / "host_key").exists():
        new_key(key)
    (folder / "authorized_keys").write_bytes(authorized_keys)
    usual = [f"HostKey {key}", f"AuthorizedKeysFile {folder}/authorized_keys", "StrictModes no"]
    (folder / "sshd_config").write_text("".join(f"{line}\n" for line in [*settings, *usual]))
    (folder / "passwd").write_text(f"{USER}:none:{USER_ID}:{GROUP_ID}::{folder}:/bin/sh\n")
    bind = ["sh", "-c", 'mount --bind "$0" /etc/passwd && exec "$@"', str(folder / "passwd")]
    become = ["unshare", f"--map-user={USER_ID}", f"--map-group={GROUP_ID}"]
    serve = [str(optional.program(program)), "-i", "-e", "-f", str(folder / "sshd_config")]
    return ["unshare", "--map-root-user", "--mount", *bind, *become, *serve]


@pytest.fixture(scope="session")
def rig(bsd_disk, programs, tmp_path_factory):
    made = Rig(bsd_disk, programs, tmp_path_factory.mktemp("rig"))
    yield made
    made.close()
