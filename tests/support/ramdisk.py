"""Keeps the tests' temporary files in memory, if there is plenty of room and $TMPDIR is not set.

The tests replace hundreds of sparse disk images, and some file systems take seconds to free one.
"""

import os
import tempfile

import pytest

FOLDER = "/dev/shm"
ROOM = 8 << 30


def is_usable(folder):
    """A container's is small, or runs no programs."""
    if not os.access(folder, os.W_OK):
        return False
    status = os.statvfs(folder)
    return status.f_bavail * status.f_frsize >= ROOM and not status.f_flag & os.ST_NOEXEC


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    if "TMPDIR" not in os.environ and is_usable(FOLDER):
        os.environ["TMPDIR"] = tempfile.tempdir = FOLDER
