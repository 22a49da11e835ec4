"""A working copy: the system's disk, and a second one for the user's /home.

The host reads and changes both by itself, and replaces a disk whole. They boot only for `run`.
"""

import posixpath
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from chacha11.build import products
from chacha11.errors import Error, blame
from chacha11.files import settle
from chacha11.media.archive import Member
from chacha11.media.unixfs.tree import NAME_LIMIT, NoRoomError
from chacha11.media.unixfs.volume import DamagedError
from chacha11.sim.terminal import Terminal
from chacha11.systems import pin, session
from chacha11.systems.research import install, kernel
from chacha11.systems.research.dialogue import Unix, stopped_by
from chacha11.systems.research.disk import Disk, set_clock
from chacha11.systems.research.edition import HOME, HOME_DEVICE, OURS, Edition
from chacha11.systems.workingcopy import Entry, FullError, NoFileError, WorkingCopy, note, samples

_LITTER = re.compile(r"(.*/)?\.chacha([.-]\d+|lock)")  # see src/sys/research/


class ResearchCopy(WorkingCopy):
    edition: ClassVar[Edition]
    way_out = "^D"
    name_limit = NAME_LIMIT

    def __init_subclass__(cls, edition: Edition) -> None:
        cls.edition, cls.title, cls.folder_name = edition, edition.title, edition.name
        cls.drives = ("tape",) if edition.tape else ()
        cls.capacity = edition.home.blocks * edition.layout.block

    def __init__(self, cpu: str) -> None:
        super().__init__(cpu)
        self.system = self.folder / "system.dsk"
        self.home = self.folder / "home.dsk"

    def entries(self) -> list[Entry]:
        tree = self._home.volumes[HOME].tree
        nodes = {name: tree.nodes[number] for name, number in tree.nodes[tree.root].entries.items()}
        return sorted(
            Entry(f"{name}/" if node.is_directory else name, node.size)
            for name, node in nodes.items()
            if name not in (".", "..")
        )

    def read(self, name: str) -> Member:
        path = "/" + posixpath.normpath(posixpath.join(HOME, name)).lstrip("/")
        disk = self._home if f"{path}/".startswith(f"{HOME}/") else self._system
        if file := disk.get(path):
            return file._replace(name=name)
        if not (node := disk.find(path)):
            raise NoFileError(f"{name}: no such file under {self.title}")
        cause = "is a directory" if node.is_directory else "not a plain file"
        raise NoFileError(f"{name}: {cause} under {self.title}")

    def write(self, files: Sequence[Member]) -> None:
        disk = self._home
        del self._home  # which a failure would leave unlike the file
        for file in files:
            if (old := disk.find(path := f"{HOME}/{file.name}")) and old.is_directory:
                raise NoFileError(f"{file.name}: is a directory under {self.title}")
            disk.put(file._replace(name=path))
        try:
            disk.save(self.home)
        except NoRoomError as error:
            raise FullError(f"{HOME}: {error}") from None

    @cached_property
    def _home(self) -> Disk:
        return self._load(self.home, Disk.home)

    @cached_property
    def _system(self) -> Disk:
        return self._load(self.system, Disk.system)

    def _load(self, path: Path, read: Callable[[Edition, bytes], Disk]) -> Disk:
        try:
            with blame(path):
                disk = read(self.edition, path.read_bytes())
        except DamagedError as error:
            raise Error(f"{path}: {error}; move it away to start afresh") from None
        self._date(disk)
        return disk

    def _date(self, disk: Disk) -> None:
        if self.edition.knows_the_date:
            for volume in disk.volumes.values():
                volume.tree.time = int(time.time())

    def _build(self, update: bool) -> None:
        self._kit: list[Member] = []
        if not self.system.exists():
            self._base = self.edition.base.ensure()
        elif not update:
            return
        try:
            self._kit = install.kit(self.edition, products.programs(), self.cpu)
        except pin.UnavailableError as error:
            note(f"{error}; keeping the programs as they are")

    @contextmanager
    def _mounted(self, update: bool) -> Iterator[None]:
        if not self.system.exists():
            self._system = disk = Disk.system(self.edition, pin.read(self._base))
            self._date(disk)
            install.provide_for_home(self.edition, disk)
            install.upgrade(disk, self._kit + self._session())
            disk.save(self.system)
        if not self.home.exists():
            self._home = Disk.new_home(self.edition, self._system.volumes["/"].tree.time)
            self.write(samples())
        if update:
            _tidy(self._home, self.home)
            _tidy(self._system, self.system)
            try:
                if install.upgrade(self._system, self._kit + self._session()):
                    self._system.save(self.system)
            except NoRoomError as error:  # the user needs a shell in order to make room
                note(f"cannot install the new programs: {error}")
        yield

    def _session(self) -> list[Member]:
        scripts = (Member(path.name, path.read_bytes()) for path in self.edition.session.iterdir())
        return install.inside(OURS, [*scripts, Member("over", session.LOGGED_OUT + b"\n")])

    def _converse(self) -> None:
        edition, symbols = self.edition, kernel.addresses(self.read("/unix").content)
        if edition.knows_the_date:
            set_clock(edition, self.system, int(time.time()))
        with Unix(edition, self.system, self.home, self.cpu) as unix:
            console = unix.console
            unix.quietly(f"/etc/mount {HOME_DEVICE} {HOME}")
            if self.tape and edition.tape:
                session.load_tape(console, unix.folder, edition.tape, self.tape)
            session.enter(console, edition.enter)
            terminal = Terminal(
                console,
                (symbols["_kl11"], symbols["_kl11"] + 6),  # the struct tty's two input queues
                [session.LOGGED_OUT],
                busy=lambda: edition.busy(console, symbols),
                alarm=symbols["_panicst"],
                teletype=edition.teletype,
            )
            session.attend(console, terminal, self.tape)
            terminal.take_over()
            if not terminal.stopped:
                unix.finish_transfers()
            panic = kernel.panic(console, symbols)
            console.quit()
        for disk in self.system, self.home:
            with blame(disk):
                settle(disk)
        if terminal.stopped or panic is not None:
            raise stopped_by(edition, panic)
        session.conclude(terminal, self.tape)


def _tidy(disk: Disk, path: Path) -> None:
    """Before a boot, see to what a kill has left: unfinished files, locks and stale tables."""
    litter = [
        (volume.tree, name)
        for volume in disk.volumes.values()
        for name, number in volume.tree.walk()
        if _LITTER.fullmatch(name) and not volume.tree.nodes[number].is_directory
    ]
    for tree, name in litter:
        tree.remove(name)
    if litter or disk.mended:
        disk.save(path)
