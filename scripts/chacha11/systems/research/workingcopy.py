"""A working copy: the system's disk, and a second one for the user's /home.

The host reads and changes both by itself, and replaces a disk whole. They boot only for `run`.
"""

import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property, partial
from pathlib import Path
from typing import ClassVar

from chacha11.errors import Error, file_errors
from chacha11.host.files import fsync_path
from chacha11.host.stdio import note
from chacha11.media.archive import Member
from chacha11.media.unixfs.tree import NAME_LIMIT, Node, NoRoomError, Tree
from chacha11.media.unixfs.volume import DamagedError
from chacha11.media.window import Window
from chacha11.sim.terminal import Terminal
from chacha11.systems import pin, session
from chacha11.systems.research import install, kernel
from chacha11.systems.research.dialogue import Unix, stopped_by
from chacha11.systems.research.disk import Disk, set_clock
from chacha11.systems.research.edition import HOME, HOME_DEVICE, OURS, Edition
from chacha11.systems.unixtty import UnixTty
from chacha11.systems.view import File, View, mounted
from chacha11.systems.workingcopy import FullError, WorkingCopy, samples

_LEFTOVERS = re.compile(r"(.*/)?\.chacha([.-]\d+|lock)")  # see src/sys/research/


class ResearchCopy(WorkingCopy):
    edition: ClassVar[Edition]
    exit_hint = "^D"
    name_limit = NAME_LIMIT

    def __init_subclass__(cls, edition: Edition) -> None:
        cls.edition, cls.title, cls.folder_name = edition, edition.title, edition.name
        cls.drives = ("tape",) * bool(edition.tape) + ("line",) * edition.second_line
        cls.capacity = edition.home.blocks * edition.layout.block
        cls.most_files = edition.home.inodes

    def __init__(self, cpu: str) -> None:
        super().__init__(cpu)
        self.system = self.folder / "system.dsk"
        self.home = self.folder / "home.dsk"
        self._images = ExitStack()  # from which the disks read their files' blocks

    def view(self) -> View:
        home = _file(self._home.volumes[HOME].tree)
        return View(mounted(self._root, HOME[1:], home), home, f"under {self.title}")

    def remove(self, files: Mapping[str, File]) -> None:
        with self._changing() as tree:
            for name in files:
                tree.remove(name)
            tree.fix_dot_entries()

    def _store(self, files: Mapping[str, File], view: View) -> None:
        with self._changing() as tree:
            for name, file in files.items():
                if file.is_directory:
                    folder = tree.nodes[tree.directory(name)]
                    folder.mode = file.mode
                    self._check_links(tree, tree.nodes[folder.entries[".."]], name)
                else:
                    tree.add(name, node := Node(file.mode))
                    node.fill_lazily(file.size, file.chunks, tree.block)

    def _check_links(self, tree: Tree, parent: Node, name: str) -> None:
        """Each directory's .. is a link to its parent, and V6 counts those in a byte."""
        most = self.edition.layout.max_links
        if len(parent.entries) <= most:
            return
        if sum(tree.nodes[number].is_directory for number in parent.entries.values()) > most:
            raise FullError(
                f"{name}: under {self.title} a directory holds at most {most - 2} others"
            )

    @contextmanager
    def _changing(self) -> Iterator[Tree]:
        try:
            yield self._home.volumes[HOME].tree
            self._home.save(self.home)
        except NoRoomError as error:
            raise FullError(f"{HOME}: {error}") from None
        finally:
            self._close_disks()

    def _close_disks(self) -> None:
        """Close the disk images. One that has been replaced takes room until it is closed."""
        for name in "_home", "_system":
            vars(self).pop(name, None)
        self._images.close()

    def _root(self) -> File:
        tops = {top[1:]: _file(volume.tree) for top, volume in self._system.volumes.items()}
        root = tops.pop("")
        return root._replace(entries=lambda: {**root.entries(), **tops})

    @cached_property
    def _home(self) -> Disk:
        return self._load(self.home, Disk.home)

    @cached_property
    def _system(self) -> Disk:
        return self._load(self.system, Disk.system)

    def _load(self, path: Path, read: Callable[[Edition, Window], Disk]) -> Disk:
        try:
            with file_errors(path):
                disk = read(self.edition, Window(self._images.enter_context(path.open("rb"))))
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
            self._kit = install.kit(self.edition, install.built(), self.cpu)
        except pin.UnavailableError as error:
            note(f"{error}; keeping the programs as they are")

    @contextmanager
    def _mounted(self, update: bool) -> Iterator[None]:
        try:
            self._prepare(update)
            self._close_disks()
            yield
        finally:
            self._close_disks()

    def _prepare(self, update: bool) -> None:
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
            _clean_up(self._home, self.home)
            _clean_up(self._system, self.system)
            try:
                wired = bool(self.line) and install.provide_line(self.edition, self._system)
                if install.upgrade(self._system, self._kit + self._session()) or wired:
                    self._system.save(self.system)
            except NoRoomError as error:  # the user needs a shell in order to make room
                note(f"cannot install the new programs: {error}")

    def _session(self) -> list[Member]:
        scripts = (Member(path.name, path.read_bytes()) for path in self.edition.session.iterdir())
        return install.inside(OURS, [*scripts, Member("over", session.LOGGED_OUT + b"\n")])

    def _interact(self) -> None:
        edition, symbols = self.edition, kernel.addresses(self.read("/unix").content)
        tty = UnixTty(
            symbols["_kl11"], edition.tty_flags, edition.raw_modes, edition.sleepers(symbols)
        )
        self._close_disks()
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


def _file(tree: Tree, number: int | None = None) -> File:
    node = tree.nodes[number := number or tree.root]
    entries = cache(lambda: {name: _file(tree, each) for name, each in node.entries.items()})
    chunks = partial(node.chunks, tree.block)
    return File(node.mode, node.size, chunks, entries, (id(tree), number), node.mtime)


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
