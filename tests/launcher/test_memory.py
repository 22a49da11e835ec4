"""put and get take no more memory for a large file than for a small one."""

import filecmp
import shlex

import pytest

from chacha11.systems.known import BY_FLAG
from support.launching import COMMAND, User
from support.sealing import noise

# A child's peak starts at its parent's size, so the parent must be smaller than pytest.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1], shell=True, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
LINES = [
    "PUT NAME -o there",
    "cat NAME | PUT - -o there",
    "GET there -o back",
    "GET there -o - >piped",
]


def peaks(user, name):
    words = f"{shlex.join(COMMAND)} {{}} -f {shlex.join(user.choice)}"
    found = []
    for line in LINES:
        line = line.replace("NAME", name).replace("PUT", words.format("put"))
        line = line.replace("GET", words.format("get"))
        done = user.shell(f"python -c {shlex.quote(METER)} {shlex.quote(line)}")
        assert done.returncode == 0, done.stderr
        found.append(int(done.stdout))
    for copy in "back", "piped":
        assert filecmp.cmp(user.folder / name, user.folder / copy, shallow=False)
    return found


@pytest.mark.parametrize(("flag", "megabytes"), [("2.11bsd", 8), ("v7", 24)])
def test_the_peak_does_not_grow_with_the_file(needs, tmp_path, flag, megabytes):
    needs(BY_FLAG[flag])
    user = User(tmp_path, flag)
    (tmp_path / "small").write_bytes(noise(1000))
    (tmp_path / "large").write_bytes(noise(1_000_003) * megabytes)
    user.ls()  # making the copy has a peak of its own
    small, large = peaks(user, "small"), peaks(user, "large")
    growth = dict(zip(LINES, (b / a for a, b in zip(small, large, strict=True)), strict=True))
    assert max(growth.values()) < 1.1, growth
