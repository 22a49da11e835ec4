"""Where a kernel keeps its variables."""

import struct

_HEADER = struct.Struct("<8H")
_OVERLAYS = struct.Struct("<8H")  # the largest size, and then each
_SYMBOL = struct.Struct("<8s2xH")
_OVERLAID = 0o430, 0o431


def addresses(unix: bytes) -> dict[str, int]:
    """From its a.out. These kernels have their data where it was linked, in physical memory too."""
    magic, text, data, _, symbols, _, _, stripped = _HEADER.unpack_from(unix)
    at = _HEADER.size + (text + data) * (1 if stripped else 2)
    if magic in _OVERLAID:
        at += _OVERLAYS.size + sum(_OVERLAYS.unpack_from(unix, _HEADER.size)[1:])
    table = _SYMBOL.iter_unpack(unix[at : at + symbols])
    return {name.rstrip(b"\0").decode("latin-1"): value for name, value in table}
