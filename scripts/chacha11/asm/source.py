"""Source text as numbered lines, and the error that points at one."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from chacha11.errors import Error

_SYNC = re.compile(r'#line (\d+)(?: "(.*)")?')


class Line(NamedTuple):
    file: str
    number: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.number}"


class BuildError(Error):
    """A program cannot be built.  Each line of the message begins with its place."""

    status = 2


class StatementError(Exception):
    """Something is wrong with a statement; whoever knows its line makes this a BuildError."""


def split(file: str, text: str) -> list[Line]:
    return [Line(file, number, line) for number, line in enumerate(text.split("\n"), 1)]


def read(root: Path, file: str, platform: str | None = None) -> list[Line]:
    """The lines of root/file; those of an .m4 file are expanded, and keep their origin."""
    if file.endswith(".m4"):
        return list(_follow_sync_lines(file, _m4(root, file, platform)))
    try:
        text = (root / file).read_bytes().decode("latin-1")
    except OSError as error:
        raise BuildError(f"{file}: {error.strerror}") from None
    lines = split(file, text)
    if lines[-1].text:
        raise BuildError(f"{lines[-1]}: no newline at the end; as(1) would run into the next file")
    return lines


def _m4(root: Path, file: str, platform: str | None) -> str:
    # -G turns off what 2.11BSD's m4 lacks, -E makes warnings fatal, -s says where lines came from.
    argv = ["m4", "-G", "-E", "-s", *[f"-DPLATFORM={platform}"] * bool(platform), file]
    try:
        done = subprocess.run(argv, cwd=root, stdin=subprocess.DEVNULL, capture_output=True)
    except FileNotFoundError:
        raise BuildError(f"{file}: m4 is not installed; try: sudo apt-get install m4") from None
    if done.returncode:
        raise BuildError(done.stderr.decode("latin-1").strip() or f"{file}: m4 failed")
    return done.stdout.decode("latin-1")


def _follow_sync_lines(file: str, text: str) -> Iterator[Line]:
    number = 1
    for line in text.split("\n"):
        if sync := _SYNC.fullmatch(line):
            number, file = int(sync[1]), sync[2] or file
        else:
            yield Line(file, number, line)
            number += 1
