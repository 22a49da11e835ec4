"""line11 calls a scripted answerer, which shares no code with it."""

import pytest

from support.hostline import KEY
from support.linefiles import DOT, SECRET, SLASH
from support.linepeer import (
    AGAIN,
    HELLO,
    REPLY,
    REQUEST,
    WELCOME,
    WRONG_KEY,
    check,
    frame,
    frames,
    size,
)
from support.sealing import SEED_NAME, flip, noise
from support.stations import EVERYWHERE, at

DATA = noise(2048 + 700)
PIECE = 172
ONE = "11/40"  # for what no system has a part in
NASTY = bytes(range(0, 256, 2)) + b"\x1b[2J\t\x9b\x07\r\x7f~ \n"
SHOWN = bytes(c if c in b"\t\n" or 32 <= c < 127 else ord("?") for c in NASTY)


def take(peer, first):
    """Receive a file whose P has come, and give the request that follows it."""
    data, request = b"", peer.ask(b"")
    while request != b"E":
        assert request[:1] == b"D" and 1 < len(request) <= PIECE + 1
        data, request = data + request[1:], peer.ask(b"")
    assert first[:5] == b"P" + size(len(data))
    return (first[5:], data), peer.ask(b"")


def give(peer, data, claimed=None):
    """Answer a g, and give the request that follows."""
    request = peer.ask(b"F" + size(len(data) if claimed is None else claimed))
    replies = [b"D" + data[at : at + PIECE] for at in range(0, len(data), PIECE)] + [b"E"]
    while request == b"" and replies:
        request = peer.ask(replies.pop(0))
    return request


def bye(peer, request):
    assert request == b"B"
    peer.send(b"")


@at(*EVERYWHERE, "11/70", "wired")
def test_putting(station):
    with station.running("-w 59999 -p empty ./more", {"empty": b"", "more": DATA}) as run:
        peer = run.peer().answer()
        first, request = take(peer, peer.receive())
        second, request = take(peer, request)
        bye(peer, request)
    assert (first, second) == ((b"empty", b""), (b"more", DATA))
    assert (run.status, run.messages) == (0, [])


@at(*EVERYWHERE)
def test_getting(station):
    with station.running("-g empty more") as run:
        peer = run.peer().answer()
        assert peer.receive() == b"gempty"
        assert give(peer, b"") == b"gmore"
        bye(peer, give(peer, DATA))
    assert (run.status, run.files) == (0, {"empty": b"", "more": DATA})


@at(ONE)
def test_a_file_that_cannot_be_put_does_not_stop_the_rest(station):
    files = {"refused": b"1", "full": DATA, "odd": b"", "good": b"2", "copy": KEY}
    names = f"absent key copy {SEED_NAME} /dev/tty refused full odd good"
    with station.running(f"-p {names}", files) as run:
        peer = run.peer().answer()
        assert peer.receive() == b"P" + size(1) + b"refused"
        assert peer.ask(b"Nno\x1b[H\x9b\nway").endswith(b"full")
        assert peer.ask(b"")[:1] == b"D"
        assert peer.ask(b"Nno space").endswith(b"odd")
        good, request = take(peer, peer.ask(b"S\0"))
        bye(peer, request)
    assert (run.status, good) == (1, (b"good", b"2"))
    assert run.messages == [
        "absent: no such file or directory",
        f"key: {SECRET}",
        f"copy: {SECRET}",
        f"{SEED_NAME}: {DOT}",
        "/dev/tty: not a plain file",
        "refused: the far end says: no?[H??way",
        "full: the far end says: no space",
        "odd: not understood",
    ]


@at(ONE, "211bsd", "v7")
def test_a_file_that_does_not_come_whole_is_not_kept(station):
    names = "old a/b short long broken odd good"
    with station.running(f"-g {names}", {"old": b"precious"}) as run:
        peer = run.peer().answer()
        assert peer.receive() == b"gshort"
        assert give(peer, DATA, len(DATA) + 65536) == b"glong"
        assert give(peer, DATA, 2500) == b"gbroken"
        assert peer.ask(b"F" + size(5)) == peer.ask(b"Dab") == b""
        assert peer.ask(b"Ni/o error") == b"godd"
        assert peer.ask(b"F\0") == b"ggood"
        bye(peer, give(peer, b"2"))
    assert (run.status, run.files) == (1, {"old": b"precious", "good": b"2"})
    assert run.messages == [
        "old: already exists",
        f"a/b: {SLASH}",
        "short: changed while it was read",
        "long: changed while it was read",
        "broken: the far end says: i/o error",
        "odd: not understood",
    ]


@at(*EVERYWHERE)
def test_a_command_whose_output_goes_to_a_file(station):
    """Standard error is the line, so that goes to the file too."""
    with station.running(f"-l {station.own_terminal} -c 'ls -l' >out") as run:
        peer = run.peer().answer()
        assert peer.receive() == b"Xls -l"
        for reply in b"", b"D" + NASTY, b"", b"Woh\n":
            assert peer.ask(reply) == b""
        bye(peer, peer.ask(b"S\xc8"))
    assert run.status == 200
    assert run.files["out"] == NASTY + b"oh\n" and b"oh" not in run.shown.split(b"\n")


@at("wired")
def test_a_commands_output_is_harmless_at_a_terminal(station):
    with station.running(f"-w 59999 -c {'x' * 172}") as run:
        peer = run.peer().answer()
        assert peer.receive() == b"X" + b"x" * 172
        for reply in b"", b"D" + NASTY, b"W" + NASTY:
            assert peer.ask(reply) == b""
        bye(peer, peer.ask(b"S\0"))
    assert run.status == 0 and SHOWN * 2 in run.shown.replace(b"\r\n", b"\n")


@at(*EVERYWHERE)
def test_talk_from_a_file(station):
    typed = b"hello, far end\n" * 20
    with station.running(f"-l {station.own_terminal} -t <typed >heard", {"typed": typed}) as run:
        peer = run.peer().answer()
        assert peer.receive() == b"T"
        said = b""
        while request := peer.ask(b""):
            assert request[:1] == b"D"
            said += request[1:]
        assert peer.ask(b"D" + NASTY) == b""
        bye(peer, peer.ask(b""))
    assert (run.status, said, run.files["heard"]) == (0, typed, SHOWN)


@at("wired")
@pytest.mark.parametrize("ended_by", ["caller", "answerer"])
def test_talk_at_the_keyboard(station, ended_by):
    def polled(request):
        while request == b"":
            request = peer.ask(b"")
        return request

    with station.running("-w 59999 -t") as run:
        peer = run.peer().answer()
        assert peer.receive() == b"T"
        assert peer.ask(b"") == b""
        run.type(b"helk\x7flo")
        assert peer.ask(b"Dwho is there?\n") == b""
        run.wait_for(rb"who is there\?")
        run.type(b"\r")
        assert polled(b"") == b"Dhello\n"
        if ended_by == "caller":
            run.type(b"\x04")
        bye(peer, polled(b"") if ended_by == "caller" else peer.ask(b"") or peer.ask(b"E"))
    assert (run.status, run.messages) == (0, ["talk away; ^D ends the call"])


@at("wired")
def test_what_is_typed_after_the_talk_is_for_the_shell(station):
    with station.running("-w 59999 -t") as run:
        peer = run.peer().answer()
        assert peer.receive() == b"T"
        run.type(b"\x04echo kept >file\r")
        while peer.ask(b"") != b"B":
            pass
        peer.send(b"")
    assert run.files == {"file": b"kept\n"}


@at(ONE)
@pytest.mark.parametrize("job", ["-t <key", "-c ls"])
def test_a_refused_job(station, job):
    with station.running(f"-l /dev/tty {job} >out") as run:
        peer = run.peer().answer()
        peer.receive()
        bye(peer, peer.ask(b"Nnot here"))
    assert (run.status, run.messages) == (1, ["the far end says: not here"])


@at(ONE)
def test_a_repeat_is_the_same_bytes_and_nothing_wrong_is_taken(station):
    with station.running("-g file") as run:
        peer = run.peer()

        def repeats(text):
            """Whether it comes at once or for want of an answer, it is the same."""
            peer.write(text)
            return peer.read_frame()

        welcome = peer.make_welcome()
        forged = flip(peer.welcome[:48], 47)
        forged += check(peer.hello[:48] + forged)
        for text in (
            frame(AGAIN),
            frame(WRONG_KEY, flip(peer.hello[48:], 0)),
            frame(WELCOME, flip(peer.welcome, 0)),
            frame(WELCOME, forged),
        ):
            assert repeats(text) == (HELLO, peer.hello)
        peer.write(welcome * 2 + frame(WRONG_KEY, peer.hello[48:]))
        assert peer.receive() == b"gfile"
        peer.write((first := peer.seal(b"F" + size(2))) * 2)
        poll = peer.read_body(REQUEST)
        assert peer.noise.decrypt(poll) == b""
        ((_, body),) = frames(text := peer.seal(b"Dok"))
        for wrong in frame(AGAIN), frame(REPLY, flip(body, 1)), frame(REPLY, body[:-1]):
            assert repeats(wrong) == (REQUEST, poll)
        peer.write(frame(REQUEST, poll) + text + first)
        assert peer.receive() == b""
        bye(peer, peer.ask(b"E"))
    assert (run.status, run.files) == (0, {"file": b"ok"})


@at(*EVERYWHERE)
def test_silence_brings_a_repeat_and_then_the_end(station):
    with station.running("-w 5 -g file") as run:
        peer = run.peer()
        hello = peer.read_body(HELLO)
        assert peer.read_frame() == (HELLO, hello)
    assert (run.status, run.messages) == (69, ["no answer; the line is silent"])


@at("wired")
def test_steady_noise_does_not_stop_the_clock(station):
    with station.running("-w 30 -g file") as run:
        run.line.sendall(b"=" + b"AB" * 300 + b"\x11 login\x00" * 100_000)
    assert run.status == 69


@at("wired")
def test_a_far_end_may_compute_for_minutes(station):
    """The hello comes every 10 s at most, so 12 repeats are well over a minute."""
    with station.running("-g file") as run:
        peer = run.peer()
        welcome = peer.make_welcome()
        for _ in range(9):
            assert peer.read_frame() == (HELLO, peer.hello)
        peer.write(welcome)
        peer.receive()
        bye(peer, give(peer, b"x"))
    assert run.status == 0


@at(*EVERYWHERE)
def test_a_wrong_key(station):
    with station.running("-g file") as run:
        peer = run.peer()
        peer.write(frame(WRONG_KEY, peer.read_body(HELLO)[48:]))
    assert (run.status, run.messages) == (77, ["wrong key: the far end has another"])


@at("wired")
@pytest.mark.parametrize("how", ["the line is silent", "the far end gave up"])
def test_a_call_that_is_cut_short_leaves_no_file(station, how):
    with station.running("-w 59999 -g file" if "gave up" in how else "-g file") as run:
        peer = run.peer().answer()
        peer.receive()
        assert peer.ask(b"F" + size(9)) == peer.ask(b"Dhalf") == b""
        if "gave up" in how:
            peer.send(b"A")
        else:
            assert peer.receive() == b"A"
    assert (run.status, run.messages, run.files) == (75, [f"the call was cut short; {how}"], {})


@at("wired")
def test_the_last_reply_is_not_insisted_on(station):
    with station.running("-w 59999 -g file") as run:
        peer = run.peer().answer()
        peer.receive()
        assert give(peer, b"x") == b"B"
    assert (run.status, run.messages, run.files) == (0, [], {"file": b"x"})


@at("wired")
def test_an_interrupt_tells_the_answerer(station):
    with station.running("-w 59999 -g file") as run:
        peer = run.peer().answer()
        peer.receive()
        assert peer.ask(b"F" + size(9)) == b""
        run.type(b"\x03")
        assert peer.receive() == b"A"
    assert (run.status, run.messages, run.files) == (3, ["interrupted"], {})


@at(ONE, "v6")
def test_quit(station):
    with station.running("-g file") as run:
        run.peer().read_frame()
        run.type(b"quit\r")
    assert (run.status, run.messages) == (3, ["interrupted"])
