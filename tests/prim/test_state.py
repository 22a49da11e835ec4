"""The cipher's state at breakpoints: adb's under 2.11BSD, and SIMH's on the bare machines."""

import re
import struct

import pytest

from chacha11.sim.simh import SIM_PROMPT
from chacha11.systems.pack import watch
from support import vectors
from support.manuals import fenced

SCRIPT = "/usr/local/lib/chacha/state"
BLOCK = vectors.find("chacha-state", "RFC 8439 2.3.2")
RAW = f"-k key -n {BLOCK['nonce'].hex()} -c {BLOCK.number('counter')}"


def pairs(words):
    return [high << 16 | low for high, low in zip(words[::2], words[1::2], strict=True)]


def printed_states(text):
    words = pairs([int(half, 16) for half in re.findall(r"#([0-9a-f]+)", text)])
    return [words[at : at + 16] for at in range(0, len(words), 16)]


def with_adb(request, build, command, stops):
    """The state at each stop, which is a label, a register or a symbol, and an offset."""
    program, *arguments = command.argv
    lines = [f"{label}:b" for label, _, _ in stops] + [f":r {' '.join(arguments)} <in >out"]
    for _, base, offset in stops:
        address = f"<{base}" if base in ("r0", "r1", "sp") else base
        lines += [f"{address}-0{-offset:o}$<{SCRIPT}", ":c"]
    result = request.getfixturevalue("bsd").sh(
        f"adb /mnt/bin/{build}/{program}",
        "\n".join([*lines, ""]).encode(),
        {"in": command.stdin, **command.files},
    )
    return printed_states(result.stdout.decode())


def with_simh(request, build, command, stops):
    programs = request.getfixturevalue("programs")
    program = watch.load(programs, build, command.argv[0])
    states = []
    with watch.started(programs, build, command) as job:

        def examine(what):
            found = re.findall(r":\s+([0-7]{6})", job.console.command(f"examine {what}"))
            return [int(word, 8) for word in found]

        for label, base, offset in stops:
            job.console.command(f"break {program.address(label):o}")
            job.console.send("cont\n")
            job.console.expect(SIM_PROMPT)
            assert examine("pc") == [program.address(label)]
            start = offset + (
                program.address(base) if base in program.symbols else examine(base)[0]
            )
            halves = examine(f"{start:o}-{start + 62:o}")
            states.append(pairs(halves[::-1])[::-1])
    return states


debuggers = pytest.mark.parametrize("debugger", [with_adb, with_simh], ids=["adb", "simh"])
builds = pytest.mark.parametrize("build", ["1120", "1140"])


@debuggers
@builds
@pytest.mark.parametrize("vector", vectors.load("quarter-round"), ids=str)
def test_quarter_round(request, debugger, build, vector):
    before, after = ([*vector.words(name), *[0] * 16][:16] for name in ("before", "after"))
    record = struct.pack("<16I4H", *before, *(4 * index for index in vector.numbers("indices")))
    stops = [("quarter_before", "state", 0), ("quarter_after", "state", 0)]
    assert debugger(request, build, watch.Command(["t-quarter"], record), stops) == [before, after]


@debuggers
@builds
@pytest.mark.parametrize("program", ["chacha", "chacha-small", "chacha-compact"])
def test_block(request, debugger, build, program):
    command = watch.Command([program, *RAW.split()], bytes(64), {"key": BLOCK["key"]})
    stops = [("chacha_setup", "r0", 0), ("chacha_mixed", "sp", 0), ("chacha_added", "r1", -64)]
    expected = [BLOCK.words(name) for name in ("setup", "mixed", "final")]
    assert debugger(request, build, command, stops) == expected


@builds
def test_the_fast_core_shows_the_state_before_each_block(bsd, build):
    show = f"<sp+CHACHA_START$<{SCRIPT}\n"
    typed = f"chacha_rounds:b\n:r {RAW} <in >out\n{show}:c\n{show}"
    files = {"in": bytes(128), "key": BLOCK["key"]}
    printed = bsd.sh(f"adb /usr/local/lib/chacha/{build}/chacha", typed.encode(), files).stdout
    first = BLOCK.words("setup")
    assert printed_states(printed.decode()) == [first, [*first[:12], first[12] + 1, *first[13:]]]


def test_the_walk_through(bsd):
    prepare, session = (
        fenced("docs/see-the-cipher.md", "sh")[0],
        fenced("docs/see-the-cipher.md", "adb")[0],
    )
    typed = "".join(re.findall(r"(?m)^adb> (.*\n)", session))
    script = f"({prepare}) 2>/dev/null; adb /usr/local/chacha"
    printed = bsd.sh(script, typed.encode()).stdout.decode()
    assert len(printed_states(session)) == 3
    assert printed_states(printed) == printed_states(session)
    assert "\n".join(session.splitlines()[-2:]) in printed
