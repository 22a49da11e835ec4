"""Host to host, over a line that is damaged in each way and in all."""

import random
import re
from dataclasses import replace

import pytest

from chacha11.errors import Error
from chacha11.line import asking
from chacha11.line.moving import Mover
from support.checkout import eventually
from support.hostline import OTHER_KEY, call, contents
from support.linepeer import frames
from support.relay import End, Faults, Relay

TEXT = b"Attack at dawn, by the north gate.\n"
DATA = TEXT * 20 + random.Random(0).randbytes(3000)
EACH = {
    "lose": 0.002,
    "change": 0.002,
    "repeat": 0.002,
    "insert": 0.002,
    "flow": 0.05,
    "lose_frame": 0.08,
    "repeat_frame": 0.3,
    "delay_frame": 0.3,
    "parity": "even",
    "echo": True,
    "banner": b"\r\nWelcome, stranger! 100% free?\r\nPATH=/bin:/usr/bin:/usr/local/bin\r\nlogin: ",
}
ALL = replace(Faults(**EACH), parity="odd", lose=0.001, change=0.001, repeat=0.001, insert=0.001)


def joined(rig, **how):
    """The caller's end, the relay, and the answerer."""
    (ours, a), (b, theirs) = rig.cable(), rig.cable()
    relay = rig.enter_context(Relay(a, b, **how))
    return ours, relay, rig.answer(theirs, person=rig.person("answerer", TEXT * 3))


def do_every_job(rig, line):
    (rig.here / "up").write_bytes(DATA)
    (rig.there / "down").write_bytes(DATA[::-1])
    with call(line) as made:
        mover = Mover(made, rig.callers_folder(), print)
        assert mover.put(["up"]) and mover.get(["down"])
        command = f"head -c 700 {rig.there / 'up'}; echo oh >&2; exit 5".encode()
        assert asking.run(made, command, rig.screen("output"), rig.screen("errors")) == 5
        asking.talk(made, *rig.person("caller", TEXT * 9))
    assert contents(rig.here) == contents(rig.there) == {"up": DATA, "down": DATA[::-1]}
    shown = [rig.shown(name) for name in ("output", "errors", "answerer", "caller")]
    assert shown == [DATA[:700], b"oh\n", TEXT * 9, TEXT * 3]


@pytest.mark.parametrize("fault", EACH)
def test_each_fault(rig, fault):
    line, relay, _ = joined(rig, seed=1, faults=Faults(**{fault: EACH[fault]}))
    do_every_job(rig, line)
    assert [*relay.counts] == [fault]


@pytest.mark.parametrize("seed", [2, 3])
def test_all_faults_together(rig, seed):
    line, relay, _ = joined(rig, seed=seed, faults=ALL)
    do_every_job(rig, line)
    assert {*relay.counts} == {*EACH}


def test_what_is_on_the_line(rig):
    line, relay, _ = joined(rig)
    do_every_job(rig, line)
    for direction, marks in (relay.forward, b"%:"), (relay.back, b"=,"):
        lines = bytes(direction.sent).splitlines(keepends=True)
        assert all(re.fullmatch(b"[%s][A-Za-z0-9+/]{22,252}\n" % marks, each) for each in lines)
        assert max(map(len, lines)) == 254
        bodies = b"".join(body for _, body in frames(direction.sent))
        assert not any(text in bodies for text in (TEXT[:8], TEXT[:8][::-1], b"head -c"))


def test_a_strangers_noise_and_key_leave_the_answerer_waiting(rig):
    line, relay, answerer = joined(rig)
    noise = random.Random(4)
    relay.inject(
        to_b=noise.randbytes(50_000) + bytes(noise.choices(b"%:AAAAAAAAAb+" * 9 + b"\n", k=900))
    )
    with pytest.raises(Error, match="wrong key"), call(line, OTHER_KEY):
        pass
    do_every_job(rig, line)
    answerer.result()
    assert rig.reports == ["wrong key"]


def test_a_caller_that_fails_tells_the_answerer(rig):
    line, _, _ = joined(rig)
    with pytest.raises(ZeroDivisionError), call(line) as made:
        assert made.ask(b"P\1\0\0\0f") == b""
        raise ZeroDivisionError
    assert eventually(lambda: rig.reports) == ["the call was cut short"]
    assert contents(rig.there) == {}


def test_the_relay_goes_by_its_seed_and_not_by_how_the_bytes_arrive(rig):
    def damage(seed, step):
        way = Relay(*rig.cable(), seed=seed, faults=ALL).forward
        return b"".join(way.carry(DATA[at : at + step]) for at in range(0, len(DATA), step))

    assert damage(1, 1) == damage(1, 1000) != damage(2, 1000)


def test_the_relay_keeps_bytes_back_and_can_go_dead(rig):
    (ours, a), (b, theirs) = rig.cable(), rig.cable()
    with Relay(a, End(b, keep_back=b"\5"), faults=Faults(dead_after=1)) as relay:
        ours.sendall(b"a\x05b\x85c\nlost\n")
    assert (theirs.recv(99), relay.forward.sent) == (b"abc\n", b"a\x05b\x85c\nlost\n")
