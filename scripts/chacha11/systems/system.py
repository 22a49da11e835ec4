"""What the launcher, the tests and the release need to know of a system."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from chacha11.media.window import Window
from chacha11.sim.machine import Machine
from chacha11.systems.pin import BaseImage
from chacha11.systems.store import Store
from chacha11.systems.workingcopy import WorkingCopy


class Target(NamedTuple):
    """A CPU and a build that the tests can run on."""

    name: str
    cpu: str
    build: str
    usual: bool = True


class Site(Protocol):
    """A throw-away installation of a system, with the programs and the test drivers."""

    def machine(self, cpu: str, build: str) -> Machine: ...


@dataclass(frozen=True)
class System:
    name: str  # of its folder in image/
    title: str
    flag: str  # what --system chooses it by
    cpus: tuple[str, ...]  # and what --cpu alone does
    boots_on: tuple[str, ...]
    usual_cpu: str
    base: BaseImage | None  # its pin, unless it is wholly ours
    working_copy: type[WorkingCopy]  # how it boots for a user, and how files go in and out
    disks: Callable[[], list[Path]]  # builds disks and tapes; each has a SIMH file in image/
    notices: tuple[Path, ...]  # are released with them
    targets: tuple[Target, ...]
    site: Callable[[Path], AbstractContextManager[Site]]  # from a folder laid out as build/
    # The files of an image, if it is one of its released disks.
    recognise: Callable[[Path, Window], Store | None] = lambda *_: None
    released: bool = True  # or else it has no disks but its working copy's
