"""`run --ssh`: sshd11 on our standard input and output, which nothing else may touch."""

import os
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from chacha11.errors import Error, file_errors
from chacha11.host import signals
from chacha11.host.stdio import note, shown
from chacha11.sim.terminal import Terminal
from chacha11.systems.bsd211 import diskpipe
from chacha11.systems.bsd211.dialogue import Bsd, CommandError
from chacha11.systems.session import LOGGED_OUT
from chacha11.systems.view import HOME

HOST_KEY = f"{HOME}/.ssh/host_key"

_LOG = "/usr/adm/messages"
_ADVICE = "to let a key in: chacha11 put -f ~/.ssh/id_ed25519.pub -o .ssh/authorized_keys"
_SERVER = "/usr/local/sshd11"
_PAUSE = 0.05
_END_TIMEOUT = 8  # seconds, once the client has gone; sshd11 gives a command 3 to heed SIGHUP
_KILL_TRIES = 5


class Service:
    """One connection. `drive` is the file of the third disk, and `where` is its folder's name."""

    def __init__(self, bsd: Bsd, drive: int, where: Path) -> None:
        self._bsd, self._where = bsd, where
        self._fault: Error | None = None
        if self._lacks(f"/{diskpipe.PROGRAM}") or self._lacks(_SERVER):
            raise Error("this working copy has no sshd11 yet")
        if self._lacks(HOST_KEY):
            self._make_key()
        self._has_advised = self._lacks(f"{HOME}/.ssh/authorized_keys")
        if self._has_advised:
            note(_ADVICE)
        self._logged = int(bsd.shell(f"cat </dev/null >>{_LOG}; wc -c <{_LOG}"))
        with file_errors(where):
            self._pipe = diskpipe.DiskPipe(drive)

    @property
    def command(self) -> str:
        """It leaves the shell free, so that whatever the user starts can be ended."""
        server = f"{_SERVER} -t 3600 -r {HOME} -h {HOST_KEY}"  # nobody else can connect
        marker = "".join(f"\\{byte}" for byte in LOGGED_OUT)
        return f"(/{diskpipe.PROGRAM} /dev/rra2a 0 {server} 2>>{_LOG}; printf '{marker}') &"

    def carry(self, terminal: Terminal) -> None:
        """While that runs, until the server or the machine has ended, or is long in doing so."""
        os.set_blocking(1, True)
        sender = self._thread(lambda: self._pipe.send(0, signals.pending))
        receiver = self._thread(lambda: self._pipe.receive(1))
        deadline = time.monotonic() + _END_TIMEOUT
        try:
            while not terminal.over:
                if sender.is_alive() and not (signals.pending() or self._fault):
                    deadline = time.monotonic() + _END_TIMEOUT
                elif time.monotonic() > deadline:
                    break
                terminal.answer_door()
                terminal.listen(_PAUSE)
        finally:
            self._pipe.close()
            sender.join()
            receiver.join(_END_TIMEOUT)  # a client that does not read must not keep the disks

    def finish(self) -> None:
        """At the shell's prompt."""
        self._end_processes()
        if self._fault:
            raise self._fault
        log = self._bsd.shell(f"tail +{self._logged + 1}c {_LOG}; :")
        lines = [re.sub(r".*? UTC sshd11\[\d+\]:", "sshd11:", line) for line in log.splitlines()]
        if any(line.startswith("sshd11: accepted") for line in lines):
            return
        for line in lines:
            if not line.endswith(": the client left"):
                note(shown(line))
        if not self._has_advised and any(line.startswith("sshd11: refused") for line in lines):
            note(_ADVICE)

    def _lacks(self, path: str) -> bool:
        return bool(self._bsd.shell(f"test -f {path} || echo missing"))

    def _make_key(self) -> None:
        folder = f"{HOME}/.ssh"
        try:
            self._bsd.shell(f"test -d {folder} || (umask 77; mkdir {folder})")
            self._bsd.shell(f"rm -f {HOST_KEY}.pub; HOME={HOME} sig11 -g -o {HOST_KEY} && sync")
        except CommandError as error:
            cause = str(error).partition("2.11BSD: ")[2].splitlines()[-1:]
            raise Error(f"cannot make {HOST_KEY}: {shown(''.join(cause))}") from None
        fingerprint = self._bsd.shell(f"sig11 -l {HOST_KEY}.pub").split()[1]
        note(f"made {HOST_KEY}, whose fingerprint is {fingerprint}")

    def _thread(self, work: Callable[[], None]) -> threading.Thread:
        def guarded() -> None:
            try:
                with file_errors(self._where):
                    work()
            except Error as error:
                self._fault = error

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread

    def _end_processes(self) -> None:
        """One that lived on would keep /home mounted, or a file with no name."""
        for _ in range(_KILL_TRIES):
            with suppress(CommandError):
                listing = self._bsd.shell("echo $$; ps ax")
                shell = int(listing.split()[0].strip("\1\2"))
                found = re.findall(r"(?m)^ *(\d+) +\S+ +\d+:\d\d (?!ps ax|<defunct>)", listing)
                if not (others := [pid for pid in found if int(pid) not in (0, 1, shell)]):
                    return
                self._bsd.shell(f"kill -9 {' '.join(others[:30])}; :")
