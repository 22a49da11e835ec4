"""Who may call whom: by the assembler's symbol tables, and on the host by the imports."""

import ast
import functools
import shutil

import pytest

from chacha11.asm.symbols import UNDEFINED
from chacha11.build import linkfiles
from chacha11.build.onhost import Builder
from chacha11.host.paths import SRC, TREE
from chacha11.sim.machine import BUILDS
from support.packrig import every_disk

# Each folder of src/, and all those that it may use.
REQUESTS = ["sys/requests", "sys/line/requests", "sys/reasons", "sys/start"]
BELOW_FORMATS = ["prim/", *REQUESTS, "io/", "random/"]
MAY_USE = {
    "prim/": [],
    "sys/": ["prim/util/"],
    "io/": BELOW_FORMATS[:-2],
    "board/": ["prim/util/", "io/exit", "io/report", "test/bare"],
    "random/": BELOW_FORMATS[:-1],
    "format/text/": BELOW_FORMATS,
    "format/*/": [*BELOW_FORMATS, "format/text/"],
    "cmd/*/": [*BELOW_FORMATS, "format/"],
    "lib/": ["prim/", "format/sealed/messages", "format/sealed/keyparse", "sys/211bsd/"],
    "test/": ["prim/", "sys/", "format/line/noise"],
    "monitor/": ["prim/util/"],
    "monitor/tape/": [*BELOW_FORMATS, "format/", "cmd/chacha/", "monitor/"],
}
# What every program, or every command, defines for the layers below it.
SUPPLIED = {"main", "program", "usage", "CHACHA_STACK", "out_buffer"}
# While a program runs the shell is not there, so the kernel only passes these on to to_shell.
SHELL_ENTRIES = {"ended", "stamp", "clash", "bus_report", "illegal_report", "stray_report"}
CORE_DEFINES = {"chacha_blocks", "CHACHA_STACK", "chacha_setup", "chacha_mixed", "chacha_added"}

builder = functools.cache(Builder)


def objects(src, name, build):
    listed = linkfiles.read(src, name, linkfiles.USUAL_CORE, build).objects
    return {each: builder(src).object(each, build) for each in listed}


def every_program():
    for name in linkfiles.names(SRC):
        for build in linkfiles.read(SRC, name, linkfiles.USUAL_CORE).builds:
            yield objects(SRC, name, build)


def defined(code):
    return {name for name, symbol in code.globals.items() if symbol.kind != UNDEFINED}


def uses(program):
    """Each (object, name, object that defines it)."""
    homes = {name: each for each, code in program.items() for name in defined(code)}
    for each, code in program.items():
        for name in code.globals.keys() & homes.keys() - defined(code):
            yield each, name, homes[name]


def allowed(user):
    top, second = user.split("/")[:2]
    for folder in f"{top}/{second}/", f"{top}/":
        for pattern in folder, f"{top}/*/":
            if pattern in MAY_USE:
                return (folder, *MAY_USE[pattern])
    raise AssertionError(f"{user} is in no layer")


def breaches(program):
    """What a tape's monitor or the board supplies counts as lying where it usually does."""
    usual = {name: home for _, name, home in uses(objects(SRC, "chacha", "1120"))}
    return {
        f"{user} uses {name} of {home}"
        for user, name, home in uses(program)
        for apart in [user.split("/")[0] != home.split("/")[0]]
        for stands_in in [apart and home.startswith(("monitor/tape/", "board/"))]
        for place in [usual.get(name, home) if stands_in else home]
        if name not in SUPPLIED and not place.startswith(allowed(user))
    }


def test_a_layer_calls_only_downward():
    assert set().union(*map(breaches, every_program())) == set()


@pytest.mark.parametrize(
    ("source", "name", "home"),
    [
        ("prim/aead", "sys_read", "sys/requests"),
        ("io/input", "seed_draw", "random/seed"),
        ("io/input", "bsd_ioctl", "sys/on_211bsd"),
        ("format/text/armor", "header_read", "format/age/header"),
    ],
)
def test_a_breach_is_found(tmp_path, source, name, home):
    src = shutil.copytree(SRC, tmp_path / "src")
    with (src / f"{source}.s").open("a") as file:
        file.write(f".text\n.even\njsr pc,{name}\n")
    assert breaches(objects(src, "age11", "eis")) == {f"{source}.o uses {name} of {home}.o"}


def test_the_primitives_use_no_memory_of_their_own_and_no_object_is_empty():
    for program in every_program():
        for each, code in program.items():
            assert code.text or code.data or code.bss, each
            if each.startswith(("prim/", "lib/", "format/sealed/messages", "format/sealed/keyp")):
                assert not code.bss, each
                assert "workspace" not in {target for _, target, _ in code.relocations}, each


@pytest.mark.parametrize("folder", ["sys", "sys/line"])
def test_every_system_answers_every_request(folder):
    program = objects(SRC, "line11", "1120")
    asked = defined(program[f"{folder}/requests.o"])
    requests = {name for name in asked if name.startswith("sys_")}
    systems = [each for each in program if each.startswith(f"{folder}/on_")]
    assert systems
    for system in systems:
        assert requests - program[system].globals.keys() == set(), system


@every_disk
def test_the_kernel_needs_no_shell(medium):
    """Nor the annex, which needs of the shell only a place."""
    shell, annex = "monitor/shell/", "monitor/annex/"
    once = "monitor/kernel/setup", "monitor/kernel/builds"

    def entries(homes, but):
        return {
            name
            for user, name, home in uses(objects(SRC, medium.monitor, "1120"))
            if home.startswith(homes) and not user.startswith(but)
        }

    asks_first = "monitor/jitter/disk"  # whether the annex is there
    assert entries((shell, annex), but=(shell, annex, asks_first, *once)) == SHELL_ENTRIES
    assert entries(shell, but=(shell, *once)) == {*SHELL_ENTRIES, "line_ring"}


@pytest.mark.parametrize("core", linkfiles.cores(SRC))
def test_a_core_keeps_the_contract_and_fits_the_packs_stack(core):
    for build in BUILDS:
        code = builder(SRC).object(f"prim/chacha/core_{core}.o", build)
        assert defined(code) >= CORE_DEFINES
        assert code.globals["CHACHA_STACK"].value + 400 <= 2560


def imported(path):
    """The parts of chacha11 that a file imports from."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [(prefix + each.name).split(".") for each in node.names]
            yield from (name[1] for name in names if name[0] == "chacha11" and name[1:])


def test_nothing_borrows_from_a_command_of_the_hosts():
    package = TREE / "scripts/chacha11"
    for path in set(package.rglob("*.py")) - {package / "cli.py"}:
        others = {"crypt", "line", "launcher", "bench"} - {path.parent.name}
        assert others.isdisjoint(imported(path)), path


def test_only_its_own_tests_use_the_benchmark():
    users = {path.parent.name for path in TREE.glob("tests/**/*.py") if "bench" in imported(path)}
    assert users == {"bench"}
