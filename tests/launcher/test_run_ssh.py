"""`chacha11 run --ssh`, as the ProxyCommand of OpenSSH."""

import fcntl
import re
import shlex
import shutil
from subprocess import PIPE

import pexpect
import pytest

from chacha11.media import bsdcheck
from chacha11.media.window import Window
from support.checkout import eventually
from support.launching import COMMAND, User
from support.sealing import noise
from support.sshfiles import ssh_keygen
from support.sshrig import HOST, Client, new_key

ADVICE = "chacha11 put -f ~/.ssh/id_ed25519.pub -o .ssh/authorized_keys"


class Owner(User):
    """Of a working copy, and of a key."""

    def __init__(self, folder):
        super().__init__(folder, "2.11bsd")
        (folder / ".ssh").mkdir()
        new_key(key := folder / ".ssh/id_ed25519")
        self.client = Client(folder, shlex.join([*COMMAND, "run", "--ssh"]), key)
        self.copy = self.data / "211bsd"

    def ssh(self, command, **how):
        return self.client.ssh(command, env=self.environment, **how)

    def start(self, command):
        """ssh's standard error is the launcher's too, so it ends only once the machine has."""
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
        return self.client.popen("ssh", HOST, command, env=self.environment, **pipes)

    def is_free(self):
        with (self.copy / "lock").open() as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
        return True

    def assert_clean(self):
        eventually(self.is_free)
        assert not (self.copy / "in-use").exists()
        for name in "home.dsk", "system.dsk":
            with (self.copy / name).open("rb") as disk:
                bsdcheck.survey(Window(disk))


@pytest.fixture(scope="module")
def first(bsd_disk, tmp_path_factory):
    """A new user's first try."""
    owner = Owner(tmp_path_factory.mktemp("owner"))
    return owner, owner.ssh("echo in")


@pytest.fixture(scope="module")
def owner(first):
    """Has done as that try said."""
    owner, _ = first
    done = owner.shell(f"HOME=$PWD; {ADVICE} --system 2.11bsd")
    assert done.returncode == 0, done.stderr
    return owner


def test_the_first_try_makes_a_host_key_and_says_how_to_be_let_in(first):
    owner, tried = first
    said = tried.stderr.decode()
    assert (tried.returncode, tried.stdout) == (255, b"")
    assert said.count(ADVICE) == 1
    assert re.search(r"chacha11: sshd11: refused root .*authorized_keys: No such file", said)
    seen = ssh_keygen("-l", "-f", "seen", files={"seen": owner.client.known_hosts.read_bytes()})
    assert f"whose fingerprint is {seen[0].split()[1].decode()}\n" in said
    assert "/home/.ssh/host_key" in said and owner.saved(".ssh/host_key")
    owner.assert_clean()


def test_one_connection_may_follow_another_at_once_though_that_was_killed(owner):
    data = noise(200_000)
    stubborn = "(trap '' 1 15; exec 3>held; rm held; exec sleep 999) >/dev/null 2>&1 &"
    with owner.start(f"{stubborn} tee part") as killed:
        killed.stdin.write(data[:30_000])
        killed.stdin.flush()
        assert killed.stdout.read(1000) == data[:1000]
        killed.kill()
        done = owner.ssh("cat; pwd >&2; exit 7", stdin=data)
        assert killed.stderr.read() == b""
    assert (done.returncode, done.stdout, done.stderr) == (7, data, b"/home\n")
    owner.assert_clean()
    assert owner.saved("part").startswith(data[:1000])


def test_files_may_be_put_and_got_while_it_runs(owner):
    with owner.start("echo made >there; echo ready; read go; cat here") as client:
        assert client.stdout.readline() == b"ready\n"
        assert owner.get("there") == b"made\n"
        owner.do("put", "-", "-o", "here", stdin=b"put\n")
        assert "here" in owner.ls()
        assert client.communicate(b"go\n") == (b"put\n", b"")
    owner.assert_clean()


def test_scp_works_with_a_new_system_disk_and_the_old_host_key(owner):
    (owner.copy / "system.dsk").unlink()
    (source := owner.folder / "sent").write_bytes(noise(70_001))
    done = owner.client.scp(source, f"{HOST}:", env=owner.environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert owner.get("sent") == source.read_bytes()


@pytest.mark.slow
def test_a_refusal_is_explained(owner, tmp_path):
    shutil.copytree(owner.data, (stranger := Owner(tmp_path)).data)
    said = stranger.ssh("echo in").stderr.decode()
    assert re.search(r"authorized_keys: SHA256:\S+ is not there", said) and ADVICE in said
    stranger.script("chmod g+w .ssh\n")
    assert "/home/.ssh: others may write it" in stranger.ssh("echo in").stderr.decode()


@pytest.mark.slow
def test_a_second_connection_at_the_same_time_is_told_why_not(owner):
    with owner.start("echo ready; cat") as client:
        assert client.stdout.readline() == b"ready\n"
        assert b"chacha11: 2.11BSD is in use" in owner.ssh("echo in").stderr
        assert client.communicate(b"still here") == (b"still here", b"")


@pytest.mark.slow
def test_the_user_may_halt_the_machine(owner):
    owner.ssh("echo last >word; /sbin/halt")
    owner.assert_clean()
    assert owner.saved("word") == b"last\n"


@pytest.mark.slow
def test_only_ssh_is_on_standard_output(owner):
    done = owner.attempt("run", "--ssh")
    assert done.returncode == 0
    assert re.fullmatch(rb"SSH-2\.0-[ -~]+\r\n", done.stdout)
    owner.assert_clean()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--system v6", "--ssh needs 2.11BSD"),
        ("--cpu 11/20", "--ssh needs 2.11BSD"),
        ("--line port", "--line does not go with --ssh"),
        ("--console port", "--console does not go with --ssh"),
        ("--punch tape", "--punch does not go with --ssh"),
    ],
)
def test_flags_that_clash(tmp_path, flags, cause):
    status, line = (user := User(tmp_path, None)).fails("run", "--ssh", *flags.split())
    assert status == 2 and cause in line
    assert not user.data.exists()


def test_it_never_falls_back_to_the_pack(tmp_path):
    status, line = User(tmp_path, None).fails("run", "--ssh", BSD_IMAGE="none")
    assert status == 3 and "BSD_IMAGE" in line


def test_on_a_terminal_it_shows_its_use(tmp_path):
    command = shlex.join([*COMMAND, "run", "--ssh"])
    shown, status = pexpect.run(command, env=User(tmp_path, None).environment, withexitstatus=True)
    assert status == 2 and b"ssh -o ProxyCommand='chacha11 run --ssh' root@pdp11" in shown
