"""Ed25519 through its driver, against RFC 8032 and libsodium."""

import io
import itertools
import random
import struct

import numpy as np
import pytest
from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from chacha11.build.onhost import Builder
from support import records, vectors
from support.edwards import (
    REFUSED,
    D,
    L,
    P,
    crafted,
    done,
    encoded,
    little,
    number,
    record,
    small_points,
    times_base,
)
from support.sealing import flip, noise, output

SECRET = number(noise(32, "a")) % L
KEY = times_base(SECRET)
SMALL = small_points()


def check(machine, cases):
    records.check(machine, "t-ed25519", cases, timeout=1800)


def verdict(signature, key, message):
    """A case whose answer is libsodium's."""
    try:
        sodium.crypto_sign_open(signature + message, key)
    except CryptoError:
        return record("verify", signature + key, message), REFUSED
    return record("verify", signature + key, message), done()


def honest(name, seed, key, message, signature):
    return {
        f"{name}: public": (record("public", seed), done(key)),
        f"{name}: sign": (record("sign", seed, message), done(signature + key)),
        f"{name}: once": (record("once", seed + key, message), done(signature + key)),
        f"{name}: verify": (record("verify", signature + key, message), done()),
    }


def test_published_vectors(machine):
    cases = {}
    for v in vectors.load("ed25519"):
        cases |= honest(v, v["seed"], v["public"], v["message"], v["signature"])
    check(machine, cases)


@pytest.mark.parametrize("count", [2, pytest.param(150, marks=pytest.mark.slow)])
def test_random_keys(machine, count):
    rng, cases = random.Random(f"{machine.build} {count}"), {}
    for case in range(count):
        seed, message = rng.randbytes(32), rng.randbytes(rng.randrange(1, 200))
        key, secret = sodium.crypto_sign_seed_keypair(seed)
        signature = sodium.crypto_sign(message, secret)[:64]
        cases |= honest(case, seed, key, message, signature)
        damaged = flip(signature + key + message, rng.randrange(96 + len(message)))
        cases[f"{case}: damaged"] = verdict(damaged[:64], damaged[64:96], damaged[96:])
        assert cases[f"{case}: damaged"][1] == REFUSED
        u = sodium.crypto_sign_ed25519_pk_to_curve25519(key)
        cases[f"{case}: map"] = record("map", key), done(u)
    check(machine, cases)


def scalars(rng, bits):
    """Around the multiples of L and the powers of 2, and with long runs of equal bits."""
    top = 2**bits - 1
    centres = [0, L, 2 * L, 8 * L, 2**240, 2**252, 2**253, 2**255, top // L * L, top]
    centres += [L << shift for shift in (16, 128, 255, 256, 259) if L << shift < top]
    edges = [centre + step for centre in centres for step in (-1, 0, 1)]
    words = [rng.choices([0, 1, 0x7FFF, 0x8000, 0xFFFF], k=bits // 16) for _ in range(8)]
    runs = [sum(word << 16 * place for place, word in enumerate(each)) for each in words]
    return [x for x in edges if 0 <= x <= top] + runs + [rng.randrange(top) for _ in range(8)]


def test_reducing_a_scalar(machine):
    wide = [little(x, 64) for x in scalars(random.Random(1), 512)]
    reduce = sodium.crypto_core_ed25519_scalar_reduce
    check(machine, {x.hex(): (record("reduce", x), done(reduce(x) + x[32:])) for x in wide})


def test_multiplying_and_adding_scalars(machine):
    rng, cases = random.Random(2), {}
    values = scalars(rng, 256)
    triples = [*itertools.product([0, L - 1, 2**256 - 1], repeat=3)]
    triples += zip(values, *(rng.sample(values, len(values)) for _ in "bc"), strict=True)
    triples += [(a, b, (small - a * b) % L) for a, b, _ in triples[-4:] for small in (-1, 0, 1)]
    for a, b, c in triples:
        operands = little(c) + little(a) + little(b)
        x = sodium.crypto_core_ed25519_scalar_reduce(little(a * b + c, 64))
        cases[a, b, c] = record("muladd", operands), done(x + little(a))
    check(machine, cases)


def test_an_s_of_l_or_more_is_refused(machine):
    signature, key, message = crafted(KEY, SECRET, 5)
    s = number(signature[32:])
    others = [s + L, s + 2 * L, s + 15 * L, L, 2**253 - 1, 2**256 - 1]
    cases = {x: verdict(signature[:32] + little(x), key, message) for x in [s, *others]}
    assert [answer for _, answer in cases.values()] == [done()] + [REFUSED] * len(others)
    check(machine, cases)


def misspelt():
    """Every y of p or more, with each sign; and an x of 0 with its sign set."""
    ys = [y | sign << 255 for y in range(P, 2**255) for sign in (0, 1)]
    return [*map(little, ys), encoded(1, 1), encoded(1, P - 1)]


def test_a_key_of_small_order_is_refused(machine):
    """Anyone can make these signatures, and their equation holds."""
    keys = [*SMALL, little(P), little(P + 1), encoded(1, 1), encoded(1, P - 1)]
    cases = {key: verdict(*crafted(key, 0, 7, wanted=lambda k: k % 8 == 0)) for key in keys}
    assert {answer for _, answer in cases.values()} == {REFUSED}
    check(machine, cases)


def test_only_a_point_in_its_proper_spelling_is_a_key(machine):
    """Some of the ys from p up stand for points of large order, as 3 to 6 do."""

    def mapped(y):
        on_curve = pow((y * y - 1) * pow(D * y * y + 1, -1, P), (P - 1) // 2, P) == 1
        return done(little((1 + y) * pow(1 - y, -1, P) % P)) if on_curve else REFUSED

    cases = {key: (record("map", key), REFUSED) for key in [*misspelt(), *SMALL]}
    cases |= {y: (record("map", little(y)), mapped(y)) for y in range(2, 8)}
    assert [y for y in range(2, 8) if cases[y][1] != REFUSED] == [3, 4, 5, 6]
    check(machine, cases)


def test_points_with_a_small_part_are_judged_as_by_libsodium(machine):
    add = sodium.crypto_core_ed25519_add
    mixed, point = add(KEY, SMALL[1]), times_base(9)
    taken = {
        "8 divides k": crafted(mixed, SECRET, 9, wanted=lambda k: k % 8 == 0),
        "R makes up for A": crafted(mixed, SECRET, 9, add(point, SMALL[5]), lambda k: k % 8 == 3),
    }
    refused = {
        "true only times 8": crafted(mixed, SECRET, 9, wanted=lambda k: k % 8 == 4),
        "R is neutral": crafted(KEY, SECRET, 0),
        "R is neutral, misspelt": crafted(KEY, SECRET, 0, little(P + 1)),
        "R has order 8": crafted(mixed, SECRET, 0, SMALL[7], lambda k: k % 8 == 1),
    }
    cases = {name: verdict(*case) for name, case in (taken | refused).items()}
    assert [name for name in cases if cases[name][1] != REFUSED] == list(taken)
    check(machine, cases)


def shortened(machine, ks):
    """The t and r of each k."""
    answers = output(machine.run(["t-ed25519"], b"".join(record("shorten", little(k)) for k in ks)))
    pairs = struct.iter_unpack("2x32s32s32x", answers)
    return [(number(t), int.from_bytes(r, "little", signed=True)) for t, r in pairs]


def test_a_shortened_scalar_stands_for_the_same_multiple(machine):
    rng = random.Random(3)
    usual = [rng.randrange(L) for _ in range(30)]
    ks = [*usual, *(x % L for x in scalars(rng, 256)), 2**128 - 1, 2**128, 2**128 + 1]
    ks += [8 * L * a // b + c for a, b in ((1, 9), (1, 10), (3, 2**64)) for c in (0, 1, 2**100)]
    for k, (t, r) in zip(ks, shortened(machine, ks), strict=True):
        assert t % 2 and t <= 2**128 and (r - t * k) % (8 * L) == 0, hex(k)
        assert abs(r) < (2**140 if k in usual else L), hex(k)


def remainders(k):
    """The r and the odd t at which Euclid's algorithm passes 128 bits."""
    before, after = (8 * L, 0), (k, 1)
    while after[0] >> 128:
        times = before[0] // after[0]
        before, after = after, (before[0] - times * after[0], before[1] - times * after[1])
    return after if after[1] % 2 else before


def test_factors_of_each_shape(machine):
    wanted = {
        "r is negative": lambda k: remainders(k)[1] < 0,
        "r is long": lambda k: remainders(k)[0] >> 138 and remainders(k)[1] > 0,
        "r is long and negative": lambda k: remainders(k)[0] >> 138 and remainders(k)[1] < 0,
        "a digit carries": lambda k: ~abs(remainders(k)[1]) & 0x7FF == 0,
    }
    cases = {name: verdict(*crafted(KEY, SECRET, 11, wanted=test)) for name, test in wanted.items()}
    assert {answer for _, answer in cases.values()} == {done()}
    check(machine, cases)


@pytest.mark.parametrize(
    ("size", "combs", "spacing", "sign"), [("small", [4, 4], 32, 1), ("large", [6, 6, 5], 15, -1)]
)
def test_a_comb_holds_the_points_that_libsodium_computes(size, combs, spacing, sign):
    data = Builder().object(f"prim/curve25519/comb_{size}", "1120").data
    table = io.BytesIO(data[-32 - sum(4 + 48 * 2**teeth for teeth in combs) - 2 :])
    assert 2 * number(table.read(32)) == 2 ** (sum(combs) * spacing) - 1 + sign * L
    for teeth, before in zip(combs, itertools.accumulate([0, *combs]), strict=False):
        assert number(table.read(4)[:2]) == teeth
        steps = np.frombuffer(table.read(48 * 2**teeth), "<u2").reshape(16, -1, 3)
        words = np.flip(np.flip(steps, 1).cumsum(1, dtype="<u2"), 1).transpose(1, 2, 0)
        for entry, three in enumerate(words, 2 ** (teeth - 1)):
            plus, minus, dxy = (number(each.tobytes()) for each in three)
            x, y = (plus - minus) % P, (plus + minus) % P
            scalar = sum((1 if entry >> t & 1 else -1) << spacing * t for t in range(teeth))
            assert encoded(x, y) == times_base(scalar << spacing * before)
            assert (y * y - x * x - 1 - dxy * x * y) % P == 0 and dxy == D * x * y % P
            assert max(plus, minus) < P
