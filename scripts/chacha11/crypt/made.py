"""Made passphrases: seven random proquints, which are 112 bits, and an eighth that checks them."""

import hashlib
import secrets

_CONSONANTS, _VOWELS = "bdfghjklmnprstvz", "aiou"
_GROUP = _CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, _CONSONANTS
_RANDOM_GROUPS = 7
_LETTERS = (_RANDOM_GROUPS + 1) * len(_GROUP)
_MAX_LENGTH_ERROR, _MAX_BAD_LETTERS = 2, 3


def generate() -> bytes:
    return _with_check([_proquint(secrets.randbits(16)) for _ in range(_RANDOM_GROUPS)])


def printed_form(typed: bytes) -> bytes | None:
    """The made passphrase that was typed, in either case and with any blanks or hyphens."""
    letters, size = _normalized(typed), len(_GROUP)
    if len(letters) != _LETTERS or any(c not in _GROUP[n % size] for n, c in enumerate(letters)):
        return None
    printed = _with_check([letters[n : n + size] for n in range(0, _LETTERS - size, size)])
    return printed if secrets.compare_digest(_normalized(printed), letters) else None


def looks_mistyped(typed: bytes) -> bool:
    """Whether it is nearly a made passphrase, and is not one."""
    letters = _normalized(typed)
    return (
        abs(len(letters) - _LETTERS) <= _MAX_LENGTH_ERROR
        and sum(c not in _CONSONANTS + _VOWELS for c in letters) <= _MAX_BAD_LETTERS
        and printed_form(typed) is None
    )


def _normalized(typed: bytes) -> str:
    return typed.lower().translate(None, b" \t-").decode(errors="surrogateescape")


def _with_check(groups: list[str]) -> bytes:
    digest = hashlib.sha256("-".join(groups).encode()).digest()
    return "-".join([*groups, _proquint(int.from_bytes(digest[:2], "big"))]).encode()


def _proquint(bits: int) -> str:
    letters = ""
    for alphabet in reversed(_GROUP):
        bits, place = divmod(bits, len(alphabet))
        letters = alphabet[place] + letters
    return letters
