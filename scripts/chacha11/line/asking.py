"""The caller's jobs."""

import os
from collections.abc import Callable, Iterable
from typing import NoReturn

from tqdm import tqdm

from chacha11.line.caller import Call
from chacha11.line.failures import JobError, job_errors
from chacha11.line.folder import Folder, plain
from chacha11.line.messages import (
    DATA,
    EMPTY,
    END,
    FILE,
    GET,
    NO,
    PUT,
    RUN,
    SIZE,
    STATUS,
    TALK,
    WARNING,
    content,
    expect,
)
from chacha11.line.user import Keyboard, Screen, one_line


def put(call: Call, folder: Folder, progress: bool, path: str) -> None:
    name = plain(os.fsencode(os.path.basename(path)))
    with folder.sending(path, served=False) as file:
        expect(_ask(call, PUT + SIZE.pack(file.size) + name.encode()), EMPTY)
        with _bar(name, file.size, progress) as bar:
            while data := file.read(call.payload.size):
                expect(_ask(call, DATA + data), EMPTY)
                bar.update(len(data))
    expect(_ask(call, END), EMPTY)


def get(call: Call, folder: Folder, progress: bool, name: str) -> None:
    with folder.receiving(os.fsencode(name)) as file:
        file.expect(*SIZE.unpack(content(_ask(call, GET + name.encode()), FILE, SIZE.size)))
        with _bar(name, file.left, progress) as bar:
            while (reply := _ask(call, EMPTY)) != END:
                file.write(data := content(reply, DATA))
                bar.update(len(data))


def each(move: Callable[[str], None], names: Iterable[str], report: Callable[[str], None]) -> bool:
    """Transfer each file, and return whether all succeeded. A failure does not stop the rest."""
    all_moved = True
    for name in names:
        try:
            with job_errors():
                move(name)
        except JobError as failure:
            report(f"{one_line(os.fsencode(name))}: {failure}")
            all_moved = False
    return all_moved


def run(call: Call, command: bytes, output: Screen, errors: Screen) -> int:
    """Run a command at the far end, and return its exit status."""
    expect(_ask(call, RUN + command), EMPTY)
    while not (reply := _ask(call, EMPTY)).startswith(STATUS):
        if reply.startswith(WARNING):
            errors.pass_on(content(reply, WARNING))
        elif reply != EMPTY:
            output.pass_on(content(reply, DATA))
    return content(reply, STATUS, 1)[0]


def talk(call: Call, keyboard: Keyboard, screen: Screen) -> None:
    expect(_ask(call, TALK), EMPTY)
    reply = EMPTY
    while True:
        wait = call.timing.poll_interval if reply == EMPTY else 0
        if not keyboard.ended and (text := keyboard.read(call.payload.size, wait)):
            expect(reply := _ask(call, DATA + text), EMPTY)
            continue
        reply = _ask(call, EMPTY)
        if reply == END or (reply == EMPTY and keyboard.ended):
            return
        if reply != EMPTY:
            screen.show(content(reply, DATA))


def _ask(call: Call, request: bytes) -> bytes:
    reply = call.ask(request)
    if reply.startswith(NO):
        raise JobError(f"the far end says: {one_line(reply[1:])}")
    return reply


def _bar(name: str, size: int, shown: bool) -> "tqdm[NoReturn]":
    return tqdm(
        desc=name, total=size, unit="B", unit_scale=True, unit_divisor=1024, disable=not shown
    )
