"""Temporary storage for input that cannot be read twice, or output that must wait."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from chacha11.errors import file_errors
from chacha11.systems.view import File

CHUNK = 1 << 16

_IN_MEMORY = 1 << 18  # so that a key, say, never touches the disk


class Spool:
    def __init__(self, store: IO[bytes]) -> None:
        self._store, self._end = store, 0

    def keep(self, mode: int, chunks: Iterable[bytes]) -> File:
        start = self._end
        for chunk in chunks:
            with _spool_errors():
                self._store.seek(self._end)
                self._end += self._store.write(chunk)
                self._store.flush()
        places = range(start, self._end, CHUNK)
        return File(mode, self._end - start, lambda: self._read(places))

    def _read(self, places: range) -> Iterator[bytes]:
        for at in places:
            with _spool_errors():
                self._store.seek(at)
                yield self._store.read(min(CHUNK, places.stop - at))


@contextmanager
def spooling() -> Iterator[Spool]:
    """Its file is unlinked, so nothing is left of it, however this process ends."""
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as store:
        try:
            yield Spool(store)
        finally:
            with suppress(OSError):  # closing tries a failed write again
                store.close()


@contextmanager
def _spool_errors() -> Iterator[None]:
    try:
        yield
    except OSError:
        with file_errors(tempfile.gettempdir()):
            raise
