"""Stopping the machine after any sector loses no file but the one that is being written."""

import numpy as np
import pytest

from chacha11.media.disks import RX01
from chacha11.sim.simh import SIM_PROMPT
from support import packrig
from support.packrig import CREAT, WRONLY, Script, contents, every_disk, remains
from support.sealing import noise

boot = packrig.boot

FILL_BUFFER = 0o10104, 0o12715, 1  # in the RX11's driver, before each sector that it writes


def moments(rig, *lines):
    """The disk after each sector that these commands change."""
    console, size, last = rig.console, rig.medium.sector, rig.image()
    # The floppy's driver chooses the order of its sectors. A controller goes upward.
    each = rig.instruction(*FILL_BUFFER) if rig.medium is RX01 else rig.address("cache_transfer")
    rig.simh(f"break {each:o}")
    for line in lines:
        console.send(line + "\r")
        while console.expect(SIM_PROMPT, b"$ ") == 0:
            if rig.medium is not RX01 and not console.examine("r3"):  # a read
                console.start()
                continue
            image = rig.saved()
            differs = np.frombuffer(image, np.uint8) != np.frombuffer(last, np.uint8)
            changed = np.unique(np.flatnonzero(differs) // size) * size
            assert len(changed) <= 1 or rig.medium is not RX01
            for at in changed:
                last = last[:at] + image[at : at + size] + last[at + size :]
                yield last
            console.start()
    rig.simh("nobreak all")


@every_disk
def test_stopping_after_any_sector_loses_nothing(boot, medium):
    script = Script()
    script("open", "tmp", WRONLY | CREAT, 0o600)
    script("write", 1, b"log", 3)
    script("write", 3, noise(1500, 3), 1500)
    script("close", 3)
    script("rename", "tmp", "b")
    script("exit", 0)
    old = {"gap": bytes(600), "a": noise(700), "b": noise(900, 1), "c": noise(1100, 2)}
    old["script"] = bytes(script)
    new = {"a": old["c"] * 2, "b": noise(1500, 3), "tmp": noise(1500, 3), "log": b"log"}
    rig, count, twice = boot(old, medium=medium), 0, None
    for image in moments(rig, "rm gap", "cat c c > a", "t-calls < script > log", "squeeze"):
        files, count = contents(image, medium), count + 1
        assert files.keys() >= {"a", "b", "c", "script"}
        assert all(data in (old.get(name), new.get(name)) for name, data in files.items())
        blocks = medium.to_blocks(image)
        if not twice and sum(blocks[at : at + 2] == b"a\0" for at in range(0, 200_000, 512)) > 1:
            twice = image
    assert count > 40
    assert rig.files() == {name: (old | new)[name] for name in ("a", "b", "c", "script", "log")}

    # A stop between a commit and the freeing of the old file leaves a name twice.
    rig = boot(image=twice, medium=medium)
    assert rig.ok("ls").count(" a\n") == 2
    rig.ok("squeeze", "rm a")
    assert rig.files().keys() == {"b", "c", "script"}


@every_disk
def test_the_boot_after_any_stop_erases_what_is_in_no_file(boot, medium):
    old = {"gap": noise(600), "a": noise(700, 1), "b": noise(900, 2)}
    rig = boot(old, medium=medium)
    images = [*moments(rig, "rm gap", "cat b b > a", "squeeze")]
    left = [image for image in images if remains(image, medium)]
    assert len(left) > 10
    for image in left[:: len(left) // 3]:
        rig = boot(image=image, medium=medium)
        assert (remains(rig.image(), medium), rig.files()) == ([], contents(image, medium))
    assert all(remains(image, medium, marked=False) == [] for image in images)


@every_disk
@pytest.mark.parametrize("name", ["~" * 63, "0" * 63, "!"])
def test_whatever_its_name_a_file_has_the_old_one_or_the_new(boot, medium, name):
    """The host has written the first header, and the monitor the second."""
    rig = boot({name: b"text", "last": b"more"}, medium=medium)
    states = [contents(image, medium) for image in moments(rig, f"mv {name} x", f"mv x {name}")]
    assert {"x": b"text", "last": b"more"} in states
    assert all(files in ({"x": b"text", "last": b"more"}, rig.files()) for files in states)
    assert rig.files() == {name: b"text", "last": b"more"}
