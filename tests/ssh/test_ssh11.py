"""ssh11 on the base image, through -x to OpenSSH's sshd."""

import io
import re
import socket
import tarfile
from contextlib import contextmanager

import pytest

from support import sshpeer
from support.laptop import LAPTOP, PASSWORD, Laptop
from support.sealing import complains, noise, output
from support.sshfiles import KEN, as_saved, made, ssh_keygen
from support.sshrig import ROOT_HOME, TIMEOUT, USER, Job

pytestmark = pytest.mark.requires("sshd", "ssh-keygen", "user namespaces")

FAILED = 255
KNOWN, ID = ".ssh/known_hosts", ".ssh/id_ed25519"
SEED = f"CHACHA_SEED={ROOT_HOME}/.chachaseed; export CHACHA_SEED\n"
SSH11 = f'ssh11 -x "$PROXY" {USER}@{LAPTOP}'
TRUST, ASKS_PASSWORD = b"type yes or that fingerprint: ", f"{USER}@{LAPTOP}'s password: ".encode()
OTHER = KEN.bare.decode()

# Runs a command with no terminal, as cron does.
DETACH = b"""main(argc, argv) char **argv; {
    ioctl(open("/dev/tty", 2), 0x20007471L, 0);
    execvp(argv[1], argv + 1);
}
"""


def with_flags(flags):
    return SSH11.replace("ssh11", f"ssh11 {flags}", 1)


class Caller:
    """A user of the PDP-11 who has `files`: at first a key for the laptop, and the laptop's."""

    def __init__(self, rig, laptop):
        self.rig, self.laptop = rig, laptop
        self.files = {ID: rig.identity.read_bytes(), KNOWN: f"{LAPTOP} {laptop.key}\n".encode()}

    def run(self, script, *settings, stdin=b"", timeout=TIMEOUT):
        """The settings are sshd's, and `log` is then what it has said."""
        with self._start(script, settings, stdin) as job:
            job.wait(timeout)
        return self._result(job)

    def answer(self, script, dialogue, *settings):
        """Type an answer after each question. `shown` is then all that the console has shown."""
        with self._start(f"until test -f ../go; do :; done; {script}", settings) as job:
            with self._console(f"touch {job.folder}/go") as console:
                for question, answer in dialogue:
                    console.expect(question)
                    self.shown += console.before + question
                    console.send(answer)
                job.peer.wait(TIMEOUT)
            job.wait()
        return self._result(job)

    @contextmanager
    def _console(self, first):
        """The console's shell is kept from reading it."""
        self.shown = b""
        with self.rig.stopped() as bsd, bsd.running() as console:
            console.send(f"{first}; sleep 10000\r")
            console.expect(b"10000\r\n")
            try:
                yield console
            finally:
                console.send("\x03")
                console.expect(b"<ready> ")
                self.shown += console.before

    def _start(self, script, settings, stdin=b""):
        return self.rig.start_call(SEED + script, self.laptop.sshd(*settings), stdin, self.files)

    def _result(self, job):
        self.log = job.peer_log.read_text()
        return job.wait()


@pytest.fixture
def laptop(rig, tmp_path):
    return Laptop(tmp_path, rig.public)


@pytest.fixture
def caller(rig, laptop):
    return Caller(rig, laptop)


def fails(result, *words):
    complains(result, FAILED, *words, program="ssh11")
    assert result.stdout == b""


def fingerprint(key):
    return ssh_keygen("-lf", "-", stdin=key.encode())[0].split()[1]


def test_a_command_has_its_input_both_outputs_and_status(caller):
    done = caller.run(f"cat | {SSH11} tr a-z A-Z';' 'echo bad >&2; exit 42'", stdin=b"hello\n")
    assert (done.status, done.stdout, done.stderr) == (42, b"HELLO\n", "bad\n")
    assert "Accepted publickey" in caller.log


def test_a_backup_by_tar(caller, laptop):
    caller.files["work/data"] = data = noise(100_001, "backup")
    output(caller.run(f"cd work; tar cf - . | {SSH11} 'cat > backup.tar'"))
    with tarfile.open(fileobj=io.BytesIO((laptop.home / "backup.tar").read_bytes())) as tar:
        assert tar.extractfile("./data").read() == data


@pytest.mark.slow
def test_ten_megabytes_both_ways(caller):
    data = noise(10 << 20, "much")
    assert output(caller.run(f"{SSH11} cat", stdin=data, timeout=900)) == data


def test_a_command_that_is_killed(caller):
    fails(caller.run(f"{SSH11} 'kill -TERM $$'"), "SIGTERM")


def test_output_that_cannot_be_written_is_an_error(caller):
    fails(caller.run(f"{SSH11} echo lost 1<{KNOWN}"), "standard output")


@pytest.mark.parametrize(
    ("flags", "limit"), [("-k 32", "default"), ("", "32K")], ids=["by ssh11", "by sshd"]
)
def test_new_keys_amid_traffic_both_ways(caller, flags, limit):
    data = noise(120_000, "new keys")
    settings = f"RekeyLimit {limit}", "LogLevel DEBUG1"
    done = caller.run(f"{with_flags(flags)} cat", *settings, stdin=data)
    assert done.status == 0 and done.stdout == data
    assert caller.log.count("SSH2_MSG_NEWKEYS received") >= 3


def test_a_password_is_not_shown_and_may_be_typed_again(caller):
    del caller.files[ID]
    dialogue = [(ASKS_PASSWORD, "wrong\r"), (ASKS_PASSWORD, PASSWORD + "\r")]
    assert output(caller.answer(f"{SSH11} echo in", dialogue)) == b"in\n"
    assert re.findall(r"(\w+) password for", caller.log) == ["Failed", "Accepted"]
    assert not re.search(f"wrong|{PASSWORD}".encode(), caller.shown)


def test_three_wrong_passwords_are_the_end(caller):
    done = caller.answer(f"{SSH11} true", [(ASKS_PASSWORD, "no\r")] * 3, "PubkeyAuthentication no")
    fails(done, "permission denied")
    assert caller.log.count("Failed password") == 3


def test_the_servers_own_questions(caller):
    settings = "UsePAM yes", "PasswordAuthentication no", "PubkeyAuthentication no"
    done = caller.answer(f"{SSH11} echo in", [(b"(laptop) Password: ", PASSWORD + "\r")], *settings)
    assert output(done) == b"in\n" and "Accepted keyboard-interactive" in caller.log
    assert PASSWORD.encode() not in caller.shown


def test_a_key_that_the_server_lacks(caller):
    caller.files[ID] = KEN.private
    done = caller.run(f"{SSH11} true", "AuthenticationMethods publickey")
    fails(done, "permission denied", "publickey")


@pytest.mark.parametrize(("flags", "name"), [("", LAPTOP), ("-p 2222", f"[{LAPTOP}]:2222")])
def test_a_new_host_is_asked_about_and_recorded_as_openssh_would(caller, laptop, flags, name):
    """The first has no .ssh, and answers yes. The second has a last line with no end."""
    caller.files = {"id": caller.files[ID]}
    earlier = b""
    if flags:
        caller.files[KNOWN] = earlier = f"{LAPTOP} {OTHER}".encode()
    answer = fingerprint(laptop.key) if flags else b"yes"
    script = f"{with_flags(f'-i id {flags}')} echo in"
    done = caller.answer(script, [(TRUST, answer + b"\r")])
    assert output(done) == b"in\n" and fingerprint(laptop.key) in caller.shown.split(TRUST)[0]
    assert done.files[KNOWN].splitlines()[:-1] == earlier.splitlines()
    found = ssh_keygen("-F", name, "-f", "hosts", files={"hosts": done.files[KNOWN]})[0]
    assert found.decode().splitlines()[1:] == [f"{name} {laptop.key}"]


@pytest.mark.parametrize("answer", ["y\r", "\x04"])
def test_nothing_but_yes_trusts_a_host(caller, answer):
    del caller.files[KNOWN]
    done = caller.answer(f"{SSH11} true", [(TRUST, answer)])
    fails(done, LAPTOP)
    assert KNOWN not in done.files and USER not in caller.log


def test_with_no_terminal_no_host_is_trusted_whatever_the_input(caller, laptop):
    caller.files = {ID: caller.files[ID], "detach.c": DETACH}
    done = caller.run(f"cc -o detach detach.c; ./detach {SSH11} true", stdin=b"yes\n")
    assert done.status == FAILED and "only from a terminal" in done.stderr
    assert fingerprint(laptop.key).decode() in done.stderr
    assert KNOWN not in done.files and USER not in caller.log


def hosts_of_openssh(key):
    """Only its last line gives LAPTOP an Ed25519 key."""
    hashed = ssh_keygen("-Hf", "hosts", files={"hosts": f"far {OTHER}\n".encode()})[1]["hosts"]
    lines = [
        f"# {LAPTOP} {OTHER}",
        "",
        hashed.decode().strip(),
        f"{LAPTOP} {made('-t', 'rsa')[1].decode().strip()}",
        f"{LAPTOP}.example.org,lap,[{LAPTOP}]:2222 {OTHER}",
        f"l*,!{LAPTOP} {OTHER}",
        f"@cert-authority * {OTHER}",
        f"@revoked * {OTHER}",
        f"192.0.2.1,LA?T*\t{key} a comment",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def test_opensshs_own_lines_are_read(caller, laptop):
    caller.files[KNOWN] = hosts = hosts_of_openssh(laptop.key)
    assert laptop.key.encode() in ssh_keygen("-F", LAPTOP, "-f", "h", files={"h": hosts})[0]
    done = caller.run(f"{SSH11} echo in")
    assert output(done) == b"in\n" and done.files[KNOWN] == hosts


@pytest.mark.parametrize("way", ["notepad", "utf-16", "no last newline"])
def test_files_as_users_save_them(caller, way):
    caller.files = {name: as_saved(text)[way] for name, text in caller.files.items()}
    assert output(caller.run(f"{SSH11} echo in")) == b"in\n"


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (f"# new\n{LAPTOP} {OTHER}\n", "line 2 has another"),
        (hosts_of_openssh, "line 9 has another"),
        (f"{LAPTOP} KEY\n@revoked * KEY\n", "line 2 revokes it"),
    ],
    ids=["changed", "changed, by a pattern", "revoked"],
)
def test_a_changed_or_revoked_key_is_refused_before_any_login(caller, laptop, lines, said):
    hosts = lines(OTHER) if callable(lines) else lines.encode()
    caller.files = {KNOWN: hosts.replace(b"KEY", laptop.key.encode())}
    done = caller.answer(f"{SSH11} true", [], "LogLevel DEBUG1")
    fails(done, KNOWN, said, fingerprint(laptop.key).decode())
    assert "KEX_ECDH_INIT received" in caller.log and "userauth" not in caller.log
    assert b"password" not in caller.shown and done.files[KNOWN] == caller.files[KNOWN]


def test_a_banner_stays_text(caller, laptop):
    (laptop.home / "banner").write_bytes(b"Wel\x1b[2Jcome\a\x9b\r\nto\tus\n")
    done = caller.run(f"{SSH11} true", f"Banner {laptop.home}/banner")
    assert (done.status, done.stderr) == (0, "Wel?[2Jcome??\nto\tus\n")


def test_a_servers_farewell_stays_text(rig):
    """sshd cannot be made to say such a thing."""
    ours, theirs = socket.socketpair()
    ours.settimeout(TIMEOUT)
    with ours, Job(rig, theirs, SEED + SSH11, stdin=b"") as job:
        server = sshpeer.Server(ours, rig.identity).until("exchange")
        server.send(sshpeer.DISCONNECT, 2, "go\x1b[2J\r\nssh11: away", "")
        ours.shutdown(socket.SHUT_WR)
        complains(job.wait(), FAILED, "go?[2J??ssh11: away", program="ssh11")


@pytest.mark.parametrize(
    ("setting", "lacked"),
    [
        ("Ciphers aes128-ctr", sshpeer.CIPHER),
        ("KexAlgorithms ecdh-sha2-nistp256", sshpeer.CLASSIC),
    ],
)
def test_a_server_with_nothing_in_common(caller, setting, lacked):
    fails(caller.run(f"{SSH11} true", setting), lacked)


@pytest.mark.parametrize(
    ("first", "said"),
    [
        ("cp locked id", "passphrase"),
        ("cp rsa id", "an RSA key"),
        (":", "No such file"),
        (f"cp {ID} id; chmod 644 id", "chmod 600"),
    ],
    ids=["locked", "RSA", "missing", "readable"],
)
def test_a_key_file_of_no_use(caller, first, said):
    caller.files["locked"] = made("-t", "ed25519", "-a", "1", "-N", "secret")[0]
    caller.files["rsa"] = made("-t", "rsa")[0]
    fails(caller.run(f"{first}; {with_flags('-i id')} true"), "id: ", said)


def test_no_seed(caller):
    fails(caller.run(f"CHACHA_SEED=none {SSH11} true"), "no seed", "chacha -s")


@pytest.mark.parametrize(
    ("arguments", "said"),
    {
        "": "usage: ssh11 ",
        "-z u@h": "usage: ssh11 ",
        "-p": "usage: ssh11 ",
        "-p 0 u@h": "usage: ssh11 ",
        "-p 65558 u@h": "usage: ssh11 ",
        "-k 1x u@h": "usage: ssh11 ",
        "@h": "ssh11: give a user",
        f"{'u' * 33}@h": "ssh11: give a user",
        "u@": "ssh11: : not the name of a host",
        "'u@*'": "ssh11: *: not the name of a host",
        f"u@{'h' * 101}": "not the name of a host",
        f"u@h {'c' * 1000} {'c' * 1000}": "ssh11: the command is over 2,000",
        "u@h </dev/rra0a": "ssh11: standard input: a raw device needs dd",
        "u@h": "ssh11: this kernel has no network",
    }.items(),
    ids=lambda text: text[:16],
)
def test_bad_usage(rig, arguments, said):
    done = rig.sh(f"ssh11 {arguments}")
    assert (done.status, done.stdout) == (FAILED, b"")
    assert said in done.stderr and done.stderr.count("\n") == 1
