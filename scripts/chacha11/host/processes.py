"""Which other programs have a file open, as far as Linux's /proc shows them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from chacha11.host.stdio import shown

PROC = Path("/proc")


def having_open(path: Path, access: int) -> Iterator[int]:
    """Their pids. `path` has no symbolic link, and `access` is S_IRUSR or S_IWUSR."""
    for process in PROC.glob("[0-9]*"):
        with suppress(OSError):
            if any(_leads_to(link, path, access) for link in (process / "fd").iterdir()):
                yield int(process.name)


def _leads_to(link: Path, path: Path, access: int) -> bool:
    with suppress(OSError):
        return link.readlink() == path and bool(link.lstat().st_mode & access)
    return False


def described(pid: int) -> str:
    with suppress(OSError):
        name = (PROC / f"{pid}/comm").read_text(errors="replace").strip()
        return f"{shown(name)} (process {pid})"
    return f"process {pid}"
