"""The figures that the programs must reach, and those they aim for."""

from typing import NamedTuple

from chacha11.bench.figures import Figures, code_size
from chacha11.sim.machine import BUILDS


class Target(NamedTuple):
    """Less is better."""

    name: str
    unit: str
    figure: float
    must: int
    aim: int | None = None

    @property
    def missed(self) -> bool:
        return self.figure > self.must

    @property
    def verdict(self) -> str:
        if self.missed:
            return "MISSED"
        if self.aim is None:
            return "met"
        return "both met" if self.figure <= self.aim else "must met, aim missed"


def targets(f: Figures) -> list[Target]:
    rate = "µs/byte"
    fast = max(code_size("prim/chacha/core_fast.o", build) for build in BUILDS)
    small = max(code_size("prim/chacha/core_small.o", build, "chacha_permute") for build in BUILDS)
    return [
        Target("ChaCha20, plain 11/40", rate, f.marginal("ChaCha20", "1140", "11/40"), 132, 122),
        Target("ChaCha20, 11/20", rate, f.marginal("ChaCha20", "1120", "11/20"), 340, 315),
        Target("Poly1305, plain 11/40", rate, f.poly1305("1140", "11/40"), 130, 70),
        Target("Poly1305, 11/40 with EIS", rate, f.poly1305("eis", "11/40"), 130, 70),
        Target("opening, plain 11/40", rate, f.marginal("opening", "1140", "11/40"), 270, 200),
        Target("fast core, largest build", "bytes", fast, 8192, 4096),
        Target("small permutation, largest build", "bytes", small, 160),
        Target("X25519, 11/40 with EIS", "s", f.x25519("eis", "11/40"), 15, 8),
        Target("X25519, plain 11/40", "s", f.x25519("1140", "11/40"), 40, 20),
        Target("X25519, 11/20", "s", f.x25519("1120", "11/20"), 90, 45),
    ]
