"""A working copy: the system's disk, and a second one for the user's /home.

The host reads and changes both by itself, and replaces a disk whole. They boot only for `run`.
"""

import re
import time
from pathlib import Path
from typing import ClassVar

from chacha11.errors import file_errors
from chacha11.host.files import fsync_path
from chacha11.host.stdio import note
from chacha11.media.archive import Member
from chacha11.media.faults import NoRoomError
from chacha11.sim.terminal import Terminal
from chacha11.systems import pin, session
from chacha11.systems.live import door
from chacha11.systems.live.wire import Send
from chacha11.systems.research import install, kernel, store
from chacha11.systems.research.dialogue import Unix, stopped_by
from chacha11.systems.research.disk import Disk, set_clock
from chacha11.systems.research.edition import HOME, HOME_DEVICE, OURS, Edition
from chacha11.systems.research.live import ResearchGuest
from chacha11.systems.research.store import ResearchStore
from chacha11.systems.unixtty import UnixTty
from chacha11.systems.workingcopy import WorkingCopy, samples

_LEFTOVERS = re.compile(r"(.*/)?\.chacha([.-]\d+|lock)")  # see src/sys/research/


class ResearchCopy(WorkingCopy):
    edition: ClassVar[Edition]
    exit_hint = "^D"
    changes_while_running = False

    def __init_subclass__(cls, edition: Edition) -> None:
        cls.edition, cls.rules, cls.folder_name = edition, store.rules_for(edition), edition.name
        cls.drives = ("tape",) * bool(edition.tape) + ("line",) * edition.second_line

    def __init__(self, cpu: str) -> None:
        super().__init__(cpu)
        self.system = self.folder / "system.dsk"
        self.home = self.folder / "home.dsk"

    def _store(self) -> ResearchStore:
        return ResearchStore(self.edition, self.system, self.home, self.rules)

    def _running(self, send: Send) -> ResearchStore:
        return self._store()

    def _build(self, update: bool) -> None:
        self._kit: list[Member] = []
        if not self.system.exists():
            self._base = self.edition.base.ensure()
        elif not update:
            return
        try:
            self._kit = install.kit(self.edition, install.built(), self.cpu)
        except pin.UnavailableError as error:
            note(f"{error}; keeping the programs as they are")

    def _prepare(self, update: bool) -> None:
        edition = self.edition
        if not self.system.exists():
            disk = store.dated(edition, Disk.system(edition, pin.read(self._base)))
            install.provide_for_home(edition, disk)
            install.upgrade(disk, self._kit + self._session())
            disk.save(self.system)
        with self._store() as files:
            if not self.home.exists():
                now = files.load(self.system, Disk.system).volumes["/"].tree.time
                disk = Disk.new_home(edition, now)
                install.upgrade(disk, install.inside(HOME, samples()))
                disk.save(self.home)
            if update:
                _clean_up(files.load(self.home, Disk.home), self.home)
                _clean_up(system := files.load(self.system, Disk.system), self.system)
                self._kernel = files.read("/unix").content  # now, while its disk is loaded
                self._upgrade(system)

    def _upgrade(self, system: Disk) -> None:
        try:
            wired = bool(self.line) and install.provide_line(self.edition, system)
            if install.upgrade(system, self._kit + self._session()) or wired:
                system.save(self.system)
        except NoRoomError as error:  # the user needs a shell in order to make room
            note(f"cannot install the new programs: {error}")

    def _session(self) -> list[Member]:
        scripts = (Member(path.name, path.read_bytes()) for path in self.edition.session.iterdir())
        return install.inside(OURS, [*scripts, Member("over", session.LOGGED_OUT + b"\n")])

    def _interact(self) -> None:
        edition, symbols = self.edition, kernel.addresses(self._kernel)
        tty = UnixTty(
            symbols["_kl11"], edition.tty_flags, edition.raw_modes, edition.sleepers(symbols)
        )
        if edition.knows_the_date:
            set_clock(edition, self.system, int(time.time()))
        with Unix(edition, self.system, self.home, self.cpu, self._simulator) as unix:
            console = unix.console
            unix.quietly(f"/etc/mount {HOME_DEVICE} {HOME}")
            if self.tape and edition.tape:
                session.load_tape(console, unix.folder, edition.tape, self.tape)
            session.enter(unix, edition.enter)
            terminal = Terminal(
                console,
                edition.driver,
                tty.status,
                [session.LOGGED_OUT],
                busy=lambda: edition.busy(console, symbols),
                panic_address=symbols["_panicst"],
                port=self._console_port,
            )
            guest = ResearchGuest(edition, console, symbols, {"/": self.system, HOME: self.home})
            with door.opened(self.folder, guest) as terminal.door:
                session.interact(console, terminal, self.tape)
            terminal.clear_input()
            if not terminal.stopped:
                unix.finish_transfers()
            panic = kernel.panic(console, symbols)
            console.quit()
        for disk in self.system, self.home:
            with file_errors(disk):
                fsync_path(disk)
        if terminal.stopped or panic is not None:
            raise stopped_by(edition, panic)
        session.raise_errors(terminal, self.tape)


def _clean_up(disk: Disk, path: Path) -> None:
    """Before a boot, clean up after a kill: unfinished files, locks and stale tables."""
    leftovers = [
        (volume.tree, name)
        for volume in disk.volumes.values()
        for name, number in volume.tree.walk()
        if _LEFTOVERS.fullmatch(name) and not volume.tree.nodes[number].is_directory
    ]
    for tree, name in leftovers:
        tree.remove(name)
    if leftovers or disk.repaired:
        disk.save(path)
