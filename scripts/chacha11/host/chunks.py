"""Reading a stream that arrives in pieces of any size, in constant memory."""

from collections.abc import Iterable, Iterator


class Chunks:
    """A buffered reader. Iterating over it yields the unread data."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._held = bytearray()

    def __iter__(self) -> Iterator[bytes]:
        while self._held or self._more():
            yield self.read(len(self._held))

    def peek(self, size: int) -> bytes:
        """The next `size` bytes: fewer only at the end."""
        while len(self._held) < size and self._more():
            pass
        return bytes(self._held[:size])

    def read(self, size: int) -> bytes:
        data = self.peek(size)
        del self._held[:size]
        return data

    def until(self, marker: bytes) -> Iterator[bytes]:
        """All that comes before `marker`, which stays unread, or before the end."""
        while (at := self._held.find(marker)) < 0:
            yield self.read(max(len(self._held) - len(marker) + 1, 0))
            if not self._more():
                at = len(self._held)
                break
        yield self.read(at)

    def skip_past(self, marker: bytes) -> bool:
        for _ in self.until(marker):
            pass
        return self.read(len(marker)) == marker

    def _more(self) -> bool:
        chunk = next(self._chunks, b"")
        self._held += chunk
        return bool(chunk)
