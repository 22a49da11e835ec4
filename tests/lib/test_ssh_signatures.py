"""sshd11's signatures and their stored tables, from C under 2.11BSD, against libsodium."""

import hashlib
import itertools
import random
import struct

import pytest
from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from support.edwards import D, L, P, crafted, encoded, little, number, small_points, times_base
from support.records import word
from support.sealing import flip, noise, output

CHECK, IS_KNOWN, REMEMBER, SIGN, HASH = range(5)
FOLDER, SLOTS, POINT = "/usr/adm/sshd11", "abcdefghijklmnop", 128

SECRET, OTHER_SECRET = (number(noise(32, salt)) % L for salt in "ab")
KEY, OTHER = times_base(SECRET), times_base(OTHER_SECRET)
SMALL = small_points()
GOOD = crafted(KEY, SECRET, 5)
FORGED = crafted(KEY, OTHER_SECRET, 5)  # good, if the other key's points stand for this one's


def call(job, operands, message=b"", value=0, result=b""):
    """A record for t-signature, and its answer."""
    given = word(job) + operands.ljust(96, b"\0") + word(len(message)) + message
    return given, struct.pack("<h64s", value, result)


def verdict(signature, key, message):
    try:
        sodium.crypto_sign_open(signature + message, key)
    except CryptoError:
        return call(CHECK, signature + key, message, -1)
    return call(CHECK, signature + key, message)


def known(key, value=1):
    """A table that fails to confirm a good signature is removed, so this shows that it did."""
    return call(IS_KNOWN, bytes(64) + key, value=value)


def remember(key):
    return call(REMEMBER, bytes(64) + key)


def slot(key, further=0):
    return SLOTS[(hashlib.sha256(key).digest()[0] + further) % len(SLOTS)]


def run(bsd, calls, tables=None, first=":", command="t-signature", last=":"):
    """Start with these tables, or else with no folder, and give those that are left."""
    script = f"""
        {f"mkdir {FOLDER}; chmod 700 {FOLDER}; cp ? {FOLDER}; rm ?" if tables else ""}
        {first}
        {command}
        {last}
        cp {FOLDER}/? . 2>/dev/null; rm -rf {FOLDER}
    """
    result = bsd.sh(script, b"".join(given for given, _ in calls), tables, build="eis", timeout=600)
    answers = [answer for (answer,) in struct.iter_unpack("66s", output(result))]
    assert answers == [answer for _, answer in calls]
    return result.files


@pytest.fixture(scope="module")
def made(bsd):
    """The tables of the two keys."""
    calls = [known(KEY, 0), verdict(*GOOD), remember(KEY), known(KEY), known(OTHER, 0)]
    modes = f"ls -ld {FOLDER} {FOLDER}/* | grep -v '^.rw.------.* root ' >&2"
    tables = run(bsd, [*calls, remember(OTHER), remember(KEY)], last=modes)
    assert tables.keys() == {slot(KEY), slot(OTHER)}
    return tables[slot(KEY)], tables[slot(OTHER)]


def test_the_exchanges_secret_steps(bsd):
    key, pair = sodium.crypto_sign_seed_keypair(noise(32))
    secret, more, text = b"\0" + b"\x80" * 31, noise(64), noise(33)
    digest = hashlib.sha256(text + (32).to_bytes(4) + secret + more).digest()
    signature = sodium.crypto_sign(text, pair)[:64]
    signing = call(SIGN, pair, text, result=signature)
    run(bsd, [signing, verdict(signature, key, text), call(HASH, secret + more, text, 0, digest)])


def test_a_table_holds_the_points_that_libsodium_computes(made):
    combs = itertools.product(range(2), range(128, 256))
    multiples = [
        sum((1 if signs >> tooth & 1 else -1) << 128 * comb + 16 * tooth for tooth in range(8))
        for comb, signs in combs
    ]
    for multiple, limbs in zip(
        [1, *multiples], struct.iter_unpack("<51H26x", made[0]), strict=True
    ):
        plus, minus, dxy = (
            sum(limb << 15 * place for place, limb in enumerate(limbs[at : at + 17]))
            for at in (0, 17, 34)
        )
        x, y = (plus - minus) % P, (plus + minus) % P
        assert encoded(x, y) == times_base(multiple * SECRET)
        assert (dxy - D * x * y) % P == 0


@pytest.mark.parametrize("count", [6, pytest.param(300, marks=pytest.mark.slow)])
def test_a_table_confirms_good_signatures_and_no_others(bsd, made, count):
    rng, calls = random.Random(count), []
    for turn in range(count):
        signature, _, message = crafted(
            KEY, SECRET, rng.randrange(L), wanted=lambda k, odd=turn % 2: k % 2 == odd
        )
        damaged = flip(signature + message, rng.randrange(64 + len(message)))
        calls += [verdict(signature, KEY, message), verdict(damaged[:64], KEY, damaged[64:])]
    signature, _, message = GOOD
    s = number(signature[32:])
    refused = [(signature[:32] + little(x), KEY, message) for x in (s + L, s + 8 * L, L, 0)]
    refused += [(signature[:31] + bytes([signature[31] ^ 128]) + signature[32:], KEY, message)]
    refused += [crafted(KEY, SECRET, 0), crafted(KEY, SECRET, 0, little(P + 1)), FORGED]
    run(bsd, [*calls, *(verdict(*each) for each in refused), known(KEY)], {slot(KEY): made[0]})


def test_points_with_a_small_part_are_judged_as_by_libsodium(bsd):
    add = sodium.crypto_core_ed25519_add
    mixed, calls = add(KEY, SMALL[1]), []
    for rest in range(8):

        def wanted(k, rest=rest):
            return k % 8 == rest

        made_up = add(times_base(9), SMALL[-rest])
        cases = (9, made_up), (9, add(made_up, SMALL[4])), (0, SMALL[-rest])
        calls += [verdict(*crafted(mixed, SECRET, *case, wanted)) for case in cases]
    assert [answer[0] for _, answer in calls] == [0, 255, 255] * 8
    run(bsd, [remember(mixed), *calls, known(mixed)])


def test_a_key_that_is_refused_gets_no_table(bsd):
    keys = [*SMALL, little(2), little(P + 3), encoded(1, 1)]
    assert run(bsd, [remember(key) for key in keys]) == {}


def changed_words(table):
    return b"".join(flip(table[at : at + POINT], 7) for at in range(0, len(table), POINT))


DAMAGE = {
    "empty": lambda own, other: b"",
    "cut short": lambda own, other: own[: len(own) // 2],
    "zeroed": lambda own, other: bytes(len(own)),
    "zeroed but for its start": lambda own, other: own[:POINT].ljust(len(own), b"\0"),
    "changed bits": lambda own, other: own[:POINT] + changed_words(own[POINT:]),
    "out of place": lambda own, other: own[:POINT] + own,
    "another's": lambda own, other: other,
    "another's but for its start": lambda own, other: own[:POINT] + other[POINT:],
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_damaged_table_changes_no_verdict(bsd, made, name):
    odd = crafted(KEY, OTHER_SECRET, 5, wanted=lambda k: k % 2)  # which skips the first point
    calls = [verdict(*FORGED), verdict(*odd), verdict(*GOOD), known(KEY, 0)]
    run(bsd, calls, {slot(KEY): DAMAGE[name](*made)})


def relabelled(table, key):
    """As only a forger would do it."""
    points = []
    for place, (limbs,) in enumerate(struct.iter_unpack("102s26x", table), 1):
        point = limbs + hashlib.sha256(key).digest()[:22]
        sums = list(itertools.accumulate(struct.unpack("<62H", point), initial=place))
        points.append(point + word(sums[-1] & 0xFFFF) + word(sum(sums) & 0xFFFF))
    return b"".join(points)


@pytest.mark.parametrize(
    "change",
    [
        f"chmod 720 {FOLDER}",
        f"chmod 602 {FOLDER}/?",
        f"/usr/sbin/chown 5 {FOLDER}",
        f"/usr/sbin/chown 5 {FOLDER}/?",
        f"mv {FOLDER}/? {FOLDER}/real; ln -s real {FOLDER}/{slot(KEY)}",
    ],
)
def test_only_a_table_that_is_roots_alone_is_believed(bsd, made, change):
    tables = {slot(KEY): relabelled(made[1], KEY)}
    run(bsd, [call(CHECK, FORGED[0] + KEY, FORGED[2])], tables)
    run(bsd, [verdict(*FORGED)], tables, change)


def test_another_user_has_no_tables(bsd):
    absent = f"test -d {FOLDER} && echo made >&2"
    calls = [known(KEY), remember(KEY), verdict(*GOOD), verdict(*FORGED)]
    run(bsd, calls, command="t-signature 5", last=absent)


def test_a_table_goes_in_the_first_slot_that_is_free_and_at_last_in_its_own(bsd, made):
    own, other = made
    crowd = {slot(KEY): other, slot(KEY, 1): b"damaged", "_": b"left by a crash"}
    calls = [remember(KEY), verdict(*GOOD), known(KEY)]
    assert run(bsd, calls, crowd) == {slot(KEY): other, slot(KEY, 1): own}
    full = dict.fromkeys(SLOTS, other)
    assert run(bsd, calls, full) == full | {slot(KEY): own}


def test_a_table_that_cannot_be_written_whole_is_not_kept(bsd):
    """The limit on a file's size fails a write as a full disk does."""
    calls = [remember(KEY), known(KEY, 0), verdict(*GOOD)]
    limited = "trap '' 25; export PATH; csh -fc 'limit filesize 8; exec t-signature'"
    assert run(bsd, calls, command=limited) == {}


def test_processes_that_make_tables_at_once_do_not_mix_them(bsd, made):
    other = "t-signature <other >/dev/null &"
    left = run(bsd, [remember(KEY)], {"other": remember(OTHER)[0], "_": b""}, other, last="wait")
    whole = {slot(KEY): made[0], slot(OTHER): made[1]}
    del left["other"]
    assert left and left.items() <= whole.items()
