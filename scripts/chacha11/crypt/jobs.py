"""What the command can do, on the host or on a guest. Each job yields its output as it goes."""

import functools
import re
import sys
from collections.abc import Generator, Iterator, Mapping

from tqdm import tqdm

from chacha11.crypt import armor, guest, passphrase, sealed
from chacha11.crypt.options import RAW_VALUES, Mode, Options
from chacha11.errors import Error, RefusedError, UsageError
from chacha11.host import keys
from chacha11.host.chunks import Chunks
from chacha11.host.streams import STANDARD_INPUT, Source

Output = Generator[bytes, None, None]

_PREFIX = "chacha: "
_GUEST_KEY = "key"
_CONTROL = re.compile(r"(?!\n    )[\x00-\x1f]")  # spares the lines of a console's transcript


class GuestError(Error):
    """chacha(1) has failed, in its own words and with its own status."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def say(message: str) -> None:
    """A message on standard error that does not run into the progress bar."""
    tqdm.write(_PREFIX + _CONTROL.sub("?", message), file=sys.stderr)


def seal(key: bytes, source: Source, armored: bool, start: bytes = sealed.MAGIC) -> Output:
    data = Chunks(source)
    if sealed.looks_sealed(data):
        say(f"{source.name}: already sealed; did you mean -d?")
    output = sealed.seal(key, data, start)
    yield from armor.encode(output) if armored else output


def seal_with_passphrase(job: Options, source: Source, armored: bool) -> Output:
    phrase = passphrase.ask_new(source)
    if why := passphrase.untypable(phrase):
        say(f"{why}, so none can open this")
    count = job.count or passphrase.default_count(phrase)
    key, start = sealed.new_passphrase_key(functools.partial(_stretch, job, phrase), count)
    yield from seal(key, source, armored, start)


def keys_to_try(job: Options, source: Source) -> sealed.KeysToTry:
    """Ask for the passphrase after reading the header; or first, if the file is to be pasted."""
    ask = functools.cache(lambda: passphrase.ask_old(source))
    if source.is_terminal:
        ask()

    def stretch(salt: bytes, count: int) -> Iterator[bytes]:
        passphrase.check_count(count, job.count)
        return (_stretch(job, phrase, salt, count) for phrase in passphrase.candidates(ask()))

    return stretch


def _stretch(job: Options, phrase: bytes, salt: bytes, count: int) -> bytes:
    if "-v" in job.flags:
        tqdm.write(f"stretching: {count} iterations", file=sys.stderr)
    return passphrase.stretch(phrase, salt, count)


def unseal(key: bytes | sealed.KeysToTry, source: Source) -> Output:
    try:
        yield from sealed.unseal(key, source, typed=source.is_terminal)
    except RefusedError as cause:
        raise RefusedError(f"{source.name}: {cause}") from None


def guest_filter(cpu: str, job: Options, key_file: bytes, source: Source, armored: bool) -> Output:
    """Run chacha(1) on the guest, with a passphrase or the key file, which the guest parses."""
    arguments = ["-a"] if armored else []
    for flag, value in job.flags.items():
        if flag in RAW_VALUES or flag == "-w":
            arguments += flag, value
        elif flag == "-k":
            arguments += flag, _GUEST_KEY
        elif flag in ("-1", "-d", "-p", "-x"):
            arguments.append(flag)
    phrase = _guest_passphrase(job, source) if "-p" in job.flags else None
    with guest.boot(cpu, {_GUEST_KEY: key_file}, job.hardware) as machine:
        yield from machine.run(arguments, source, phrase)
    _report(machine, {_GUEST_KEY: job.flags.get("-k", ""), STANDARD_INPUT: source.name})


def _guest_passphrase(job: Options, source: Source) -> bytes:
    phrase = passphrase.ask_old(source) if job.mode is Mode.OPEN else passphrase.ask_new(source)
    if why := passphrase.untypable(phrase):
        raise UsageError(why)
    return phrase


def guest_key(cpu: str, hardware: str | None) -> Output:
    with guest.boot(cpu, {}, hardware) as machine:
        yield from machine.run(["-g", _GUEST_KEY], None)
        _report(machine, {})
        yield machine.file(_GUEST_KEY)


def guest_test(cpu: str, hardware: str | None) -> Output:
    with guest.boot(cpu, {}, hardware) as machine:
        yield from machine.run(["-t"], None)
    _report(machine, {})


def host_key() -> Output:
    yield keys.generate()


def _report(machine: guest.Guest, names: Mapping[str, str]) -> None:
    """Pass on the guest's messages and status, with the user's file names put back."""
    lines = []
    for line in filter(None, machine.messages):
        name, colon, rest = line.removeprefix(_PREFIX).partition(": ")
        lines.append(names.get(name, name) + colon + rest)
    last = lines.pop() if machine.status and lines else "failed"
    for line in lines:
        say(line)
    if machine.status:
        raise GuestError(last, machine.status)
