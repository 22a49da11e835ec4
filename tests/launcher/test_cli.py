"""The chacha11 command's arguments and errors."""

import re

import pytest

from support.launching import User


@pytest.fixture
def user(tmp_path):
    return User(tmp_path, None)


def test_help_and_version(user):
    assert re.fullmatch(rb"chacha11 \d+\.\d+\.\d+\n", user.do("--version"))
    usage = user.do("--help").decode()
    for command in ("run", "pair", "put", "get", "ls", "rm", "seed", "crypt", "line", "tape"):
        assert f"\n    {command} " in usage
    assert str(user.data) in usage
    assert b"--cpu {11/20,11/34,11/40,11/45,11/70,11/73}" in user.do("run", "--help")
    assert b"--system {2.11bsd,v6,v7,2.9bsd,pack}" in user.do("get", "--help")


def test_crypt_gets_its_arguments(user):
    user.do("crypt", "-g", "key")
    sealed = user.do("crypt", "-k", "key", stdin=b"text")
    assert user.do("crypt", "-d", "-k", "key", stdin=sealed) == b"text"
    assert user.attempt("crypt", "-d", "-k", "key", stdin=sealed[:-1]).returncode == 1


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        ("boot", 2, "invalid choice"),
        ("run --cpu 11/55", 2, "try chacha11 run --help"),
        ("ls --system v5", 2, "invalid choice"),
        ("run --system v7 --cpu 11/40", 2, "V7 does not run on an 11/40, only on these: 11/45"),
        ("run --system v6 --reader here", 2, "paper tape needs the pack"),
        ("run --cpu 11/34 --tape new", 2, "magnetic tape needs 2.11BSD or V6 or V7"),
        ("put --system v6 here -o " + "x" * 15, 2, "14 characters"),
        ("put --system v6 /dev/zero", 3, "too large for V6"),
        ("run --reader here", 2, "paper tape needs the pack"),
        ("run --cpu 11/20 --reader none", 3, "none: No such file"),
        ("run --cpu 11/20 --punch here", 2, "here: already exists"),
        ("run --cpu 11/20 --tape new", 2, "magnetic tape needs 2.11BSD"),
        ("run --line new", 2, "a second line needs 2.9BSD or the pack"),
        ("run --cpu 11/20 --line here", 2, "here: already exists"),
        ("run --console no/port", 3, "no/port: no such file"),
        ("run --cpu 11/20 --line new --console ./new", 2, "different names"),
        ("run --console new --baud 9600", 2, "goes with --line"),
        ("pair --baud 0", 2, "invalid choice"),
        ("pair --cpu 11/20 --cpu 11/40 --cpu 11/70", 2, "two machines"),
        ("run --tape here", 2, "here: not a SIMH tape image"),
        ("run --tape .", 2, "plain file"),
        ("run --tape no/tape", 3, "no/tape: no such file"),
        ("tape here -o here", 2, "same file"),
        ("tape -d here -o new", 1, "here: not a SIMH tape image"),
        ("tape --skip 1 here", 2, "goes with -d"),
        ("tape none", 3, "none: no such file"),
        ("put --cpu 11/20 none", 3, "none: no such file"),
        ("put --cpu 11/20 / -o x", 3, "is a directory"),
        ("put --cpu 11/20 /dev/zero", 3, "too large"),
        ("put -", 2, "needs a name"),
        ("put - -o d/", 2, "needs a name"),
        ("put --cpu 11/20 here -o a/b", 2, "no slash"),
        ("put --cpu 11/20 here -o a/", 2, "the pack has one directory"),
        ("put here -o /etc/passwd", 2, "outside /home"),
        ("put here -o d/../../x", 2, "through .."),
        ("put here -o lost+found/", 2, "belongs to the system"),
        ("put here -o lost+found", 3, "is a directory"),
        ("put here -o " + "d/" * 124 + "xy", 2, "249 characters"),
        ("put --system v7 here -o " + "d" * 15 + "/", 2, "14 characters"),
        ("put here there -o d", 2, "or a directory as DIR/"),
        ("put here -o " + "x" * 64, 2, "63 characters"),
        ("put caf\u00e9", 2, "printable ASCII"),
        ("put here ./here", 2, "two files"),
        ("get a b -o c", 2, "one file at a time"),
        ("get here", 2, "here: already exists; -f"),
        ("rm", 2, "needs a name"),
        ("rm --system v6 -rf .", 2, ". and .. may not be removed"),
        ("rm --system v6 -rf d/../", 2, ". and .. may not be removed"),
        ("rm --system v7 -rf /home/", 2, "your own directory"),
        ("rm --system v7 -rf /", 2, "outside /home"),
        ("rm --system v7 -f /homely", 2, "outside /home"),
        ("rm --system 2.9bsd -f ../unix", 2, "through .."),
        ("rm --system 2.11bsd -rf /home/lost+found/", 2, "belongs to the system"),
        ("rm --system pack -f 1120/chacha", 2, "no slash"),
    ],
)
def test_a_mistake_gets_one_line_and_makes_no_working_copy(user, args, status, cause):
    (user.folder / "here").write_text("precious")
    got, line = user.fails(*args.split())
    assert got == status
    assert cause in line
    assert (user.folder / "here").read_text() == "precious"
    assert not user.data.exists()


def test_a_missing_simulator_names_the_install_line(user):
    status, line = user.fails("run", SIMH="no-such-simulator")
    assert status == 3
    assert re.search(r"install (open-)?simh", line)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ls --cpu 11/20 >&-", "standard output: bad file descriptor"),
        ("get --cpu 11/20 key -o - >&-", "standard output: bad file descriptor"),
        ("put --cpu 11/20 - -o new <&-", "standard input: bad file descriptor"),
        ("run --cpu 11/20 <&-", "standard input: bad file descriptor"),
        ("run --cpu 11/20 >&-", "standard output: bad file descriptor"),
        ("tape <&-", "standard input: bad file descriptor"),
        ("--version >&-", "standard output: bad file descriptor"),
    ],
)
def test_a_closed_descriptor_is_one_line(programs, user, line, cause):
    done = user.shell(f"chacha11 {line}")
    assert (done.returncode, done.stderr) == (3, f"chacha11: {cause}\n")
    assert not any(lock.read_bytes() for lock in user.data.glob("*/lock"))


@pytest.mark.parametrize("errors", ["2>&-", "2</dev/null"])
def test_nothing_depends_on_standard_error(programs, user, errors):
    done = user.shell(
        f"""exec {errors}
        chacha11 crypt -g key
        echo text | chacha11 crypt -v -k key | chacha11 crypt -d -v -k key; echo $?
        chacha11 get --cpu 11/20 none; echo $?"""
    )
    assert done.stdout == "text\n0\n3\n"
