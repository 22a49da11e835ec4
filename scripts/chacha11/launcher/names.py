"""What the names on a command line mean, before any disk is opened.

No character is special to a shell or to SIMH on the way. DIR/. is what DIR holds, as with cp.
`put` and `rm` refuse a slash on the pack, and under Unix ".." and all outside the user's directory.
Only `rm` may enter 2.11BSD's lost+found. It refuses "." and that directory itself, removes a
symbolic link and not its target, and refuses a name that leads through one.
"""

import os
import posixpath
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from chacha11.errors import Error, UsageError
from chacha11.host.stdio import shown
from chacha11.systems.store import Rules

_LONGEST_PATH = 255  # that 2.11BSD's kernel takes


def is_plain(name: str) -> bool:
    return bool(name) and name.isascii() and name.isprintable()


def as_stored(name: str) -> str:
    """Convert a name to the form that `View` uses: one character for each byte."""
    if not name:
        raise UsageError("'': not the name of a file on the PDP-11")
    return os.fsencode(name).decode("latin-1")


def is_folder(output: str) -> bool:
    """Whether -o gives a directory to copy into, and not the copy's own name."""
    return bool(output) and posixpath.basename(output) in ("", ".", "..")


def targets(sources: Sequence[str], output: str | None) -> list[str]:
    """What each is to be called at the other end. As with cp, DIR/. is what DIR holds."""
    if output is not None and not is_folder(output):
        if len(sources) > 1:
            raise UsageError("-o takes one file at a time, or a directory as DIR/")
        return [output]
    names = [posixpath.basename(source.rstrip("/")) for source in sources]
    names = [
        "." if source and name in ("", "..") else name
        for source, name in zip(sources, names, strict=True)
    ]
    for name, count in Counter(names).items():
        if count > 1 and name != ".":
            raise clash(name)
    return [name and posixpath.join(output or "", name) for name in names]


def clash(name: str) -> UsageError:
    return UsageError(f"{shown(name)}: two files would have this name")


def own(name: str, rules: Rules) -> str:
    """A name that the user may change, as a path from their directory, which is itself "."."""
    path = PurePosixPath(name)
    if not rules.has_directories and (path.is_absolute() or len(path.parts) > 1):
        raise UsageError(
            f"{shown(name)}: the pack has one directory, and your names there have no slash"
        )
    if path.is_relative_to(rules.home):
        path = path.relative_to(rules.home)
    if ".." in path.parts:
        raise UsageError(f"{shown(name)}: a name that is to be changed may not go through ..")
    if path.is_absolute():
        raise UsageError(f"{shown(name)}: is outside {rules.home}")
    if str(path) in rules.reserved:
        raise _reserved(name, str(path))
    return str(path)


def new(name: str, rules: Rules, advice: str) -> str:
    """The same, for a name that is to be made."""
    if not is_plain(name) or any(len(part) > rules.name_limit for part in name.split("/")):
        raise UsageError(
            f"{name!r}: a name on the PDP-11 is up to {rules.name_limit} characters"
            f" of printable ASCII; {advice}"
        )
    if name in rules.reserved:
        raise Error(f"{name}: is a directory that belongs to the system")
    longest = _LONGEST_PATH - len(posixpath.join(rules.home, ""))
    if len(path := own(name, rules)) > longest:
        raise UsageError(f"{name}: a path in {rules.home} is up to {longest} characters")
    if (top := path.split("/")[0]) in rules.reserved:
        raise _reserved(name, top)
    return path


def _reserved(name: str, top: str) -> UsageError:
    return UsageError(f"{shown(name)}: {top} belongs to the system")
