"""A person at the terminal of any machine, who answers what a command asks.

Lines keep to what the pack's shell and V6's can do. Results go to files.
"""

import os
import re
import shlex
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

import pexpect
import pytest

import chacha11
from chacha11.media.archive import Member
from chacha11.systems.bsd211 import dialogue as bsd_dialogue
from chacha11.systems.pack import dialogue as pack_dialogue
from chacha11.systems.pack import mkpack
from chacha11.systems.research import dialogue as older_dialogue
from support import older, packrig
from support.checkout import eventually

PACKS = {"pack-32k": ("11/20", 32), "pack-48k": ("11/40", 48), "pack-56k": ("11/20", 56)}
UNIXES = ("211bsd", "v6", "v7", "29bsd")
EIGHT_BITS = ["set tti 8b"]
HOSTS = {"host": "", "guest": "--cpu 11/40"}


@dataclass
class Visit:
    shown: str  # after the command's own line
    status: int | None  # which V6's shell does not tell
    files: dict[str, bytes]

    def ended(self, status, words=""):
        assert words in self.shown and self.status in (status, None), self.shown
        assert self.shown.count("chacha: ") == bool(words), self.shown
        return self


class Seat:
    interrupt, status_command = b"\x03", "echo $?"

    def press(self, console, keys):
        console.send(keys)

    def converse(self, console, prompt, line, answers):
        """Each answer is a question's words, and the keys to press once they have come."""
        console.send(line + "\r")
        console.expect(b"\r\n")
        shown = b""
        for question, keys in answers:
            console.expect(question.encode())
            shown += console.before + question.encode()
            self.press(console, keys)
        console.expect(re.compile(rb"(?m)^" + re.escape(prompt) + rb"\Z"))
        shown += console.before
        console.send(self.status_command + "\r")
        console.expect(re.compile(rb"(\S*)\r\n" + re.escape(prompt)))
        assert self.status_command.encode() in console.before, "the echo is still off"
        status, text = console.match[1], re.sub("\r+\n", "\n", shown.decode("latin-1"))
        return text, int(status) if status.isdigit() else None


class OnPack(Seat):
    status_command = "status"

    def __init__(self, folder, programs, cpu, kilobytes):
        self.folder, self.programs, self.machine = folder, programs, (cpu, kilobytes)

    def visit(self, line, files, *answers):
        pack = mkpack.pristine(self.programs)
        for name, content in files.items():
            pack.put(name, content, 0o600)
        rig = packrig.Rig(self.folder, self.programs, pack.to_bytes(), *self.machine, EIGHT_BITS)
        with rig.console:
            pack_dialogue.skip_jitter(rig.console, rig.address)
            return Visit(*self.converse(rig.console, b"$ ", line, answers), rig.files())


class OnUnix(Seat):
    def press(self, console, keys):
        """SIMH has one mode for both ways, and Unix's output has parity: so not the last key."""
        if not keys.isascii():
            for mode, some in ("tti 8b", keys[:-1]), ("tto 7p", b""):
                console.stop()
                console.command(f"set {mode}")
                console.start()
                console.send(some)
                eventually(lambda: not console.has_keys())
            keys = keys[-1:]
        console.send(keys)


class On211(OnUnix):
    def __init__(self, bsd):
        self.bsd = bsd

    def visit(self, line, files, *answers):
        self.bsd.shell("rm -rf /mnt/seat")
        self.bsd.put([Member(name, data, 0o600) for name, data in files.items()], "/mnt/seat")
        self.bsd.shell("was=$HOME; HOME=/mnt/seat; export HOME; cd")
        try:
            with self.bsd.running() as console:
                said = self.converse(console, bsd_dialogue.PROMPT, line, answers)
        finally:
            self.bsd.shell("HOME=$was; cd /")
        return Visit(*said, self.bsd.get(".", directory="/mnt/seat"))


class OnOlder(OnUnix):
    def __init__(self, sandbox):
        self.sandbox, self.interrupt = sandbox, sandbox.unix.interrupt

    def visit(self, line, files, *answers):
        with self.sandbox.mount(self.sandbox.volume(files)).running() as console:
            said = self.converse(console, older_dialogue.PROMPT, line, answers)
        return Visit(*said, older.left(self.sandbox))


def _heed_the_keys():
    """A shell that starts pytest in the background has these ignored."""
    for number in signal.SIGINT, signal.SIGQUIT:
        signal.signal(number, signal.SIG_DFL)


class OnHost(Seat):
    """`chacha` is `chacha11 crypt`, with any flags."""

    def __init__(self, folder, flags):
        self.folder, self.flags = folder, flags

    def visit(self, line, files, *answers):
        home = self.folder / str(len(os.listdir(self.folder)))
        home.mkdir()
        for name, content in files.items():
            (home / name).write_bytes(content)
        command = f"{shlex.quote(sys.executable)} -m chacha11.crypt {self.flags}"
        environment = {"PS1": "% ", "PYTHONPATH": str(Path(chacha11.__file__).parents[1])}
        how = {"cwd": home, "env": os.environ | environment, "preexec_fn": _heed_the_keys}
        with pexpect.spawn("sh -i", timeout=120, **how) as shell:
            shell.delaybeforesend = None
            shell.expect("% ")
            said = self.converse(shell, b"% ", line.replace("chacha", command), answers)
        return Visit(*said, {path.name: path.read_bytes() for path in home.iterdir()})


@pytest.fixture
def seat(request, tmp_path, programs):
    name = request.param
    if name in PACKS:
        return OnPack(tmp_path, programs, *PACKS[name])
    if name in HOSTS:
        return OnHost(tmp_path, HOSTS[name])
    if name == "211bsd":
        return On211(request.getfixturevalue("bsd"))
    return OnOlder(request.getfixturevalue("older_named")(name))


def at(*names):
    return pytest.mark.parametrize("seat", names, indirect=True)
