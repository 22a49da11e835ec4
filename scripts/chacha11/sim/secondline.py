"""A simulator with a second DL11, at 176500 and vector 300, whose far end is a socket of ours.

SIMH offers such a line only by telnet, on every interface, so it runs in a network namespace.
Whatever takes a `Simulator` takes `WiredConsole`, or `partial(WiredConsole, rate=FAST_RATE)`.
"""

import select
import socket
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pexpect

from chacha11.sim.clock import TRUE_RATE, HurriedConsole
from chacha11.sim.network import spawn_isolated
from chacha11.sim.simh import find_simulator

FAST_RATE = 2400  # characters a second
USUAL_BAUD = 2400  # for a person, who needs a caller to wait a while
BAUDS = (600, 1200, 2400, 4800, 9600, 19200, 38400)

_PORT = 2311
_DL11 = ("set dli enabled", "set dli lines=1", "set dlo0 8b", f"attach dli {_PORT}")
_GREETING_END = b"\r\n\n"
_IAC = b"\xff"  # telnet doubles it; after the greeting SIMH uses no other escape


def rate_of(baud: int) -> int:
    """A character has a start bit, eight bits and a stop bit."""
    return baud // 10


class WiredConsole(HurriedConsole):
    """A `Console`, and `line`: a socket that carries the line's bytes as they are, both ways.

    SIMH 3.8 takes one character from the line at each tick of the clock, and nothing else sets
    that pace. So `rate`, in characters a second, is the clock's too: at 600 the machine's time-outs
    pass in a tenth of their time. Later versions need no such help, and `rate` is ignored.
    What the machine sends is never held up. Closing `line` leaves it a dead line.
    """

    def __init__(
        self, cwd: Path, commands: Sequence[str] = (), timeout: float = 60, rate: int = TRUE_RATE
    ) -> None:
        if not TRUE_RATE <= rate < 1 << 16:
            raise ValueError(f"a line cannot pass {rate} characters a second")
        self._pumps: list[threading.Thread] = []
        super().__init__(cwd, commands, timeout, rate)

    def close(self) -> None:
        super().close()
        for end in self._telnet, self._plain:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        for pump in self._pumps:
            pump.join()
        for end in self._telnet, self._plain, self.line:
            end.close()

    def _spawn(self, cwd: Path) -> "pexpect.spawn[bytes]":
        child, self._telnet = spawn_isolated([find_simulator()], cwd)
        self._plain, self.line = socket.socketpair()
        return child

    def _prepare(self) -> None:
        super()._prepare()
        for command in _DL11:
            self.command(command)
        try:
            self._telnet.connect(("127.0.0.1", _PORT))
        except OSError:
            raise self.failure("the simulator has no second line") from None
        self._telnet.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._await_greeting()
        for work in self._to_machine, self._from_machine:
            self._pumps.append(pump := threading.Thread(target=work, daemon=True))
            pump.start()

    def _await_greeting(self) -> None:
        """SIMH answers only while the machine runs, and until then drops what that sends."""
        self.command("deposit 0 777")
        greeting, deadline = b"", time.monotonic() + self.timeout
        while not greeting.endswith(_GREETING_END):
            if time.monotonic() > deadline:
                raise self.failure("the second line does not answer")
            self.command("step 20000")
            if select.select([self._telnet], [], [], 0.01)[0]:
                greeting += self._telnet.recv(4096)
        self.command("deposit 0 0")

    def _to_machine(self) -> None:
        with suppress(OSError):
            while data := self._plain.recv(4096):
                self._telnet.sendall(data.replace(_IAC, 2 * _IAC))

    def _from_machine(self) -> None:
        half = b""  # of a doubled IAC
        with suppress(OSError):
            while data := self._telnet.recv(4096):
                # SIMH writes each character by itself, and holds the next until that has its ACK.
                self._telnet.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
                data = half + data
                half = _IAC * (data.count(_IAC) % 2)
                with suppress(ConnectionError):
                    self._plain.sendall(data.removesuffix(half).replace(2 * _IAC, _IAC))
        with suppress(OSError):
            self._plain.shutdown(socket.SHUT_WR)
