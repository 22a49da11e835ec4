"""Magnetic tape: the commands on 2.11BSD's raw drive, and the host's converter."""

import re
import struct

import pytest

from chacha11.media.archive import Member
from chacha11.sim.machine import BUILDS
from chacha11.systems.bsd211.dialogue import CommandError
from support import agefiles, oracles, sshfiles
from support.agefiles import KEN
from support.launching import User
from support.sealing import KEY, KEY_FILE, SEED, SEED_NAME, noise, seal, unarmor, unseal

MARK = bytes(4)
PLAIN = noise(30_721)
FILES = {"key": KEY_FILE, "id": KEN.file, "plain": PLAIN, SEED_NAME: SEED}
FILES["ssh"] = sshfiles.KEN.private
IV = noise(16)


def framed(data, size):
    """One file and its mark, by SIMH's "Magtape Representation and Handling"."""
    image = b""
    for at in range(0, len(data), size):
        record = data[at : at + size]
        length = struct.pack("<I", len(record))
        image += length + record + bytes(len(record) % 2) + length
    return image + MARK


def records(image):
    found = []
    while not image.startswith(MARK):
        (length,) = struct.unpack_from("<I", image)
        found.append(image[4 : 4 + length])
        image = image[8 + length + length % 2 :]
    return found


@pytest.fixture
def on_tape(bsd):
    """Runs a line with a tape in the drive, and gives the tape afterwards and the files."""

    def run(line, image=b""):
        bsd.put([Member(name, data, 0o600) for name, data in FILES.items()], "/mnt/taping")
        (bsd.folder / "reel").write_bytes(image + MARK)
        bsd.console.command("attach ts0 reel")
        try:
            shown = bsd.shell(f"(cd /mnt/taping; HOME=.; export HOME; {line})")
            assert re.fullmatch(r"(computing\.+\n)*", shown)
        finally:
            bsd.console.command("detach ts0")
        return records((bsd.folder / "reel").read_bytes()), bsd.get(".", directory="/mnt/taping")

    yield run
    bsd.shell("rm -r /mnt/taping")


# Each job: what it is given, and how PLAIN is got from what it makes.
JOBS = {
    "chacha -k key": (PLAIN, unseal),
    "chacha -a -k key": (PLAIN, lambda text: unseal(unarmor(text))),
    "chacha -d -k key": (seal(PLAIN), bytes),
    f"chacha -k key -n {IV.hex()}": (oracles.openssl_chacha20(KEY, IV, PLAIN), bytes),
    f"age11 -r {KEN.recipient}": (PLAIN, agefiles.age_decrypt),
    "age11 -d -i id": (
        agefiles.header(agefiles.x25519()) + agefiles.NONCE + agefiles.chunk(PLAIN),
        bytes,
    ),
}


@pytest.mark.parametrize("size", [10_240, 4_999, 3])
@pytest.mark.parametrize("job", JOBS)
def test_records_are_read_whole(on_tape, job, size):
    given, undo = JOBS[job]
    assert undo(on_tape(f"{job} /dev/rmt0 >out", framed(given, size))[1]["out"]) == PLAIN


@pytest.mark.parametrize("job", JOBS)
def test_a_record_that_is_too_long_is_never_cut_in_silence(on_tape, job):
    with pytest.raises(CommandError, match="/dev/rmt0: a record is over 10,240 bytes"):
        on_tape(f"{job} -o out /dev/rmt0", framed(JOBS[job][0], 20_480))


@pytest.mark.parametrize("how", [">", "-o "])
@pytest.mark.parametrize("job", JOBS)
def test_records_are_written_as_tar_writes_them(bsd, on_tape, job, how):
    given, undo = JOBS[job]
    bsd.put([Member("in", given)], "/mnt/taping")
    written, _ = on_tape(f"cat in | {job} {how}/dev/rmt0")
    assert {len(record) for record in written[:-1]} == {10_240} and len(written[-1]) <= 10_240
    assert undo(b"".join(written)) == PLAIN


@pytest.mark.parametrize("build", BUILDS)
def test_a_chunk_of_age_ends_inside_a_record(on_tape, build):
    plain = noise(65_536 + 9_000)
    _, files = on_tape(f"/mnt/bin/{build}/age11 -e -i id /dev/rmt0 >out", framed(plain, 10_240))
    assert agefiles.age_decrypt(files["out"]) == plain


def test_a_tape_is_signed(on_tape):
    _, files = on_tape("sig11 -s -i ssh /dev/rmt0 >out", framed(PLAIN, 10_240))
    assert files["out"] == sshfiles.KEN.sign(PLAIN)


LARGEST = "/mnt/bin/eis/age11-mix -e -i id"  # whose buffer for a record is on the stack


def test_the_largest_program_writes_whole_records(on_tape):
    written, _ = on_tape(f"{LARGEST} plain >/dev/rmt0")
    assert {len(record) for record in written[:-1]} == {10_240}
    assert agefiles.age_decrypt(b"".join(written)) == PLAIN


def test_a_full_stack_leaves_no_room_for_a_record(on_tape):
    with pytest.raises(CommandError, match="/dev/rmt0: not enough memory"):
        on_tape(f"A=`od plain | sed 57q` {LARGEST} -o out /dev/rmt0", framed(PLAIN, 10_240))


def test_a_record_on_the_stack_is_wiped(bsd, on_tape):
    """adb prints those of the stack's words that lie well below the routines' own."""
    program, flags = LARGEST.split(maxsplit=1)
    look = "*argv-12868,675/8on\n"
    script = f"exit_clean:b\nsys_exit:b\n:r {flags} -o out /dev/rmt0\n{look}:c\n{look}"
    bsd.put([Member("look", script.encode())], "/mnt/taping")
    _, files = on_tape(f"adb {program} <look >seen; true", framed(b"Z" * 10_240, 10_240))
    before, after = files["seen"].split(b"breakpoint")[1:]
    assert before.count(b"55132") == 5_120
    assert b"55132" not in after and len(after.split()) > 5_400


def test_a_backup_comes_back(on_tape):
    """tar may end before it has read the archive's padding, which cat then takes."""
    _, files = on_tape(
        "mkdir dir; cp plain dir; tar cf - dir | chacha -k key >/dev/rmt0 && rm -r dir &&"
        " chacha -d -k key </dev/rmt0 | (tar xf - && cat >/dev/null)"
    )
    assert files["dir/plain"] == PLAIN


@pytest.fixture
def user(tmp_path):
    return User(tmp_path, None)


@pytest.mark.parametrize("size", [0, 1, 10_239, 10_240, 30_721])
def test_the_converter_is_exact(user, size):
    data = noise(size)
    assert user.do("tape", stdin=data) == framed(data, 10_240) + MARK
    assert user.do("tape", "-d", stdin=framed(data, 777) + MARK) == data


def test_a_tape_of_several_files(user):
    image = framed(b"one", 2) + b"\xfe\xff\xff\xff" + framed(b"two", 9) + MARK + framed(b"old", 9)
    done = user.attempt("tape", "-d", stdin=image)
    assert (done.returncode, done.stdout) == (0, b"one")
    assert b"more files follow" in done.stderr
    assert user.do("tape", "-d", "--skip", "1", stdin=image) == b"two"
    assert user.fails("tape", "-d", "--skip", "3", stdin=image) == (
        1,
        "chacha11: standard input: the tape has only 2 files",
    )


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (framed(PLAIN, 10_240)[:15_000], "cut short"),
        (framed(b"four", 4)[:-6], "cut short"),
        (b"\4\0\0\0four\5\0\0\0", "not a SIMH tape"),
        (b"\4\0\0\x80four\4\0\0\x80", "unreadable"),
    ],
    ids=["in a record", "in a length", "lengths differ", "bad record"],
)
def test_a_damaged_image_is_refused(user, image, cause):
    status, line = user.fails("tape", "-d", "-o", "out", stdin=image)
    assert status == 1 and cause in line
    assert not (user.folder / "out").exists()
