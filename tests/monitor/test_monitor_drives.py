"""The RL11 and RX11 drivers, held to more of DEC's rules than SIMH is."""

import re
import struct

import pytest

from chacha11 import cli
from chacha11.media.disks import BLOCK, RL02, RX01
from chacha11.sim.record import record
from chacha11.sim.simh import SIM_PROMPT, Console
from chacha11.systems.pack import mkpack
from support import leaks, packrig
from support.packrig import DISK, Script
from support.sealing import noise

boot = packrig.boot

# Instructions of the drivers, as their words.
GIVE_SEEK = 0o5205, 0o10537, 0o174404  # inc r5; mov r5,*$RLDA
GIVE_TRACK = 0o12665, 2  # mov (sp)+,2(r5)
INITIALIZE = 0o12715, 0o40000  # mov $INIT,(r5)

SEEK, READ_HEADER, WRITE, READ = 3, 4, 5, 6
LAST_TRACK = 20460


def rl11_functions(trace):
    """Each (function, RLDA, RLMP) that was given. The driver loads all three from registers."""
    loaded = {}
    for index, code in enumerate(trace.code):
        if found := re.fullmatch(r"MOV R\d,@#1744(\d\d)", trace.texts[code].strip()):
            loaded[found[1]] = int(trace.src[index])
            if found[1] == "00":
                yield loaded["00"] >> 1 & 7, loaded.get("04"), loaded.get("06")


@leaks.needs_history
def test_an_rl11_gets_a_seek_for_each_track_and_no_transfer_past_its_end(boot):
    """SIMH would move data whichever head had been chosen."""
    rig = boot({"f": noise(30_000)}, medium=RL02)
    rig.ok("cat f > g")
    rig.simh(f"break {rig.address('shell_builtin'):o}")
    rig.console.send("cat f g > h\r")
    rig.console.expect(SIM_PROMPT)
    rig.console.command(f"break {rig.address('shell_prompt'):o}")
    track = rig.console.examine("rl rlda") >> 6  # of the last transfer
    moved, before = {READ: set(), WRITE: set()}, []
    for function, address, count in rl11_functions(record(rig.console)):
        if function == SEEK:
            assert address & 0o153 == 1  # the marker, and zeros
            cylinder = track // 2 + (address >> 7) * (1 if address & 4 else -1)
            track = 2 * cylinder + (address >> 4 & 1)
        elif function != READ_HEADER:
            assert before[-2:] == [READ_HEADER, SEEK]
            assert address >> 6 == track
            assert (address & 0o77) + (0x10000 - count) // 128 <= 40
            moved[function].add(track)
        before.append(function)
    assert min(map(len, moved.values())) >= 6


def spoiling(rig, line, at, spoil, times):
    """Run a command, and spoil the first so many passes of an address. Count all the passes."""
    console, passes = rig.console, 0
    rig.simh(f"break {at:o}")
    console.send(line + "\r")
    while console.expect(SIM_PROMPT, b"$ ") == 0:
        passes += 1
        if passes in times:
            spoil(console)
        console.start()
    said = console.before.decode()
    rig.simh("nobreak all")
    return passes, said


def miss_the_cylinder(console):
    console.command(f"deposit r5 {console.examine('r5') + 0o200 | 4:o}")


def miss_the_track(console):
    console.command(f"deposit {console.examine('sp'):o} 120")


@pytest.mark.parametrize(
    ("medium", "instruction", "spoil", "tries"),
    [(RL02, GIVE_SEEK, miss_the_cylinder, 8), (RX01, GIVE_TRACK, miss_the_track, 10)],
    ids=["rl02", "rx01"],
)
def test_a_seek_that_goes_astray_is_tried_again(boot, medium, instruction, spoil, tries):
    rig = boot({"f": noise(700)}, medium=medium)
    at = rig.instruction(*instruction)
    passes, said = spoiling(rig, "cat f", at, spoil, range(100))
    assert (passes, "f: I/O error" in said) == (tries, True)
    spoiling(rig, "cat f > g", at, spoil, range(tries))
    spoiling(rig, "cat f > h", at, spoil, range(1, 10_000, 2))  # every read and write, once
    assert rig.files() == dict.fromkeys("fgh", noise(700))


@pytest.mark.parametrize(("status", "initialized"), [(1, False), (2, False), (0, True)])
def test_an_rx11_is_initialized_unless_the_data_was_only_garbled(boot, status, initialized):
    """The status is a CRC error, a parity error, or neither."""
    rig = boot({"f": b"text\n"}, medium=RX01)
    rig.simh(f"break {rig.instruction(*GIVE_TRACK) + 8:o}")  # the sector has been read
    rig.console.send("cat f\r")
    rig.console.expect(SIM_PROMPT)
    spoil = "deposit rx sbuf[0] 377", "deposit rx err 1", f"deposit rx rxdb {status}"
    for line in *spoil, "nobreak all", f"break {rig.instruction(*INITIALIZE):o}":
        rig.console.command(line)
    rig.console.start()
    assert rig.console.expect(b"text\r\n$ ", SIM_PROMPT) == initialized


def test_an_rl02_that_is_changed_under_a_program_is_not_written(boot):
    """SIMH 3.8 notes the change in the drive's status, but lacks the error that goes with it."""
    script = Script()
    script("write", 1, b"text", 4)
    rig = boot({"script": script}, medium=RL02)
    rig.simh(f"break {rig.address('file_write'):o}")
    rig.console.send("t-calls < script > out\r")
    rig.console.expect(SIM_PROMPT)
    before = rig.saved()
    for line in "nobreak all", f"break {rig.instruction(*GIVE_SEEK):o}", "cont":
        rig.console.command(line)
    miss_the_cylinder(rig.console)
    for line in "nobreak all", f"break {rig.address('trap_failed'):o}", "cont":
        rig.console.command(line)
    assert rig.console.examine("r0") & 0o377 == 5  # EIO, with no second try
    assert rig.saved() == before


def test_a_floppy_is_laid_out_as_dec_has_it():
    """As RT-11 and 2.11BSD place blocks 0, 3, 6, 13 and 493: track and sector."""
    image = RX01.to_image(b"".join(struct.pack("<H", n + 1) * 64 for n in range(494 * 4)))
    places = [divmod(image.index(struct.pack("<H", n + 1) * 64) // 128, 26) for n in range(494 * 4)]
    found = {n: [(t, s + 1) for t, s in places[4 * n : 4 * n + 4]] for n in (0, 3, 6, 13, 493)}
    assert found == {
        0: [(1, 1), (1, 3), (1, 5), (1, 7)],
        3: [(1, 25), (1, 2), (1, 4), (1, 6)],
        6: [(1, 24), (1, 26), (2, 7), (2, 9)],
        13: [(3, 13), (3, 15), (3, 17), (3, 19)],
        493: [(76, 2), (76, 4), (76, 6), (76, 8)],
    }


def with_bad_blocks(pack, factory, user=()):
    """An image that lists the second sector of each block. Those that are free hold rubbish."""
    image = bytearray(pack.to_bytes())
    for first, blocks in (LAST_TRACK, factory), (LAST_TRACK + 10, user):
        entries = [struct.pack("<HBB", b // 40, b % 20 * 2 + 1, b // 20 % 2) for b in blocks]
        listing = b"".join([struct.pack("<4H", 0o123, 0o456, 0, 0), *entries]).ljust(BLOCK, b"\xff")
        for block in range(first, first + 10, 2):
            image[block * BLOCK : (block + 1) * BLOCK] = listing
        for block in blocks:
            if not any(image[block * BLOCK : (block + 1) * BLOCK]):
                image[block * BLOCK : (block + 1) * BLOCK] = noise(BLOCK, block)
    return bytes(image)


def test_no_file_is_put_on_a_listed_sector(boot, programs):
    """Some of these are neighbours, and one is the archive's last block."""
    factory, user = [300, 5001, 5000, 20457, 5003], [9019, 299, 9020]
    pack = mkpack.bare(programs, medium=RL02)
    pack.put("part", noise(100_000))
    image = with_bad_blocks(pack, factory, user)
    rig = boot(image=image, medium=RL02)
    assert "bad" not in rig.greeting
    assert rig.ok("ls").count("bad/sector") == 5
    covered = rig.image()
    rig = boot(image=covered, medium=RL02)
    assert rig.image() == covered
    for n in range(6):  # each takes the longest run that is left
        rig.run(f"cat{' part' * 48} > f{n}")
    files = rig.files()
    assert sum(map(len, files.values())) > 10_400_000
    rig.ok("rm part f0", "squeeze")
    after = rig.image()
    assert rig.files() == {name: files[name] for name in files.keys() - {"part", "f0"}}
    for block in *factory, *user, *range(LAST_TRACK, LAST_TRACK + 20):
        assert after[block * BLOCK :][:BLOCK] == image[block * BLOCK :][:BLOCK]


def test_the_host_keeps_the_listed_sectors_covered(boot, programs, tmp_path):
    bad = [300, 5000, 5001, 20457]
    rig = boot(image=with_bad_blocks(mkpack.bare(programs, medium=RL02), bad), medium=RL02)
    (disk := tmp_path / "disk").write_bytes(before := rig.image())
    files = {"large": noise(3_000_000), "middling": noise(1_000_000), "small": noise(900)}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert cli.main(["put", "--disk", str(disk), *(str(tmp_path / name) for name in files)]) == 0
    assert disk.read_bytes()[LAST_TRACK * BLOCK :] == before[LAST_TRACK * BLOCK :]
    rig = boot(image=disk.read_bytes(), medium=RL02)
    assert "bad" not in rig.greeting and rig.files() == files


def test_dirty_space_is_erased_on_both_sides_of_a_listed_sector(boot, programs):
    pack = mkpack.bare(programs, medium=RL02)
    pack.put("secret", noise(100_000))
    rig = boot(image=pack.to_bytes(), medium=RL02)
    rig.simh(f"break {rig.address('erase_dirty'):o}")
    rig.console.send("rm secret\r")
    rig.console.expect(SIM_PROMPT)
    lists = with_bad_blocks(pack, [100])[LAST_TRACK * BLOCK :]
    crashed = rig.saved()[: LAST_TRACK * BLOCK] + lists
    assert len(packrig.remains(crashed, RL02)) == 196
    after = boot(image=crashed, medium=RL02).image()
    assert packrig.remains(after, RL02) == []
    assert after[100 * BLOCK :][:BLOCK] == crashed[100 * BLOCK :][:BLOCK]


def test_a_listed_sector_in_a_file_is_reported(boot, programs):
    pack = mkpack.bare(programs, medium=RL02)
    pack.put("victim", noise(100_000))
    image = with_bad_blocks(pack, [100])
    rig = boot(image=image, medium=RL02)
    assert "A sector is listed as bad in victim.\n" in rig.greeting
    assert rig.image() == image


@pytest.mark.parametrize("last_track", [bytes(20 * BLOCK), noise(20 * BLOCK)], ids=["0", "noise"])
def test_a_last_track_that_has_been_overwritten_is_ignored(boot, programs, last_track):
    image = mkpack.bare(programs, medium=RL02).to_bytes()[: LAST_TRACK * BLOCK] + last_track
    rig = boot(image=image, medium=RL02)
    assert "bad" not in rig.greeting
    assert rig.image() == image


def test_a_list_that_cannot_be_read_is_reported(boot):
    """The heads of an RL01 never get there."""
    rig = boot(medium=RL02, commands=["detach rl0", "set rl0 rl01", f"attach rl0 {DISK}"])
    assert "The list of bad sectors cannot be read.\n" in rig.greeting
    assert rig.ok("echo text > f", "cat f") == "text\n"


@pytest.mark.parametrize(("errors", "said"), [(10, b"Type help"), (11, b"cannot read the monitor")])
def test_a_floppys_boot_survives_ten_errors(tmp_path, programs, errors, said):
    pack = mkpack.bare(programs, medium=RX01)
    (tmp_path / DISK).write_bytes(pack.to_bytes())
    checking = pack.boot.index(struct.pack("<H", 0o5715))  # tst (r5)
    with Console(tmp_path, [f"attach rx0 {DISK}", f"break {checking:o}[20]"]) as console:
        console.command("boot rx0")
        for _ in range(errors - 1):
            console.command("deposit rx err 1")
            console.command("cont")
        for line in "deposit rx err 1", "nobreak all":
            console.command(line)
        console.start()
        console.expect(said)
