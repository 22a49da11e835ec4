"""What the host does to a working copy's disks while no machine has them."""

import re
import stat
import time
from pathlib import Path

from chacha11.errors import Error, file_errors
from chacha11.host import streams
from chacha11.host.files import DRAFT, atomic_write
from chacha11.host.stdio import note
from chacha11.media import bsdcheck, bsdfs, bsdgrow
from chacha11.media.bsdedit import Editor
from chacha11.media.faults import DamagedError
from chacha11.media.window import Window
from chacha11.systems.bsd211.store import HOME_BLOCKS, HOME_INODES, INCOMING
from chacha11.systems.workingcopy import samples

_DRAFTS = re.compile(re.escape(DRAFT) + r"\d+")


def make_home(disk: Path) -> None:
    with (
        file_errors(disk),
        atomic_write(disk, 0o600) as (fd, _),
        open(fd, "rb", closefd=False) as draft,
    ):
        editor = Editor.mkfs(draft, HOME_BLOCKS, HOME_INODES, int(time.time()))
        for file in samples():
            editor.add(file.name, stat.S_IFREG | file.mode, len(file.content), [file.content])
        editor.finish()


def is_sound(disk: Path) -> bool:
    with file_errors(disk), disk.open("rb") as file:
        try:
            bsdcheck.survey(Window(file))
        except DamagedError:
            return False
    return True


def sweep(disk: Path) -> None:
    """After fsck, remove unfinished outputs. It works in place, so a kill needs fsck again."""
    with disk.open("r+b") as file:
        editor = Editor(file, bsdfs.clock(Window(file)))
        if INCOMING in editor.directories[bsdfs.ROOT]:
            editor.remove(INCOMING)
        for folder, entries in list(editor.directories.items()):
            for name, number in list(entries.items()):
                if _DRAFTS.fullmatch(name) and number not in editor.directories:
                    editor.unlink(folder, name)
        editor.finish()


def mend(disk: Path) -> bool:
    """For a mount.  False if it has no file system."""
    with file_errors(disk):
        if found := bsdfs.is_file_system(disk):
            bsdfs.reserve_last_inode(disk)
            bsdfs.mend_spare_inodes(disk)
    return found


def enlarge(disk: Path) -> None:
    """Give the system's disk of an earlier release the size that a new one has."""
    with file_errors(disk), disk.open("rb") as file:
        if not bsdgrow.can_grow(head := file.read(bsdfs.BLOCK)):
            return
        image = bsdgrow.grown(head + file.read())
    try:
        streams.write(str(disk), [image], private=True)
    except Error as error:
        note(f"{error}; it keeps its old size")
