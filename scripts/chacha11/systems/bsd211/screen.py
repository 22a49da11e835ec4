"""What vi and less need that the base image lacks, and telling them of the user's terminal."""

import os
import re
from contextlib import suppress

from chacha11.errors import Error
from chacha11.host.paths import IMAGE
from chacha11.media.archive import Member

SHARED = "usr/share/misc"  # /etc/termcap is a link into it

_FOLDER = IMAGE / "211bsd/screen"


def files() -> list[Member]:
    """With paths from the root."""
    return [
        Member(f"{SHARED}/termcap", (_FOLDER / "termcap").read_bytes()),
        Member(f"{SHARED}/exstrings", _strings((_FOLDER / "messages").read_bytes())),
        Member("usr/local/lib/chacha/terminal", (_FOLDER / "terminal").read_bytes()),
    ]


def _strings(listing: bytes) -> bytes:
    """Each message at its offset. A newline before it has vi start a fresh line."""
    strings = b""
    for offset, text in re.findall(rb"(?m)^(\d+) (.*)", listing):
        if len(strings) > int(offset):
            raise Error(f"{_FOLDER}/messages: the one before {int(offset)} is too long")
        strings = strings.ljust(int(offset), b"\0") + b"\n" + text + b"\0"
    return strings


def settings() -> str:
    """What to type before the session's command, for the terminal on standard input."""
    kind = os.environ.get("TERM", "")
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,31}", kind):
        kind = "vt100"
    size = ""
    with suppress(OSError):  # it may have hung up
        columns, rows = os.get_terminal_size(0)
        size = f"ROWS={rows} COLS={columns}" if rows and columns else ""
    return f"stty 9600; TERM={kind} {size}"  # with no speed, vi would use only eight rows
