"""The answerer's end of the protocol: it replies to each frame, and has no time-outs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from chacha11.line import frames, handshake
from chacha11.line.failures import (
    CutShortError,
    HungUpError,
    QuitError,
    WrongKeyError,
    disconnect_error,
)
from chacha11.line.handshake import TAG_BYTES, NoiseParams, Transport
from chacha11.line.messages import ABORT, BYE, EMPTY, PayloadSize
from chacha11.line.ports import Port
from chacha11.line.serving import Server

_AGAIN = frames.encode(frames.AGAIN)


@dataclass
class _Pending:
    hello: bytes
    welcome: bytes
    transport: Transport


@dataclass
class _Live:
    transport: Transport
    payload: PayloadSize = field(default_factory=PayloadSize)
    last_tag: bytes = b""
    last_reply: bytes = b""
    last_frame: bytes = b""  # that reply, as it was sent
    repeated: bool = False


class Answerer:
    def __init__(
        self, port: Port, params: NoiseParams, server: Server, report: Callable[[str], None]
    ) -> None:
        self._port, self._params, self._server, self._report = port, params, server, report
        self._pending: _Pending | None = None
        self._live: _Live | None = None
        self._rejected_hello = b""  # the latest hello under a wrong key
        self._goodbye: dict[bytes, bytes] = {}  # if the latest call has ended: BYE, and its reply

    def run(self, stay: bool = False) -> None:
        """Serve until a caller sends BYE; or with `stay`, for as long as the line lasts."""
        reader = frames.Reader(frames.FROM_CALLER)
        try:
            while True:
                for frame in reader.feed(self._port.read()):
                    respond = self._hello if frame.mark == frames.HELLO else self._request
                    if response := respond(frame.body):
                        self._port.write(response)
                    if self._goodbye and not stay:
                        return
        except (HungUpError, QuitError) as cause:
            if stay or not self._goodbye:
                raise disconnect_error(cause, in_call=self._live is not None) from None
        finally:
            self._server.end_call()
            if self._live:
                with suppress(HungUpError):
                    self._port.write(frames.encode(frames.REPLY, self._live.transport.seal(ABORT)))

    def _hello(self, hello: bytes | None) -> bytes:
        if hello is None or not handshake.checksum_ok(hello):
            return _AGAIN
        if not (self._pending and self._pending.hello == hello):
            if not (answer := handshake.answer(self._params, hello)):
                if hello != self._rejected_hello:
                    self._report(str(WrongKeyError()))
                self._rejected_hello = hello
                return frames.encode(frames.WRONG_KEY, handshake.check_of(hello))
            self._pending = _Pending(hello, *answer)
        return frames.encode(frames.WELCOME, self._pending.welcome)

    def _request(self, sealed: bytes | None) -> bytes:
        live, pending = self._live, self._pending
        if sealed in self._goodbye:
            return self._goodbye[sealed]
        if sealed and live:
            if sealed[-TAG_BYTES:] == live.last_tag:
                live.repeated = True
                return live.last_frame
            if (request := live.transport.open(sealed)) is not None:
                return self._act(live, request, sealed)
        if sealed and pending and (request := pending.transport.open(sealed)) is not None:
            self._drop()
            self._live, self._pending, self._goodbye = _Live(pending.transport), None, {}
            return self._act(self._live, request, sealed)
        return _AGAIN if live or pending else b""

    def _act(self, live: _Live, request: bytes, sealed: bytes) -> bytes:
        if request == ABORT:
            self._drop()
            return b""
        if request == BYE:
            self._live = None
            self._server.end_call()
            self._goodbye[sealed] = frames.encode(frames.REPLY, live.transport.seal(EMPTY))
            return self._goodbye[sealed]
        live.payload.adapt(live.last_reply, live.repeated)
        live.last_reply = self._server.serve(request, live.payload)
        live.last_frame = frames.encode(frames.REPLY, live.transport.seal(live.last_reply))
        live.last_tag, live.repeated = sealed[-TAG_BYTES:], False
        return live.last_frame

    def _drop(self) -> None:
        if self._live:
            self._live = None
            self._server.end_call()
            self._report(str(CutShortError()))
