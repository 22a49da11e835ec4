"""A shell with job control, on a terminal of the host. `crypt` is `chacha11 crypt`."""

import os
import re
import shlex
import signal
import sys
import termios
from pathlib import Path

import pexpect
import pytest

import chacha11
from support.optional import require
from support.sealing import noise

PLAIN = noise(5000)
FIRST, AGAIN = "passphrase, or return to have one made: ", "passphrase again: "
OLD = "passphrase: "


class Shell:
    """dash, which unlike bash does not mend the modes that a job leaves."""

    def __init__(self, folder):
        self.folder = folder
        self.put("plain", PLAIN)
        python = shlex.quote(sys.executable)
        self.put("crypt", f'#!/bin/sh\nexec {python} -m chacha11.crypt "$@"\n'.encode())
        (folder / "crypt").chmod(0o755)
        environment = os.environ | {
            "PS1": "<$?> ",
            "PATH": f"{folder}:{os.environ['PATH']}",
            "PYTHONPATH": str(Path(chacha11.__file__).parents[1]),
        }
        how = {"cwd": folder, "env": environment, "preexec_fn": _heed_signals}
        self.child = pexpect.spawn("dash -i", timeout=120, **how)
        self.child.delaybeforesend = None
        self.prompt()

    def put(self, name, content):
        (self.folder / name).write_bytes(content)

    def file(self, name):
        return (self.folder / name).read_bytes()

    def modes(self):
        return termios.tcgetattr(self.child.child_fd)

    def job(self):
        """The process group in the foreground."""
        return os.tcgetpgrp(self.child.child_fd)

    def enter(self, line):
        self.child.send(line + "\n")
        self.child.expect_exact("\n")

    def answer(self, *answers):
        """Each is a question, and the keys to press once it has come. Gives what was shown."""
        shown = b""
        for question, keys in answers:
            self.child.expect_exact(question)
            shown += self.child.before + self.child.after
            self.child.send(keys)
        return _text(shown)

    def prompt(self):
        """The last status, and what was shown."""
        self.child.expect(re.compile(rb"<(\d+)> "))
        return int(self.child.match[1]), _text(self.child.before)

    def run(self, line, *answers, status=0):
        """Gives what was shown. The terminal must be left as it was."""
        modes = self.modes()
        self.enter(line)
        shown = self.answer(*answers)
        ended, rest = self.prompt()
        assert ended == status, shown + rest
        assert self.modes() == modes
        return shown + rest


def _text(shown):
    return shown.decode(errors="replace").replace("\r\n", "\n")


def _heed_signals():
    """Whatever started pytest may have these ignored."""
    for name in "HUP", "INT", "QUIT", "TSTP", "TTIN", "TTOU":
        signal.signal(signal.Signals[f"SIG{name}"], signal.SIG_DFL)


@pytest.fixture
def shell(tmp_path):
    require("dash")
    started = Shell(tmp_path)
    with started.child:
        yield started
