"""Whatever leaves the pack's files leaves its image too, and no more is written than that."""

import re

import pytest

from chacha11.media.disks import BLOCK, RK05
from chacha11.media.pack import Pack
from chacha11.sim.simh import SIM_PROMPT
from chacha11.systems.pack import dialogue, mkpack
from support import packrig
from support.packrig import CREAT, RDONLY, RDWR, TRUNC, WRONLY, Script, every_disk, remains
from support.sealing import KEY_FILE, SEED, SEED_NAME, noise, seal

boot = packrig.boot

# Its blocks of zeros must not be taken for its end.
SECRET = noise(700, 7) + bytes(3 * BLOCK) + noise(1000, 8)
NEW = WRONLY | CREAT, 0o600


def traces(rig, data):
    """How many of its pieces of 16 bytes are anywhere in the image. None crosses a sector."""
    image = rig.image()
    return sum(piece in image for piece in re.findall(rb"(?s).{16}", data) if any(piece))


def calls(*steps):
    script = Script()
    for step in steps:
        script(*step)
    return bytes(script)


def start(rig, line, at):
    """Type a line, and stop at a routine."""
    rig.simh(f"break {rig.address(at):o}")
    rig.console.send(line + "\r")
    rig.console.expect(SIM_PROMPT)
    for command in "step 2", "nobreak all":
        rig.console.command(command)


@every_disk
def test_a_file_that_is_removed_or_replaced(boot, medium):
    lines = {
        "removed": "rm removed",
        "replaced": "echo new > replaced",
        "emptied": "> emptied",
        "covered": "mv other covered",
        "truncated": "t-calls < script > /dev/null",
    }
    files = {name: noise(1100, n) + name.encode() for n, name in enumerate(lines)}
    script = calls(("open", "truncated", WRONLY | TRUNC))
    rig = boot({**files, "other": b"other", "script": script}, medium=medium)
    for name, line in lines.items():
        assert traces(rig, files[name])
        rig.ok(line)
        assert traces(rig, files[name]) == 0, line
    left = {"replaced": b"new\n", "emptied": b"", "covered": b"other", "truncated": b""}
    assert rig.files() == {**left, "script": script}
    assert b"removed" not in rig.image()


@every_disk
@pytest.mark.parametrize("kilobytes", [16, 56])
def test_a_file_that_is_larger_than_memory(boot, medium, kilobytes):
    files = {"before": noise(512, 1), "large": noise(90_001), "after": noise(512, 2)}
    rig = boot(files, medium=medium, kilobytes=kilobytes)
    rig.ok("rm large")
    assert remains(rig.image(), medium) == []
    assert rig.files() == {name: files[name] for name in ("before", "after")}


@every_disk
def test_what_chacha_replaces_or_leaves_unfinished(boot, programs, medium):
    plain, old = noise(5000), noise(900, 1)
    pack = mkpack.bare(programs, ["1120/chacha"], medium)
    files = {"key": KEY_FILE, SEED_NAME: SEED, "old": old, "cut": seal(plain)[:-1]}
    for name, data in files.items():
        pack.put(name, data)
    rig = boot(image=pack.to_bytes(), medium=medium, kilobytes=56)
    for line in "chacha -d -k key -o out cut", "chacha -d -k key cut > old":
        assert rig.run(line)[0] == 1
        assert traces(rig, plain) == 0, line
    assert traces(rig, old) and traces(rig, SEED)
    rig.ok("chacha -g new", "chacha -k new -o old cut")
    key = rig.files()["new"][:64]
    rig.ok("rm new")
    assert [traces(rig, data) for data in (old, SEED, key)] == [0, 0, 0]
    assert remains(rig.image(), medium) == []


@every_disk
def test_an_output_that_is_interrupted(boot, medium):
    rig, text = boot({"f": b"old"}, medium=medium), noise(40).hex().encode()
    dialogue.enter(rig.console, "cat > f")
    for line in text + b"\r", b"more":
        rig.console.send(line)
        rig.console.expect(line)
    rig.console.stop()
    assert text in rig.saved()
    rig.console.start()
    assert rig.type("\x03").endswith("f: not replaced\n")
    assert (traces(rig, text), rig.files()) == (0, {"f": b"old"})


COPY = ("open", "source", RDONLY), ("unlink", "source"), ("read", 3, 0o60000, len(SECRET))
WRITE = "write", 4, 0o60000, len(SECRET)
PROGRAMS = {
    "a scratch file": [("open", "s", RDWR | CREAT, 0o600), ("unlink", "s"), WRITE],
    "unlinked and then closed": [("open", "f", *NEW), WRITE, ("unlink", "f"), ("close", 4)],
    "a failure": [("open", "f", *NEW), WRITE, ("exit", 1)],
    "a trap": [("open", "f", *NEW), WRITE, ("peek", 1)],
    "its room is used again": [
        *[("open", "f", *NEW), WRITE, ("close", 4), ("unlink", "f"), ("close", 3)],
        *[("open", "g", *NEW), ("write", 3, b"x", 1)],
    ],
}


@every_disk
@pytest.mark.parametrize("steps", PROGRAMS.values(), ids=PROGRAMS)
def test_what_a_program_wrote_and_did_not_keep(boot, medium, steps):
    rig = boot({"script": calls(*COPY, *steps), "source": SECRET}, medium=medium)
    start(rig, "t-calls < script > /dev/null", "shell_reload")
    assert medium.to_blocks(rig.saved()).count(SECRET[-1000:]) == 2
    rig.console.start()
    dialogue.wait(rig.console)
    assert traces(rig, SECRET) == 0
    assert remains(rig.image(), medium) == []


@every_disk
def test_a_program_can_use_again_the_room_that_it_has_freed(boot, medium):
    pack = Pack.from_bytes(boot({"script": b"?" * 2000}, medium=medium).image(), medium)
    pack.put("script", calls(("unlink", "full"), ("open", "f", *NEW), ("write", 3, b"new", 3)))
    pack.put("full", noise(pack.room()))
    rig = boot(image=pack.to_bytes(), medium=medium)
    rig.ok("t-calls < script > /dev/null")
    assert (rig.files()["f"], remains(rig.image(), medium)) == (b"new", [])


@pytest.mark.parametrize(
    "line",
    ["rm a", "cat a > b", "cat a nothing > b", "t-calls < script > /dev/null", "rm a\rsqueeze"],
)
def test_the_rest_of_the_free_space_is_not_written(boot, line):
    """Or else an RL02 would take minutes. The test plants bytes that only that would clear."""
    steps = [("open", name, *NEW) for name in "bs"] + [("unlink", "s")]
    steps += [("write", descriptor, b"x", 1) for descriptor in (3, 4)]
    steps += [("close", 4), ("unlink", "b")]
    image = bytearray(boot({"a": noise(900), "b": b"b", "script": calls(*steps)}).image())
    image[2000 * BLOCK : 2001 * BLOCK] = noise(BLOCK, 1)
    rig = boot(image=bytes(image))
    for each in line.split("\r"):
        rig.run(each)
    assert remains(rig.image()) == [2000]


def test_a_write_that_failed_part_of_the_way(boot):
    """All four blocks reach the disk, and then the controller is made to report an error."""
    rig = boot({"a": noise(4 * BLOCK), "b": b"old"})
    start(rig, "cat a > b", "file_write")
    assert rig.until("tar_put_dirty") and rig.until("drive_move", 2, unless="shell_finish")
    back = rig.console.examine(f"{rig.console.examine('sp'):o}")
    for line in f"break {back:o}", "cont", "nobreak all", "deposit psw 1", "deposit r0 104405":
        rig.console.command(line)
    assert rig.saved().count(noise(4 * BLOCK)) == 2
    rig.console.start()
    assert dialogue.wait(rig.console)[0] == 3
    assert (remains(rig.image()), rig.files()["b"]) == ([], b"old")


def test_a_pack_that_is_locked_before_it_is_erased_says_so_and_is_erased_later(boot):
    rig = boot({"secret": SECRET})
    start(rig, "rm secret", "erase_dirty")
    rig.console.command(f"set {RK05.drive} locked")
    rig.console.start()
    status, message = dialogue.wait(rig.console)
    assert (status, message.splitlines()[-1]) == (
        3,
        "cannot erase the free space: the pack is write-locked",
    )
    rig.ok("ls")
    assert traces(rig, SECRET)
    rig.simh(f"set {RK05.drive} writeenabled")
    rig.ok("echo > f")
    assert traces(rig, SECRET) == 0
