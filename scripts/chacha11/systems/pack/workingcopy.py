"""The working copy of the stand-alone pack: one image, which the host edits directly."""

import re
import tempfile
import time
from functools import partial
from pathlib import Path

from chacha11.errors import Error, file_errors
from chacha11.host import scratch, streams
from chacha11.host.files import DRAFT, fsync_path
from chacha11.host.stdio import note
from chacha11.media.disks import RK05
from chacha11.media.pack import PackFullError
from chacha11.sim.keyboard import INTERRUPT, RESUME
from chacha11.sim.simh import Console, HostFileError
from chacha11.sim.terminal import Terminal
from chacha11.systems.live import door
from chacha11.systems.live.wire import Send
from chacha11.systems.pack import dialogue, mkpack
from chacha11.systems.pack.live import PackGuest, RunningPack
from chacha11.systems.pack.store import RULES, PackStore
from chacha11.systems.pack.waiting import Monitor
from chacha11.systems.workingcopy import WorkingCopy, samples

_INTERRUPT_TIMEOUT = 5  # seconds for an interrupted command to tidy up
_DRAFTS = re.escape(DRAFT) + r"\d+"


class PackCopy(WorkingCopy):
    rules = RULES
    folder_name = "pack"
    exit_hint = "exit"
    drives = ("reader", "punch", "line")

    def __init__(self, cpu: str) -> None:
        super().__init__(cpu)
        self.disk = self.folder / "rk05.dsk"
        self._up_to_date = True

    def _store(self) -> PackStore:
        return PackStore(self.disk)

    def _running(self, send: Send) -> PackStore:
        return RunningPack(self.disk, send)

    def _build(self, update: bool) -> None:
        if update or not self.disk.exists():
            programs = mkpack.built()
            self._pristine, self._monitor = mkpack.pristine(programs), Monitor(programs)

    def _prepare(self, update: bool) -> None:
        if not self.disk.exists():
            for file in samples():
                self._pristine.put(file.name, file.content, file.mode)
            streams.write(str(self.disk), [self._pristine.to_bytes()], private=True)
        elif update:
            with self._store() as store:
                self._refresh(store)

    def _refresh(self, store: PackStore) -> None:
        contents = store.load()
        for name in [name for name in contents.files if re.fullmatch(_DRAFTS, name)]:
            del contents.files[name]
        try:
            store.save(contents.refreshed(self._pristine))
        except PackFullError as error:
            self._up_to_date = False
            note(f"{error}; keeping the old ones")

    def _interact(self) -> None:
        scratch.remove_stale(Path(tempfile.gettempdir()))
        # The folder stays, for attaching the disk again. So it is here, and not in $TMPDIR.
        with scratch.folder(self.folder) as folder:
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
                console.start(dialogue.BOOT)
                terminal = self._terminal(console)
                attach = f"attach {RK05.drive} pack.dsk"
                guest = PackGuest(console, self.disk, attach, partial(self._obstacle, console))
                try:
                    with door.opened(self.folder, guest) as terminal.door, terminal.connected():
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
        busy = partial(self._monitor.ignores_console, console)
        return Terminal(console, busy=busy, port=self._console_port)

    def _obstacle(self, console: Console) -> str:
        """A command keeps the places of files in memory, and the host moves them."""
        if not self._up_to_date:
            return "the pack has an old monitor; leave it before put or rm"
        if not self._monitor.is_prompting(console):
            return "the pack is busy with a command; try again at its prompt"
        return ""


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
