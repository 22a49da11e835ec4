"""A part of a file that can be sliced like bytes, and is read only as it is sliced."""

import os
from dataclasses import dataclass, replace
from typing import BinaryIO, Self

from chacha11.errors import file_errors


@dataclass(frozen=True)
class Window:
    """Unlike a mapping of the file, it keeps nothing that it has read in memory."""

    file: BinaryIO
    start: int = 0

    def __len__(self) -> int:
        return max(os.fstat(self.file.fileno()).st_size - self.start, 0)

    def __getitem__(self, part: slice) -> bytes:
        """Both ends must be given."""
        try:
            return os.pread(self.file.fileno(), part.stop - part.start, self.start + part.start)
        except OSError:
            with file_errors(self.file.name):
                raise

    def beyond(self, offset: int) -> Self:
        return replace(self, start=self.start + offset)
