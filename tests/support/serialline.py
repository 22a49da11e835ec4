"""The rig's console as a serial line of eight bits, paced in the PDP-11's own time.

The simulator is stepped, so its clock ticks once in 16,667 instructions whatever the host's speed:
the machine does a million a second, much as an 11/70 does. As on a wire, a character comes when it
is due, whether or not the last one has been read.
"""

import queue
import re
import select
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from chacha11.systems.bsd211.dialogue import PROMPT
from support.sshrig import TIMEOUT, Server

SECOND = 1_000_000  # instructions

_STRIDE = SECOND // 4  # in a whole second SIMH would set its clock by the host's
_STALLED = 2000  # strides in which nothing comes; they take at least 4 s of the host's
_STEPPED = re.compile(rb"\r?\nStep expired, PC: [^\n]*\n")


class Line:
    def __init__(self, bsd, baud):
        self._console, self._script = bsd.console, bsd.folder / "line"
        self.gap = round(10 * SECOND / baud)

    def send(self, data):
        """Returns what has come meanwhile."""
        arrive = "deposit tti done 1\ndeposit tti int 1"
        return self._do(f"deposit tti buf {byte:o}\n{arrive}\nstep {self.gap}\n" for byte in data)

    def idle(self, seconds=0.25):
        return self._do([f"step {_STRIDE}\n"] * int(seconds * SECOND / _STRIDE))

    def to_prompt(self, seconds=60):
        """What comes before the shell's, which must be within so long."""
        shown = b""
        for _ in range(seconds):
            if (shown := shown + self.idle(1)).endswith(PROMPT):
                return shown.removesuffix(PROMPT)
        raise AssertionError(f"no prompt after {shown[-200:]}")

    def _do(self, commands):
        self._script.write_text("".join(commands) + "echo that was all\n")
        self._console.send(f"do {self._script.name}\n")
        self._console.expect(b"that was all\r\nsim> ")
        return _STEPPED.sub(b"", self._console.before)


@contextmanager
def line_to(rig, baud):
    """The shell is at its prompt, and must be so again at the end."""
    with rig.stopped() as bsd:
        line, command = Line(bsd, baud), bsd.console.command
        usual = command("examine tto time").split()[-1]
        for each in "set tto 8b", f"deposit tto time {line.gap}":
            command(each)
        try:
            yield line
        except BaseException:
            line.send(b"\r" * 64)  # which ends a server that is still there
            line.idle(20)
            raise
        finally:
            for each in "set tto 7p", f"deposit tto time {usual}":
                command(each)


class Caller(Server):
    """A client that is at the far end of a line."""

    def __init__(self, rig, line):
        self._line, self._links = line, queue.Queue()
        super().__init__(rig, None)

    def take(self, link):
        self._links.put(link)

    def during(self, call):
        """Carry the line while a client runs, and return what that does."""
        with ThreadPoolExecutor() as pool:
            client = pool.submit(call)
            self._carry()
            return client.result()

    def _carry(self):
        quiet = 0
        with self._links.get(timeout=TIMEOUT) as link, suppress(ConnectionError):
            while quiet < _STALLED:
                if not select.select([link], [], [], 0.002)[0]:
                    came = self._line.idle()
                    quiet = 0 if came else quiet + 1
                elif data := link.recv(256):
                    came = self._line.send(data)
                else:
                    return
                with suppress(ConnectionError):  # it may have left more to be read
                    link.sendall(came)
