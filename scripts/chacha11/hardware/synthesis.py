"""The area and the clock rate of a design in an iCE40 HX8K, by Yosys and nextpnr."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chacha11.hardware.tools import HardwareError, find, folders

TOPS = ("cp11", "isa_pairs", "isa_quarter")

_PART = ("--hx8k", "--package", "ct256")
_SEED = 1
_LATCHES = "t:$dlatch t:$adlatch t:$dlatchsr"


@dataclass(frozen=True)
class Result:
    cells: int  # logic cells, each a 4-input table, a flip-flop and a carry
    flip_flops: int
    rams: int  # blocks of 4 kilobits
    megahertz: float  # the greatest rate of `clock`, from one register to the next


def check(top: str, library: Sequence[Path] = ()) -> None:
    """Fail unless a module is synthesizable, with no latch, loop, or wire that has not one driver.

    It and its parts are looked for in the folders of `library`, by default src/hardware/'s.
    """
    with _work_dir(library) as work:
        _yosys(top, work)


def synthesize(top: str, library: Sequence[Path] = ()) -> Result:
    """As `check`, and then place and route it. nextpnr chooses the pins."""
    with _work_dir(library) as work:
        _yosys(top, work, f"synth_ice40 -top {top} -json netlist.json")
        files = ["--json", "netlist.json", "--report", "report.json"]
        _run("nextpnr-ice40", [*_PART, f"--seed={_SEED}", "--timing-allow-fail", *files], top, work)
        cells = _read(work / "netlist.json")["modules"][top]["cells"].values()
        report = _read(work / "report.json")
    used = {kind: count["used"] for kind, count in report["utilization"].items()}
    # nextpnr names a clock by its net, as in clock$SB_IO_IN_$glb_clk.
    rates = {net.partition("$")[0]: rate["achieved"] for net, rate in report["fmax"].items()}
    if list(rates) != ["clock"]:
        raise HardwareError(f"{top} must be timed by `clock` alone; nextpnr found {list(rates)}")
    flip_flops = sum(cell["type"].startswith("SB_DFF") for cell in cells)
    return Result(used["ICESTORM_LC"], flip_flops, used["ICESTORM_RAM"], rates["clock"])


@contextmanager
def _work_dir(library: Sequence[Path]) -> Iterator[Path]:
    """A folder with a copy of every source. Yosys names cells by their files' paths, and names
    steer the placement, so this way the figures do not depend on where the sources lie."""
    with tempfile.TemporaryDirectory(prefix="chacha11-") as name:
        for folder in library or folders():
            for file in folder.glob("*.v*"):
                shutil.copy(file, name)
        yield Path(name)


def _yosys(top: str, work: Path, *then: str) -> None:
    script = [
        f"read_verilog {top}.v",
        f"hierarchy -check -libdir . -top {top}",
        "proc",
        "flatten",
        f"select -assert-none {_LATCHES}",
        "check -assert",
    ]
    _run("yosys", ["-p", "; ".join([*script, *then])], top, work)


def _run(program: str, arguments: Sequence[str], top: str, work: Path) -> None:
    argv = [find(program, program), "-q", *arguments]
    done = subprocess.run(argv, cwd=work, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = (done.stdout + done.stderr).strip() or f"its status was {done.returncode}"
        raise HardwareError(f"{program} failed on {top}:\n{said}")


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())
