"""The file systems of V6, V7 and 2.9BSD, as the host writes them and mends them."""

import re

import pytest

from chacha11.media.archive import Member
from chacha11.media.faults import DamagedError, NoRoomError
from chacha11.media.unixfs.layouts import INODES, SUPERBLOCK
from chacha11.systems.research.disk import Disk
from chacha11.systems.research.edition import HOME, HOME_DEVICE
from chacha11.systems.research.machine import contents
from support.sealing import noise

# On either side of each change in how a file's blocks are found.
SIZES = [0, 1, 512, 4096, 4097, 5120, 5121, 70_656, 70_657, 266_241, 917_505]
FILES = {f"d/{size}": noise(size) for size in SIZES[:-1]}


def check(unix, device):
    """What the system's own checkers say, but for their statistics."""
    shown = unix.shell(f"sync; icheck {device}; dcheck {device}")
    assert re.search(r"(?m)^free +\d+", shown), shown
    usual = rf"{device}:|(spcl|files|large|huge|direc|indir\d?|used|free) +\d.*|missing +0"
    return [line for line in shown.splitlines() if not re.fullmatch(usual, line)]


def test_the_systems_own_checkers_pass_what_the_host_wrote(older):
    unix = older.mount(older.volume(FILES | {"huge": noise(SIZES[-1])}))
    root = {"v6": "/dev/rk0", "v7": "/dev/rp0", "29bsd": "/dev/rl0"}[older.edition.name]
    complaints = check(unix, HOME_DEVICE) + check(unix, root)
    older.unmount()
    assert complaints == []


def test_the_system_copies_every_file(older):
    files = FILES | {"d/huge": noise(SIZES[-1])}
    script = "".join(f"cp {name} {name}.c\nrm -f {name}\n" for name in files)
    blocks = 2 * sum(map(len, files.values())) // older.edition.layout.block
    result = older.sh(
        script, files=older.volume(files, min(blocks + 600, older.edition.home.blocks))
    )
    assert result.files == {f"{name}.c": content for name, content in files.items()}
    assert not Disk.home(older.edition, older.image()).repaired


@pytest.fixture
def image(older):
    return bytearray(older.volume({"first": b"alpha", "d/b": b"beta"}, 800).image())


def spoiled(older, image, at, data):
    at += older.edition.home.offset
    image[at : at + len(data)] = data
    return Disk.home(older.edition, bytes(image))


def test_a_file_that_has_lost_its_name_gets_one(older, image):
    at = image.index(b"first") - 2
    number = int.from_bytes(image[at : at + 2], "little")
    disk = spoiled(older, image, at - older.edition.home.offset, bytes(2))
    found = contents(disk.volumes[HOME].tree, "")
    assert disk.repaired and found == {"job/d/b": b"beta", f"lost+found/{number}": b"alpha"}


def test_it_gets_one_though_a_file_is_called_lost_and_found(older):
    disk = older.volume({"first": b"alpha"}, 800)
    disk.put(Member(f"{HOME}/lost+found", b"mine"))
    at = (image := bytearray(disk.image())).index(b"first") - 2
    disk = spoiled(older, image, at - older.edition.home.offset, bytes(2))
    assert sorted(contents(disk.volumes[HOME].tree, "").values()) == [b"alpha", b"mine"]


def test_a_stale_free_list_is_made_anew(older, image):
    layout = older.edition.layout
    disk = spoiled(older, image, SUPERBLOCK * layout.block + layout.free_at, bytes(2))
    assert disk.repaired and not Disk.home(older.edition, disk.image()).repaired
    assert contents(disk.volumes[HOME].tree) == {"first": b"alpha", "d/b": b"beta"}


@pytest.mark.parametrize(("block", "cause"), [(SUPERBLOCK, "superblock"), (INODES, "root")])
def test_what_cannot_be_mended(older, image, block, cause):
    with pytest.raises(DamagedError, match=cause):
        spoiled(older, image, block * older.edition.layout.block, bytes(512))


def test_too_many_files(older):
    disk = older.volume()
    for number in range(older.edition.home.inodes):
        disk.put(Member(f"{HOME}/{number}", b""))
    with pytest.raises(NoRoomError, match=r"so many files; remove [23] first"):
        disk.image()
