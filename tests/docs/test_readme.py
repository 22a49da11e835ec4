"""The README's transcript and commands work, and the manual's links lead somewhere."""

import re
import shlex
import subprocess

import pytest

from chacha11.host.paths import TREE
from chacha11.systems.known import BY_FLAG
from support.launching import COMMAND, User
from support.manuals import fenced

PAGES = [TREE / "README.md", *sorted((TREE / "docs").glob("*.md"))]


def outline(transcript):
    """Armor differs from run to run, but its length does not."""
    return re.sub(r"(?m)^[\w+/=]{12,64}$", lambda line: "." * len(line[0]), transcript)


@pytest.mark.parametrize("flag", BY_FLAG)
def test_transcript_and_the_modern_end(needs, tmp_path, flag):
    needs(BY_FLAG[flag])
    user = User(tmp_path, flag)
    (transcript,) = fenced("README.md", "console")
    shown = user.script("".join(re.findall(r"(?m)^\$ (.*\n)", transcript)))
    assert outline(transcript) in outline(re.sub(r"(?m)^# ", "$ ", shown.replace("\r", "")))

    environment = user.environment | ({"BSD_IMAGE": "none"} if user.on_pack else {})
    for line in fenced("README.md", "sh")[1].splitlines():
        name, *words = shlex.split(line)
        assert name == "chacha11"
        words += user.choice * (words[0] == "get" and flag not in ("pack", "2.11bsd"))
        done = subprocess.run(
            [*COMMAND, *words], cwd=tmp_path, env=environment, capture_output=True, check=True
        )
    assert done.stdout == b"attack at dawn\n"


def test_every_page_is_listed():
    listed = re.findall(r"(?m)^\| \[.*?\]\((docs/.*?)\)", PAGES[0].read_text())
    assert sorted(TREE / page for page in listed) == PAGES[1:]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_headlines_are_the_benchmarks():
    def rows(page):
        lines = re.findall(r"(?m)^\| (\w+)[^|]*\| +([\d.]+) \| +([\d.]+) \|", page.read_text())
        return set(lines)

    headlines = rows(PAGES[0])
    assert len(headlines) == 3
    assert headlines <= rows(TREE / "docs" / "performance.md")
