"""What all working copies have in common.

If chacha11 is killed outright:

- The pack loses at most the file being written.
- 2.11BSD loses its last two seconds, but nothing that chacha or age11 had finished. The next start
  runs fsck.
- V6, V7 and 2.9BSD lose their last two seconds. The next start mends their disks on the host, and
  puts any file that has lost its name in lost+found.

That start also removes unfinished outputs. Other mishaps:

- The host's disk, or $TMPDIR, is full: one line names the place, and the status is 3. home.dsk
  takes room as it is written, so this can stop a running Unix, as a kill would.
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
import hashlib
import secrets
import stat
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import ClassVar

from chacha11.errors import Error
from chacha11.host import keys, signals
from chacha11.host.files import remove_stale
from chacha11.host.paths import IMAGE, data_dir
from chacha11.host.stdio import note
from chacha11.media import pack
from chacha11.media.archive import Member
from chacha11.sim import terminal
from chacha11.sim.cable import Cable
from chacha11.sim.machine import SEED_NAME
from chacha11.sim.port import port
from chacha11.sim.secondline import USUAL_BAUD, WiredConsole, rate_of
from chacha11.sim.simh import Console, HostFileError
from chacha11.systems.view import DIRECTORY, File, NoFileError, View, kind


def new_key() -> Member:
    return Member("key", keys.generate(), 0o600)


def samples() -> list[Member]:
    """The files that a new working copy starts with."""
    return [Member("file", (IMAGE / "sample.txt").read_bytes()), new_key()]


class WorkingCopy(ABC):
    """A disk that holds the user's files.  Its methods work inside `with copy.opened()`."""

    title: ClassVar[str]
    folder_name: ClassVar[str]
    exit_hint: ClassVar[str]  # what to type to leave its shell
    drives: ClassVar[tuple[str, ...]]  # which of reader, punch, tape and line it has
    capacity: ClassVar[int]  # no file is larger
    most_files: ClassVar[int]  # nor are there ever more
    name_limit: ClassVar[int] = pack.NAME_LIMIT
    has_directories: ClassVar[bool] = True
    reserved: ClassVar[tuple[str, ...]] = ()  # the system's names in the user's directory

    def __init__(self, cpu: str) -> None:
        self.cpu = cpu
        self.folder = data_dir() / self.folder_name
        self.reader: Path | None = None  # paper tapes
        self.punch: Path | None = None
        self.tape: Path | None = None  # a magnetic one
        self.line: Path | None = None  # is to be the host's end of the second line
        self.console: Path | None = None  # and of the console
        self.baud = USUAL_BAUD
        self._wiring = ExitStack()
        self._console_port: int | None = None

    @contextmanager
    def opened(self, *, update: bool = False) -> Iterator[None]:
        """Lock the copy, making it if need be; with `update`, install the current programs."""
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with (self.folder / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Error(f"{self.title} is in use; leave the other chacha11 first") from None
            remove_stale(self.folder)  # the draft of a disk holds all that the disk did
            self._build(update)
            try:
                with signals.deferred(), self._mounted(update):
                    yield
            except HostFileError as cause:
                raise Error(f"{self.folder}: {cause}; {self.title} was stopped") from None

    def run(self) -> None:
        """Mix the host's randomness into the seed, and hand the console to the user."""
        try:
            old = b""
            with suppress(NoFileError):
                old = self.read(SEED_NAME).content
            seed = hashlib.sha256(secrets.token_bytes(32) + old).digest()
            self.write([Member(SEED_NAME, seed, 0o600)])
        except FullError:
            note("the disk is too full to stir the seed; remove a file and start again")
        except NoFileError as error:
            note(f"{error}, so there is no seed")
        if terminal.interactive():
            note(f"{self.title} on an {self.cpu}; to leave, type {self.exit_hint} or ^E")
        with self._wiring:
            if self.console:
                self._console_port = self._wiring.enter_context(port(self.console))
            self._interact()

    def _simulator(self, folder: Path, commands: Sequence[str]) -> Console:
        """For `_interact`: it has the second line, if the user has asked for one."""
        if not self.line:
            return Console(folder, commands)
        console = WiredConsole(folder, commands, rate=rate_of(self.baud))
        self._wiring.enter_context(console)
        far_end = self._wiring.enter_context(port(self.line))
        self._wiring.enter_context(Cable(console.line.fileno(), far_end))
        return console

    def read(self, name: str) -> Member:
        """A plain file, or else NoFileError."""
        view = self.view()
        if not (file := view.find(name)).is_plain:
            raise view.error(name, "is a directory" if file.is_directory else "not a plain file")
        return Member(name, b"".join(file.chunks()), stat.S_IMODE(file.mode), file.mtime)

    def write(self, files: Sequence[Member]) -> None:
        """Add or replace files.  If they do not all fit, none is written."""
        self.store({file.name: File.of(file.content, file.mode) for file in files}, self.view())

    def store(self, files: Mapping[str, File], view: View) -> None:
        """The same for files of any size, and for directories, each before what it holds.

        A directory that is there keeps its mode and its files, and one that is missing is made.
        """
        wanted: dict[str, File] = {}
        for name, file in files.items():
            for folder in reversed(PurePosixPath(name).parents[:-1]):
                wanted.setdefault(str(folder), DIRECTORY)
            wanted[name] = file
        for name, file in list(wanted.items()):
            if old := view.reach(name):
                if old.is_directory != file.is_directory:
                    raise view.error(name, f"is {kind(old.mode)}, not {kind(file.mode)},")
                if old.is_directory:
                    del wanted[name]
        if wanted:
            self._store(wanted, view)

    @abstractmethod
    def view(self) -> View:
        """The files as they are now."""

    @abstractmethod
    def remove(self, files: Mapping[str, File]) -> None:
        """By their paths from the user's directory. A directory comes with all that it holds."""

    @abstractmethod
    def _store(self, files: Mapping[str, File], view: View) -> None:
        """Each directory among them is new."""

    @abstractmethod
    def _build(self, update: bool) -> None:
        """Do the slow work that leaves the copy alone, and may be interrupted."""

    @abstractmethod
    def _mounted(self, update: bool) -> AbstractContextManager[None]: ...

    @abstractmethod
    def _interact(self) -> None: ...


class FullError(Error):
    """There is no room on the disk."""
