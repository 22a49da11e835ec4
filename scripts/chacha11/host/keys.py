"""Key files, by the rules of chacha(1)."""

import os
import re

from chacha11.errors import UsageError, file_errors

KEY_BYTES = 32
KEY_DIGITS = 2 * KEY_BYTES
FILE_LIMIT = 4096
SEALING_MARK = b"# sealing key"

# The PDP-11's test for a password. bytes.decode would differ from it on overlong sequences.
_TEXT = re.compile(
    rb"(?:[\t\r\n -~]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})*"
)
_MISTYPED_KEY = re.compile(f"[0-9a-fA-F]{{{KEY_DIGITS // 2},}}")
_AGE_TEXTS = ("AGE-", "age-", "age1", "-----BEGIN AGE")
_AGE_KEY = 62  # the shortest of age's keys
_FOR_AGE = "an age key or file, which is for age11, or age"
# As on the PDP-11, nothing is decoded: a mark is skipped, and UTF-16's NULs go with the fill.
_BOM = re.compile(rb"\A(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)")
_GROUP = re.compile(rb"[^ \t:]+")
_SEVEN_BITS = bytes(range(128)) * 2
_FILL = b"\x00\x7f\x80\xff"  # NUL and DEL, with either parity


def is_literal(argument: str) -> bool:
    """Whether the value of -k is the key itself, not a file's name."""
    return re.fullmatch(f"[0-9a-fA-F]{{{KEY_DIGITS}}}", argument) is not None


def read(argument: str) -> bytes:
    """The key file that -k stands for, unparsed, and cut off just past the limit."""
    if is_literal(argument):
        return argument.encode()
    try:
        with file_errors(argument, UsageError), open(argument, "rb") as file:
            return file.read(FILE_LIMIT + 1)
    except UsageError:
        if len(argument) >= _AGE_KEY and argument.startswith(_AGE_TEXTS):
            raise UsageError(_FOR_AGE) from None
        digits = re.sub("[xX: ]", "", argument)
        if not _MISTYPED_KEY.fullmatch(digits):
            raise
    # The argument is too nearly a secret to be repeated.
    if digits == argument:
        raise UsageError(_miscounted(len(digits)))
    raise UsageError(f"-k takes {KEY_DIGITS} bare hex digits; put any other form in a file")


def load(argument: str) -> bytes:
    """The key that -k stands for."""
    try:
        return parse(read(argument))
    except ValueError as cause:
        raise UsageError(f"{argument}: {cause}") from None


def parse(content: bytes) -> bytes:
    """The key in a key file. A ValueError names the fault and quotes none of the content."""
    if len(content) > FILE_LIMIT:
        raise ValueError("key file is larger than 4 KB")
    if len(content) == KEY_BYTES:
        if _TEXT.fullmatch(content):
            raise ValueError("32 bytes of text are a password or half a key; chacha -g makes a key")
        return content
    digits = _digits(content)
    if not digits:
        raise ValueError("no key in the file")
    if len(digits) != KEY_DIGITS:
        raise ValueError(_miscounted(len(digits)))
    return bytes.fromhex(digits.decode())


def _miscounted(digits: int) -> str:
    fault = "short" if digits < KEY_DIGITS else "long"
    return f"key is too {fault}; it has {digits} hex digits, not {KEY_DIGITS}"


def is_for_sealing(content: bytes) -> bool:
    """Whether a key file has the line that keeps it from raw mode."""
    return any(line.strip().lower() == SEALING_MARK for line in _lines(content))


def _lines(content: bytes) -> list[bytes]:
    """Without a byte-order mark, or paper tape's leader, fill and parity."""
    content = _BOM.sub(b"", content).translate(None, _FILL)
    # Mixed parity is a misread tape, and so perhaps another key.
    if len({byte.bit_count() % 2 for byte in content}) == 1 or min(content, default=0) > 0x7F:
        content = content.translate(_SEVEN_BITS)
    return content.splitlines()


def _digits(content: bytes) -> bytes:
    digits = b""
    for number, line in enumerate(_lines(content), 1):
        if line.lstrip(b" \t").startswith(b"#"):
            continue
        for group in _GROUP.findall(line):
            if not (match := re.fullmatch(rb"(?:0[xX])?([0-9a-fA-F]*)", group)):
                raise ValueError(_fault_in(line, number))
            digits += match[1]
    return digits


def _fault_in(line: bytes, number: int) -> str:
    if line.decode("latin-1").lstrip().startswith(_AGE_TEXTS):
        return _FOR_AGE
    punched = not line.isascii() and _MISTYPED_KEY.search(line.translate(_SEVEN_BITS).decode())
    hint = "; if it came by paper tape, that has a parity error" if punched else ""
    return f"line {number} has a character that is not a hex digit{hint}"


def generate() -> bytes:
    """The content of a new key file, which is marked as one for sealing."""
    return b"%b\n%b\n" % (os.urandom(KEY_BYTES).hex().encode(), SEALING_MARK)
