"""The caller's end of the protocol: it sends a frame, and repeats it until it is answered."""

import enum
import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from chacha11.line import frames, handshake
from chacha11.line.failures import (
    CutShortError,
    HungUpError,
    QuitError,
    WrongKeyError,
    disconnect_error,
)
from chacha11.line.frames import Frame
from chacha11.line.handshake import TAG_BYTES, Greeting, NoiseParams, Transport
from chacha11.line.messages import ABORT, BYE, PayloadSize
from chacha11.line.ports import Port
from chacha11.line.timing import Timing

_BYE_TRIES = 5

_Answer = TypeVar("_Answer")


class _Verdict(enum.Enum):
    """What to do about a frame that is not the expected answer."""

    REPEAT = enum.auto()
    IGNORE = enum.auto()


class _Retransmitter:
    """Resends a frame until it is answered. All the protocol's time-outs are here."""

    def __init__(self, port: Port, timing: Timing) -> None:
        self._port, self._timing = port, timing
        self._reader = frames.Reader(frames.FROM_ANSWERER)
        self._arrived: deque[Frame] = deque()
        self._longest_silence = 0.0
        self.wait = timing.silence
        self.tries = 0  # times that the latest frame was sent

    def send_until_answered(
        self,
        frame: bytes,
        classify: Callable[[Frame], _Answer | _Verdict],
        max_wait: float,
        max_tries: float = math.inf,
    ) -> _Answer:
        """Return the first answer that `classify` accepts. A time-out raises HungUpError."""
        timing, timed_out = self._timing, False
        deadline = timing.clock() + timing.timeout
        self.tries, self._longest_silence = 0, 0.0
        while self.tries < max_tries and timing.clock() < deadline:
            self._port.write(frame)
            self.tries += 1
            for arrival in self._until_silence(self._port.sending_time(frame), deadline):
                verdict = classify(arrival)
                if not isinstance(verdict, _Verdict):
                    if not timed_out:
                        self.wait = min(timing.silence + 2 * self._longest_silence, max_wait)
                    return verdict
                if verdict is _Verdict.REPEAT:
                    deadline -= timing.prompt_repeat
                    break
            else:
                timed_out = True
                self.wait = min(2 * self.wait, max_wait)
        raise HungUpError

    def _until_silence(self, sending_time: float, deadline: float) -> Iterator[Frame]:
        clock = self._timing.clock
        heard = clock() + sending_time
        while True:
            while self._arrived:
                yield self._arrived.popleft()
            growth = self._reader.growth
            self._arrived.extend(self._reader.feed(self._port.read()))
            now = clock()
            if self._arrived or self._reader.growth != growth:
                self._longest_silence = max(self._longest_silence, now - heard)
                heard = max(heard, now)
            if now >= min(heard + self.wait, deadline):
                while self._arrived:  # which came at the last moment
                    yield self._arrived.popleft()
                return


class Call:
    """A call whose handshake is complete."""

    def __init__(self, port: Port, params: NoiseParams, timing: Timing) -> None:
        self._port, self.timing = port, timing
        self._retransmitter = _Retransmitter(port, timing)
        self._greeting = Greeting(params)
        hello = frames.encode(frames.HELLO, self._greeting.hello)
        self._transport = self._retransmitter.send_until_answered(
            hello, self._welcome, timing.longest_for_hello
        )
        self._retransmitter.wait = timing.silence  # the handshake says nothing about the line
        self._last_tag = b""
        self._over = False
        self.payload = PayloadSize()

    def ask(self, request: bytes) -> bytes:
        """Send a request, and return the reply."""
        max_wait = self.timing.longest_for_request
        reply = self._retransmitter.send_until_answered(self._frame(request), self._reply, max_wait)
        self.payload.adapt(request, self._retransmitter.tries > 1)
        return reply

    def close(self) -> None:
        """Send BYE. The work is already done, so a failure is ignored."""
        self._over = True
        with suppress(HungUpError, QuitError, CutShortError):
            self._retransmitter.send_until_answered(
                self._frame(BYE), self._reply, self._retransmitter.wait, _BYE_TRIES
            )

    def abort(self) -> None:
        if not self._over:
            with suppress(HungUpError):
                self._port.write(self._frame(ABORT))

    def _frame(self, request: bytes) -> bytes:
        return frames.encode(frames.REQUEST, self._transport.seal(request))

    def _welcome(self, frame: Frame) -> Transport | _Verdict:
        if frame == Frame(frames.WRONG_KEY, handshake.check_of(self._greeting.hello)):
            raise WrongKeyError
        if frame.mark == frames.WELCOME and frame.body:
            return self._greeting.accept(frame.body) or _Verdict.REPEAT
        if frame.mark == frames.REPLY and frame.body:  # of an earlier call
            return _Verdict.IGNORE
        return _Verdict.REPEAT

    def _reply(self, frame: Frame) -> bytes | _Verdict:
        if frame.body is None or frame.mark == frames.AGAIN:
            return _Verdict.REPEAT
        if frame.mark == frames.WELCOME:
            whole = handshake.checksum_ok(frame.body, self._greeting.hello)
            return _Verdict.IGNORE if whole else _Verdict.REPEAT
        if frame.mark == frames.WRONG_KEY or frame.body[-TAG_BYTES:] == self._last_tag:
            return _Verdict.IGNORE
        if (reply := self._transport.open(frame.body)) is None:
            return _Verdict.REPEAT
        self._last_tag = frame.body[-TAG_BYTES:]
        if reply == ABORT:
            self._over = True
            raise CutShortError
        return reply


@contextmanager
def calling(port: Port, params: NoiseParams, timing: Timing) -> Iterator[Call]:
    """A call that ends with BYE if the block succeeds, and otherwise with ABORT."""
    call = None
    try:
        call = Call(port, params, timing)
        yield call
        call.close()
    except (HungUpError, QuitError) as cause:
        raise disconnect_error(cause, in_call=call is not None) from None
    finally:
        if call:
            call.abort()
