"""All in which these systems differ. The rest of this package is the same for each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from chacha11.media.archive import Member
from chacha11.media.unixfs.layouts import Layout
from chacha11.sim.keyboard import Driver
from chacha11.sim.simh import Console
from chacha11.systems.live.kernel import Tables
from chacha11.systems.pin import BaseImage
from chacha11.systems.unixtty import CBREAK, RAW, process_table

HOME, HOME_DEVICE = "/home", "/dev/home"
OURS = "/etc/chacha11"  # holds the files of a session


class Home(NamedTuple):
    """The second disk, which is mounted on HOME."""

    drive: str
    device: tuple[int, int]  # its major and minor numbers
    blocks: int
    inodes: int
    offset: int = 0  # of its partition, in bytes


@dataclass(frozen=True, eq=False)
class Edition:
    title: str
    base: BaseImage
    cpus: tuple[str, ...]  # that its kernel boots on, the usual one first
    layout: Layout
    drive: str  # of the system's disk, as SIMH calls it
    places: Mapping[str, int]  # the file systems on that: where each is mounted, and its offset
    home: Home
    boot: tuple[tuple[bytes, str], ...]  # prompts and their answers, as far as the shell
    setup: tuple[str, ...]  # the shell's first commands
    manual: Callable[["Edition"], list[Member]]  # the pages, where and as it wants them
    session: Path  # a folder for OURS
    enter: str  # the command that starts the session
    busy: Callable[[Console, Mapping[str, int]], bool]  # whether a process is ready; see kernel.py
    driver: Driver  # of its console, after `setup`
    tty_flags: int  # the offset of the modes in its struct tty
    tables: Tables  # of its kernel
    raw_modes: int = RAW | CBREAK
    sleepers: Callable[[Mapping[str, int]], range] = process_table  # see UnixTty
    switches: int = 0  # on the front panel
    swap: str | None = None  # the drive, if it is not the system's
    tape: str | None = None
    second_line: bool = False  # whether its kernel can be given one
    knows_the_date: bool = True
    bourne_shell: bool = True  # and with it an environment

    @property
    def name(self) -> str:
        return self.base.system
