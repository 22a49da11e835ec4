"""A sealed file as text that survives mail, terminals and tapes."""

import base64
import binascii
from collections.abc import Iterable, Iterator

from chacha11.errors import RefusedError
from chacha11.host.chunks import Chunks

BEGIN = b"-----BEGIN CHACHA SEALED FILE-----"
END = b"-----END CHACHA SEALED FILE-----"

_OPENING = b"-----BEGIN "
_AGE_TEXTS = (b"age-enc", b"AGE-SEC", b"# create", b"# public")
_FOR_AGE = "; it is for age11, or age"
_COLUMNS = 64
_BATCH = _COLUMNS // 4 * 3 * 256  # the bytes of a whole number of lines
_SEVEN_BITS = bytes(range(128)) * 2
_FILL = b"\x00\x7f\x80\xff"  # NUL and DEL, with either parity
_BLANKS = b" \t\r\n"


def encode(chunks: Iterable[bytes]) -> Iterator[bytes]:
    data = Chunks(chunks)
    begin = BEGIN + b"\n"  # held back, so that nothing is written if the input cannot be read
    while batch := data.read(_BATCH):
        text = base64.b64encode(batch)
        lines = (text[at : at + _COLUMNS] for at in range(0, len(text), _COLUMNS))
        yield begin + b"\n".join(lines) + b"\n"
        begin = b""
    yield begin + END + b"\n"


def decode(chunks: Iterable[bytes], typed: bool = False) -> Iterator[bytes]:
    """Armor that is `typed` ends at its END line, so that a person need not add ^D."""
    text = Chunks(chunk.translate(_SEVEN_BITS, _FILL) for chunk in chunks)
    _find_begin(text)
    yield from _decode_body(text)
    if not typed and text.skip_past(BEGIN):
        raise RefusedError("trailing data: a second sealed file; open one at a time")


def _find_begin(text: Chunks) -> None:
    """Skip past the BEGIN line, or fail with a hint at what the input is."""
    start, hint = text.peek(8), ""
    if start.startswith(_AGE_TEXTS):
        hint = _FOR_AGE
    elif start in (b"chacha1\n", b"chachap\n"):
        hint = "; a tape's leader or parity has spoilt it: send it as armor"
    label = BEGIN.removeprefix(_OPENING)
    while text.skip_past(_OPENING):
        if text.peek(len(label)) == label:
            text.read(len(label))
            return
        if text.peek(3) == b"AGE":
            hint = hint or _FOR_AGE
    raise RefusedError(f"not a sealed file{hint}")


def _decode_body(text: Chunks) -> Iterator[bytes]:
    """Everything after BEGIN, up to and including END."""
    digits = b""
    for chunk in text.until(END[:1]):
        digits += chunk.translate(None, _BLANKS)
        whole = max(len(digits) - 1, 0) // 4 * 4  # keeps the last group, which may be padded
        if b"=" in digits[:whole]:
            raise RefusedError("bad armor: padding before the end")
        yield _decode_groups(digits[:whole])
        digits = digits[whole:]
    marker = text.read(len(END))
    if not END.startswith(marker):
        raise RefusedError("bad armor: expected base64 or the END line")
    if marker != END:
        raise RefusedError("cut short: the armor has no END line")
    yield _decode_groups(digits)


def _decode_groups(digits: bytes) -> bytes:
    try:
        data = base64.b64decode(digits, validate=True)
    except binascii.Error:
        raise RefusedError("bad armor: a stray or missing character") from None
    if base64.b64encode(data) != digits:
        raise RefusedError("bad armor: the base64 is not canonical")
    return data
