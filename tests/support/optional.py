"""What a host may lack. A test that needs it is skipped by name, or fails if REQUIRE_TOOLS=1.

Mark a test `@pytest.mark.requires("iverilog")`, or call `require` where the thing is used.
"""

import functools
import importlib.util
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from chacha11.host.paths import tools_dir
from chacha11.sim.simh import Console
from chacha11.sim.trace import HEADING, HISTORY
from chacha11.systems.pin import env_flag


def _has_program(name):
    places = name, Path("/usr/sbin", name), tools_dir() / name
    return next(filter(None, map(shutil.which, places)), None)


def _has_sanitizers():
    with tempfile.TemporaryDirectory() as folder:
        flags = ["-fsanitize=address,undefined", "-o", f"{folder}/a.out", "-x", "c", "-"]
        source = b"#include <stdio.h>\nint main(void) { return 0; }"
        done = subprocess.run([program("cc"), *flags], input=source, capture_output=True)
        return done.returncode == 0


def _has_namespaces():
    """Ubuntu lets anyone make one, but may deny it the privileges that a mount needs."""
    trial = ["unshare", "--map-root-user", "--net", "--mount", "mount", "-t", "tmpfs", "tmpfs", "/"]
    return shutil.which("unshare") and subprocess.run(trial, capture_output=True).returncode == 0


def _has_history():
    """Of the kind that Trace reads. SIMH 4 has another, and may refuse to write it to a file."""
    with tempfile.TemporaryDirectory() as name, Console(Path(name)) as console:
        console.command(f"set cpu history={HISTORY}")
        console.command("show @history cpu history")
        return (file := Path(name, "history")).exists() and file.read_bytes().startswith(HEADING)


# Any other name is a program's. Those with a version, as `ssh-10`, are made by scripts/setup.sh.
_PROBES = {
    "user namespaces": _has_namespaces,
    "SIMH 3.8's history": _has_history,
    "Linux's /proc": Path("/proc/self/task").exists,
    "cc's sanitizers": _has_sanitizers,
    "hatchling": functools.partial(importlib.util.find_spec, "hatchling"),
}


@functools.cache
def _is_here(name):
    return bool(_PROBES[name]() if name in _PROBES else _has_program(name))


def require(*names):
    for name in names:
        if _is_here(name):
            continue
        if env_flag("REQUIRE_TOOLS"):
            pytest.fail(f"REQUIRE_TOOLS=1, but this host lacks {name}", pytrace=False)
        pytest.skip(f"needs {name}")


def program(name):
    """The full path of a program that the test needs."""
    require(name)
    return _has_program(name)


def pytest_configure(config):
    config.addinivalue_line("markers", "requires(*names): needs these; see support/optional.py")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for mark in item.iter_markers("requires"):
        require(*mark.args)
