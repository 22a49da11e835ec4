"""Ends of a line for the tests of `chacha11 line`: as commands, or in threads with short waits."""

import os
import select
import signal
import socket
import subprocess
import sys
import termios
import tty
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from io import FileIO

from chacha11.host.paths import TREE
from chacha11.line.answerer import Answerer
from chacha11.line.caller import calling
from chacha11.line.folder import Folder
from chacha11.line.handshake import NoiseParams
from chacha11.line.ports import DescriptorPort
from chacha11.line.serving import Server
from chacha11.line.timing import Timing
from chacha11.line.user import Keyboard, Screen
from support.linepeer import Peer

KEY, OTHER_KEY = bytes(range(0xA0, 0xC0)), bytes(range(0x80, 0xA0))
BRISK = Timing(
    silence=0.02,
    longest_for_hello=0.1,
    longest_for_request=0.1,
    prompt_repeat=0,
    poll_interval=0.01,
)
TIMEOUT = 120

# A shell's part: undo what pytest may have inherited, and make a terminal the controlling one.
_LAUNCH = f"""
import fcntl, os, signal, sys
signal.signal({signal.SIGINT:d}, signal.default_int_handler)
signal.signal({signal.SIGHUP:d}, signal.SIG_DFL)
if login := os.environ.get("LOGIN"):
    fcntl.ioctl(os.open(login, os.O_RDWR), {termios.TIOCSCTTY}, 0)
os.execvp(sys.argv[1], sys.argv[1:])
"""
_MAIN = "import sys, chacha11.cli; sys.exit(chacha11.cli.main())"
# Before that, for a command that repeats a lost frame sooner.
_HASTE = """
import dataclasses
from chacha11.line import options
@dataclasses.dataclass(frozen=True)
class Hasty(options.Timing):
    silence: float = 0.3
    longest_for_request: float = 1.5
options.Timing = Hasty
"""


class Rig(ExitStack):
    """`here` is the caller's directory, and `there` the answerer's."""

    def __init__(self, top):
        super().__init__()
        self.top, self.here, self.there = top, top / "here", top / "there"
        for folder in self.here, self.there:
            folder.mkdir()
        (top / "key").write_text(KEY.hex() + "\n")
        self.reports = []  # of an answerer in a thread

    def cable(self):
        return [self.enter_context(end) for end in socket.socketpair()]

    def pipe(self):
        source, sink = os.pipe()
        return self.enter_context(open(source, "rb", 0)), self.enter_context(open(sink, "wb", 0))

    def terminal(self, raw=False):
        """A pty's master and slave."""
        master, slave = (self.enter_context(FileIO(fd, "r+")) for fd in os.openpty())
        termios.tcsetwinsize(slave, (24, 80))
        if raw:
            tty.setraw(slave)
        return master, slave

    def start(self, *words, cwd, line=None, login=None, before=(), hasty=False, **streams):
        """The command. `line` is its standard input and output; `login` its terminal too.

        `before` is a command that is to start it.
        """
        usual = {"stdin": line or login or subprocess.DEVNULL}
        usual |= {"stdout": line or login or subprocess.PIPE, "stderr": login or subprocess.PIPE}
        environment = os.environ | {"PYTHONPATH": str(TREE / "scripts"), "HOME": str(self.top)}
        command = sys.executable, "-c", _HASTE * hasty + _MAIN, "line"
        process = subprocess.Popen(
            [sys.executable, "-Sc", _LAUNCH, *before, *command, "-k", self.top / "key", *words],
            cwd=cwd,
            env=environment | {"LOGIN": name(login) if login else ""},
            start_new_session=True,
            **usual | streams,
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def facing(self, *words, cwd, **streams):
        """The command on a socket, a scripted peer at the other end, and that end."""
        ours, theirs = self.cable()
        process = self.start(*words, cwd=cwd, line=theirs, **streams)
        theirs.close()
        return process, Peer(ours.fileno(), KEY), ours

    def answer(self, end, files=True, commands=True, person=None):
        """An answerer in a thread, as a future. It is hung up on at the end of the test."""
        folder = Folder(self.there, KEY, str(self.top / "key")) if files else None
        server = Server(BRISK, folder, commands, person)
        answerer = Answerer(port(end), NoiseParams.from_key(KEY), server, self.reports.append)
        running = self.enter_context(ThreadPoolExecutor(1)).submit(answerer.run)
        self.callback(_shut, end)
        return running

    def answered(self, **offer):
        """A scripted peer, in a call to such an answerer."""
        ours, theirs = self.cable()
        self.answer(theirs, **offer)
        return Peer(ours.fileno(), KEY).call()

    def person(self, name, typed=b""):
        """Someone who types so much and no more, and whose screen is the file `name`."""
        (self.top / f"{name}.typed").write_bytes(typed)
        keyboard = self.enter_context((self.top / f"{name}.typed").open("rb"))
        return Keyboard(keyboard.fileno()), self.screen(name)

    def screen(self, name):
        return Screen(self.enter_context((self.top / name).open("wb")).fileno())

    def shown(self, name):
        return (self.top / name).read_bytes()

    def callers_folder(self):
        return Folder(self.here, KEY, None)


def _shut(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)


def port(end):
    return DescriptorPort(end.fileno(), end.fileno())


def call(end, key=KEY):
    return calling(port(end), NoiseParams.from_key(key), BRISK)


def name(terminal):
    return os.ttyname(terminal.fileno())


def outcome(process):
    """The exit status, and the standard error if that is a pipe."""
    errors = process.communicate(timeout=TIMEOUT)[1]
    return process.returncode, (errors or b"").decode()


def read_until(file, ending):
    text = b""
    while ending not in text:
        assert select.select([file], [], [], TIMEOUT)[0], text
        text += os.read(file.fileno(), 4096)
    return text


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
