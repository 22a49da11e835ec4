"""What is typed or piped to `chacha11 run` and `pair` arrives unchanged, or is refused."""

import codecs
import re

import pexpect
import pytest

from chacha11.errors import RefusedError
from chacha11.sim.keyboard import Driver, Status
from chacha11.sim.script import Script
from chacha11.systems.known import BY_FLAG
from support.launching import COMMAND, User
from support.sealing import unseal_under

# By the kernels' TTYHOG and CANBSIZ, and the monitor's LINE.
LONGEST = {"pack": 255, "v6": 252, "v7": 252, "2.9bsd": 254, "2.11bsd": 254}
UNIXES = [flag for flag in LONGEST if flag != "pack"]
PHRASE = "три кота спят на тёплой крыше".encode()
PRINTABLE = bytes(range(32, 127))
# Every character, alone and after a backslash.
AWKWARD = [
    PRINTABLE,
    b"".join(b"\\%c" % each for each in PRINTABLE),
    b"#@ \\\\# \\\\\\@ ALL UPPER CASE \\",
    b"\x01\x02\x06\a\t\v\f\x0e\x10\x14\x18\x19\x1a\x1b\x1d\x1e\x1f",
    b"",
]
WAITING = Status(idle=True, reading=True)


def on(*flags):
    return pytest.mark.parametrize("user", flags, indirect=True, scope="module")


@pytest.fixture(scope="module", params=LONGEST)
def user(request, needs, tmp_path_factory):
    needs(BY_FLAG[request.param])
    user = User(tmp_path_factory.mktemp("input"), request.param)
    user.longest = LONGEST[request.param]
    return user


def text(lines):
    return b"".join(line + b"\n" for line in lines)


def digits(count):
    return (b"0123456789" * 500)[:count]


def test_a_script_s_lines_arrive_as_they_are(user):
    lines = [*AWKWARD, digits(user.longest), digits(user.longest), b"last"]
    script = b"cat >whole\n" + text(lines)
    user.do("run", stdin=codecs.BOM_UTF8 + script.replace(b"\n", b"\r\n"))
    assert user.get("whole") == text(lines)


@pytest.mark.parametrize("kind", ["long", "foreign"])
def test_a_script_stops_before_a_line_that_would_not(user, kind):
    line = digits(user.longest + 1) if kind == "long" else b"012 " + PHRASE
    cause = f"longer than the {user.longest} characters" if kind == "long" else "not ASCII"
    script = b"echo 1 >%s\nchacha -k key -o sealed\nfirst\n%s\n\x04echo 3 >later\n"
    done = user.attempt("run", stdin=script % (kind.encode(), line))
    assert done.returncode == 1
    assert re.fullmatch(f"chacha11: line 4 [ -~]*{cause}[ -~]*\n", done.stderr.decode())
    assert b"012" not in done.stdout + done.stderr
    names = set(user.ls())
    assert kind in names and not names & {"sealed", "later"}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (b"a\0b\n", "line 1 has a NUL"),
        (b"ls\na\rb\n", "line 2 has a carriage return"),
        (b"a\bb\n", r"has a \^H"),
        (b"a\x7fb", r"has a \^\?"),
        (b"a\x04b\x13\n", r"line 1 has a \^S"),
        (b"ls\n" + codecs.BOM_UTF8 + b"ls\n", "line 2 has a character that is not ASCII"),
        ("ls\n".encode("utf-16"), "UTF-16"),
        (b"a\\\x04", r"backslash and \^D"),
        (b"\\#" * 100 + b"\n", "longer"),
    ],
)
def test_the_cause_is_named(script, cause):
    keyboard = Script(BY_FLAG["v6"].working_copy.edition.driver)
    for byte in [*(bytes([each]) for each in script), b""]:
        keyboard.feed(byte)
    with pytest.raises(RefusedError, match=cause):
        while keyboard.take(WAITING):
            pass


def test_a_line_that_never_ends_is_not_waited_for():
    keyboard = Script(Driver())
    keyboard.feed(digits(5000))
    with pytest.raises(RefusedError, match="longer"):
        keyboard.take(WAITING)


@on(*UNIXES)
def test_a_line_waits_for_its_reader_and_a_raw_one_gets_every_key(user):
    """Typed during the sleep, it would be edited, or lost when the mode changes."""
    keys = b"#@\\#\b\x7f\x15" + digits(400)
    count = len(keys) + 1
    command = b"sleep 1; stty raw -echo; dd bs=1 count=%d of=raw; stty -raw echo\n" % count
    user.do("run", stdin=command + keys + b"\n")
    assert user.get("raw")[:-1] == keys


def test_at_a_terminal_a_line_is_edited_alike_and_refused_whole(user):
    def press(keys):
        """One at a time, each when the last has been echoed."""
        for key in keys:
            child.send(key)
            child.expect_exact(key)

    def line(keys):
        child.send(keys + "\r")
        child.expect_exact("ok\r\n")

    with user.at_terminal() as child:
        child.send("cat >typed\r")
        line("1 ab\x7f\bok")
        line("2 \\\x7f\\\b\\x\x7f\x7fok")
        line("wrong\\\x153 ok")
        line("x" * 200 + "\x15" + "y" * 200 + "\x7f" * 200 + "4 ok")
        press("5 \\#\\@ ")
        line("ok")

        press("half\\")
        child.send(PHRASE.decode("latin-1"))
        child.expect("not ASCII.*press Return")
        child.send("the rest\r")
        line("6" * (user.longest - 2) + "ok")

        child.send(digits(user.longest).decode())
        child.expect_exact(digits(user.longest).decode())
        child.send("9\r")
        child.expect(f"longer than the {user.longest} characters.*type it again")
        child.send("7 ok\r" + "z" * 310 + "\rnever\r\x04rm typed\r")
        child.expect("longer than.*type it again")
        assert "z" not in child.before
        line("8 ok")
        child.send("\x04" + user.way_out)
        child.expect(pexpect.EOF)
    lines = [f"{n} ok" for n in "1234"] + ["5 \\#\\@ ok", "6" * (user.longest - 2) + "ok"]
    assert user.get("typed").decode().splitlines() == [*lines, "7 ok", "8 ok"]


@on(*UNIXES)
def test_lines_that_are_typed_ahead_wait_for_their_reader(user):
    lines = [digits(200), b"second " + digits(200)]
    with user.at_terminal() as child:
        child.send("echo 'as''leep'; sleep 2; stty -echo; cat >ahead; stty echo\r")
        child.expect_exact("asleep\r\n")
        child.send(text(lines).decode() + "\x04\x04")
        child.expect(pexpect.EOF)
        assert "0123" not in child.before
    assert user.get("ahead") == text(lines)


@on("v6", "v7")
def test_a_raw_reader_gets_the_interrupt_key(user):
    user.script("stty raw; dd bs=1 count=1 of=one; stty -raw\n\x03")
    assert user.get("one") == b"\x03"


@pytest.mark.requires("user namespaces")
def test_pair_refuses_a_script_before_either_machine_goes_on(programs, tmp_path):
    done = User(tmp_path, None).attempt("pair", stdin=b"echo " + PHRASE + b"\n\x14echo later\n")
    assert done.returncode == 1 and b"echo" not in done.stdout
    assert re.fullmatch(b"chacha11: line 1 for A .*not ASCII.*\n", done.stderr)


@pytest.mark.requires("user namespaces")
def test_pair_refuses_a_line_at_a_terminal(programs, tmp_path):
    program, *args = *COMMAND, "pair"
    with pexpect.spawn(program, args, env=User(tmp_path, None).environment, timeout=120) as child:
        child.expect_exact("A| $ ")
        child.send("echo half")
        child.expect_exact("half")
        child.send(PHRASE + b"\r")
        child.expect("not ASCII.*type it again")
        child.send("echo whole\r")
        child.expect_exact("A| whole\r\n")
        child.send("\x05")
        child.expect(pexpect.EOF)
    assert child.exitstatus == 0


def test_a_passphrase_is_used_as_typed_or_refused(user):
    phrase = b"#@\\# Upper and lower \\" + digits(228)
    line = b"chacha -p -w 1 -o %s file\n"
    shown = user.do(
        "run", stdin=line % b"300" + digits(300) + b"\n" + line % b"own" + text([phrase] * 2)
    )
    assert b"at most 250" in shown and b"0123" not in shown
    assert unseal_under(phrase, user.get("own")) == user.get("file")
    done = user.attempt("run", stdin=line % b"russian" + text([PHRASE] * 2))
    assert done.returncode == 1 and b"not ASCII" in done.stderr
    assert not {"300", "russian"} & set(user.ls())
