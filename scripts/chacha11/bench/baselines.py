"""Build the C ciphers of src/baseline/ under 2.11BSD, and trace them and crypt(1) there."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from chacha11.errors import Error
from chacha11.host.paths import SRC
from chacha11.media.archive import Member
from chacha11.sim.instruction import parse
from chacha11.sim.record import listing, record
from chacha11.sim.simh import SIM_PROMPT
from chacha11.sim.trace import Tally, Trace, difference
from chacha11.systems.bsd211.dialogue import PROMPT, Bsd
from chacha11.systems.bsd211.machine import Sandbox

FOLDER = "/mnt/baseline"
FILTERS = {
    "ChaCha20 in C": f"{FOLDER}/chacha20",
    "Salsa20 in C": f"{FOLDER}/salsa20",
    "AES-128-CTR in C": f"{FOLDER}/aes128",
    "crypt(1)": "crypt password",
}

USER_MODE = 0o140000
_MOST_UNLISTED = 4000  # instructions: too few to be any part of the cost of a byte


def build(bsd: Bsd) -> None:
    """Compile the programs in FOLDER."""
    sources = sorted((SRC / "baseline").iterdir())
    bsd.put([Member(path.name, path.read_bytes()) for path in sources], FOLDER)
    bsd.shell(f"(cd {FOLDER} && make)")


def framed(key: bytes, iv: bytes, message: bytes) -> bytes:
    """What each of the programs reads."""
    return key.ljust(32, b"\0") + iv + message


def begin(bsd: Bsd, command: str) -> None:
    """Type a command, and stop the machine at its first instruction."""
    console = bsd.console
    console.command("break 0")  # where every program starts
    console.start()
    console.send(f"{command}\r")
    found = console.expect(SIM_PROMPT, PROMPT)
    if found:
        console.stop()
    console.command("nobreak 0")
    if found:
        raise Error(f"{command} did not start under 2.11BSD")


def trace(bsd: Bsd, command: str, stdin: bytes) -> tuple[Trace, bytes]:
    """A filter's instructions in user mode, and its output."""
    bsd.put([Member("in", stdin)], FOLDER)
    begin(bsd, f"{command} <{FOLDER}/in >{FOLDER}/out")
    code = listing(bsd.console)
    whole = record(bsd.console, PROMPT.decode())
    user = _last_process(whole[whole.psw >= USER_MODE])
    return _corrected(user, code), bsd.get("out", directory=FOLDER)["out"]


def _last_process(user: Trace) -> Trace:
    """Leave out the shell, and all before the exit of a child: crypt(1) runs makekey first."""
    exits = np.flatnonzero(user.code == user.texts.index("TRAP 1"))
    return user[exits[-2] + 1 if len(exits) > 1 else 0 : exits[-1]]


def _corrected(user: Trace, code: dict[int, str]) -> Trace:
    """SIMH's history reads an instruction's later words in the mode that it last stopped in,
    which may be the kernel's.  So shift counts and indexes must come from a listing.

    What is not in the listing is dropped: the shell may run for a moment in between.
    """
    listed, own = as_listed(user, code)
    if np.count_nonzero(~own) > _MOST_UNLISTED:
        raise Error("the trace does not follow the program's listing")
    return listed[own]


def as_listed(user: Trace, code: dict[int, str]) -> tuple[Trace, NDArray[np.bool_]]:
    """A trace with the listing's instructions, and where those are the ones that it executed."""
    addresses, numbers = np.unique(user.pc, return_inverse=True)
    texts = [code.get(address, "") for address in addresses.tolist()]
    listed, executed = ([hash(parse(text).op) for text in each] for each in (texts, user.texts))
    own = np.array(listed)[numbers] == np.array(executed)[user.code]
    return replace(user, code=numbers.astype(np.uint16), texts=texts), own


def measure(base_image: Path, short: int, long: int) -> dict[str, Tally]:
    """What each filter does for a long message beyond a short one.

    The start-up and the key schedule are the same both times, and so drop out.
    """

    def tally(command: str, length: int) -> Tally:
        stdin = framed(bytes(range(32)), bytes(16), random.Random(0).randbytes(length))
        user, output = trace(bsd, command, stdin)
        if len(output) < length:
            raise Error(f"{command} failed under 2.11BSD")
        return user.tally()

    with Sandbox(base_image) as bsd:
        build(bsd)
        return {
            name: difference(tally(command, long), tally(command, short))
            for name, command in FILTERS.items()
        }
