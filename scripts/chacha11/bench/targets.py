"""The limits past which a figure is a regression.  After a gain, lower them."""

from typing import NamedTuple

from chacha11.bench.figures import Figures, code_size
from chacha11.bench.rows import MACHINES, ROWS
from chacha11.sim.machine import BUILDS

_WATCHED = ("11/20", "11/40", "11/40, EIS", "11/70")

# For each row, on each of those machines.
_LIMITS: dict[str, tuple[float, float, float, float]] = {
    "ChaCha20": (333.1, 128.5, 128.5, 45.7),
    "ChaCha12": (200.7, 77.4, 77.4, 27.6),
    "ChaCha8": (134.5, 51.6, 51.6, 18.5),
    "ChaCha20, small core": (1358.6, 706.3, 706.3, 264.1),
    "sealing": (595.9, 275.9, 341.7, 118.5),
    "sealing with `-1`": (478.4, 209.5, 239.3, 83.5),
    "opening": (478.5, 209.5, 239.3, 83.6),
    "`age11 -e`": (604.3, 280.6, 280.0, 115.6),
    "`age11 -d`": (468.9, 204.8, 204.8, 80.7),
    "Poly1305 of 4,096 bytes, with set-up": (131.8, 74.9, 104.0, 35.6),
    "SHA-256": (653.5, 256.4, 256.4, 87.7),
    "SHA-512": (974.1, 393.2, 393.2, 145.6),
    "writing armor": (37.1, 19.9, 19.9, 7.5),
    "reading armor, `chacha`": (40.3, 23.7, 23.7, 8.3),
    "reading armor, `age11`": (39.0, 22.9, 22.9, 8.1),
    "writing hex, `-x`": (63.3, 35.0, 35.0, 12.3),
    "ChaCha20 of 100 bytes": (101.4, 52.5, 51.4, 20.8),
    "sealing 100 bytes, with a seed": (466.5, 220.9, 197.7, 74.2),
    "opening 100 bytes": (241.1, 120.0, 105.9, 40.4),
    "one X25519": (33.46, 18.66, 11.16, 4.06),
    "`age11 -y`": (12.16, 6.76, 4.26, 1.56),
    "`age11 -r`, 100 bytes": (48.86, 26.76, 16.76, 6.06),
    "`age11 -d`, 100 bytes": (35.36, 19.56, 12.06, 4.36),
    "`sig11 -y`": (8.56, 4.66, 3.06, 1.16),
    "signing 100 bytes": (17.36, 9.46, 6.0, 2.16),
    "checking 100 bytes": (34.36, 19.26, 11.86, 4.36),
    "a passphrase's 1,000 iterations": (85.8, 34.1, 34.1, 11.8),
    "a handshake, calling, s": (50.16, 27.26, 17.36, 6.26),
    "a handshake, answering, s": (50.26, 27.36, 17.36, 6.26),
    "sending a file, µs/byte": (1304, 628.5, 571, 209.2),
    "receiving a file, µs/byte": (1339, 656, 598.5, 216.5),
    "sending a typed line of 80, ms": (174.2, 83.8, 75.8, 27.9),
}

# For each form of chacha: opening, in µs/byte, on an 11/20 and an 11/40.
_FORM_LIMITS = {
    "chacha-compact": (673.4, 320.5),
    "tape-32k": (547.7, 288.8),
    "tape-16k": (2402.5, 1400.0),
}


class Target(NamedTuple):
    """Less is better."""

    name: str
    unit: str
    figure: float
    must: float
    aim: float | None = None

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
    fast = max(code_size("prim/chacha/core_fast", build) for build in BUILDS)
    small = max(code_size("prim/chacha/core_small", build, "chacha_permute") for build in BUILDS)
    return [
        *(
            Target(f"{name}, on an {machine}", unit, figure(f, *MACHINES[machine]), limit)
            for unit, rows in ROWS.items()
            for name, figure in rows.items()
            for machine, limit in zip(_WATCHED, _LIMITS[name], strict=True)
        ),
        *(
            Target(f"opening, {form}, on an {machine}", "µs/byte", rate, limit)
            for form, limits in _FORM_LIMITS.items()
            for machine, limit in zip(_WATCHED, limits, strict=False)
            for rate in [f.in_form("opening", form, *MACHINES[machine])]
        ),
        Target("a file on the line", "characters/byte", f.characters(), 1.62),
        Target("fast core, largest build", "bytes", fast, 4096),
        Target("small permutation, largest build", "bytes", small, 160),
    ]
