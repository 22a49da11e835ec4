"""sshd11 over TCP, from inetd. See support/netrig.py for what this needs."""

import re
import signal
from contextlib import ExitStack

import pytest

from support.checkout import eventually
from support.netrig import ADDRESS, CSH_USER, LAPTOP_ADDRESS
from support.sealing import noise
from support.sshfiles import ssh_keygen
from support.sshrig import HOST, USER, USER_HOME, new_key

pytest_plugins = ["support.netrig"]

PLACES = 4  # for connections that have yet to log in, as sshd11(1) has it


def test_a_command_has_its_input_both_outputs_and_status(pdp):
    done = pdp.ssh("whoami; tr a-z A-Z; echo bad >&2; exit 5", user=USER, stdin=b"hello\n")
    assert (done.returncode, done.stdout, done.stderr) == (5, b"ken\nHELLO\n", b"bad\n")


@pytest.mark.parametrize("options", [[], ["-oRekeyLimit=100K"]], ids=["plain", "new keys"])
def test_full_traffic_both_ways(pdp, options):
    data = noise(400_000, "both ways")
    done = pdp.ssh("cat", *options, stdin=data)
    assert (done.returncode, done.stderr) == (0, b"") and done.stdout == data


@pytest.mark.requires("dbclient")
def test_dropbear_has_full_traffic_both_ways(pdp):
    data = noise(100_000, "dropbear")
    done = pdp._run(pdp.dbclient_argv(f"{USER}@{ADDRESS}", "cat"), stdin=data)
    assert done.returncode == 0 and done.stdout == data


def test_scp_and_sftp(net, pdp, tmp_path):
    (tmp_path / "sent").write_bytes(data := noise(100_001, "scp"))
    assert pdp.scp(tmp_path / "sent", f"{USER}@{HOST}:copy").returncode == 0
    assert net.sh(f"cat {USER_HOME}/copy").stdout == data
    assert pdp.sftp(f"get copy {tmp_path}/back\nrm copy\n", user=USER).returncode == 0
    assert (tmp_path / "back").read_bytes() == data
    assert net.sh(f"test -f {USER_HOME}/copy").status == 1


def test_syslog_has_logins_and_refusals_with_the_address(net, pdp, tmp_path):
    def fingerprint(public):
        return ssh_keygen("-lf", "-", stdin=public)[0].split()[1].decode()

    def is_logged(text):
        line = rf"(?m)^\w+ +\d+ [\d:]+ {HOST} sshd11\[\d+\]: {text}"
        return eventually(lambda: re.search(line, net.text("cat /usr/adm/messages")), 30)

    net.log()
    assert pdp.ssh("true", user=USER).returncode == 0
    assert is_logged(f"accepted {USER} from {LAPTOP_ADDRESS}: {re.escape(fingerprint(net.public))}")
    assert pdp.ssh("true", user="nemo").returncode == 255
    assert is_logged(f"refused nemo from {LAPTOP_ADDRESS}: ")
    new_key(tmp_path / "other")
    pdp.config.write_text(pdp.config.read_text().replace(str(net.identity), f"{tmp_path}/other"))
    assert pdp.ssh("true", user=USER).returncode == 255
    assert is_logged(f"refused {USER} from {LAPTOP_ADDRESS}: ")


def test_only_so_many_connections_may_have_yet_to_log_in(net, pdp):
    def occupy():
        link = stack.enter_context(net.network.connect())
        link.sendall(b"SSH-2.0-idle\r\n")
        with link.makefile("rb") as said:
            assert said.readline().startswith(b"SSH-2.0-") and said.read(6)[5] == 20  # KEXINIT
        return link

    with ExitStack() as stack:
        shell = stack.enter_context(pdp.login())  # takes no place
        links = [occupy() for _ in range(PLACES)]
        refused = pdp.ssh("true")
        assert refused.returncode == 255 and b"too many connections" in refused.stderr
        assert shell.ask("echo here") == "here\n"
        links[0].close()
        eventually(lambda: pdp.ssh("true").returncode == 0)


@pytest.mark.parametrize(
    "stage",
    [
        "Connection established",
        "Remote protocol version",
        "expecting SSH2_MSG_KEX_ECDH_REPLY",
        "SSH2_MSG_NEWKEYS received",
        "Offering public key",
        "Server accepts key",
        "Authenticated to",
        "request pty-req",
        "shell request accepted",
    ],
)
def test_a_cut_on_the_way_in_leaves_nothing(net, pdp, stage):
    with pdp.terminal("-vv", f"{USER}@{HOST}") as client:
        client.until(stage)
        client.kill(signal.SIGKILL)
    assert pdp.ssh("true").returncode == 0  # so inetd has started the first
    net.await_quiet()


@pytest.mark.parametrize(
    ("user", "typed", "seen"),
    [
        (USER, "echo idle", "\nidle"),
        (USER, "echo asleep; sleep 1000", "\nasleep"),
        (USER, "yes", "y\r\n" * 500),
        (USER, "vi /etc/group", "wheel"),
        (CSH_USER, "echo asleep; sleep 1000", "\nasleep"),
        (CSH_USER, "sh -c 'kill -17 $$'", "Stopped"),
    ],
    ids=["idle", "asleep", "printing", "vi", "csh's job", "csh's stopped job"],
)
def test_a_cut_in_a_session_leaves_nothing(net, pdp, user, typed, seen):
    with pdp.login(user=user) as shell:
        shell.ask(typed, seen)
        assert net.leftovers()
        shell.kill(signal.SIGKILL)
    net.await_quiet()


def test_a_cut_while_output_is_held_leaves_nothing(net, pdp):
    with pdp.login() as shell:
        shell.send("\x13touch held; yes\r")
        eventually(lambda: net.sh(f"rm {USER_HOME}/held").status == 0)
        shell.kill(signal.SIGKILL)
    net.await_quiet()
