"""A booted pack or a loaded tape to type at, and scripts of system calls for the driver t-calls."""

import struct
import tarfile
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np
import pytest

from chacha11.asm.aout import Aout
from chacha11.media.disks import BLOCK, MEDIA, RK05, RX01
from chacha11.media.pack import Pack
from chacha11.sim.machine import BUILDS
from chacha11.sim.simh import SIM_PROMPT, Console
from chacha11.systems.pack import dialogue, mkpack
from chacha11.systems.pack.mktape import TAPES

DISK = "pack.dsk"

every_disk = pytest.mark.parametrize("medium", MEDIA, ids=lambda medium: medium.name)
every_tape = pytest.mark.parametrize("tape", TAPES, ids=lambda tape: tape.program)


class Prompt:
    """A machine at its first prompt, to which SIMH's `commands` and then `start` lead."""

    def __init__(self, folder, kilobytes, commands, start, simulator=Console):
        self.folder, self.kilobytes = folder, kilobytes
        self.console = simulator(folder, commands, timeout=120)
        self.console.start(start)
        self.greeting = self.until_prompt()

    def until_prompt(self):
        self.console.expect(b"\n$ ")
        return self.console.before.decode().replace("\r", "") + "\n"

    def type(self, text):
        """Type something that ends at a prompt, and return all that is printed, echo included."""
        self.console.send(text)
        return self.until_prompt()

    def run(self, line):
        """The status and the output of a command that does not read the console."""
        dialogue.enter(self.console, line)
        return dialogue.wait(self.console)

    def ok(self, *lines):
        """Run commands that must succeed, and return the output of the last."""
        for line in lines:
            status, output = self.run(line)
            assert status == 0, (line, output)
        return output

    def simh(self, *commands):
        """Stop the machine for these commands, and return what the last one says."""
        self.console.stop()
        replies = [self.console.command(line) for line in commands]
        self.console.start()
        return replies[-1]

    def key(self, key):
        """On a tape: type the key."""
        self.type("key\r" + 2 * f"{key.hex()}\r")
        assert self.ok("status") == "0\n"

    def thread(self, data):
        """Put a tape in the reader."""
        self.simh("detach ptr")
        (self.folder / "in").write_bytes(data)
        self.simh("attach ptr in", "deposit ptr time 1")

    def through(self, line, data):
        """What a command punches, which must succeed, when it reads this tape."""
        self.thread(data)
        (self.folder / "out").unlink(missing_ok=True)
        self.simh("attach ptp out", "deposit ptp time 1")
        self.ok(f"{line} < /dev/ptr > /dev/ptp")
        self.simh("detach ptp")
        return (self.folder / "out").read_bytes()

    def memory(self):
        lines = self.simh(f"examine 0-{self.kilobytes * 1024 - 2:o}").splitlines()
        words = [int(line.split()[1], 8) for line in lines if ":\t" in line]
        assert len(words) == self.kilobytes * 512
        return struct.pack(f"<{len(words)}H", *words)


class Rig(Prompt):
    """A disk that has been booted. `commands` go to SIMH before that.

    With `simulator=WiredConsole`, or a partial of that, `console.line` is a second line.
    """

    def __init__(
        self,
        folder,
        programs,
        image,
        cpu="11/20",
        kilobytes=48,
        commands=(),
        medium=RK05,
        simulator=Console,
    ):
        self.medium, self.programs = medium, programs
        self.monitor = Aout.from_bytes((programs / "1120" / medium.monitor).read_bytes())
        (folder / DISK).write_bytes(image)
        setup = dialogue.setup(cpu, DISK, kilobytes, dialogue.FAST_POLL, medium)
        super().__init__(folder, kilobytes, [*setup, *commands], f"boot {medium.drive}", simulator)

    def address(self, name):
        """Where a symbol of the monitor is, once it has moved to the top of memory."""
        size = self.monitor.address("_end")
        return self.kilobytes * 1024 - size + self.monitor.address(name)

    def instruction(self, *words):
        """Likewise, where the one instruction that has these words is."""
        code = struct.pack(f"<{len(words)}H", *words)
        resident = self.monitor.text[self.monitor.address("mon_resident") :]
        assert resident.count(code) == 1
        return self.address("mon_resident") + resident.index(code)

    def saved(self):
        """At `sim>`: the image, with all that SIMH has held back."""
        self.console.command(f"detach {self.medium.drive}")
        image = (self.folder / DISK).read_bytes()
        self.console.command(f"attach {self.medium.drive} {DISK}")
        return image

    def image(self):
        if self.medium is RX01:  # which SIMH keeps in its memory
            self.simh("detach rx0", f"attach rx0 {DISK}")
        return (self.folder / DISK).read_bytes()

    def files(self):
        return contents(self.image(), self.medium)

    def begin(self):
        """Start t-calls on the file "script"."""
        dialogue.enter(self.console, "1120/t-calls < script > out")

    def during_pause(self, send, data, interrupt):
        """At the script's next pause, send data, wait for each interrupt, and let it go on.

        Returns what was printed meanwhile.
        """
        self.console.expect(b"go!")
        self.simh(f"break {self.address(interrupt):o}[{len(data)}]")
        send(data)
        self.console.expect(SIM_PROMPT)
        shown = self.console.before.partition(b"\r\nBreakpoint")[0]
        self._leave_breakpoint()
        self.console.start()
        self.end_pause()
        return shown

    def end_pause(self):
        driver = Aout.from_bytes((self.programs / "1120/t-calls").read_bytes())
        self.simh(f"deposit {driver.address('passes'):o} 1")

    def overrun(self, interrupt, send):
        """Have one character come with a DL11's bit for that, which SIMH never sets."""
        self.simh(f"break {self.address(interrupt) + 4:o}")  # past the reading of its buffer
        send()
        self.console.expect(SIM_PROMPT)
        top = f"{self.console.examine('sp'):o}"
        self.console.command(f"deposit {top} {self.console.examine(top) | 0o140000:o}")
        self._leave_breakpoint()
        self.console.start()

    def answers(self):
        """Wait for its end."""
        self.console.expect(b"$ ")
        return Answers(self.files()["out"])

    def until(self, name, count=1, unless="shell_reload"):
        """At `sim>`: run until the monitor has entered a routine so often. False if `unless` is."""
        self.console.command(f"break {self.address(name):o}[{count}]")
        self.console.command(f"break {self.address(unless):o}")
        self.console.command("cont")
        reached = self.console.examine("pc") == self.address(name)
        self._leave_breakpoint()
        return reached

    def _leave_breakpoint(self):
        """Or else SIMH would pass over the next that is set there."""
        self.console.command("step 2")
        self.console.command("nobreak all")


@pytest.fixture
def boot(tmp_path, programs):
    """Gives a Rig whose pack has t-calls in every build and `files`, or else is `image`."""
    rigs = []

    def boot(files=None, *, image=None, **how):
        names = [f"{build}/t-calls" for build in BUILDS]
        pack = mkpack.bare(programs, names, how.get("medium", RK05))
        for name, data in (files or {}).items():
            pack.put(name, bytes(data))
        rigs.append(Rig(tmp_path, programs, image or pack.to_bytes(), **how))
        return rigs[-1]

    yield boot
    for rig in rigs:
        rig.console.close()


def loaded(folder, programs, tape, cpu="11/20", commands=(), poll=dialogue.FAST_POLL):
    """The Prompt of a paper tape, in the least memory that it is for."""
    (folder / tape.file).write_bytes(tape.punched(programs))
    setup = [*dialogue.processor(cpu, tape.kilobytes, poll), *commands, f"load {tape.file}"]
    return Prompt(folder, tape.kilobytes, setup, "go")


@pytest.fixture
def load(tmp_path, programs):
    """Gives `loaded`, from its tape on."""
    with ExitStack() as stack:

        def load(*arguments, **options):
            rig = loaded(tmp_path, programs, *arguments, **options)
            stack.enter_context(rig.console)
            return rig

        yield load


def without_clock(pack):
    """SIMH always has a clock, so the monitor is made to look for it where there is nothing."""
    probe, vain = (struct.pack("<3H", 0o12737, 0o100, at) for at in (0o177546, 0o170000))
    assert pack.boot.count(probe) == 1
    pack.boot = pack.boot.replace(probe, vain)
    return pack.to_bytes()


def contents(image, medium=RK05):
    return {name: file.data for name, file in Pack.from_bytes(image, medium).user_files().items()}


def remains(image, medium=RK05, marked=True):
    """The blocks of free space that hold more than zeros or an old header of free space.

    With `marked` false, the members that are marked as dirty are passed over.
    """
    blocks = np.frombuffer(medium.to_blocks(image), np.uint8).reshape(-1, BLOCK)
    found, number = [], medium.boot_blocks
    while number < medium.limit:
        info = tarfile.TarInfo.frombuf(bytes(blocks[number]), "latin-1", "strict")
        first, number = number + 1, number + 1 + -(-info.size // BLOCK)
        if info.mode == 0 and (marked or not info.name.endswith("~")):
            written = first + np.flatnonzero(blocks[first:number].any(axis=1))
            found += [n for n in written if not bytes(blocks[n]).startswith(b"free/space")]
    return found


def program(*words, bss=0):
    """An a.out that runs these instructions."""
    text = struct.pack("<2H", 0o167, 0o374).ljust(0o400, b"\0")
    return Aout(text + struct.pack(f"<{len(words)}H", *words), b"", bss).to_bytes()


def exits(status, bss=0):
    return program(0o12746, status, 0o5046, 0o104401, bss=bss)  # mov $n,-(sp); clr -(sp); sys exit


# In the order of the table in src/test/calls.s.
CALLS = (
    *("exit", "read", "write", "open", "close", "unlink", "lseek", "getpid", "sigaction", "stat"),
    *("ioctl", "fstat", "fsync", "gettimeofday", "rename", "flock", "setrlimit"),
    *("fork", "catch", "spin", "jump", "peek", "select", "gate"),
)
RDONLY, WRONLY, RDWR, CREAT, TRUNC, EXCL = 0, 1, 2, 0o1000, 0o2000, 0o4000
TIOCGETP, TIOCSETP, TIOCSETN = (0x4006, 0x7408), (0x8006, 0x7409), (0x8006, 0x740A)
ECHO, RAW = 0o10, 0o40


@dataclass(frozen=True)
class Buffer:
    offset: int
    size: int


class Script:
    """Calls for t-calls. A str or bytes argument is passed by address, as is a Buffer."""

    DATA = 1200  # where the records end

    def __init__(self):
        self.records, self.data = [], b""

    def buffer(self, content):
        """Room at an even address, for these bytes or for so many zeros."""
        content, offset = bytes(content), self.DATA + len(self.data)
        self.data += content + bytes(len(content) % 2)
        return Buffer(offset, len(content))

    def __call__(self, name, *arguments):
        """Add a call, and return its number."""
        mask, words = 0, [0] * 4
        for i, argument in enumerate(arguments):
            if isinstance(argument, str):
                argument = argument.encode() + b"\0"
            if isinstance(argument, bytes):
                argument = self.buffer(argument)
            if isinstance(argument, Buffer):
                mask, argument = mask | 1 << i, argument.offset
            words[i] = argument & 0xFFFF
        self.records.append(struct.pack("<6H", 2 * CALLS.index(name), mask, *words))
        return len(self.records) - 1

    def __bytes__(self):
        records = b"".join(self.records) + b"\xff\xff"
        assert len(records) <= self.DATA
        return records.ljust(self.DATA, b"\0") + self.data


def fd_set(*descriptors):
    """2.11BSD's is a long, high word first."""
    return struct.pack("<2H", 0, sum(1 << descriptor for descriptor in descriptors))


class Dialogue(Script):
    """A script that a test keeps in step with, by what it says on the console."""

    def say(self, word):
        self("write", 2, word, len(word))

    def pause(self):
        """Say "go!", and compute until `Rig.during_pause` is over."""
        self.say(b"go!")
        self("gate")

    def read(self, descriptor, count):
        """Add a read, and return a function that finds its bytes in the Answers."""
        room = self.buffer(count)
        call = self("read", descriptor, room, count)
        return lambda answers: answers[room][: answers[call]] if answers[call] >= 0 else None

    def select(self, descriptor, seconds=None):
        timeout = 0 if seconds is None else struct.pack("<4H", 0, seconds, 0, 0)
        return self("select", descriptor + 1, fd_set(descriptor), 0, timeout)

    def set_modes(self, descriptor, flags, request=TIOCSETN):
        return self("ioctl", descriptor, *request, struct.pack("<3H", 0, 0, flags))

    def modes(self, descriptor):
        """Add a TIOCGETP, and return a function that finds its flags in the Answers."""
        return self._word(4, "ioctl", descriptor, *TIOCGETP)

    def time(self):
        """Likewise for gettimeofday, and the low word of its seconds."""
        return self._word(2, "gettimeofday")

    def _word(self, offset, *call):
        room = self.buffer(b"?" * 8)
        self(*call, room)
        return lambda answers: struct.unpack_from("<H", answers[room], offset)[0]


class Answers:
    """Indexed by a call's number: its r0, or minus its errno. By a Buffer: its bytes."""

    def __init__(self, arena):
        self.arena = arena

    def __getitem__(self, key):
        if isinstance(key, Buffer):
            return self.arena[key.offset : key.offset + key.size]
        carry, r0 = struct.unpack_from("<2H", self.arena, 12 * key)
        return -r0 if carry else r0

    def long(self, call):
        _, high, low = struct.unpack_from("<3H", self.arena, 12 * call)
        return high << 16 | low
