"""What `chacha11 crypt` owes to the host's file system, terminals and signals."""

import os
import pty
import random
import signal
import stat
import tracemalloc
from itertools import repeat
from pathlib import Path

import pytest

from chacha11.crypt import armor, sealed
from chacha11.errors import RefusedError
from chacha11.host import streams
from support.cases import ARMORS, BAD_ARMORS, PLAIN, SEALED
from support.hostmachine import crypt, finish, start
from support.sealing import (
    FULL,
    KEY,
    KEY_FILE,
    START,
    TEXT,
    complains,
    header_of,
    noise,
    output,
    refuses,
    seal,
    unarmor,
    unseal,
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in {"key": KEY_FILE, "plain": PLAIN, "sealed": SEALED}.items():
        Path(name).write_bytes(content)


def mode(name):
    return stat.S_IMODE(os.stat(name).st_mode)


def test_headers_differ():
    assert len({header_of(output(crypt("-k key plain"))) for _ in range(2)}) == 2


def test_keys_and_plaintext_are_private():
    for arguments in "-g new", "-d -k key -o opened sealed", "-k key -o out plain":
        output(crypt(arguments))
    assert [mode(name) for name in ("new", "opened", "out")] == [0o600, 0o600, 0o644]


def test_output_keeps_its_mode_and_its_symbolic_link():
    os.chmod("plain", 0o640)
    os.symlink("plain", "link")
    Path("plain").write_bytes(b"old")
    output(crypt("-d -k key -o link sealed"))
    assert Path("link").is_symlink()
    assert (Path("plain").read_bytes(), mode("plain")) == (PLAIN, 0o640)


def test_a_key_is_not_made_through_a_symbolic_link():
    os.symlink("elsewhere", "link")
    refuses(crypt("-g link"), 2, "already exists")
    assert not Path("elsewhere").exists()


@pytest.mark.parametrize(("name", "cause"), [("plain", "same file"), ("key", "overwrite the key")])
def test_input_and_key_are_safe_under_any_name(name, cause):
    before = Path(name).read_bytes()
    os.link(name, "hard")
    os.symlink(name, "soft")
    refuses(crypt("-k key -o hard plain"), 2, cause)
    refuses(crypt("-k key -o soft plain"), 2, cause)
    with open(name, "ab") as appending:
        refuses(crypt("-k key plain", stdout=appending), 2, cause)
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("-k key .", 3, ".: is a directory"),
        ("-k key -o . plain", 3, ".: is a directory"),
        ("-k . plain", 2, ".: is a directory"),
        ("-k key -o no/out plain", 3, "no/out: no such file"),
        ("-k key -o no/ plain", 3, "no/: no such file"),
        ("-k /dev/zero plain", 2, "larger than 4 KB"),
        ("-k key a\x1bb", 3, "a?b: no such file"),
        ("-s", 2, "no seed here"),
        ("-t", 2, "--cpu"),
        ("-k key -n 0011223344556677", 2, "--cpu"),
        ("--cpu 11/780 -t", 2, "11/20, 11/34, 11/40, 11/45, 11/70 or 11/73"),
    ],
)
def test_plain_errors(arguments, status, cause):
    refuses(crypt(arguments), status, cause)
    assert sorted(os.listdir()) == ["key", "plain", "sealed"]


def test_a_reader_that_leaves():
    reader, writer = os.pipe()
    os.close(reader)
    complains(crypt("-k key plain", stdout=writer), 3, "standard output: broken pipe")
    os.close(writer)


def test_standard_output_by_name_is_appended_to():
    with open("sealed", "ab") as appending:
        output(crypt("-k key -o /dev/stdout plain", stdout=appending))
    both = Path("sealed").read_bytes()
    assert both.startswith(SEALED) and unseal(both[len(SEALED) :]) == PLAIN


def test_closed_output_and_closed_errors():
    complains(crypt("-k key plain", preexec_fn=lambda: os.close(1)), 3, "standard output")
    assert unseal(output(crypt("-k key sealed", preexec_fn=lambda: os.close(2)))) == SEALED


def test_a_named_pipe_is_written_in_place():
    os.mkfifo("fifo")
    process = start("-d -k key -o fifo sealed")
    assert Path("fifo").read_bytes() == PLAIN
    output(finish(process))
    assert Path("fifo").is_fifo()


def test_a_terminal_gets_armor():
    terminal, line = pty.openpty()
    output(crypt("-k key plain", stdout=line))
    shown = b""
    while not shown.endswith(armor.END + b"\r\n"):
        shown += os.read(terminal, 4096)
    os.close(terminal)
    os.close(line)
    assert unseal(unarmor(shown.replace(b"\r\n", b"\n"))) == PLAIN


def test_typed_armor_ends_at_its_end_line():
    terminal, line = pty.openpty()
    os.write(terminal, ARMORS["as written"])
    assert output(crypt("-d -k key", stdin=line)) == PLAIN
    os.close(terminal)
    os.close(line)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_no_plaintext_behind(number):
    before = signal.signal(number, signal.default_int_handler)  # the child inherits no SIG_IGN
    process = start("-d -k key -o plain")
    signal.signal(number, before)
    process.stdin.write(seal(noise(100 * TEXT))[: START + 99 * FULL])  # more than a pipe holds
    process.stdin.flush()
    process.send_signal(number)
    process.wait(60)
    refuses(finish(process), 3, "interrupted")
    assert sorted(os.listdir()) == ["key", "plain", "sealed"]
    assert Path("plain").read_bytes() == PLAIN


def test_a_killed_commands_draft_goes_with_the_next_output_but_no_sooner():
    process = start("-d -k key -o plain")
    process.stdin.write(seal(noise(100 * TEXT))[: START + 99 * FULL])
    process.stdin.flush()
    output(crypt("-d -k key -o out sealed"))
    assert len(list(Path().glob(".chacha*"))) == 1
    process.kill()
    finish(process)
    output(crypt("-d -k key -o out sealed"))
    assert sorted(os.listdir()) == ["key", "out", "plain", "sealed"]


def test_a_device_gets_records_of_tars_size(monkeypatch):
    sizes = []
    monkeypatch.setattr(os, "write", lambda _, data: sizes.append(len(data)) or len(data))
    streams.write(os.devnull, [bytes(32), bytes(20_000), bytes(451)])
    assert sizes == [10_240, 10_240, 3]


def verdict(chunks):
    try:
        return b"".join(sealed.unseal(KEY, chunks))
    except RefusedError as refusal:
        return str(refusal).partition(":")[0]


def test_the_size_of_reads_makes_no_difference():
    rng = random.Random(0)
    for text in [SEALED, *ARMORS.values(), *(text for text, _ in BAD_ARMORS.values())]:
        for size in 1, rng.randrange(2, 40):
            pieces = [text[at : at + size] for at in range(0, len(text), size)]
            assert verdict(pieces) == verdict([text])


def test_memory_does_not_grow_with_the_input():
    tracemalloc.start()
    text = armor.encode(sealed.seal(KEY, repeat(bytes(2**16), 128)))
    total = sum(map(len, sealed.unseal(KEY, text)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert total == 2**23
    assert peak < 2**20
