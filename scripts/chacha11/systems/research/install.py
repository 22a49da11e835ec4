"""Put the programs and their manual on a system's disk."""

import re
import stat
from collections.abc import Iterable
from pathlib import Path

from chacha11.build import products
from chacha11.host import table
from chacha11.host.paths import TREE
from chacha11.media.archive import Member
from chacha11.media.unixfs.tree import Node
from chacha11.systems.research.disk import Disk
from chacha11.systems.research.edition import HOME, HOME_DEVICE, Edition

BIN = "/usr/bin"

_LINE, _DEVICE_TABLE = "/dev/tty1", "/etc/dtab"
_DL11 = b"kl 1\t176500\t300\t5\tklin\tklou\t; DL-11\n"

SYSTEM = "research"  # in the table of programs


def built() -> Path:
    """A folder with today's programs for these systems."""
    return products.programs(wanted=[SYSTEM])


def commands(programs: Path, cpu: str) -> list[Member]:
    """Each at its best for a CPU, from a folder laid out as build/."""
    return [
        Member(each.name, (programs / table.file_for(each, cpu)).read_bytes(), 0o755)
        for each in table.programs().values()
        if SYSTEM in each.systems and not each.name.endswith(table.MIX)
    ]


def licence() -> Member:
    return Member("LICENSE", (TREE / "LICENSE").read_bytes())


def inside(folder: str, files: Iterable[Member]) -> list[Member]:
    return [file._replace(name=f"{folder}/{file.name}") for file in files]


def kit(edition: Edition, programs: Path, cpu: str) -> list[Member]:
    """All that is installed, by whole paths."""
    own = inside(BIN, commands(programs, cpu)) + inside("/usr/lib/chacha", [licence()])
    return own + edition.manual(edition)


def upgrade(disk: Disk, files: Iterable[Member]) -> bool:
    """Put those that are missing or differ, and tell whether there were any."""
    stale = [file for file in files if (disk.get(file.name) or ())[:3] != file[:3]]
    for file in stale:
        disk.put(file)
    return bool(stale)


def provide_line(edition: Edition, disk: Disk) -> bool:
    """Have the kernel look for a second DL11 as it boots. False if there was nothing to do."""
    devices = disk.get(_DEVICE_TABLE) if edition.second_line else None
    if not devices or re.search(rb"(?m)^kl\s+1\s", devices.content):
        return False
    disk.put(devices._replace(content=devices.content + _DL11))
    if not disk.find(_LINE):
        disk.volumes["/"].tree.add(_LINE, Node(stat.S_IFCHR | 0o600, device=1))
    return True


def provide_for_home(edition: Edition, disk: Disk, roots: str = HOME) -> None:
    """Make a place for the second disk. `roots` is to be root's directory."""
    tree = disk.volumes["/"].tree
    tree.directory(HOME)
    major, minor = edition.home.device
    tree.add(HOME_DEVICE, Node(stat.S_IFBLK | 0o600, device=major << 8 | minor))
    if edition.bourne_shell:
        return
    if passwd := tree.get("/etc/passwd"):
        lines = re.sub(rb"(?m)^(root(:[^:]*){4}:)[^:]*", rb"\1" + roots.encode(), passwd.content)
        tree.put(passwd.name, lines, passwd.mode)
    if shell := tree.get("/bin/sh"):
        tree.put(f"{BIN}/-sh", shell.content, shell.mode)  # for the session
