"""Seeded mutations of all that line11 parses: no trap, no hang, and no file but the true one.

Each verdict is worked out from line11(5), so that refusing everything does not pass.
"""

import base64
import random
import re

import pytest

from chacha11.line.farend import FarEnd
from support.hostline import KEY
from support.linepeer import frames, size
from support.mutation import mutate
from support.sealing import noise
from support.stations import EVERYWHERE, SECRETS, at

COUNTS = [8, pytest.param(100, marks=pytest.mark.slow)]
DATA = noise(200)
PIECES = [b"D" + DATA[:172], b"D" + DATA[172:]]


def received(text):
    """The frames that a receiver finds."""
    kept = bytes(c & 127 for c in text if c & 127 in b"\r\n" or 32 <= c & 127 < 127)
    for mark, digits in re.findall(rb"([%=!:,?])([^%=!:,?\r\n]*)(?=[\r\n])", kept):
        if re.fullmatch(rb"[A-Za-z0-9+/]{0,252}", digits) and len(digits) % 4 != 1:
            yield mark, base64.b64decode(digits + b"==")


def taken(mutant, true):
    """How many of the true frames come, each after the one before."""
    wanted, count = frames(true), 0
    for each in received(mutant):
        count += wanted[count : count + 1] == [each]
    return count


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("build", ["1120", "1140", "eis"])
@pytest.mark.parametrize("role", ["answerer", "caller"])
def test_frames(pack_machine, programs, role, build, count):
    far, rng = FarEnd(programs, KEY, SECRETS), random.Random(f"{role} {build}")
    if role == "answerer":
        flags, true = ["-f"], far.calling([b"P" + size(200) + b"file", *PIECES, b"E", b"B"])
    else:
        flags, true = ["-g", "file"], far.answering([b"F" + size(200), *PIECES, b"E", b""])
    verdicts = set()  # one mutant in four is followed by the true frame
    for number in range(count):
        lines = true.splitlines(keepends=True)
        which = rng.randrange(len(lines))
        lines[which] = mutate(lines[which], rng) + (
            b"\n" + lines[which] if number % 4 == 0 else b""
        )
        mutant = b"".join(lines)
        machine = pack_machine("11/40", build)
        result = machine.run(["line11", "-k", "key", *flags], mutant, SECRETS)
        came = taken(mutant, true)
        files = {name: data for name, data in result.files.items() if name not in SECRETS}
        assert files == ({"file": DATA} if came >= 5 else {}), mutant
        whole, live = (6, 2) if role == "answerer" else (5, 1)
        assert result.status == (0 if came >= whole else 75 if came >= live else 69), mutant
        verdicts.add(result.status)
    assert 0 in verdicts and len(verdicts) > 1


class Model:
    """What line11(5) says of an answerer that has -f, for requests that a trusted caller spoils."""

    def __init__(self, longest_name):
        self.files, self._longest = {}, longest_name
        self._putting = self._left = None

    def replies(self, request, reply):
        """Whether the reply is right."""
        letter, rest = request[:1], request[1:]
        putting, left = self._putting, self._left
        self._putting = self._left = None
        if letter == b"P" and self._plain(name := rest[4:]) and name not in (*self.files, b"key"):
            self._putting = name, int.from_bytes(rest[:4], "little"), b""
            return reply == b""
        if letter == b"G" and rest in self.files:
            self._left = self.files[rest]
            return reply == b"F" + size(len(self._left))
        if letter == b"D" and putting and len(putting[2] + rest) <= putting[1]:
            self._putting = (*putting[:2], putting[2] + rest)
            return reply == b""
        if letter == b"E" and putting and len(putting[2]) == putting[1]:
            self.files[putting[0]] = putting[2]
            return reply == b""
        if letter == b"" and left is not None:
            self._left = left[len(reply) - 1 :] if left else None
            return (reply[:1] == b"D" and left.startswith(reply[1:])) if left else reply == b"E"
        return reply[:1] == b"N"

    def _plain(self, name):
        return re.fullmatch(rb"(?!\.)[ -.0-~]+", name) and len(name) <= self._longest


@pytest.mark.parametrize("count", COUNTS)
@at(*EVERYWHERE)
def test_messages(request, station, count):
    rng = random.Random(request.node.name)
    model = Model(14 if station.prompt == b"# " else 63)
    with station.running("-f") as run:
        peer = run.peer().call()
        for number in range(2 * count):
            name = b"file%d" % number
            job = [b"P" + size(9) + name, b"Dsome", b"D text", b"E", b"G" + name, b"", b""]
            which = rng.randrange(len(job))
            job[which] = mutate(job[which], rng)[:173]
            for message in job:
                if message[:1] not in (b"A", b"B", b"M", b"p", b"g"):  # see test_trees.py
                    assert model.replies(message, reply := peer.ask(message)), (message, reply)
        peer.ask(b"B")
    assert model.files and run.status == 0
    assert run.files == {name.decode(): data for name, data in model.files.items()}
