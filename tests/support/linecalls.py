"""Whole jobs for a scripted caller, and the host's real caller on a PDP-11's line."""

from contextlib import contextmanager

from chacha11.line.caller import calling
from chacha11.line.folder import Folder
from chacha11.line.handshake import NoiseParams
from chacha11.line.moving import Mover
from chacha11.line.timing import Timing
from support.hostline import KEY, port
from support.linepeer import size

PIECE = 172


def pieces(data):
    return [data[start : start + PIECE] for start in range(0, len(data), PIECE)]


def put(peer, name, data):
    for message in b"P" + size(len(data)) + name, *(b"D" + piece for piece in pieces(data)):
        assert peer.ask(message) == b""
    return peer.ask(b"E")


def get(peer, name):
    start, data = peer.ask(b"G" + name), b""
    while (reply := peer.ask(b"")) != b"E":
        assert reply[:1] == b"D" and 1 < len(reply) <= PIECE + 1
        data += reply[1:]
    assert start == b"F" + size(len(data))
    return data


def command(peer, line):
    """Its standard output, its standard error and its status."""
    assert peer.ask(b"X" + line) == b""
    said = {b"D": b"", b"W": b"", b"": b""}
    while (reply := peer.ask(b""))[:1] != b"S":
        said[reply[:1]] += reply[1:]
    (status,) = reply[1:]
    return said[b"D"], said[b"W"], status


@contextmanager
def host_call(end, folder, complaints):
    """A Mover for that folder, with the usual waits."""
    with calling(port(end), NoiseParams.from_key(KEY), Timing()) as call:
        yield Mover(call, Folder(folder, KEY, None), complaints.append)
