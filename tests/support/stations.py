"""line11 on any simulated PDP-11, with the far end of its line in the test's hands.

    with station.running("-f", files) as run:
        Peer(run.line.fileno(), KEY).call().ask(b"B")
    assert run.status == 0 and run.files == ...

The line is the console, but on a `Wired` pack, where it is /dev/tty1.
"""

import os
import re
import select
import socket
import threading
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import pytest

from chacha11.media.archive import Member
from chacha11.sim.secondline import FAST_RATE, WiredConsole
from chacha11.sim.simh import STOP_KEY, Console, examined
from chacha11.systems.bsd211 import dialogue as bsd_dialogue
from chacha11.systems.pack import dialogue as pack_dialogue
from chacha11.systems.pack import mkpack, watch
from chacha11.systems.research.machine import WATCH
from support import older, packrig
from support.checkout import eventually
from support.hostline import KEY, TIMEOUT
from support.linepeer import Peer
from support.optional import require
from support.sealing import SEED, SEED_NAME

PACKS = {"11/20": "1120", "11/40": "1140", "11/70": "eis"}
UNIXES = ("211bsd", "v6", "v7", "29bsd")
EVERYWHERE = ("11/20", *UNIXES)
SECRETS = {"key": KEY.hex().encode() + b"\n", SEED_NAME: SEED}

_READY = rb"line11: (calling|waiting for a call).*\n"
_NEVER_TYPED = b"\x05\x85"  # SIMH's own key
_QUIT = b"\rquit\r"


class Run:
    """`shown` is all that the console has shown, and `line` a socket.

    At the end there are `status`, and `files`, less the key and the seed.
    """

    def __init__(self, console, ending, wire=None):
        self._console, self._ending = console, re.compile(ending)
        self._change, self._stop = threading.Condition(), False
        self._inner, self.keys = socket.socketpair()
        self._on_line = not wire
        self.line = wire or self.keys
        self.shown, self.status, self.files = b"", None, None
        self.cleanup = ExitStack()  # for whatever uses the line, and must end before it
        self._pump = threading.Thread(target=self._carry)
        self._pump.start()

    def peer(self, key=KEY):
        return Peer(self.line.fileno(), key)

    def wait_for(self, pattern, timeout=TIMEOUT):
        with self._change:
            found = self._change.wait_for(lambda: re.search(pattern, self.shown), timeout)
        assert found, self.shown[-1500:]
        return found

    def type(self, keys):
        self.keys.sendall(keys)

    def memory(self):
        """All of a pack's memory. It is stopped meanwhile."""
        for keys in STOP_KEY, b"examine 0-157776\n":
            with self._change:
                self.shown = b""
            self._console.send(keys)
            self.wait_for(rb"sim> \Z")
        dump = examined(self.shown.decode())
        self._console.send(b"cont\n")
        eventually(self._console.is_running)
        return dump

    def quit(self):
        """Take away whatever uses the line, and end a line11 that is still on it."""
        self.cleanup.close()
        self.type(_QUIT)

    @property
    def messages(self):
        """Those of line11, after its first."""
        said = re.findall(rb"line11: ([ -~]*)[\r\n]", self.shown)
        return [each.decode() for each in said if not each.startswith((b"calling", b"waiting"))]

    def close(self):
        self.cleanup.close()
        self._stop = True
        self._pump.join()
        self._inner.close()
        self.keys.close()

    def _carry(self):
        """Once the command has ended nothing more is typed, since the shell would get it."""
        terminal, ahead = self._console.child.child_fd, b""
        while not self._stop:
            typing = [terminal] if ahead and not self._ending.search(self.shown) else []
            readable, writable, _ = select.select([terminal, self._inner], typing, [], 0.02)
            if terminal in readable:
                data = os.read(terminal, 4096)
                with self._change:
                    self.shown += data
                    self._change.notify_all()
                if self._on_line:
                    with suppress(BlockingIOError):
                        self._inner.send(data, socket.MSG_DONTWAIT)
            elif writable and self._console.is_running():
                ahead = ahead[os.write(terminal, ahead[:256]) :]
            if self._inner in readable:
                ahead += self._inner.recv(4096).translate(None, _NEVER_TYPED)


class Station:
    """Each kind has `ending`, whose group is the exit status, and `booted`."""

    own_terminal = "/dev/console"
    status = staticmethod(int)

    # What a noisy line brings after the end must not reach a Unix terminal or its shell. Its echo
    # would run through the status, and a ^S, a ^D or a quote would leave the shell deaf. So the
    # terminal is raw throughout, and a second line11 swallows the rest until it is told to quit.
    shield = "stty raw -echo; {}; line11 -k key; stty -raw echo"

    @contextmanager
    def running(self, words, files=None, ready=_READY, first=None, noisy=False):
        """`first` is a command for the shell. The end of `line11 -k key WORDS` is waited for."""
        shield = noisy and self.shield
        ended = self.ending + rb"(?s:.*)" + (_READY if shield else re.escape(self.prompt))
        with self.booted(SECRETS | (files or {}), first) as (console, command, left):
            run = Run(console, self.ending, getattr(console, "line", None))
            command = command.format(f"line11 -k key {words}")
            try:
                run.type((shield or "{}").format(command).encode() + b"\r")
                if ready:
                    run.wait_for(ready)
                yield run
                run.status = self.status(run.wait_for(ended)[1])
            finally:
                if run.status is None:  # or else a system that tests share would stay deaf
                    run.quit()
                    with suppress(AssertionError):
                        run.wait_for(ended, 5)
                run.close()
                if shield:
                    console.send(_QUIT)
                    console.expect(self.prompt)
            self.settle(console)
        run.files = {name: data for name, data in left().items() if name not in SECRETS}

    def refusal(self, words, files=None):
        """The status and the one message of a command that ends by itself."""
        with self.running(words, files, ready=None) as run:
            pass
        (message,) = run.messages
        return run.status, message

    def settle(self, console):
        """Bring the shell to its prompt, past whatever it has had from the line."""
        console.send("@\x15\recho 'sett''led'\r")  # one of the first two kills a line
        console.expect(re.compile(rb"settled\r\n" + re.escape(self.prompt)))


class OnPack(Station):
    """Without `jitter`, the monitor is told that it has gathered that, which saves seconds."""

    own_terminal, prompt, shield = "/dev/tty", b"$ ", None
    ending, status = rb"R0:\t(\d+)\s", staticmethod(partial(int, base=8))

    def __init__(self, folder, programs, cpu, simulator=Console, jitter=False, **how):
        self.folder, self.programs, self.cpu, self._jitter = folder, programs, cpu, jitter
        self._how = {"kilobytes": 56, "simulator": simulator} | how
        folder.mkdir(exist_ok=True)

    @contextmanager
    def booted(self, files, first):
        program = f"{PACKS[self.cpu]}/line11"
        pack = mkpack.bare(self.programs, [program], self._how.get("medium", packrig.RK05))
        for name, content in files.items():
            pack.put(name, content, 0o600)
        rig = packrig.Rig(self.folder, self.programs, pack.to_bytes(), self.cpu, **self._how)
        exit_call = watch.load(self.programs, *program.split("/")).address("sys_exit")
        left = {}
        with rig.console:
            if not self._jitter:
                pack_dialogue.skip_jitter(rig.console, rig.address)
            rig.simh(f"break {exit_call:o};examine r0;cont")
            yield rig.console, f"{PACKS[self.cpu]}/{{}}", lambda: left
            left.update(rig.files())


class Wired(OnPack):
    """Its clock, and so its time-outs, run 40 times too fast."""

    def __init__(self, folder, programs, cpu="11/40", **how):
        require("user namespaces")
        super().__init__(folder, programs, cpu, partial(WiredConsole, rate=FAST_RATE), **how)

    def running(self, words, *more, **how):
        return super().running(f"-l /dev/tty1 {words}", *more, **how)


class On211(Station):
    prompt, ending = bsd_dialogue.PROMPT, rb"ended (\d+)\s"

    def __init__(self, bsd):
        self.bsd = bsd

    @contextmanager
    def booted(self, files, first):
        self.bsd.shell("rm -rf /mnt/station")
        self.bsd.put([Member(name, data, 0o600) for name, data in files.items()], "/mnt/station")
        self.bsd.shell(f"was=$HOME; HOME=/mnt/station; export HOME; cd; {first or ':'}")
        try:
            with self.bsd.running() as console:
                left = partial(self.bsd.get, ".", directory="/mnt/station")
                yield console, "{}; echo ended $?", left
        finally:
            self.bsd.shell("HOME=$was; cd /")


class OnOlder(Station):
    prompt, ending = b"# ", rb"ended (\d+)\s"

    def status(self, text):
        code, signal = divmod(int(text, 8), 256)
        return 128 + signal % 128 if signal else code

    def __init__(self, sandbox):
        self.sandbox = sandbox
        if sandbox.edition.name == "v6":
            self.own_terminal = "/dev/tty8"

    @contextmanager
    def booted(self, files, first):
        unix = self.sandbox.mount(self.sandbox.volume(files))
        if first:
            unix.shell(first)
        with unix.running() as console:
            yield console, f"{WATCH} {{}}", partial(older.left, self.sandbox)


@pytest.fixture
def station(request, tmp_path, programs):
    """None for "host", in a test that has both kinds of end."""
    name = request.param
    if name == "host":
        return None
    if name in PACKS:
        return OnPack(tmp_path / "pack", programs, name)
    if name == "wired":
        return Wired(tmp_path / "pack", programs)
    if name == "211bsd":
        return On211(request.getfixturevalue("bsd"))
    return OnOlder(request.getfixturevalue("older_named")(name))


def at(*names):
    return pytest.mark.parametrize("station", names, indirect=True)
