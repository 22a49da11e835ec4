"""The host's changes to a 2.11BSD file system, as 2.11BSD's own fsck and tar see them."""

import random
import shutil
import stat

import pytest

from chacha11.media import bsdcheck, bsdedit
from chacha11.media.bsdedit import Editor
from chacha11.media.bsdfs import BLOCK
from chacha11.media.faults import NoRoomError
from chacha11.media.window import Window
from chacha11.systems.bsd211.dialogue import Bsd
from support.sealing import noise

PLAIN, FOLDER = stat.S_IFREG | 0o644, stat.S_IFDIR | 0o755
# On each side of the ends of a block, of the direct blocks, and of the indirect ones.
SIZES = [size + step for size in (BLOCK, 4 * BLOCK, 260 * BLOCK, 516 * BLOCK) for step in (0, 1)]


@pytest.fixture
def disk(tmp_path):
    with (tmp_path / "disk").open("w+b", buffering=0) as file:
        Editor.mkfs(file, 4000, 512, 0).finish()
        yield file


def test_2_11bsd_agrees(bsd_disk, disk, tmp_path):
    chance, files, folders = random.Random(1), {}, [""]
    for turn in range(6):
        editor = Editor(disk, 1_000_000_000)
        for number in range(60):
            name = chance.choice(folders) + f"{turn}.{number}".ljust(chance.randrange(24), "x")
            if number % 10 == 0 and name.count("/") < 2:
                editor.add(name, FOLDER)
                folders.append(f"{name}/")
            else:
                size = SIZES[number - 1] if turn == 3 and number <= len(SIZES) else number * 7
                editor.add(name, PLAIN, size, [files.setdefault(name, noise(size, name))])
        for name in chance.sample(sorted(files), 15):
            editor.remove(name)
            del files[name]
        editor.remove(gone := chance.choice(folders[1:]))
        files = {name: data for name, data in files.items() if not name.startswith(gone)}
        folders = [name for name in folders if not name.startswith(gone)]
        editor.finish()
    survey = bsdcheck.survey(Window(disk))
    assert max(map(len, files.values())) > 260 * BLOCK

    with Bsd(shutil.copy(bsd_disk, tmp_path / "root"), commands=[f"attach rq1 {disk.name}"]) as bsd:
        report = bsd.shell("fsck -f -n /dev/rra1a")
        assert f" {survey.free_blocks} free" in report and "?" not in report, report
        bsd.shell("mount /dev/ra1a /mnt && cp /unix /mnt/lost+found && rm /mnt/lost+found/unix")
        assert bsd.get(".", directory="/mnt") == files


@pytest.mark.parametrize("size", [0, *SIZES])
def test_a_file_takes_the_blocks_that_were_foreseen_and_gives_them_back(disk, size):
    editor = Editor(disk, 0)
    free = editor.free_blocks
    editor.add("a", PLAIN, size, [b"\xa5" * size])
    assert free - editor.free_blocks == bsdedit.blocks_for(size)
    editor.remove("a")
    editor.finish()
    assert bsdcheck.survey(Window(disk)).free_blocks == free
    assert b"\xa5" * 8 not in Window(disk)[0 : 4000 * BLOCK]


def test_the_last_block_can_be_used_and_no_more(disk):
    editor = Editor(disk, 0)
    size = max(
        n for n in range(0, 4000 * BLOCK, BLOCK) if bsdedit.blocks_for(n) <= editor.free_blocks
    )
    editor.add("a", PLAIN, size, [bytes(size)])
    editor.finish()
    assert bsdcheck.survey(Window(disk)).free_blocks == 0
    with pytest.raises(NoRoomError):
        editor.add("b", PLAIN, 1, [b"b"])
