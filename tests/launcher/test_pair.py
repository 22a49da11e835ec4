"""chacha11 pair: two packs, a line and one terminal."""

import re

import pexpect
import pytest

from chacha11.host.paths import IMAGE
from chacha11.launcher.screen import Screen
from support.launching import COMMAND, User
from support.optional import require

SWITCH = "\x14"
LINE11 = "line11 -k key -l /dev/tty1"
PATIENT = "-w 30000"  # these machines' clocks race


@pytest.fixture
def user(tmp_path, programs):
    require("user namespaces")
    (tmp_path / "tmp").mkdir()
    user = User(tmp_path, None)
    user.environment["TMPDIR"] = str(tmp_path / "tmp")
    yield user
    assert not user.data.exists() and not any((tmp_path / "tmp").iterdir())


def transcripts(user, a, b, *flags):
    """What each machine shows, when each has been given its script."""
    shown = user.do("pair", "--baud", "19200", *flags, stdin=(a + SWITCH + b).encode()).decode()
    assert re.fullmatch(r"([AB]\|.*\n)*", shown)
    return ["".join(re.findall(rf"(?m)^{name}\| ?(.*\n)", shown)) for name in "AB"]


def test_the_machines_share_a_key_and_not_a_seed(user):
    script = "sha256sum key .chachaseed\n"
    a, b = transcripts(user, script, script, "--cpu", "11/20", "--cpu", "11/70")
    assert "56 KB, 1120 build" in a and "56 KB, eis build" in b
    (key_a, seed_a), (key_b, seed_b) = (re.findall("[0-9a-f]{64}", each) for each in (a, b))
    assert key_a == key_b and seed_a != seed_b
    assert key_a not in transcripts(user, script, "")[0]


def test_a_script_gets_the_letter(user):
    a, b = transcripts(
        user,
        f"{LINE11} -f\nstatus\necho last\n",
        f"{LINE11} {PATIENT} -g letter\ncat letter\n",
    )
    assert a.endswith("$ status\n0\n$ echo last\nlast\n$\n")
    assert len(re.findall("letter: .* bytes\n", b)) == b.count("letter: ") == 1, "the progress"
    assert b.endswith((IMAGE / "pack/letter").read_text().expandtabs() + "$\n")


@pytest.mark.parametrize("caller", [0, 1])
def test_a_script_talks(user, caller):
    commands = [LINE11, LINE11]
    commands[caller] += f" {PATIENT} -t"
    shown = transcripts(user, f"{commands[0]}\none\ntwo\n", f"{commands[1]}\nthree\nfour\n")
    for each in shown:
        assert {"one", "two", "three", "four"} <= set(each.split()), each
        assert each.endswith("\n$\n") and "halt" not in each


def test_a_script_goes_on_after_a_talk(user):
    _, b = transcripts(user, f"{LINE11}\n", f"{LINE11} {PATIENT} -t\nbye\n\x04status\n")
    assert b.endswith("$ status\n0\n$\n")


def test_a_script_does_not_wait_for_ever_for_a_call(user):
    a, _ = transcripts(user, f"{LINE11}\nstatus\n", "")
    assert "$ status\n3\n" in a


def test_a_script_ends_when_either_machine_halts(user):
    _, b = transcripts(user, "cat /dev/tty1\n", "exit\necho never\n")
    assert "$ exit\n" in b and "never" not in b


def test_a_person_follows_the_welcome(user):
    program, *args = *COMMAND, "pair"
    with pexpect.spawn(program, args, env=user.environment, encoding="ascii", timeout=120) as child:
        child.delaybeforesend = None
        child.expect_exact("A| $ ")
        assert "is lost when you leave" in child.before
        answer, talk, _ = re.findall(r"line11(?: \S+)+", child.before)
        child.send(f"{answer}\r{SWITCH}")
        child.expect_exact("B| $ ")
        child.send(f"{talk} {PATIENT}\rgood day\r")
        child.expect(r"A\| [^\n]*good day\r\n")
        child.send(f"{SWITCH}and to yoo\x7fu\r")
        child.expect(r"B\| [^\n]*and to you\r\n")
        child.send("\x04")
        child.expect_exact("A| $ ")
        child.send("\x05")
        child.expect(pexpect.EOF)
    assert child.exitstatus == 0


@pytest.mark.requires("user namespaces")
@pytest.mark.parametrize("command", ["pair", "run --cpu 11/20 --line port"])
def test_without_namespaces_it_says_what_works(tmp_path, programs, command):
    user = User(tmp_path, None)
    forbid = ["sh", "-c", 'echo 0 >/proc/sys/user/max_net_namespaces && exec "$@"', "sh"]
    done = user.shell(f"chacha11 {command}", within=["unshare", "--map-root-user", *forbid])
    assert done.returncode == 3
    assert re.fullmatch(
        "chacha11: .* network namespace .*; run --console needs none\n", done.stderr
    )
    assert not (tmp_path / "port").is_symlink()


def test_a_closed_output_is_one_line(user):
    done = user.shell("chacha11 pair >&-")
    assert (done.returncode, done.stderr) == (3, "chacha11: standard output: bad file descriptor\n")


def rows(written):
    """What a terminal would make of it."""

    def overprinted(row):
        shown = ""
        for part in row.split("\r"):
            shown = part + shown[len(part) :]
        return shown.rstrip()

    return [overprinted(row) for row in written.decode().split("\n")]


def test_the_other_machine_s_lines_pass_above_what_is_being_typed(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    screen = Screen([b"A| ", b"B| "], (written := bytearray()).extend, live=True)
    screen.show(0, b"$ a long commanf\b \bd that wraps")
    screen.show(1, b"10%\r20%\r\nhi\r\n$ ")
    assert rows(written) == ["B| 20%", "B| hi", "A| mmand that wraps"]
    screen.choose(1)
    screen.show(0, b"\r\n")
    assert rows(written)[2:] == ["A| $ a long command that wraps", "B| $"]
