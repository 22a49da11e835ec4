"""`make measure`, after edits such as a student makes. tests/docs follows the guide's two."""

import re
import shutil

import pytest

from chacha11.bench.measure import diagnosis, rfc8439, rig, scratch
from chacha11.errors import Error
from chacha11.host.paths import SRC, TREE
from support import checkout, oracles, vectors
from support.leaks import needs_history

BLOCK = vectors.find("chacha-state", "RFC 8439 2.3.2")
FINAL_ADD = "ADD((r0)+,(r0)+,r2,r3)"
SECOND_ROUND = "TO_FRAME($1)QUARTER(`FETCH($1)', `"

slow = pytest.mark.slow


def edit(src, file, old, new):
    path = src / "prim/chacha" / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_the_definition_gives_the_rfcs_states_and_vectors():
    cases = rfc8439.cases()
    assert (cases[0].name, len(cases)) == (BLOCK.source, 16)
    states = rfc8439.states(cases[0].start)
    assert [states[0], states[20]] == [BLOCK.words("setup"), BLOCK.words("mixed")]
    assert rfc8439.words(cases[0].keystream()) == BLOCK.words("final")
    for case in cases:
        unpublished = rfc8439.Case("", case.key, case.nonce, case.counter, case.text)
        assert unpublished.answer() == case.published


@pytest.fixture
def explained(tmp_path):
    """What is said of the first vector that an edit spoils."""

    def explained(build, file, old, new):
        edit(src := shutil.copytree(SRC, tmp_path / "src"), file, old, new)
        core = "small" if "small" in file else "medium" if "blocks" in file else "fast"
        programs = scratch.Tree(src, tmp_path).chacha(core, build).programs
        case, output = diagnosis.first_failure(programs, build, rfc8439.cases())
        return "\n".join(diagnosis.explain(programs, build, case, output))

    return explained


def state_after(rounds, places=(16, 12, 8, 7), diagonals=oracles.DIAGONALS):
    state = BLOCK.words("setup")
    for a, b, c, d in ((oracles.COLUMNS + diagonals) * 10)[: 4 * rounds]:
        for (x, y, z), n in zip([(a, b, d), (c, d, b)] * 2, places, strict=True):
            state[x] = (state[x] + state[y]) % 2**32
            state[z] = ((state[z] ^ state[x]) * (1 + 2**32) >> 32 - n) % 2**32
    return state


def b_plus(rounds, more):
    return [word + more * (at // 4 == 1) for at, word in enumerate(state_after(rounds))]


@needs_history
@pytest.mark.parametrize(
    ("build", "change", "number", "found"),
    [
        pytest.param(
            "1120",
            ("quarter20.m4", "ROL12(r0", "ROL8(r0"),
            1,
            state_after(1, (16, 8, 8, 7)),
            id="another rotation",
        ),
        pytest.param(
            "1140",
            ("core_small.m4", "8., 7, 0", "8., 8., 0"),
            1,
            state_after(1, (16, 12, 8, 8)),
            id="a rotation by way of the right word",
        ),
        pytest.param(
            "1120",
            ("core_small.m4", "8., 7, 0", "8., 23., 0"),
            1,
            state_after(1, (16, 12, 8, 23)),
            id="the right halves in the wrong order",
            marks=slow,
        ),
        pytest.param(
            "1140",
            ("core_small.m4", "\tadd\t$4,r5\n", "\tnop\n"),
            2,
            state_after(2, diagonals=oracles.COLUMNS),
            id="no diagonals",
        ),
        pytest.param(
            "1120",
            ("core_fast.m4", SECOND_ROUND, SECOND_ROUND + "inc r0; "),
            2,
            b_plus(2, 1),
            id="the second round",
            marks=slow,
        ),
        pytest.param(
            "1140",
            ("frames.m4", SECOND_ROUND, SECOND_ROUND + "inc r1; "),
            3,
            b_plus(3, 1 << 16),
            id="the middle rounds",
            marks=slow,
        ),
        pytest.param(
            "1140",
            ("core_fast.m4", "($1)', `PUT_B", "($1)', `inc r0; PUT_B"),
            20,
            b_plus(20, 1),
            id="the last round",
        ),
    ],
)
def test_the_first_wrong_round_is_shown(explained, build, change, number, found):
    first, _, *rows = explained(build, *change).splitlines()
    assert first.startswith(f"round {number} is the first that differs")
    words = [row.split() for row in rows]
    expected = state_after(number)
    assert [word for row in words for word in row[:4]] == [f"{word:08x}" for word in expected]
    assert [word for row in words for word in row[4:]] == [
        f"{word:08x}" + "*" * (word != right) for word, right in zip(found, expected, strict=True)
    ]


FAULTS = {
    "constant": ("stream.s", "32-byte", "16-byte", r"the set-up is wrong(?s:.*) 3120646e\*"),
    "8 rounds": (
        "stream.s",
        "mov\tr4,CC_ROUNDS",
        "mov $8.,CC_ROUNDS",
        "the number of rounds is 8,",
    ),
    "no carry": ("core_fast.m4", FINAL_ADD, "add (r0)+,r2; add (r0)+,r3", "all 20 .* addition or"),
    "no step": ("core_fast.m4", "inc\tCC_COUNTER-64.(r0)", "nop", "in block 2, .* counter is 1,"),
    "loop": ("core_fast.m4", "odd:", "odd: br .", r"it has not ended .*\n.* right is 2$"),
    "trap": ("quarter40.m4", "\tROL7", "tst *$1; ROL7", r"it gets a bus error.*\nno round"),
}
MORE_FAULTS = {
    "halt": ("core_fast.m4", "chacha_mixed:", "chacha_mixed: 0", r"it halts, .*mixed.*\nall 20"),
    "odd stack": ("quarter40.m4", "\tROL7", "inc sp; ROL7", "it (stops the machine|gets a bus)"),
    "no seek": ("stream.s", "1:\tasl\tr2", "1:\tbr restart", "the counter is wrong"),
    "short copy": ("core_fast.m4", "`COPY', 1, 8", "`COPY', 1, 7", "the set-up is wrong"),
    "no addition": ("core_fast.m4", FINAL_ADD, "cmp (r0)+,(r0)+", "all 20 .* addition is missing"),
    "medium core": ("blocks.m4", "adc\t(sp)", "nop", "all 20 rounds are right, but the final"),
    "no store": ("quarter40.m4", "mov\tr5,AT(toD); ", "", r"round 1 (?s:.*)\?{8} is a word"),
}


@needs_history
@pytest.mark.parametrize("name", [*FAULTS, *(pytest.param(n, marks=slow) for n in MORE_FAULTS)])
def test_other_faults_are_named(explained, name):
    *change, said = (FAULTS | MORE_FAULTS)[name]
    assert re.match(said, explained("1140", *change))


@pytest.fixture
def top(tmp_path):
    return checkout.copy(tmp_path / "a clone")


def measure(top, *words):
    done = checkout.make(top, "measure", *words, GIT_CEILING_DIRECTORIES=top.parent)
    assert "Traceback" not in done.stderr and not (top / "build").exists()
    return done


def figures(text, title):
    """Today's and the last commit's, for each CPU."""
    return [
        re.search(rf"(?m)^{cpu} {title} +(\S+) +(\S+)", text).groups() for cpu in rig.CPUS.values()
    ]


def manual(title):
    """For the 11/20 and the 11/40."""
    page = (TREE / "docs/reference/performance.md").read_text()
    return list(re.search(rf"(?m)^\| {title} +\| +(\S+) \| +(\S+) \|", page).groups())


@needs_history
def test_with_no_git_and_over_a_limit_it_gives_the_manuals_figures(top):
    edit(top / "src", "core_fast.m4", "\ncolumn:", "\n.=.+3000.\ncolumn:")
    done = measure(top)
    assert done.returncode == 0, done.stderr
    assert figures(done.stdout, "µs/byte") == [(rate, "-") for rate in manual("ChaCha20")]
    sizes = [f"{int(size.replace(',', '')) + 3000:,}" for size in manual("fast core")]
    assert figures(done.stdout, "bytes of core") == [(size, "-") for size in sizes]
    assert "nothing to compare with: git finds no repository" in done.stdout
    assert re.search("make will refuse 1120/chacha: it is .* over its limit", done.stdout)


def test_an_assembler_error_has_its_file_and_line(top):
    path = top / "src/prim/chacha/quarter20.m4"
    path.write_text(text := path.read_text() + "\txor\tr0,r1\n")
    done = measure(top)
    assert done.returncode != 0
    assert done.stderr.startswith(f"prim/chacha/quarter20.m4:{len(text.splitlines())}: ")
    assert done.stderr.count("quarter20.m4") == 1


def test_why_there_is_no_last_commit(tmp_path, monkeypatch):
    monkeypatch.setattr(scratch, "TREE", tmp_path)
    checkout.run(["git", "init"], tmp_path)
    with pytest.raises(Error, match="no commit yet"):
        scratch.last_commit(tmp_path / "last")
    (tmp_path / "file").touch()
    checkout.committed(tmp_path)
    with pytest.raises(Error, match="has no src/"):
        scratch.last_commit(tmp_path / "last")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Error, match="git is not installed"):
        scratch.last_commit(tmp_path / "last")


@slow
@needs_history
def test_an_edit_of_the_small_core_is_found_and_a_wrong_cipher_is_timed(top):
    checkout.committed(top)
    edit(top / "src", "core_small.m4", "chacha_permute:\n", "chacha_permute: mov $8.,r1\n")
    done = measure(top)
    assert done.returncode != 0 and done.stdout.startswith("small core")
    assert [old for _, old in figures(done.stdout, "µs/byte")] == manual("ChaCha20, small core")
    assert len(re.findall(r"µs/byte +[\d.]+ .* -[\d.]+  WRONG", done.stdout)) == 2
    assert "the number of rounds is 8, not 20" in done.stdout


@slow
@needs_history
@pytest.mark.parametrize("words", [[], ["CORE=mine"]], ids=["found", "named"])
def test_a_new_core_that_is_too_large_for_the_machine(top, words):
    folder = checkout.committed(top) / "src/prim/chacha"
    (folder / "core_mine.m4").write_text((folder / "core_fast.m4").read_text() + ".=.+12000.\n")
    done = measure(top, *words)
    assert done.returncode == 0 and done.stdout.startswith("mine core")
    assert figures(done.stdout, "µs/byte") == [(rate, rate) for rate in manual("ChaCha20")]
    assert "was run as chacha-compact" in done.stdout and "has no mine core" in done.stdout


@slow
@needs_history
def test_a_last_commit_that_does_not_build(top):
    edit(top / "src", "stream.s", "\nrestart:", "\nmov r0\nrestart:")
    checkout.committed(top)
    edit(top / "src", "stream.s", "\nmov r0\n", "\n")
    done = measure(top)
    assert done.returncode == 0
    assert figures(done.stdout, "µs/byte") == [(rate, "-") for rate in manual("ChaCha20")]
    assert "the last commit does not build: prim/chacha/stream.s:" in done.stdout
