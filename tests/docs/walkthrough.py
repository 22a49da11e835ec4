"""Follows a page of the guide at a terminal, as its reader would.

In a ```console block, what follows a prompt is typed, and the lines below it must be all that is
printed. There `...` stands for anything, and [square brackets] for other things to type. Blank
lines do not count, nor do the letters of armor or of a made passphrase. A command on the host must
also succeed, unless the page shows make failing.

Each of the host's prompts is a window of its own, and the PDP-11 is in the page's first window.
A comment, <!-- test: COMMAND -->, stands for what the reader does away from the keyboard, such as
booting from the panel; its output is not checked, and any further lines are what to type at it.
A ```c block is saved under the last name of a C file that the page has given.
"""

import re
import shlex
import termios
from dataclasses import dataclass, field

import pexpect

from chacha11.sim.simh import STOP_KEY, find_simulator
from support.checkout import eventually
from support.laptop import PASSWORD
from support.launching import COMMAND
from support.sealing import dice

TIMEOUT = 300
WINDOWS = ("host$", "other$", "pi$")

_BLOCK = re.compile(r"(?ms)^<!-- test: (.*?) -->$|^```console\n(.*?)^```$")
_PROMPT = re.compile(r"(\w+\$|[AB]\| \$|\$|#|sim>) (.*)")
_ACTION = re.compile(r"(.*?)\[([^\[\]]+)\]")
_ARMOR = re.compile(r"(?s)-----BEGIN .*?-----END [A-Z ]+-----\n")
_MADE = re.compile(r"[a-z]{5}(?:-[a-z]{5}){7}")
_BASE64 = re.compile(r"[\w+/=]{12,64}")
_KEYS = {
    "Return": "\r",
    "^D": "\x04",
    "^E": "\x05",
    "^T": "\x14",
    "100 rolls of a die": dice(100).decode(),
    "your password": PASSWORD,
    "eight words": "walrus tunnel ember quota lilac dozen harp mica",
}


@dataclass
class Step:
    prompt: str
    line: str
    below: list[str] = field(default_factory=list)
    window: str = ""
    until: str = ""  # the prompt that comes when it is done


def steps(page):
    found = []
    first = "pi$" if "\npi$ " in page else "host$"
    for hidden, block in _BLOCK.findall(page):
        if hidden:
            line, *typed = hidden.splitlines()
            found.append(Step(first, line, ["...", *typed, "..."] if typed else ["..."]))
        for line in block.splitlines():
            if command := _PROMPT.fullmatch(line):
                found.append(Step(*command.groups()))
            else:
                found[-1].below.append(line)
    latest = {}
    for step in found:
        step.window = step.prompt if step.prompt in WINDOWS else first
        step.until = step.window if step.line in ("[^E]", "quit") else step.prompt
        if step.window in latest:
            latest[step.window].until = step.prompt
        latest[step.window] = step
    return found


def _lines(text):
    """As a terminal leaves them, where a carriage return starts a line afresh."""
    lines = (line.rstrip("\r").rpartition("\r")[2].rstrip() for line in text.split("\n"))
    return [line for line in lines if line]


def _pattern(below):
    pattern, in_armor = "", False
    for line in filter(None, below):
        if action := _ACTION.fullmatch(line):
            line = action[1].rstrip() + "..."  # what is typed may be echoed
        if line == "...":
            pattern += r"(?:.*\n)*"
        elif _MADE.fullmatch(line):
            pattern += _MADE.pattern + r"\n"
        elif in_armor and _BASE64.fullmatch(line):
            pattern += rf"[\w+/=]{{{len(line)}}}\n"
        else:
            pattern += ".*".join(map(re.escape, line.split("..."))) + r"\n"
            in_armor = line.startswith("-----BEGIN")
    return pattern


class Window:
    """A shell on the host, whose prompt shows the last exit status."""

    def __init__(self, folder, environment):
        self.child = pexpect.spawn(
            "sh",
            ["-i"],
            cwd=folder,
            env=environment | {"PS1": "<status $?>", "ENV": "", "TERM": "dumb"},
            encoding="latin-1",
            timeout=TIMEOUT,
            dimensions=(24, 160),
        )
        self.child.delaybeforesend = None
        self.child.expect_exact("<status 0>")
        self.step = None  # the one under way
        self.printed = ""

    def read_to(self, text):
        """Wait for text at the start of a line, or with None for the shell's own prompt."""
        wanted = [re.compile(r"<status (\d+)>")]
        if text is not None:
            with_bells = "\a?".join(map(re.escape, text))
            wanted.append(re.compile(rf"(?<![^\r\n\0\b]){with_bells}\Z"))
        try:
            at_shell = self.child.expect_list(wanted) == 0
        except pexpect.TIMEOUT:
            raise AssertionError(f"{self.step}: no {text!r} after {self.child.before!r}") from None
        self.printed += self.child.before
        assert at_shell == (text is None), f"{self.step} ended early: {self.printed}"
        if at_shell and not any(line.startswith("make: ***") for line in self.step.below):
            assert self.child.match[1] == "0", f"{self.step} failed: {self.printed}"

    def finish(self):
        """Wait for the next prompt, and compare what came before it with the page."""
        if not self.step:
            return ""
        if self.step.line == "cont":  # the machine's prompt is there already
            eventually(lambda: termios.tcgetattr(self.child.child_fd)[6][termios.VINTR] == STOP_KEY)
        else:
            self.read_to(None if self.step.until in WINDOWS else self.step.until + " ")
        shown = self.printed.replace("µ".encode().decode("latin-1"), "µ")
        printed = "".join(line + "\n" for line in _lines(shown))
        assert re.fullmatch(_pattern(self.step.below), printed), f"{self.step} printed:\n{printed}"
        self.step, self.printed = None, ""
        return printed


class Reader:
    """Works in a User's folder, with chacha11 and pdp11 on the path."""

    def __init__(self, user):
        self.folder, self.windows, self.seen = user.folder, {}, ""
        (commands := user.folder / "bin").mkdir()
        self.provide("chacha11", COMMAND)
        self.provide("pdp11", [find_simulator()])
        self.environment = user.environment | {"PATH": f"{commands}:{user.environment['PATH']}"}

    def provide(self, name, words):
        command = self.folder / "bin" / name
        command.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
        command.chmod(0o755)

    def follow(self, page):
        for before, source in re.findall(r"(?ms)(.*?)^```c\n(.*?)^```$", page):
            (self.folder / re.findall(r"`(\w+\.c)`", before)[-1]).write_text(source)
        todo = steps(page)
        assert todo
        try:
            self._do(todo)
        finally:
            for window in self.windows.values():
                window.child.close(force=True)

    def _do(self, todo):
        """A command that comes just before one in the other window is left running meanwhile."""
        for step, following in zip(todo, [*todo[1:], todo[-1]], strict=True):
            if step.window not in self.windows:
                self.windows[step.window] = Window(self.folder, self.environment)
            window = self.windows[step.window]
            self.seen += window.finish()
            self._type(window, step)
            if following.window != "other$" or step.window == "other$":
                self.seen += window.finish()

    def _type(self, window, step):
        window.step = step
        if action := re.fullmatch(r"\[(.*)\]", step.line):
            window.child.send(self._keys(action[1]))
            step.below.insert(0, "...")
            return
        window.child.send(step.line + "\r")
        window.child.expect_exact(step.line)
        window.child.expect_exact("\n")
        for action in filter(None, map(_ACTION.fullmatch, step.below)):
            if question := action[1]:
                window.read_to(question)
                window.printed += question
            window.child.send(self._keys(action[2]))

    def _keys(self, action):
        return "".join(map(self._key, action.split(", ")))

    def _key(self, name):
        match name:
            case "paste the armor":
                return _ARMOR.findall(self.seen)[-1].replace("\n", "\r")
            case "that passphrase":
                return _MADE.findall(self.seen)[-1]
            case "the key's 64 digits":
                return (self.folder / "key").read_text()[:64]
            case "paste your public key":
                return re.findall(r"(?m)^ssh-ed25519 .*", self.seen)[-1]
            case "paste that line":
                return re.findall(r"[0-9a-f]{128}", self.seen)[-1]
        return name.strip('"') if name.startswith('"') else _KEYS[name]
