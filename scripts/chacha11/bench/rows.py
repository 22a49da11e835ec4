"""The figures that are given for every machine, and the machines."""

from collections.abc import Callable

from chacha11.bench.figures import ITERATIONS, NOTE, SHORT, TYPED, Figures

# The build that each machine runs, and its model.
MACHINES = {
    "11/20": ("1120", "11/20"),
    "11/40": ("1140", "11/40"),
    "11/40, MMU": ("1140", "11/40+MMU"),
    "11/40, EIS": ("eis", "11/40"),
    "11/70": ("eis", "11/70"),
    "11/34": ("1140", "11/34"),
    "11/34, MMU": ("1140", "11/34+MMU"),
    "11/45, derived": ("eis", "11/45"),
    "11/45, MMU, derived": ("eis", "11/45+MMU"),
}

Figure = Callable[[Figures, str, str], float]  # for a build and a model


def _rate(work: str) -> Figure:
    return lambda f, build, cpu: f.marginal(work, build, cpu)


def _extra(work: str, plain: str) -> Figure:
    return lambda f, build, cpu: f.extra(work, plain, build, cpu)


def _whole(work: str, unit: float) -> Figure:
    return lambda f, build, cpu: f.note(work, build, cpu) / unit


def _handshake(work: str) -> Figure:
    return lambda f, build, cpu: f.handshake(work, build, cpu)


# By unit or by program, and then by name.
ROWS: dict[str, dict[str, Figure]] = {
    "µs/byte": {
        "ChaCha20": _rate("ChaCha20"),
        "ChaCha12": _rate("ChaCha12"),
        "ChaCha8": _rate("ChaCha8"),
        "ChaCha20, small core": _rate("ChaCha20, small core"),
        "sealing": _rate("sealing"),
        "sealing with `-1`": _rate("sealing with -1"),
        "opening": _rate("opening"),
        "`age11 -e`": _rate("age11 -e"),
        "`age11 -d`": _rate("age11 -d"),
        f"Poly1305 of {SHORT:,} bytes, with set-up": Figures.poly1305,
        "SHA-256": _rate("SHA-256"),
        "SHA-512": _rate("SHA-512"),
    },
    "extra µs/byte": {
        "writing armor": _extra("sealing as armor", "sealing"),
        "reading armor, `chacha`": _extra("opening armor", "opening"),
        "reading armor, `age11`": _extra("age11 -d of armor", "age11 -d"),
        "writing hex, `-x`": _extra("ChaCha20 as hex", "ChaCha20"),
    },
    "ms": {
        f"ChaCha20 of {NOTE} bytes": _whole("ChaCha20", 1e3),
        f"sealing {NOTE} bytes, with a seed": _whole("sealing", 1e3),
        f"opening {NOTE} bytes": _whole("opening", 1e3),
    },
    "seconds": {
        "one X25519": Figures.x25519,
        "`age11 -y`": _whole("age11 -y", 1e6),
        f"`age11 -r`, {NOTE} bytes": _whole("age11 -r", 1e6),
        f"`age11 -d`, {NOTE} bytes": _whole("age11 -d, whole", 1e6),
        "`sig11 -y`": _whole("sig11 -y", 1e6),
        f"signing {NOTE} bytes": _whole("signing", 1e6),
        f"checking {NOTE} bytes": _whole("checking", 1e6),
        f"a passphrase's {ITERATIONS:,} iterations": Figures.pbkdf2,
    },
    "line11": {
        "a handshake, calling, s": _handshake("calling"),
        "a handshake, answering, s": _handshake("answering"),
        "sending a file, µs/byte": _rate("sending a file"),
        "receiving a file, µs/byte": _rate("receiving a file"),
        f"sending a typed line of {TYPED}, ms": lambda f, build, cpu: f.typed_line(build, cpu),
    },
}
