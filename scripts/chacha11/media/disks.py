"""The kinds of disk that hold a pack, and how its blocks lie in an image of each."""

import itertools
import struct
from dataclasses import dataclass

BLOCK = 512
END_BLOCKS = 2  # of zeros, as tar ends an archive


@dataclass(frozen=True)
class Medium:
    """A disk that can hold a pack. src/monitor/media/NAME.s has the same sizes."""

    name: str
    drive: str  # SIMH's unit
    monitor: str  # the program that boots from it
    blocks: int
    boot_blocks: int
    sector: int = BLOCK  # the bytes that are written at once

    @property
    def limit(self) -> int:
        """The end of the archive's members."""
        return self.blocks - END_BLOCKS

    def to_image(self, blocks: bytes) -> bytes:
        """The whole disk, as a simulator or a copying program has it."""
        return blocks

    def to_blocks(self, image: bytes) -> bytes:
        """As many of the blocks as the image has."""
        return image[: self.blocks * BLOCK]

    @property
    def span(self) -> slice:
        """Where in an image the blocks lie. The rest is the drive's or the simulator's."""
        return slice(0, self.blocks * BLOCK)


class _Rl(Medium):
    """The last track lists the bad sectors, in ten copies of two blocks. An image has none."""

    def to_image(self, blocks: bytes) -> bytes:
        serial_number = struct.pack("<4H", 0, 1, 0, 0)
        return blocks + 10 * serial_number.ljust(2 * BLOCK, b"\xff")


class _Rx(Medium):
    """DEC's order: every second sector from track 1 on, and six later on each next track."""

    TRACKS, SECTORS = 77, 26

    @property
    def span(self) -> slice:
        return slice(self.SECTORS * self.sector, self.TRACKS * self.SECTORS * self.sector)

    def _places(self) -> list[slice]:
        starts = (
            (track + 1) * self.SECTORS + (2 * n + 2 * n // self.SECTORS + 6 * track) % self.SECTORS
            for track in range(self.TRACKS - 1)
            for n in range(self.SECTORS)
        )
        return [slice(start * self.sector, (start + 1) * self.sector) for start in starts]

    def to_image(self, blocks: bytes) -> bytes:
        image = bytearray(self.TRACKS * self.SECTORS * self.sector)
        for n, place in enumerate(self._places()):
            image[place] = blocks[n * self.sector : (n + 1) * self.sector]
        return bytes(image)

    def to_blocks(self, image: bytes) -> bytes:
        present = itertools.takewhile(lambda place: place.stop <= len(image), self._places())
        return b"".join(image[place] for place in present)


RK05 = Medium("rk05", "rk0", "monitor", blocks=203 * 2 * 12, boot_blocks=24)
RL02 = _Rl("rl02", "rl0", "monitor-rl02", blocks=(512 * 2 - 1) * 20, boot_blocks=24, sector=256)
RX01 = _Rx("rx01", "rx0", "monitor-rx01", 76 * 26 // 4, 24, sector=128)
MEDIA = (RK05, RL02, RX01)
