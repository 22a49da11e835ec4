"""Each Python name that the manual calls public can be imported."""

import importlib
import itertools
import re

from chacha11.host.paths import TREE

FIRST_ROW = "| `cli`, `crypt`, `line` |"


def table():
    """The rows, from the one page that has them."""
    pages = [page.read_text() for page in (TREE / "docs").rglob("*.md")]
    (text,) = [page[page.index(FIRST_ROW) :] for page in pages if f"\n{FIRST_ROW}" in page]
    return itertools.takewhile(lambda line: line.startswith("|"), text.splitlines())


def public_names():
    """Each (module, name). Where a row has groups between semicolons, each module has its own."""
    for row in table():
        _, left, right, _ = row.split("|")
        modules, groups = re.findall(r"`([\w.]+)`", left), right.split(";")
        if len(groups) == 1:
            groups *= len(modules)
        for module, group in zip(modules, groups, strict=True):
            names = re.findall(r"`(\w+)[^`]*`", group)
            assert names, row
            yield from ((module, name) for name in names)


def test_every_public_name_can_be_imported():
    names = set(public_names())
    assert {("cli", "main"), ("crypt.keys", "parse"), ("systems.bsd211.machine", "sandbox")} < names
    missing = {
        (module, name)
        for module, name in names
        if not hasattr(importlib.import_module(f"chacha11.{module}"), name)
    }
    assert missing == set()
