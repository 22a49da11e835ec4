"""Directories and the right to execute, at both ends and with ends that know of neither."""

import re
import stat
import subprocess
from contextlib import contextmanager

import pytest

from support import linefiles
from support.hostline import KEY, outcome
from support.linecalls import get, host_call, put
from support.linepeer import size
from support.relay import Relay
from support.sealing import SEED, SEED_NAME
from support.stations import UNIXES, OnOlder, at

TOO_OLD = "the far end is too old to move a directory"
NOT_PLAIN, TOO_DEEP = "not a plain file", "more than 20 directories deep"
UNKNOWN = b"Nnot understood"
FOLDER, PROGRAM, PLAIN = stat.S_IFDIR | 0o700, stat.S_IFREG | 0o700, stat.S_IFREG | 0o600

# For any shell. Each name is given as it should arrive: its mode, and any content.
MAKE = """
mkdir t t/void t/in t/in/abcdefghijklmn
echo a >t/in/abcdefghijklmn/a; echo b >t/run; echo c >t/gone; echo d >t/z
chmod 6755 t/run; chmod 666 t/z; rm -f t/gone
"""
MADE = {
    "t": (FOLDER, None),
    "t/void": (FOLDER, None),
    "t/in": (FOLDER, None),
    "t/in/abcdefghijklmn": (FOLDER, None),
    "t/in/abcdefghijklmn/a": (PLAIN, b"a\n"),
    "t/run": (PROGRAM, b"b\n"),
    "t/z": (PLAIN, b"d\n"),
}
FILES = {name: data for name, (_, data) in MADE.items() if data}
LIST = "ls -ld t t/void t/run t/z"
LISTING = {name: stat.filemode(MADE[name][0]) for name in LIST.split()[2:]}
SPOIL = f"echo e >t/.dot; ln key t/in/twin; ln {SEED_NAME} t/in/sown\n"
SPOILT = {f"t/.dot: {linefiles.DOT}", *(f"t/in/{n}: {linefiles.SECRET}" for n in ("twin", "sown"))}


def tree(top):
    return {
        str(path.relative_to(top)): (mode, path.read_bytes() if stat.S_ISREG(mode) else None)
        for path in top.rglob("*")
        for mode in [path.lstat().st_mode]
    }


def shell(script, folder):
    subprocess.run(["sh", "-ec", script], cwd=folder, check=True)


def running(station, words, script):
    return station.running(words, {"make": script.encode()}, first="sh make; rm make")


def listed_modes(shown):
    found = re.findall(r"([-d][-rwxs]{9}) .* (t\S*)\r", shown.decode("latin-1"))
    return {name: mode for mode, name in found}


@contextmanager
def answered(rig, station, first):
    """A scripted peer in a call, after a script has run. Both ends have the key and a seed."""
    if station:
        with running(station, "-f", f"{first}\n") as run:
            yield (peer := run.peer().call())
            peer.ask(b"B")
    else:
        (rig.there / "key").hardlink_to(rig.top / "key")
        (rig.there / SEED_NAME).write_bytes(SEED)
        shell(first, rig.there)
        yield rig.answered()


def names(peer):
    return sorted(reply[1:] for reply in iter(lambda: peer.ask(b"L"), b"E"))


@at("host", *UNIXES)
def test_an_answerer_keeps_its_rules_in_a_directory(rig, station):
    with answered(rig, station, MAKE + SPOIL) as peer:
        assert peer.ask(b"L") == peer.ask(b"U") == UNKNOWN
        assert peer.ask(b"Gt") == f"N{NOT_PLAIN}".encode()
        assert (peer.ask(b"gt"), peer.ask(b"")) == (b"M", UNKNOWN)
        assert names(peer) == [b".dot", b"in", b"run", b"void", b"z"]
        assert [peer.ask(each)[:1] for each in (b"grun", b"Grun", b"gz")] == [b"f", b"F", b"F"]
        for name in b"..", b".dot", b"../key", b"/etc", b"in/twin", b"lost+found", b"a\0":
            refusal = peer.ask(b"G" + name)
            assert re.match(b"Na name|Nlost", refusal)
            for start in b"M", b"g", b"p" + size(0):
                assert peer.ask(start + name) == refusal
        assert peer.ask(b"Mz") == peer.ask(b"p" + size(0) + b"void") == b"Nalready exists"
        assert peer.ask(b"Min") == b""
        assert peer.ask(b"gtwin") == peer.ask(b"gsown") == f"N{linefiles.SECRET}".encode()
        assert peer.ask(b"Lx") == peer.ask(b"Ux") == UNKNOWN
        assert peer.ask(b"M-p; `a` 'b") == put(peer, b"new", b"text") == peer.ask(b"U") == b""
        assert names(peer) == [b"-p; `a` 'b", b"abcdefghijklmn", b"sown", b"twin"]

        peer.call()
        assert (peer.ask(b"U"), peer.ask(b"gt"), get(peer, b"z")) == (UNKNOWN, b"M", b"d\n")


@at("host", "211bsd", "29bsd")
def test_no_link_is_entered(rig, station):
    first = "mkdir t out; echo a >out/a; ln -s ../out t/link; ln -s ../out/a t/a; ln -s no t/none"
    with answered(rig, station, first) as peer:
        assert peer.ask(b"gt") == b"M"
        for name in b"link", b"a", b"none":
            assert peer.ask(b"g" + name) == f"N{NOT_PLAIN}".encode()
            assert peer.ask(b"M" + name) == b"Nalready exists"


def test_nor_on_the_host_one_that_comes_later(rig):
    peer = rig.answered()
    assert peer.ask(b"Mt") == b""
    (rig.there / "t").rmdir()
    (rig.there / "t").symlink_to(rig.top)
    for request in b"L", b"gkey", b"Mnew", b"P" + size(0) + b"new":
        assert peer.ask(request) == b"Nnot a directory"


@at("host", "211bsd", "v6")
def test_depth_and_length_are_limited(rig, station):
    with answered(rig, station, "mkdir t") as peer:
        assert [peer.ask(b"Md") for _ in range(21)] == [b""] * 20 + [f"N{TOO_DEEP}".encode()]
        assert [peer.ask(b"U") for _ in range(21)] == [b""] * 20 + [UNKNOWN]
        assert [peer.ask(b"Mabcdefghijklmn") for _ in range(16)] == [b""] * 16
        assert put(peer, b"file", b"x") == peer.ask(b"Mabcdefghijk") == b""
        assert peer.ask(b"Mfour") == peer.ask(b"gfour") == b"Nfile name too long"
        assert (peer.ask(b"U"), get(peer, b"file")) == (b"", b"x")


@at(*UNIXES)
def test_the_host_puts_a_tree_and_gets_it_back(rig, station):
    shell(MAKE, rig.here)
    complaints = []
    with station.running(f"-f; {LIST}") as run, host_call(run.line, rig.there, complaints) as mover:
        assert mover.put([f"{rig.here}/t/"]) and mover.get(["t/"])
    assert (run.files, listed_modes(run.shown)) == (FILES, LISTING)
    assert (tree(rig.there), complaints) == (MADE, [])


@at(*UNIXES)
def test_line11_puts_a_tree(rig, station):
    with running(station, "-p ./t/ t/run", MAKE + SPOIL) as run:
        rig.answer(rig.enter_context(run.line.dup()))
    assert tree(rig.there) == MADE | {"run": MADE["t/run"]}
    assert (run.status, {*run.messages}) == (1, {f"./{each}" for each in SPOILT})


@at(*UNIXES)
def test_line11_gets_a_tree_into_one_that_is_there(rig, station):
    shell(f"{MAKE}ln -s /etc t/link; mkfifo t/pipe; echo >t/old; mkdir t/file", rig.there)
    first = "mkdir t; chmod 700 t; echo mine >t/old; echo mine >t/file"
    with station.running(f"-g t; {LIST}", first=first) as run:
        rig.answer(rig.enter_context(run.line.dup()))
    assert run.files == FILES | dict.fromkeys(["t/old", "t/file"], b"mine\n")
    assert listed_modes(run.shown) == LISTING
    assert run.messages == [
        "t/file: already exists",
        f"t/link: the far end says: {NOT_PLAIN}",
        "t/old: already exists",
        f"t/pipe: the far end says: {NOT_PLAIN}",
    ]


@at("211bsd")
def test_line11_follows_only_a_link_that_is_named(rig, station):
    first = "mkdir d; echo a >d/a; ln -s /etc d/link; mknod d/null c 1 2; ln -s d named"
    with station.running("-p named", first=first) as run:
        rig.answer(rig.enter_context(run.line.dup()))
    assert tree(rig.there) == {"named": (FOLDER, None), "named/a": (PLAIN, b"a\n")}
    assert run.messages == [f"named/link: {NOT_PLAIN}", f"named/null: {NOT_PLAIN}"]


@at("211bsd")
def test_from_one_pdp11_to_another(station, older_named):
    with (
        OnOlder(older_named("v7")).running("-f", {SEED_NAME: SEED[::-1]}) as answerer,
        running(station, "-p t", MAKE) as caller,
        Relay(caller.line, answerer.line),
    ):
        caller.wait_for(station.ending)
    assert (caller.status, answerer.files) == (0, FILES)


def test_between_hosts(rig):
    shell(f"{MAKE}ln -s /etc t/link; mkfifo t/in/pipe; echo >t/.dot; ln -s t named", rig.here)
    (rig.here / "t/void/key").write_bytes(KEY)
    (back := rig.top / "back").mkdir()
    ours, theirs = rig.cable()
    rig.start("-af", "-d", rig.there, cwd=rig.top, line=theirs)
    assert outcome(rig.start("-p", "t/", cwd=rig.here, line=ours)) == (
        1,
        f"chacha11: t/.dot: {linefiles.DOT}\nchacha11: t/in/pipe: {NOT_PLAIN}\n"
        f"chacha11: t/link: {NOT_PLAIN}\nchacha11: t/void/key: {linefiles.SECRET}\n",
    )
    assert outcome(rig.start("-g", "t", cwd=back, line=ours)) == (0, "")
    assert tree(rig.there) == tree(back) == MADE
    with host_call(ours, rig.here, []) as mover:
        mover.put(["named"])
    assert tree(rig.there / "named") == tree(rig.there / "t")


HOSTILE = [b"..", b"/etc", b"a/b", b"\x1b[2J\x9b", b"n" * 172]
HOSTILE_REPORTS = [
    f"t/..: {linefiles.DOT}",
    f"t//etc: {linefiles.SLASH}",
    f"t/a/b: {linefiles.SLASH}",
    f"t/?[2J?: {linefiles.ASCII}",
    f"t/{'n' * 172}: {linefiles.LENGTH.format(63)}",
    f"t{'/d' * 20}: {TOO_DEEP}",
]


@at("host", "211bsd")
def test_a_caller_trusts_no_listing(rig, station):
    def answer(peer):
        assert (peer.answer().receive(), peer.ask(b"M")) == (b"gt", b"L")
        assert [peer.ask(b"D" + name) for name in HOSTILE] == [b"L"] * len(HOSTILE)
        walk = [peer.ask(reply) for reply in [b"Dd", b"M"] * 20 + [b"", b"E"] * 19]
        assert walk == [b"gd", b"L"] * 19 + [b"gd", b"U"] + [b"L", b"U"] * 19
        assert [peer.ask(reply) for reply in (b"", b"Ni/o error", b"")] == [b"L", b"U", b"B"]
        peer.send(b"")

    if station:
        with station.running("-g t") as run:
            answer(run.peer())
        assert (run.status, run.files) == (1, {})
        assert run.messages == [*HOSTILE_REPORTS, "t/: the far end says: i/o error"]
    else:
        process, peer, _ = rig.facing("-g", "t", cwd=rig.here)
        answer(peer)
        reports = *HOSTILE_REPORTS, "t: the far end says: i/o error"
        assert outcome(process) == (1, "".join(f"chacha11: {each}\n" for each in reports))
        assert tree(rig.here) == {"t" + "/d" * depth: (FOLDER, None) for depth in range(20)}


@at("11/40")
def test_the_pack_has_no_directories_but_keeps_the_right_to_execute(rig, station):
    shell(MAKE, rig.here)
    with station.running("-f") as run, host_call(run.line, rig.there, said := []) as mover:
        mover.put([f"{rig.here}/t", f"{rig.here}/t/run"])
        mover.get(["run"])
    assert said == [f"{rig.here}/t: the far end says: the pack has no directories"]
    assert tree(rig.there) == {"run": MADE["t/run"]}
    shell(MAKE, rig.there)
    with station.running("-g t run") as run:
        rig.answer(rig.enter_context(run.line.dup()))
    assert (run.messages, run.files) == (["t: the pack has no directories"], {"run": b"b\n"})


def answer_as_of_old(peer):
    """By the first line11(5), for a directory t and a file "down". Gives the files that are put."""
    request, files, replies = peer.answer().receive(), {}, []
    while request != b"B":
        letter, rest, reply = request[:1], request[1:], UNKNOWN
        if letter == b"P":
            files[name := rest[4:]], reply = b"", b""
        elif letter in (b"D", b"E"):
            files[name], reply = files[name] + rest, b""
        elif request == b"Gt":
            reply = f"N{NOT_PLAIN}".encode()
        elif request == b"Gdown":
            reply, replies = b"F" + size(2), [b"Dok", b"E"]
        elif not request:
            reply = replies.pop(0)
        request = peer.ask(reply)
    peer.send(b"")
    return files


@at("host", "211bsd")
@pytest.mark.parametrize(
    ("words", "complaint", "files"),
    [
        ("-p t t/run", f"t: {TOO_OLD}", {b"run": b"b\n"}),
        ("-g t down", f"t: {NOT_PLAIN}, and {TOO_OLD}", {}),
    ],
    ids=["put", "get"],
)
def test_an_older_answerer(rig, station, words, complaint, files):
    if station:
        with running(station, words, MAKE) as run:
            assert answer_as_of_old(run.peer()) == files
        assert (run.status, run.messages) == (1, [complaint])
        left = run.files
    else:
        shell(MAKE, rig.here)
        process, peer, _ = rig.facing(*words.split(), cwd=rig.here)
        assert answer_as_of_old(peer) == files
        assert outcome(process) == (1, f"chacha11: {complaint}\n")
        left = {name: data for name, (_, data) in tree(rig.here).items() if data}
    assert left == FILES | ({} if files else {"down": b"ok"})


@at("host", "211bsd")
def test_no_directory_is_served_from_the_root(rig, station):
    """The requests could change nothing, even if they were obeyed."""
    refusal = "the root is not served; choose a directory with -d"

    def refused(peer):
        assert peer.ask(b"gdev") == peer.ask(b"Mdev") == f"N{refusal}".encode()
        assert peer.ask(b"B") == b""

    if station:
        with station.running("-f -d /") as run:
            refused(run.peer().call())
        assert station.refusal("-af -d /") == (2, refusal)
    else:
        refused(rig.facing("-f", "-d", "/", cwd=rig.here)[1].call())
        assert outcome(rig.start("-af", cwd="/")) == (2, f"chacha11: {refusal}\n")
