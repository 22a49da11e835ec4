"""Records for t-sha3, and what hashlib says of them."""

import hashlib
import struct

# In the driver's order, with the bytes in a block.
RATES = {
    "sha3_224": 144,
    "sha3_256": 136,
    "sha3_384": 104,
    "sha3_512": 72,
    "shake_128": 168,
    "shake_256": 136,
}


def record(name, pieces, sizes, repeats=1):
    """Up to three pieces go in, and up to three come out."""
    lengths = [*map(len, pieces), 0, 0][:3] + [*sizes, 0, 0][:3]
    return struct.pack("<8H", [*RATES].index(name), repeats, *lengths) + b"".join(pieces)


def result(name, message, size=32):
    """Only SHAKE heeds the size."""
    return hashlib.new(name, message).digest(*[size] * name.startswith("shake"))


def published(vector):
    """The function of a record of sha3.txt, and its result."""
    family, field = ("sha3", "digest") if "digest" in vector else ("shake", "output")
    return f"{family}_{vector.number('bits')}", vector[field]
