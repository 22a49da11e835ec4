"""Changing the /home of a running 2.11BSD, by way of a third disk that has no name on the host.

Once a second, image/211bsd/session.sh runs the partition BELL as a script. If that exits with 0, it
overwrites it, runs JOB, and leaves what that prints in REPLY. FILES has a tar archive for the job.
"""

import itertools
import os
import shutil
import struct
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import BinaryIO

from chacha11.errors import Error, file_errors
from chacha11.host.chunks import Chunks
from chacha11.host.files import write_all
from chacha11.host.stdio import shown
from chacha11.media import archive, bsdedit, bsdfs
from chacha11.media.bsdfs import BLOCK, SECTOR, SUPER
from chacha11.sim.simh import Console
from chacha11.systems import busy
from chacha11.systems.bsd211 import changes, diskpipe
from chacha11.systems.bsd211.store import HOME_BLOCKS, BsdStore
from chacha11.systems.live.kernel import Kernel, Tables
from chacha11.systems.live.wire import Send, State
from chacha11.systems.store import blaming
from chacha11.systems.view import HOME, File, View

# The sectors of /dev/ra2a to /dev/ra2e. The first has the label, and the stream of `run --ssh`.
_PARTITIONS = _, _BELL, _REPLY, _JOB, _FILES = [
    range(*ends)
    for ends in itertools.pairwise(
        (0, diskpipe.SECTORS, diskpipe.SECTORS + 2, 5120, 66560, 301_024)
    )
]
# SIMH drops an odd last byte, and sh would search the whole partition for the end of the line.
_RUNG, _SILENT, _EXIT = b"exit 0\n\n", b"exit 1\n\n", b"exit\n\n"
_DONE, _ENDED = "done", "ended"  # the last lines of a job that succeeds, and of any reply
_HOME_DEVICE = 5 << 8 | 8  # /dev/ra1a
_TABLES = Tables(
    buf=24, inode=66, file=12, b_dev=14, i_flag=4, i_dev=8, f_count=3, f_inode=6, changed=0o2102
)
_SIZE = struct.Struct(">I")  # of the job, with which a change begins


class RunningBsd(BsdStore):
    """The visitor's end."""

    def __init__(self, system: Path, home: Path, send: Send) -> None:
        super().__init__(system, home)
        self._send = send

    def remove(self, files: Mapping[str, File]) -> None:
        for name in files:
            if not name.isascii():  # sh would drop the eighth bit, and remove some other file
                raise Error(f"{name!r}: 2.11BSD cannot remove this name; leave it first")
        self._run(changes.removals(files))

    def _store(self, files: Mapping[str, File], view: View) -> None:
        self._check_room(files)
        tape = archive.joined(
            archive.entry(str(number), file.size, file.chunks(), file.mode & 0o777)
            for number, file in enumerate(files.values())
            if file.is_plain
        )
        self._run(changes.additions(files, view, "/dev/rra2e"), tape)

    def _run(self, lines: Iterable[str], tape: Iterable[bytes] = ()) -> None:
        job = f"set -e\n{''.join(lines)}echo {_DONE}\n".encode("ascii") + _EXIT
        if len(job) > len(_JOB) * SECTOR:
            raise Error("too many names for a running 2.11BSD; leave it first")
        self._send(itertools.chain([_SIZE.pack(len(job)), job], tape))

    def _check_room(self, files: Mapping[str, File]) -> None:
        """The kernel would complain on the console; and with no inode free, it would panic."""
        # The old files go last. The spare blocks and inodes cover directories and the session's.
        needed = sum(bsdedit.blocks_for(file.size) + 1 for file in files.values()) + 8
        free = bsdfs.long(self._window(self._home), SUPER + bsdfs.SUPER_UNUSED)
        with blaming(HOME):
            bsdedit.check_room(needed, free, len(files) + 2, bsdfs.free_inodes(self._home))
        # The image takes room on the host only as it is written, and SIMH stops if there is none.
        unwritten = HOME_BLOCKS - self._home.stat().st_blocks // 2
        if min(needed, unwritten) > (free := shutil.disk_usage(self._home).free // BLOCK):
            raise Error(
                f"{self._home.parent}: no space left on device;"
                f" {needed:,} KB are needed, but it has room for {free:,}"
            )


def format_drive(file: BinaryIO) -> None:
    """Before it is attached."""
    write_all(file.fileno(), [bsdfs.labelled(_PARTITIONS)])
    os.lseek(file.fileno(), _BELL.start * SECTOR, os.SEEK_SET)
    write_all(file.fileno(), [_SILENT])


class BsdGuest:
    """The end in `run`. `drive` is the third disk's file, and `where` is its folder's name."""

    def __init__(
        self, console: Console, variables: Mapping[str, int], drive: BinaryIO, where: Path
    ) -> None:
        self._console, self._fd, self._where = console, drive.fileno(), where
        self._kernel = Kernel(_TABLES, variables, {_HOME_DEVICE: HOME})
        self._posted: float | None = None  # when, if there is a job
        self._limit = 0.0

    def state(self) -> State:
        if self._posted is not None and self._reply()[-1:] == [_ENDED]:  # its visitor had gone
            self._clear()
        obstacle = "" if self._posted is None else "2.11BSD is still busy with an earlier change"
        return self._kernel.state(self._console)._replace(obstacle=obstacle)

    def begin(self, change: Iterable[bytes]) -> None:
        data = Chunks(change)
        try:
            job = data.read(*_SIZE.unpack(data.read(_SIZE.size)))
            for part, pieces in (_JOB, [job]), (_FILES, data), (_BELL, [_RUNG]):
                self._write(part, pieces)
        except BaseException:
            self._clear()
            raise
        self._posted = time.monotonic()
        size = os.fstat(self._fd).st_size - _FILES.start * SECTOR
        self._limit = 120 + job.count(b"\n") + max(size, 0) / 100_000

    def is_done(self) -> bool:
        assert self._posted is not None
        waited = time.monotonic() - self._posted
        if self._is_untouched() and waited > busy.TIMEOUT:
            self._clear()
            raise busy.BusyError("2.11BSD is too busy to take the change; nothing was done")
        if (lines := self._reply())[-1:] != [_ENDED]:
            if waited > self._limit:
                raise Error("2.11BSD has yet to finish the change; no file is half done")
            return False
        self._clear()
        if _DONE not in lines:
            raise Error(f"2.11BSD could not finish: {shown(' '.join(lines[:-1][:1]))}")
        return True

    def withdraw(self) -> None:
        if self._is_untouched():
            self._clear()

    def _is_untouched(self) -> bool:
        return os.pread(self._fd, len(_RUNG), _BELL.start * SECTOR) == _RUNG

    def _reply(self) -> list[str]:
        reply = os.pread(self._fd, len(_REPLY) * SECTOR, _REPLY.start * SECTOR)
        return reply.partition(b"\0")[0].decode("latin-1").splitlines()

    def _write(self, part: range, pieces: Iterable[bytes]) -> None:
        with file_errors(self._where):
            os.lseek(self._fd, part.start * SECTOR, os.SEEK_SET)
            write_all(self._fd, pieces)

    def _clear(self) -> None:
        os.ftruncate(self._fd, _BELL.stop * SECTOR)
        self._write(_BELL, [_SILENT])
        self._write(_JOB, [_EXIT])  # for a session that has just seen the bell
        self._posted = None
