"""Which tests run, and what becomes of one that lacks a tool."""

import ast
import re
import shutil
import sys

import pytest

from chacha11.host.paths import TREE
from support import checkout


def run_pytest(top, *options, **variables):
    argv = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *options]
    return checkout.run(argv, top, **variables)


def collected(*options, top=TREE):
    done = run_pytest(top, "--collect-only", *options)
    assert done.returncode == 0, done.stdout
    return {line for line in done.stdout.splitlines() if "::" in line}


def reads_vectors(path):
    """The tests in a file that do."""
    for node in ast.parse((TREE / path).read_text()).body:
        if isinstance(node, ast.FunctionDef) and re.search(
            r"vectors\.(load|find)\(", ast.unparse(node)
        ):
            yield f"{path}::{node.name}"


def test_ci_runs_each_test_once_and_the_vectors_are_quick():
    quick, rest, whole = collected("--quick"), collected("--skip-quick"), collected()
    assert (quick | rest, quick & rest) == (whole, set())
    files = {case.partition("::")[0] for case in whole}
    ours = (path for path in files if not path.startswith(("tests/hardware/", "tests/bench/")))
    with_vectors = {test for path in ours for test in reads_vectors(path)}
    assert with_vectors
    assert {case.partition("[")[0] for case in rest} & with_vectors == set()


TOY_TESTS = """
import pytest
from support.optional import require

@pytest.mark.parametrize("case", ["a-1", "a-2", "b-1"])
def test_one(case): pass

def test_one_more(): pass

@pytest.mark.slow
def test_long(): pass

@pytest.mark.requires("sh", "no-such-tool")
def test_marked(): pass

def test_calling(): require("no-such-tool")
"""


@pytest.fixture
def toy(tmp_path):
    """A project with our conftest.py, and a few tests of its own."""
    shutil.copytree(TREE / "tests/support", tmp_path / "tests/support")
    for name in "pyproject.toml", "tests/conftest.py":
        shutil.copy(TREE / name, tmp_path / name)
    (tmp_path / "scripts").symlink_to(TREE / "scripts")
    (tmp_path / "tests/test_toy.py").write_text(TOY_TESTS)
    (tmp_path / "tests/quick.txt").write_text("# why\ntest_toy.py::test_one[a-*]\n")
    return tmp_path


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--quick", "one[a-1] one[a-2]"),
        ("--skip-quick", "one[b-1] one_more marked calling"),
        ("--quick -k test_one", "one[a-1] one[a-2] one[b-1] one_more"),
        ("--quick tests/test_toy.py::test_one_more", "one_more"),
        ("--quick --slow", "one[a-1] one[a-2] one[b-1] one_more long marked calling"),
    ],
)
def test_the_flags(toy, options, expected):
    found = collected(*options.split(), top=toy)
    assert found == {f"tests/test_toy.py::test_{name}" for name in expected.split()}


@pytest.mark.parametrize("name", ["test_toy.py::test_on", "test_toy.py::test_long", "test_gone.py"])
def test_a_name_that_matches_no_quick_test_is_an_error(toy, name):
    (toy / "tests/quick.txt").write_text(f"test_toy.py::test_one\n{name}\n")
    done = run_pytest(toy, "--quick", "-n", "1")
    assert done.returncode != 0 and f"no test is called {name}\n" in done.stdout


def test_a_missing_tool_is_named_last_and_fails_where_tools_are_required(toy):
    done = run_pytest(toy)
    assert done.returncode == 0
    assert "2 skipped: needs no-such-tool" in done.stdout.splitlines()[-2:]

    done = run_pytest(toy, REQUIRE_TOOLS=1)
    assert done.returncode == 1 and "skipped" not in done.stdout
    assert "1 failed" in done.stdout and "1 error" in done.stdout
    assert "this host lacks no-such-tool" in done.stdout


def ci(folder, failing="none"):
    """With a make that shows what it is asked, and fails if that has a word."""
    script = f'echo "$REQUIRE_TOOLS $*"; case $* in *{failing}*) exit 1; esac'
    (make := folder / "make").write_text(f"#!/bin/sh\n{script}\n")
    make.chmod(0o755)
    return checkout.run([TREE / ".ci/run"], TREE, PATH=f"{folder}:/usr/bin:/bin")


def test_ci_requires_the_tools(tmp_path):
    done, early = ci(tmp_path), "tests/hardware/test_synthesis.py"
    assert (done.returncode, (TREE / early).exists()) == (0, True)
    assert done.stdout.splitlines()[1:] == [
        "1 emulate-test",
        "1 lint",
        f"1 test-all TESTFLAGS=-n0 {early}",
        f"1 test-all TESTFLAGS=--skip-quick --ignore={early} --durations=20",
    ]


@pytest.mark.parametrize("step", ["setup-dev", "lint", "emulate-test", "-n0", "--skip-quick"])
def test_ci_fails_with_any_step_and_shows_it(tmp_path, step):
    done = ci(tmp_path, step)
    assert done.returncode != 0 and step in done.stdout
