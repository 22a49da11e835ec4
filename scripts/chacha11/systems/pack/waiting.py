"""What the monitor of an idle pack is waiting for, while the simulator is at `sim>`."""

from functools import partial
from pathlib import Path

from chacha11.asm.aout import Aout
from chacha11.sim.simh import Console
from chacha11.systems.pack import mkpack


class Monitor:
    """Today's, from a folder laid out as build/, on a machine with 56 KB."""

    def __init__(self, programs: Path) -> None:
        self._address = Aout.from_bytes((programs / mkpack.MONITOR).read_bytes()).address
        self._moved = 56 * 1024 - self._address("_end")

    def ignores_console(self, console: Console) -> bool:
        """Has it yet to read what was typed, or does it wait for the second line alone?"""
        word = partial(self._variable, console)
        if word("kbd_typed") != word("kbd_taken"):
            return True
        return self.in_annex(console) and word("TTY") == self._address("tty_read")

    def is_prompting(self, console: Console) -> bool:
        """Does its shell wait for a command? Then no file is open, and no block is in memory."""
        if not console.is_idle() or self._variable(console, "trap_border"):
            return False
        top = self._variable(console, "mon_top")
        outer, inner = (console.examine(f"{top - depth:o}") - self._moved for depth in (2, 4))
        prompt, read, after = map(self._address, ("shell_prompt", "shell_readline", "shell_reopen"))
        return prompt < outer < read < inner < after and not self._variable(console, "cache_block")

    def in_annex(self, console: Console) -> bool:
        """Does it wait for the second line or the clock, with or without the console?"""
        return console.examine("pc") < self._moved + self._address("mon_resident")

    def _variable(self, console: Console, name: str) -> int:
        return console.examine(f"{self._moved + self._address(name):o}")
