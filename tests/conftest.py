"""The machines that the tests run on, and the last lines that say what was skipped."""

import functools
import re
from contextlib import ExitStack

import pytest

from chacha11.build import products
from chacha11.build.release import write
from chacha11.errors import Error
from chacha11.systems import pin
from chacha11.systems.bsd211 import mkdisk
from chacha11.systems.bsd211.system import BSD211
from chacha11.systems.known import SYSTEMS
from chacha11.systems.pack.system import PACK
from chacha11.systems.research.bsd29 import BSD29
from chacha11.systems.research.v6 import V6
from chacha11.systems.research.v7 import V7

pytest.register_assert_rewrite("support")
pytest_plugins = ["support.optional", "support.ramdisk", "support.selection", "support.sshrig"]

TARGETS = {target.name: (system, target) for system in SYSTEMS for target in system.targets}
HOST = "host"
OLDER = {system.name: system for system in (V6, V7, BSD29)}  # and so are their usual targets named
MARKS = {
    "every_kernel": "depends on the kernel, so `machine` is also V6, V7 and 2.9BSD",
    "twin": "`machine` is also `chacha11 crypt` on the host",
    "bsd_calls": "`machine` must have 2.11BSD's system calls",
}


@functools.cache
def why_not(system):
    """None if its base image is here or could be downloaded, or it needs none."""
    try:
        if system.base:
            system.base.ensure()
    except pin.UnavailableError as error:
        return str(error)
    return None


def require(system):
    if why := why_not(system):
        pytest.skip(f"needs {system.title}: {why}")


def default_machines(older):
    """One for each build, with a stand-in for any that only a missing system would run."""
    known = {n: pair for n, pair in TARGETS.items() if pair[0] not in OLDER.values()}
    here = [target for system, target in known.values() if not why_not(system)]
    covered = {target.build for target in here if target.usual}
    stand_ins = {target.build: target.name for target in here if target.build not in covered}
    usual = [name for name, (_, target) in known.items() if target.usual]
    return [*usual, *stand_ins.values(), *(OLDER if older else ())]


def pytest_addoption(parser):
    parser.addoption("--machines", help=f"any of {','.join(TARGETS)}; or all")


def pytest_configure(config):
    for name, meaning in MARKS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")
    for system in SYSTEMS:
        try:
            why = why_not(system)
        except Error as error:
            raise pytest.UsageError(str(error)) from None
        if why and pin.env_flag("REQUIRE_BSD"):
            pytest.exit(f"REQUIRE_BSD=1, but {why}", pytest.ExitCode.TESTS_FAILED)


def pytest_generate_tests(metafunc):
    marks = metafunc.definition.iter_markers("parametrize")
    given = [name for mark in marks for name in re.findall(r"\w+", str(mark.args[0]))]
    if "machine" not in metafunc.fixturenames or "machine" in given:
        return
    chosen = metafunc.config.getoption("machines")
    if chosen:
        names = [*TARGETS] if chosen == "all" else chosen.split(",")
    else:
        names = default_machines(older=metafunc.definition.get_closest_marker("every_kernel"))
    if unknown := set(names) - set(TARGETS):
        raise pytest.UsageError(f"no machine {unknown.pop()}; there are: {' '.join(TARGETS)}")
    if metafunc.definition.get_closest_marker("bsd_calls"):
        names = [name for name in names if TARGETS[name][0] in (BSD211, PACK)]
    if metafunc.definition.get_closest_marker("twin"):
        names.append(HOST)
    metafunc.parametrize("machine", names, indirect=True)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    yield
    reasons = [report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])]
    lacking = {reason: [s for s in SYSTEMS if f"needs {s.title}:" in reason] for reason in reasons}
    for reason in sorted(lacking, key=lambda reason: (bool(lacking[reason]), reason)):
        line = f"{reasons.count(reason)} skipped: {reason.removeprefix('Skipped: ')}"
        terminalreporter.write_line(line, yellow=True)
        for image in (system.base.pinned() for system in lacking[reason]):
            terminalreporter.write_line(
                f"To run them, let the tests download {image.title} ({image.size / 1e6:.0f} MB;"
                f" not with OFFLINE=1), or save {image.url} as {image.cached}"
            )


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    """A folder that holds BUILD/NAME, up to date, and safe from tests that build again."""
    try:
        return products.programs(tmp_path_factory.mktemp("programs"))
    except Error as error:
        pytest.fail(str(error), pytrace=False)


@pytest.fixture(scope="session")
def needs(programs):
    """Skips the test unless a system can be had."""
    return require


@pytest.fixture(scope="session")
def release(programs, tmp_path_factory):
    """A folder that holds the release files."""
    write(out := tmp_path_factory.mktemp("dist"))
    return out


@pytest.fixture(scope="session")
def site(programs):
    """Gives the one installation of a system that tests share. Skips the test if it is missing."""
    with ExitStack() as stack:

        @functools.cache
        def site(system):
            require(system)
            return stack.enter_context(system.site(programs))

        yield site


@pytest.fixture(scope="session")
def base_image():
    """The path of 2.11BSD's base image."""
    require(BSD211)
    return BSD211.base.ensure()


@pytest.fixture(scope="session")
def bsd_disk(base_image, programs):
    """The pristine 2.11BSD disk. Boot only copies of it."""
    return mkdisk.pristine()


@pytest.fixture(scope="session")
def bsd(base_image, site):
    """The one boot of 2.11BSD. Leave it as you found it, but for files of your own."""
    return site(BSD211)


@pytest.fixture(scope="session")
def pack_machine(site):
    """Gives the PackMachine for a CPU and a build."""
    return site(PACK).machine


@pytest.fixture(scope="session")
def older_named(site):
    """Gives V6, V7 or 2.9BSD on its usual machine: a research.machine.Sandbox."""

    def named(name):
        system, target = TARGETS[name]
        return site(system).machine(target.cpu, target.build)

    return named


@pytest.fixture(params=OLDER)
def older(request, older_named):
    """Each of those in turn."""
    return older_named(request.param)


@pytest.fixture
def machine(request):
    """A machine for each build. To choose: parametrize("machine", ["bsd1120"], indirect=True)."""
    if request.param == HOST:
        from support.hostmachine import HostMachine  # now that its assertions will show values

        return HostMachine()
    system, target = TARGETS[request.param]
    require(system)  # before anything is built for it
    return request.getfixturevalue("site")(system).machine(target.cpu, target.build)
