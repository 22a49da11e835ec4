"""The walk through docs/exchange.md, with the commands that the page shows."""

import re
import shutil

import pytest

from chacha11.host.paths import TREE
from chacha11.media.archive import Member
from chacha11.systems.bsd211.dialogue import Bsd
from support.launching import User
from support.sealing import noise

NOTE, REPLY = "Meet me at the console.\n", "Bring the tapes.\n"


def commands(heading):
    """Each (prompt, command) in a section."""
    page = (TREE / "docs/exchange.md").read_text()
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    found = re.findall(r"(?m)^    (host\$|\$|#|sim>) (.*)", section)
    assert found
    return found


def on_host(user, line, stdin=""):
    done = user.shell(line, stdin)
    assert done.returncode == 0, done.stderr
    return done.stdout


def follow(user, heading):
    """What the section prints.  The guest's lines are the input of the host's line before."""
    steps = []
    for prompt, line in commands(heading):
        if prompt == "host$":
            steps.append([line, ""])
        else:
            steps[-1][1] += line.replace("^D", "\4") + "\n"
    return "".join(on_host(user, *step) for step in steps)


@pytest.fixture
def user(tmp_path):
    user = User(tmp_path, None)
    user.do("crypt", "-g", "key")
    (tmp_path / "note").write_text(NOTE)
    return user


def test_paper_tape(programs, user):
    printed = follow(user, "By paper tape")
    assert f"\n{NOTE}" in printed
    assert printed.endswith(f"\n{REPLY}")


@pytest.mark.slow
def test_put_get_and_pasting(bsd_disk, tmp_path):
    user = User(tmp_path, None)
    follow(user, "First, share a key")
    printed = follow(user, "With put and get")
    assert f"\n{NOTE}" in printed
    assert printed.endswith(f"\n{REPLY}")

    seal, open_it, answer = (line for _, line in commands("By pasting armor"))
    assert f"-----\n{NOTE}" in user.script(f"{open_it}\n{on_host(user, seal)}")
    assert on_host(user, answer) == REPLY


@pytest.mark.costly
def test_a_backup_goes_each_way_and_is_restored(bsd_disk, tmp_path):
    user = User(tmp_path, None)
    user.do("get", "key")
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers/draft").write_bytes(noise(25_001))
    follow(user, "By magnetic tape")
    for name in "papers/draft", "restored/papers/draft":
        assert (tmp_path / name).read_bytes() == noise(25_001)
    assert user.get("papers/draft") == noise(25_001)
    assert (tmp_path / "restored/papers/reply").read_text() == REPLY


def test_magnetic_tape_in_plain_simh(bsd_disk, user):
    (user.folder / "out.tap").touch()
    printed = []
    with Bsd(shutil.copyfile(bsd_disk, user.folder / "copy.dsk")) as bsd:
        bsd.put([Member("key", (user.folder / "key").read_bytes())])
        for name in ("in.tap", "out.tap"):
            (bsd.folder / name).symlink_to(user.folder / name)
        for prompt, line in commands("By magnetic tape, in plain SIMH"):
            if prompt == "host$":
                printed.append(on_host(user, line))
            elif prompt == "#":
                printed.append(bsd.shell(line))
            elif line != "cont":
                bsd.console.command(line)
    assert "".join(printed) == NOTE + REPLY
