"""SFTP's packets, from draft-ietf-secsh-filexfer-02, and a client that sends one at a time."""

import struct
from typing import NamedTuple

from support.sshfiles import string

INIT, VERSION, OPEN, CLOSE, READ, WRITE, LSTAT, FSTAT, SETSTAT, FSETSTAT = range(1, 11)
OPENDIR, READDIR, REMOVE, MKDIR, RMDIR, REALPATH, STAT, RENAME, READLINK, SYMLINK = range(11, 21)
STATUS, HANDLE, DATA, NAME, ATTRS = range(101, 106)
EXTENDED, EXTENDED_REPLY = 200, 201
OK, EOF, NO_SUCH_FILE, DENIED, FAILURE, BAD_MESSAGE, _, _, UNSUPPORTED = range(9)
READING, WRITING, APPEND, CREATE, TRUNCATE, EXCLUSIVE = (1 << bit for bit in range(6))
HAS_SIZE, HAS_OWNER, HAS_MODE, HAS_TIMES, HAS_EXTENDED = 1, 2, 4, 8, 1 << 31


class Wide(int):
    """A uint64."""


def field(value):
    if isinstance(value, int):
        return value.to_bytes(8 if isinstance(value, Wide) else 4)
    return string(value.encode() if isinstance(value, str) else value)


def packet(kind, *fields):
    return string(bytes([kind]) + b"".join(map(field, fields)))


HELLO = packet(INIT, 3)


class Reply(NamedTuple):
    kind: int
    id: int
    body: bytes

    def fields(self, form):
        """By a letter for each: n for a uint32, w for a uint64, s for a string."""
        values, rest = [], self.body
        for letter in form:
            size = 8 if letter == "w" else 4
            value, rest = int.from_bytes(rest[:size]), rest[size:]
            if letter == "s":
                value, rest = rest[:value], rest[value:]
            values.append(value)
        return values

    @property
    def status(self):
        """The code and the text."""
        assert self.kind == STATUS, self
        code, text = self.fields("ns")
        return code, text.decode()

    @property
    def code(self):
        return self.status[0]

    @property
    def text(self):
        """A handle, some data, or the first name."""
        assert self.kind in (HANDLE, DATA, NAME), self
        return self.fields("ns" if self.kind == NAME else "s")[-1]


def replies(stream):
    """From a binary file, to its end."""
    while head := stream.read(4):
        body = stream.read(size := int.from_bytes(head))
        assert len(body) == size
        yield Reply(*struct.unpack_from(">BI", body), body[5:])


class Client:
    def __init__(self, link):
        self._link, self._id = link, 0xFFFF_0000
        self._replies = replies(link.makefile("rb"))
        link.sendall(HELLO)
        assert next(self._replies)[:2] == (VERSION, 3)

    def __call__(self, kind, *fields):
        self._id += 1
        self._link.sendall(packet(kind, self._id, *fields))
        reply = next(self._replies)
        assert reply.id == self._id
        return reply

    def open(self, path, flags=READING | WRITING | CREATE | TRUNCATE):
        return self(OPEN, path, flags, 0).text

    def size(self, path):
        return self(STAT, path).fields("nw")[1]

    def close(self):
        self._replies.close()
