"""What an answerer offers, and the choice of a job."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from chacha11.errors import Error
from chacha11.line import shell
from chacha11.line.failures import NOT_UNDERSTOOD, JobError, job_errors
from chacha11.line.folder import Folder
from chacha11.line.messages import (
    DATA,
    EMPTY,
    END,
    ENTER,
    GET,
    GET_ANY,
    LEAVE,
    LIST,
    MAX_BYTES,
    NO,
    PUT,
    PUT_EXECUTABLE,
    RUN,
    STATUS,
    TALK,
    Job,
    PayloadSize,
    content,
    expect,
)
from chacha11.line.sharing import Share
from chacha11.line.timing import Timing
from chacha11.line.user import Keyboard, Screen


@dataclass
class Server:
    """What is offered to callers, and the job that is under way."""

    timing: Timing
    folder: Folder | None = None
    runs_commands: bool = False
    person: tuple[Keyboard, Screen] | None = None
    directory: Path = Path()  # where commands run
    _job: Job | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self._share = Share(self.folder)

    def serve(self, request: bytes, payload: PayloadSize) -> bytes:
        """Handle a request, and return the reply."""
        share = self._share
        starts = {PUT: share.put, PUT_EXECUTABLE: share.put, GET: share.get, GET_ANY: share.get}
        starts |= {RUN: self._run, TALK: self._talk}
        try:
            with job_errors():
                if request[:1] in (ENTER, LIST, LEAVE):
                    self._abandon()
                    return share.walk(request)
                if start := starts.get(request[:1]):
                    self._abandon()
                    self._job = start(request, payload)
                    return next(self._job)
                if self._job is None:
                    raise JobError(NOT_UNDERSTOOD)
                return self._job.send(request)
        except StopIteration as finished:
            self._job = None
            return bytes(finished.value)
        except (JobError, Error) as refusal:  # the latter from the keyboard or the screen
            self._job = None
            return NO + str(refusal).encode("ascii", "replace")[:MAX_BYTES]

    def end_call(self) -> None:
        """Leave nothing of it for the next."""
        self._abandon()
        self._share = Share(self.folder)

    def _abandon(self) -> None:
        job, self._job = self._job, None
        if job:
            with suppress(OSError):  # a draft that cannot be removed is no reason to stop
                job.close()

    def _run(self, request: bytes, payload: PayloadSize) -> Job:
        if not self.runs_commands:
            raise JobError("commands are not run here")
        if b"\0" in request:
            raise JobError(NOT_UNDERSTOOD)
        with shell.running(request[1:], self.directory) as running:
            reply = EMPTY
            while not reply.startswith(STATUS):
                expect((yield reply), EMPTY)
                reply = running.poll(payload.size, self.timing.poll_interval)
        return reply

    def _talk(self, request: bytes, payload: PayloadSize) -> Job:
        expect(request, TALK)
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
