"""The names and the files that both ends of a line must refuse, and some that they must not."""

import hashlib

from support.agefiles import KEN
from support.checkout import FIXTURES
from support.hostline import KEY
from support.sealing import even_parity, flip, noise

SECRET = "holds a key or a seed"
LENGTH = "a name's length must be from 1 to {}"
DOT = "a name may not begin with a dot"
SLASH = "a name may not have a slash"
ASCII = "a name must be printable ASCII"

BAD_NAMES = {
    **dict.fromkeys([b"", b"n" * 64, b"n" * 168], LENGTH.format(63)),
    **dict.fromkeys([b".", b"..", b".profile", b"../key"], DOT),
    **dict.fromkeys([b"a/b", b"/dev/tty"], SLASH),
    **dict.fromkeys([b"a\0", b"a\n", b"\x1b", b"\x7f", b"\xe9"], ASCII),
    b"lost+found": "lost+found is the system's name",
}

_OTHER = noise(32, 7)
_HEX = _OTHER.hex()
_MARKED = f"{_HEX}\n# sealing key\n"
_WINDOWS = "\ufeff" + f"# a key\n{_MARKED}".replace("\n", "\r\n")
_PUNCHED = even_parity(f"# a key\r\n{_MARKED}".encode())
_IDENTITY = KEN.file.decode()
_HYBRID = (FIXTURES / "age-hybrid-1/identity").read_text()  # its key comes after 2,000 characters

# -k takes each of these.
KEY_FILES = {
    "raw key": _OTHER,
    "bare": _HEX.encode(),
    "marked": _MARKED.encode(),
    "spaced": f"# 1 of 2\n0x{_HEX[:32].upper()}\n # deed\n\t0X{_OTHER[16:].hex(':')} \n".encode(),
    "old mac": f"# a key\r{_HEX}\r".encode(),
    "russian": f"# это ключ, 1\n{_HEX}\n".encode(),
    "far down": f"#{'ab' * 2010}\n{_HEX}\n".encode(),
    "utf-8": _WINDOWS.encode(),
    "utf-16le": _WINDOWS.encode("utf-16le"),
    "utf-16be": _WINDOWS.encode("utf-16be"),
    "even tape": bytes(40) + _PUNCHED + b"\xff\xff" + bytes(40),
    "odd tape": bytes(40) + bytes(byte ^ 128 for byte in _PUNCHED) + b"\x7f",
    "mark tape": b"\x80" * 40 + bytes(byte | 128 for byte in _PUNCHED),
}

# Not even the user may send these.
OURS = {
    "ours raw": KEY + b"more",
    "ours hex": KEY.hex().upper().encode() + b" and more",
    "ours noted": f"# a copy\n{KEY.hex(':')}\n".encode(),
    "ours in use": f"echo hello\nline11 -k {KEY.hex()} -l /dev/tty1\n".encode() + noise(5000),
}

NOT_SERVED = {
    **KEY_FILES,
    **OURS,
    "remarked": f"{_HEX} # Ken's\n".encode(),
    "seed": noise(32, 8),
    "identity": KEN.file,
    "identity 16": ("\ufeff" + _IDENTITY).encode("utf-16le"),
    "identity tape": bytes(40) + even_parity(KEN.file),
    "hybrid": _HYBRID.encode(),
    "hybrid 16": _HYBRID.replace("\n", "\r\n").encode("utf-16"),
    "hybrid far 16": f"#{' mine' * 40}\n{_HYBRID}".encode("utf-16"),
    "identities": b"# a comment\n" * 300 + KEN.file * 9,
}

SERVED = {
    "empty": b"",
    "32 of text": b"thirty-two bytes of plain text.\n",
    "33 raw": noise(33),
    "63 digits": _HEX[:63].encode() + b"\n",
    "65 digits": _HEX.encode() + b"0\n",
    "sums": f"{hashlib.sha256().hexdigest()}  -\n".encode(),
    "near": flip(KEY, 31) + b"\n",
    "near hex": KEY.hex()[:63].encode() + b"g",
    "settings": b"storage-secret-key-path: /etc\n",
    "recipient": KEN.recipient.encode() + b"\n",
    "shown 16": _HYBRID.splitlines()[1].replace("# public", "Public").encode("utf-16"),
    "noise": noise(5000),
}
