"""The working copy of 2.11BSD: the system's disk, and a second one for the user's /home."""

import shutil
import stat
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path

from chacha11.errors import Error, file_errors
from chacha11.host import scratch, streams
from chacha11.host.files import DRAFT, fsync_parent, fsync_path
from chacha11.host.paths import IMAGE
from chacha11.host.stdio import note
from chacha11.media import archive, bsdfs, bsdgrow
from chacha11.media.archive import Member
from chacha11.media.window import Window
from chacha11.sim.keyboard import Driver
from chacha11.sim.simh import SimulatorError
from chacha11.sim.terminal import Terminal, interactive
from chacha11.systems import session
from chacha11.systems.bsd211 import changes, mkdisk, namecache, screen
from chacha11.systems.bsd211.delivery import NoRoomError
from chacha11.systems.bsd211.dialogue import PANIC, PROMPT, TAPE, Bsd, CommandError, stopped_by
from chacha11.systems.pin import UnavailableError
from chacha11.systems.session import LOGGED_OUT
from chacha11.systems.unixtty import CBREAK, RAW, UnixTty, process_table
from chacha11.systems.view import HOME, File, View, mounted
from chacha11.systems.workingcopy import FullError, WorkingCopy, samples

_HOME_BLOCKS = 65536  # of 1,024 bytes: as many as fsck can check in memory
_MOUNT = f"(test -d {HOME} || mkdir {HOME}) && mount /dev/ra1a {HOME}"
_UNMOUNT = "umount /dev/ra1a"
# sync(2) passes over a file system on which nothing has been made or removed.
_STIR_ROOT = "mknod /.flush$$ c 1 2; rm -f /.flush$$"
_INCOMING_NAME = ".chacha11.put"
_INCOMING = f"{HOME}/{_INCOMING_NAME}"
_SWEEP = f"find / {HOME} -xdev -type f -name '{DRAFT}[0-9]*' -exec rm -f {{}} ';'"
_REBOOTED = b"Boot from ra("
_DRIVER = Driver(254, is_unix=True)
_TTY_FLAGS = 32  # the offset of their low word in a struct tty


class BsdCopy(WorkingCopy):
    title = "2.11BSD"
    folder_name = "211bsd"
    exit_hint = "^D"
    drives = ("tape",)  # /dev/rmt0
    capacity = _HOME_BLOCKS * 1024
    most_files = 4096
    reserved = ("lost+found", _INCOMING_NAME)

    def __init__(self, cpu: str) -> None:
        super().__init__(cpu)
        self.system = self.folder / "system.dsk"
        self.home = self.folder / "home.dsk"
        self.in_use = self.folder / "in-use"  # left behind by any end but a halt
        self._images = ExitStack()  # from which the views read

    def view(self) -> View:
        """From the images: 2.11BSD's own ls has memory for only some hundred names."""
        if self._bsd.console.child.isalive():
            # Only unmounting is sure to bring an image up to date, but a user's job may forbid it.
            self._bsd.shell(f"if {_UNMOUNT}; then {_MOUNT}; else sync; fi")
        home = self._top(self._disk)
        return View(mounted(self._root, HOME[1:], home), home, "under 2.11BSD", self.reserved)

    def _root(self) -> File:
        if self._bsd.console.child.isalive():
            self._bsd.shell(f"{_STIR_ROOT}; sync")
        return self._top(self.system)

    def _top(self, disk: Path) -> File:
        with file_errors(disk):
            image = Window(self._images.enter_context(disk.open("rb")))
        return _file(image, bsdfs.status(image))

    def remove(self, files: Mapping[str, File]) -> None:
        for name in files:
            if not name.isascii():  # sh would drop the eighth bit, and remove some other file
                raise Error(f"{name!r}: 2.11BSD cannot have made this name, and cannot remove it")
        try:
            self._bsd.script("".join(changes.removals(files)), timeout=120 + len(files))
        except CommandError as error:
            raise Error(f"cannot remove every file: {str(error).splitlines()[-1]}") from None

    def _store(self, files: Mapping[str, File], view: View) -> None:
        # The files arrive under numbers, and get their names only when all are whole on the disk.
        if _INCOMING_NAME in files:
            raise view.error(_INCOMING_NAME, "is a directory")
        numbered = {str(n): file for n, file in enumerate(files.values()) if file.is_plain}
        numbered["moves"] = moves = File.of("".join(changes.moves(files, view)).encode(), 0o644)
        self._check_room([*files.values(), moves])
        sizes = {name: file.size for name, file in numbered.items()}
        tape = archive.joined(
            archive.entry(name, file.size, file.chunks(), stat.S_IMODE(file.mode))
            for name, file in numbered.items()
        )
        timeout = 120 + len(files) + sum(sizes.values()) // 100_000
        try:
            self._bsd.shell(f"mkdir {_INCOMING}")
            self._bsd.feed(f"(cd {_INCOMING} && tar xpmf {TAPE})", tape, timeout)
            view = self.view()
            arrived = view.children(view.find(_INCOMING_NAME))
            if {name: file.size for name, file in arrived.items()} != sizes:
                raise FullError(f"no room in {HOME}")
            self._bsd.shell(f"(cd {_INCOMING} && sh -e moves)", timeout)
        except CommandError as error:
            raise FullError(f"no room in {HOME}: {str(error).splitlines()[-1]}") from None
        finally:
            if self._bsd.console.child.isalive():
                self._succeeds(f"rm -rf {_INCOMING}")

    def _check_room(self, files: Collection[File]) -> None:
        # One block in 256 goes to index the others. The spare ones cover directories and names.
        needed = sum(file.size * 257 // 256 // 1024 + 3 for file in files) + 2
        free = int(self._bsd.shell(f"df {HOME}").split()[-3])
        if needed > free:
            raise FullError(f"{needed:,} KB are needed, but {HOME} has room for {free:,}")
        # With no inode free, the kernel would panic.  One goes to the incoming folder.
        if (lacking := len(files) + 1 - bsdfs.free_inodes(self._disk)) > 0:
            raise FullError(f"no room in {HOME} for so many files; remove {lacking:,} first")
        # The image takes room on the host only as it is written.
        unwritten = _HOME_BLOCKS - self._disk.stat().st_blocks // 2
        if min(needed, unwritten) > (free := shutil.disk_usage(self.folder).free // 1024):
            raise Error(
                f"{self.folder}: no space left on device;"
                f" {needed:,} KB are needed, but it has room for {free:,}"
            )

    def _output(self, line: str) -> list[str]:
        """By tape: on the console a name could pass for the prompt, and a pipe needs disk space."""
        return self._bsd.with_tape(f"{line} >{TAPE}").decode("latin-1").split("\n")

    def _succeeds(self, line: str) -> bool:
        try:
            self._bsd.shell(line)
        except CommandError:
            return False
        return True

    def _build(self, update: bool) -> None:
        self._pristine: Path | None = None
        try:
            if update or not self.system.exists():
                self._pristine = mkdisk.pristine()
        except UnavailableError as error:
            if not self.system.exists():
                raise
            note(f"{error}; keeping the programs as they are")

    @contextmanager
    def _mounted(self, update: bool) -> Iterator[None]:
        if self._pristine and not self.system.exists():
            streams.write(str(self.system), [self._pristine.read_bytes()], private=True)
        # A new /home gets its name only when it is complete.
        home = self.home if self.home.exists() else self.folder / "home.new"
        if home != self.home:
            streams.write(str(home), [], private=True)
        self._disk = home
        if crashed := self.in_use.exists():
            self._repair(home)
        if _prepare(self.system):
            with file_errors(self.system):
                namecache.mend(self.system)
            _enlarge(self.system)
        self.in_use.touch()
        fsync_parent(self.in_use)
        with self._images, self._boot(home) as self._bsd:
            try:
                self._bsd.shell(f"date -nu {time.strftime('%y%m%d%H%M.%S', time.gmtime())}; :")
                if home != self.home:
                    self._make_home()
                    fsync_path(home)  # SIMH keeps it open, and wrote it out on stopping
                    self._disk = home.replace(self.home)
                if not (_prepare(self.home) and self._succeeds(_MOUNT)):
                    raise Error(f"{self.home}: is damaged; move it away to start afresh")
                self._succeeds(f"rm -rf {_INCOMING}")
                if crashed:
                    self._succeeds(f"{_SWEEP}; {_UNMOUNT}")
                    self._bsd.shell(_MOUNT)
                if self._pristine:
                    self._upgrade()
                yield
            except SimulatorError:
                self._bsd.close()  # who knows what would read the command to halt
                raise
            finally:
                if self._bsd.console.child.isalive():
                    self._succeeds(f"{_STIR_ROOT}; {_UNMOUNT}")
                    self._bsd.halt()
                    self._halted()

    def _halted(self) -> None:
        with file_errors(self._disk):
            if bsdfs.is_file_system(self._disk):
                bsdfs.erase_free_blocks(self._disk)
        for disk in self.system, self._disk:
            with file_errors(disk):
                fsync_path(disk)
        self.in_use.unlink()

    def _boot(self, home: Path) -> Bsd:
        # SIMH cannot quote a name.  It runs in a temporary folder, so it can name this one's link.
        with scratch.folder() as folder:
            (folder / "home.dsk").symlink_to(home.absolute())
            return Bsd(self.system, self.cpu, [f"attach rq1 ../{folder.name}/home.dsk"])

    def _repair(self, home: Path) -> None:
        note("2.11BSD was not halted; checking its disks")
        with self._boot(home) as bsd:
            if bsdfs.is_file_system(home):
                bsd.shell("fsck -f -y /dev/rra1a; :")  # the user may still rescue some files
            bsd.shell("fsck -f -y /dev/rra0a; test $? -le 4")
            bsd.console.quit()  # a halt would write the kernel's stale tables over the repairs

    def _make_home(self) -> None:
        self._bsd.shell(f"mkfs -s {_HOME_BLOCKS} -i 16384 /dev/rra1a && {_MOUNT}")
        self.write(samples())
        self._bsd.shell(_UNMOUNT)

    def _upgrade(self) -> None:
        try:
            mkdisk.upgrade(self._bsd)
        except NoRoomError as error:
            note(str(error))  # the user needs a shell in order to make room

    def _interact(self) -> None:
        bsd, console = self._bsd, self._bsd.console
        symbols = self._output("nm -gp /unix")
        kernel = {entry[9:]: int(entry[:6], 8) for entry in symbols if entry[7:8] in ("B", "D")}
        tty = UnixTty(
            kernel["_cons"], _TTY_FLAGS, RAW | CBREAK, process_table(kernel), [kernel["_selwait"]]
        )
        bsd.put([Member("session", (IMAGE / "211bsd/session.sh").read_bytes())], "/etc/chacha11")
        line = "sh /etc/chacha11/session"
        if interactive():
            line = f"{screen.settings()} {line}"
        else:
            line = f"stty -ctlecho; PAGER=cat TERM=dumb {line}"
        if self.tape:
            session.load_tape(console, bsd.folder, "ts0", self.tape)
        session.enter(bsd, line)
        terminal = Terminal(
            console,
            _DRIVER,
            tty.status,
            exit_messages=(LOGGED_OUT, _REBOOTED),
            # A process that wakes just before a WAIT stays on the run queue until an interrupt.
            busy=lambda: bool(console.examine(f"{kernel['_qs']:o}")),
            port=self._console_port,
        )
        session.interact(console, terminal, self.tape)
        if terminal.exit_message == LOGGED_OUT and not terminal.stopped:
            with bsd.running():
                console.send("\rover\r")
                console.expect(PROMPT)
        else:
            terminal.quit()
            if terminal.exit_message or (terminal.stopped and b"halting" in terminal.shown):
                self._halted()
            elif panic := PANIC.search(terminal.shown):
                raise stopped_by(panic)
        session.raise_errors(terminal, self.tape)


def _file(image: Window, file: bsdfs.File) -> File:
    @cache
    def entries() -> dict[str, File]:
        found = bsdfs.directory(image, file.inode, dots=True) if stat.S_ISDIR(file.mode) else {}
        return {name: _file(image, each) for name, each in found.items()}

    chunks = partial(bsdfs.content, image, file)
    return File(file.mode, file.size, chunks, entries, (image, file.inode), file.mtime)


def _prepare(disk: Path) -> bool:
    """For a mount.  False if it is damaged: 2.11BSD mounts anything, and would write on it."""
    with file_errors(disk):
        if sound := bsdfs.is_file_system(disk):
            bsdfs.reserve_last_inode(disk)
            bsdfs.mend_spare_inodes(disk)
    return sound


def _enlarge(disk: Path) -> None:
    """Give the system's disk of an earlier release the size that a new one has."""
    with file_errors(disk), disk.open("rb") as file:
        if not bsdgrow.can_grow(head := file.read(bsdfs.BLOCK)):
            return
        image = bsdgrow.grown(head + file.read())
    try:
        streams.write(str(disk), [image], private=True)
    except Error as error:
        note(f"{error}; it keeps its old size")
