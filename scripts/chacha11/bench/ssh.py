"""Trace sshd11 under 2.11BSD, while the host's ssh logs in, types and moves data."""

import itertools
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Thread

import numpy as np
from numpy.typing import NDArray

from chacha11.asm.aout import Aout
from chacha11.bench.baselines import USER_MODE, as_listed, begin
from chacha11.bench.markdown import Row, table
from chacha11.bench.targets import Target
from chacha11.bench.timing import MODELS, microseconds
from chacha11.errors import Error
from chacha11.host.paths import tools_dir
from chacha11.media import bsdfs
from chacha11.sim.record import MAX_INSTRUCTIONS, history
from chacha11.sim.simh import Console
from chacha11.sim.trace import HISTORY, Trace
from chacha11.systems.bsd211 import diskpipe
from chacha11.systems.bsd211.dialogue import PROMPT
from chacha11.systems.bsd211.machine import Sandbox

BULK = 65536
KEYS = 10

FIRST = "a key's first login, s"
LATER = "a later one, s"
EARLY = "of that, while the offers cross, s"
HYBRID = "a later login with ML-KEM, s"
ADDED = "of that, what ML-KEM adds, s"
RECEIVING, SENDING = "receiving, µs/byte", "sending, µs/byte"
ECHO = "echoing one key, ms"
EACH_KEY = "with the work between keys, ms"
# The signature, and the sizes of the packets, differ from run to run.
LIMITS = {FIRST: 11.2, LATER: 8.4, ECHO: 13.0, EACH_KEY: 40.5, SENDING: 94.0, RECEIVING: 90.0}
LIMITS[ADDED] = 2.2

_CPU = "11/70"
_HOME = "/mnt/ssh"
_CLASSIC, _HYBRID = "curve25519-sha256", "mlkem768x25519-sha256"
_SET_UP = f"""
    chmod 755 /mnt; mkdir {_HOME} {_HOME}/.ssh; cp id.pub {_HOME}/.ssh/authorized_keys
    cp bulk {_HOME}; HOME={_HOME}; export HOME; chacha -s <bulk && sig11 -g -o $HOME/host
"""
_SERVER = f"/mnt/bin/eis/sshd11 -t 3600 -r {_HOME} -h {_HOME}/host"
# It never ends by itself, so that no part of the trace has the server's exit.
_COMMAND = f"echo; dd bs=1 count={KEYS} 2>/dev/null; read go; cat bulk; wc -c; sleep 3600"
# The model has no times for these. A login has about a hundred, in libc's division of longs.
_FLOATING = re.compile(r"SET[DFIL]|CFCC|\w+ .*\bF[0-5]\b")
# The history does not show such a shift's count, so it is taken to be 16.
_COUNT_IN_MEMORY = re.compile(r"(ASHC?) (?!#|R[0-5],)[^,]+,")


@dataclass(frozen=True)
class Part:
    """Some of the server's instructions, less others, and what to divide their microseconds by."""

    trace: Trace
    per: float
    less: "Part | None" = None

    def figure(self) -> float:
        whole = microseconds(self.trace.tally(), MODELS[_CPU]) / self.per
        return whole - self.less.figure() if self.less else whole


class _Client:
    """ssh, running _COMMAND."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._to, self._from = process.stdin, process.stdout

    def _say(self, data: bytes, answer: bytes) -> None:
        self._to.write(data)
        self._to.flush()
        if self._from.read(len(answer)) != answer:
            raise Error("sshd11 did not give ssh the right answer")

    def log_in(self) -> None:
        self._say(b"", b"\n")

    def type(self) -> None:
        for _ in range(KEYS):
            self._say(b"k", b"k")

    def download(self) -> None:
        self._say(b"\n", _bulk())

    def upload(self) -> None:
        self._to.write(_bulk())
        self._to.close()
        if self._from.readline().split() != [b"%d" % BULK]:
            raise Error("sshd11 did not take all that ssh sent")


def _bulk() -> bytes:
    return random.Random(0).randbytes(BULK)


@contextmanager
def _connection(
    bsd: Sandbox, drive: int, folder: Path, client: str, method: str
) -> Iterator[_Client]:
    """The machine has yet to start the server.  At the end it runs until that has gone."""
    up, down = folder / "up", folder / "down"
    options = {
        "ProxyCommand": "sh -c " + shlex.quote("cat down & exec cat >up"),
        **dict.fromkeys(("UserKnownHostsFile", "GlobalKnownHostsFile"), os.devnull),
        **dict.fromkeys(("BatchMode", "IdentitiesOnly"), "yes"),
        "StrictHostKeyChecking": "no",
        "IdentityAgent": "none",
        "KexAlgorithms": f"^{method}",  # so the offer is as long as usual
        "LogLevel": "error",
    }
    argv = [client, "-F", "none", "-i", "id", *(f"-o{k}={v}" for k, v in options.items())]
    pipe = diskpipe.DiskPipe(drive)
    with ExitStack() as stack:
        ssh = stack.enter_context(
            subprocess.Popen(
                [*argv, "root@pdp11", _COMMAND],
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        )
        for work, fifo, mode in (pipe.send, up, "rb"), (pipe.receive, down, "wb"):
            end = stack.enter_context(fifo.open(mode))
            (thread := Thread(target=work, args=[end.fileno()])).start()
            stack.callback(thread.join)
        stack.callback(pipe.close)
        stack.callback(ssh.kill)
        begin(bsd, f"/mnt/bin/eis/diskpipe /dev/rra2a 0 {_SERVER}")
        yield _Client(ssh)
        ssh.kill()
        with bsd.running() as console:
            console.expect(PROMPT)


def _traced(console: Console, work: Callable[[], None]) -> Trace:
    """What the machine does in user mode, while the host does some work."""
    pool = ThreadPoolExecutor(1)
    done = pool.submit(work)
    pool.shutdown(wait=False)

    def histories() -> Iterator[bytes]:
        for _ in range(MAX_INSTRUCTIONS // HISTORY):
            is_last = done.done()  # so that the server has finished too
            console.command(f"set cpu history={HISTORY}")
            console.command(f"step {HISTORY}")
            yield history(console)
            if is_last:
                console.command("set cpu history=0")
                return done.result()
        raise Error("sshd11 did not answer ssh")

    return Trace.read(histories())


def disassembly(program: Aout) -> dict[int, str]:
    """SIMH's history misreads the later words of a split program's instructions."""
    words = dict(zip(itertools.count(0, 2), np.frombuffer(program.text, "<u2"), strict=False))
    lines = [f"deposit {at:o} {word:o}" for at, word in words.items()]
    lines += [f"examine @listing -m {at:o}" for at in words]  # singly, since data lies among them
    with tempfile.TemporaryDirectory() as folder, Console(Path(folder)) as console:
        Path(folder, "script").write_text("\n".join([*lines, ""]))
        console.command("do script")
        shown = re.findall(r"([0-7]+):\t(.*)", Path(folder, "listing").read_text())
    return {int(at, 8): _COUNT_IN_MEMORY.sub(r"\1 #20,", text) for at, text in shown}


def own_part(whole: Trace, code: dict[int, str]) -> Trace:
    """A stretch in user mode is one process's.  Keep those that follow the listing."""
    is_user = whole.psw >= USER_MODE
    kept = is_user & ~np.array([bool(_FLOATING.match(text)) for text in whole.texts])[whole.code]
    stretch = np.cumsum(~is_user, dtype=np.uint32)[kept]
    listed, own = as_listed(whole[kept], code)
    return listed[~np.isin(stretch, stretch[~own])]


def during(trace: Trace, program: Aout, *names: str) -> NDArray[np.bool_]:
    """Each stretch from a call of the first routine until the others have been called in turn."""
    calls = [np.flatnonzero(trace.pc == program.address(name)) for name in names]
    chosen, end = np.zeros(len(trace), np.bool_), 0
    with suppress(IndexError):
        while True:
            start, *_, end = [end := each[np.searchsorted(each, end)] for each in calls]
            chosen[start:end] = True
    if not chosen.any():
        raise Error(f"sshd11 did not call {' and then '.join(names)}")
    return chosen


def _login(trace: Trace, program: Aout) -> Trace:
    """Until the client has been told, less the wait for jitter."""
    spinning = during(trace, program, "unix_spin", "pool_start")
    return trace[during(trace, program, "_main", "_signature_is_known") & ~spinning]


def measure(base_image: Path, programs: Path) -> dict[str, Part]:
    """The first connection leaves the key's table for the later ones."""
    recent = shutil.which("ssh-10") or shutil.which(tools_dir() / "ssh-10")
    if not recent:
        print("OpenSSH 10 is missing, so the login with ML-KEM is left out", file=sys.stderr)
    program = Aout.from_bytes((programs / "eis/sshd11").read_bytes())
    code = disassembly(program)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        drive = stack.enter_context((folder / "drive").open("w+b", buffering=0))
        drive.write(bsdfs.labelled([range(diskpipe.SECTORS)]))
        for name in "up", "down":
            os.mkfifo(folder / name)
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / "id"], check=True)
        attach = [f"attach rq2 {drive.name}"]
        bsd = stack.enter_context(Sandbox(base_image, programs, commands=attach))
        files = {"id.pub": (folder / "id.pub").read_bytes(), "bulk": _bulk()}
        if (done := bsd.sh(_SET_UP, files=files, build="eis")).status:
            raise Error(f"cannot set sshd11 up: {done.stderr}")

        def traced(work: Callable[[], None]) -> Trace:
            return own_part(_traced(bsd.console, work), code)

        connect = partial(_connection, bsd, drive.fileno(), folder, recent or "ssh")
        with connect(_CLASSIC) as client:
            first = _login(traced(client.log_in), program)
        with connect(_CLASSIC) as client:
            later = _login(traced(client.log_in), program)
            early = during(later, program, "_chacha_x25519_base", "_link_wait")
            keys = traced(client.type)
            echoes = during(keys, program, "_packet_read", "_packet_send", "_write")
            parts = {
                FIRST: Part(first, 1e6),
                LATER: Part(later, 1e6),
                EARLY: Part(later[early], 1e6),
                ECHO: Part(keys[echoes], KEYS * 1e3),
                EACH_KEY: Part(keys, KEYS * 1e3),
                SENDING: Part(traced(client.download), BULK),
                RECEIVING: Part(traced(client.upload), BULK),
            }
        if recent:
            with connect(_HYBRID) as client:
                hybrid = _login(traced(client.log_in), program)
            parts |= {HYBRID: Part(hybrid, 1e6), ADDED: Part(hybrid, 1e6, parts[LATER])}
        return parts


def tables(parts: dict[str, Part]) -> dict[str, str]:
    rows: list[Row] = [[name, part.figure()] for name, part in parts.items()]
    return {"secure shell": table(["sshd11", _CPU], rows)}


def targets(parts: dict[str, Part]) -> list[Target]:
    return [
        Target(f"sshd11, {what}", unit, parts[name].figure(), limit)
        for name, limit in LIMITS.items()
        if name in parts
        for what, _, unit in [name.rpartition(", ")]
    ]
