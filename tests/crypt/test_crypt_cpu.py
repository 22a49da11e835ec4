"""`chacha11 crypt --cpu`: the real binary in SIMH, as a filter for the host."""

import os
import pty
import signal
import termios
from pathlib import Path

import pytest

from chacha11.crypt.options import CPUS
from chacha11.media.pack import SIZE
from support import oracles
from support.hostmachine import HostMachine, crypt, finish, start
from support.sealing import (
    KEY,
    KEY_FILE,
    TEXT,
    chacha,
    complains,
    flip,
    header_of,
    noise,
    output,
    refuses,
    seal,
    unarmor,
    unrelated,
    unseal,
)

pytestmark = pytest.mark.usefixtures("programs")

PDP = HostMachine("--cpu", "11/40")
PLAIN = bytes(range(256)) + noise(2 * TEXT)
IV = noise(16)
AWKWARD = 'it\'s "$(a)" `b`; > c\x05\nquit\n\N{POUND SIGN}'


@pytest.mark.parametrize("cpu", CPUS)
def test_sealing_on_each_model(cpu):
    assert unseal(output(chacha(HostMachine("--cpu", cpu), "-k key", PLAIN))) == PLAIN


def test_opening_a_pipe_with_the_key_as_an_argument():
    assert output(chacha(PDP, f"-d -k {KEY.hex()}", seal(PLAIN), pipe=True)) == PLAIN


def test_each_run_has_fresh_randomness():
    first, second = (unarmor(output(chacha(PDP, "-a -k key"))) for _ in range(2))
    assert unseal(first) == b""
    assert unrelated(header_of(first), header_of(second))
    keys = [chacha(PDP, "-g new").files["new"] for _ in range(2)]
    assert unrelated(*(bytes.fromhex(key[:64].decode()) for key in keys))


def test_raw_flags_reach_the_guest():
    nonce = noise(24)
    result = chacha(PDP, f"-k key -n {nonce.hex()} -c 0x10 -r 12 -x", PLAIN)
    assert bytes.fromhex(output(result).decode()) == oracles.chacha(KEY, nonce, 16, PLAIN, 12)


def test_known_answers():
    assert chacha(PDP, "-t").status == 0


def test_more_than_the_pack_holds():
    plain = noise(SIZE + 1)
    result = chacha(PDP, f"-k key -n {IV.hex()}", plain, timeout=900)
    assert output(result) == oracles.openssl_chacha20(KEY, IV, plain)


def test_refusal_has_the_guests_status_and_the_users_names():
    files = {"in": flip(seal(PLAIN), -1), "out": b"precious", "short": b"abc"}
    result = chacha(PDP, "-d -k key -o out in", files=files)
    refuses(result, 1, "chacha: in: damaged")
    assert result.files == files | {"key": KEY_FILE}
    refuses(chacha(PDP, "-k short in", files=files), 2, "chacha: short: key is too short")


def test_early_refusal_of_a_long_input():
    refuses(chacha(PDP, "-d -k key", flip(seal(noise(2**19)), 40)), 1, "wrong key")


def test_warning_is_passed_on():
    complains(chacha(PDP, "-k key", seal(b"")), 0, "already sealed")


def test_failed_read_does_not_pass_for_the_end_of_the_input():
    refuses(chacha(PDP, "-k key ."), 3, ".: is a directory")


def test_file_names_are_only_text():
    files = {f"{AWKWARD}k": KEY_FILE, f"{AWKWARD}i": seal(PLAIN)}
    argv = ["chacha", "-d", "-k", f"{AWKWARD}k", "-o", f"{AWKWARD}o", f"{AWKWARD}i"]
    result = PDP.run(argv, files=files)
    assert output(result) == b""
    assert result.files == files | {f"{AWKWARD}o": PLAIN}


@pytest.mark.parametrize("flag", ["-n", "-c", "-r"])
def test_values_are_only_text(flag):
    argv = ["chacha", "-k", KEY.hex(), "-n", "00" * 8, flag, "8\n" + AWKWARD]
    refuses(PDP.run(argv), 2)


def test_missing_simulator_names_the_install_line(monkeypatch):
    monkeypatch.setenv("SIMH", "/nonexistent/pdp11")
    refuses(chacha(PDP, "-k key"), 3, "install", "simh")


def test_progress_bar_on_a_terminal(tmp_path):
    (tmp_path / "plain").write_bytes(PLAIN)
    terminal, line = pty.openpty()
    termios.tcsetwinsize(line, (24, 80))
    result = crypt(f"--cpu 11/20 -k {KEY.hex()} plain", cwd=tmp_path, stderr=line)
    os.close(line)
    shown = b""
    while not shown.endswith(b"\n"):
        shown += os.read(terminal, 4096)
    os.close(terminal)
    assert b"100%" in shown
    assert unseal(output(result)) == PLAIN


@pytest.mark.requires("Linux's /proc")
def test_no_scratch_file_has_a_name_and_the_simulator_ends_with_the_command():
    process = start(f"--cpu 11/40 -k {KEY.hex()}")
    process.stdin.write(PLAIN)
    process.stdin.flush()
    process.stdout.read(1)
    (simulator,) = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    held = [os.readlink(fd) for fd in Path(f"/proc/{simulator}/fd").iterdir()]
    process.send_signal(signal.SIGTERM)
    complains(finish(process), 3, "interrupted")
    files = [name for name in held if not name.startswith("/dev/pts/")]
    assert len(files) == 3 and all(name.endswith(" (deleted)") for name in files)
    assert not Path(f"/proc/{simulator}").exists()
