"""Stepping through the small core with the adb scripts on the 2.11BSD disk."""

import re

import pytest

from chacha11.host.paths import TREE
from support import vectors
from support.manuals import fenced

FOLDER = "/usr/local/lib/chacha"
BLOCK = vectors.find("chacha-state", "RFC 8439 2.3.2")

# RFC 8439, sections 2.1 and 2.3.
STEPS = [("abd", 16), ("cdb", 12), ("abd", 8), ("cdb", 7)]
COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]

builds = pytest.mark.parametrize("build", ["1120", "1140"])


def quarter_round(state, indices):
    """Mixes the state, and yields the text of each step when it is done."""
    for names, places in STEPS:
        x, y, z = (indices["abcd".index(name)] for name in names)
        state[x] = (state[x] + state[y]) % 2**32
        state[z] ^= state[x]
        state[z] = (state[z] << places | state[z] >> 32 - places) % 2**32
        yield "{0} += {1}; {2} ^= {0}; {2} <<<= {3}".format(*names, places)


def reference(state, rounds=20):
    """What `round` should print for each round, and `step` for each step."""
    by_round, by_step = [], []

    def abcd():
        return [f"{name} = #{state[at]:x}" for name, at in zip("abcd", indices, strict=True)]

    for number in range(1, rounds + 1):
        for indices in reversed(COLUMNS if number % 2 else DIAGONALS):
            heading = [f"round {number}", f"QUARTERROUND{indices}", *abcd()]
            for step in quarter_round(state, indices):
                by_step.append([*heading, step, *abcd()])
                heading = []
        halves = [f"#{half:x}" for word in state for half in divmod(word, 1 << 16)]
        rows = [" ".join(halves[at : at + 8]) for at in range(0, 32, 8)]
        by_round.append([f"round {number}", "word 0 word 1 word 2 word 3", *rows])
    return by_round, by_step


def answers(transcript):
    """The lines that follow each prompt, less spacing and the stack's address."""
    return [
        [" ".join(line.split()) for line in re.sub(r"(?m)^0\d+:", "", part).splitlines() if line]
        for part in transcript.split("adb> ")[1:]
    ]


def watch(bsd, build, commands, flags="", program="chacha-small"):
    """The answer to each command, from the start of the RFC's block."""
    run = f":r -k key -n {BLOCK['nonce'].hex()} -c {BLOCK.number('counter')} {flags} <in >out"
    typed = "".join(f"{line}\n" for line in ["chacha_setup:b", run, "chacha_setup:d", *commands])
    files = {"key": BLOCK["key"], "in": bytes(128)}
    result = bsd.sh(f"adb -I {FOLDER} {FOLDER}/{build}/{program}", typed.encode(), files)
    return answers(result.stdout.decode())[3:-1]


def joined(parts):
    return [line for part in parts for line in part]


def test_the_reference_gives_the_rfcs_vectors():
    for vector in vectors.load("quarter-round"):
        state = vector.words("before")
        assert len([*quarter_round(state, vector.numbers("indices"))]) == 4
        assert state == vector.words("after")
    reference(state := BLOCK.words("setup"))
    assert state == BLOCK.words("mixed")


@builds
def test_every_round(bsd, build):
    assert watch(bsd, build, ["$<round"] * 20) == reference(BLOCK.words("setup"))[0]


@builds
def test_the_steps_of_every_column_and_diagonal(bsd, build):
    steps = reference(BLOCK.words("setup"), 2)[1]
    quarters = [joined(steps[at : at + 4]) for at in range(4, 32, 4)]
    assert watch(bsd, build, ["$<step"] * 4 + ["$<quarter"] * 7) == steps[:4] + quarters


@pytest.mark.slow
@builds
def test_every_step(bsd, build):
    assert watch(bsd, build, [",320$<step"]) == [joined(reference(BLOCK.words("setup"))[1])]


@builds
def test_the_scripts_mix_count_and_stop_for_a_breakpoint(bsd, build):
    state = BLOCK.words("setup")
    rounds, steps = reference(state[:], 8)
    state[12] += 1
    expected = [
        (",6$<step", joined(steps[:6])),
        ("$<quarter", joined(steps[6:8])),
        (f",2$<{FOLDER}/round", joined(rounds[:2])),
        ("$<step", steps[32]),
        ("chacha_mixed:b", []),
        (",9$<round", [*joined(rounds[2:]), "stopped at", "chacha_mixed:"]),
        ("$<round", reference(state, 8)[0][0]),
    ]
    commands, printed = zip(*expected, strict=True)
    assert watch(bsd, build, commands, "-r 8") == [*printed]


def test_in_the_fast_core_they_print_no_state(bsd):
    said = watch(bsd, "1140", ["$<round", "$<quarter", "$<step"], program="chacha")
    assert said == [["symbol not found"]] * 3


@builds
def test_the_walk_through(bsd, build):
    (prepare, start), session = (
        fenced("docs/see-the-cipher.md", "sh"),
        fenced("docs/see-the-cipher.md", "adb")[1],
    )
    typed = "".join(re.findall(r"(?m)^adb> (.*\n)", session))
    script = f"({prepare}) 2>/dev/null; {start.replace('1140', build)}"
    printed = answers(bsd.sh(script, typed.encode()).stdout.decode())
    assert printed[2:-1] == [answer[1:] for answer in answers(session)[2:]] != []


def test_all_that_the_page_cites_is_on_the_disk(bsd):
    page = (TREE / "docs/see-the-cipher.md").read_text()
    page = re.sub(r"(?m)^host\$ .*", "", page)  # those are in the clone
    paths = {path.rstrip(".") for path in re.findall(r"/usr/[\w/.-]+", page)}
    paths |= {f"{FOLDER}/{name}" for name in re.findall(r"\$<(\w+)", page)}
    assert len(paths) > 10
    assert bsd.sh(f"ls -d {' '.join(paths)}").stdout.decode().split() == sorted(paths)
    assert set(re.findall(r"[\w/]+\.(?:m4|s)\b", page)) <= paths
