"""sig11 among each system's files, tapes and terminals."""

import re

import pytest

from support import seats
from support.older import mode
from support.sealing import SEED, SEED_NAME, noise, output
from support.seats import at
from support.sshfiles import HOME, KEN, NOTE, Key, good, refuses, sig11, ssh_keygen

seat = seats.seat

SEEDED = {SEED_NAME: SEED}
FILES = HOME | SEEDED | {"note": NOTE, "sig": KEN.sign(NOTE)}
DOTS = r"computing\.+\n"


def test_only_the_private_key_is_private(bsd):
    result = bsd.sh("umask 22; sig11 -g id; sig11 -g other; ls -l id id.pub", files=SEEDED)
    assert re.findall(rb"(?m)^\S+", result.stdout) == [b"-rw-------", b"-rw-r--r--"]
    assert result.files["id.pub"] != result.files["other.pub"]


def test_no_half_of_a_pair_is_left(older):
    """The second name has room for no ".pub"."""
    result = older.sh("t-status sig11 -g id; t-status sig11 -g eleven_long", files=SEEDED)
    assert result.statuses == [0, 3] and "eleven_long.pub: " in result.stderr
    assert result.files.keys() == {SEED_NAME, "id", "id.pub"}
    assert ssh_keygen("-y", "-f", "id", files=result.files)[0] == result.files["id.pub"]
    assert (mode(result, "id"), mode(result, "id.pub")) == (0o600, 0o644)


def test_a_key_is_not_overwritten_by_another_name(bsd):
    result = bsd.sh("ln id link; sig11 -s -i link note >>id", files=FILES)
    refuses(result, 2, "would overwrite the key")
    assert result.files["id"] == KEN.private


@pytest.mark.parametrize("flags", ["-y", "-s -i", "-l --"])
def test_a_key_in_the_arguments_is_not_repeated(bsd, flags):
    result = bsd.sh(f'sig11 {flags} "`cat id`"', files=HOME)
    refuses(result, 2, "name the file")
    assert "BEGIN" not in result.stderr


@pytest.mark.parametrize("machine", ["bsd"], indirect=True)
@pytest.mark.parametrize("size", [0, 256])
def test_a_namespace_is_neither_empty_nor_too_long(machine, size):
    refuses(sig11(machine, ["-s", "-i", "id", "-n", "n" * size]), 2, "from 1 to 255")


def test_usage_and_progress(bsd):
    assert output(bsd.sh("sig11 -h")).startswith(b"usage: sig11 -s")
    result = bsd.sh("sig11 -v -s -i id big", files=HOME | {"big": noise(9000)})
    assert result.stdout == KEN.sign(noise(9000))
    assert result.stderr.endswith("hashing: 9 of 9 KB\n") and "computing" not in result.stderr


@at("pack-56k", "211bsd", "v6")
def test_a_pasted_signature_is_checked_under_a_line_of_dots(seat):
    paste = "", KEN.sign(NOTE).replace(b"\n", b"\r") + b"\x04"
    shown = seat.visit("sig11 -c - -k id.pub note", FILES, paste).shown
    assert re.search(DOTS + re.escape(good(KEN, "ken@research").decode()) + r"\Z", shown)


@at("pack-56k")
def test_no_line_of_pasted_signers_reaches_the_shell(seat):
    paste = "", KEN.bare + b"\recho ran\r\x04"
    visit = seat.visit("sig11 -c sig -k - note", FILES, paste)
    assert visit.status == 0 and visit.shown.endswith(f"{KEN.fingerprint}\n")


@at("pack-56k")
def test_a_terminal_gets_no_secret_and_no_8_bit_byte(seat):
    files = {"id": Key(KEN.seed, b"\x9bH").private} | SEEDED
    assert re.fullmatch(DOTS + r"ssh-ed25519 \S+ \\233H\n", seat.visit("sig11 -y id", files).shown)
    assert seat.visit("sig11 -g -o /dev/tty", files).status == 2


@at("pack-56k")
def test_an_interrupt_leaves_the_old_signature(seat):
    visit = seat.visit("sig11 -s -i id -o sig id.pub", FILES, ("computing.", seat.interrupt))
    assert visit.shown.endswith("\nsig11: interrupted\n") and visit.files == FILES
