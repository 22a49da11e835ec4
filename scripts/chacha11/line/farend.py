"""What the far end of a line would send to line11, computed beforehand for a trace.

A traced program cannot wait for a live peer. But with no jitter, one seed always gives
one ephemeral key, so a first run shows all that the far end needs to know.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

from chacha11.line import frames, handshake
from chacha11.line.handshake import Greeting, NoiseParams, Transport
from chacha11.systems.pack.machine import PackMachine


class FarEnd:
    """The peer of a line11 that has these files, of which "key" holds `key`."""

    def __init__(self, programs: Path, key: bytes, files: Mapping[str, bytes]) -> None:
        self._machine = PackMachine("11/40", "eis", programs)
        self._params, self._files = NoiseParams.from_key(key), files
        self._ephemeral = key[::-1]  # fixed, so that the same inputs give the same bytes

    def calling(self, requests: Iterable[bytes]) -> bytes:
        """A hello, and these requests."""
        greeting = Greeting(self._params, self._ephemeral)
        hello = frames.encode(frames.HELLO, greeting.hello)
        transport = greeting.accept(self._first_frame(frames.WELCOME, [], hello))
        assert transport, "line11 has another key"
        return hello + _sealed(frames.REQUEST, transport, requests)

    def answering(self, replies: Iterable[bytes]) -> bytes:
        """A welcome, and these replies."""
        hello = self._first_frame(frames.HELLO, ["-g", "file"], b"")
        answer = handshake.answer(self._params, hello, self._ephemeral)
        assert answer, "line11 has another key"
        welcome, transport = answer
        return frames.encode(frames.WELCOME, welcome) + _sealed(frames.REPLY, transport, replies)

    def _first_frame(self, mark: bytes, flags: list[str], stdin: bytes) -> bytes:
        """Run line11, and return the body of its first frame with this mark."""
        result = self._machine.run(["line11", "-k", "key", *flags], stdin, self._files)
        found = frames.Reader(mark).feed(result.stdout)
        assert found and found[0].body, result.stderr
        return found[0].body


def _sealed(mark: bytes, transport: Transport, messages: Iterable[bytes]) -> bytes:
    return b"".join(frames.encode(mark, transport.seal(each)) for each in messages)
