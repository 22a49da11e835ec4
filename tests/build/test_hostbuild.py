"""From link files and sources to build/."""

import shutil

import pytest

from chacha11.asm.aout import Aout
from chacha11.build import onhost
from chacha11.errors import Error
from chacha11.host.paths import SRC


@pytest.fixture
def build(tmp_path):
    """Build a small tree with some more files in it; give each program's data."""
    src, out = tmp_path / "src", tmp_path / "out"
    shutil.copytree(SRC / "config", src / "config")
    shutil.copy(SRC / "defs.s", src)
    (src / "link").mkdir()
    base = {
        "link/groups.mk": "# shared\nCORE = fast\nALL = $(CORE).o \\\n\tcpu.o\n",
        "fast.s": ".data; <fa>\n",
        "small.s": ".data; <sm>\n",
        "cpu.s": ".data; .byte '0+PDP1120, '0+EIS\n",
    }

    def run(files, **options):
        for name, text in (base | files).items():
            (src / name).write_text(text)
        onhost.build(out, src, **options)
        return {
            str(path.relative_to(out)): Aout.from_bytes(path.read_bytes()).data
            for path in out.glob("*/*")
        }

    return run


def test_each_program_is_built_for_its_builds(build):
    files = {
        "link/p.mk": "OBJS = $(ALL)\n",
        "link/q.mk": "BUILDS = 1120\nCORE = small\nOBJS = $(ALL)\n",
        "link/libx.mk": "OBJS = cpu.o\n",
    }
    assert build(files) == {
        "1120/p": b"fa10",
        "1140/p": b"fa00",
        "eis/p": b"fa01",
        "1120/q": b"sm10",
    }


def test_core_and_names_select(build):
    files = {"link/p.mk": "BUILDS = eis\nOBJS = $(ALL)\n", "link/broken.mk": "OBJS = none.o\n"}
    assert build(files, core="small", names=["p"]) == {"eis/p": b"sm01"}
    with pytest.raises(Error, match="no program r; there are: broken p"):
        build(files, names=["r"])


def test_m4_is_expanded(build):
    files = {
        "link/p.mk": "BUILDS = eis\nOBJS = u.o\n",
        "twice.m4": "define(twice, `$1; $1')dnl\n",
        "u.m4": "include(twice.m4).data\ntwice(<ab>)\n",
    }
    assert build(files) == {"eis/p": b"abab"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"u.m4": "define(two, `nop\nnop')\ntwo\ntwo\nclr 9\n"}, "u.m4:5: 8 or 9"),
        ({"u.m4": "nop\ninclude(v.m4)\n", "v.m4": "\n\nclr 9\n"}, "v.m4:3: 8 or 9"),
        ({"u.m4": "\ninclude(none.m4)\n"}, "u.m4:2: cannot open"),
        ({"u.s": "\nsxt r0\n"}, "u.s:2: an 11/20 lacks sxt\ncannot build 1120/p"),
        ({"u.s": "nop"}, "u.s:1: no newline"),
        ({}, "u.s: No such file"),
        ({"link/p.mk": "\nOBJS = $(TYPO)\n"}, r"link/p.mk:2: \$\(TYPO\) is not defined"),
        ({"link/p.mk": "OBJS = $(OBJS)\n"}, "link/p.mk:1: .* itself"),
        ({"link/p.mk": "p: u.o\n"}, "link/p.mk:1: expected MACRO"),
        ({"link/p.mk": "OBJS = cpu.o\nBUILDS = vax\n"}, "link/p.mk:2: the builds are"),
    ],
)
def test_errors_name_their_place(build, files, message):
    with pytest.raises(Error, match=message):
        build({"link/p.mk": "OBJS = u.o\n"} | files)


def test_a_pattern_names_sources_and_a_build_has_choices_of_its_own(build):
    files = {
        "link/p.mk": "OBJS = part_*.s mul_$(MULTIPLIER).o\n",
        "part_2.s": ".data; <p2>\n",
        "part_1.s": ".data; <p1>\n",
        "mul_2tables.s": ".data; <2t>\n",
        "mul_eis.s": ".data; <mu>\n",
    }
    assert build(files) == {"1120/p": b"p1p22t", "1140/p": b"p1p22t", "eis/p": b"p1p2mu"}
