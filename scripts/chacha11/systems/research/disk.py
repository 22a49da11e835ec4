"""A disk's files, read and changed on the host."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Self

from chacha11.errors import file_errors
from chacha11.host.files import atomic_write, write_all
from chacha11.media.archive import Member
from chacha11.media.unixfs.layouts import SUPERBLOCK, Layout, long
from chacha11.media.unixfs.tree import Node, Tree
from chacha11.media.unixfs.volume import Sink, Volume
from chacha11.media.window import Window
from chacha11.systems.research.edition import HOME, Edition


@dataclass
class Disk:
    places: Mapping[str, int]  # as an Edition has them
    volumes: dict[str, Volume]  # likewise, by where they are mounted
    size: int
    boot_block: bytes = b""

    @classmethod
    def system(cls, edition: Edition, image: bytes | Window) -> Self:
        return cls._read(edition.layout, edition.places, image)

    @classmethod
    def home(cls, edition: Edition, image: bytes | Window) -> Self:
        return cls._read(edition.layout, {HOME: edition.home.offset}, image)

    @classmethod
    def new_home(cls, edition: Edition, time: int, blocks: int | None = None) -> Self:
        home = edition.home
        volume = Volume.new(edition.layout, blocks or home.blocks, home.inodes, time)
        return cls({HOME: home.offset}, {HOME: volume}, home.offset + volume.size)

    @classmethod
    def _read(cls, layout: Layout, places: Mapping[str, int], image: bytes | Window) -> Self:
        def beyond(at: int) -> memoryview | Window:
            return image.beyond(at) if isinstance(image, Window) else memoryview(image)[at:]

        volumes = {top: Volume.read(layout, beyond(at)) for top, at in places.items()}
        return cls(places, volumes, len(image), image[0 : layout.block])

    @property
    def repaired(self) -> bool:
        return any(volume.repaired for volume in self.volumes.values())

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

        def lay(at: int, piece: bytes) -> None:
            image[at : at + len(piece)] = piece

        self._write(lay)
        return bytes(image)

    def save(self, path: Path) -> None:
        """All or nothing."""
        with file_errors(path), atomic_write(path, 0o600) as (fd, _):
            self.overwrite(fd)

    def overwrite(self, fd: int) -> None:
        """For an image that nobody keeps. Its zeros take no room on the host."""

        def lay(at: int, piece: bytes) -> None:
            os.lseek(fd, at, os.SEEK_SET)
            write_all(fd, [piece])

        os.ftruncate(fd, 0)
        self._write(lay)
        os.ftruncate(fd, self.size)

    def _write(self, sink: Sink) -> None:
        def shifted(start: int) -> Sink:
            return lambda at, piece: sink(start + at, piece)

        sink(0, self.boot_block)
        for top, volume in self.volumes.items():
            volume.write(shifted(self.places[top]))


def set_clock(edition: Edition, path: Path, time: int) -> None:
    """The kernel starts its clock from the root's superblock."""
    with file_errors(path), path.open("r+b") as file:
        file.seek(SUPERBLOCK * edition.layout.block + edition.layout.time_at)
        file.write(long(time))
