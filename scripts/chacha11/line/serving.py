"""The answerer's jobs. Each yields a reply, is sent the next request, and returns the last."""

import time
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field

from chacha11.line import shell
from chacha11.line.failures import NOT_UNDERSTOOD, JobError, job_errors
from chacha11.line.folder import Folder, plain
from chacha11.line.messages import (
    DATA,
    EMPTY,
    END,
    FILE,
    GET,
    MAX_BYTES,
    NO,
    PUT,
    RUN,
    SIZE,
    STATUS,
    TALK,
    PayloadSize,
    content,
    expect,
)
from chacha11.line.timing import Timing
from chacha11.line.user import Keyboard, Screen

Job = Generator[bytes, bytes, bytes]


@dataclass
class Server:
    """What is offered to callers, and the job that is under way."""

    timing: Timing
    folder: Folder | None = None
    runs_commands: bool = False
    person: tuple[Keyboard, Screen] | None = None
    _job: Job | None = field(default=None, init=False)

    def serve(self, request: bytes, payload: PayloadSize) -> bytes:
        """Handle a request, and return the reply."""
        starts = {PUT: self._put, GET: self._get, RUN: self._run, TALK: self._talk}
        try:
            with job_errors():
                if start := starts.get(request[:1]):
                    self.abandon()
                    self._job = start(request[1:], payload)
                    return next(self._job)
                if self._job is None:
                    raise JobError(NOT_UNDERSTOOD)
                return self._job.send(request)
        except StopIteration as finished:
            self._job = None
            return bytes(finished.value)
        except JobError as refusal:
            self._job = None
            return NO + str(refusal).encode("ascii", "replace")[:MAX_BYTES]

    def abandon(self) -> None:
        job, self._job = self._job, None
        if job:
            with suppress(OSError):  # a draft that cannot be removed is no reason to stop
                job.close()

    def _served(self) -> Folder:
        if self.folder is None:
            raise JobError("files are not served here")
        return self.folder

    def _put(self, argument: bytes, _: PayloadSize) -> Job:
        folder = self._served()
        if len(argument) < SIZE.size:
            raise JobError(NOT_UNDERSTOOD)
        with folder.receiving(argument[SIZE.size :]) as file:
            file.expect(*SIZE.unpack_from(argument))
            while (request := (yield EMPTY)) != END:
                file.write(content(request, DATA))
        return EMPTY

    def _get(self, name: bytes, payload: PayloadSize) -> Job:
        with self._served().sending(plain(name), served=True) as file:
            expect((yield FILE + SIZE.pack(file.size)), EMPTY)
            while data := file.read(payload.size):
                expect((yield DATA + data), EMPTY)
        return END

    def _run(self, command: bytes, payload: PayloadSize) -> Job:
        if not self.runs_commands:
            raise JobError("commands are not run here")
        if b"\0" in command:
            raise JobError(NOT_UNDERSTOOD)
        with shell.running(command) as running:
            reply = EMPTY
            while not reply.startswith(STATUS):
                expect((yield reply), EMPTY)
                reply = running.poll(payload.size, self.timing.poll_interval)
        return reply

    def _talk(self, argument: bytes, payload: PayloadSize) -> Job:
        expect(argument, EMPTY)
        if self.person is None:
            raise JobError("nobody can talk here")
        keyboard, screen = self.person
        reply = EMPTY
        while True:
            request, reply = (yield reply), EMPTY
            if request != EMPTY:
                screen.show(content(request, DATA))
            elif text := keyboard.read(payload.size, self.timing.poll_interval):
                reply = DATA + text
            elif keyboard.ended:
                if keyboard.is_terminal:
                    return END
                time.sleep(self.timing.poll_interval)  # as it would have waited for more
