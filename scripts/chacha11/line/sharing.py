"""The answerer's jobs with files and directories."""

import os
from collections.abc import Iterator

from chacha11.line.failures import NOT_UNDERSTOOD, JobError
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
    MAX_BYTES,
    PUT_EXECUTABLE,
    SIZE,
    Job,
    PayloadSize,
    content,
    expect,
)

NOT_ROOT = "the root is not served; choose a directory with -d"


class Share:
    """What is served, if anything, and how far into it one call has gone."""

    def __init__(self, top: Folder | None) -> None:
        self._top = top
        self._entered: list[Folder] = []
        self._unlisted: dict[Folder, Iterator[str]] = {}

    def put(self, request: bytes, _: PayloadSize) -> Job:
        folder, argument = self._folder(), request[1:]
        if len(argument) < SIZE.size:
            raise JobError(NOT_UNDERSTOOD)
        with folder.receiving(argument[SIZE.size :]) as file:
            file.expect(SIZE.unpack_from(argument)[0], request.startswith(PUT_EXECUTABLE))
            while (request := (yield EMPTY)) != END:
                file.write(content(request, DATA))
        return EMPTY

    def get(self, request: bytes, payload: PayloadSize) -> Job:
        folder, name, takes_any = self._folder(), plain(request[1:]), request.startswith(GET_ANY)
        if takes_any and folder.has_directory(name):
            self._entered.append(self._parent().entering(name))
            return ENTER
        with folder.sending(name, served=True) as file:
            letter = EXECUTABLE if takes_any and file.executable else FILE
            expect((yield letter + SIZE.pack(file.size)), EMPTY)
            while data := file.read(payload.size):
                expect((yield DATA + data), EMPTY)
        return END

    def walk(self, request: bytes) -> bytes:
        """Reply to ENTER, LIST or LEAVE."""
        if request.startswith(ENTER):
            self._entered.append(self._parent().making(request[1:]))
            return EMPTY
        if request[1:] or not self._entered:
            raise JobError(NOT_UNDERSTOOD)
        if request == LEAVE:
            self._unlisted.pop(self._entered.pop(), None)
            return EMPTY
        if (folder := self._folder()) not in self._unlisted:
            self._unlisted[folder] = iter(folder.names())
        name = next(self._unlisted[folder], None)
        return END if name is None else DATA + os.fsencode(name)[:MAX_BYTES]

    def _folder(self) -> Folder:
        if self._top is None:
            raise JobError("files are not served here")
        return self._entered[-1] if self._entered else self._top

    def _parent(self) -> Folder:
        """All the system lies below the root, and new files could take it over."""
        if (folder := self._folder()).is_root():
            raise JobError(NOT_ROOT)
        return folder
