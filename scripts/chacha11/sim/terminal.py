"""Connect standard input and output to a running PDP-11's console.

A PDP-11 holds little unread input, and its drivers change or drop some.  So the keys pass through a
`Script` or a `Typist`, and this tells those what the machine is doing.
"""

import os
import re
import select
import sys
import termios
import time
import tty
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Protocol

from chacha11.errors import Error, file_errors
from chacha11.host import signals, stdio
from chacha11.sim.cable import LossyWriter
from chacha11.sim.keyboard import END_OF_FILE, INTERRUPT, Driver, Keyboard, Status
from chacha11.sim.script import Script
from chacha11.sim.simh import Console, failed_file, failed_tape
from chacha11.sim.typist import Typist

STDIN = 0
_FILL = b"\0\1\2\3\4\x11\x13\x7f"  # padding, signals to us and flow control: not for the user
_STOPPED = re.compile(rb"\r?\n([^\n]*), PC: \d+ [^\n]*\n(?:[^\n]*\n)?sim> $")
MAX_EOFS = 20  # give up on a program that keeps reading after so many
_STOP_KEYS = b"\x05\x85"  # with either parity
_LONGEST_BURST = 256
_FAST_POLL = 10_000  # instructions between looks at the keyboard
MIN_PAUSE, MAX_PAUSE = 0.002, 0.2


def interactive() -> bool:
    return os.isatty(STDIN)


def warn(message: str) -> None:
    """A line of its own, on a terminal that is raw."""
    print(f"\r\nchacha11: {message}", end="\r\n", file=sys.stderr)


class Door(Protocol):
    """By which other programs ask for the machine to be stopped for a moment."""

    @property
    def is_working(self) -> bool:
        """Whether the machine has something to finish for one of them."""

    def is_due(self) -> bool: ...

    def attend(self) -> None:
        """At `sim>`."""


class Terminal:
    """The console of a machine that is running.

    `status` is asked at `sim>` for the console's, and is told whether the CPU has nothing to do.
    `exit_messages` are what the machine may print to say that the session is over.
    `busy` is asked at `sim>` whether the system has work to do, though its CPU waits.
    `panic_address` holds a word that is 0 unless the system has crashed, and only idles.
    `port` is a descriptor that shares the console: it gets all output, and its bytes are keys.
    `name` tells it from other machines. `show` and `warn` replace standard output and error.
    """

    def __init__(
        self,
        console: Console,
        driver: Driver | None = None,
        status: Callable[[Console, bool], Status] = lambda _, idle: Status(idle, reading=idle),
        exit_messages: Sequence[bytes] = (),
        *,
        busy: Callable[[], bool] = lambda: False,
        panic_address: int | None = None,
        port: int | None = None,
        name: str = "",
        show: Callable[[bytes], None] | None = None,
        warn: Callable[[str], None] = warn,
    ) -> None:
        self.stopped = False  # the machine has halted, and the simulator is at sim>
        self.exit_message: bytes | None = None
        self.shown = b""  # the latest output
        self.heard = b""  # the same, unfiltered
        self.tape_fault: str | None = None  # why the host would not take a magnetic tape's record
        self.door: Door | None = None
        self._exit_messages = exit_messages
        self._console = console
        self._fd = console.child.child_fd
        self._status = status
        self._busy = busy
        self._panic_address = panic_address
        self._crashed = False
        self._driver = driver = driver or Driver()
        self._port = port
        self._port_writer = None if port is None else LossyWriter(port)
        self._display = show or self._write
        self._interactive = interactive()
        self.keyboard: Keyboard = (
            Typist(driver, warn, self._show) if self._interactive else Script(driver, name)
        )
        self._held = b""
        self._keyboard_is_fast = False
        self._fault: Error | BrokenPipeError | None = None  # of standard input or output

    @property
    def over(self) -> bool:
        return self.stopped or self._crashed or self.exit_message is not None

    @property
    def failed(self) -> bool:
        """Whether `report` has anything to raise."""
        return self._fault is not None

    def fileno(self) -> int:
        """It is ready when there is output to `relay`."""
        return self._fd

    @contextmanager
    def connected(self) -> Iterator[None]:
        """Every key goes to the PDP-11.  Afterwards the simulator is at sim>."""
        modes = termios.tcgetattr(STDIN) if self._interactive else None
        try:
            if modes:
                tty.setraw(STDIN, termios.TCSANOW)
            yield
            if not self.stopped:
                self._stop()
        finally:
            if not self.shown.rstrip(b"\r").endswith(b"\n"):
                self._show(b"\r\n")
            if modes:
                with suppress(termios.error):  # the terminal may have hung up
                    termios.tcsetattr(STDIN, termios.TCSANOW, modes)

    def clear_input(self) -> None:
        """At sim>: erase any key that came after a halt, so that commands can be given."""
        self._console.send(b"\x15")

    def quit(self) -> None:
        """At sim>: end the simulator, with its files written."""
        self.clear_input()
        self._console.quit()

    def fail(self, error: Error | BrokenPipeError) -> None:
        """Nothing more is typed, and `report` raises the first such error."""
        self._fault = self._fault or error

    def report(self) -> None:
        """Raise what went wrong with standard input or output, once the machine is safe."""
        if self._fault:
            raise self._fault

    def interact(self, last_prompt: bytes | None = None, *, stop_when_idle: bool = False) -> None:
        """Relay until it is over, or the user leaves.

        After a script's last line comes ^D, until then or until the machine waits at `last_prompt`.
        But if there is a port, the console is then left to that.
        `stop_when_idle` is for a machine with no clock: it is stopped while it waits for the user.
        """
        keyboard, more, ends = self.keyboard, True, 0
        begun = self._interactive
        pause = MIN_PAUSE
        while not (self.over or signals.pending() or keyboard.leaving):
            if self._fault and begun:  # before its first prompt, a shell cannot be left in order
                return
            self.answer_door()
            if self.type_next(None):
                pause = MIN_PAUSE
                continue
            ending = not (more or keyboard.pending) and self._port is None
            eager = keyboard.pending or ending or not begun
            listen = more and (self._interactive or not keyboard.pending)
            watched = [self._fd, STDIN] if listen else [self._fd]
            timeout = pause if eager else MAX_PAUSE
            if self._port is not None and begun:
                if self._console.has_keys():
                    timeout = MIN_PAUSE
                else:
                    watched.append(self._port)
            ready = select.select(watched, [], [], timeout)[0]
            if self._fd in ready:
                self.relay()
                pause = MIN_PAUSE
            elif self._port in ready:
                self._take_from(self._port)
            elif not ready and eager:
                status = self.poll(when_idle=self._fast_keyboard)
                waiting = bool(status and status.waiting)
                begun = begun or waiting
                if ending and waiting and status and status.reading:
                    ends += 1
                    at_last = last_prompt and self.shown.endswith(last_prompt)
                    if ends > MAX_EOFS or at_last:
                        return
                    keyboard.feed(END_OF_FILE)
                typed = not self._fault and self.type_next(status)
                pause = MIN_PAUSE if typed else min(2 * pause, MAX_PAUSE)
            elif not ready and stop_when_idle:
                self.poll(when_idle=self._await_input)
            elif not ready and self._keyboard_is_fast:
                self.poll(when_idle=self._slow_keyboard)
            if STDIN in ready:
                keyboard.feed(keys := self.read_keys())
                more, pause = bool(keys), MIN_PAUSE

    def finish_visit(self, seconds: float) -> None:
        """Before the machine is shut down, give it so long for what came in by the door."""
        deadline = time.monotonic() + seconds
        while self.door and self.door.is_working and time.monotonic() < deadline:
            if self.stopped:
                return
            self.listen(MAX_PAUSE)
            self.answer_door()

    def answer_door(self) -> None:
        if self.door and self.door.is_due() and self._pause():
            self.door.attend()
            self._console.start()

    def _await_input(self) -> None:
        """Wait for standard input, or for a signal. The door is answered meanwhile."""
        while not (signals.pending() or select.select([STDIN], [], [], MAX_PAUSE)[0]):
            if self.door and self.door.is_due():
                self.door.attend()

    def type_next(self, status: Status | None) -> bool:
        """Type what the keyboard has for a machine in that state. False if it has nothing."""
        try:
            keys = self.keyboard.take(status)
        except Error as error:
            self.fail(error)
            return False
        if keys:
            self._send(keys)
        return bool(keys)

    def type(self, keys: bytes) -> None:
        """Send the launcher's own keys, ahead of the queue."""
        self._send(keys.replace(INTERRUPT, self.keyboard.interrupt))

    def _send(self, keys: bytes) -> None:
        """Nothing is typed at a machine that has halted: SIMH would take it for a command."""
        if not self.stopped and self._console.is_running():
            self._console.send(keys)

    def listen(self, seconds: float) -> None:
        """Show the output for so long, or until the machine halts."""
        deadline = time.monotonic() + seconds
        while not self.stopped and (left := deadline - time.monotonic()) > 0:
            if select.select([self._fd], [], [], left)[0]:
                self.relay()

    def is_waiting(self) -> bool:
        """Has the machine read all that was typed, and is it idle?"""
        status = self.poll()
        return bool(status and status.waiting)

    def poll(self, when_idle: Callable[[], object] | None = None) -> Status | None:
        """Stop the machine briefly for its status. None if it has halted or has unread keys.

        If it is idle, `when_idle` is called before the machine goes on.
        """
        if not self._pause():
            return None
        self._crashed = bool(
            self._panic_address and self._console.examine(f"{self._panic_address:o}")
        )
        status = self._status(self._console, self._console.is_idle() and not self._busy())
        if status.idle and when_idle:
            when_idle()
        self._console.start()
        return status

    def _pause(self) -> bool:
        """Go to sim>, unless that would throw away a key that the simulator has yet to take."""
        return not (self.stopped or self._console.has_keys()) and self._stop()

    def _take_from(self, port: int) -> None:
        """As on a wire, its keys do not wait for the machine to want them.

        SIMH has taken all earlier ones, so stopping it loses none.
        """
        keys = os.read(port, _LONGEST_BURST).translate(None, _STOP_KEYS)
        if len(keys) > 1 and not self._keyboard_is_fast and self._stop():
            self._fast_keyboard()
            self._console.start()
        self._send(keys)

    def _fast_keyboard(self) -> None:
        """Poll the keyboard often. Polled by the clock, it passes only 60 characters a second."""
        if (
            not self._keyboard_is_fast
            and self._console.command("examine tti time").split()[-1] == "0"
        ):
            self._console.command(f"deposit tti time {_FAST_POLL}")
            self._keyboard_is_fast = True

    def _slow_keyboard(self) -> None:
        """Poll the keyboard by the clock again, since only that lets the host sleep."""
        self._console.command("deposit tti time 0")
        self._keyboard_is_fast = False

    def read_keys(self) -> bytes:
        """Read standard input. The result is empty at its end, or after an error."""
        try:
            with file_errors("standard input"):
                return os.read(STDIN, 4096)
        except Error as error:
            self.fail(error)
            return b""

    def relay(self) -> None:
        try:
            self._held += os.read(self._fd, 1 << 16)
        except OSError:
            raise self._console.failure("the simulator has gone") from None
        if self._console.is_running():
            self._show(self._held)
            self._held = b""
        elif stop := _STOPPED.search(self._held):
            self._show(self._held[: stop.start()])
            self.stopped = True
            if stop[1].endswith(b"I/O error"):
                raise failed_file(self.heard)

    def _stop(self) -> bool:
        """Go to sim>.  False if the machine had halted by itself."""
        self._console.interrupt()
        deadline = time.monotonic() + self._console.timeout
        while not self.stopped:
            if time.monotonic() > deadline:
                raise self._console.failure("the simulator does not stop")
            self.listen(MAX_PAUSE)
        self.stopped = b"Simulation stopped, PC" not in self._held
        self._held = b""
        return not self.stopped

    def _show(self, output: bytes) -> None:
        if self._port_writer:
            self._port_writer.write(output)
        self.heard = self.heard[-256:] + output
        for exit_message in self._exit_messages:
            if exit_message in self.heard:
                self.exit_message = exit_message
        self.tape_fault = self.tape_fault or failed_tape(self.heard.decode("latin-1"))
        output = output.translate(None, _FILL)
        self.keyboard.hear(output)
        if self._driver.overflow and self._interactive:  # such a driver rubs nothing out
            output = output.replace(b"\b", b"\b \b")
        self.shown = self.shown[-256:] + output
        self.guarded(lambda: self._display(output))

    def _write(self, output: bytes) -> None:
        stdio.show(output if self._interactive else output.replace(b"\r", b""))

    def guarded(self, write: Callable[[], None]) -> None:
        """Keep a failure of standard output for `report`."""
        try:
            write()
        except (Error, BrokenPipeError) as error:
            self.fail(error)
