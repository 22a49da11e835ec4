"""How a job or a call can fail, with line11(1)'s words and exit statuses."""

from collections.abc import Iterator
from contextlib import contextmanager

from chacha11.errors import Error, reason

NOT_UNDERSTOOD = "not understood"
NOT_PLAIN = "not a plain file"
CHANGED = "changed while it was read"


class JobError(Exception):
    """Ends a job, but not the call. Its text is the reason."""


class HungUpError(Exception):
    """Nothing more will cross the line."""


class QuitError(Exception):
    """The user has typed "quit" at a terminal that is the line."""


class NoAnswerError(Error):
    status = 69

    def __init__(self) -> None:
        super().__init__("no answer")


class CutShortError(Error):
    status = 75

    def __init__(self) -> None:
        super().__init__("the call was cut short")


class WrongKeyError(Error):
    status = 77

    def __init__(self) -> None:
        super().__init__("wrong key")


def disconnect_error(cause: HungUpError | QuitError, in_call: bool) -> Error:
    """The error to report when the line is lost."""
    if in_call:
        return CutShortError()
    return NoAnswerError() if isinstance(cause, HungUpError) else Error("interrupted")


@contextmanager
def job_errors() -> Iterator[None]:
    """Turn OSError into JobError, which ends the job but not the call."""
    try:
        yield
    except FileExistsError:
        raise JobError("already exists") from None
    except OSError as error:
        raise JobError(reason(error)) from None
