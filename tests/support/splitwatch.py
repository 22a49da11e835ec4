"""Watch a program with split I/D run under 2.11BSD, since the pack cannot hold one.

A breakpoint is a virtual address, so the kernel and other processes meet it too.
"""

from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from chacha11.media.archive import Member
from chacha11.sim.record import histories
from chacha11.sim.simh import SIM_PROMPT
from chacha11.sim.trace import Trace
from chacha11.systems.bsd211.dialogue import PROMPT
from chacha11.systems.pack.watch import Run

HOME = "/mnt/watched"
USER_MODE = 0o140000
PAGE, CLICK = 8192, 64


class Watched:
    """The machine, stopped in `program`."""

    def __init__(self, console, program):
        self.console, self.program = console, program

    def physical(self, space, address):
        return self.console.examine(f"u{space}par{address // PAGE}") * CLICK + address % PAGE

    def is_at(self, *addresses):
        console = self.console
        if console.examine("psw") < USER_MODE or (pc := console.examine("pc")) not in addresses:
            return False
        return console.memory(self.physical("i", pc), 8) == self.program.text[pc : pc + 8]

    def run_to(self, *addresses, keys=""):
        listed = ",".join(f"{address:o}" for address in addresses)
        self.console.command(f"break {listed}")
        if keys:
            self.console.start()
            self.console.send(keys)
            self.console.expect(SIM_PROMPT)
        else:
            self.console.command("cont")
        while not self.is_at(*addresses):
            self.console.command("cont")
        self.console.command(f"nobreak {listed}")

    def data(self):
        """All of the data and the stack that is mapped, by virtual address."""
        pages = {}
        for start in range(0, 8 * PAGE, PAGE):
            register = self.console.examine(f"udpdr{start // PAGE}")
            edge = CLICK * (register >> 8 & 0o177)
            low, high = (edge, PAGE) if register & 0o10 else (0, edge + CLICK)
            if register & 7:
                pages[start + low] = self.console.memory(
                    self.physical("d", start + low), high - low
                )
        return pages

    def trace(self, over):
        """From here to the exit call, but not the calls of the routines in `over`."""
        console, end = self.console, self.program.address("sys_exit")
        entries = [self.program.address(name) for name in over]

        def parts():
            for address in end, *entries:
                console.command(f"break {address:o}")
            while not self.is_at(end):
                if self.is_at(*entries):
                    top = self.physical("d", console.examine("usp"))
                    self.run_to(console.examine(f"{top:o}"))
                yield from histories(console)

        whole = Trace.read(parts())
        return whole[whole.psw >= USER_MODE]


@contextmanager
def started(bsd, program, line, files):
    """A command line, in a directory that holds only `files`, stopped as its main is called."""
    bsd.shell(f"rm -rf {HOME}")
    bsd.put([Member(name, content, 0o600) for name, content in files.items()], HOME)
    watched = Watched(bsd.console, program)
    watched.run_to(program.address("main"), keys=f"(cd {HOME}; HOME={HOME} {line})\r")
    try:
        yield watched
    finally:
        bsd.console.command("nobreak all")
        with bsd.running() as console:
            console.expect(PROMPT)


def runs(program, traces):
    """For support.leaks. The history takes an instruction's later words from the data, where
    they may differ, so each address keeps the first text that was seen for it.
    """
    texts = {}
    for trace in traces:
        addresses, firsts, numbers = np.unique(trace.pc, return_index=True, return_inverse=True)
        seen = zip(addresses.tolist(), trace.code[firsts], strict=True)
        kept = [texts.setdefault(address, trace.texts[code]) for address, code in seen]
        yield Run(program, replace(trace, code=numbers.astype(np.uint16), texts=kept), None, None)
