"""Which tests run: those that quick.txt names, the others, or both; the slow ones on request."""

import re
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
QUICK_LIST = TESTS / "quick.txt"


def quick_names():
    """Each is FILE, FILE::TEST or FILE::TEST[CASE], where * stands for any characters."""
    lines = (line.strip() for line in QUICK_LIST.read_text().splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def _pattern(name):
    return re.compile(".*".join(map(re.escape, f"tests/{name}".split("*"))) + r"($|::|\[)")


def pytest_addoption(parser):
    flags = {
        "--quick": "run what tests/quick.txt names, unless other flags choose tests or machines",
        "--skip-quick": "leave out what tests/quick.txt names",
        "--slow": "run the tests marked slow too",
    }
    for flag, meaning in flags.items():
        parser.addoption(flag, action="store_true", help=meaning)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes long; runs only with --slow")


def _only_quick(config):
    choices = "file_or_dir", "keyword", "markexpr", "machines", "slow"
    return config.getoption("quick") and not any(map(config.getoption, choices))


def pytest_ignore_collect(collection_path, config):
    """The quick set imports only its own files, which saves seconds in each worker."""
    if _only_quick(config) and collection_path.is_file():
        files = (name.partition("::")[0] for name in quick_names())
        return not any(collection_path.match(f"tests/{file}") for file in files) or None
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session, config, items):
    wanted = {i for i in items if config.getoption("slow") or not i.get_closest_marker("slow")}
    if _only_quick(config) or config.getoption("skip_quick"):
        quick = set()
        for name in quick_names():
            matches = _pattern(name).match
            found = {item for item in wanted if matches(item.nodeid)}
            if not found and _only_quick(config):
                _collection_error(session, f"tests/quick.txt: no test is called {name}")
            quick |= found
        wanted = quick if _only_quick(config) else wanted - quick
    config.hook.pytest_deselected(items=[item for item in items if item not in wanted])
    items[:] = [item for item in items if item in wanted]


def _collection_error(session, message):
    """Unlike an exception, this reaches the terminal from an xdist worker."""
    report = pytest.CollectReport("tests/quick.txt", "failed", message, [])
    session.ihook.pytest_collectreport(report=report)


def pytest_terminal_summary(terminalreporter, config):
    if _only_quick(config):
        terminalreporter.write_line("Those were the quick tests; make test-all runs the rest too.")
    elif not config.getoption("slow"):
        terminalreporter.write_line("TESTFLAGS=--slow adds the long tests.")
