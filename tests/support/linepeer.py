"""A far end for line11(5) that says whatever a test tells it to, and shares no code with either.

    peer = Peer(descriptor, key)
    peer.call()                      # or peer.answer()
    assert peer.ask(b"Gname") == b"F" + size(5)

It expects a clean line, so it repeats nothing unless it is told to.
"""

import base64
import hashlib
import os
import re
import select
import time

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from noise.connection import NoiseConnection

from chacha11.host.files import write_all

HELLO, WELCOME, WRONG_KEY, REQUEST, REPLY, AGAIN = b"%", b"=", b"!", b":", b",", b"?"

_FRAME = re.compile(rb"([%=!:,?])([A-Za-z0-9+/]*)[\r\n]")


def frame(mark, body=b""):
    return mark + base64.b64encode(body).rstrip(b"=") + b"\n"


def frames(text):
    """The mark and body of each frame in a record of the line."""
    return [_parts(match) for match in _FRAME.finditer(text)]


def _parts(match):
    return bytes(match[1]), base64.b64decode(match[2] + b"==")


def check(noise):
    return hashlib.sha256(noise).digest()[:3]


def size(count):
    return count.to_bytes(4, "little")


class Peer:
    """`sink` is for writing, if `source` is not. A wait of `timeout` seconds is a TimeoutError."""

    def __init__(self, source, key, sink=None, timeout=120):
        self._source, self._sink = source, source if sink is None else sink
        self._psk = HKDF(SHA256(), 32, None, b"line11 psk").derive(key)
        self._timeout = timeout
        self._unread = b""
        self._mark = None  # of the messages that it sends
        self._taken = set()  # the far end's frames that have been dealt with
        self.noise = self.hello = self.welcome = None  # the last two are bodies

    def write(self, data):
        """Any bytes at all."""
        write_all(self._sink, [data])

    def read_frame(self):
        """The next mark and body, whatever they are; but echoes and all else are passed over."""
        own = {REQUEST: HELLO + REQUEST, REPLY: WELCOME + WRONG_KEY + REPLY + AGAIN}
        deadline = time.monotonic() + self._timeout
        while True:
            while match := _FRAME.search(self._unread):
                self._unread = self._unread[match.end() :]
                if match[1] not in own.get(self._mark, b"") and len(match[2]) % 4 != 1:
                    return _parts(match)
            if not select.select([self._source], [], [], max(deadline - time.monotonic(), 0))[0]:
                raise TimeoutError(f"no frame, after {self._unread!r}")
            if not (data := os.read(self._source, 4096)):
                raise EOFError(f"the line hung up, after {self._unread!r}")
            self._unread += bytes(code & 127 for code in data)

    def read_body(self, wanted):
        """Of the next frame with this mark that is no repeat of one that was taken."""
        while True:
            mark, body = self.read_frame()
            if mark == wanted and body not in self._taken and len(body) >= 16:
                self._taken.add(body)
                return body

    def _begin(self, mark):
        self._mark = mark
        self.noise = NoiseConnection.from_name(b"Noise_NNpsk0_25519_ChaChaPoly_SHA256")
        (self.noise.set_as_initiator if mark == REQUEST else self.noise.set_as_responder)()
        self.noise.set_psks(self._psk)
        self.noise.set_prologue(b"line11 1")
        self.noise.start_handshake()

    def make_hello(self):
        """Begin a new call. The frame is given, not sent."""
        self._begin(REQUEST)
        noise = bytes(self.noise.write_message())
        self.hello = noise + check(noise)
        return frame(HELLO, self.hello)

    def take_welcome(self):
        self.welcome = self.read_body(WELCOME)
        assert self.welcome[48:] == check(self.hello[:48] + self.welcome[:48])
        assert self.noise.read_message(self.welcome[:48]) == b""

    def call(self):
        """The answerer must be listening already."""
        self.write(self.make_hello())
        self.take_welcome()
        return self

    def insist(self, every=1):
        """Call an answerer that may not be listening yet: repeat the hello after such a silence."""
        hello, deadline = self.make_hello(), time.monotonic() + self._timeout
        usual, self._timeout = self._timeout, every
        while True:
            self.write(hello)
            try:
                self.take_welcome()
            except TimeoutError:
                if time.monotonic() > deadline:
                    raise
            else:
                self._timeout = usual
                return self

    def make_welcome(self):
        """Wait for a hello. The frame that answers it is given, not sent."""
        self._begin(REPLY)
        self.hello = self.read_body(HELLO)
        assert self.hello[48:] == check(self.hello[:48])
        assert self.noise.read_message(self.hello[:48]) == b""
        noise = bytes(self.noise.write_message())
        self.welcome = noise + check(self.hello[:48] + noise)
        return frame(WELCOME, self.welcome)

    def answer(self):
        self.write(self.make_welcome())
        return self

    def seal(self, message):
        """The frame for a message, under the next nonce. It is given, not sent."""
        return frame(self._mark, self.noise.encrypt(message))

    def send(self, message):
        """Gives the frame too, so that it can be repeated."""
        self.write(sent := self.seal(message))
        return sent

    def receive(self):
        """The far end's next message, which must open."""
        return self.noise.decrypt(self.read_body(REPLY if self._mark == REQUEST else REQUEST))

    def ask(self, message):
        """Send a message, and give the next that comes: a reply, or for an answerer a request."""
        self.send(message)
        return self.receive()
