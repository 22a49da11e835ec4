"""`chacha11 tape`: bytes to a SIMH tape image and back, exactly."""

import itertools
from collections.abc import Iterator
from contextlib import closing

from chacha11.errors import RefusedError, UsageError
from chacha11.host import streams
from chacha11.host.chunks import Chunks
from chacha11.host.stdio import note
from chacha11.media import magtape


def convert(source: str, output: str, decode: bool, skip: int | None) -> None:
    if skip is not None and (skip < 0 or not decode):
        raise UsageError("--skip goes with -d, and takes a number of files")
    with closing(streams.Source(source)) as opened:
        streams.check_target(output, opened, None)
        if not decode and streams.is_terminal(output):
            raise UsageError("a tape image is not for a terminal; name a file with -o")
        private = not opened.status.st_mode & 0o044
        data = Chunks(opened)
        chunks = _decoded(data, opened.name, skip) if decode else magtape.framed(data)
        streams.write(output, chunks, private=private)


def _decoded(image: Chunks, name: str, skip: int | None) -> Iterator[bytes]:
    try:
        yield from _one_file(magtape.any_blocks(image, name), name, skip)
    except RefusedError as cause:
        raise RefusedError(f"{name}: {cause}") from None


def _one_file(blocks: Iterator[magtape.Block], name: str, skip: int | None) -> Iterator[bytes]:
    """Two marks in a row end a tape: what lies beyond them is left from an earlier use."""
    for number in range((skip or 0) + 1):
        empty, wanted = True, number == (skip or 0)
        for record in magtape.one_file(blocks, wanted=wanted):
            empty = False
            if wanted:
                yield record
        if empty and number:
            raise RefusedError(f"the tape has only {number} file{'s' * (number > 1)}")
    if skip is None and _has_more(blocks, vouched_for=not empty):
        note(f"{name}: more files follow the first; --skip 1 gives the next")


def _has_more(blocks: Iterator[magtape.Block], vouched_for: bool) -> bool:
    """Junk after a good record and a mark may be a footer. A mark alone does not prove a tape."""
    try:
        return any(block.data or block.bad for block in itertools.islice(blocks, 1))
    except RefusedError:
        if vouched_for:
            return False
        raise
