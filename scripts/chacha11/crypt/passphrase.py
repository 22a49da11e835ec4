"""Passphrases, by the rules of chacha(1): asking for one, making one up, and stretching it."""

import hashlib
import secrets
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO

from tqdm import tqdm

from chacha11 import streams
from chacha11.errors import RefusedError, UsageError, blame
from chacha11.files import write_all

USUAL_COUNT = 1000
MOST_COUNT = 2**31 - 1  # of OpenSSL's

_PATIENCE = 10_000_000
_SHORTEST, _LONGEST_TYPABLE = 20, 250
_TERMINAL = "/dev/tty"
_CONSONANTS, _VOWELS = "bdfghjklmnprstvz", "aiou"
_WORD, _WORDS = (_CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, _CONSONANTS), 7


def ask_old() -> bytes:
    with _terminal() as terminal:
        return _ask(terminal, "passphrase: ")


def ask_new() -> bytes:
    with _terminal() as terminal:
        if not (phrase := _ask(terminal, "passphrase, or return to have one made: ")):
            phrase = invent()
            advice = b"write this passphrase down; it is kept nowhere: "
            write_all(terminal.fileno(), [advice + phrase + b"\n"])
        elif len(phrase.decode(errors="replace")) < _SHORTEST:
            raise UsageError(
                f"a passphrase needs at least {_SHORTEST} characters;"
                " leave it empty to have one made"
            )
        elif not secrets.compare_digest(phrase, _ask(terminal, "passphrase again: ")):
            raise UsageError("the passphrases differ")
    return phrase


def invent() -> bytes:
    """Seven proquints, which are 112 bits."""
    return "-".join("".join(map(secrets.choice, _WORD)) for _ in range(_WORDS)).encode()


def untypable(phrase: bytes) -> str | None:
    """Why a PDP-11's terminal cannot take it."""
    if len(phrase) <= _LONGEST_TYPABLE and phrase.isascii() and phrase.decode().isprintable():
        return None
    return f"a PDP-11 takes a passphrase of up to {_LONGEST_TYPABLE} characters of printable ASCII"


def check_count(count: int, allowed: int) -> None:
    """Refuse a file that asks for more iterations than the usual limit, and than -w `allowed`."""
    if not count:
        raise RefusedError("damaged: its count is 0")
    if count > max(_PATIENCE, allowed):
        raise RefusedError(
            f"over {_PATIENCE} iterations, which take some seconds; to wait, add -w {count}"
        )


def stretch(phrase: bytes, salt: bytes, count: int) -> bytes:
    """In a thread, since no signal would interrupt hashlib."""
    keys = []
    worker = threading.Thread(
        target=lambda: keys.append(hashlib.pbkdf2_hmac("sha256", phrase, salt, count)), daemon=True
    )
    worker.start()
    while worker.is_alive():
        worker.join(0.1)  # a signal that comes just before a wait does not end it
    return keys[0]


@contextmanager
def _terminal() -> Iterator[FileIO]:
    try:
        terminal = FileIO(_TERMINAL, "r+")
    except OSError:
        raise UsageError("no terminal to ask for a passphrase at; use -k") from None
    with (
        terminal,
        tqdm.external_write_mode(file=sys.stderr),
        blame(_TERMINAL),
        streams.unechoed(terminal.fileno()),
    ):
        yield terminal


def _ask(terminal: FileIO, prompt: str) -> bytes:
    write_all(terminal.fileno(), [prompt.encode()])
    try:
        line = terminal.readline()
    finally:
        write_all(terminal.fileno(), [b"\n"])
    if not line.endswith(b"\n"):
        raise UsageError("no passphrase was given")
    return line[:-1]
