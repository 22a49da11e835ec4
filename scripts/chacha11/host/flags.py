"""Command lines in the manner of the PDP-11's commands."""

import getopt
from collections.abc import Sequence

from chacha11.errors import UsageError


def split(argv: Sequence[str], short: str, long: list[str]) -> tuple[dict[str, str], list[str]]:
    """Return the flags, each with its value or "", and the operands. Arguments are getopt's."""
    try:
        pairs, words = getopt.gnu_getopt(list(argv), short, long)
    except getopt.GetoptError as error:
        flag = "-" * min(len(error.opt), 2) + error.opt
        if f"{error.opt}=" in long or (len(error.opt) == 1 and f"{error.opt}:" in short):
            raise UsageError(f"{flag}: needs a value") from None
        raise UsageError(f"{flag}: unknown flag; try -h") from None
    return dict(pairs), words
