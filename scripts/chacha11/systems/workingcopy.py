"""What all working copies have in common.

If chacha11 is killed outright:

- The pack loses at most the file being written.
- 2.11BSD loses its last two seconds, but nothing that chacha or age11 had finished. The next start
  runs fsck.
- V6, V7 and 2.9BSD lose their last two seconds. The next start mends their disks on the host, and
  puts any file that has lost its name in lost+found.

That start also removes unfinished outputs. Other mishaps:

- The host's disk, or $TMPDIR, is full: one line names the place, and the status is 3. home.dsk
  takes room as it is written, so this can stop a running Unix, as a kill would. A change to a
  machine that is not running needs room for a second copy.
- A program under Unix ignores both ^C and ^D, as an editor may: leaving takes five seconds, what it
  has not saved is lost, and the next start checks the disks.
- The disk is too full for new programs, sources or a seed: `run` says so and boots anyway, so that
  the user can make room.
- /home has one file too many: `put` refuses. Under 2.11BSD itself the kernel may panic, after
  saving its disks; `run` then has status 3, and the next start runs fsck.
- The base image is gone from the cache: --system or --cpu still opens the copy, and 2.11BSD and V6
  keep the programs that they have.
- A disk is damaged: the error names it, and it is not replaced.
"""

import fcntl
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import ClassVar

from chacha11.errors import Error
from chacha11.host import keys, signals
from chacha11.host.files import remove_stale
from chacha11.host.paths import IMAGE, data_dir
from chacha11.host.stdio import note
from chacha11.media.archive import Member
from chacha11.media.faults import DamagedError, NoRoomError
from chacha11.sim import terminal
from chacha11.sim.cable import Cable
from chacha11.sim.port import port
from chacha11.sim.secondline import USUAL_BAUD, WiredConsole, rate_of
from chacha11.sim.simh import Console, HostFileError
from chacha11.systems.busy import retried
from chacha11.systems.live import wire
from chacha11.systems.live.visit import visiting
from chacha11.systems.live.wire import Send
from chacha11.systems.store import Result, Rules, Store, UnsoundError
from chacha11.systems.view import NoFileError

_SSH_TIMEOUT = 20  # seconds for the machine of an earlier connection to halt


def new_key() -> Member:
    return Member("key", keys.generate(), 0o600)


def samples() -> list[Member]:
    """The files that a new working copy starts with."""
    return [Member("file", (IMAGE / "sample.txt").read_bytes()), new_key()]


def _try_lock(fd: int) -> bool:
    try:
        fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


class WorkingCopy(ABC):
    """The disks that hold the user's files for one system."""

    rules: ClassVar[Rules]
    folder_name: ClassVar[str]
    exit_hint: ClassVar[str]  # what to type to leave its shell
    drives: ClassVar[tuple[str, ...]]  # which of reader, punch, tape and line it has
    changes_while_running: ClassVar[bool] = True
    lock_timeout: ClassVar[float] = 0  # seconds for which `run` waits for another to end

    def __init__(self, cpu: str) -> None:
        self.cpu = cpu
        self.folder = data_dir() / self.folder_name
        self.reader: Path | None = None  # paper tapes
        self.punch: Path | None = None
        self.tape: Path | None = None  # a magnetic one
        self.line: Path | None = None  # is to be the host's end of the second line
        self.console: Path | None = None  # and of the console
        self.baud = USUAL_BAUD
        self.ssh = False  # standard input and output are an SSH client's
        self._wiring = ExitStack()
        self._console_port: int | None = None

    def use(self, job: Callable[[Store], Result], *, changing: bool = False) -> Result:
        """See Place. The copy is made if need be, and its machine may be running."""

        def attempt() -> Result:
            with self._locked() as locked:
                if locked:
                    with self._opened(update=False), self._store() as store:
                        return job(store)
            with visiting(self.folder, self.rules, self._running, changing=changing) as store:
                if changing and not self.changes_while_running:
                    raise Error(f"{self.rules.title} is running; leave it before put or rm")
                return job(store)

        return retried(attempt)

    def run(self) -> None:
        """Install the current programs, stir the seed, and hand the console to the user."""
        with self._locked(_SSH_TIMEOUT if self.ssh else self.lock_timeout) as locked:
            if not locked:
                raise Error(f"{self.rules.title} is in use; leave the other chacha11 first")
            with self._opened(update=True), self._wiring:
                self._stir_seed()
                if terminal.interactive():
                    title = f"{self.rules.title} on an {self.cpu}"
                    note(f"{title}; to leave, type {self.exit_hint} or ^E")
                if self.console:
                    self._console_port = self._wiring.enter_context(port(self.console))
                self._interact()

    @contextmanager
    def _locked(self, timeout: float = 0) -> Iterator[bool]:
        """False if another chacha11 has it, and keeps it for so many seconds."""
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with (self.folder / "lock").open("w") as lock:
            deadline = time.monotonic() + timeout
            while not (locked := _try_lock(lock.fileno())) and time.monotonic() < deadline:
                time.sleep(0.05)
            yield locked

    @contextmanager
    def _opened(self, update: bool) -> Iterator[None]:
        remove_stale(self.folder)  # the draft of a disk holds all that the disk did
        (self.folder / wire.NAME).unlink(missing_ok=True)
        self._build(update)
        try:
            with signals.deferred():
                self._prepare(update)
                yield
        except HostFileError as cause:
            raise Error(f"{self.folder}: {cause}; {self.rules.title} was stopped") from None
        except DamagedError as error:
            raise Error(f"{error}; move it away to start afresh") from None

    def _stir_seed(self) -> None:
        try:
            with self._store() as store:
                store.stir_seed()
        except NoRoomError:
            note("the disk is too full to stir the seed; remove a file and start again")
        except NoFileError as error:
            note(f"{error}, so there is no seed")
        except UnsoundError:
            note("the disk is too damaged to stir the seed; save your files with get")

    def _simulator(self, folder: Path, commands: Sequence[str]) -> Console:
        """For `_interact`: it has the second line, if the user has asked for one."""
        if not self.line:
            return Console(folder, commands)
        console = WiredConsole(folder, commands, rate=rate_of(self.baud))
        self._wiring.enter_context(console)
        far_end = self._wiring.enter_context(port(self.line))
        self._wiring.enter_context(Cable(console.line.fileno(), far_end))
        return console

    @abstractmethod
    def _build(self, update: bool) -> None:
        """Do the slow work that leaves the copy alone, and may be interrupted."""

    @abstractmethod
    def _prepare(self, update: bool) -> None:
        """Make or repair the disks. `update` is for a boot."""

    @abstractmethod
    def _store(self) -> Store:
        """The files, while no machine has them."""

    @abstractmethod
    def _running(self, send: Send) -> Store:
        """The files, while a machine has them."""

    @abstractmethod
    def _interact(self) -> None: ...
