"""Put our files on a disk that is the user's: each whole or not at all, and with a record."""

import hashlib
import posixpath
import shlex
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from chacha11.errors import Error
from chacha11.media import archive
from chacha11.media.archive import Member
from chacha11.systems.bsd211.dialogue import TAPE, Bsd, CommandError

RECORD = ".shipped"

_STAGE = ".incoming"
_SPARE_BLOCKS, _SPARE_INODES = 32, 16  # for the session, and for folders to grow


class NoRoomError(Error):
    """The new files could not all be installed."""


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


@dataclass
class Record:
    """What was shipped, by which the user's changes are told from ours."""

    sums: dict[str, str] = field(default_factory=dict)  # by name, from the last whole delivery
    begun: set[tuple[str, str]] = field(default_factory=set)  # names and sums, from any since

    @classmethod
    def read(cls, file: Member | None) -> "Record":
        record = cls()
        for line in (file.content if file else b"").decode(errors="replace").splitlines():
            match line.split(" ", 2):
                case ["=", sum_, name]:
                    record.sums[name] = sum_
                case ["+", sum_, name]:
                    record.begun.add((name, sum_))
        return record

    def text(self) -> bytes:
        lines = [f"= {sum_} {name}\n" for name, sum_ in sorted(self.sums.items())]
        lines += [f"+ {sum_} {name}\n" for name, sum_ in sorted(self.begun)]
        return "".join(lines).encode()

    def is_ours(self, name: str, content: bytes) -> bool:
        return self.sums.get(name) == digest(content) or (name, digest(content)) in self.begun


def read(bsd: Bsd, names: Iterable[str]) -> dict[str, Member]:
    """Those of the files that exist, and all below any directory. Paths are from the root."""
    return {
        member.name: member
        for words in textwrap.wrap(" ".join(names), 190, break_on_hyphens=False)
        for member in archive.untar(bsd.with_tape(f"(cd / && tar chf {TAPE} {words}; :)"))
    }


def some(names: Sequence[str]) -> str:
    """Few enough for one line."""
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


@dataclass
class Delivery:
    """Changes to a disk. Paths are from the root, with no slash before them."""

    what: str  # for an error
    home: str  # the folder that holds the record
    before: Record
    sums: Mapping[str, str]  # for the record afterwards
    files: list[Member] = field(default_factory=list)
    removals: list[str] = field(default_factory=list)
    dated_now: bool = False  # and not as the members are

    def make(self, bsd: Bsd) -> None:
        """The files get their names only when all are on the disk, and the record is the last."""
        stage, staged = f"/{self.home}/{_STAGE}", self._staged()
        try:
            bsd.shell(f"rm -rf {stage}")
            self._check_room(bsd, staged)
            bsd.shell(f"test -d /{self.home} || mkdir -p /{self.home} && mkdir {stage}")
            keys = "xpmf" if self.dated_now else "xpf"
            bsd.with_tape(f"(cd {stage} && tar {keys} {TAPE}) && sync", archive.tar(staged))
            if bsd.get(".", directory=stage) != {file.name: file.content for file in staged}:
                raise self._no_room("they did not arrive whole")
            bsd.shell(f"(cd {stage} && sh moves)")
        except CommandError as error:
            raise self._no_room(str(error).splitlines()[-1]) from None
        finally:
            if bsd.console.child.isalive():
                bsd.shell(f"rm -rf {stage}; sync")

    def _staged(self) -> list[Member]:
        """The files, in a numbered folder for each that they go to; the records; and a script."""
        folders = sorted({posixpath.dirname(file.name) for file in self.files})
        places = [posixpath.split(file.name) for file in self.files]
        record = f"/{self.home}/{RECORD}"
        moves = [f"mv -f begun {record}"]
        for number, folder in enumerate(folders):
            there = shlex.quote(f"/{folder}")
            moves.append(f"test -d {there} || mkdir -p {there}")
            names = (f"{number}/{name}" for where, name in places if where == folder)
            moves.append(f"mv -f {shlex.join(names)} {there}")
        for name in self.removals:
            moves.append(f"rm -f {shlex.quote(f'/{name}')}")
            moves.append(f"rmdir {shlex.quote(f'/{posixpath.dirname(name)}')} 2>/dev/null || :")
        moves += ["sync", f"mv -f done {record}"]
        news = self.sums.items() - self.before.sums.items()
        return [
            *(
                file._replace(name=f"{folders.index(folder)}/{name}")
                for file, (folder, name) in zip(self.files, places, strict=True)
            ),
            Member("begun", Record(self.before.sums, self.before.begun | news).text()),
            Member("done", Record(dict(self.sums)).text()),
            Member("moves", "".join(f"{line} || exit 1\n" for line in moves).encode()),
        ]

    def _check_room(self, bsd: Bsd, staged: Sequence[Member]) -> None:
        """With no inode free, the kernel would panic."""
        folders = 2 * len({posixpath.dirname(file.name) for file in staged})
        # A file of more than four blocks has others to index them.
        sizes = [-(-len(file.content) // 1024) for file in staged]
        blocks = sum(sizes) + sum(size // 256 + 2 for size in sizes if size > 4)
        blocks += folders + _SPARE_BLOCKS
        inodes = len(staged) + folders + _SPARE_INODES
        line = f"if test -d /{self.home}; then df -i /{self.home}/.; else df -i /usr; fi"
        free_blocks, _, _, free_inodes, _, _ = bsd.shell(line).split()[-6:]
        if blocks > int(free_blocks):
            raise self._no_room(f"{blocks:,} KB are needed, and it has {int(free_blocks):,}")
        if inodes > int(free_inodes):
            raise self._no_room(f"{inodes:,} inodes are needed, and it has {int(free_inodes):,}")

    def _no_room(self, why: str) -> NoRoomError:
        return NoRoomError(f"cannot install the new {self.what}; is the disk full? {why}")
