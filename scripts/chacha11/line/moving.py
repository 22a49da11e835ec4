"""The caller's jobs of putting and getting files and directories."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from tqdm import tqdm

from chacha11.line.asking import accepted
from chacha11.line.caller import Call
from chacha11.line.failures import NOT_PLAIN, NOT_UNDERSTOOD, JobError, job_errors
from chacha11.line.folder import Folder, plain
from chacha11.line.messages import (
    DATA,
    EMPTY,
    END,
    ENTER,
    EXECUTABLE,
    FILE,
    GET_ANY,
    LEAVE,
    LIST,
    NO,
    PUT,
    PUT_EXECUTABLE,
    SIZE,
    content,
    expect,
)
from chacha11.line.user import one_line

_TOO_OLD = "the far end is too old to move a directory"
_UNKNOWN = NO + NOT_UNDERSTOOD.encode()

_Move = Callable[[Folder, str, str], None]  # given a name in a folder, and its path for the user


class Mover:
    """Moves each file that is named, and all below a directory. A failure stops nothing else."""

    def __init__(
        self, call: Call, folder: Folder, report: Callable[[str], None], progress: bool = False
    ) -> None:
        self._call, self._top, self._report, self._progress = call, folder, report, progress
        self._all_moved = True

    def put(self, paths: Iterable[str]) -> bool:
        """Return whether all has been moved."""
        self._each(self._put, self._top, map(_without_slash, paths))
        return self._all_moved

    def get(self, names: Iterable[str]) -> bool:
        """The same."""
        self._each(self._get, self._top, map(_without_slash, names))
        return self._all_moved

    def _each(self, move: _Move, folder: Folder, names: Iterable[str], above: str = "") -> None:
        for name in names:
            with self._reporting(above + name):
                move(folder, name, above + name)

    def _put(self, folder: Folder, path: str, shown: str) -> None:
        name, named = plain(os.fsencode(os.path.basename(path))), folder is self._top
        if folder.has_directory(path, follow=named):
            inner = folder.entering(path, follow=named)
            if (reply := self._call.ask(ENTER + name.encode())) == _UNKNOWN:
                raise JobError(_TOO_OLD)
            expect(accepted(reply), EMPTY)
            with self._inside(shown):
                self._each(self._put, inner, inner.names(), f"{shown}/")
            return
        with folder.sending(path, served=False) as file:
            letter = PUT_EXECUTABLE if file.executable else PUT
            expect(self._begin(letter, SIZE.pack(file.size) + name.encode()), EMPTY)
            with self._bar(name, file.size) as bar:
                while data := file.read(self._call.payload.size):
                    expect(self._ask(DATA + data), EMPTY)
                    bar.update(len(data))
        expect(self._ask(END), EMPTY)

    def _get(self, folder: Folder, name: str, shown: str) -> None:
        if not folder.has_directory(plain(os.fsencode(name))):
            folder.require_vacant(name)
        if (reply := self._begin(GET_ANY, name.encode())) == ENTER:
            with self._inside(shown):
                self._each(self._get, folder.making(name.encode()), self._listing(), f"{shown}/")
            return
        executable = reply.startswith(EXECUTABLE)
        (size,) = SIZE.unpack(content(reply, EXECUTABLE if executable else FILE, SIZE.size))
        with folder.receiving(name.encode()) as file:
            file.expect(size, executable)
            with self._bar(name, size) as bar:
                while (reply := self._ask(EMPTY)) != END:
                    file.write(data := content(reply, DATA))
                    bar.update(len(data))

    def _listing(self) -> Iterator[str]:
        while (reply := self._ask(LIST)) != END:
            yield os.fsdecode(content(reply, DATA))

    def _begin(self, letter: bytes, argument: bytes) -> bytes:
        """An answerer that does not understand a lower-case letter is asked with the capital."""
        reply = self._call.ask(letter + argument)
        if reply == _UNKNOWN and letter.islower():
            reply = self._call.ask(letter.upper() + argument)
            if reply == NO + NOT_PLAIN.encode():
                raise JobError(f"{NOT_PLAIN}, and {_TOO_OLD}")
        return accepted(reply)

    def _ask(self, request: bytes) -> bytes:
        return accepted(self._call.ask(request))

    @contextmanager
    def _inside(self, shown: str) -> Iterator[None]:
        """The far end has entered a directory, and must leave it even if this end fails."""
        with self._reporting(shown):
            yield
        expect(self._ask(LEAVE), EMPTY)

    @contextmanager
    def _reporting(self, shown: str) -> Iterator[None]:
        try:
            with job_errors():
                yield
        except JobError as failure:
            self._report(f"{one_line(os.fsencode(shown))}: {failure}")
            self._all_moved = False

    def _bar(self, name: str, size: int) -> "tqdm[NoReturn]":
        hidden = not self._progress
        return tqdm(
            desc=name, total=size, unit="B", unit_scale=True, unit_divisor=1024, disable=hidden
        )


def _without_slash(path: str) -> str:
    return path.rstrip("/") or path[:1]
