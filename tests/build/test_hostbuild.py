"""From the table of programs and sources to build/."""

import shutil

import pytest

from chacha11.asm.aout import Aout
from chacha11.build import onhost
from chacha11.errors import Error
from chacha11.host.paths import SRC

BUILDS = "builds 1120 1140 eis\n"


def row(name, words, builds="all", kind="test", memory="-"):
    return f"{name} {kind} {builds} - - {memory} {words}\n"


@pytest.fixture
def build(tmp_path):
    """Build a small tree with these rows and some more files in it; give each program's data."""
    src, out = tmp_path / "src", tmp_path / "out"
    shutil.copytree(SRC / "config", src / "config")
    for name in "defs.s", "workspace.s":
        shutil.copy(SRC / name, src)
    base = {
        "groups": "# shared\nPLATFORM = files\nALL = $CORE\n\tprim/cpu\nM = a\neis:M = b\n",
        "fast.s": ".data; <fa>\n",
        "small.s": ".data; <sm>\n",
        "prim/cpu.s": ".data; .byte '0+PDP1120, '0+EIS\n",
    }

    def run(rows, files=None, **options):
        for name, text in (base | {"programs": BUILDS + rows} | (files or {})).items():
            (src / name).parent.mkdir(exist_ok=True)
            (src / name).write_text(text)
        onhost.build(out, src, **options)
        return {
            str(path.relative_to(out)): Aout.from_bytes(path.read_bytes()).data
            for path in out.glob("*/*")
        }

    return run


def test_each_program_is_built_for_its_builds_but_a_library_and_c(build):
    rows = row("p", "$ALL") + row("q", "$ALL\r\n    CORE=small", "1120")
    rows += row("libx", "prim/cpu", kind="library") + row("c", "bsd/c/*", "eis")
    assert build(rows, {"c.c": "main() {}\n"}) == {
        "1120/p": b"fa10",
        "1140/p": b"fa00",
        "eis/p": b"fa01",
        "1120/q": b"sm10",
    }


def test_core_and_names_select(build):
    rows = row("p", "$ALL", "eis") + row("broken", "none")
    assert build(rows, core="small", wanted=["p"]) == {"eis/p": b"sm01"}
    with pytest.raises(Error, match="no program r; there are: p broken"):
        build(rows, wanted=["r"])


def test_m4_is_expanded_for_the_platform(build):
    files = {
        "twice.m4": "define(twice, `$1; $1')dnl\n",
        "u.m4": "include(twice.m4)include(config/platform.m4).data\n"
        "IF(files)\ntwice(<ab>)\nIF(tape16 tape32)\n<cd>\nENDIF\n<ef>\n",
    }
    rows = row("p", "u", "eis") + row("q", "u PLATFORM=tape32", "eis")
    assert build(rows, files) == {"eis/p": b"ababef", "eis/q": b"cdef"}


@pytest.mark.parametrize(
    ("rows", "files", "message"),
    [
        (row("p", "u"), {"u.m4": "define(two, `nop\nnop')\ntwo\ntwo\nclr 9\n"}, "u.m4:5: 8 or 9"),
        (row("p", "u"), {"u.m4": "nop\ninclude(v.m4)\n", "v.m4": "\n\nclr 9\n"}, "v.m4:3: 8 or 9"),
        (row("p", "u"), {"u.m4": "\ninclude(none.m4)\n"}, "u.m4:2: cannot open"),
        (
            row("p", "u", "eis"),
            {"u.s": "\nsxt r0\n"},
            "u.s:2: an 11/20 lacks sxt\ncannot build eis/p",
        ),
        (row("p", "u"), {"u.s": "nop"}, "u.s:1: no newline"),
        (row("p", "u"), {}, "u.s: No such file"),
        (row("p", "$TYPO"), {}, r"programs:2: \$TYPO is not defined"),
        (row("p", "$A A=$A"), {}, "programs:2: .* itself"),
        (row("p", "none/*"), {}, r"programs:2: none/\* is not defined"),
        ("p test all fast\n", {}, "programs:2: expected name"),
        (row("p", "fast", "vax"), {}, "programs:2: the builds are"),
        (row("p", "fast", kind="toy"), {}, "programs:2: the kinds are"),
        (row("p", "fast"), {"groups": "\nALL fast\n"}, "groups:2: expected NAME"),
        (row("p", "$ALL", memory=3), {}, "programs:2: it is 1 bytes over its limit of 3"),
    ],
)
def test_errors_name_their_place(build, rows, files, message):
    with pytest.raises(Error, match=message):
        build(rows, files)


def test_a_folder_stands_for_its_sources_and_a_build_has_choices_of_its_own(build):
    files = {
        "part/2.m4": "include(part/3.m4)",
        "part/3.m4": ".data; <p2>\n",
        "part/1.s": ".data; <p1>\n",
        "part/.1.s": "an editor's\n",
        "mul_a.s": ".data; <2t>\n",
        "mul_b.s": ".data; <mu>\n",
    }
    expected = {"1120/p": b"p1p22t", "1140/p": b"p1p22t", "eis/p": b"p1p2mu"}
    assert build(row("p", "part/* mul_$M", memory=6), files) == expected
