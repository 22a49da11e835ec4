"""The cores that use the new instructions, in chacha, on an 11/40 that is joined to the Verilog."""

import random
import struct

import pytest

from chacha11.hardware.console import Hardware
from chacha11.sim.simh import SIM_PROMPT
from chacha11.systems.pack import watch
from chacha11.systems.pack.machine import PackMachine
from support import leaks, oracles, vectors

pytestmark = pytest.mark.requires("iverilog")

HARDWARE = {"chacha-quarter": Hardware("isa"), "chacha-pairs": Hardware("isa-pairs")}
KEY = bytes(range(32))

each_core = pytest.mark.parametrize("program", HARDWARE)


def raw(program, key, nonce, counter, rounds=20):
    return [program, "-k", key.hex(), "-n", nonce.hex(), "-c", str(counter), "-r", str(rounds)]


def output(programs, argv, data):
    result = PackMachine("11/40", "1140", programs, hardware=HARDWARE[argv[0]]).run(argv, data)
    assert result.status == 0, result
    return result.stdout


@each_core
@pytest.mark.parametrize("rounds", [8, 12, 20])
def test_each_number_of_rounds(programs, program, rounds):
    source = f"draft-strombergson-chacha-test-vectors-01 TC8, {rounds} rounds"
    vector = vectors.find("chacha", source)
    plaintext, ciphertext = vectors.stream_texts(vector)
    argv = raw(program, vector["key"], vector["nonce"], vector.number("counter"), rounds)
    assert output(programs, argv, plaintext) == ciphertext


@each_core
def test_hchacha_and_several_blocks_agree_with_libsodium(programs, program):
    nonce, data = bytes(range(24)), random.Random(1).randbytes(3 * 64 + 5)
    expected = oracles.sodium_chacha20(KEY, nonce, data)
    assert output(programs, raw(program, KEY, nonce, 1), data) == expected


@each_core
def test_a_carry_in_the_counter_agrees_with_openssl(programs, program):
    nonce, counter, data = bytes(range(12)), 2**16 - 2, bytes(4 * 64)
    expected = oracles.openssl_chacha20(KEY, oracles.last_row(nonce, counter), data)
    assert output(programs, raw(program, KEY, nonce, counter), data) == expected


@each_core
def test_the_state_at_the_debuggers_stops(programs, program):
    block = vectors.find("chacha-state", "RFC 8439 2.3.2")
    argv = raw(program, block["key"], block["nonce"], block.number("counter"))
    command = watch.Command(argv, bytes(64), hardware=HARDWARE[program])
    stops = [
        ("chacha_setup", "r0", 0, "setup"),
        ("chacha_mixed", "sp", 0, "mixed"),
        ("chacha_added", "r1", -64, "final"),
    ]
    aout = watch.load(programs, "1140", program)
    with watch.started(programs, "1140", command) as job:
        for label, register, offset, expected in stops:
            job.console.command(f"break {aout.address(label):o}")
            job.console.send("cont\n")
            job.console.expect(SIM_PROMPT)
            state = job.console.memory(job.console.examine(register) + offset, 64)
            assert [*struct.unpack("<16I", state)] == block.words(expected), label


@each_core
def test_instructions_addresses_and_time_do_not_depend_on_secrets(programs, program):
    def traced(secret):
        argv = [program, "-k", "key", "-n", "00" * 12, "-r", "8"]
        command = watch.Command(argv, secret, {"key": secret[:32]}, hardware=HARDWARE[program])
        return watch.watch(programs, "1140", command)

    one, other = traced(b"\xff" * 64), traced(random.Random(2).randbytes(64))
    assert one.result.status == other.result.status == 0
    leaks.same_instructions(one, other)
    leaks.same_addresses(one, other)
    assert one.extension
    assert (one.extension, one.usage) == (other.extension, other.usage)
