"""Where put, get, ls and rm find the user's files: on a working copy, or in any disk's image."""

import hashlib
import secrets
import stat
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Protocol, Self, TypeVar

from chacha11.errors import Error, file_errors
from chacha11.host.files import atomic_write
from chacha11.media import pack
from chacha11.media.archive import Member
from chacha11.media.faults import DamagedError, NoRoomError
from chacha11.media.window import Window
from chacha11.sim.machine import SEED_NAME
from chacha11.systems.view import DIRECTORY, HOME, File, NoFileError, View, kind

Result = TypeVar("Result")


class UnsoundError(Error):
    """A working copy's disk can be read, but needs fsck before it can be changed."""


@dataclass(frozen=True)
class Rules:
    """What can be checked before any file is looked at."""

    title: str
    capacity: int  # no file is larger
    most_files: int  # nor are there ever more
    name_limit: int = pack.NAME_LIMIT
    has_directories: bool = True
    reserved: tuple[str, ...] = ()  # the system's names in the user's directory
    home: str = HOME  # that directory, outside which nothing is changed


class Store(ABC):
    """Use it in a `with` statement. A change ends the views that were made before it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._images = ExitStack()  # from which the views read

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._images.close()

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

    def stir_seed(self) -> None:
        """Mix the host's randomness into the seed, or make a seed of it."""
        old = b""
        with suppress(NoFileError):
            old = self.read(SEED_NAME).content
        seed = hashlib.sha256(secrets.token_bytes(32) + old).digest()
        self.write([Member(SEED_NAME, seed, 0o600)])

    @abstractmethod
    def view(self) -> View:
        """The files as they are now."""

    @abstractmethod
    def remove(self, files: Mapping[str, File]) -> None:
        """By their paths from the user's directory. A directory comes with all that it holds."""

    @abstractmethod
    def _store(self, files: Mapping[str, File], view: View) -> None:
        """Each directory among them is new."""

    def _window(self, image: Path) -> Window:
        with file_errors(image):
            return Window(self._images.enter_context(image.open("rb")))

    @contextmanager
    def _replacing(self, image: Path, added: Iterable[File] = ()) -> Iterator[int]:
        """A draft of the image. One that is given a private file becomes private itself."""
        private = any(file.is_plain and not file.mode & 0o044 for file in added)
        try:
            with (
                file_errors(image),
                atomic_write(image, 0o600, without=0o077 * private) as (fd, _),
            ):
                yield fd
        finally:
            self._images.close()  # one that has been replaced takes room until it is closed


class Place(Protocol):
    """A working copy, or an image."""

    @property
    def rules(self) -> Rules: ...

    def use(self, job: Callable[[Store], Result], *, changing: bool = False) -> Result:
        """Wait briefly for the files, and do a job on them. After a BusyError it starts afresh."""


@contextmanager
def blaming(name: object) -> Iterator[None]:
    """Say which disk it is that is damaged or full."""
    try:
        yield
    except (DamagedError, NoRoomError) as error:
        raise type(error)(f"{name}: {error}") from None
