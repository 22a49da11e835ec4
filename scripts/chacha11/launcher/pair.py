"""pair: two scratch packs, joined by a line, at one terminal."""

import secrets
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from chacha11.errors import UsageError, file_errors
from chacha11.host import scratch, signals, stdio
from chacha11.host.paths import IMAGE
from chacha11.launcher.switchboard import NAMES, Switchboard
from chacha11.media.archive import Member
from chacha11.sim.cable import Cable
from chacha11.sim.machine import SEED_NAME
from chacha11.sim.secondline import USUAL_BAUD, WiredConsole, rate_of
from chacha11.sim.simh import find_simulator
from chacha11.sim.terminal import interactive
from chacha11.systems.pack import dialogue, mkpack
from chacha11.systems.pack.system import PACK
from chacha11.systems.pack.waiting import Monitor
from chacha11.systems.workingcopy import new_key

_DISK = "pack.dsk"
_WELCOME = """\
Two PDP-11s with one key, joined at /dev/tty1: A is an {} and B an {}.
Both packs are scratch.  All that is on them is lost when you leave.

  ^T  moves the keyboard to the other machine      ^E  leaves

  on A, answer:       line11 -k key -l /dev/tty1 -f
  on B, either talk:  line11 -k key -l /dev/tty1 -t          (^D ends it)
  or get A's file:    line11 -k key -l /dev/tty1 -g letter

"""


def pair(cpu: Sequence[str] | None, baud: int | None) -> None:
    cpus = list(cpu or [PACK.usual_cpu])
    if len(cpus) > len(NAMES):
        raise UsageError("there are two machines: give --cpu once for both, or once for each")
    cpus, rate = [cpus[0], cpus[-1]], rate_of(baud or USUAL_BAUD)
    find_simulator()
    programs, key = mkpack.built(), new_key()
    letter = Member("letter", (IMAGE / "pack/letter").read_bytes())
    with signals.deferred(), ExitStack() as stack:
        consoles = [
            stack.enter_context(_machine(programs, model, rate, files))
            for model, files in zip(cpus, ([key, letter], [key]), strict=True)
        ]
        cable = stack.enter_context(Cable(*(console.line.fileno() for console in consoles)))
        if interactive():
            stdio.show(_WELCOME.format(*cpus).encode())
        for console in consoles:
            console.start(dialogue.BOOT)
        Switchboard(consoles, Monitor(programs), cable, rate).interact()


def _machine(programs: Path, cpu: str, rate: int, files: Sequence[Member]) -> WiredConsole:
    """A simulator that is ready to boot. Its pack's file is unlinked, and so ends with it."""
    pack = mkpack.pristine(programs)
    for file in *files, Member(SEED_NAME, secrets.token_bytes(32), 0o600):
        pack.put(file.name, file.content, file.mode)
    with scratch.folder() as folder:
        with file_errors(folder):
            (folder / _DISK).write_bytes(pack.to_bytes())
        return WiredConsole(folder, dialogue.setup_with_clock(cpu, _DISK), rate=rate)
