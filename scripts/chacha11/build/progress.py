"""Progress bars for slow work, which show only if standard error is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

_FORMAT = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"


def wanted() -> bool:
    return bool(sys.stderr and sys.stderr.isatty())


@contextmanager
def bar(title: str, total: int) -> Iterator[Callable[[int], object]]:
    """Gives a function that adds so many to what is done. The bar is full if all goes well."""
    if not wanted():
        yield lambda done: None
        return
    with tqdm(desc=title, total=total, bar_format=_FORMAT, miniters=0, file=sys.stderr) as shown:
        yield lambda done: shown.update(min(done, total - shown.n))
        shown.update(total - shown.n)
