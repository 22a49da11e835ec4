"""Who may call whom: by the assembler's symbol tables, and on the host by the imports."""

import ast
import fnmatch
import functools
import re
import shutil

import pytest

from chacha11.asm.symbols import TEXT, UNDEFINED
from chacha11.build import objects as lists
from chacha11.build.onhost import Builder
from chacha11.host import table
from chacha11.host.paths import SRC, TREE
from chacha11.sim.machine import BUILDS
from support.packrig import every_disk

# Each folder of src/, and all those that it may use.
REQUESTS = ["sys/requests", "sys/reasons", "sys/start", "sys/tape/"]
BELOW_FORMATS = ["prim/", *REQUESTS, "io/", "random/"]
MAY_USE = {
    "prim/": [],
    "sys/": ["prim/util/"],
    "sys/tape/": ["prim/util/", "monitor/", "io/report"],
    "io/": BELOW_FORMATS[:-2],
    "hardware/": ["prim/util/", "io/exit", "io/report", "test/bare"],
    "random/": ["prim/", *REQUESTS, "io/file", "io/secrets"],
    "format/text/": BELOW_FORMATS,
    "format/*/": [*BELOW_FORMATS, "format/text/", "cmd/common/seed"],
    "format/age/": [*BELOW_FORMATS, "format/text/", "format/ssh/"],
    "cmd/*/": [*BELOW_FORMATS, "format/", "cmd/common/"],
    "cmd/tape/": [*BELOW_FORMATS, "format/", "cmd/chacha/", "monitor/dev/"],
    "lib/": ["prim/", "sys/", "random/", "format/sealed/"],
    "lib/ssh/": ["prim/", "lib/", "format/ssh/"],
    "lib/sshd/": ["prim/", "lib/"],
    "test/": ["prim/", "sys/", "format/line/noise", "format/ssh/", "format/text/bom"],
    "monitor/": ["prim/util/", "sys/tape/"],
}
# What every program, or every command, defines for the layers below it.
SUPPLIED = {"main", "cmd_name", "cmd_usage", "CHACHA_STACK", "out_buffer", "tape_prompt"}
SUPPLIED |= {"spool_page"}
# The optional requests bring these.
SUPPLIED |= {"err_nothing_yet", "err_no_commands", "sys_forked"}
# While a program runs the shell is not there, so the kernel only passes these on to shell_reload.
SHELL_ENTRIES = {
    f"shell_{name}"
    for name in ("ended", "stamp", "same_file", "bus_report", "illegal_report", "stray_report")
}
CORE_DEFINES = {"chacha_blocks", "CHACHA_STACK", "chacha_setup", "chacha_mixed", "chacha_added"}

builder = functools.cache(Builder)


def objects(src, name, build):
    listed = lists.objects(src, table.programs(src)[name], build)
    return {each.stem: builder(src).object(*each) for each in listed}


def every_program():
    for program, build in table.select(table.KINDS):
        if not program.is_c:
            yield objects(SRC, program.name, build)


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
    """What the board's driver or a tape's prompt supplies counts as lying where it usually does."""
    usual = {name: home for _, name, home in uses(objects(SRC, "chacha", "1120"))}
    return {
        f"{user} uses {name} of {home}"
        for user, name, home in uses(program)
        for stands_in in [home.startswith(("hardware/", "cmd/tape/"))]
        for place in [usual.get(name, home) if stands_in else home]
        if name not in SUPPLIED and not any(at.startswith(allowed(user)) for at in (place, home))
    }


def test_a_layer_calls_only_downward():
    assert set().union(*map(breaches, every_program())) == set()


@pytest.mark.parametrize(
    ("source", "name", "home"),
    [
        ("prim/aead", "sys_read", "sys/requests"),
        ("io/flags", "seed_draw", "random/seed"),
        ("io/flags", "bsd_ioctl", "sys/211bsd/answers"),
        ("random/seed", "die_usage", "io/report"),
        ("format/text/armor", "header_read", "format/age/header"),
    ],
)
def test_a_breach_is_found(tmp_path, source, name, home):
    src = shutil.copytree(SRC, tmp_path / "src")
    with (src / f"{source}.s").open("a") as file:
        file.write(f".text\n.even\njsr pc,{name}\n")
    assert breaches(objects(src, "age11", "eis")) == {f"{source} uses {name} of {home}"}


def test_the_primitives_use_no_memory_of_their_own_and_no_object_is_empty():
    for program in every_program():
        for each, code in program.items():
            assert code.text or code.data or code.bss, each
            if each.startswith(
                ("prim/", "format/sealed/messages", "format/sealed/key", "format/ssh/")
            ):
                assert not code.bss, each
                assert "workspace" not in {target for _, target, _ in code.relocations}, each
            assert not (each.startswith("lib/") and code.bss), each


def requests():
    text = "".join((SRC / f"sys/{name}.s").read_text() for name in ("requests", "requests_line"))
    return re.findall(r"(?m)^(sys_\w+):\s+jsr r5,ask", text)


@pytest.mark.parametrize(("platform", "systems"), [("211bsd", 1), ("research", 2)])
def test_a_platform_answers_every_request_in_order(platform, systems):
    def answered(file):
        return re.findall(r"(?m)^\t\w+\t+/ (sys_\w+)$", (SRC / "sys" / platform / file).read_text())

    usual = requests().index("sys_raw")
    assert answered("answers.m4") == requests()[:usual]
    assert answered("line.s") == requests()[usual:] * systems


@pytest.mark.parametrize("tape", ["tape-16k", "tape-32k"])
def test_a_tape_defines_no_name_of_anothers_but_the_requests_and_what_the_drivers_need(tape):
    def homes(*names):
        programs = (objects(SRC, name, "1120") for name in names)
        return {(n, stem) for p in programs for stem, code in p.items() for n in defined(code)}

    others = homes("chacha", "age11", "line11", "monitor")
    ours = {(name, stem) for name, stem in homes(tape) if "/tape/" in stem}
    twice = {name for name, _ in ours} & {name for name, _ in others}
    heading = (SRC / "monitor/dev/keyboard.s").read_text().partition(".globl")[0]
    for_drivers = set(re.findall(r"\w+_\w+|RING", heading.partition("supplies:")[2]))
    assert twice - set(requests()) == {"start", "argv", *for_drivers}


def test_the_library_shares_the_commands_code_for_key_files_and_the_seed():
    library, command = (objects(SRC, name, "eis") for name in ("libchacha", "chacha"))
    own = {stem for stem in library.keys() - command.keys() if not stem.startswith("prim/")}
    assert {stem.partition("/")[0] for stem in own} == {"lib"}
    assert not [name for stem in own for name in library[stem].globals if name in requests()]
    assert not [name for code in library.values() for name in code.globals if "die_" in name]


def test_only_its_stated_owners_use_the_workspace():
    rows = (SRC / "workspace.s").read_text().partition("/ owner")[2].partition("\n\n")[0]
    stated = re.findall(r"\w+/[\w/*]+", rows)
    users = {
        stem
        for program in every_program()
        for stem, code in program.items()
        if "workspace" in {target for _, target, _ in code.relocations}
        and not stem.startswith("test/")
    }
    matches = [fnmatch.filter(users, pattern) for pattern in stated]
    assert all(matches)
    assert sorted(stem for each in matches for stem in each) == sorted(users)


def test_age11_enters_its_overlay_only_before_it_reads_any_text():
    """Each of these is called as the files are opened, or as the keys or the seed are read."""
    program = objects(SRC, "age11-ssh", "eis")
    stems = list(program)
    first, last = (stems.index(f"cmd/age11/overlay/{end}") for end in ("first", "last"))
    early = stems[first + 1 : last]
    entries = {
        name
        for user, name, home in uses(program)
        if home in early and user not in [*early, "format/age/ssh/key", "format/age/hybrid/absent"]
        if program[home].globals[name].kind == TEXT
    }
    assert entries == {
        *("main", "open_filter", "flag_is_stdio", "secret_lookup", "bom_size"),
        *("seed_draw", "seed_draw_unique", "seed_status"),
    }


def test_a_global_name_has_a_prefix():
    names = {
        name
        for program in every_program()
        for stem, code in program.items()
        if not stem.startswith("test/")
        for name in defined(code)
    }
    bare = {name for name in names if "_" not in name and not name.isupper()}
    assert bare == {"start", "main", "argv", "hchacha", "hkdf", "x25519"}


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


@pytest.mark.parametrize("core", lists.cores(SRC))
def test_a_core_keeps_the_contract_and_fits_the_packs_stack(core):
    for build in BUILDS:
        code = builder(SRC).object(f"prim/chacha/core_{core}", build)
        assert defined(code) >= CORE_DEFINES
        assert code.globals["CHACHA_STACK"].value + 400 <= 2560


def imported(path):
    """The parts of chacha11 that a file imports from."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [(prefix + each.name).split(".") for each in node.names]
            yield from (name[1] for name in names if name[0] == "chacha11" and name[1:])


PACKAGE = TREE / "scripts/chacha11"


def borrowed(part):
    return {name for path in (PACKAGE / part).rglob("*.py") for name in imported(path)} - {part}


def test_nothing_borrows_from_a_command_of_the_hosts():
    """But the benchmark, which plays the far end of a line."""
    for folder in PACKAGE.glob("[a-z]*/"):
        allowed = {"line"} if folder.name == "bench" else set()
        assert borrowed(folder.name) & {"crypt", "line", "launcher", "bench"} == allowed, folder


@pytest.mark.parametrize("part", ["host", "asm", "media", "sim"])
def test_the_hosts_lowest_parts_stand_alone(part):
    assert borrowed(part) <= {"errors", "host"}


def test_the_hosts_modules_are_in_folders():
    loose = {path.name for path in PACKAGE.glob("*.py")}
    assert loose == {"__init__.py", "__main__.py", "cli.py", "errors.py"}


def test_only_its_own_tests_use_the_benchmark():
    users = {path.parent.name for path in TREE.glob("tests/**/*.py") if "bench" in imported(path)}
    assert users == {"bench"}
