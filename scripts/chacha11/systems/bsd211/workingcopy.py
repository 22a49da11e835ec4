"""The working copy of 2.11BSD: the system's disk, and a second one for the user's /home."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from chacha11.errors import file_errors
from chacha11.host import scratch, streams
from chacha11.host.files import fsync_parent, fsync_path
from chacha11.host.paths import IMAGE
from chacha11.host.stdio import note
from chacha11.media import bsdfs
from chacha11.media.archive import Member
from chacha11.media.faults import DamagedError
from chacha11.sim.keyboard import Driver
from chacha11.sim.simh import SimulatorError
from chacha11.sim.terminal import Terminal, interactive
from chacha11.systems import busy, session
from chacha11.systems.bsd211 import disks, mailbox, mkdisk, namecache, screen
from chacha11.systems.bsd211.delivery import NoRoomError
from chacha11.systems.bsd211.dialogue import PANIC, PROMPT, TAPE, Bsd, CommandError, stopped_by
from chacha11.systems.bsd211.serving import Service
from chacha11.systems.bsd211.store import INCOMING, RULES, BsdStore
from chacha11.systems.live import door
from chacha11.systems.live.wire import Send
from chacha11.systems.pin import UnavailableError
from chacha11.systems.session import LOGGED_OUT
from chacha11.systems.unixtty import CBREAK, RAW, UnixTty, process_table
from chacha11.systems.view import HOME
from chacha11.systems.workingcopy import WorkingCopy

_MOUNT = f"(test -d {HOME} || mkdir {HOME}) && mount /dev/ra1a {HOME}"
_UNMOUNT = "umount /dev/ra1a"
# sync(2) passes over a file system on which nothing has been made or removed.
_STIR_ROOT = "mknod /.flush$$ c 1 2; rm -f /.flush$$"
_SESSION = "sh /etc/chacha11/session"
_REBOOTED = b"Boot from ra("
_DRIVER = Driver(254, is_unix=True)
_TTY_FLAGS = 32  # the offset of their low word in a struct tty


class BsdCopy(WorkingCopy):
    rules = RULES
    folder_name = "211bsd"
    exit_hint = "^D"
    drives = ("tape",)  # /dev/rmt0
    lock_timeout = 3  # ssh does not wait for the machine of `run --ssh` to halt

    def __init__(self, cpu: str) -> None:
        super().__init__(cpu)
        self.system = self.folder / "system.dsk"
        self.home = self.folder / "home.dsk"
        self.in_use = self.folder / "in-use"  # left behind by any end but a halt

    def _store(self) -> BsdStore:
        return BsdStore(self.system, self.home)

    def _running(self, send: Send) -> BsdStore:
        return mailbox.RunningBsd(self.system, self.home, send)

    def _build(self, update: bool) -> None:
        self._pristine: Path | None = None
        try:
            if update or not self.system.exists():
                self._installed = mkdisk.todays()
                self._pristine = mkdisk.pristine(self._installed)
        except UnavailableError as error:
            if not self.system.exists():
                raise
            note(f"{error}; keeping the programs as they are")

    def _prepare(self, update: bool) -> None:
        if self._pristine and not self.system.exists():
            streams.write(str(self.system), [self._pristine.read_bytes()], private=True)
        if not self.home.exists():
            disks.make_home(self.home)
        with file_errors(self.home):
            if not bsdfs.is_file_system(self.home):  # 2.11BSD would mount it, and write on it
                raise DamagedError(f"{self.home}: is damaged")
        if self.in_use.exists():
            self._repair("2.11BSD was not halted")
        elif update and not disks.is_sound(self.home):
            self._repair(f"{HOME} is damaged")

    def _repair(self, cause: str) -> None:
        note(f"{cause}; checking its disks")
        self._mark()
        with self._boot() as bsd:
            bsd.shell("fsck -f -y /dev/rra1a; :")  # the user may still rescue some files
            bsd.shell("fsck -f -y /dev/rra0a; test $? -le 4")
            bsd.console.quit()  # a halt would write the kernel's stale tables over the repairs
        for disk in self.system, self.home:
            with file_errors(disk), suppress(DamagedError):
                disks.sweep(disk)
        self._halted()

    def _mark(self) -> None:
        self.in_use.touch()
        fsync_parent(self.in_use)

    def _halted(self) -> None:
        with file_errors(self.home):
            if bsdfs.is_file_system(self.home):
                bsdfs.erase_free_blocks(self.home)
        for disk in self.system, self.home:
            with file_errors(disk):
                fsync_path(disk)
        self.in_use.unlink()

    def _boot(self, **more: Path) -> Bsd:
        # SIMH cannot quote a name.  It runs in a temporary folder, so it can name this one's links.
        with scratch.folder() as folder:
            drives = {"rq1": self.home, **more}
            for drive, path in drives.items():
                (folder / drive).symlink_to(path.absolute())
            attach = [f"attach {drive} ../{folder.name}/{drive}" for drive in drives]
            return Bsd(self.system, self.cpu, attach)

    def _interact(self) -> None:
        if disks.mend(self.system):
            with file_errors(self.system):
                namecache.mend(self.system)
            disks.enlarge(self.system)
        disks.mend(self.home)
        with scratch.folder() as folder, (folder / "mailbox").open("w+b") as drive:
            with file_errors(folder.parent):
                mailbox.format_drive(drive)
            self._mark()
            with self._boot(rq2=Path(drive.name)) as bsd, self._mounted(bsd):
                scratch.remove(folder)
                kernel = _variables(bsd)
                guest = mailbox.BsdGuest(bsd.console, kernel, drive, folder.parent)
                script = Member("session", (IMAGE / "211bsd/session.sh").read_bytes())
                bsd.put([script], "/etc/chacha11")
                if self.tape:
                    session.load_tape(bsd.console, bsd.folder, "ts0", self.tape)
                if self.ssh:
                    self._serve(bsd, guest, Service(bsd, drive.fileno(), folder.parent))
                else:
                    self._session(bsd, kernel, guest)

    @contextmanager
    def _mounted(self, bsd: Bsd) -> Iterator[None]:
        try:
            bsd.shell(f"date -nu {time.strftime('%y%m%d%H%M.%S', time.gmtime())}; :")
            if not _succeeds(bsd, _MOUNT):
                raise DamagedError(f"{self.home}: is damaged")
            # The kernel announces a drive when it is first opened.
            _succeeds(bsd, f"rm -rf {HOME}/{INCOMING}; cat /dev/ra2b")
            try:
                if self._pristine:
                    mkdisk.upgrade(bsd, mkdisk.with_sources(self._installed))
            except NoRoomError as error:
                note(str(error))  # the user needs a shell in order to make room
            yield
        except SimulatorError:
            bsd.close()  # who knows what would read the command to halt
            raise
        finally:
            if bsd.console.child.isalive():
                _succeeds(bsd, f"{_STIR_ROOT}; {_UNMOUNT}")
                bsd.halt()
                self._halted()

    def _session(self, bsd: Bsd, kernel: Mapping[str, int], guest: door.Guest) -> None:
        console = bsd.console
        tty = UnixTty(
            kernel["_cons"], _TTY_FLAGS, RAW | CBREAK, process_table(kernel), [kernel["_selwait"]]
        )
        line = _SESSION
        if interactive():
            line = f"{screen.settings()} {line}"
        else:
            line = f"stty -ctlecho; PAGER=cat TERM=dumb {line}"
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
        with door.opened(self.folder, guest) as terminal.door:
            session.interact(console, terminal, self.tape)
        if terminal.exit_message == LOGGED_OUT and not terminal.stopped:
            with bsd.running():
                console.send("\rover\r")
                console.expect(PROMPT)
        else:
            self._quit(terminal)
        session.raise_errors(terminal, self.tape)

    def _serve(self, bsd: Bsd, guest: door.Guest, service: Service) -> None:
        session.enter(bsd, f"{_SESSION} loop; {service.command}")
        terminal = Terminal(bsd.console, exit_messages=(LOGGED_OUT, _REBOOTED), show=lambda _: None)
        with (
            door.opened(self.folder, guest) as terminal.door,
            session.connected(bsd.console, terminal, self.tape),
        ):
            service.carry(terminal)
            terminal.finish_visit(busy.TIMEOUT)
        if terminal.stopped or terminal.exit_message == _REBOOTED:
            self._quit(terminal)
        else:
            service.finish()
        session.raise_errors(terminal, self.tape)

    def _quit(self, terminal: Terminal) -> None:
        """With no shell to halt the machine, unless the user has."""
        terminal.quit()
        if terminal.exit_message or (terminal.stopped and b"halting" in terminal.shown):
            self._halted()
        elif panic := PANIC.search(terminal.shown):
            raise stopped_by(panic)


def _succeeds(bsd: Bsd, line: str) -> bool:
    try:
        bsd.shell(line)
    except CommandError:
        return False
    return True


def _variables(bsd: Bsd) -> dict[str, int]:
    """The kernel's. They come by tape, since a pipe needs room on the disk."""
    symbols = bsd.with_tape(f"nm -gp /unix >{TAPE}").decode("latin-1").split("\n")
    return {entry[9:]: int(entry[:6], 8) for entry in symbols if entry[7:8] in ("B", "D")}
