"""Copies of the project, and commands that run in them as a user's would."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from chacha11.host.paths import TREE

FIXTURES = TREE / "tests/fixtures"

_INHERITED = ("PYTHONPATH", "MAKEFLAGS", "MAKELEVEL", "REQUIRE_", "CORE", "PYTEST_", "GIT_")


def copy(top):
    """The sources as they are now, with nothing built."""

    def ignore(folder, names):
        made = ("build", "dist") if Path(folder) == TREE else ()
        return [name for name in names if name.startswith((".", "__pycache__")) or name in made]

    return Path(shutil.copytree(TREE, top, ignore=ignore))


def committed(top):
    """Make a copy a repository, if it is not one, and commit all that is in it."""
    settings = "user.name=A Reader", "user.email=reader@example.org", "commit.gpgsign=false"
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for words in ["init"], ["add", "."], ["commit", "--no-verify", "-m", "Begin"]:
        done = run([*git, *words], top)
        assert done.returncode == 0, done.stderr
    return top


def environment(**variables):
    env = {name: value for name, value in os.environ.items() if not name.startswith(_INHERITED)}
    return env | {"OFFLINE": "1"} | {name: str(value) for name, value in variables.items()}


def run(argv, cwd, stdin="", **variables):
    """Run a command that may download nothing."""
    env = environment(**variables)
    return subprocess.run(
        argv, cwd=cwd, env=env, input=stdin, capture_output=True, text=True, timeout=600
    )


def make(top, *words, **options):
    return run(["make", "-s", f"PYTHON={sys.executable}", *words], top, **options)


def eventually(condition, seconds=120):
    """What the condition gives once it is true."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.02)
    return result


def state(pid):
    """The letter that ps gives a process, or none if it has gone."""
    done = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return done.stdout.strip()[:1]


def alive(pid):
    return state(pid) not in ("", "Z")
