"""Records for t-ed25519, and enough of the curve to make awkward points for it."""

import hashlib
import itertools

from nacl import bindings as sodium

from support.records import word

P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P

# In the driver's order.
JOBS = ("public", "sign", "verify", "map", "reduce", "muladd", "shorten", "once")
REFUSED = word(1) + bytes(96)


def record(job, operands, message=b""):
    return word(JOBS.index(job)) + operands.ljust(96, b"\0") + word(len(message)) + message


def done(result=b""):
    return word(0) + result.ljust(96, b"\0")


def little(number, size=32):
    return number.to_bytes(size, "little")


def number(data):
    return int.from_bytes(data, "little")


def encoded(x, y):
    return little(y | x % 2 << 255)


def times_base(scalar):
    """By libsodium, which refuses 0."""
    reduced = little(scalar % L)
    return sodium.crypto_scalarmult_ed25519_base_noclamp(reduced) if scalar % L else encoded(0, 1)


def challenge(point, key, message):
    return number(hashlib.sha512(point + key + message).digest()) % L


def crafted(key, secret, nonce, point=None, wanted=lambda k: True):
    """S = r + k a for any key and R, with the first message whose k is as wanted."""
    point = point or times_base(nonce)
    messages = (b"%d" % count for count in itertools.count())
    message = next(each for each in messages if wanted(challenge(point, key, each)))
    return point + little((nonce + challenge(point, key, message) * secret) % L), key, message


def small_points():
    """The multiples of a point of order 8, from the neutral one on."""
    eighth = bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")
    points = [encoded(0, 1)]
    for _ in range(8):
        points.append(sodium.crypto_core_ed25519_add(points[-1], eighth))
    assert points.pop() == points[0] and len(set(points)) == 8
    return points
