"""Run programs and shell scripts under a throw-away 2.11BSD, many to one boot."""

import shlex
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from chacha11.host.table import SPLIT
from chacha11.media import archive
from chacha11.media.archive import Member
from chacha11.sim.machine import BUILDS, Result
from chacha11.sim.simh import Console, Simulator
from chacha11.systems import pin
from chacha11.systems.bsd211 import mkdisk
from chacha11.systems.bsd211.dialogue import CPUS, TAPE, Bsd

SCRATCH_BLOCKS = 150_000  # of 1,024 bytes, on /mnt

# Takes a job from the tape, runs it, and puts its results on the tape.
_RUN_JOB = f"""
cd /mnt
rm -rf job
tar xpmf {TAPE} && cd job/home || exit 1
HOME=/mnt/job/home sh ../script <../in >../out 2>../err
echo $? >../status
cd ..
exec tar cf {TAPE} status out err home
"""


class Sandbox(Bsd):
    """A copy of a disk, with a large scratch volume on /mnt. Neither has a name on the host.

    `programs`, a folder laid out as build/, appears as /mnt/bin/BUILD/NAME. A split form takes
    its command's place, as it does when it is installed.
    """

    def __init__(
        self,
        disk: Path,
        programs: Path | None = None,
        cpu: str = CPUS[0],
        commands: Sequence[str] = (),
        simulator: Simulator = Console,
    ) -> None:
        with tempfile.NamedTemporaryFile(prefix="chacha11-") as copy:
            copy.write(pin.read(disk))
            copy.flush()
            super().__init__(Path(copy.name), cpu, ["attach rq1 scratch.dsk", *commands], simulator)
        try:
            (self.folder / "scratch.dsk").unlink()
            self.shell("TERM=dumb; export TERM")
            self.shell(f"mkfs -s {SCRATCH_BLOCKS} -i 65000 /dev/rra1a && mount /dev/ra1a /mnt")
            members = [Member("run", _RUN_JOB.encode())]
            if programs:
                paths = {
                    f"bin/{build}/{path.name.removesuffix(SPLIT)}": path
                    for build in BUILDS
                    for path in sorted((programs / build).glob("[!.]*"))
                }
                members += [Member(name, path.read_bytes(), 0o755) for name, path in paths.items()]
            self.put(members, "/mnt")
        except BaseException:
            self.close()
            raise

    def machine(self, cpu: str, build: str) -> "BsdMachine":
        """As a `Site`. There is one boot, on the CPU that the sandbox was made with."""
        return BsdMachine(self, build)

    def sh(
        self,
        script: str,
        stdin: bytes = b"",
        files: Mapping[str, bytes] | None = None,
        *,
        build: str | None = None,
        timeout: float = 120,
    ) -> Result:
        """Run a Bourne shell script in a new directory that holds only `files` and is $HOME.

        With `build`, that build's programs and test drivers come first on the path.
        """
        if build:
            script = f"PATH=/mnt/bin/{build}:$PATH; {script}"
        members = [
            Member("job/script", f"{script}\n".encode(errors="surrogateescape")),
            Member("job/in", stdin),
            *(Member(f"job/home/{name}", data, 0o600) for name, data in (files or {}).items()),
        ]
        reply = self.with_tape("sh /mnt/run", archive.tar(members, ["job", "job/home"]), timeout)
        left = {member.name: member.content for member in archive.untar(reply)}
        status, stdout, stderr = (left.pop(name) for name in ("status", "out", "err"))
        home = {name.removeprefix("home/"): data for name, data in left.items()}
        return Result(int(status), stdout, stderr.decode("latin-1"), home)


class BsdMachine:
    """One build of the programs, in a sandbox that was given them."""

    def __init__(self, sandbox: Sandbox, build: str = BUILDS[-1]) -> None:
        self.sandbox = sandbox
        self.build = build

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
        # The subshell keeps sh's report of a broken pipe out of the program's standard error.
        script = ("(cat; :) 2>/dev/null | " if pipe else "exec ") + shlex.join(argv)
        return self.sandbox.sh(script, stdin, files, build=self.build, timeout=timeout)


def sandbox(programs: Path) -> Sandbox:
    """Today's disk, with these programs."""
    return Sandbox(mkdisk.pristine(), programs)
