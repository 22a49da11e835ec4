"""sshd11's pseudo-terminals, over TCP from inetd. See support/netrig.py for what this needs."""

import re
import termios
from contextlib import ExitStack

import pytest

from support.netrig import ADDRESS, CSH_USER, LAPTOP_ADDRESS, PROMPT, Terminal
from support.sealing import noise
from support.sshrig import HOST, USER, USER_HOME

pytest_plugins = ["support.netrig"]


def test_a_shell_has_the_terminals_type_and_size(pdp):
    with pdp.login(term="vt220", size=(31, 97)) as shell:
        assert shell.ask("echo $TERM; stty size") == "vt220\n31 97\n"
        shell.setwinsize(50, 132)
        shell.until_answer("stty size", "50 132\n")
        shell.send("exec sh -c 'exit 3'\r")
        assert shell.end() == 3


def test_a_new_size_is_signalled(pdp):
    script = "trap 'stty size; exit' 28; echo waiting; while :; do sleep 1; done"
    with pdp.terminal("-t", f"{USER}@{HOST}", script) as command:
        command.until("waiting")
        command.setwinsize(40, 100)
        command.until("40 100")


@pytest.mark.parametrize(
    ("term", "given"),
    {
        "vt100;date": "dumb",
        "x" * 40: "dumb",
        "adm3a": "adm3a",
        "xterm-kitty": "xterm",
        "screen.linux": "xterm",
        "st-256color": "xterm",
    }.items(),
)
def test_a_type_is_one_that_termcap_may_have(pdp, term, given):
    with pdp.login(term=term) as shell:
        assert shell.ask("echo $TERM") == f"{given}\n"


def test_the_users_own_keys_erase_kill_and_interrupt(pdp):
    def choose():
        modes = termios.tcgetattr(0)
        modes[6][termios.VERASE], modes[6][termios.VKILL], modes[6][termios.VINTR] = b"#@%"
        termios.tcsetattr(0, termios.TCSANOW, modes)

    with pdp.login(preexec_fn=choose) as shell:
        shell.send("false@echo cat#r\r")
        assert shell.until().endswith("\ncar\n")
        shell.ask("sh -c 'echo asleep; exec sleep 1000'", "\nasleep")
        shell.send("%")
        shell.until()


@pytest.mark.parametrize("echo", [True, False])
def test_echo_is_as_on_the_users_terminal(pdp, echo):
    with pdp.login(echo=echo) as shell:
        shell.send("expr 6 + 7\r")
        assert shell.until() == "expr 6 + 7\n" * echo + "13\n"


@pytest.mark.parametrize(
    "command", ["sh -c 'echo y; exec sleep 1000'", "yes"], ids=["asleep", "printing"]
)
def test_an_interrupt_ends_the_command_and_not_the_shell(pdp, command):
    with pdp.login() as shell:
        shell.ask(command, "\ny\r\n")
        shell.sendintr()
        shell.until()
        assert shell.ask("echo here") == "here\n"


def test_csh_suspends_a_job_and_resumes_it(pdp):
    with pdp.terminal(f"{CSH_USER}@{HOST}") as shell:
        shell.until()
        shell.ask("tr a-z A-Z\rone", "ONE")
        shell.sendcontrol("z")
        assert "Stopped" in shell.until()
        assert re.search(r"\[1\] +\+ Stopped +tr", shell.ask("jobs"))
        shell.ask("fg", "A-Z\r\n")
        shell.ask("two", "TWO")
        shell.sendeof()
        shell.until()
        shell.send("logout\r")
        assert shell.end() == 0


def test_vi_edits_a_file(net, pdp):
    net.text(f"(echo one; echo two; echo three) >{USER_HOME}/list; chown {USER} {USER_HOME}/list")
    with pdp.login(term="tmux-256color", size=(30, 80)) as shell:
        screen = shell.ask("vi list", "14 characters") + shell.until("three")
        assert "\x1b[30;1H" in screen
        shell.send("jddofour\x1b:wq\r")
        shell.until()
        assert shell.ask("cat list") == "one\nthree\nfour\n"


@pytest.mark.parametrize(
    ("script", "shown", "status"),
    [
        ("tty; echo bad >&2; exit 7", r"/dev/tty[pq].\r\nbad\r\n", 7),
        ("echo there >/dev/tty", r"there\r\n", 0),
        ("kill -9 $$", "", 128 + 9),
    ],
)
def test_a_command_on_a_pty(pdp, script, shown, status):
    with pdp.terminal("-qt", f"{USER}@{HOST}", script) as command:
        assert command.end() == status
        assert re.fullmatch(shown, command.before)


def test_all_that_a_command_printed_comes_after_it_has_gone(net, pdp):
    expected = net.text("cat /etc/rc /etc/services")
    with pdp.terminal("-qt", f"{USER}@{HOST}", "cat /etc/rc /etc/services") as command:
        assert command.end() == 0
        assert command.before == expected.replace("\n", "\r\n")


@pytest.mark.parametrize("mode", ["-cbreak", "cbreak"])
def test_a_long_paste_loses_nothing(net, pdp, mode):
    """It is several times the channel's window, and the terminal holds 255 characters."""
    text = noise(24_000, "paste").hex("\n", 30) + "\n"
    lines = text.count("\n")
    with pdp.login() as shell:
        shell.ask(f"stty {mode}; echo go; sleep 2; head -{lines} >pasted; stty -cbreak", "\ngo\r\n")
        shell.paste(text.replace("\n", "\r"))
        shell.until()
    assert net.text(f"cat {USER_HOME}/pasted") == text


def test_a_login_is_on_record_and_its_pty_is_private_until_it_ends(net, pdp):
    with pdp.login() as shell:
        line = shell.ask("tty").strip().removeprefix("/dev/")
        assert re.match(rf"crw--w---- +1 {USER} +tty ", net.text(f"ls -lg /dev/{line}"))
        logged_in = rf"{USER} +{line} .*\({LAPTOP_ADDRESS}\)\n"
        assert re.fullmatch(logged_in, shell.ask("who"))
        assert shell.ask("who am i").startswith(f"{HOST}!{USER} ")
        assert "still logged in" in net.text(f"last -1 {line}")
        shell.sendeof()
        assert shell.end() == 0
    net.await_quiet()
    assert re.match(r"crw-rw-rw- +1 root +wheel ", net.text(f"ls -lg /dev/{line}"))
    assert net.text("who") == ""
    assert re.match(
        rf"{USER} +{line} +{LAPTOP_ADDRESS} .* - \d\d:\d\d", net.text(f"last -1 {line}")
    )


def test_a_pty_is_not_given_out_while_an_earlier_users_job_could_open_it_as_dev_tty(net, pdp):
    with pdp.login() as shell:
        line = shell.ask("tty")
        job = shell.ask("(trap '' 1; sleep 1000 >/dev/null 2>&1 & echo $!)").split()[-1]
        shell.sendeof()
        assert shell.end() == 0
    try:
        with pdp.login(user="root") as shell:
            assert re.fullmatch(r"/dev/tty..\n", other := shell.ask("tty")) and other != line
    finally:
        net.text(f"kill {job}")
    net.await_quiet()
    assert pdp.login().ask("tty") == line


def test_a_pty_that_somebody_has_kept_open_is_taken_from_them(net, pdp):
    late = "until test -f /tmp/go; do sleep 1; done; echo late; echo >/tmp/tried"
    with pdp.login() as shell:
        line = shell.ask("tty")
        net.text(f"exec >{line}sh -c '{late}' 2>/dev/null &")
        shell.sendeof()
        assert shell.end() == 0
    with pdp.login() as shell:
        assert shell.ask("tty") == line
        assert shell.ask("touch /tmp/go; until test -s /tmp/tried; do sleep 1; done") == ""


def test_with_no_pty_left_a_shell_still_prompts(net, pdp):
    with ExitStack() as stack:
        holder = "for pty in /dev/pty[pq]?; do (sleep 1000 <$pty & echo $!) 2>/dev/null; done"
        stack.callback(net.text, f"kill {' '.join(net.text(holder).split())}; :")
        with pdp.terminal(f"{USER}@{HOST}") as shell:
            assert "PTY allocation request failed" in shell.until()
            shell.ask("tty", f"not a tty\r\n{PROMPT}")
    net.await_quiet()
    with pdp.login() as shell:
        assert shell.ask("tty") == "/dev/ttyp0\n"


@pytest.mark.requires("dbclient")
def test_dropbear_gets_a_shell(pdp):
    with Terminal(pdp.dbclient_argv(f"{USER}@{ADDRESS}"), size=(33, 90)) as shell:
        shell.until(PROMPT)
        assert shell.ask("echo $TERM; stty size") == "vt100\n33 90\n"
        shell.send("exec sh -c 'exit 4'\r")
        assert shell.end() == 4
