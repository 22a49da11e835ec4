"""Whether another program has a serial port, and would take some of its characters."""

import errno
import fcntl
import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from chacha11.errors import Error
from chacha11.host import processes
from chacha11.host.processes import PROC

LOCK_FOLDERS = [Path(name) for name in ("/var/lock", "/var/spool/lock", "/var/spool/uucp")]


def busy(name: str, holder: str = "another program") -> Error:
    return Error(f"{name}: in use by {holder}; close that first")


def claim(name: str, fd: int) -> None:
    """Lock the port until `fd` is closed, unless it is in use."""
    device = Path(os.ttyname(fd))
    for pid in *_locking(device), *_reading(device):
        raise busy(name, processes.described(pid))
    try:
        fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno == errno.EWOULDBLOCK:
            raise busy(name) from None


def _locking(device: Path) -> Iterator[int]:
    """The live processes named in UUCP's lock files, which minicom, cu and Kermit make."""
    for folder in LOCK_FOLDERS:
        with suppress(OSError, ValueError, OverflowError):
            if (pid := int((folder / f"LCK..{device.name}").read_bytes().split(b"\n")[0])) > 0:
                with suppress(PermissionError):
                    os.kill(pid, 0)
                if pid not in _ancestors():
                    yield pid


def _reading(device: Path) -> Iterator[int]:
    """The processes that have it open for reading, where Linux's /proc shows them.

    The maker of a pseudo-terminal holds both its sides, and our own shell only waits for us.
    """
    master = f"tty-index:\t{device.name}\n" if device.parent.name == "pts" else None
    ours = _ancestors()
    for pid in processes.having_open(device, stat.S_IRUSR):
        with suppress(OSError):
            links = (PROC / f"{pid}/fd").iterdir()
            makes_it = master and any(master in _information(link) for link in links)
            if not (pid in ours or makes_it):
                yield pid


def _information(link: Path) -> str:
    with suppress(OSError):
        return (link.parent.with_name("fdinfo") / link.name).read_text()
    return ""


def _ancestors() -> set[int]:
    """The pids of this process and its ancestors."""
    found, pid = {os.getpid()}, os.getppid()
    with suppress(OSError):
        while pid:
            found.add(pid)
            parent = re.search(rb"\nPPid:\s*(\d+)", (PROC / f"{pid}/status").read_bytes())
            pid = int(parent[1]) if parent else 0
    return found
