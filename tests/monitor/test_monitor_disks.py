"""Every disk as it is shipped: in the least memory, filled to the brim, and failing."""

import re
import struct

import pytest

from chacha11.asm.aout import Aout
from chacha11.media.disks import RL02, RX01
from chacha11.media.pack import BLOCK, File, Pack
from chacha11.sim.simh import SIM_PROMPT, Console
from chacha11.systems.pack import mkpack
from support import packrig, vectors
from support.packrig import DISK, every_disk, exits
from support.sealing import KEY_FILE, SEED, SEED_NAME, armor, dice, noise, seal, unarmor, unseal

boot = packrig.boot

processors = pytest.mark.parametrize("cpu", ["11/20", "11/40", "11/23"])
newer_disks = pytest.mark.parametrize("medium", [RL02, RX01], ids=lambda medium: medium.name)

CCR, MISS = "17777746", 0o14


@pytest.fixture
def shipped(boot, programs):
    def shipped(medium, files=(), kilobytes=32, **how):
        pack = mkpack.pristine(programs, medium)
        for name in files:
            pack.put(name, files[name])
        return boot(image=pack.to_bytes(), medium=medium, kilobytes=kilobytes, **how)

    return shipped


@every_disk
@processors
def test_published_vectors_in_32_kb(shipped, medium, cpu):
    cases = vectors.load("chacha")
    names = {vectors.stream_texts(v)[0]: f"in{n}" for n, v in enumerate(cases)}
    rig = shipped(medium, {name: text for text, name in names.items()}, cpu=cpu)
    for v in cases:
        flags = f"-n {v['nonce'].hex()} -c {v.number('counter')} -r {v.number('rounds')} -x"
        printed = rig.ok(f"chacha -k {v['key'].hex()} {flags} {names[vectors.stream_texts(v)[0]]}")
        assert bytes.fromhex(printed) == vectors.stream_texts(v)[1], v
    assert rig.ok("chacha -t").count(" ok\n") == 6


@every_disk
@processors
def test_all_of_chacha_in_32_kb_with_libsodium(shipped, medium, cpu):
    plain = noise(4200)  # two messages, of which the floppy has room for six copies
    files = {"key": KEY_FILE, "plain": plain, "theirs": armor(seal(plain)), "dice": dice(110)}
    rig = shipped(medium, files, cpu=cpu)
    rig.ok("chacha -s < dice", "chacha -g new", "chacha -d -k key -o opened theirs")
    rig.ok("chacha -k key plain > sealed", "chacha -1 -a -k new -o armored plain")
    assert "KB" in rig.ok("chacha -v -d -k key sealed > again")
    files = rig.files()
    assert files["opened"] == files["again"] == unseal(files["sealed"]) == plain
    assert unseal(unarmor(files["armored"]), bytes.fromhex(files["new"][:64].decode())) == plain


@every_disk
@pytest.mark.parametrize("cpu", ["11/20", "11/70"])
def test_the_longest_line_leaves_room_for_the_deepest_stack(shipped, programs, medium, cpu):
    """A draft replaces a file. Until the program's last call, no stack has touched these words."""
    files = {"key": KEY_FILE, "plain": noise(5000), "out": b"old", SEED_NAME: SEED}
    rig = shipped(medium, files, cpu=cpu)
    build = re.search(r"(\w+) build", rig.greeting)[1]
    program = Aout.from_bytes((programs / build / "chacha-compact").read_bytes())
    rig.simh("break 0")
    rig.console.send(f"chacha -k key -o out plain{' -a' * 20} -".ljust(255, "1") + "\r")
    rig.console.expect(SIM_PROMPT)
    deepest = rig.console.examine("sp") - rig.monitor.address("COMPACT_STACK")
    assert deepest >= program.address("_end")
    rig.console.command(f"deposit {deepest:o}-{deepest + 30:o} 52525")
    rig.console.command(f"break {program.address('exit_clean'):o}")
    rig.console.command("cont")
    assert rig.console.memory(deepest, 32) == b"U" * 32  # which leaves room for an interrupt
    rig.console.command("nobreak all")
    rig.console.start()
    rig.console.expect(b"$ ")
    assert unseal(unarmor(rig.files()["out"])) == noise(5000)


@every_disk
@pytest.mark.parametrize(("kilobytes", "form"), [(32, "chacha-compact"), (48, "chacha")])
def test_the_fastest_form_that_fits_is_run(shipped, programs, medium, kilobytes, form):
    rig = shipped(medium, kilobytes=kilobytes)
    rig.simh("break 0")
    rig.console.send("chacha -d -k key -o letter letter.sealed\r")
    rig.console.expect(SIM_PROMPT)
    text = Aout.from_bytes((programs / "1120" / form).read_bytes()).text
    assert rig.console.memory(0o400, 2000) == text[0o400:][:2000]


@every_disk
def test_a_command_that_cannot_fit_says_what_it_needs(shipped, medium):
    for kilobytes, command, needs, enough in (16, "chacha", 32, 32), (48, "age11", 53, 56):
        status, message = shipped(medium, kilobytes=kilobytes).run(f"{command} -h")
        assert status == 3
        said = re.match(rf"{command}: not enough memory; it needs (\d+) KB", message)
        assert int(said[1]) in (needs - 1, needs)
        assert "usage" in shipped(medium, kilobytes=enough).ok(f"{command} -h")


def test_what_a_program_needs_is_rounded_up(boot, programs):
    monitor = Aout.from_bytes((programs / mkpack.MONITOR).read_bytes())
    resident, arguments = monitor.address("_end") - monitor.address("mon_resident"), 20
    pack, most = mkpack.bare(programs), 48 * 1024 - resident - arguments - 2560 - 264
    for name, bss in ("a", most), ("b", most + 2), ("c", 65_000):
        pack.files[name] = File(exits(0, bss))
    rig = boot(image=pack.to_bytes(), kilobytes=32)
    assert [re.search(r"needs (\d+)", rig.run(name)[1])[1] for name in "abc"] == ["48", "49", "72"]


def test_the_floppy_has_no_eis_build_and_so_turns_a_cache_off(shipped):
    rig = shipped(RX01, cpu="11/70", kilobytes=56)
    assert "1140 build" in rig.greeting
    assert int(rig.simh(f"examine {CCR}").split()[-1], 8) & MISS == MISS
    assert "usage: age11" in rig.ok("age11 -h")
    assert "usage: line11" in rig.ok("line11 -h")
    assert int(rig.ok("ls").split()[-2]) >= 38


@newer_disks
def test_the_whole_disk_is_used_and_nothing_else(boot, medium):
    part = noise(medium.blocks * BLOCK // 40)
    rig = boot({"part": part}, medium=medium)
    before, room = rig.image(), Pack.from_bytes(rig.image(), medium).room()
    assert rig.run("cat" + " part" * 40 + " > big") == (3, "big: no space left on the pack\n")
    after = rig.image()
    assert rig.files() == {"part": part, "big": (part * 40)[:room]}
    # DEC's sizes, less the RL02's last track and the RX01's first.
    size, kept = {RL02: (10_485_760, slice(-10_240, None)), RX01: (256_256, slice(3328))}[medium]
    assert (len(after), after[kept]) == (size, before[kept])
    assert len(medium.to_blocks(after)) == size - len(after[kept])
    assert medium.to_blocks(after).endswith(rig.files()["big"][-BLOCK:] + bytes(2 * BLOCK))


@pytest.mark.parametrize(("medium", "drive"), [(RL02, "rl3"), (RX01, "rx1")], ids=["rl3", "rx1"])
def test_another_drive_can_be_booted(tmp_path, programs, medium, drive):
    (tmp_path / DISK).write_bytes(mkpack.pristine(programs, medium).to_bytes())
    with Console(tmp_path, [f"attach {drive} {DISK}"]) as console:
        console.start(f"boot {drive}")
        for line in "", "chacha -t > f\r":
            console.send(line)
            console.expect(b"\n$ ")
        console.stop()
        console.quit()
    assert b"sealed ok" in packrig.contents((tmp_path / DISK).read_bytes(), medium)["f"]


@newer_disks
def test_a_locked_or_missing_disk(boot, medium):
    drive = medium.drive
    commands = [f"set {drive} locked", f"deposit {drive[:2]} stop_ioe 0"]
    rig = boot({"f": b"text\n"}, medium=medium, commands=commands)
    for line in ("echo > f", "rm f", "mv f g"):
        assert re.fullmatch("[fg]: the pack is write-locked\n", rig.run(line)[1])
    rig.simh(f"set {drive} writeenabled", f"detach {drive}")
    assert rig.run("cat f") == (3, "f: I/O error\n")
    rig.simh(f"attach {drive} {DISK}")
    assert rig.ok("cat f > g", "cat g") == "text\n"


@every_disk
def test_a_boot_block_begins_as_the_roms_demand(programs, medium):
    first, second = struct.unpack_from("<2H", mkpack.bare(programs, medium=medium).boot)
    assert (first, second & 0o177600) == (0o240, 0o400)


def test_the_floppy_waits_for_a_controller_that_is_still_busy(shipped):
    """As if the ROM had just given it a command: here, a slow one to initialize."""
    rig = shipped(RX01)
    rig.console.stop()
    for line in "break 0", "boot rx0", "nobreak 0", "deposit rx stime 2000":
        rig.console.command(line)
    for at, word in enumerate((0o12737, 0o40000, 0o177170, 0o5007)):  # mov $INIT,*$RXCS; clr pc
        rig.console.command(f"deposit {0o2000 + 2 * at:o} {word:o}")
    rig.console.command("deposit pc 2000")
    rig.console.start()
    assert "stand-alone pack" in rig.until_prompt()


def test_the_rl02_boots_though_its_controller_does_not_advance_the_address(shipped):
    rig = shipped(RL02)
    seek = rig.monitor.text.index(struct.pack("<2H", 0o105737, 0o174400))  # tstb *$RLCS
    rig.console.stop()
    for line in f"break {seek + 6:o}", "boot rl0", "deposit rl rlba 1000", "nobreak all":
        rig.console.command(line)
    rig.console.start()
    assert "stand-alone pack" in rig.until_prompt()
