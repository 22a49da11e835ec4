"""A disk's files, read and changed on the host."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Self

from chacha11.errors import blame
from chacha11.files import drafting
from chacha11.media.archive import Member
from chacha11.media.unixfs.layouts import SUPERBLOCK, Layout, long
from chacha11.media.unixfs.tree import Node, Tree
from chacha11.media.unixfs.volume import Volume
from chacha11.systems.research.edition import HOME, Edition


@dataclass
class Disk:
    places: Mapping[str, int]  # as an Edition has them
    volumes: dict[str, Volume]  # likewise, by where they are mounted
    size: int
    boot_block: bytes = b""

    @classmethod
    def system(cls, edition: Edition, image: bytes) -> Self:
        return cls._read(edition.layout, edition.places, image)

    @classmethod
    def home(cls, edition: Edition, image: bytes) -> Self:
        return cls._read(edition.layout, {HOME: edition.home.offset}, image)

    @classmethod
    def new_home(cls, edition: Edition, time: int, blocks: int | None = None) -> Self:
        home = edition.home
        volume = Volume.new(edition.layout, blocks or home.blocks, home.inodes, time)
        return cls({HOME: home.offset}, {HOME: volume}, home.offset + volume.size)

    @classmethod
    def _read(cls, layout: Layout, places: Mapping[str, int], image: bytes) -> Self:
        view = memoryview(image)
        volumes = {top: Volume.read(layout, view[at:]) for top, at in places.items()}
        return cls(places, volumes, len(image), image[: layout.block])

    @property
    def mended(self) -> bool:
        return any(volume.mended for volume in self.volumes.values())

    def locate(self, path: str) -> tuple[Tree, str]:
        """The tree that a path leads into, and the rest of the path."""
        whole = PurePosixPath(path)
        top = max(filter(whole.is_relative_to, self.volumes), key=len)
        return self.volumes[top].tree, str(whole.relative_to(top))

    def find(self, path: str) -> Node | None:
        tree, rest = self.locate(path)
        return tree.find(rest)

    def get(self, path: str) -> Member | None:
        tree, rest = self.locate(path)
        file = tree.get(rest)
        return file and file._replace(name=path)

    def put(self, file: Member) -> None:
        tree, rest = self.locate(file.name)
        tree.put(rest, file.content, file.mode)

    def image(self) -> bytes:
        image = bytearray(self.size)
        for at, piece in self._pieces().items():
            image[at : at + len(piece)] = piece
        return bytes(image)

    def save(self, path: Path) -> None:
        """All or nothing."""
        pieces = self._pieces()
        with blame(path), drafting(path, 0o600) as (fd, _):
            _write(fd, self.size, pieces)

    def overwrite(self, fd: int) -> None:
        """For an image that nobody keeps."""
        os.ftruncate(fd, 0)
        _write(fd, self.size, self._pieces())

    def _pieces(self) -> dict[int, bytes]:
        return {0: self.boot_block} | {
            self.places[top] + at: piece
            for top, volume in self.volumes.items()
            for at, piece in volume.written().items()
        }


def _write(fd: int, size: int, pieces: Mapping[int, bytes]) -> None:
    """What lies between the pieces takes no room on the host."""
    with open(fd, "r+b", closefd=False) as file:
        for at, piece in sorted(pieces.items()):
            file.seek(at)
            file.write(piece)
        file.truncate(size)


def set_clock(edition: Edition, path: Path, time: int) -> None:
    """The kernel starts its clock from the root's superblock."""
    with blame(path), path.open("r+b") as file:
        file.seek(SUPERBLOCK * edition.layout.block + edition.layout.time_at)
        file.write(long(time))
