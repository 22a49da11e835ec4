"""What age11's post-quantum secrets are drawn from, and that neither a trace nor memory shows them.

tests/prim holds the other keys to that, on the pack, and traces ML-KEM and the curve apart.
"""

import pytest

from chacha11.systems.bsd211.machine import sandbox
from chacha11.systems.pack.watch import load
from support import leaks, splitwatch
from support.agefiles import NONCE, chunk, header, key_bytes
from support.hybridfiles import ADA, EVE, Hybrid, bech32, stanzas
from support.sealing import SEED_NAME, noise

TRACED_APART = "mlkem_keygen", "mlkem_encaps", "mlkem_decaps", "x25519", "x25519_base"
PUBLIC = "bech32_encode_long", "bech32_decode_long", "mlkem_check_public"
PUBLIC += "base64_encode", "base64_groups"
SECRETS = bytes(32), b"\xff" * 32, noise(32)


@pytest.fixture(scope="module")
def bsd(base_image, programs):
    """Not the one that other tests share, since a failure may leave it stopped anywhere."""
    with sandbox(programs) as bsd:
        yield bsd


@pytest.fixture
def started(bsd, programs):
    """Starts age11 with keys, a seed and texts that all come from one secret."""
    program = load(programs, "eis", "age11-split")

    def started(flags, secret, **others):
        person = Hybrid(secret)
        files = {"id": person.file, "id.pub": person.pub, SEED_NAME: secret, "plain": 2 * secret}
        files["sealed"] = header(person.stanza()) + NONCE + chunk(files["plain"])
        return splitwatch.started(
            bsd, program, f"/mnt/bin/eis/age11 {flags} >out 2>err", files | others
        )

    return started


@pytest.fixture
def restored(bsd, started):
    """Gives the output of a run that has nothing from the clock, as on a disk that was copied."""

    def restored(flags, **files):
        with started(flags, noise(32), **files) as watched:
            console, address = watched.console, watched.program.address
            while not watched.is_at(address("sys_exit")):
                for at in range(address("seed_clock"), address("seed_clock") + 16, 2):
                    console.command(f"deposit {watched.physical('d', at):o} 0")
                watched.run_to(address("pool_start"), address("sys_exit"))
        return bsd.get("out", directory=splitwatch.HOME)["out"]

    return restored


def status(watched):
    assert watched.is_at(watched.program.address("sys_exit"))
    return watched.console.examine("r0")


def test_both_halves_of_a_recipient_count(restored):
    def random_parts(public):
        binary = restored("-R to plain", to=bech32("age1pq", public))
        ((share, _),) = stanzas(binary)
        return share[:-32], share[-32:], binary.split(b"\n--- ")[1][44:60]

    first = random_parts(ADA.public)
    assert random_parts(ADA.public) == first
    others = ADA.public[:-32] + EVE.public[-32:], EVE.public[:-32] + ADA.public[-32:]
    assert len({*first, *(part for public in others for part in random_parts(public))}) == 9


def test_one_seed_gives_each_kind_another_identity(restored):
    keys = [key_bytes(restored(flags).split()[-1].decode()) for flags in ("-gq", "-gq", "-g")]
    assert keys[0] == keys[1] != keys[2]


@leaks.needs_history
@pytest.mark.parametrize(
    "flags",
    [
        "-d -i id sealed",
        "-g -q",
        *(
            pytest.param(f"{each} plain", marks=pytest.mark.slow)
            for each in ("-ei id", "-R id.pub")
        ),
    ],
)
def test_constant_time(started, flags):
    traces = []
    for secret in SECRETS:
        with started(flags, secret) as watched:
            traces.append(watched.trace(over=(*TRACED_APART, *PUBLIC, "sys_jitter")))
            assert status(watched) == 0
    first = leaks.constant_time(splitwatch.runs(watched.program, traces))
    assert first.program.address("sha3_final") in first.user.pc


@pytest.mark.parametrize(
    ("flags", "interrupted", "expected"),
    [
        ("-d -i id sealed", False, 0),
        ("-e -i id -R id.pub plain", False, 0),
        ("-g -q", False, 0),
        ("-d -i id sealed", True, 3),
    ],
)
def test_nothing_is_left(started, flags, interrupted, expected):
    """An interrupt gives ML-KEM no chance to wipe its own stack."""

    def remains(secret):
        with started(flags, secret) as watched:
            console, address = watched.console, watched.program.address
            if interrupted:
                for name in "mlkem_decaps", "mlkem_pke_encrypt", "mlkem_sample_noise":
                    watched.run_to(address(name))
                for line in "deposit tti buf 3", "deposit tti done 1", "deposit tti int 1":
                    console.command(line)
            watched.run_to(address("sys_exit"))
            assert status(watched) == expected
            return watched.data(), [console.examine(f"r{number}") for number in range(6)]

    (one, registers), (other, other_registers) = map(remains, SECRETS[1:])
    assert one.keys() == other.keys() and sum(map(len, one.values())) > 40_000
    pairs = ((start, zip(one[start], other[start], strict=True)) for start in one)
    assert [
        f"{at:o}" for start, each in pairs for at, (x, y) in enumerate(each, start) if x != y
    ] == []
    assert registers == other_registers
