"""The working copy of the stand-alone pack: one image, which the host edits directly."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from chacha11.errors import Error, file_errors
from chacha11.host import scratch, streams
from chacha11.host.files import DRAFT, fsync_path
from chacha11.host.stdio import note
from chacha11.media import pack
from chacha11.media.pack import Pack, PackFullError
from chacha11.sim.keyboard import INTERRUPT, RESUME
from chacha11.sim.simh import Console, HostFileError
from chacha11.sim.terminal import Terminal
from chacha11.systems.pack import dialogue, mkpack
from chacha11.systems.pack.waiting import Monitor
from chacha11.systems.view import DIRECTORY, File, NoFileError, View
from chacha11.systems.workingcopy import FullError, WorkingCopy, samples

_INTERRUPT_TIMEOUT = 5  # seconds for an interrupted command to tidy up
_DRAFTS = re.escape(DRAFT) + r"\d+"


class _PackView(View):
    """The system's files can be found by their whole names, but are in no directory."""

    def __init__(self, contents: Pack) -> None:
        self._files = {name: File.of(file.data, file.mode) for name, file in contents.files.items()}
        own = {name: self._files[name] for name in contents.user_files()}
        home = DIRECTORY._replace(entries=lambda: own)
        super().__init__(home, home, "on the pack")

    def find(self, name: str, *, follow: bool = True) -> File:
        if name in self._files:
            return self._files[name]
        if any(each.startswith(name.rstrip("/") + "/") for each in self._files):
            raise NoFileError(f"{name}: is a directory only in name; the pack has just one")
        return super().find(name)


class PackCopy(WorkingCopy):
    title = "the stand-alone pack"
    folder_name = "pack"
    exit_hint = "exit"
    drives = ("reader", "punch", "line")
    capacity = pack.SIZE
    most_files = pack.BLOCKS
    has_directories = False

    def __init__(self, cpu: str) -> None:
        super().__init__(cpu)
        self.disk = self.folder / "rk05.dsk"
        self._up_to_date = True

    def view(self) -> View:
        return _PackView(self._load())

    def remove(self, files: Mapping[str, File]) -> None:
        contents = self._load()
        for name in files:
            del contents.files[name]
        self._save(contents)

    def _store(self, files: Mapping[str, File], view: View) -> None:
        contents = self._load()
        try:
            for name, file in files.items():
                contents.put(name, b"".join(file.chunks()), file.mode)
        except PackFullError as error:
            raise FullError(str(error)) from None
        self._save(contents)

    def _build(self, update: bool) -> None:
        if update or not self.disk.exists():
            self._pristine = mkpack.pristine(mkpack.built())

    @contextmanager
    def _mounted(self, update: bool) -> Iterator[None]:
        if not self.disk.exists():
            for file in samples():
                self._pristine.put(file.name, file.content, file.mode)
            self._save(self._pristine)
        elif update:
            contents = self._load()
            for name in [name for name in contents.files if re.fullmatch(_DRAFTS, name)]:
                del contents.files[name]
            try:
                self._save(contents.refreshed(self._pristine))
            except PackFullError as error:
                self._up_to_date = False
                note(f"{error}; keeping the old ones")
        yield

    def _load(self) -> Pack:
        try:
            return Pack.from_bytes(self.disk.read_bytes())
        except Error as error:
            raise Error(f"{self.disk}: {error}; move it away to start afresh") from None

    def _save(self, contents: Pack) -> None:
        streams.write(str(self.disk), [contents.to_bytes()], private=True)

    def _interact(self) -> None:
        with scratch.folder() as folder:
            # SIMH sees only these plain names, never the user's.
            (folder / "pack.dsk").symlink_to(self.disk.absolute())
            wired = bool(self.line or self.console)
            commands = (dialogue.setup_with_clock if wired else dialogue.setup)(
                self.cpu, "pack.dsk"
            )
            if self.reader:
                (folder / "reader").symlink_to(self.reader.absolute())
                commands.append("attach -r ptr reader")
            if self.punch:
                self.punch.touch(exist_ok=False)
                (folder / "punch").symlink_to(self.punch.absolute())
                commands.append("attach ptp punch")
            with self._simulator(folder, commands) as console:
                scratch.remove(folder)  # all is attached, and a kill would leave it
                console.start(dialogue.BOOT)
                terminal = self._terminal(console)
                try:
                    with terminal.connected():
                        terminal.interact(dialogue.PROMPT, stop_when_idle=not wired)
                        _return_to_prompt(terminal)
                except HostFileError as cause:
                    if self.punch and b"PTP I/O" in terminal.heard:
                        raise Error(f"{self.punch}: {cause}") from None
                    raise
                terminal.clear_input()
                punched = int(console.command("examine ptp pos").split()[-1])
                terminal.quit()
        with file_errors(self.disk):
            fsync_path(self.disk)
        if self.punch:
            _check_punch(self.punch, punched)
        terminal.report()

    def _terminal(self, console: Console) -> Terminal:
        """An old monitor has no second line to wait for."""
        if not (self.line and self._up_to_date):
            return Terminal(console, port=self._console_port)
        busy = partial(Monitor(mkpack.built()).ignores_console, console)
        return Terminal(console, busy=busy, port=self._console_port)


def _check_punch(path: Path, punched: int) -> None:
    """SIMH does not say if the last of a tape cannot be written."""
    with file_errors(path):
        fsync_path(path)
        size = path.stat().st_size
    if size < punched:
        raise Error(f"{path}: only {size:,} of {punched:,} bytes were written; is its disk full?")


def _return_to_prompt(terminal: Terminal) -> None:
    """End whatever is running.  At its prompt the monitor has nothing left to write."""
    deadline = time.monotonic() + _INTERRUPT_TIMEOUT
    interrupted = False
    while not terminal.stopped and time.monotonic() < deadline:
        if terminal.is_waiting() and terminal.shown.endswith(dialogue.PROMPT):
            return
        if not interrupted:
            terminal.type(RESUME + INTERRUPT)
            interrupted = True
        terminal.listen(0.05)
