"""The jobs that the benchmark times, and what each costs on the pack."""

import random
import struct
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from chacha11.bench.profile import by_routine
from chacha11.build import products
from chacha11.errors import Error
from chacha11.hardware.console import Hardware
from chacha11.hardware.device import Usage
from chacha11.host.table import MIX, file_for
from chacha11.host.table import programs as table_of_programs
from chacha11.line.farend import FarEnd
from chacha11.sim.machine import SEED_NAME
from chacha11.sim.trace import Tally
from chacha11.systems.pack.machine import PackMachine
from chacha11.systems.pack.mkpack import HARDWARE_FORMS
from chacha11.systems.pack.mktape import TAPES
from chacha11.systems.pack.watch import Command, watch

_KEY = bytes(range(32))
_PIECE = 4096  # what a hash is given at a time
_RAW = f"-n {24 * '0'}"

# The arguments of each filter, less the key.  Plain "chacha" has the fast core.
FILTERS = {
    "ChaCha20": f"chacha {_RAW}",
    "ChaCha12": f"chacha {_RAW} -r 12",
    "ChaCha8": f"chacha {_RAW} -r 8",
    "ChaCha20, small core": f"chacha-small {_RAW}",
    "sealing": "chacha",
    "opening": "chacha -d",
    "sealing with -1": "chacha -1",
    "ChaCha20 as hex": f"chacha {_RAW} -x",
    "sealing as armor": "chacha -a",
    "opening armor": "chacha -d",
}

# The forms of chacha for small memories, and the jobs of each: "opening, tape-16k" is a filter too.
FORMS = ("chacha-compact", *(tape.program for tape in reversed(TAPES)))
FORM_JOBS = ("ChaCha20", "sealing with -1", "opening")
IN_FORMS = {
    f"{work}, {form}": FILTERS[work].replace("chacha", form) for form in FORMS for work in FORM_JOBS
}


class Aid(NamedTuple):
    """Hardware for an 11/40."""

    kind: str  # as `crypt --hardware` has it
    top: str  # the Verilog module

    @property
    def program(self) -> PurePosixPath:
        return PurePosixPath(HARDWARE_FORMS[self.kind])


# "sealing, the board" and the like are filters too.
AIDS = {
    "register pairs": Aid("isa-pairs", "isa_pairs"),
    "quarter round": Aid("isa", "isa_quarter"),
    "the board": Aid("board", "cp11"),
}
AIDED_JOBS = ("ChaCha20", "sealing", "opening")
AIDED = {f"{work}, {name}": (work, aid) for name, aid in AIDS.items() for work in AIDED_JOBS}

# The arguments of age11.  Its filters are traced without their X25519s, and the rest whole.
AGE_FILTERS = {
    "age11 -e": "-e -i identity",
    "age11 -d": "-d -i identity",
    "age11 -d of armor": "-d -i identity",
}
AGE_JOBS = {
    "age11 -y": "-y identity",
    "age11 -r": "-R recipient",
    "age11 -d, whole": "-d -i identity",
}

# The arguments of sig11, which is traced whole.
SIG_JOBS = {
    "sig11 -y": "-y id",
    "signing": "-s -i id",
    "checking": "-c signature -k id.pub",
}

# The jobs of line11. The first two are traced whole, and the rest without their X25519s.
HANDSHAKES = ("calling", "answering")
LINE_FILES = ("sending a file", "receiving a file")
TALK = "talking"
_LINE_PIECE = 172

# The command that writes the input of a job that reads ciphertext.
_WRITERS = {
    "opening": "chacha -k key",
    **{f"opening, {form}": "chacha -k key" for form in FORMS},
    "opening armor": "chacha -k key -a",
    "age11 -d": "age11 -R recipient",
    "age11 -d, whole": "age11 -R recipient",
    "age11 -d of armor": "age11 -R recipient -a",
}

# The identity is the secret 0x42 ... 0x42, in a file such as age-keygen writes.
_RECIPIENT = "age1zvkyg2lqzraa2lnjvqej32nkuu0ues2s82hzrye869xeexvn73equnujwj"
_FILES = {
    "key": _KEY.hex().encode() + b"\n",
    "recipient": f"{_RECIPIENT}\n".encode(),
    "identity": (
        f"# created: 1972-07-01T00:00:00Z\n# public key: {_RECIPIENT}\n"
        "AGE-SECRET-KEY-1GFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPQ4EGAEX\n"
    ).encode(),
    SEED_NAME: _KEY[::-1],
}


@dataclass(frozen=True)
class Job:
    """`work` is in one of the tables above, or is a primitive that `command` names."""

    work: str
    build: str
    length: int = 0
    mixed: bool = False  # for age11: its form with both tables and MUL

    def command(self, programs: Path | None = None) -> Command:
        """`programs` seal the message that is to be opened."""
        if self.work in AIDED:
            work, aid = AIDED[self.work]
            plain = replace(self, work=work).command(programs)
            argv = [aid.program.name, *plain.argv[1:]]
            return replace(plain, argv=argv, hardware=Hardware(aid.kind))
        message = random.Random(0).randbytes(self.length)
        if self.work in (*HANDSHAKES, *LINE_FILES, TALK):
            return _on_the_line(programs or products.programs(), self.work, message)
        if self.work in SIG_JOBS:
            return _with_sig11(programs or products.programs(), self, message)
        if self.work == "Poly1305":
            return Command(["t-poly1305"], _KEY + struct.pack("<H", self.length) + message)
        if self.work == "SHA-256":
            record = struct.pack("<5H", 0, self.length // _PIECE, _PIECE, 0, 0)
            return Command(["t-sha256"], record + message[:_PIECE])
        if self.work == "SHA-512":
            record = struct.pack("<4HQ", self.length // _PIECE, _PIECE, 0, 0, 0)
            return Command(["t-sha512"], record + message[:_PIECE])
        if self.work == "PBKDF2":
            record = struct.pack("<5H", 3, 0, len(_KEY), 20, 4) + _KEY + bytes(20)
            return Command(["t-sha256"], record + struct.pack("<I", self.length))
        if self.work == "X25519":
            return Command(["t-x25519"], struct.pack("<H", 1) + _KEY + _KEY[::-1])
        if self.work in _WRITERS:
            machine = PackMachine("11/40", self.build, programs or products.programs())
            message = machine.run(_WRITERS[self.work].split(), message, _FILES).stdout
        if self.work in IN_FORMS:
            files = {name: _FILES[name] for name in ("key", SEED_NAME)}
            return Command([*IN_FORMS[self.work].split(), "-k", "key"], message, files)
        if self.work in FILTERS:
            return Command([*FILTERS[self.work].split(), "-k", "key"], message, _FILES)
        arguments = (AGE_FILTERS | AGE_JOBS)[self.work].split()
        return Command(["age11" + MIX * self.mixed, *arguments], message, _FILES)

    def on(self, cpu: str) -> "Job":
        """In the form that a model runs."""
        mixed = file_for(table_of_programs()["age11"], cpu.partition("+")[0]).endswith(MIX)
        of_age11 = self.work in AGE_FILTERS | AGE_JOBS
        return replace(self, mixed=mixed and of_age11 and self.build == "eis")


def _with_sig11(programs: Path, job: Job, message: bytes) -> Command:
    key = Ed25519PrivateKey.from_private_bytes(_KEY)
    files = {
        "id": key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption()),
        "id.pub": key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH) + b"\n",
    }
    signer = PackMachine("11/40", job.build, programs)
    files["signature"] = signer.run(["sig11", *SIG_JOBS["signing"].split()], message, files).stdout
    return Command(["sig11", *SIG_JOBS[job.work].split()], message, files)


def _on_the_line(programs: Path, work: str, text: bytes) -> Command:
    """A caller puts the text, or says it; an answerer is given it. A handshake has no text."""
    far, line11 = FarEnd(programs, _KEY, _FILES), ["line11", "-k", "key"]
    pieces = [b"D" + text[at : at + _LINE_PIECE] for at in range(0, len(text), _LINE_PIECE)]
    if work == TALK:
        replies = far.answering([b""] * (len(pieces) + 3))
        return Command([*line11, "-l", "/dev/tty", "-t"], text, _FILES, typed=replies)
    if work in ("calling", "sending a file"):
        replies = far.answering([b""] * (len(pieces) + 3))
        return Command([*line11, "-p", "file"], replies, _FILES | {"file": text})
    start = b"P" + struct.pack("<I", len(text)) + b"file"
    return Command([*line11, "-f"], far.calling([start, *pieces, b"E", b"B"]), _FILES)


@dataclass(frozen=True)
class Cost:
    """What is kept of a run.  Sizes are in bytes."""

    routines: dict[str, Tally]
    system: Tally
    text: int
    data: int
    bss: int
    stack: int
    traffic: int  # on the standard input and output
    hardware: Usage = field(default_factory=Usage)

    @property
    def user(self) -> Tally:
        return sum(self.routines.values(), Counter())


def measure(programs: Path, job: Job) -> Cost:
    """Run a job, which must succeed."""
    over = ("x25519", "x25519_base") if job.work in (*AGE_FILTERS, *LINE_FILES, TALK) else ()
    run = watch(programs, job.build, command := job.command(programs), over)
    is_filter = job.work in {*FILTERS, *IN_FORMS, *AGE_FILTERS, *AIDED}
    if run.result.status or (is_filter and len(run.result.stdout) < job.length):
        raise Error(f"{job.work} failed in the {job.build} build: status {run.result.status}")
    program = run.program
    sizes = len(program.text), len(program.data), program.bss, run.stack()
    traffic = len(command.stdin) + len(run.result.stdout)
    routines = by_routine(program, run.user.tally())
    return Cost(routines, run.system.tally(), *sizes, traffic, run.usage)
