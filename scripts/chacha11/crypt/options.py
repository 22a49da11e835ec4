"""The command line: chacha(1)'s flags, --cpu and --hardware."""

import enum
import re
from collections.abc import Sequence
from dataclasses import dataclass

from chacha11.crypt.passphrase import MADE_COUNT, MAX_COUNT, OWN_COUNT
from chacha11.errors import UsageError
from chacha11.host.flags import split
from chacha11.systems.known import CPUS
from chacha11.systems.pack.mkpack import HARDWARE_FORMS

_MODELS = f"{', '.join(CPUS[:-1])} or {CPUS[-1]}"
_KINDS = "{}, {} or {}".format(*HARDWARE_FORMS)

USAGE = f"""\
usage: chacha11 crypt -k key [-a1] [-o out] [file]    seal: encrypt and authenticate
       chacha11 crypt -d -k key [-o out] [file]       open a sealed file
       chacha11 crypt [-d] -p [-w count] ...          either, under a passphrase
       chacha11 crypt -g keyfile                      make a key
       chacha11 crypt --cpu MODEL ...                 any of these on a simulated PDP-11, or:
           -k key -n nonce [-c counter] [-r 8|12|20] [-x] [-o out] [file]
                                                      the raw stream cipher
           -t                                         the known-answer tests

  -k key       a key file, or 64 hex digits
  -p           ask for a passphrase at the terminal
  -w count     stretch it so many times: by default {MADE_COUNT} for a made passphrase,
               and {OWN_COUNT} for your own; with -d, allow so many
  -a           write armor (automatic on a terminal)
  -1           with --cpu, seal a file in one pass, as the host always does
  -o out       write to out, which a failure leaves as it was
  -x           write hexadecimal
  -v           show progress
  -V           print the version
  --cpu MODEL  {_MODELS}
  --hardware KIND
               with --cpu, add simulated Verilog: the Unibus board (board), or new
               instructions for a quarter round (isa) or for register pairs (isa-pairs)

Exit status: 0 done, 1 the data was refused, 2 usage or key, 3 I/O.
"""


class Mode(enum.Enum):
    """The flag that chooses a job, and the other flags that the job takes."""

    HELP = ("-h", "")
    VERSION = ("-V", "")
    TEST = ("-t", "v")
    MAKE_KEY = ("-g", "v")
    OPEN = ("-d", "akopvw")
    RAW = ("-n", "ckorvx")
    SEAL = ("", "1akopvw")

    def __init__(self, flag: str, takes: str) -> None:
        self.flag = flag
        self.flags = {flag} | {f"-{letter}" for letter in takes}


_NUMBER = r"[0-9]{1,64}|0[xX][0-9a-fA-F]{1,64}"

# The only words of the user's that are typed at a guest's shell, so nothing but digits may pass.
RAW_VALUES = {
    "-n": (
        r"(?:[0-9a-fA-F]{8}){2,4}|[0-9a-fA-F]{48}",
        "nonce must be 16, 24, 32 or 48 hex digits",
    ),
    "-c": (_NUMBER, "bad counter; give it in decimal or 0x hex"),
    "-r": (r"8|12|20", "rounds must be 8, 12 or 20"),
}
_NOT_WITH_PASSPHRASE = "-k", "-x", *RAW_VALUES


@dataclass(frozen=True)
class Options:
    mode: Mode
    flags: dict[str, str]  # "-k": its value; "-a": ""
    cpu: str | None = None
    source: str = "-"
    hardware: str | None = None

    @property
    def count(self) -> int:
        """Of iterations; 0 without -w."""
        text = self.flags.get("-w", "0")
        return int(text, 16 if text[:2].lower() == "0x" else 10)

    @property
    def target(self) -> str:
        """The output's name, or "-". Standard output is never replaced, though it be a file."""
        name = self.flags.get("-o", "-")
        return "-" if name in ("/dev/stdout", "/dev/fd/1") else name


def parse(argv: Sequence[str]) -> Options:
    flags, names = split(argv, "1ac:dg:hk:n:o:pr:stvVw:x", ["cpu=", "hardware=", "h", "help"])
    if flags.keys() & {"-h", "--h", "--help"}:
        return Options(Mode.HELP, {})
    if "-V" in flags:
        return Options(Mode.VERSION, {})
    cpu = flags.pop("--cpu", None)
    if cpu is not None and cpu not in CPUS:
        raise UsageError(f"--cpu must be {_MODELS}")
    if (hardware := flags.pop("--hardware", None)) is not None:
        _check_hardware(hardware, cpu)
    mode = _choose_mode(flags)
    if len(names) > ("-k" in mode.flags):
        raise UsageError("too many files")
    if "-k" in mode.flags and not {"-k", "-p"} & flags.keys():
        raise UsageError("no key; name one with -k, make one with -g, or use -p")
    for flag, (pattern, message) in RAW_VALUES.items():
        if flag in flags and not re.fullmatch(pattern, flags[flag]):
            raise UsageError(message)
    if mode in (Mode.RAW, Mode.TEST) and cpu is None:
        raise UsageError(f"{mode.flag} runs only on a PDP-11; add --cpu 11/40")
    job = Options(mode, flags, cpu, names[0] if names else "-", hardware)
    if "-w" in flags and not (re.fullmatch(_NUMBER, flags["-w"]) and 0 < job.count <= MAX_COUNT):
        raise UsageError(f"bad count; it is from 1 to {MAX_COUNT}")
    return job


def _check_hardware(kind: str, cpu: str | None) -> None:
    if kind not in HARDWARE_FORMS:
        raise UsageError(f"--hardware must be {_KINDS}")
    if cpu is None:
        raise UsageError("--hardware is for a PDP-11; add --cpu 11/40")
    if kind != "board" and cpu == "11/20":
        raise UsageError(f"--hardware {kind} needs an 11/40 or later; an 11/20 takes the board")


def _choose_mode(flags: dict[str, str]) -> Mode:
    if "-s" in flags:
        raise UsageError("-s: there is no seed here; the host supplies the randomness")
    if "-w" in flags and "-p" not in flags:
        raise UsageError("-w: needs -p")
    if "-p" in flags and (others := sorted(flags.keys() & set(_NOT_WITH_PASSPHRASE))):
        raise UsageError(f"{others[0]} cannot be combined with -p")
    mode = next((mode for mode in Mode if mode.flag in flags), Mode.SEAL)
    for flag in flags:
        if flag not in mode.flags:
            other = mode.flag or "sealing; raw mode needs -n nonce"
            raise UsageError(f"{flag} cannot be combined with {other}")
    return mode
