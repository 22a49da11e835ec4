"""One way to run a PDP-11 program, whichever machine it runs on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from chacha11.host import table

BUILDS = table.BUILDS
SEED_NAME, SEED_BYTES = ".chachaseed", 32  # the programs' seed file, in $HOME


@dataclass(frozen=True)
class Result:
    """What a program left behind."""

    status: int
    stdout: bytes
    stderr: str  # with plain line feeds
    files: dict[str, bytes]  # the directory afterwards, less the program and the redirections


class Machine(Protocol):
    """A simulated PDP-11 together with one build of the programs."""

    @property
    def build(self) -> str: ...

    def run(
        self,
        argv: Sequence[str],
        stdin: bytes = b"",
        files: Mapping[str, bytes] | None = None,
        *,
        pipe: bool = False,
        timeout: float = 120,
    ) -> Result:
        """Run the program argv[0] in a new directory that holds only `files` and is $HOME.

        Standard input is a regular file, or with `pipe` something that can be read only once:
        a pipe under 2.11BSD, the paper tape reader on the pack.
        """
        ...
