"""The sample and the rest: between them every test, and in the sample every vector."""

import ast
import re
import sys

import pytest

from chacha11.host.paths import TREE
from support import checkout


def collected(*options):
    done = checkout.run([sys.executable, "-m", "pytest", "--collect-only", "-q", *options], TREE)
    assert done.returncode == 0, done.stdout
    return {line for line in done.stdout.splitlines() if "::" in line}


def reads_vectors(path):
    """The tests in a file that do."""
    for node in ast.parse((TREE / path).read_text()).body:
        if isinstance(node, ast.FunctionDef) and re.search(
            r"vectors\.(load|find)\(", ast.unparse(node)
        ):
            yield f"{path}::{node.name}"


@pytest.mark.costly
def test_the_parts():
    sample, rest, whole = collected(), collected("--part=rest"), collected("--part=all")
    assert (sample | rest, sample & rest) == (whole, set())
    files = {case.partition("::")[0] for case in whole}
    assert files - {case.partition("::")[0] for case in sample} == {"tests/test_sampling.py"}
    with_vectors = {test for path in files for test in reads_vectors(path)}
    assert with_vectors
    assert [case for case in rest if case.partition("[")[0] in with_vectors] == []
