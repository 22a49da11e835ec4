"""Where expected values come from: OpenSSL, libsodium, and RFC 8439 written out in Python."""

import struct
import subprocess

from nacl import bindings as sodium

from support.optional import require

WORD = 0xFFFFFFFF
COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]


def openssl(*arguments, stdin=b""):
    require("openssl")
    return subprocess.run(
        ["openssl", *arguments], input=stdin, capture_output=True, check=True
    ).stdout


def openssl_chacha20(key, iv, data, *flags):
    """`iv` is the last row of the state: 16 bytes of counter and nonce."""
    return openssl("enc", "-chacha20", "-K", key.hex(), "-iv", iv.hex(), *flags, stdin=data)


def openssl_poly1305(key, message):
    return openssl("mac", "-macopt", f"hexkey:{key.hex()}", "-binary", "poly1305", stdin=message)


def poly1305(key, message):
    """From the definition, for tests with too many messages to start OpenSSL for each."""
    r = int.from_bytes(key[:16], "little") & 0x0FFFFFFC0FFFFFFC0FFFFFFC0FFFFFFF
    total = 0
    for at in range(0, len(message), 16):
        total = (total + int.from_bytes(message[at : at + 16] + b"\1", "little")) * r % (2**130 - 5)
    return (total + int.from_bytes(key[16:], "little")).to_bytes(17, "little")[:16]


def sodium_aead(key, nonce, aad, plaintext):
    """The ciphertext and then the tag, in the variant that the nonce's length selects."""
    encrypt = {
        8: sodium.crypto_aead_chacha20poly1305_encrypt,
        12: sodium.crypto_aead_chacha20poly1305_ietf_encrypt,
        24: sodium.crypto_aead_xchacha20poly1305_ietf_encrypt,
    }[len(nonce)]
    return encrypt(plaintext, aad, nonce, key)


def sodium_chacha20(key, nonce, data):
    """The stream cipher from block 1, which PyNaCl offers only inside its AEADs."""
    return sodium_aead(key, nonce, b"", data)[:-16]


def quarter_round(state, a, b, c, d):
    for x, y, z, bits in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
        state[x] = (state[x] + state[y]) & WORD
        state[z] ^= state[x]
        state[z] = (state[z] << bits | state[z] >> 32 - bits) & WORD


def set_up(key, row):
    return list(struct.unpack("<16I", b"expand 32-byte k" + key + row))


def permute(state, rounds):
    state = list(state)
    for indices in (COLUMNS + DIAGONALS) * (rounds // 2):
        quarter_round(state, *indices)
    return state


def hchacha(key, row, rounds=20):
    state = permute(set_up(key, row), rounds)
    return struct.pack("<8I", *state[:4], *state[12:])


def last_row(nonce, counter):
    return counter.to_bytes(16 - len(nonce), "little") + nonce


def chacha(key, nonce, counter, data, rounds=20):
    """For what the libraries lack: 8 and 12 rounds, and XChaCha from any block."""
    if len(nonce) == 24:
        key, nonce = hchacha(key, nonce[:16], rounds), nonce[16:]
    stream = b""
    while len(stream) < len(data):
        state = set_up(key, last_row(nonce, counter + len(stream) // 64))
        sums = ((x + y) & WORD for x, y in zip(state, permute(state, rounds), strict=True))
        stream += struct.pack("<16I", *sums)
    return bytes(x ^ y for x, y in zip(data, stream, strict=False))
