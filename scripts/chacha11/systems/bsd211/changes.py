"""The shell scripts by which a running 2.11BSD changes /home for the host."""

import posixpath
import shlex
import stat
from collections.abc import Iterator, Mapping
from itertools import groupby

from chacha11.media.bsdedit import LOST
from chacha11.systems.bsd211.store import INCOMING
from chacha11.systems.view import HOME, File, View

_AT_ONCE = 20  # names for one command, well within the 5 KB that its arguments may take
_MOUNTED = f"cd {HOME}/{LOST}\n"  # fails if the user has unmounted it


def additions(files: Mapping[str, File], view: View, tape: str) -> Iterator[str]:
    """`tape` has each plain file under its number. It gets its name once all are on the disk."""
    yield _MOUNTED
    yield f"trap 'cd /; rm -rf {HOME}/{INCOMING}' 0\n"
    yield f"mkdir {HOME}/{INCOMING}; cd {HOME}/{INCOMING}; tar xpmf {tape}; sync\n"
    for number, (name, file) in enumerate(files.items()):
        target = shlex.quote(f"../{name}")
        if file.is_directory:
            yield f"umask {~stat.S_IMODE(file.mode) & 0o777:o}; mkdir {target}\n"
        elif not (old := view.reach(name)):
            yield f"ln {number} {target}\n"  # which spares a file that the user has just made
        else:
            if not old.is_plain:
                yield f"rm -f {target}\n"  # or mv would follow a link into a directory
            yield f"mv -f {number} {target}\n"


def removals(files: Mapping[str, File]) -> Iterator[str]:
    """It goes down a step at a time, since a whole path may be too long for the kernel."""

    def place(name: str) -> tuple[int, str, bool]:
        return -name.count("/"), posixpath.dirname(name), files[name].is_directory

    yield _MOUNTED
    for (_, folder, is_directory), group in groupby(sorted(files, key=place), place):
        yield f"cd {HOME}\n"
        yield from (f"cd {_here(part)}\n" for part in folder.split("/"))
        names = [_here(posixpath.basename(name)) for name in group]
        for at in range(0, len(names), _AT_ONCE):
            yield f"{'rmdir' if is_directory else 'rm -f'} {' '.join(names[at : at + _AT_ONCE])}\n"


def _here(name: str) -> str:
    return shlex.quote(f"./{name}")
