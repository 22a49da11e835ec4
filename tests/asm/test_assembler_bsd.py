"""The host assembler and linker, against 2.11BSD's own as and ld."""

import os

import pytest

from chacha11.asm.aout import Aout
from chacha11.asm.source import BuildError
from chacha11.build import onhost
from chacha11.host import table
from chacha11.sim.machine import BUILDS
from support import asm_corpus
from support.asm_corpus import program


def by_bsd(bsd, cases):
    """Each case's program, or None where as or ld refuses it."""
    files, script = {}, []
    for name, texts in cases.items():
        parts = [f"{name}.{index}" for index in range(len(texts))]
        files |= {f"{part}.s": text.encode() for part, text in zip(parts, texts, strict=True)}
        steps = [f"as -u -o {part}.o {part}.s" for part in parts]
        steps.append(f"ld -x -o {name} " + " ".join(f"{part}.o" for part in parts))
        script.append(" && ".join(steps) + f" || rm -f {name}; rm -f {name}.*")
    made = bsd.sh("\n".join(script), files=files).files
    return {name: Aout.from_bytes(made[name]) if name in made else None for name in cases}


def by_host(texts):
    try:
        return program(*texts)
    except BuildError:
        return None


def test_corpus_is_identical(bsd):
    for name, theirs in by_bsd(bsd, asm_corpus.CORPUS).items():
        assert program(*asm_corpus.CORPUS[name]) == theirs, name


def test_jumps_are_long_short_or_refused_alike(bsd):
    cases = {f"limit{gap}": asm_corpus.limit(gap) for gap in range(240, 262, 2)}
    cases |= {f"seed{seed}": asm_corpus.jumps(seed) for seed in range(60)}
    theirs = by_bsd(bsd, cases)
    assert [name for name in cases if by_host(cases[name]) != theirs[name]] == []
    assert sum(aout is not None for aout in theirs.values()) > len(cases) // 2


def test_surprising_refusals_are_shared(bsd):
    texts = [
        ".if 0; unseen: nop; .endif",
        ".globl n; n = 2; .byte n",
        ".globl n; n = 2; sys n",
        "1: .byte 2f-1b; 2:",
        "sys n-1; n = 2",
        ".globl n; m = n; n = 2",
        "jbr elsewhere; .data; elsewhere: 0",
        "1&!2",
    ]
    cases = {f"case{n}": [f".globl start\nstart: nop; {text}\n"] for n, text in enumerate(texts)}
    assert by_bsd(bsd, cases) == {name: by_host(cases[name]) for name in cases}
    assert not any(map(by_host, cases.values()))


@pytest.fixture(scope="module")
def host_programs(tmp_path_factory):
    out = tmp_path_factory.mktemp("host")
    onhost.build(out, core=os.environ.get("CORE") or "fast")
    return out


@pytest.mark.parametrize("build", BUILDS)
def test_every_program_is_identical(base_image, programs, host_programs, build):
    listed = table.programs().values()
    names = [each.name for each in listed if build in each.builds and onhost.can_link(each)]
    assert "chacha" in names
    for name in names:
        ours, theirs = (
            Aout.from_bytes((folder / build / name).read_bytes())
            for folder in (host_programs, programs)
        )
        assert ours == theirs, name
