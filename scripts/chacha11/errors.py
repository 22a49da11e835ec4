"""The failures that a user is told about, with chacha(1)'s exit statuses."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

# Where chacha(1)'s message differs from the host's strerror.
_REASONS = {errno.EIO: "i/o error"}


class Error(Exception):
    """A failure that is reported as a plain message, with no traceback."""

    status = 3


class RefusedError(Error):
    """The data was refused."""

    status = 1


class UsageError(Error):
    """A bad argument or key."""

    status = 2


def reason(error: OSError) -> str:
    """Why a system call failed, in chacha(1)'s words."""
    return _REASONS.get(error.errno or 0) or (error.strerror or str(error)).lower()


@contextmanager
def file_errors(name: object, kind: type[Error] = Error) -> Iterator[None]:
    """Turn a failed system call into "name: reason"."""
    try:
        yield
    except OSError as error:
        raise kind(f"{name}: {reason(error)}") from None
