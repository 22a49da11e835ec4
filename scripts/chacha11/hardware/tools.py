"""Find the programs that work on Verilog."""

import shutil
from pathlib import Path

from chacha11.errors import Error
from chacha11.host.paths import SRC, tools_dir
from chacha11.sim.simh import install_line

VERILOG = SRC / "hardware"


class HardwareError(Error):
    """A tool is missing, or has failed."""


def find(program: str, package: str) -> str:
    """A program on the path, or among those that were unpacked for a user who is not root."""
    if found := shutil.which(program) or shutil.which(tools_dir() / program):
        return found
    raise HardwareError(f"{program} is missing; to get it: {install_line(package)}")


def folders() -> list[Path]:
    """Where a module is looked for. Each is alone in a file that has its name."""
    return sorted({file.parent for file in VERILOG.rglob("*.v")})
