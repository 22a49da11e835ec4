"""Boot the stand-alone pack in SIMH, and talk to its monitor."""

import re
from collections.abc import Callable, Sequence

from chacha11.errors import UsageError
from chacha11.media.disks import RK05, Medium
from chacha11.sim.simh import Console, typing_time

BOOT = f"boot {RK05.drive}"
PROMPT = b"$ "
LINE_LIMIT = 255

# Instructions between looks at the keyboard. SIMH 3.8's default passes 60 characters a second; much
# less than this, and SIMH never idles, and a paste could fill the monitor's ring during an X25519.
PASTE_POLL = 150_000
# For a caller that waits for the prompt before it types.
FAST_POLL = 3_000

_PROGRESS = re.compile(r"(?m)^computing\.+\n")  # the curve's: the console is a terminal
_STATUS = re.compile(rb"\$ status\r\n(\d+)\r\n\$ ")


def setup(
    cpu: str, disk: str, kilobytes: int = 56, poll: int = PASTE_POLL, medium: Medium = RK05
) -> list[str]:
    """The SIMH commands that come before BOOT."""
    return [*processor(cpu, kilobytes, poll), f"attach {medium.drive} {disk}"]


def setup_with_clock(cpu: str, disk: str) -> list[str]:
    """The same for a machine that needs its clock, and must let the host sleep when idle."""
    return [f"set cpu {cpu}", "set cpu 64k", "set cpu idle=10", f"attach {RK05.drive} {disk}"]


def processor(cpu: str, kilobytes: int, poll: int) -> list[str]:
    """The commands that choose the CPU and memory. Of SIMH's 64K, the I/O page hides the last 8."""
    memory = 64 if kilobytes == 56 else kilobytes
    return [f"set cpu {cpu}", f"set cpu {memory}k", *typing_time(poll)]


def skip_jitter(console: Console, address: Callable[[str], int]) -> None:
    """At the prompt: have the monitor take zeros for its jitter."""
    console.stop()
    console.command(f"deposit {address('kbd_spins'):o}-{address('kbd_spins') + 14:o} 0")
    console.command(f"deposit {address('clock_ticked'):o} 401")  # and jitter_gathered
    console.start()


def command_line(argv: Sequence[str], stdin: str = "", stdout: str = "") -> str:
    """The line that gives a program exactly these arguments, and these redirections if any."""
    words = [_quoted(word) for word in argv]
    words += [sign + _quoted(name) for sign, name in (("<", stdin), (">", stdout)) if name]
    line = " ".join(words)
    if len(line) > LINE_LIMIT:
        raise UsageError(f"a command for the pack has at most {LINE_LIMIT} characters")
    return line


def enter(console: Console, line: str) -> None:
    """At the prompt: type a line, and pass over its echo."""
    console.send(line + "\r")
    console.expect(b"\r\n")


def wait(console: Console, timeout: float | None = None) -> tuple[int, str]:
    """Wait for the end of a command that does not read the console: its status and its messages.

    The question is typed ahead, since "$ " might be part of a message.
    """
    console.send("status\r")
    console.expect(_STATUS, timeout=timeout)
    assert console.match
    shown = console.before.decode("latin-1").replace("\r\n", "\n")
    return int(console.match[1]), _PROGRESS.sub("", shown)


def _quoted(word: str) -> str:
    if not all(" " <= character <= "~" or character == "\t" for character in word):
        raise UsageError("an argument for the pack must be printable ASCII")
    if re.fullmatch(r"[\w./:,=+@%-]+", word):
        return word
    return "'" + word.replace("'", "'\"'\"'") + "'"
