"""The examples in the man pages and the Markdown pages."""

import re

from chacha11.host.paths import SRC, TREE


def man_examples(page):
    """What lies between each .EX and .EE of src/man/PAGE, as it is printed."""
    blocks = re.findall(r"(?ms)^\.EX\n(.*?)^\.EE$", (SRC / "man" / page).read_text())
    assert blocks
    return [block.replace(r"\-", "-").replace(r"\&", "").replace(r"\e", "\\") for block in blocks]


def fenced(page, language):
    """The code blocks of one language in a page, which is named from the top of the tree."""
    blocks = re.findall(rf"(?ms)^```{language}\n(.*?)^```$", (TREE / page).read_text())
    assert blocks
    return blocks


def toggled(heading, xxx=""):
    """The bootstrap under a heading of docs/real-pdp11.md, as a word for each address."""
    page = (TREE / "docs/real-pdp11.md").read_text()
    section = re.search(rf"(?ms)^#+ {heading}\n(.*?)^#", page)[1].replace("xxx", xxx)
    rows = re.findall(r"(?m)^(\d{6})  (\d{6})", section)
    assert rows
    return {int(at, 8): int(word, 8) for at, word in rows}
