"""The machines that the tests run on, and the last lines that say what was skipped."""

import functools
import re

import pytest

from chacha11.build import products
from chacha11.errors import Error
from chacha11.systems.bsd211 import baseimage
from chacha11.systems.bsd211.machine import BsdMachine, Sandbox

pytest.register_assert_rewrite("support")

# A test that takes `machine` runs once on each of these: where, and which build.
MACHINES = {
    "pdp20": ("11/20", "1120"),
    "pdp40": ("11/40", "1140"),
    "pdp40eis": ("11/40", "eis"),
    "bsd": ("bsd", "eis"),
    "bsd1120": ("bsd", "1120"),
    "bsd1140": ("bsd", "1140"),
}
NO_BSD = "needs 2.11BSD"


@functools.cache
def why_no_bsd():
    """None if the base image is here or could be downloaded."""
    try:
        baseimage.ensure()
    except baseimage.UnavailableError as error:
        return str(error)
    return None


def pytest_addoption(parser):
    parser.addoption("--machines", help=f"any of {','.join(MACHINES)}; or all")
    parser.addoption("--slow", action="store_true", help="run the tests marked slow too")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes long; runs only with --slow")
    config.addinivalue_line("markers", "twin: `machine` is also `chacha11 crypt` on the host")
    try:
        why = why_no_bsd()
    except Error as error:
        raise pytest.UsageError(str(error)) from None
    if why and baseimage.switch("REQUIRE_BSD"):
        pytest.exit(f"REQUIRE_BSD=1, but {why}", pytest.ExitCode.TESTS_FAILED)


def pytest_generate_tests(metafunc):
    marks = metafunc.definition.iter_markers("parametrize")
    given = [name for mark in marks for name in re.findall(r"\w+", str(mark.args[0]))]
    if "machine" not in metafunc.fixturenames or "machine" in given:
        return
    # Without 2.11BSD the eis build would go untested, but SIMH's 11/40 can run it.
    usual = "pdp20,pdp40,pdp40eis,bsd" if why_no_bsd() else "pdp20,pdp40,bsd"
    chosen = metafunc.config.getoption("machines") or usual
    names = list(MACHINES) if chosen == "all" else chosen.split(",")
    if unknown := set(names) - set(MACHINES):
        raise pytest.UsageError(f"no machine {unknown.pop()}; there are: {' '.join(MACHINES)}")
    if metafunc.definition.get_closest_marker("twin"):
        names.append("host")
    metafunc.parametrize("machine", names, indirect=True)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    yield
    if not terminalreporter.config.getoption("slow"):
        terminalreporter.write_line("TESTFLAGS=--slow adds the long tests.")
    reasons = [report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])]
    for reason in sorted(set(reasons), key=lambda reason: (NO_BSD in reason, reason)):
        line = f"{reasons.count(reason)} skipped: {reason.removeprefix('Skipped: ')}"
        terminalreporter.write_line(line, yellow=True)
        if NO_BSD in reason:
            terminalreporter.write_line(
                "To run them, let `make image` download 2.11BSD (4 MB; not with OFFLINE=1),"
                f" or save {baseimage.pinned().url} as {baseimage.pinned().cached}"
            )


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    """A folder that holds BUILD/NAME, up to date, and safe from tests that build again."""
    try:
        return products.programs(tmp_path_factory.mktemp("programs"))
    except Error as error:
        pytest.fail(str(error), pytrace=False)


@pytest.fixture(scope="session")
def base_image():
    """The path of the base image. Skips the test if there is none."""
    if why := why_no_bsd():
        pytest.skip(f"{NO_BSD}: {why}")
    return baseimage.ensure()


@pytest.fixture(scope="session")
def bsd_disk(base_image, programs):
    """The pristine 2.11BSD disk. Boot only copies of it."""
    return products.bsd_disk()


@pytest.fixture(scope="session")
def bsd(bsd_disk, programs):
    """The one boot that tests share. Leave it as you found it, but for files of your own."""
    with Sandbox(bsd_disk, programs) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def pack_machine(programs):
    """Gives the one PackMachine for a CPU and a build."""
    from chacha11.systems.pack.machine import PackMachine

    return functools.cache(lambda cpu, build: PackMachine(cpu, build, programs))


@pytest.fixture
def machine(request):
    """Each machine in turn. To choose: parametrize("machine", ["bsd1120"], indirect=True)."""
    if request.param == "host":
        from support.hostmachine import HostMachine

        return HostMachine()
    where, build = MACHINES[request.param]
    if where == "bsd":
        return BsdMachine(request.getfixturevalue("bsd"), build)
    return request.getfixturevalue("pack_machine")(where, build)
