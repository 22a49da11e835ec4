"""Whole jobs between the real ends, over a line that a seeded relay damages."""

import hashlib
from dataclasses import replace

import pytest

from support.hostline import OTHER_KEY, contents, name, outcome
from support.relay import Faults, Relay
from support.sealing import SEED, SEED_NAME, noise
from support.stations import EVERYWHERE, UNIXES, Wired, at

TEXT = b"Attack at dawn, by the north gate.\n"
DATA = TEXT * 10 + noise(700)
BANNER = b"\r\nCONNECT 9600\r\n\r\nWelcome, stranger! 100% free?\r\nlogin: "

# A frame that is lost whole costs seconds, unless the caller is hasty or a Wired pack.
ROUGH = Faults(
    lose=0.0005,
    change=0.0005,
    repeat=0.0005,
    insert=0.0005,
    flow=0.003,
    lose_frame=0.02,
    repeat_frame=0.1,
    delay_frame=0.1,
    parity="even",
    echo=True,
    banner=BANNER,
)
ROUGHER = replace(ROUGH, change=0.001, insert=0.001, lose_frame=0.1, parity="odd")
HARM = {"lose", "change", "repeat", "insert", "lose_frame"}


def harmed(relay):
    assert HARM & {*relay.counts} and relay.counts["echo"] and relay.counts["parity"]
    assert TEXT[:14] not in relay.forward.sent + relay.back.sent


def host(rig, run, *words, cwd, seed=1, **streams):
    """`chacha11 line`, on a terminal that the relay joins to the PDP-11."""
    master, slave = rig.terminal(raw=True)
    relay = run.cleanup.enter_context(Relay(master, run.line, seed, ROUGH))
    return rig.start("-l", name(slave), *words, cwd=cwd, **streams), relay


@at(*EVERYWHERE)
@pytest.mark.parametrize("job", ["-p", "-g"])
def test_the_host_calls(rig, station, job):
    (rig.here / "up").write_bytes(DATA)
    with station.running("-f", {"down": DATA[::-1]}, noisy=True) as run:
        file = {"-p": "up", "-g": "down"}[job]
        process, relay = host(rig, run, job, file, cwd=rig.here, hasty=True)
        assert outcome(process) == (0, "")
        run.quit()  # in case every B was lost
    harmed(relay)
    assert (run.files if job == "-p" else contents(rig.here)) == {"up": DATA, "down": DATA[::-1]}


@at(*UNIXES)
def test_the_host_runs_a_command(rig, station):
    with (
        station.running("-x", {"file": DATA}, noisy=True) as run,
        (rig.top / "out").open("wb") as out,
    ):
        words = "-c", "sha256sum file absent"
        process, _ = host(rig, run, *words, cwd=rig.here, hasty=True, stdout=out)
        assert outcome(process) == (1, "sha256sum: absent: no such file or directory\n")
        run.quit()
    assert rig.shown("out") == f"{hashlib.sha256(DATA).hexdigest()}  file\n".encode()


@at(*EVERYWHERE)
def test_the_host_answers(rig, station):
    with station.running("-p up", {"up": DATA}, noisy=True) as run:
        process, relay = host(rig, run, "-f", cwd=rig.there, seed=2)
    harmed(relay)
    assert (run.status, contents(rig.there)) == (0, {"up": DATA})
    assert outcome(process)[0] == 0


@at(*UNIXES)
def test_noise_that_outlasts_the_call_spoils_no_test(station):
    with station.running("-f", noisy=True) as run:
        peer = run.peer().call()
        peer.write(peer.seal(b"B") + b"\x03\x7f\x1c\n\x04>junk\n'(\x13" * 12)
    assert (run.status, run.files) == (0, {})


@at("wired")
def test_the_host_talks(rig, station):
    (rig.top / "typed").write_bytes(TEXT * 9)
    with (
        station.running("<typed >heard", {"typed": TEXT.upper() * 9}) as run,
        (rig.top / "typed").open("rb") as typed,
        (rig.top / "heard").open("wb") as heard,
    ):
        process, relay = host(rig, run, "-t", cwd=rig.here, stdin=typed, stdout=heard)
        assert outcome(process)[0] == 0
    harmed(relay)
    assert (run.files["heard"], rig.shown("heard")) == (TEXT * 9, TEXT.upper() * 9)


@at("11/20")
def test_the_host_has_the_wrong_key_and_then_the_right_one(rig, station):
    (rig.here / "up").write_bytes(TEXT)
    with station.running("-f") as run:
        master, slave = rig.terminal(raw=True)
        run.cleanup.enter_context(Relay(master, run.line))
        words = "-l", name(slave), "-p", "up"
        status, message = outcome(rig.start("-k", OTHER_KEY.hex(), *words, cwd=rig.here))
        assert status == 77 and "wrong key" in message
        assert outcome(rig.start(*words, cwd=rig.here)) == (0, "")
    assert (run.status, run.files) == (0, {"up": TEXT})


@pytest.fixture
def packs(tmp_path, programs):
    """An 11/20 and an 11/40, each with a second line."""
    return [Wired(tmp_path / cpu[-2:], programs, cpu) for cpu in ("11/20", "11/40")]


@pytest.mark.parametrize(("job", "seed"), [("-p", 1), ("-g", 2)])
def test_pack_to_pack(packs, job, seed):
    theirs = {"down": DATA[::-1], SEED_NAME: SEED[::-1]}
    words = f"-w 59999 {job} {'up' if job == '-p' else 'down'}"
    with packs[0].running("-f", theirs) as answerer:
        with (
            packs[1].running(words, {"up": DATA}) as caller,
            Relay(caller.line, answerer.line, seed, ROUGHER) as relay,
        ):
            caller.wait_for(packs[1].ending)
        answerer.type(b"\x03")  # in case every B was lost
    harmed(relay)
    assert caller.status == 0
    assert (answerer if job == "-p" else caller).files == {"up": DATA, "down": DATA[::-1]}


def test_two_packs_talk(packs):
    with (
        packs[0].running("", {SEED_NAME: SEED[::-1]}) as answerer,
        packs[1].running("-w 59999 -t") as caller,
        Relay(caller.line, answerer.line, 3, ROUGH) as relay,
    ):
        for speaker, hearer, text in (caller, answerer, TEXT), (answerer, caller, TEXT.upper()):
            speaker.wait_for(b"talk away")
            speaker.type(text)
            hearer.wait_for(text.strip())
        answerer.type(b"o")
        answerer.wait_for(rb"\no\Z")
        caller.type(b"three\r")
        answerer.wait_for(b"\r\nthree\r\no")
        answerer.type(b"ne\r")
        caller.wait_for(b"one\r\n")
        answerer.type(b"\x04")
        caller.wait_for(packs[1].ending)
        answerer.type(b"\x03")
    assert caller.status == 0 and TEXT[:14] not in relay.forward.sent
