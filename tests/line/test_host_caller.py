"""The host's caller, against a scripted answerer and by a clock that the test winds."""

import itertools

import pytest

from chacha11.errors import Error
from chacha11.line import asking
from chacha11.line.caller import calling
from chacha11.line.handshake import NoiseParams
from chacha11.line.moving import Mover
from chacha11.line.ports import Port
from chacha11.line.timing import Timing
from support.hostline import KEY, contents
from support.linefiles import ASCII, DOT, SECRET
from support.linepeer import WELCOME, WRONG_KEY, Peer, check, frame, size

DAMAGED = b"," + b"A" * 30 + b"\n"


class FarEnd(Port):
    """Each new frame is dealt with by the next step of a script. A step is a reply, or a function
    that is given the means to seal one, and lists what to send after how many seconds.
    `greet` is such a function too, and is given the welcome."""

    def __init__(self, rig, greet=None, script=()):
        self._ours, theirs = rig.cable()
        self.peer = Peer(theirs.fileno(), KEY)
        self._greet, self._script = greet or (lambda welcome: [(0, welcome)]), iter(script)
        self._due = []
        self.now, self.sent, self.requests = 0, {}, []  # `sent` has the times of each frame

    def call(self, **timing):
        return calling(
            self,
            NoiseParams.from_key(KEY),
            Timing(clock=lambda: self.now, poll_interval=0, **timing),
        )

    def read(self):
        if self._due and self._due[0][0] <= self.now:
            return self._due.pop(0)[1]
        self.now += 0.25
        return b""

    def write(self, data):
        if data not in self.sent:
            self._ours.sendall(data)
            self._due += [(self.now + delay, text) for delay, text in self._respond()]
        self.sent.setdefault(data, []).append(self.now)

    def _respond(self):
        if not self.sent:
            return self._greet(self.peer.make_welcome())
        self.requests.append(self.peer.receive())
        step = next(self._script, lambda seal: [])
        return step(self.peer.seal) if callable(step) else [(0, self.peer.seal(step))]

    def waits(self, number):
        """Between the sendings of a frame. The hello is number 0."""
        return [b - a for a, b in itertools.pairwise([*self.sent.values()][number])]

    def failure(self, **timing):
        with pytest.raises(Error) as caught, self.call(**timing) as call:
            call.ask(b"T")
        return caught.value.status, str(caught.value)


def after(seconds, reply=b""):
    return lambda seal: [(seconds, seal(reply))]


def test_a_dead_line(rig):
    far = FarEnd(rig, lambda _: [])
    assert far.failure() == (69, "no answer")
    assert (far.waits(0), far.now, len(far.sent)) == ([3, 6] + [10] * 17, 180, 1)


def test_a_line_that_dies(rig):
    far = FarEnd(rig)
    assert far.failure() == (75, "the call was cut short")
    assert (far.waits(1), far.now) == ([3, 6, 12, 24, 48, 60], 180)
    assert (far.requests, far.waits(2)) == ([b"T", b"A"], [])


def test_a_prompt_repeat_counts_as_a_second(rig):
    far = FarEnd(rig, lambda _: [(0, b"?\n" * 50)])
    assert far.failure(timeout=20) == (69, "no answer")
    assert far.waits(0) == [0] * 19


def test_a_far_end_that_computes_for_a_minute(rig):
    far = FarEnd(rig, lambda welcome: [(60, welcome)], [after(60, b"late"), b""])
    with far.call() as call:
        assert call.ask(b"T") == b"late"
    assert far.requests == [b"T", b"B"]


def test_the_wait_follows_the_longest_silence(rig):
    far = FarEnd(rig, script=[after(2), after(8), after(13), after(30), b""])
    with far.call() as call:
        for _ in range(4):
            call.ask(b"")
    assert [far.waits(number) for number in (1, 2, 3, 4)] == [[], [7], [], [29]]


def test_nothing_is_repeated_while_a_slow_line_carries_a_frame(rig):
    def slowly(seal):
        return [(15 + 2 * at, bytes([code])) for at, code in enumerate(seal(b""))]

    far = FarEnd(rig, script=[slowly, b""])
    with far.call() as call:
        far.speed = 110
        call.ask(b"D" + bytes(120))
    assert far.waits(1) == []


def test_goodbye_is_said_five_times_and_needs_no_reply(rig):
    far = FarEnd(rig)
    with far.call():
        pass
    assert (far.requests, far.waits(1)) == ([b"B"], [3] * 4)


def test_wrong_key_is_believed_only_of_its_own_hello_and_before_a_welcome(rig):
    far = FarEnd(rig, lambda _: [(0, frame(WRONG_KEY, far.peer.hello[48:]))])
    assert far.failure() == (77, "wrong key")

    def greet(welcome):
        own = other.peer.hello[48:]
        texts = frame(WRONG_KEY, bytes(c ^ 1 for c in own)), welcome, frame(WRONG_KEY, own)
        return [(0, text) for text in texts]

    other = FarEnd(rig, greet, [b"fine", b""])
    with other.call() as call:
        assert call.ask(b"T") == b"fine"


def test_a_bad_welcome_spoils_nothing(rig):
    def greet(welcome):
        good = far.peer.welcome
        forged = [good[:47] + bytes([good[47] ^ 1]), bytes(48)]  # a bad tag; a point of low order
        bodies = [noise + check(far.peer.hello[:48] + noise) for noise in forged]
        texts = [frame(WELCOME, body) for body in (*bodies, good[:-1], good[:48] + check(b""))]
        return [(0, text) for text in (*texts, welcome, welcome)]

    far = FarEnd(rig, greet, [b"fine", b""])
    with far.call() as call:
        assert call.ask(b"T") == b"fine"
    assert (far.waits(0), far.waits(1)) == ([0] * 4, [])


def test_damage_brings_a_repeat_at_once_and_the_last_reply_none(rig):
    far = FarEnd(
        rig,
        script=[
            lambda seal: [(1, DAMAGED), (2, b"?\n"), (2.5, seal(b"one") * 2)],
            after(1, b"two"),
            b"",
        ],
    )
    with far.call() as call:
        assert [call.ask(b""), call.ask(b"")] == [b"one", b"two"]
    assert (far.waits(1), far.waits(2)) == ([1, 1], [])


def test_an_answerer_that_gives_up_is_not_answered(rig):
    far = FarEnd(rig, script=[b"A"])
    assert far.failure() == (75, "the call was cut short")
    assert far.requests == [b"T"]


def move(rig, job, names, script):
    """The requests, and the complaints."""
    far, complaints = FarEnd(rig, script=[*script, b""]), []
    with far.call() as call:
        moved = job(Mover(call, rig.callers_folder(), complaints.append), names)
    assert moved == (not complaints)
    return far.requests, complaints


def test_requests_shrink_after_a_repeat_and_grow_again(rig):
    (rig.here / "f").write_bytes(bytes(600))
    script = [b"", b"", *[lambda seal: [(0, b"?\n" + seal(b""))]] * 4, *[b""] * 5]
    requests, _ = move(rig, Mover.put, ["f"], script)
    assert requests[0] == b"P" + size(600) + b"f"
    assert [len(request) - 1 for request in requests[1:-2]] == [
        172,
        172,
        86,
        43,
        21,
        21,
        29,
        37,
        19,
    ]


def test_a_bad_answerer_leaves_no_file(rig):
    start = b"F" + size(2)
    for script, complaint in [
        ([b"Nno\x1b[2J\nway"], "the far end says: no?[2J?way"),
        ([b""], "not understood"),
        ([b"F\2\0\0"], "not understood"),
        ([start, b"D"], "not understood"),
        ([start, b""], "not understood"),
        ([start, b"Wab"], "not understood"),
        ([start, b"Da", b"E"], "changed while it was read"),
        ([start, b"Dabc"], "changed while it was read"),
        ([start, b"Dab", b"Ni/o error"], "the far end says: i/o error"),
    ]:
        assert move(rig, Mover.get, ["f"], script)[1] == [f"f: {complaint}"]
        assert contents(rig.here) == {}


def test_what_the_caller_refuses_is_never_asked(rig):
    (rig.here / "copy").write_bytes(KEY)
    assert move(rig, Mover.get, ["copy", "../x", "\x1b"], []) == (
        [b"B"],
        ["copy: already exists", f"../x: {DOT}", f"?: {ASCII}"],
    )
    assert move(rig, Mover.put, ["copy", "/dev/null", ".x", "x"], []) == (
        [b"B"],
        [
            f"copy: {SECRET}",
            "/dev/null: not a plain file",
            f".x: {DOT}",
            "x: no such file or directory",
        ],
    )


def test_talk_polls_after_its_input_until_a_reply_is_empty(rig):
    far = FarEnd(rig, script=[b"", b"", b"Done\a", b"D\n", b"", b""])
    with far.call() as call:
        asking.talk(call, *rig.person("screen", b"hello\n"))
    assert far.requests == [b"T", b"Dhello\n", b"", b"", b"", b"B"]
    assert rig.shown("screen") == b"one?\n"
