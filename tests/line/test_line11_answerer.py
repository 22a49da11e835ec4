"""line11 answers a scripted caller, which shares no code with it."""

import pytest

from support import linefiles
from support.checkout import eventually
from support.hostline import KEY, OTHER_KEY
from support.linecalls import PIECE, command, get, pieces, put
from support.linepeer import AGAIN, HELLO, REPLY, REQUEST, WELCOME, WRONG_KEY, frame, frames, size
from support.sealing import SEED_NAME, even_parity, flip, noise
from support.stations import EVERYWHERE, UNIXES, at

DATA = noise(2048 + 700)
SECRET = f"N{linefiles.SECRET}".encode()
ONE = "11/40"  # for what no system has a part in


@at(*EVERYWHERE, "11/70", "wired")
def test_files_go_both_ways(station):
    files = {"empty": b"", "one piece": DATA[:PIECE], "a buffer": DATA[:2048], "more": DATA}
    with station.running("-f") as run:
        peer = run.peer().call()
        for name, data in files.items():
            assert put(peer, name.encode(), data) == b""
            assert get(peer, name.encode()) == data
        assert peer.ask(b"B") == b""
    assert (run.status, run.files, run.messages) == (0, files, [])


@at(*EVERYWHERE)
def test_nothing_is_overwritten_and_nothing_partial_is_kept(station):
    with station.running("-f", {"old": b"precious"}) as run:
        peer = run.peer().call()
        for name in b"old", b"key":
            assert peer.ask(b"P" + size(1) + name) == b"Nalready exists"
        assert peer.ask(b"Dx") == b"Nnot understood"
        for last in b"E", b"D" + bytes(11):
            assert peer.ask(b"P" + size(20) + b"wrong") == peer.ask(b"D" + bytes(10)) == b""
            assert peer.ask(last) == b"Nchanged while it was read"
        assert peer.ask(b"P" + size(0) + b"empty") == b""
        assert peer.ask(b"D") == b"Nnot understood"
        for other in b"Gold", b"B":
            assert peer.ask(b"P" + size(len(DATA)) + b"half") == b""
            assert all(peer.ask(b"D" + piece) == b"" for piece in pieces(DATA)[:-1])
            assert peer.ask(other)[:1] != b"N"
    assert (run.status, run.files) == (0, {"old": b"precious"})


@at("211bsd", "v7", "29bsd")
def test_a_name_that_is_taken_meanwhile_is_not_overwritten(station):
    rival = b"until ls -a | grep 'chacha[.d]' >/dev/null; do sleep 1; done\n"
    rival += b"echo theirs >race; rm rival; echo taken\n"
    with station.running("-f", {"rival": rival}, first="(sh rival &)") as run:
        peer = run.peer().call()
        assert peer.ask(b"P" + size(4) + b"race") == peer.ask(b"Dours") == b""
        run.wait_for(b"taken")
        assert peer.ask(b"E") == b"Nalready exists"
        peer.ask(b"B")
    assert run.files == {"race": b"theirs\n"}


@at(*EVERYWHERE)
def test_the_key_and_the_seed_are_never_served(station):
    copies = {"raw": KEY + b"more", "hex": KEY.hex().upper().encode()}
    near = {"near": flip(KEY, 31) + b"\n", "nearhex": KEY.hex()[:63].encode() + b"g"}
    with station.running("-f", copies | near) as run:
        peer = run.peer().call()
        for name in "key", *copies:
            assert peer.ask(b"G" + name.encode()) == SECRET
            assert peer.ask(b"") == b"Nnot understood"
        assert peer.ask(b"G" + SEED_NAME.encode()) == f"N{linefiles.DOT}".encode()
        assert {name: get(peer, name.encode()) for name in near} == near
        peer.ask(b"B")


@at(ONE, "v7")
def test_nor_any_other_secret(station):
    """A caller has the call's own key, so only a file that starts with that is kept from it."""
    secrets = {name: data for name, data in linefiles.NOT_SERVED.items() if name != "ours in use"}
    with station.running("-f", secrets | linefiles.SERVED) as run:
        peer = run.peer().call()
        served = [name for name in secrets if peer.ask(b"G" + name.encode()) != SECRET]
        got = {name: get(peer, name.encode()) for name in linefiles.SERVED}
        peer.ask(b"B")
    assert (served, got) == ([], linefiles.SERVED)


@at(*UNIXES)
def test_nor_under_another_name(station):
    files = {"noted": b"# the key, after a comment\n" + KEY.hex().encode()}
    links = f"mv noted key; ln key twin; ln {SEED_NAME} sown; mkdir folder"
    with station.running("-f", files, first=links) as run:
        peer = run.peer().call()
        for name in b"twin", b"sown":
            assert peer.ask(b"G" + name) == SECRET
        assert peer.ask(b"Gfolder") == b"Nnot a plain file"
        assert peer.ask(b"Gabsent") == b"Nno such file or directory"
        peer.ask(b"B")


@at("211bsd", "29bsd")
def test_symbolic_links_lead_nowhere(station):
    with station.running("-f -x", first="ln -s /etc/passwd out; ln -s target dangling") as run:
        peer = run.peer().call()
        assert peer.ask(b"Gout") == b"Nnot a plain file"
        assert peer.ask(b"P" + size(0) + b"dangling") == b"Nalready exists"
        assert command(peer, b"rm -f out dangling")[2] == 0
        peer.ask(b"B")
    assert run.files == {}


@at(ONE)
def test_only_plain_names(station):
    with station.running("-f") as run:
        peer = run.peer().call()
        for name, rule in linefiles.BAD_NAMES.items():
            assert peer.ask(b"G" + name) == peer.ask(b"P" + size(0) + name) == f"N{rule}".encode()
        assert peer.ask(b"P\0\0")[:1] == b"N"
        assert put(peer, b"~" * 63, b"x") == b""
        peer.ask(b"B")
    assert run.files == {"~" * 63: b"x"}


@at("v6", "v7", "29bsd")
def test_a_name_is_not_cut_short(station):
    files, rule = {"abcdefghijklmn": b"x"}, f"N{linefiles.LENGTH.format(14)}".encode()
    with station.running("-f", files) as run:
        peer = run.peer().call()
        assert peer.ask(b"P" + size(0) + b"fifteen-letters") == rule
        assert peer.ask(b"Gabcdefghijklmn-other") == rule
        assert get(peer, b"abcdefghijklmn") == b"x"
        peer.ask(b"B")
    assert run.files == files


@at(*EVERYWHERE)
def test_only_what_the_flags_allow(station):
    with station.running("", {"file": b"text"}) as run:
        peer = run.peer().call()
        assert peer.ask(b"Gfile") == b"Nfiles are not served here"
        assert peer.ask(b"P" + size(0) + b"new") == b"Nfiles are not served here"
        assert peer.ask(b"Xrm file") == b"Ncommands are not run here"
        assert peer.ask(b"T") == b"Nnobody can talk here"
        for message in b"", b"\0", b"E", b"Dtext", b"S\0", b"\xff":
            assert peer.ask(message) == b"Nnot understood"
        peer.ask(b"B")
    assert (run.status, run.files, run.messages) == (0, {"file": b"text"}, [])


@at(*EVERYWHERE)
def test_talk(station):
    typed = b"hello, far end\n" * 20
    with station.running(f"-l {station.own_terminal} <typed >heard", {"typed": typed}) as run:
        peer = run.peer().call()
        assert peer.ask(b"T") == peer.ask(b"Dring\x07\x1b[2J\x9b\tring\r\n") == b""
        assert [peer.ask(b"") for _ in range(3)] == [*(b"D" + each for each in pieces(typed)), b""]
        assert peer.ask(b"Dstill there\n") == peer.ask(b"B") == b""
    assert (run.status, run.files["heard"]) == (0, b"ring??[2J?\tring?\nstill there\n")


@at(ONE)
def test_the_pack_runs_no_commands(station):
    with station.running("-x") as run:
        peer = run.peer().call()
        assert peer.ask(b"Xls") == b"Ncommands are not run here"
        peer.ask(b"B")


@at(*UNIXES)
def test_commands(station):
    with station.running("-x", {"data": DATA * 2}) as run:
        peer = run.peer().call()
        assert command(peer, b"cat data")[:2] == (DATA * 2, b"")
        assert command(peer, b"echo one; echo two | cat")[0] == b"one\ntwo\n"
        assert command(peer, b"cat")[0] == b""
        output, errors, status = command(peer, b"chacha  -d -k key  absent")
        assert (output, status) == (b"", 3) and errors.startswith(b"chacha: absent: no such")
        assert command(peer, b"sha256sum data")[2] == 0
        output, errors, status = command(peer, b"nonesuch")
        assert b"not found" in errors and status
        assert peer.ask(b"Xecho a\0b") == b"Nnot understood"
        peer.ask(b"B")
    assert run.status == 0


@pytest.mark.parametrize(
    ("station", "slow"),
    [(name, b"Xsleep 9999" if name == "v6" else b"Xexec sleep 9999") for name in UNIXES],
    indirect=["station"],
)
def test_a_slow_command_is_polled_and_can_be_abandoned(station, slow):
    with station.running("-x") as run:
        peer = run.peer().call()
        assert peer.ask(slow) == peer.ask(b"") == peer.ask(b"") == b""
        assert command(peer, b"echo next")[0] == b"next\n"
        assert peer.ask(slow) == peer.ask(b"B") == b""
    assert run.status == 0  # and the disk could be unmounted, so nothing sleeps there


@at("211bsd")
def test_all_that_an_abandoned_command_has_started_gets_a_hang_up(station):
    with station.running("-x") as run:
        peer = run.peer().call()
        reply = peer.ask(b"Xsleep 9999 & sleep 9999 & echo ready; wait")
        while reply == b"":
            reply = peer.ask(b"")
        assert reply == b"Dready\n"
        assert b"line11" in command(peer, b"ps ax")[0]
        eventually(lambda: b"9999" not in command(peer, b"ps ax")[0])
        peer.ask(b"B")


@at("211bsd", "v7", "29bsd")
def test_a_commands_status_and_environment(station):
    with station.running("-x") as run:
        peer = run.peer().call()
        assert command(peer, b"exit 200") == (b"", b"", 200)
        assert command(peer, b"kill -9 $$")[2] == 137
        assert command(peer, b"test -r $HOME/key") == (b"", b"", 0)
        assert command(peer, b"exec >&- 2>&-; sleep 2; exit 7")[2] == 7
        peer.ask(b"B")


@at(*EVERYWHERE)
def test_a_stranger_does_not_make_it_give_up(station):
    controls = bytes(code for code in range(128) if code != ord("!"))
    junk = controls * 2 + b"\x03\x03\x03\x7f\x7f\x1c\x1a\x19\n\x04\x04\x04\x13\nquite\n quit\n"
    with station.running("-f", {"file": DATA[:400]}) as run:
        stranger = run.peer(OTHER_KEY)
        stranger.write(junk + stranger.make_hello())
        while (answer := stranger.read_frame())[0] == AGAIN:
            stranger.write(frame(HELLO, stranger.hello))
        assert answer == (WRONG_KEY, stranger.hello[48:])
        peer = run.peer().call()
        assert peer.ask(b"Gfile") == b"F" + size(400)
        peer.write(junk)
        assert peer.ask(b"")[:1] == b"D"
        peer.ask(b"B")
    assert run.status == 0


@at(ONE)
def test_damage_gets_again_and_a_repeat_gets_the_same_bytes(station):
    with station.running("-f", {"file": DATA}) as run:
        peer = run.peer()

        def answer(text):
            peer.write(text)
            return peer.read_frame()

        hello = peer.make_hello()
        for body in flip(peer.hello, 0), flip(peer.hello, -1), peer.hello[:-1], peer.hello + b"\0":
            assert answer(frame(HELLO, body)) == (AGAIN, b"")
        peer.write(frame(REQUEST, bytes(30)) + b"login: ken\n%short\n" + hello)
        peer.take_welcome()
        assert answer(hello) == (WELCOME, peer.welcome)

        assert peer.ask(b"Gfile")[:1] == b"F"
        poll = peer.seal(b"")
        ((_, body),) = frames(poll)
        spoilt = poll[:9] + b" " + poll[9:], poll[:-1] + b"AAA\n", b":" + b"A" * 253 + b"\n"
        for text in frame(REQUEST, flip(body, 3)), b":" + b"A" * 600 + b"\r", *spoilt:
            assert answer(text) == (AGAIN, b"")
        dressed = b":lost" + even_parity(poll[:9] + b"\x13\0\x7f\x11" + poll[9:-1] + b"\r")
        mark, first = answer(dressed)
        assert (mark, peer.noise.decrypt(first)) == (REPLY, b"D" + DATA[:PIECE])
        assert answer(frame(REPLY, first) + poll) == (REPLY, first)
        peer.write(peer.seal(b""))
        assert peer.noise.decrypt(peer.read_frame()[1]) == b"D" + DATA[PIECE:][: PIECE // 2]
        assert answer(poll) == (AGAIN, b"")
        peer.ask(b"B")


@at(ONE)
def test_a_replay_does_nothing(station):
    with station.running("-f") as run:
        peer = run.peer().call()
        recorded = [peer.seal(b"P" + size(0) + b"once"), peer.seal(b"E")]
        peer.write(recorded[0])
        assert peer.receive() == b""
        peer.write(frame(HELLO, peer.hello))
        assert peer.read_body(WELCOME)[:32] != peer.welcome[:32]
        peer.write(recorded[1])
        assert peer.receive() == b""

        second = run.peer().call()
        assert second.ask(b"P" + size(PIECE) + b"twice") == second.ask(b"D" + DATA[:PIECE]) == b""
        peer.write(frame(HELLO, peer.hello))
        assert peer.read_body(WELCOME)[:32] != peer.welcome[:32]
        for text in recorded:
            peer.write(text)
            assert peer.read_frame() == (AGAIN, b"")
        assert second.ask(b"E") == second.ask(b"B") == b""
    assert run.files == {"once": b"", "twice": DATA[:PIECE]}


@at("wired")
def test_it_reports_calls_that_fail_and_waits_on(station):
    with station.running("-f") as run:
        stranger = run.peer(OTHER_KEY)
        stranger.write(stranger.make_hello())
        assert stranger.read_frame()[0] == WRONG_KEY
        for last in b"A", None:
            peer = run.peer().call()
            assert peer.ask(b"P" + size(9) + b"half") == peer.ask(b"Dx") == b""
            if last:
                peer.send(last)
        peer = run.peer().call()
        assert peer.ask(b"Gabsent")[:1] == b"N"
        assert put(peer, b"whole", DATA) == b""
        peer.write(b"quit\n")
        peer.ask(b"B")
    assert (run.status, run.files) == (0, {"whole": DATA})
    assert run.messages == [
        "wrong key: the far end has another",
        *["the call was cut short"] * 2,
        "absent: no such file or directory",
    ]
    assert b"\rwhole: 0 of 2748 bytes" in run.shown
    assert b"\rwhole: 2748 of 2748 bytes\r\n" in run.shown


@at(*EVERYWHERE)
@pytest.mark.parametrize("in_a_call", [False, True])
def test_quit_gives_the_terminal_back(station, in_a_call):
    with station.running("-f") as run:
        if in_a_call:
            peer = run.peer().call()
            assert peer.ask(b"P" + size(9) + b"half") == b""
        run.type(b"\x03quit\r")
        if in_a_call:
            assert peer.receive() == b"A"
    expected = (75, ["the call was cut short"]) if in_a_call else (3, ["interrupted"])
    assert (run.status, run.messages, run.files) == (*expected, {})


@at("wired")
def test_an_interrupt_tells_the_caller_and_leaves_no_file(station):
    with station.running("-f") as run:
        peer = run.peer().call()
        assert peer.ask(b"P" + size(9) + b"half") == b""
        run.type(b"\x03")
        assert peer.receive() == b"A"
    assert (run.status, run.messages, run.files) == (3, ["interrupted"], {})
