"""Passphrases, by the rules of chacha(1): what is asked, what is accepted, and the stretching."""

import hashlib
import secrets
import threading
from collections.abc import Iterator

from chacha11.crypt import made, prompt
from chacha11.errors import RefusedError, UsageError
from chacha11.host.stdio import shown
from chacha11.host.streams import STANDARD_INPUT, Source

MADE_COUNT, OWN_COUNT = 1000, 600_000
MAX_COUNT = 2**31 - 1  # OpenSSL's limit

_COUNT_LIMIT = 10_000_000
_MIN_LENGTH, _MIN_DISTINCT, _MAX_TYPABLE = 20, 8, 250
_MISTYPED = "the passphrase is mistyped: its last group does not match the rest"


def ask_old(source: Source) -> bytes:
    """The question names the file, since a pipeline may open several."""
    name = shown(source.name)
    question = "passphrase: " if name == STANDARD_INPUT else f"{name}: passphrase: "
    return prompt.interact(lambda terminal: terminal.ask(question), source)


def ask_new(source: Source) -> bytes:
    """A made passphrase in its printed form, or the user's own as it was typed."""
    return prompt.interact(_choose, source)


def _choose(terminal: prompt.Terminal) -> bytes:
    if not (typed := terminal.ask("passphrase, or return to have one made: ")):
        phrase = made.generate()
        terminal.show(b"write this passphrase down; it is kept nowhere:\n%b\n" % phrase)
        return phrase
    if printed := made.printed_form(typed):
        return printed
    if made.looks_mistyped(typed):
        raise UsageError(_MISTYPED)
    characters = typed.decode(errors="surrogateescape")
    if len(characters) < _MIN_LENGTH:
        raise _too_weak(f"{_MIN_LENGTH} characters")
    if len(set(characters)) < _MIN_DISTINCT:
        raise _too_weak(f"{_MIN_DISTINCT} different characters")
    if not secrets.compare_digest(typed, terminal.ask("passphrase again: ")):
        raise UsageError("the passphrases differ")
    return typed


def _too_weak(need: str) -> UsageError:
    return UsageError(f"a passphrase needs at least {need}; leave it empty to have one made")


def default_count(phrase: bytes) -> int:
    return MADE_COUNT if made.printed_form(phrase) else OWN_COUNT


def candidates(typed: bytes) -> Iterator[bytes]:
    """Yield the forms of a passphrase to try. Take the next only if the last has failed."""
    if (printed := made.printed_form(typed)) and printed != typed:
        yield printed
    yield typed
    if made.looks_mistyped(typed):
        raise RefusedError(_MISTYPED)


def untypable(phrase: bytes) -> str | None:
    """Why it cannot be typed on a PDP-11, or None if it can."""
    if len(phrase) <= _MAX_TYPABLE and phrase.isascii() and phrase.decode().isprintable():
        return None
    return f"a PDP-11 takes a passphrase of up to {_MAX_TYPABLE} characters of printable ASCII"


def check_count(count: int, allowed: int) -> None:
    """Refuse a file that asks for more iterations than the usual limit, and than -w `allowed`."""
    if not count:
        raise RefusedError("damaged: its count is 0")
    if count > max(_COUNT_LIMIT, allowed):
        raise RefusedError(
            f"over {_COUNT_LIMIT} iterations, which take some seconds; to wait, add -w {count}"
        )


def stretch(phrase: bytes, salt: bytes, count: int) -> bytes:
    """PBKDF2. It runs in a thread, since no signal would interrupt hashlib."""
    keys = []
    worker = threading.Thread(
        target=lambda: keys.append(hashlib.pbkdf2_hmac("sha256", phrase, salt, count)), daemon=True
    )
    worker.start()
    while worker.is_alive():
        worker.join(0.1)  # a signal that comes just before a wait does not end it
    return keys[0]
