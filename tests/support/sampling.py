"""Which tests run: a sample, the rest of them, or all; and the slow ones only on request.

The sample has every case of a test that is marked `vectors`. Of any other it has one case in ten,
and at least one, so a new machine or case adds little to its time. A `costly` test has none there.
"""

import zlib
from collections import defaultdict

import pytest

MARKS = {
    "vectors": "runs published vectors; all of it is in the sample",
    "costly": "takes seconds; is left to the rest",
    "slow": "takes long; runs only with --slow",
}
ONE_IN = 10


def pytest_addoption(parser):
    parser.addoption(
        "--part",
        choices=["sample", "rest", "all"],
        help="default: the sample, unless tests or machines are named, or --slow is given",
    )
    parser.addoption("--slow", action="store_true", help="run the tests marked slow too")


def pytest_configure(config):
    for name, meaning in MARKS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def part(config):
    asked = any(map(config.getoption, ("file_or_dir", "keyword", "markexpr", "machines", "slow")))
    return config.getoption("part") or ("all" if asked else "sample")


def sample(items):
    """The same at every run, and spread over the machines by a hash of each case's name."""
    cases = defaultdict(list)
    for item in items:
        cases[item.path, item.originalname].append(item)
    chosen = set()
    for each in cases.values():
        if each[0].get_closest_marker("vectors"):
            chosen.update(each)
        elif not each[0].get_closest_marker("costly"):
            each.sort(key=lambda item: zlib.crc32(item.name.encode()))
            chosen.update(each[::ONE_IN])
    return chosen


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    quick = [item for item in items if not item.get_closest_marker("slow")]
    wanted = set(items if config.getoption("slow") else quick)
    if part(config) == "sample":
        wanted = sample(quick)
    elif part(config) == "rest":
        wanted -= sample(quick)
    config.hook.pytest_deselected(items=[item for item in items if item not in wanted])
    items[:] = [item for item in items if item in wanted]


def pytest_terminal_summary(terminalreporter, config):
    if part(config) == "sample":
        terminalreporter.write_line(
            "That was every vector and a sample; TESTFLAGS=--part=all runs all."
        )
    elif not config.getoption("slow"):
        terminalreporter.write_line("TESTFLAGS=--slow adds the long tests.")
