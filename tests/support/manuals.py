"""The examples in the man pages and the Markdown pages."""

import re

from chacha11.paths import SRC, TREE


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
