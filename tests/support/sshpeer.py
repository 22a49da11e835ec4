"""Either end of an SSH connection, a packet at a time, for what a real one would never send.

It is written from the RFCs over OpenSSL and libsodium, and a test has it log in to OpenSSH.
"""

import hashlib
import os
import socket
import struct
from contextlib import contextmanager, suppress

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PrivateKey, MLKEM768PublicKey
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.poly1305 import Poly1305
from nacl import bindings as sodium

from support.sshrig import ROOT_HOME, SSHD, TIMEOUT, Job

DISCONNECT, IGNORE, UNIMPLEMENTED, DEBUG, SERVICE_REQUEST, SERVICE_ACCEPT = range(1, 7)
KEXINIT, NEWKEYS, ECDH_INIT, ECDH_REPLY = 20, 21, 30, 31
AUTH_REQUEST, AUTH_FAILURE, AUTH_SUCCESS, AUTH_BANNER, AUTH_QUERY = 50, 51, 52, 53, 60
GLOBAL_REQUEST, GLOBAL_FAILURE = 80, 82
OPEN, OPEN_SUCCESS, OPEN_FAILURE, ADJUST, DATA, EXTENDED_DATA, EOF, CLOSE = range(90, 98)
REQUEST, SUCCESS, FAILURE = 98, 99, 100

CLASSIC, HYBRID = "curve25519-sha256", "mlkem768x25519-sha256"
ED25519, CIPHER = "ssh-ed25519", "chacha20-poly1305@openssh.com"
VERSION = b"SSH-2.0-peer"
NUMBER = 0x8001_0002  # of our channel

# Lengths that a program with 16-bit ints might take for the true one, n.
EDGES = {
    "one more than is left": None,
    "32767": lambda n: 0x7FFF,
    "32768": lambda n: 0x8000,
    "65535": lambda n: 0xFFFF,
    "65536": lambda n: 0x1_0000,
    "65536+n": lambda n: 0x1_0000 + n,
    "2^31+n": lambda n: 0x8000_0000 + n,
    "2^32-1": lambda n: 0xFFFF_FFFF,
}


class Raw(bytes):
    """A field with no length before it."""


def field(value):
    match value:
        case Raw():
            return bytes(value)
        case bool():
            return bytes([value])
        case int():
            return struct.pack(">I", value)
        case str():
            return field(value.encode())
        case list():
            return field(b"".join(map(field, value)))
    return struct.pack(">I", len(value)) + value


def message(kind, *fields):
    """A list is a string that holds fields."""
    return bytes([kind]) + b"".join(map(field, fields))


def length_places(fields, at=1):
    """Where a message of these fields has the length of a string, nested or not."""
    for value in fields:
        if isinstance(value, (str, bytes, list)) and not isinstance(value, Raw):
            yield at
        if isinstance(value, list):
            yield from length_places(value, at + 4)
        at += len(field(value))


def with_length(payload, at, edge):
    (true,) = struct.unpack_from(">I", payload, at)
    wrong = EDGES[edge](true) if EDGES[edge] else len(payload) - at - 3
    return payload[:at] + field(wrong) + payload[at + 4 :]


class Fields:
    def __init__(self, payload):
        self.kind, self.payload, self.rest = payload[0], payload, payload[1:]

    def take(self, size):
        taken, self.rest = self.rest[:size], self.rest[size:]
        assert len(taken) == size
        return taken

    def number(self):
        return int.from_bytes(self.take(4))

    def string(self):
        return self.take(self.number())


def load_key(path):
    return serialization.load_ssh_private_key(path.read_bytes(), None)


def blob(key):
    return [ED25519, key.public_key().public_bytes_raw()]


def _stream(key, number, block, data):
    nonce = struct.pack("<Q", block) + struct.pack(">Q", number)
    return Cipher(algorithms.ChaCha20(key, nonce), None).encryptor().update(data)


class Peer:
    """`tamper`, if set, sees the type and fields of each message, and may give another payload.

    `method` is the exchange that it performs, and by default all that it offers.
    """

    is_server = False

    def __init__(self, link, *, strict=True, method=CLASSIC):
        self.link, self._file, self.strict = link, link.makefile("rb"), strict
        self.keys, self.numbers = {"in": None, "out": None}, {"in": 0, "out": 0}
        self.session = self.tamper = None
        self.method = method

    def write(self, data):
        with suppress(ConnectionError):  # what the other end said before it left is still there
            self.link.sendall(data)

    def packet(self, payload, *, length=None, padding=None):
        """The next one's bytes. Its two lengths may be made to lie."""
        key, number = self.keys["out"], self.numbers["out"]
        self.numbers["out"] += 1
        pad = 4 + -(len(payload) + (5 if key else 9)) % 8
        body = bytes([pad if padding is None else padding]) + payload + os.urandom(pad)
        head = field(len(body) if length is None else length)
        if not key:
            return head + body
        sealed = _stream(key[32:], number, 0, head) + _stream(key[:32], number, 1, body)
        return sealed + Poly1305.generate_tag(_stream(key[:32], number, 0, bytes(32)), sealed)

    def send(self, kind, *fields):
        payload = (self.tamper and self.tamper(kind, fields)) or message(kind, *fields)
        self.write(self.packet(payload))
        return payload

    def _read(self, size):
        if len(data := self._file.read(size)) < size:
            raise EOFError
        return data

    def receive(self):
        key, number = self.keys["in"], self.numbers["in"]
        self.numbers["in"] += 1
        head = self._read(4)
        body = self._read(int.from_bytes(_stream(key[32:], number, 0, head) if key else head))
        if key:
            mac_key = _stream(key[:32], number, 0, bytes(32))
            Poly1305.verify_tag(mac_key, head + body, self._read(16))
            body = _stream(key[:32], number, 1, body)
        assert body[0] >= 4 and (len(body) + (0 if key else 4)) % 8 == 0
        self.last_size = len(body)
        got = Fields(body[1 : -body[0]])
        if got.kind == DISCONNECT:
            raise DisconnectError(got.number(), got.string().decode())
        return got

    def expect(self, kind):
        got = self.receive()
        assert got.kind == kind, got.payload
        return got

    def farewell(self):
        """Read up to the other end's disconnect, and return its words."""
        try:
            while True:
                self.receive()
        except DisconnectError as error:
            return error.words

    def greet(self, line=VERSION + b"\r\n"):
        self.write(line)
        self._versions = [line.splitlines()[-1], self._file.readline().rstrip(b"\r\n")]

    def offer(self, methods=None, host_keys=ED25519, cipher=CIPHER, guesses=False, macs="none"):
        methods = methods or self.method
        methods += f",kex-strict-{'cs'[self.is_server]}-v00@openssh.com" * self.strict
        lists = [methods, host_keys, cipher, cipher, macs, "none", "none", "none", "", ""]
        self._offer = self.send(KEXINIT, Raw(os.urandom(16)), *lists, guesses, 0)

    def agree(self, their_offer=None):
        self._offers = [self._offer, (their_offer or self.expect(KEXINIT)).payload]

    def _conclude(self, host_key, ours, theirs, *shared):
        """`shared` is ML-KEM's secret, if there is one, and X25519's."""
        order, self.shared = -1 if self.is_server else 1, shared
        if self.method == HYBRID:
            self.secret = field(hashlib.sha256(b"".join(shared)).digest())
        else:
            number = shared[0].lstrip(b"\0")
            self.secret = field(b"\0" * (number[0] >> 7) + number)
        known = [*self._versions[::order], *self._offers[::order], host_key]
        hashed = b"".join(map(field, [*known, *[ours, theirs][::order]])) + self.secret
        self._digest = hashlib.sha256(hashed).digest()
        self.session = self.session or self._digest

    def _use(self, way):
        letter = b"C" if (way == "in") == self.is_server else b"D"
        start = self.secret + self._digest
        first = hashlib.sha256(start + letter + self.session).digest()
        self.keys[way] = first + hashlib.sha256(start + first).digest()
        if self.strict:
            self.numbers[way] = 0

    def send_newkeys(self):
        self.send(NEWKEYS)
        self._use("out")

    def expect_newkeys(self):
        self.expect(NEWKEYS)
        self._use("in")

    def rekey(self, their_offer=None, **offer):
        self.offer(**offer)
        self.agree(their_offer)
        self.exchange()
        self.send_newkeys()

    def run(self, *stages):
        for stage in stages:
            getattr(self, stage)()
        return self

    def until(self, stage):
        """Do all that comes before a stage."""
        return self.run(*self.STAGES[: self.STAGES.index(stage)])

    def request(self, name, *fields, wants_reply=True):
        self.send(REQUEST, self.channel, name, wants_reply, *fields)


class DisconnectError(Exception):
    def __init__(self, reason, words):
        super().__init__(words)
        self.reason, self.words = reason, words


class Client(Peer):
    STAGES = (
        *("greet", "offer", "agree", "exchange", "send_newkeys"),
        *("ask_service", "log_in", "open", "start", "end"),
    )

    def __init__(self, link, identity, user="root", command="cat", **how):
        super().__init__(link, **how)
        self.key, self.user, self.command = load_key(identity), user, command

    def exchange(self):
        secret, key = os.urandom(32), self.method == HYBRID and MLKEM768PrivateKey.generate()
        public = sodium.crypto_scalarmult_base(secret)
        if key:
            public = key.public_key().public_bytes_raw() + public
        self.send(ECDH_INIT, public)
        reply = self.expect(ECDH_REPLY)
        host_key, self.their_public, signature = reply.string(), reply.string(), reply.string()
        shared = [key.decapsulate(self.their_public[:-32])] if key else []
        shared.append(sodium.crypto_scalarmult(secret, self.their_public[-32:]))
        self._conclude(host_key, public, self.their_public, *shared)
        Ed25519PublicKey.from_public_bytes(host_key[-32:]).verify(signature[-64:], self._digest)
        self.expect_newkeys()

    def ask_service(self):
        self.send(SERVICE_REQUEST, "ssh-userauth")
        self.expect(SERVICE_ACCEPT)

    def try_key(self, *, signs=True, user=None, key=None, signer=None, session=None):
        """The reply's type."""
        key = key or self.key
        fields = [user or self.user, "ssh-connection", "publickey", signs, ED25519, blob(key)]
        signed = field(session or self.session) + message(AUTH_REQUEST, *fields)
        self.send(AUTH_REQUEST, *fields, *[[ED25519, (signer or key).sign(signed)]] * signs)
        return self.receive().kind

    def log_in(self):
        assert self.try_key() == AUTH_SUCCESS

    def open(self, window=1 << 21, most=32768):
        self.send(OPEN, "session", NUMBER, window, most)
        while (reply := self.receive()).kind in (GLOBAL_REQUEST, DEBUG):
            pass
        assert (reply.kind, reply.number()) == (OPEN_SUCCESS, NUMBER)
        self.channel, self.window, self.most = reply.number(), reply.number(), reply.number()

    def start(self):
        self.request("exec", self.command)
        while (reply := self.receive()).kind == ADJUST:
            pass
        assert reply.kind == SUCCESS

    def end(self):
        """End the input. Returns the output, and the status."""
        self.send(EOF, self.channel)
        output, status = b"", None
        while (got := self.receive()).kind != CLOSE:
            assert got.number() == NUMBER
            if got.kind == DATA:
                output += got.string()
            elif got.kind == REQUEST and got.string() == b"exit-status":
                status = int.from_bytes(got.rest[1:])
        self.send(CLOSE, self.channel)
        return output, status


class Server(Peer):
    """It lets anybody in."""

    is_server = True
    STAGES = (
        *("greet", "offer", "agree", "exchange", "send_newkeys"),
        *("give_service", "admit", "open", "start", "end"),
    )

    def __init__(self, link, host_key, **how):
        super().__init__(link, **how)
        self.key = self.signer = load_key(host_key)

    def exchange(self):
        self.run("expect_init", "reply")

    def expect_init(self):
        self.their_public = self.expect(ECDH_INIT).string()

    def encapsulate(self):
        """The secret, and the ciphertext."""
        return MLKEM768PublicKey.from_public_bytes(self.their_public[:-32]).encapsulate()

    def reply(self):
        secret = os.urandom(32)
        public = sodium.crypto_scalarmult_base(secret)
        shared = [sodium.crypto_scalarmult(secret, self.their_public[-32:])]
        if self.method == HYBRID:
            first, ciphertext = self.encapsulate()
            public, shared = ciphertext + public, [first, *shared]
        self._conclude(blob(self.key), public, self.their_public, *shared)
        self.send(ECDH_REPLY, blob(self.key), public, [ED25519, self.signer.sign(self._digest)])
        self.expect_newkeys()

    def give_service(self):
        self.send(SERVICE_ACCEPT, self.expect(SERVICE_REQUEST).string())

    def admit(self):
        self.expect(AUTH_REQUEST)
        self.send(AUTH_BANNER, "welcome\n", "")
        self.send(AUTH_SUCCESS)

    def open(self):
        asked = self.expect(OPEN)
        assert asked.string() == b"session"
        self.channel, self.window, self.most = asked.number(), asked.number(), asked.number()
        self.send(OPEN_SUCCESS, self.channel, NUMBER, 1 << 21, 32768)

    def start(self):
        self.expect(REQUEST)
        self.send(SUCCESS, self.channel)

    def end(self):
        self.send(GLOBAL_REQUEST, "news", False)
        self.send(DATA, self.channel, "out")
        self.send(EXTENDED_DATA, self.channel, 1, "err")
        self.request("exit-status", 7, wants_reply=False)
        self.send(CLOSE, self.channel)
        while self.receive().kind != CLOSE:
            pass


@contextmanager
def client_of(rig, flags="", files=None, before="", **how):
    """A Client of an sshd11, which must afterwards end by itself, and not by a signal."""
    with rig.connect(f"{before} {SSHD} {flags}", files) as job:
        yield Client(job.socket, rig.identity, **how)
        job.socket.shutdown(socket.SHUT_WR)
        assert job.wait().status in (0, 1)


@contextmanager
def server_for(rig, identity=None, before="", **how):
    """A Server for an ssh11, whose Result is afterwards its `result`."""
    script = f"""
        mkdir .ssh; mv known_hosts .ssh; {before}
        CHACHA_SEED={ROOT_HOME}/.chachaseed ssh11 -i id -x "$PROXY" u@h c
    """
    files = {"known_hosts": b"h " + rig.public, "id": (identity or rig.identity).read_bytes()}
    ours, theirs = socket.socketpair()
    ours.settimeout(TIMEOUT)
    with ours, Job(rig, theirs, script, files, b"") as job:
        server = Server(ours, rig.identity, **how)
        yield server
        ours.shutdown(socket.SHUT_WR)
        server.result = job.wait()
