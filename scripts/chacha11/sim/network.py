"""Start a program in its own network namespace, which nothing else can reach."""

import ctypes
import fcntl
import os
import socket
import struct
import sys
from collections.abc import Sequence
from pathlib import Path

import pexpect

from chacha11.sim.simh import SimulatorError, spawn

_NEW_USERS, _NEW_NETWORK = 0x1000_0000, 0x4000_0000  # os has these only from Python 3.12
_SET_FLAGS, _UP = 0x8914, 1  # SIOCSIFFLAGS and IFF_UP


class NoNamespaceError(SimulatorError):
    """This host cannot keep a port private."""

    def __init__(self, why: str) -> None:
        super().__init__(
            f"a second line needs a private network namespace for SIMH's port, and {why};"
            " run --console needs none"
        )


def spawn_isolated(
    argv: Sequence[str | Path], cwd: Path
) -> tuple["pexpect.spawn[bytes]", socket.socket]:
    """As `spawn`. With it comes the only way in: a TCP socket made there, and not yet connected."""
    if sys.platform != "linux":
        raise NoNamespaceError("only Linux has those")
    ours, theirs = socket.socketpair()
    with ours, theirs:
        try:
            child = spawn(argv, cwd, lambda: _unshare(theirs), [theirs.fileno()])
        except ChildProcessError as error:
            raise NoNamespaceError(f"this host refuses one ({error})") from None
        _, (inside,), _, _ = socket.recv_fds(ours, 1, 1)
    os.set_inheritable(inside, False)
    return child, socket.socket(fileno=inside)


def _unshare(parent: socket.socket) -> None:
    """Between fork and exec. Anyone but root must first have a user namespace."""
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.unshare(_NEW_NETWORK) and libc.unshare(_NEW_USERS | _NEW_NETWORK):
        raise ChildProcessError(os.strerror(ctypes.get_errno()).lower())
    try:
        with socket.socket() as inside:
            fcntl.ioctl(inside, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP))
            socket.send_fds(parent, [b"."], [inside.fileno()])
    except OSError as error:
        raise ChildProcessError(str(error.strerror).lower()) from None
