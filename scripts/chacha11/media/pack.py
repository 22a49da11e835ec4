"""The stand-alone pack's format: a boot area, then a tar archive that fills the rest.

A member of mode 0 is free space. A name with a slash belongs to the system, any other to the user.
"""

import tarfile
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from chacha11.errors import Error, UsageError
from chacha11.media import disks
from chacha11.media.disks import BLOCK, RK05, Medium
from chacha11.media.faults import DamagedError, NoRoomError

END_BLOCKS = disks.END_BLOCKS
NAME_LIMIT = 63
FREE_NAME = "free/space"
BAD_NAME = "bad/sector"  # see src/monitor/media/badsectors.s

_BALANCE = 8500  # as in src/monitor/files/balance.s

# Of the medium that is meant where none is named.
BLOCKS, BOOT_BLOCKS, SIZE = RK05.blocks, RK05.boot_blocks, RK05.blocks * BLOCK


class PackFullError(NoRoomError):
    """The files do not fit on a pack."""


@dataclass(frozen=True)
class File:
    data: bytes
    mode: int = 0o644

    @property
    def blocks(self) -> int:
        """What it takes on the pack, with its header."""
        return 1 + -(-len(self.data) // BLOCK)


@dataclass
class Pack:
    """The contents of a pack, in memory."""

    boot: bytes
    files: dict[str, File] = field(default_factory=dict)
    medium: Medium = RK05
    bad: list[range] = field(default_factory=list)  # the blocks of members that must not move

    @classmethod
    def from_bytes(cls, image: bytes, medium: Medium = RK05) -> Self:
        """Read an image. What follows the last block, such as SIMH 4's footer, is ignored."""
        image = medium.to_blocks(image)
        pack = cls(image[: medium.boot_blocks * BLOCK], medium=medium)
        block = medium.boot_blocks
        while block < medium.limit:
            start = (block + 1) * BLOCK
            try:
                info = tarfile.TarInfo.frombuf(image[start - BLOCK : start], "latin-1", "strict")
            except tarfile.HeaderError:
                raise _damaged(block) from None
            after = block + 1 + -(-info.size // BLOCK)
            if not block < after <= min(medium.limit, len(image) // BLOCK):
                raise _damaged(block)
            if info.mode and info.name == BAD_NAME:
                pack.bad.append(range(block, after))
            elif info.mode:  # a crash can leave a name twice; the monitor too takes the first
                pack.files.setdefault(info.name, File(image[start : start + info.size], info.mode))
            block = after
        return pack

    def to_bytes(self) -> bytes:
        """Make an image, with the free space full of zeros. Only bad sectors divide it."""
        if len(self.boot) > self.medium.boot_blocks * BLOCK:
            raise Error("the monitor does not fit in the pack's boot area")
        if (free := self._free_blocks()) < 0:
            raise PackFullError(f"the pack is too small by {-free * BLOCK:,} bytes")
        parts = [self.boot.ljust(self.medium.boot_blocks * BLOCK, b"\0")]
        block, waiting = self.medium.boot_blocks, dict(self.files)

        def lay(name: str, file: File) -> int:
            parts.append(_header(name, file.mode, len(file.data), self.medium))
            parts.append(file.data + bytes(-len(file.data) % BLOCK))
            return file.blocks

        for bad in *self.bad, range(self.medium.limit, self.medium.limit):
            for name, file in list(waiting.items()):
                if block + file.blocks <= bad.start:
                    block += lay(name, waiting.pop(name))
            for name, mode, blocks in (FREE_NAME, 0, bad.start - block), (BAD_NAME, 1, len(bad)):
                if blocks:
                    block += lay(name, File(bytes((blocks - 1) * BLOCK), mode))
        if waiting:
            raise PackFullError("the files do not fit between the pack's bad sectors")
        return self.medium.to_image(b"".join(parts).ljust(self.medium.blocks * BLOCK, b"\0"))

    def user_files(self) -> dict[str, File]:
        return {name: file for name, file in self.files.items() if "/" not in name}

    def room(self) -> int:
        """The size of the largest file that can be added."""
        return max(self._free_blocks() - 1, 0) * BLOCK

    def get(self, name: str) -> bytes:
        if name not in self.files:
            raise Error(f"{name}: no such file on the pack")
        return self.files[name].data

    def put(self, name: str, data: bytes, mode: int = 0o644) -> None:
        """Add or replace a user's file, or else change nothing."""
        check_name(name)
        file = File(data, mode & 0o777 | 0o400)
        free = self._free_blocks() + (self.files[name].blocks if name in self.files else 0)
        if file.blocks > free:
            room = max(free - 1, 0) * BLOCK
            raise PackFullError(f"{name}: {len(data):,} bytes, but the pack has room for {room:,}")
        self.files[name] = file

    def refreshed(self, pristine: "Pack") -> "Pack":
        """The monitor and the programs of `pristine`, with the user's files of this pack."""
        pack = Pack(pristine.boot, pristine.files | self.user_files(), self.medium, self.bad)
        if (free := pack._free_blocks()) < 0:
            raise PackFullError(f"the new programs need {-free * BLOCK:,} more bytes on the pack")
        return pack

    def _free_blocks(self) -> int:
        used = sum(file.blocks for file in self.files.values()) + sum(map(len, self.bad))
        return self.medium.limit - self.medium.boot_blocks - used


def medium_of(image: bytes) -> Medium | None:
    """If the image begins with a monitor: the medium on which its archive ends in the right place.

    Failing that it is damaged, and the medium is the one nearest in size.
    """
    begun = []
    for medium in sorted(disks.MEDIA, key=lambda each: abs(each.blocks * BLOCK - len(image))):
        blocks = medium.to_blocks(image)
        if FREE_NAME.encode() in blocks[: medium.boot_blocks * BLOCK]:  # the monitor writes it
            begun.append(medium)
            if blocks[medium.limit * BLOCK :] == bytes(END_BLOCKS * BLOCK):
                with suppress(DamagedError):
                    return Pack.from_bytes(image, medium).medium
    return next(iter(begun), None)


def check_name(name: str) -> None:
    """Refuse a name that a user's file cannot have, or that cannot be typed at the console."""
    if name in ("", ".", "..") or "/" in name or not (name.isascii() and name.isprintable()):
        raise UsageError(f"{name!r}: a name on the pack is printable ASCII, with no slash")
    if len(name) > NAME_LIMIT:
        raise UsageError(f"{name}: a name on the pack has at most {NAME_LIMIT} characters")


def _header(name: str, mode: int, size: int, medium: Medium) -> bytes:
    """Where a block is several sectors, it must stay good as the monitor replaces each in turn.

    So there it is the monitor's own kind: tar's oldest, with no field but these and the checksum.
    """
    if medium.sector == BLOCK:
        info = tarfile.TarInfo(name)
        info.mode, info.size = mode, size
        return info.tobuf(tarfile.USTAR_FORMAT, "latin-1")
    header = bytearray(BLOCK)
    header[: len(name)] = name.encode("latin-1")
    header[100:107], header[124:135] = b"%07o" % mode, b"%011o" % size
    if medium.sector == 128:
        filler = range(len(name) + 1, 100)
        for at in *filler, *filler:
            header[at] += min(127, _BALANCE - sum(header[:128]))
    header[148:155] = b"%07o" % (sum(header) + 8 * ord(" "))
    return bytes(header)


def _damaged(block: int) -> Error:
    return DamagedError(f"not a chacha11 pack, or damaged at block {block}")
