"""`chacha11 tape`: bytes to a SIMH tape image and back, exactly."""

import os
from collections.abc import Iterator
from contextlib import closing
from typing import BinaryIO

from chacha11 import streams
from chacha11.errors import RefusedError, UsageError, blame
from chacha11.media import magtape
from chacha11.stdio import note


def convert(source: str, output: str, decode: bool, skip: int | None) -> None:
    if skip is not None and (skip < 0 or not decode):
        raise UsageError("--skip goes with -d, and takes a number of files")
    with closing(streams.Source(source)) as opened:
        streams.check_target(output, opened, None)
        if not decode and streams.is_terminal(output):
            raise UsageError("a tape image is not for a terminal; name a file with -o")
        private = not opened.status.st_mode & 0o044
        with os.fdopen(opened.fileno(), "rb", closefd=False) as file:
            chunks = _one_file(file, opened.name, skip) if decode else magtape.framed(file)
            streams.write(output, _blamed(chunks, opened.name), private=private)


def _one_file(image: BinaryIO, name: str, skip: int | None) -> Iterator[bytes]:
    """Two marks in a row end a tape: what lies beyond them is left from an earlier use."""
    for number in range((skip or 0) + 1):
        empty = True
        for record in magtape.records(image):
            empty = False
            if number == (skip or 0):
                yield record
        if empty and number:
            raise RefusedError(f"the tape has only {number} file{'s' * (number > 1)}")
    if skip is None and _has_more(image):
        note(f"{name}: more files follow the first; --skip 1 gives the next")


def _has_more(image: BinaryIO) -> bool:
    try:
        return any(magtape.records(image))
    except RefusedError:
        return False


def _blamed(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    try:
        with blame(name):
            yield from chunks
    except RefusedError as cause:
        raise RefusedError(f"{name}: {cause}") from None
