"""Runs that differ only in their secrets must execute the same instructions.

They must use the same addresses too, but for the multiplication tables of the builds for
machines with no cache. Every trace is also checked for instructions that its processor lacks.
"""

import struct
from itertools import cycle, product

import pytest

from chacha11.hardware.console import Hardware
from chacha11.sim.instruction import EIS
from chacha11.sim.machine import BUILDS
from chacha11.sim.record import record
from chacha11.sim.simh import SIM_PROMPT
from chacha11.systems.pack.watch import Command, Run, watch
from support import edwards, leaks, linejobs, packrig, sha512, sshfiles
from support.agefiles import BWK, DMR, KEN, age
from support.packrig import every_tape
from support.phrases import MADE, SEVEN, checked
from support.sealing import MAGIC, SEED_NAME, armor, dice, flip, noise, seal, seal_under

pytestmark = leaks.needs_history

load = packrig.load

builds = pytest.mark.parametrize("build", BUILDS)

POLY_TABLES = ("poly_bytes", "poly_nibbles", "poly_sum")
BASE64 = ("base64_encode", "base64_groups", "base64_value")  # which are given only ciphertext
FIELD_TABLES = ("fe_mul", "fe_sqr")
LACKS = {"1120": EIS | {"xor", "sob", "sxt", "rtt", "mark"}, "1140": EIS, "eis": set()}
LACKED_BY_ALL = {"spl", "mfps", "mtps", "mfpi", "mtpi", "mfpd", "mtpd", "mfpt"}


def secrets(size, salt=0):
    """No carries, every carry, and some."""
    return [bytes(size), b"\xff" * size, noise(size, salt)]


def keys_and_messages(size):
    """The last message comes within a byte of looking like a sealed file."""
    messages = [*secrets(size)[:-1], (flip(MAGIC, 7) + noise(size, 1))[:size]]
    return zip(secrets(32), messages, strict=True)


def hex_file(key):
    return {"key": b"# a key\r\n0x" + key.hex(":", 4).encode() + b"\r\n"}


@pytest.fixture
def check(programs, build):
    def check(commands, tables=(), status=0, over=()):
        def runs():
            for command in commands:
                run = watch(programs, build, command, over)
                assert run.result.status == status
                yield run

        run = leaks.constant_time(runs(), () if build == "eis" else tables)
        assert not {i.op for i in run.user.instructions()} & (LACKS[build] | LACKED_BY_ALL)
        assert not {i.op for i in run.system.instructions()} & (LACKS["1120"] | LACKED_BY_ALL)
        return run

    return check


@pytest.mark.parametrize(
    ("build", "way", "tables", "complaint"),
    [
        ("1120", 1, (), "a branch depends on a secret in by_branch"),
        ("eis", 2, (), "an address depends on a secret in by_address"),
        ("1140", 3, ("by_parity",), "a time depends on a secret in by_parity"),
        ("1140", 4, (), "an address cannot be checked in by_pointer"),
        ("eis", 6, (), "a factor is negative in by_sign"),
    ],
)
def test_a_leak_is_caught(check, way, tables, complaint):
    def commands(way):
        return [Command(["t-leaky"], struct.pack("<H", way) + key) for key in secrets(32)]

    check(commands(0))
    with pytest.raises(leaks.LeakError, match=complaint):
        check(commands(way), tables)


@builds
@pytest.mark.parametrize("program", ["chacha", "chacha-small", "chacha-compact"])
@pytest.mark.parametrize("options", [f"-n {12 * 'a5'} -c 65535", f"-x -r 8 -n {24 * '5a'}"])
def test_raw(check, program, options):
    argv = [program, "-k", "key", *options.split()]
    check(Command(argv, message, hex_file(key)) for key, message in keys_and_messages(67))


@pytest.mark.requires("iverilog")
@pytest.mark.parametrize("opening", [False, True])
def test_with_the_board_no_address_depends_on_a_secret_and_nor_does_its_time(programs, opening):
    argv, board = ["chacha-board", "-k", "key", *["-d"] * opening], Hardware("board")
    runs = [
        watch(programs, "1120", Command(argv, given, hex_file(key), hardware=board))
        for key, message in keys_and_messages(67)
        for given in [seal(message, key) if opening else message]
    ]
    first = leaks.constant_time(iter(runs))
    assert first.usage.bus_cycles
    assert {(run.result.status, run.usage) for run in runs} == {(0, first.usage)}


@builds
def test_a_key_in_the_arguments(check):
    keys = [*(key.hex() for key in secrets(32)), noise(32).hex().upper()]
    check(Command(["chacha", "-k", key, "-n", 16 * "0"], b"x") for key in keys)


@builds
def test_a_key_of_raw_bytes(check):
    """Some of these begin as a file of text might."""
    starts = b"# \r\n", b"0x12:ab", b"\xef\xbb\xbf", b"a password of 31 plain letters.\x80"
    keys = [*secrets(32), *((start + noise(32))[:32] for start in starts)]
    check(Command(["chacha", "-k", "key", "-n", 16 * "0"], b"x", {"key": key}) for key in keys)


@builds
@pytest.mark.parametrize(
    ("program", "options", "pipe"),
    [
        ("chacha", ["-a"], False),
        ("chacha", [], True),
        ("chacha-small", ["-1"], False),
        ("chacha-compact", [], False),
    ],
)
def test_sealing(check, program, options, pipe):
    argv = [program, "-k", "key", *options]
    commands = (
        Command(argv, message, hex_file(key) | {SEED_NAME: key[::-1]}, pipe)
        for key, message in keys_and_messages(67)
    )
    check(commands, POLY_TABLES, over=BASE64)


@builds
@pytest.mark.parametrize(
    ("program", "form"), [("chacha", armor), ("chacha-small", bytes), ("chacha-compact", bytes)]
)
def test_opening(check, program, form):
    commands = (
        Command([program, "-d", "-k", "key"], form(seal(message, key)), hex_file(key))
        for key, message in keys_and_messages(67)
    )
    check(commands, POLY_TABLES, over=BASE64)


@builds
@pytest.mark.parametrize("job", ["sealing", "making one up", "opening"])
def test_a_passphrase(check, job):
    def command(phrase, seed, message):
        flags, given, typed = {
            "sealing": ("-w2", message, 2 * (phrase + b"\r")),
            "making one up": ("-w2", message, b"\r"),
            "opening": ("-d", seal_under(phrase, message, 2), phrase + b"\r"),
        }[job]
        return Command(["chacha", "-p", flags], given, {SEED_NAME: seed}, typed=typed)

    phrases = b"1234567".ljust(70), b"ABCDEFG".rjust(70, b"~"), b"-z" + dice(68)
    cases = zip(phrases, keys_and_messages(67), strict=True)
    check((command(phrase, *pair) for phrase, pair in cases), POLY_TABLES)


@builds
def test_a_made_passphrase(check):
    """Wherever its blanks and hyphens are."""
    plain = checked(b"babab-" * 6 + b"zuzuz")
    phrases = MADE + b" ", b"-" + checked(SEVEN[::-1]).upper(), plain + b"-"
    argv, files = ["chacha", "-pw2"], {SEED_NAME: noise(32)}
    check((Command(argv, b"", files, typed=each + b"\r") for each in phrases), POLY_TABLES)


@every_tape
@pytest.mark.parametrize("build", ["1120"])
@pytest.mark.parametrize("job", ["raw", "sealing", "opening", "stirring"])
def test_a_tape(check, tape, job):
    def command(key, message):
        options, given = {
            "raw": (f"-k key -x -n {24 * '5a'}", message),
            "sealing": ("-k key -a", message),
            "opening": ("-k key -d", armor(seal(message, key))),
            "stirring": ("-s", message + b"1"),
        }[job]
        files = {"key": key.hex().encode(), SEED_NAME: key[::-1]}
        return Command([tape.program, *options.split()], given, files)

    check((command(*pair) for pair in keys_and_messages(67)), POLY_TABLES, over=BASE64)


@every_tape
def test_typing_a_tapes_key(load, programs, tape):
    """It comes from the reader here, since the keyboard's interrupts fall differently each time."""

    def runs():
        for digits in *(key.hex() for key in secrets(32)), noise(32).hex().upper():
            rig, linked = load(tape), tape.linked(programs)
            rig.thread(digits.encode() + b"\n")
            rig.simh(*(f"break {linked.address(name):o}" for name in ("text_byte", "exit_clean")))
            rig.console.send("key < /dev/ptr\r")
            rig.console.expect(SIM_PROMPT)
            rig.console.command(f"nobreak {linked.address('text_byte'):o}")
            trace = record(rig.console)
            own = (trace.pc < linked.address("con_print")) | (
                trace.pc >= linked.address("ptr_read")
            )
            yield Run(linked, trace[own], trace[~own], None)

    first = leaks.constant_time(runs())
    assert first.program.address("mem_copy") in first.user.pc  # it was kept


@pytest.mark.slow
@builds
def test_more_than_one_message(check):
    pairs = list(keys_and_messages(4097))
    check((Command(["chacha", "-k", "key"], m, hex_file(k)) for k, m in pairs), POLY_TABLES)
    argv = ["chacha", "-d", "-k", "key"]
    check((Command(argv, seal(m, k), hex_file(k)) for k, m in pairs), POLY_TABLES)


@builds
def test_a_refusal_does_not_show_where_the_damage_is(check):
    commands = (
        Command(["chacha", "-d", "-k", "key"], flip(seal(message, key), at), hex_file(key))
        for (key, message), at in zip(keys_and_messages(40), (-1, -16, 8), strict=True)
    )
    check(commands, POLY_TABLES, status=1)


@builds
def test_making_a_key(check):
    check(Command(["chacha", "-g", "new"], b"", {SEED_NAME: seed}) for seed in secrets(32))


@builds
def test_stirring_the_seed(check):
    """Whether or not the rolls would make a seed by themselves."""
    pairs = zip(secrets(32), [b"1" * 101, b"\xff 2," * 25 + b"\0", noise(101)], strict=True)
    check(Command(["chacha", "-s"], rolls, {SEED_NAME: seed}) for seed, rolls in pairs)


@builds
def test_making_a_seed(check):
    check(Command(["chacha", "-s"], rolls) for rolls in (dice(120), noise(120), noise(120, 1)))


@pytest.mark.parametrize(
    ("driver", "build"),
    [*product(["t-poly1305", "t-polysmall", "t-polyshort"], BUILDS), ("t-polytiny", "1120")],
)
def test_poly1305_at_the_modulus(check, driver):
    """With r = 1 and s = 0, the sums of these messages lie either side of 2^130 - 5."""
    one = (1).to_bytes(32, "little")
    pairs = [(one, b"\xff" * 16 + (2**128 - less).to_bytes(16, "little")) for less in (1, 4, 5)]
    pairs += keys_and_messages(32)
    commands = (Command([driver], key + struct.pack("<H", 32) + m) for key, m in pairs)
    check(commands, POLY_TABLES)


@builds
@pytest.mark.parametrize("function", range(3), ids=["sha256", "hmac", "hkdf"])
def test_hashes(check, function):
    head = struct.pack("<5H", function, 33 if function == 2 else 1, 32, 67, 5)
    check(Command(["t-sha256"], head + strings) for strings in secrets(32 + 67 + 5)[1:])


@builds
def test_sha512(check):
    """A block read in place, one that is copied, and padding that needs two."""
    texts = secrets(3 * 128 - 10)
    check(Command(["t-sha512"], sha512.record(text[:129], text[129:])) for text in texts)


@builds
def test_an_mpint_of_any_length(check):
    """With 20 bytes before it, the shorter ones end a block sooner."""
    numbers = [*secrets(32), b"\x7f" * 32, *(noise(size).rjust(32, b"\0") for size in (1, 17, 31))]
    for before, after in (20, 0), (0, 33), (63, 65):
        head = struct.pack("<5H", 4, 0, before, 32, after)
        check(Command(["t-sha256"], head + bytes(before) + x + noise(after)) for x in numbers)


@pytest.mark.parametrize("build", ["eis"])
def test_signing_once(check):
    pairs = (seed + seed[::-1] for seed in secrets(32)[1:])
    check(Command(["t-ed25519"], edwards.record("once", pair, b"x")) for pair in pairs)


@builds
def test_every_field_operation(check, build):
    def records(which):
        limbs, top = (17, 0x7FFF) if build == "eis" else (16, 0xFFFF)
        words = struct.unpack(f"<{4 * limbs}H", secrets(8 * limbs)[which])
        four = struct.pack(f"<{4 * limbs}H", *(word & top for word in words))
        return b"".join(struct.pack("<H", operation) + four for operation in range(9))

    check((Command(["t-field"], records(which)) for which in range(3)), FIELD_TABLES)


def x25519(scalar, point, base=False):
    return Command(["t-x25519"], struct.pack("<H", not base) + scalar + point)


@pytest.mark.parametrize("build", ["eis"])
def test_x25519(check):
    """The second point has low order, so most of its field elements are zero."""
    scalar = noise(32)
    check([x25519(scalar, noise(32, 1)), x25519(bytes(byte ^ 0xFF for byte in scalar), bytes(32))])


@pytest.mark.parametrize("build", ["eis"])
def test_a_public_key(check):
    check(x25519(scalar, bytes(32), base=True) for scalar in secrets(32)[1:])


@pytest.mark.slow
@builds
@pytest.mark.parametrize("base", [False, True])
def test_x25519_at_length(check, base):
    commands = (x25519(scalar, point, base) for scalar, point in keys_and_messages(32))
    check(commands, FIELD_TABLES)


def signing(secret):
    return Command(["t-ed25519"], edwards.record("sign", secret, secret))


@pytest.mark.parametrize("build", ["eis"])
def test_ed25519_whole(check):
    check(map(signing, secrets(32)[1:]))


@pytest.mark.parametrize("build", ["1120", "1140"])
def test_ed25519_around_its_formulas(check):
    """A formula has no branches, and its routines are traced apart."""
    check(map(signing, secrets(32)[1:]), over=("curve_run", "sha512_block"))


@builds
def test_an_ed25519_public_key_around_its_formulas(check):
    commands = (Command(["t-ed25519"], edwards.record("public", each)) for each in secrets(32)[1:])
    check(commands, over=("curve_run", "sha512_block"))


@builds
def test_scalars(check):
    """One more of each is a multiple of L, whose last subtraction does not borrow."""
    operands = [*secrets(96), edwards.little(edwards.L, 96)]
    records = (edwards.record("reduce", x) + edwards.record("muladd", x) for x in operands)
    check(Command(["t-ed25519"], each) for each in records)


def age11_commands(options):
    """An identity, a seed and a message for each run; age itself makes the files to decrypt."""
    for person, (seed, message) in zip((KEN, DMR, BWK), keys_and_messages(67), strict=True):
        ours, _, theirs = options.format(person.recipient).partition(" < age ")
        if theirs:
            message = age(*theirs.split(), stdin=message)
        argv = ["age11", *ours.split()]
        yield Command(argv, message, {"key": person.file, SEED_NAME: seed})


@pytest.mark.parametrize(
    ("build", "options"),
    [
        pytest.param(build, options, marks=() if build == quick else pytest.mark.slow)
        for options, quick in [
            ("-d -i key < age -r {}", "eis"),
            ("-d -i key < age -a -r {}", "1120"),
            ("-e -a -i key", "1140"),
            ("-r {}", "eis"),
            ("-g", "eis"),
        ]
        for build in BUILDS
    ],
)
def test_age11(check, options):
    check(age11_commands(options), POLY_TABLES, over=("x25519", "x25519_base", *BASE64))


@pytest.mark.parametrize(
    ("build", "flag"),
    [
        pytest.param(*case, marks=() if case == ("eis", "-d") else pytest.mark.slow)
        for case in product(BUILDS, ["-d", "-e"])
    ],
)
def test_age11_with_an_ssh_identity(check, flag):
    """Only the public key goes to ed25519_to_x25519."""

    def commands():
        for seed, message in keys_and_messages(67):
            key = sshfiles.Key(seed)
            given = age("-r", key.bare, stdin=message) if flag == "-d" else message
            yield Command(["age11-ssh", flag, "-i", "id"], given, {"id": key.private})

    check(commands(), POLY_TABLES, over=("x25519", "x25519_base", "ed25519_to_x25519", *BASE64))


@pytest.mark.parametrize(
    ("build", "options"), [("eis", "-s -i id"), ("1120", "-y id"), ("1140", "-g new")]
)
def test_sig11(check, options):
    """All but the curve, which has traces of its own."""

    def command(secret):
        files = {"id": sshfiles.Key(secret, b"ken").private, SEED_NAME: secret}
        return Command(["sig11", *options.split()], secret, files)

    check(map(command, secrets(32)), over=("ed25519_public", "ed25519_sign"))


@pytest.mark.slow
@builds
def test_sig11_signing_whole(check, build):
    keys = ({"id": sshfiles.Key(secret).private} for secret in secrets(32)[1:])
    check((Command(["sig11", "-s", "-i", "id"], b"x", key) for key in keys), FIELD_TABLES)


@pytest.mark.parametrize(
    ("build", "job"),
    [
        pytest.param(build, job, marks=() if build == quick else pytest.mark.slow)
        for job, quick in zip(linejobs.JOBS, cycle(BUILDS))
        for build in BUILDS
    ],
)
def test_line11(check, programs, job):
    """Frames are public, and so the routines that read and write them are stepped over."""
    texts = bytes(200), b"\xff" * 200, b"0123456789abcdef" * 4 + noise(136)
    keys = (bytes([salt]) + key[1:] for salt, key in enumerate(secrets(32), 1))
    commands = (linejobs.command(programs, job, *pair) for pair in zip(keys, texts, strict=True))
    run = check(commands, POLY_TABLES, over=("x25519", "x25519_base", "frame_read", "frame_send"))
    assert run.program.address("aead_open") in run.user.pc
