"""Run programs and shell scripts under a throw-away system, many to one boot."""

import os
import re
import shlex
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from chacha11.asm.aout import strip
from chacha11.errors import Error
from chacha11.host import table
from chacha11.media.archive import Member
from chacha11.media.unixfs.tree import Node, Tree
from chacha11.sim.machine import Result
from chacha11.sim.simh import Console, Simulator
from chacha11.systems import pin
from chacha11.systems.research import install
from chacha11.systems.research.dialogue import Unix
from chacha11.systems.research.disk import Disk
from chacha11.systems.research.edition import HOME, HOME_DEVICE, Edition

JOB = f"{HOME}/job"
WATCH = "t-status"  # see src/test/status.s

_REPORT = re.compile(rb"\0(..)", re.DOTALL)
# The kernel remembers blocks of a disk that it has unmounted, until it needs their buffers.
_MOUNT = f"cat /unix >/dev/null; /etc/mount {HOME_DEVICE} {HOME}; chdir {JOB}"
_UNMOUNT = f"chdir /; /etc/umount {HOME_DEVICE}"
_REFUSAL = re.compile("(?<!/)umount.*")  # and not the echo of the command
# V6's root has no room to spare for any others, since its pipes lie there too; nor for
# the symbols of any but the commands.
_OF_USE = {
    name: each.kind
    for name, each in table.programs().items()
    if each.kind in ("command", "form", "test") and not (each.is_c or name.endswith("-board"))
}
_TIMEOUT = 30  # seconds


@dataclass(frozen=True)
class Outcome(Result):
    """`status` is the last of `statuses`, or -1."""

    statuses: list[int]  # of the commands that WATCH ran, as they ended; 128 + N for signal N
    tree: Tree  # of HOME


class Sandbox:
    """A `Machine`: a copy of the base image, with one build's programs in /bin.

    With a `simulator` that has a second line, 2.9BSD has /dev/tty1.
    """

    def __init__(
        self, edition: Edition, programs: Path, cpu: str, build: str, simulator: Simulator = Console
    ) -> None:
        self.edition, self.build = edition, build
        self._cpu, self._simulator = cpu, simulator
        self._disk = Disk.system(edition, pin.read(edition.base.ensure()))
        install.provide_for_home(edition, self._disk, JOB)
        if simulator is not Console:
            install.provide_line(edition, self._disk)
        for path in *(programs / build).glob("[!.]*"), programs / "1140" / WATCH:
            if path.name in _OF_USE:
                whole = path.read_bytes()
                content = whole if _OF_USE[path.name] == "command" else strip(whole)
                self._disk.put(Member(f"/bin/{path.name}", content, 0o755))
        self._stack = ExitStack()
        self._unix: Unix | None = None
        self._mounted = False

    def close(self) -> None:
        """It boots again, from a new copy, if it is used again."""
        self._stack.close()
        self._unix, self._mounted = None, False

    @property
    def unix(self) -> Unix:
        if not self._unix:
            # Neither disk keeps a name on the host.
            with (
                tempfile.NamedTemporaryFile(prefix="chacha11-") as system,
                tempfile.NamedTemporaryFile(prefix="chacha11-") as home,
            ):
                self._disk.overwrite(system.fileno())
                self.volume().overwrite(home.fileno())
                self._home = os.dup(home.fileno())
                self._stack.callback(os.close, self._home)
                disks = Path(system.name), Path(home.name)
                unix = Unix(self.edition, *disks, self._cpu, self._simulator)
            self._unix = self._stack.enter_context(unix)
            if self.edition.bourne_shell:
                unix.quietly(f"HOME={JOB}; export HOME")
        return self._unix

    def volume(self, files: Mapping[str, bytes | Node] | None = None, blocks: int = 4872) -> Disk:
        """A new disk for HOME, with these files in JOB."""
        disk = Disk.new_home(self.edition, self._disk.volumes["/"].tree.time, blocks)
        tree = disk.volumes[HOME].tree
        tree.directory("job")
        for name, file in (files or {}).items():
            if isinstance(file, Node):
                tree.add(f"job/{name}", file)
            else:
                tree.put(f"job/{name}", file, 0o600)
        return disk

    def mount(self, disk: Disk) -> Unix:
        """The shell is then in JOB. If the last job was not seen through, this boots afresh."""
        if self._mounted:
            self.close()
        unix, self._mounted = self.unix, True
        disk.overwrite(self._home)
        unix.quietly(_MOUNT)
        return unix

    def unmount(self) -> Tree:
        """Waits for what is still running there: a shell awaits only the end of a pipeline."""
        deadline = time.monotonic() + _TIMEOUT
        while refusal := _REFUSAL.search(self.unix.shell(_UNMOUNT)):
            if time.monotonic() > deadline:
                raise Error(f"cannot unmount {HOME} under {self.edition.title}: {refusal[0]}")
        self.unix.finish_transfers()
        self._mounted = False
        return self.tree(self.image())

    def image(self) -> bytes:
        """HOME's disk, as a power cut would leave it."""
        return os.pread(self._home, os.fstat(self._home).st_size, 0)

    def tree(self, image: bytes) -> Tree:
        return Disk.home(self.edition, image).volumes[HOME].tree

    def sh(
        self,
        script: str,
        stdin: bytes = b"",
        files: Mapping[str, bytes | Node] | Disk | None = None,
        *,
        timeout: float = 120,
    ) -> Outcome:
        """Run a script in JOB, which holds only `files` and is $HOME.

        V6's shell reads a script on its standard input, and takes its standard output for standard
        error. So `stdin` is the file ../in, `stdout` is ../out, and `stderr` is all that is shown.
        """
        if self.edition.bourne_shell:
            script = f"exec 2>&1\n{script}"
        disk = files if isinstance(files, Disk) else self.volume(files)
        disk.put(Member(f"{HOME}/script", f"{script}\n".encode(errors="surrogateescape")))
        disk.put(Member(f"{HOME}/in", stdin))
        self.mount(disk).shell("sh ../script >../err", timeout)
        return _outcome(self.unmount())

    def run(
        self,
        argv: Sequence[str],
        stdin: bytes = b"",
        files: Mapping[str, bytes] | None = None,
        *,
        pipe: bool = False,
        timeout: float = 120,
    ) -> Result:
        """See Machine.run."""
        line = f"{WATCH} {shlex.join(argv)} >../out"
        script = f"cat ../in | {line}" if pipe else f"{line} <../in"
        return self.sh(script, stdin, files, timeout=timeout)


def contents(tree: Tree, folder: str = "job") -> dict[str, bytes]:
    """The plain files below a folder."""
    found = (tree.get(f"{folder}/{path}") for path, _ in tree.walk(tree.directory(folder)))
    return {file.name.removeprefix(f"{folder}/"): file.content for file in found if file}


def _outcome(tree: Tree) -> Outcome:
    out, err = (file.content if (file := tree.get(name)) else b"" for name in ("out", "err"))
    statuses = [128 + signal % 128 if signal else code for signal, code in _REPORT.findall(err)]
    messages = _REPORT.sub(b"", err).decode("latin-1")
    return Outcome([-1, *statuses][-1], out, messages, contents(tree), statuses, tree)


class Sandboxes(ExitStack):
    """A `Site`, with a sandbox for each CPU and build."""

    def __init__(self, edition: Edition, programs: Path) -> None:
        super().__init__()
        self._edition, self._programs = edition, programs
        self._made: dict[tuple[str, str], Sandbox] = {}

    def machine(self, cpu: str, build: str) -> Sandbox:
        if (cpu, build) not in self._made:
            self._made[cpu, build] = sandbox = Sandbox(self._edition, self._programs, cpu, build)
            self.callback(sandbox.close)
        return self._made[cpu, build]
