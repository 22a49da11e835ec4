"""Nothing that depends on a key is left in memory or in a register, on the bare machine.

A search for known bytes would miss round states and tables of multiples. So a program runs
twice, with different secrets, and the two memories may differ only by pieces of ciphertext.
They are compared at the exit call, which judges the program alone, and again at the next prompt.
"""

import struct
from dataclasses import dataclass, replace
from itertools import cycle

import pytest

from chacha11.hardware.console import Hardware
from chacha11.sim.machine import BUILDS
from chacha11.sim.record import memory, registers
from chacha11.sim.simh import SIM_PROMPT
from chacha11.systems.pack import watch
from chacha11.systems.pack.mkpack import HARDWARE_FORMS
from chacha11.systems.pack.tapemachine import TapeMachine
from chacha11.systems.pack.watch import KILOBYTES, Command, started
from support import edwards, linejobs, oracles, packrig, sha512, sshfiles
from support.agefiles import DMR, KEN, age
from support.packrig import every_tape
from support.sealing import SEED_NAME, armor, dice, flip, noise, seal, seal_under

load = packrig.load

PIECE = 8  # bytes: so many that no secret matches a piece of ciphertext by chance
AT_PROMPT = "at the prompt"
NONCE = noise(12)
RAW = f"-n {NONCE.hex()} -c 1"


def end_of_arguments(console, argv):
    """At a program's start. Above them lies only the monitor."""
    slot = registers(console)[-1] + 2 * len(argv)
    last = console.examine(f"{slot:o}")
    return last + len(argv[-1]) + 1 & ~1


def reading_a_line(programs, dump):
    """Where the monitor waits after a prompt. The keyboard's vector shows how far it has moved."""
    monitor = watch.load(programs, "1120", "monitor")
    (keyboard,) = struct.unpack_from("<H", dump, 0o60)
    return keyboard - monitor.address("kbd_interrupt") + monitor.address("shell_readline")


def interrupt(console, program, routine):
    """Type ^C at a routine, when all the secrets are in play."""
    console.command(f"break {program.address(routine):o}")
    console.command("cont")
    console.command(f"nobreak {program.address(routine):o}")
    for line in "deposit tti buf 3", "deposit tti done 1", "deposit tti int 1":
        console.command(line)


def remains(programs, build, command, interrupted):
    """Memory at the start, what is left at each moment, and the result."""
    with started(programs, build, command) as job:
        console, left = job.console, {}
        top = end_of_arguments(console, command.argv)
        at_start = memory(console, KILOBYTES * 1024)
        if interrupted:
            routine = "fe_invert" if command.argv[0] == "sig11" else "chacha_mixed"
            interrupt(console, watch.load(programs, build, command.argv[0]), routine)
        console.start()
        console.expect(SIM_PROMPT)
        left["at the exit call"] = memory(console, top)
        left["in the registers at the exit call"] = struct.pack("<7H", *registers(console))
        console.command(f"break {reading_a_line(programs, at_start):o}")
        console.start()
        console.expect(SIM_PROMPT)
        left[AT_PROMPT] = memory(console, KILOBYTES * 1024)
        console.command("nobreak all")
        console.start()
        console.send("\r")  # for another prompt, which collect looks for
        return at_start, left, job.collect()


@dataclass
class Dump:
    content: bytes
    ciphertext: bytes
    before: bytes = b""

    def harmless(self, at):
        pieces = (self.content[start : start + PIECE] for start in range(at - PIECE + 1, at + 1))
        untouched = self.content[at : at + 1] == self.before[at : at + 1]
        return untouched or any(piece and piece in self.ciphertext for piece in pieces)


def dumps(programs, build, job, status, salt, interrupted):
    """job(key, message) gives a command, and a function from its result to the ciphertext."""
    key = noise(32, salt)
    command, ciphertext = job(key, noise(4300, salt))
    at_start, left, result = remains(programs, build, command, interrupted)
    assert result.status == status, result.stderr
    found = {moment: Dump(content, ciphertext(result)) for moment, content in left.items()}
    # The monitor's stack shows when the keyboard interrupted it, which varies from run to run.
    # So what it held from the start is excused, once it is seen not to be a key that was typed.
    found[AT_PROMPT].before = at_start
    typed = key.hex().encode()
    assert not any(typed[at : at + PIECE] in left[AT_PROMPT] for at in range(65 - PIECE))
    return found


def residue(programs, build, job, status, interrupted=False):
    """The addresses at which two runs differ, for each moment that has any."""
    first, second = (dumps(programs, build, job, status, salt, interrupted) for salt in range(2))
    found = {}
    for moment in first:
        one, other = first[moment], second[moment]
        pairs = enumerate(zip(one.content, other.content, strict=True))
        places = [at for at, (x, y) in pairs if x != y]
        if places := [at for at in places if not (one.harmless(at) and other.harmless(at))]:
            found[moment] = [f"{at:06o}" for at in places]
    return found


def key_file(key):
    return {"key": key.hex().encode() + b"\n"}


def writing(line, files=key_file, pipe=False):
    def job(key, message):
        argv = line.format(key=key.hex()).split()
        return Command(argv, message, files(key), pipe), lambda result: result.stdout

    return job


def reading(line, spoil=bytes):
    def job(key, message):
        sealed = spoil(seal(message, key))
        return Command(line.split(), sealed, key_file(key)), lambda _: sealed

    return job


def briefly(job):
    """A message too short for Poly1305's large tables, whose room is then not wiped."""
    return lambda key, message: job(key, message[:319])


def with_hardware(kind, job):
    """The job, by the form of chacha for that hardware, and on a message that it simulates soon."""

    def changed(key, message):
        command, ciphertext = job(key, message[:200])
        argv = [HARDWARE_FORMS[kind].split("/")[1], *command.argv[1:]]
        return replace(command, argv=argv, hardware=Hardware(kind)), ciphertext

    return changed


def out_of_counter(key, message):
    argv = f"chacha -k key -n {NONCE.hex()} -c 0xffffffff".split()
    written = oracles.chacha(key, NONCE, 0xFFFFFFFF, message[:64])
    return Command(argv, message, key_file(key)), lambda _: written


def seed(key):
    return {SEED_NAME: key[::-1]}


def with_passphrase(line, keys="{0}\r{0}\r"):
    def job(key, message):
        phrase, opening = key.hex(), "-d" in line
        given = seal_under(phrase.encode(), message, 2) if opening else message
        command = Command(line.split(), given, seed(key), typed=keys.format(phrase).encode())
        return command, lambda result: given if opening else result.stdout

    return job


def with_age11(line, spoil=None):
    """Encrypting, or with `spoil` decrypting. The two keys choose two identities."""

    def job(key, message):
        person = KEN if key == noise(32) else DMR
        argv, files = line.format(person.recipient).split(), {"key": person.file} | seed(key)
        if not spoil:
            return Command(argv, message, files), lambda result: result.stdout
        encrypted = spoil(age("-r", person.recipient, stdin=message))
        return Command(argv, encrypted, files), lambda _: encrypted

    return job


def with_ssh_key(line, spoil=None):
    """As with_age11."""

    def job(key, message):
        pair = sshfiles.Key(key)
        files = {"key": pair.private} | seed(key)
        if not spoil:
            return Command(line.split(), message, files), lambda result: result.stdout
        encrypted = spoil(age("-r", pair.bare, stdin=message))
        return Command(line.split(), encrypted, files), lambda _: encrypted

    return job


def with_sig11(line, spoil=bytes):
    def job(key, message):
        files = {"id": spoil(sshfiles.Key(key).private)} | seed(key)
        return Command(line.split(), message[:300], files), lambda result: result.stdout

    return job


JOBS = {
    "raw": (writing(f"chacha -k key {RAW}"), 0),
    "raw, small core": (writing(f"chacha-small -k key {RAW}"), 0),
    "sealing, compact": (writing("chacha-compact -k key"), 0),
    "opening, compact": (reading("chacha-compact -d -k key -o plain", armor), 0),
    "raw, as hex": (writing(f"chacha -k key -x {RAW}"), 0),
    "raw, key in the arguments": (writing("chacha -k {key} -n " + 48 * "7"), 0),
    "sealing": (writing("chacha -k key", lambda key: {"key": key}), 0),
    "sealing a tape": (writing("chacha -a -k key", lambda k: key_file(k) | seed(k), True), 0),
    "opening": (reading("chacha -d -k key -o plain"), 0),
    "opening armor": (reading("chacha-small -d -k key", armor), 0),
    "sealing a note": (briefly(writing("chacha -1 -k key", lambda k: key_file(k) | seed(k))), 0),
    "opening a note": (briefly(reading("chacha -d -k key -o plain")), 0),
    "making a key": (writing("chacha -g new", seed), 0),
    "stirring the seed": (writing("chacha -s", seed), 0),
    "a damaged file": (reading("chacha -d -k key", lambda sealed: flip(sealed, -1)), 1),
    "a file cut short": (reading("chacha -d -k key -o plain", lambda sealed: sealed[:4150]), 1),
    "a key one digit short": (writing("chacha -k key", lambda k: {"key": k.hex()[1:].encode()}), 2),
    "a bad option after the key": (writing("chacha -k {key} -q"), 2),
    "no seed": (writing("chacha -k key", pipe=True), 2),
    "no input": (writing("chacha -k {key} missing"), 3),
    "the counter runs out": (out_of_counter, 1),
    "sealing under a passphrase": (with_passphrase("chacha -p -w 2"), 0),
    "making up a passphrase": (with_passphrase("chacha-compact -p -w 2", "\r"), 0),
    "opening under a passphrase": (with_passphrase("chacha -d -p -o plain", "{}\r"), 0),
    "passphrases that differ": (with_passphrase("chacha -p -w 2", "{0}\r{0}s\r"), 2),
    "a wrong passphrase": (with_passphrase("chacha -d -p", "{}s\r"), 1),
    "age11, encrypting": (with_age11("age11 -e -i key"), 0),
    "age11, decrypting": (with_age11("age11 -d -i key", bytes), 0),
    "age11, making a key": (with_age11("age11 -g -o new"), 0),
    "age11, a damaged file": (with_age11("age11 -d -i key", lambda file: flip(file, -1)), 1),
    "sig11, signing": (with_sig11("sig11 -s -i id"), 0),
    "sig11, making a key": (with_sig11("sig11 -g new"), 0),
    "sig11, a key cut short": (with_sig11("sig11 -y id", lambda key: key[:-9]), 2),
}


@pytest.mark.parametrize("name", JOBS)
@pytest.mark.parametrize("build", BUILDS)
def test_nothing_is_left(programs, build, name):
    assert residue(programs, build, *JOBS[name]) == {}


@pytest.mark.parametrize("build", BUILDS)
def test_sha512_wipes_its_stack_and_at_the_end_its_context(programs, build):
    address = watch.load(programs, build, "t-sha512").address

    def moments(salt):
        """Before the hash, after its updates and after its end: the stack, and the context."""
        with started(
            programs, build, Command(["t-sha512"], sha512.record(noise(300, salt)))
        ) as job:
            console, found = job.console, []
            for name in "sha512_init", "sha512_final", "record_give":
                console.command(f"break {address(name):o}")
                console.command("cont")
                if not found:
                    context, stack = console.examine("r0"), console.examine("sp") - 1024
                found.append((console.memory(stack, 1024), console.memory(context, 200)))
            return found

    (before, _), (updated, context), (ended, wiped) = moments(0)
    (other_before, _), (other_updated, other_context), (other_ended, _) = moments(1)
    for pair in (updated, other_updated), (ended, other_ended):
        places = zip(before, other_before, *pair, strict=True)
        assert all(x == y or (x, y) == (x0, y0) for x0, y0, x, y in places)
    assert context != other_context
    assert wiped == bytes(200)


@pytest.mark.parametrize(
    ("driver", "routine", "given"),
    [
        ("t-ed25519", "ed25519_sign_once", lambda key: edwards.record("once", key + bytes(32))),
        ("t-sha256", "sha256_final_mpint", lambda key: struct.pack("<5H", 4, 0, 0, 32, 0) + key),
    ],
)
def test_sshs_secret_steps_wipe_their_stack(programs, driver, routine, given):
    address = watch.load(programs, "eis", driver).address

    def changes(key):
        with started(programs, "eis", Command([driver], given(key))) as job:
            console, found = job.console, []
            for name in routine, "record_give":
                console.command(f"break {address(name):o}")
                console.command("cont")
                if not found:
                    stack = console.examine("sp") - 3000
                found.append(console.memory(stack, 3000))
            return found

    (before, after), (other_before, other_after) = changes(noise(32)), changes(bytes(31) + b"1")
    places = zip(before, other_before, after, other_after, strict=True)
    assert all(x == y or (x, y) == (x0, y0) for x0, y0, x, y in places)


@pytest.mark.parametrize(
    ("build", "job", "status"),
    [
        ("1120", with_ssh_key("age11-ssh -i key -R key"), 2),
        ("1140", with_ssh_key("age11-ssh -d -i key missing"), 3),
        ("eis", with_ssh_key("age11-ssh -e -i key"), 0),
        ("eis", with_ssh_key("age11-ssh -d -i key", bytes), 0),
        ("eis", with_age11("age11-mix -e -i key"), 0),
    ],
)
def test_a_form_of_age11_leaves_nothing(programs, build, job, status):
    assert residue(programs, build, job, status) == {}


@pytest.mark.requires("iverilog")
@pytest.mark.parametrize("kind", HARDWARE_FORMS)
@pytest.mark.parametrize("name", ["sealing", "opening"])
def test_nothing_is_left_with_hardware(programs, kind, name):
    job, status = JOBS[name]
    assert (
        residue(programs, HARDWARE_FORMS[kind].split("/")[0], with_hardware(kind, job), status)
        == {}
    )


def test_nothing_is_left_after_an_interrupt(programs):
    assert residue(programs, "1120", writing("chacha -k key"), 3, interrupted=True) == {}
    assert residue(programs, "eis", with_sig11("sig11 -s -i id"), 3, interrupted=True) == {}


@pytest.mark.parametrize(
    ("build", "name", "status", "interrupted"),
    [
        *((build, name, 0, False) for name, build in zip(linejobs.JOBS, cycle(BUILDS))),
        ("1120", "a call cut short", 75, False),
        ("1140", "serving files", 3, True),
    ],
)
def test_line11_leaves_nothing(programs, build, name, status, interrupted):
    def job(key, message):
        command = linejobs.command(programs, name, key, message[:200])
        return command, lambda result: command.stdin + command.typed + result.stdout

    assert residue(programs, build, job, status, interrupted) == {}


def left_on_a_tape(programs, tape, name, salt):
    """Memory and the registers at the prompt that follows a job, with the key and the seed kept."""
    job, status = JOBS[name]
    key = noise(32, salt)
    command, _ = job(key, noise(4300, salt))
    files = key_file(key) | ({} if name == "no seed" else seed(key))
    linked, machine = tape.linked(programs), TapeMachine("11/20", tape, programs)
    with machine.boot(command.argv, command.stdin, files) as running:
        console = running.console
        console.stop()
        console.command(f"break {linked.address('exit_clean'):o}")
        console.start()
        console.send(running.line + "\r")
        console.expect(SIM_PROMPT)
        assert console.examine("r0") == status
        console.command(f"break {linked.address('tty_read'):o}")
        console.command("cont")
        return memory(console, tape.kilobytes * 1024) + struct.pack("<7H", *registers(console))


@every_tape
@pytest.mark.parametrize(
    "name",
    [
        *("raw, as hex", "raw, key in the arguments", "sealing a tape", "stirring the seed"),
        *("a damaged file", "a bad option after the key", "no seed", "the counter runs out"),
    ],
)
def test_a_tape_keeps_only_its_key_and_its_seed(programs, tape, name):
    one, other = (left_on_a_tape(programs, tape, name, salt) for salt in range(2))
    key, seed = map(tape.linked(programs).address, ("tape_key", "tape_seed"))
    differing = {at for at, (x, y) in enumerate(zip(one, other, strict=True)) if x != y}
    assert key in differing
    assert differing - {*range(key, key + 64), *range(seed, seed + 32)} == set()


@every_tape
def test_one_command_erases_those(load, programs, tape):
    rig, linked = load(tape), tape.linked(programs)
    data = slice(linked.address("tape_key_missing"), linked.address("tape_seed") + 32)
    loaded = rig.memory()[data]
    rig.key(noise(32))
    rig.type(b"chacha -s\r" + dice(110) + b"\r\x04")
    assert sum(x != y for x, y in zip(loaded, rig.memory()[data], strict=True)) > 90
    rig.ok("rm key seed")
    assert rig.memory()[data] == loaded


def test_a_disguised_secret_is_found(programs):
    def leaky(way):
        return lambda key, _: (Command(["t-leaky"], struct.pack("<H", way) + key), lambda _: b"")

    assert "at the exit call" not in residue(programs, "1120", leaky(0), 0)
    assert len(residue(programs, "1120", leaky(5), 0)["at the exit call"]) == 32
