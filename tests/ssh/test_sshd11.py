"""sshd11 on the base image, with OpenSSH's and Dropbear's clients as they come."""

import random
import subprocess

import pexpect
import pytest

from chacha11.host.paths import version
from support.sshpeer import CLASSIC, HYBRID
from support.sshrig import HOST, HOST_KEY, ROOT_HOME, SSHD, USER, USER_HOME

NOISE = random.Random(0).randbytes(100_000)


@pytest.fixture(scope="module")
def server(rig):
    with rig.serve() as made:
        yield made


def test_a_command_has_its_input_both_outputs_and_its_status(rig, server):
    rig.log()
    done = server.ssh("cat; echo wrong >&2; exit 3", "-v", stdin=NOISE)
    assert (done.returncode, done.stdout) == (3, NOISE)
    said = done.stderr.decode()
    assert "\nwrong\n" in said
    method = HYBRID if HYBRID.encode() in server.run("ssh", "-Q", "kex").stdout else CLASSIC
    for choice in method, "ssh-ed25519", "chacha20-poly1305@openssh.com":
        assert f": {choice}" in said
    assert "resetting send seqnr" in said  # as only a strict exchange does
    assert server.wait().status == 0
    listed = subprocess.check_output(["ssh-keygen", "-l", "-f", rig.identity], text=True)
    assert f"accepted root from a pipe: {listed.split()[1]}\n" in rig.log()


def test_a_command_runs_as_its_user_with_nothing_of_the_servers(rig):
    with rig.serve(f"umask 0; SECRET=1 {SSHD} 5</etc/master.passwd") as server:
        look = "id; pwd; (umask) 2>&1; printenv; cat /dev/fd/[4-9]; echo >/dev/tty"
        done = server.ssh(look, user=USER)
    assert done.stdout.decode().splitlines() == [
        "uid=100(ken) gid=10(staff) groups=10(staff)",
        USER_HOME,
        "0022",
        f"HOME={USER_HOME}",
        f"LOGNAME={USER}",
        "PATH=/usr/ucb:/bin:/usr/bin:/usr/new:/usr/local",
        "SHELL=/bin/sh",
        "TERM=dumb",
        f"USER={USER}",
    ]
    assert done.stderr.count(b"Bad file") == 6
    assert b"/dev/tty: cannot create" in done.stderr


def test_a_signal_gives_the_status_that_sh_would(server):
    assert server.ssh("kill -9 $$").returncode == 128 + 9


def test_with_no_ptys_a_shell_still_prompts(server):
    program, *arguments = server.argv("ssh", HOST)
    with pexpect.spawn(program, arguments, timeout=60) as ssh:
        ssh.expect_exact("PTY allocation request failed")
        ssh.expect_exact("\n# ")
        ssh.sendline("pwd; (exit 5)")
        ssh.expect_exact(ROOT_HOME)
        ssh.sendeof()
        ssh.expect(pexpect.EOF)
    assert ssh.exitstatus == 5


def test_a_script_on_the_input_gets_no_prompt_or_greeting(server):
    done = server.ssh(None, "-Tq", stdin=b"echo one\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, b"one\n", b"")


def test_input_that_is_never_read_holds_nothing_up(server):
    done = server.ssh("exec echo early", stdin=NOISE)
    assert (done.returncode, done.stdout) == (0, b"early\n")


@pytest.mark.parametrize(
    ("flags", "options"),
    [("-k 70", ()), ("", ("-o", "RekeyLimit=40K")), ("-k 70", ("-o", "RekeyLimit=40K"))],
    ids=["the server", "the client", "both"],
)
def test_either_end_may_ask_for_new_keys(rig, flags, options):
    with rig.serve(f"{SSHD} {flags}") as server:
        done = server.ssh("cat", "-v", *options, stdin=NOISE)
    assert (done.returncode, done.stdout) == (0, NOISE)
    assert done.stderr.count(b"SSH2_MSG_NEWKEYS received") >= 3


def test_dropbear(server):
    done = server.dbclient("cat; exit 4", stdin=NOISE)
    assert (done.returncode, done.stdout) == (4, NOISE)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("-W", "localhost:23"), b"no forwarding"),
        (("-N", "-o", "ExitOnForwardFailure=yes", "-R", "2323:localhost:23"), b"forwarding failed"),
        (("-s",), b"subsystem request failed"),
    ],
)
def test_nothing_is_forwarded(server, options, said):
    done = server.ssh("netconf" if "-s" in options else None, *options)
    assert done.returncode == 255
    assert said in done.stderr


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (f"{SSHD} -h gone", "the host key gone: No such file"),
        (f"cp {HOST_KEY} k; chmod 640 k; {SSHD} -h k", "chmod 600"),
        (f"{SSHD} -h {HOST_KEY}.pub", "a public key, not a private one"),
        (f"CHACHA_SEED=gone {SSHD}", 'no seed; give "chacha -s"'),
    ],
)
def test_a_server_that_cannot_start_tells_the_client_and_the_log(rig, script, said):
    with rig.serve(script) as server:
        assert said in server.ssh("true").stderr.decode()
        assert server.wait().status == 1
    assert said in rig.log()


@pytest.mark.parametrize(
    "arguments",
    ["-z", "-t 0", "-t 3601", "-t 65537", "-k 1x", "-k 4294967297", "-b 9601", "-r home", "a b"],
)
def test_wrong_arguments(rig, arguments):
    done = rig.sh(f"/usr/local/sshd11 {arguments}")
    assert (done.status, done.stdout) == (2, b"")
    assert done.stderr.startswith("usage: sshd11 ")


def test_the_version(rig):
    assert rig.sh("sshd11 -V; ssh11 -V").stdout.decode() == f"chacha11 {version()}\n" * 2


@pytest.mark.parametrize(
    ("date", "stamp"),
    [
        ("2802291234.00", "Feb 29 12:34:"),
        ("2803010001.00", "Mar  1 00:01:"),
        ("2712312358.00", "Dec 31 23:58:"),
        ("2702280700.00", "Feb 28 07:00:"),
    ],
)
def test_the_log_has_the_date(rig, date, stamp):
    rig.log()
    rig.sh(f"date -nu {date}; echo nonsense | {SSHD}")
    assert rig.log().splitlines()[-1].startswith(stamp)
