"""The command line: line11(1)'s flags."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from chacha11.errors import UsageError
from chacha11.host.flags import split
from chacha11.line.messages import MAX_BYTES
from chacha11.line.opening import USUAL_SPEED
from chacha11.line.timing import Timing

USAGE = f"""\
usage: chacha11 line -k key [-l line] [-afx] [-d dir]   answer a call
       chacha11 line -k key -a [-fx] [-d dir] tty       answer all calls, from /etc/ttys
       chacha11 line -k key -l line -t                  call, and talk
       chacha11 line -k key [-l line] -p file ...       call, and put files or directories
       chacha11 line -k key [-l line] -g file ...       call, and get them
       chacha11 line -k key [-l line] -c command        call, and run a command there

  -k key      a key file; or 64 hex digits, unless the line is your terminal
  -l line     a serial device or a pyserial URL; or else standard input and output
  -s speed    in baud ({USUAL_SPEED} with -l)
  -a          stay, and answer call after call
  -d dir      answer in that directory
  -f          let the caller put and get files in this directory and below it
  -x          let the caller run commands, as you
  -w seconds  when calling, give up after so long with no answer ({Timing.timeout})
  -V          print the version

Exit status: 0 done, 1 refused, 2 usage or key, 3 interrupt or I/O,
69 no answer, 75 the call was cut short, 77 wrong key.
"""

_CALLS = "-t", "-p", "-g", "-c"
_NUMBERS = {"-s": "bad speed; give it in baud", "-w": "bad time; give it in whole seconds"}


@dataclass(frozen=True)
class Options:
    job: str  # the flag that chooses it, or "" to answer
    flags: dict[str, str]  # "-k": its value; "-f": ""
    files: list[str]
    tty: str | None = None  # the line, if it is named as init does it

    @property
    def line(self) -> str | None:
        return os.path.join("/dev", self.tty) if self.tty else self.flags.get("-l")

    @property
    def directory(self) -> Path:
        return Path(self.flags.get("-d", ""))

    @property
    def speed(self) -> int | None:
        return int(self.flags["-s"]) if "-s" in self.flags else None

    @property
    def timing(self) -> Timing:
        return Timing(timeout=int(self.flags.get("-w", Timing.timeout)))

    @property
    def command(self) -> bytes:
        return os.fsencode(self.flags.get("-c", ""))


def parse(argv: Sequence[str]) -> Options:
    flags, files = split(argv, "ac:d:fghk:l:ps:tVw:x", ["help"])
    if "-h" in flags or "--help" in flags:
        return Options("-h", {}, [])
    if "-V" in flags:
        return Options("-V", {}, [])
    job = next((flag for flag in _CALLS if flag in flags), "")
    for flag in (*_CALLS, "-a", "-d", "-f", "-x"):
        if job and flag != job and flag in flags:
            raise UsageError(f"{flag} cannot be combined with {job}")
    if not job and "-w" in flags:
        raise UsageError("-w: only a caller gives up")
    tty = files.pop() if files and "-a" in flags else None
    if tty is not None and (files or "-l" in flags or not tty):
        raise UsageError("-a takes one line, by -l or as the last word")
    if bool(files) != (job in ("-p", "-g")):
        raise UsageError("files need -p or -g" if files else f"{job}: needs a file")
    if "-k" not in flags:
        raise UsageError("no key; name one with -k")
    for flag, message in _NUMBERS.items():
        if not re.fullmatch("0*[1-9][0-9]{0,8}", flags.get(flag, "1")):
            raise UsageError(message)
    options = Options(job, flags, files, tty)
    if len(options.command) > MAX_BYTES:
        raise UsageError(f"a command has at most {MAX_BYTES} bytes")
    return options
