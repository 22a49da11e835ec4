"""ssh11 over TCP, and on a pty. See support/netrig.py for what this needs."""

import socket
import struct
import threading

import pytest

from support.laptop import LAPTOP, PASSWORD, Laptop
from support.netrig import CSH_USER, LAPTOP_ADDRESS
from support.sealing import complains, noise, output
from support.sshrig import ROOT_HOME, USER, USER_HOME

pytest_plugins = ["support.netrig"]

AS_ROOT = f"HOME={ROOT_HOME} ssh11"
FAR_PROMPT = "<far> "


@pytest.fixture
def laptop(net, tmp_path):
    """Root and USER know it, and the PDP-11 itself, by every name."""
    laptop = Laptop(tmp_path, net.public)
    (tmp_path / ".profile").write_text(f"PS1='{FAR_PROMPT}'\n")
    names = f"{LAPTOP}*,{LAPTOP_ADDRESS},[{LAPTOP}]:40000"
    hosts = f"{names} {laptop.key}\nlocalhost {net.host_key}\n"
    for home in ROOT_HOME, USER_HOME:
        output(net.sh(f"cat >{home}/.ssh/known_hosts", hosts.encode()))
    return laptop


@pytest.fixture
def shell(net, pdp, laptop):
    """USER's, on a pty. Whatever ssh11 has done to that, it must have undone."""
    with net.network.serve(laptop.sshd()):
        shell = pdp.login("-oEscapeChar=none", term="vt102", size=(28, 91))
        modes = shell.ask("stty -a")
        assert "echo" in modes
        yield shell
        assert shell.ask("stty -a") == modes


@pytest.mark.parametrize(
    ("where", "port"),
    [
        (f"{USER}@{LAPTOP}", 22),
        (f"{USER}@{LAPTOP_ADDRESS}", 22),
        (f"-p 40000 {USER}@LAPTOP", 40000),
    ],
)
def test_a_host_by_name_or_number(net, laptop, where, port):
    with net.network.serve(laptop.sshd(), port):
        done = net.sh(f"{AS_ROOT} {where} 'echo $SSH_CONNECTION'")
    assert output(done).decode().split()[2:] == [LAPTOP_ADDRESS, str(port)]


def test_a_host_that_only_a_name_server_knows(net, laptop):
    def answer():
        query, asker = names.recvfrom(512)
        record = struct.pack(">3HIH", 0xC00C, 1, 1, 60, 4) + socket.inet_aton(LAPTOP_ADDRESS)
        names.sendto(
            query[:2] + struct.pack(">5H", 0x8180, 1, 1, 0, 0) + query[12:] + record, asker
        )

    with net.network.socket(socket.SOCK_DGRAM) as names, net.network.serve(laptop.sshd()):
        names.bind((LAPTOP_ADDRESS, 53))
        threading.Thread(target=answer).start()
        done = net.sh(f"""
            echo nameserver {LAPTOP_ADDRESS} >/etc/resolv.conf
            {AS_ROOT} {USER}@{LAPTOP}.example.org echo in
            rm /etc/resolv.conf
        """)
    assert output(done) == b"in\n"


@pytest.mark.parametrize(
    ("host", "said"), [(LAPTOP, "Connection refused"), ("nowhere", "unknown host")]
)
def test_no_server(net, host, said):
    complains(net.sh(f"{AS_ROOT} {USER}@{host} true"), 255, host, said, program="ssh11")


@pytest.mark.parametrize("where", [f"{USER}@{LAPTOP}", f"-k 100 {USER}@localhost"])
def test_full_traffic_both_ways(net, laptop, where):
    data = noise(400_000, "both ways")
    with net.network.serve(laptop.sshd()):
        assert output(net.sh(f"{AS_ROOT} {where} cat", data)) == data
    net.await_quiet()


def test_a_login_has_the_terminals_type_size_and_keys(shell):
    shell.ask("stty erase '#'")
    shell.ask(f"ssh11 {LAPTOP}", FAR_PROMPT)
    assert shell.ask("echo $TERM; stty size", FAR_PROMPT) == "vt102\n28 91\n"
    assert "erase = #;" in shell.ask("stty -a", FAR_PROMPT)
    shell.setwinsize(44, 120)
    shell.until_answer("stty size", "44 120\n", FAR_PROMPT)
    shell.setwinsize(28, 91)
    shell.ask("sh -c 'echo asleep; exec sleep 1000'", "\nasleep")
    shell.sendintr()
    shell.until(FAR_PROMPT)
    shell.ask("exit 9")
    assert shell.ask("echo $?") == "9\n"
    shell.ask("stty erase '^?'")


def test_a_command_has_a_pty_only_if_that_is_asked_for(shell):
    assert shell.ask(f"ssh11 {LAPTOP} tty") == "not a tty\n"
    assert shell.ask(f"ssh11 -t {LAPTOP} tty").startswith("/dev/pts/")


def test_a_tilde_and_a_dot_leave_only_at_the_start_of_a_line(shell, laptop):
    shell.ask(f"ssh11 -t {LAPTOP} 'echo go; cat >typed; echo gone; sleep 1000'", "go\r\n")
    shell.send("a~.\r~~.\r~b\r\x04")
    shell.until("gone")
    shell.send("\r~.")
    assert "you left with ~." in shell.until()
    assert shell.ask("echo $?") == "255\n"
    assert (laptop.home / "typed").read_text() == "a~.\n~.\n~b\n"


def test_a_server_that_goes_leaves_the_terminal_as_it_was(shell):
    shell.ask(f"ssh11 {LAPTOP}", FAR_PROMPT)
    shell.send("kill -9 $PPID\r")
    assert "ssh11: laptop: the connection was closed" in shell.until()


def test_a_password_or_an_interrupt_in_its_place(shell, laptop):
    (laptop.home / "authorized_keys").write_text("")
    shell.ask(f"ssh11 {LAPTOP} echo in", "password: ")
    shell.send(PASSWORD + "\r")
    assert shell.until() == "\nin\n"
    shell.ask(f"ssh11 {LAPTOP} echo in", "password: ")
    shell.sendintr()
    shell.until()


def test_a_suspension_waits_until_the_password_has_been_typed(net, pdp, laptop):
    """Or else csh would have no echo, and the password might have it afterwards."""
    with net.network.serve(laptop.sshd("PubkeyAuthentication no")):
        shell = pdp.login(user=CSH_USER)
        shell.ask(f"ssh11 {USER}@{LAPTOP} expr 6 + 7", "password: ")
        shell.send(f"\x1a{PASSWORD}\r")
        assert "Stopped" in (shown := shell.until()) and PASSWORD not in shown
        shell.send("fg\r")
        shell.until("fg\r\n")
        assert shell.until().endswith("13\n")


def test_a_login_to_sshd11_on_the_same_machine(shell):
    first = shell.ask("tty")
    shell.ask("ssh11 localhost")
    assert shell.ask("tty") not in (first, "not a tty\n")
    assert "(127.0.0.1)" in shell.ask("who")
    shell.sendeof()
    shell.until()
    assert shell.ask("tty") == first
