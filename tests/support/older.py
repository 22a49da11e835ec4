"""For tests that take the fixture `older`: V6, V7 and 2.9BSD. Scripts keep to V6's shell."""

import stat

import pytest

from chacha11.media.unixfs.tree import Node
from chacha11.systems.research.edition import HOME
from chacha11.systems.research.machine import contents
from support.sealing import KEY_FILE, SEED, SEED_NAME, TEXT, noise, seal

PLAIN = noise(5 * TEXT + 77)
FILES = {"key": KEY_FILE, "plain": PLAIN, "sealed": seal(PLAIN), "old": b"precious"}
SEEDED = FILES | {SEED_NAME: SEED}
IV = noise(16)
GUEST = 200  # the user that "t-status -" becomes


def only(*names):
    return pytest.mark.parametrize("older", names, indirect=True)


def holes(size):
    """A file that takes no room."""
    return Node(stat.S_IFREG | 0o600, size)


def job(disk):
    """The directory that a script runs in, to be changed beforehand."""
    return disk.find(f"{HOME}/job")


def node(result, name):
    return result.tree.find(f"job/{name}")


def mode(result, name):
    return stat.S_IMODE(node(result, name).mode)


def left(older):
    """After a dialogue: unmount, and give the files."""
    return contents(older.unmount())
