"""The manual stays short, its links lead somewhere, and its figures have one source."""

import re

import pytest

from chacha11.host.paths import TREE

README = TREE / "README.md"
GUIDE = sorted(TREE.glob("docs/*.md"))
REFERENCE = sorted(TREE.glob("docs/reference/*.md"))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text())


@pytest.mark.parametrize(
    ("pages", "limit"), [(GUIDE, 8_000), (GUIDE + REFERENCE, 21_600)], ids=["guide", "manual"]
)
def test_length(pages, limit):
    """In words, as wc counts them."""
    assert 0 < sum(len(page.read_text().split()) for page in pages) <= limit


def test_every_page_is_listed():
    listed = re.findall(r"(?m)^\| \[.*?\]\((docs/.*?)\)", README.read_text())
    assert sorted(TREE / page for page in listed) == sorted(GUIDE + REFERENCE)


@pytest.mark.parametrize("page", [README, *GUIDE, *REFERENCE], ids=lambda page: page.name)
def test_links(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]*)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_headlines_are_the_benchmarks():
    def rows(page):
        lines = re.findall(r"(?m)^\| (\w+)[^|]*\| +([\d.]+) \| +([\d.]+) \|", page.read_text())
        return set(lines)

    headlines = rows(README)
    assert len(headlines) == 3
    assert headlines <= rows(TREE / "docs/reference/performance.md")
