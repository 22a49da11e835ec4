"""Share standard input and output between the consoles of two packs.

Each machine has a queue of keys, and takes its lines when it wants them, whatever the other does.

In a script, each machine takes its own lines when it wants them, whatever the other is doing. After
its last, a command that is still reading gets ^D, and a talk ends when both have had their say. An
answerer that nobody calls gets ^C.
"""

import select
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

from chacha11.errors import Error
from chacha11.host import signals, stdio
from chacha11.launcher.screen import Screen
from chacha11.sim import terminal
from chacha11.sim.cable import Cable
from chacha11.sim.clock import TRUE_RATE
from chacha11.sim.keyboard import END_OF_FILE, INTERRUPT, Status
from chacha11.sim.simh import STOP_KEY, Console
from chacha11.sim.terminal import Terminal
from chacha11.systems.pack.dialogue import PROMPT
from chacha11.systems.pack.waiting import Monitor

NAMES = "AB"
SWITCH_KEY = b"\x14"

_LONGEST_SILENCE = 70  # seconds of the machines' time; a caller repeats itself within 60
_LONGEST_BACKLOG = 1 << 22  # more than a pack holds
_TURNS_TO_DELIVER = 8  # a line that was typed


class _Machine:
    def __init__(
        self,
        name: str,
        console: Console,
        monitor: Monitor,
        show: Callable[[bytes], None],
        warn: Callable[[str], None],
    ) -> None:
        self._console, self._monitor = console, monitor
        self.terminal = Terminal(console, busy=self._is_busy, name=name, show=show, warn=warn)
        self.keyboard = self.terminal.keyboard
        self.status: Status | None = None  # None if keys were sent since the last poll
        self.idle = False  # at the last poll
        self.on_line = False  # likewise: it was listening there
        self.ends = 0  # keys that it has been given to end a command

    @property
    def may_type(self) -> bool:
        return bool(self.status and self.status.waiting)

    @property
    def at_prompt(self) -> bool:
        return self.terminal.shown.endswith(PROMPT)

    def poll(self) -> None:
        self.idle = False
        self.status = self.terminal.poll()

    def type_next(self) -> bool:
        if typed := self.terminal.type_next(self.status):
            self.status, self.idle = None, False
        return typed

    def _is_busy(self) -> bool:
        self.idle, self.on_line = True, self._monitor.in_annex(self._console)
        return self._monitor.ignores_console(self._console)


class Switchboard:
    def __init__(
        self, consoles: Sequence[Console], monitor: Monitor, cable: Cable, rate: int
    ) -> None:
        self._live = terminal.interactive()
        self._screen = Screen([f"{name}| ".encode() for name in NAMES], stdio.show, self._live)
        self._machines = [
            _Machine(
                NAMES[number], console, monitor, partial(self._screen.show, number), self._warn
            )
            for number, console in enumerate(consoles)
        ]
        self._cable = cable
        self._silence_timeout = _LONGEST_SILENCE * TRUE_RATE / rate
        self._last_work = time.monotonic()
        self._last_activity = 0  # the cable's turn when anything was last typed or shown
        self._chosen = 0
        self._more = True  # may come from standard input

    def interact(self) -> None:
        """Relay until the user leaves, the script is over, or either machine halts."""
        with ExitStack() as stack:
            for machine in reversed(self._machines):
                stack.enter_context(machine.terminal.connected())
            self._relay()
        for machine in self._machines:
            machine.terminal.report()
        self._screen.close()

    def _relay(self) -> None:
        pause, terminals = terminal.MIN_PAUSE, [each.terminal for each in self._machines]
        while not (signals.pending() or any(each.over or each.failed for each in terminals)):
            for machine in self._machines:
                while machine.type_next():
                    self._last_activity = self._cable.turns
                    pause = terminal.MIN_PAUSE
                if machine.keyboard.leaving:
                    return
            watched = [each.fileno() for each in terminals]
            if self._more and all(
                each.keyboard.backlog < _LONGEST_BACKLOG for each in self._machines
            ):
                watched.append(terminal.STDIN)
            ready = select.select(watched, [], [], pause)[0]
            pause = terminal.MIN_PAUSE if ready else min(2 * pause, terminal.MAX_PAUSE)
            for each in terminals:
                if each.fileno() in ready:
                    each.relay()
                    self._last_activity = self._cable.turns
            if terminal.STDIN in ready and not self._take(terminals[0].read_keys()):
                return
            if not ready and not self._poll():
                return

    def _take(self, keys: bytes) -> bool:
        """False if the user has left."""
        if self._live and (not keys or STOP_KEY in keys):
            return False
        self._more = bool(keys)
        try:
            self._dispatch(keys)
        except Error as error:
            self._machines[0].terminal.fail(error)
            return False
        self._machines[0].terminal.guarded(partial(self._screen.choose, self._chosen))
        return True

    def _dispatch(self, keys: bytes) -> None:
        if not keys:
            for machine in self._machines:
                machine.keyboard.feed(keys)
        for switches, part in enumerate(keys.split(SWITCH_KEY)):
            if switches:
                self._chosen = 1 - self._chosen
            if part:
                self._machines[self._chosen].keyboard.feed(part)

    def _warn(self, message: str) -> None:
        guarded = self._machines[0].terminal.guarded
        guarded(self._screen.close)
        terminal.warn(message)
        guarded(partial(self._screen.choose, self._chosen))

    def _poll(self) -> bool:
        """See who wants a line. False if the script is over."""
        for machine in self._machines:
            if machine.keyboard.pending if self._live else machine.on_line or not machine.may_type:
                machine.poll()
        if self._live or any(each.may_type and each.keyboard.pending for each in self._machines):
            return True
        running = [each for each in self._machines if not (each.may_type and each.at_prompt)]
        if not all(machine.idle for machine in running):
            self._last_work = time.monotonic()
        elif not self._more:
            self._end_commands(running)
        given_up = any(machine.ends > terminal.MAX_EOFS for machine in running)
        return self._more or (bool(running) and not given_up)

    def _end_commands(self, running: Sequence[_Machine]) -> None:
        """End a command that only the script could feed, or a wait for a call that cannot come."""
        silence = time.monotonic() - max(self._last_work, self._cable.last_used)
        all_said = self._cable.turns > self._last_activity + _TURNS_TO_DELIVER and not any(
            machine.keyboard.pending for machine in self._machines
        )
        for machine in running:
            if machine.may_type and (all_said or not machine.on_line):
                key = END_OF_FILE
            elif machine.on_line and silence > self._silence_timeout:
                key = INTERRUPT
            else:
                continue
            machine.terminal.type(key)
            machine.status = None
            machine.ends += 1
            self._last_work, self._last_activity = time.monotonic(), self._cable.turns
            return
