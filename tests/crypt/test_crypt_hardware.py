"""`chacha11 crypt --hardware`: the real binary in SIMH, joined to the Verilog."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from chacha11.crypt import guest
from chacha11.crypt.options import CPUS
from chacha11.hardware import board, isa, tools
from chacha11.hardware.console import JoinedConsole
from chacha11.hardware.icarus import Simulation
from chacha11.host.paths import TREE
from chacha11.sim.simh import SimulatorError
from support import oracles
from support.hostmachine import HostMachine, finish, start
from support.joined import BOARD_FAULTS, every_kind
from support.sealing import (
    KEY,
    KEY_FILE,
    PHRASE,
    armor,
    chacha,
    complains,
    flip,
    noise,
    output,
    refuses,
    seal,
    seal_under,
    unarmor,
    unseal,
    unseal_under,
)
from support.seats import OnHost

pytestmark = [pytest.mark.usefixtures("programs"), pytest.mark.requires("iverilog")]

PLAIN = noise(70)
IV = noise(16)


def pdp(kind, cpu="11/40"):
    return HostMachine("--cpu", cpu, "--hardware", kind)


@every_kind
def test_known_answers(kind):
    assert output(chacha(pdp(kind), "-t")).count(b" ok\n") == 6


@every_kind
def test_making_a_key(kind):
    result = chacha(pdp(kind), "-g new")
    assert output(result) == b"" and len(bytes.fromhex(result.files["new"][:64].decode())) == 32


@every_kind
def test_the_raw_cipher_from_a_pipe(kind):
    printed = output(chacha(pdp(kind), f"-k key -n {IV.hex()} -x", PLAIN, pipe=True))
    assert bytes.fromhex(printed.decode()) == oracles.openssl_chacha20(KEY, IV, PLAIN)


@every_kind
def test_sealing_and_opening_armor_by_name(kind):
    sealing = chacha(pdp(kind), "-k key -a -v -o out in", files={"in": PLAIN})
    assert sealing.status == 0 and "100%" in sealing.stderr
    assert unseal(unarmor(sealing.files["out"])) == PLAIN
    assert output(chacha(pdp(kind), "-d -k key in", files={"in": armor(seal(PLAIN))})) == PLAIN


@every_kind
def test_a_passphrase(tmp_path, kind):
    seat, typed = OnHost(tmp_path, f"--cpu 11/40 --hardware {kind}"), PHRASE + b"\r"
    twice = ("made: ", typed), ("again: ", typed)
    sealing = seat.visit("chacha -p -w 2 -o out in", {"in": PLAIN}, *twice).ended(0)
    assert unseal_under(PHRASE, sealing.files["out"]) == PLAIN
    files = {"in": seal_under(PHRASE, PLAIN, 2)}
    opening = seat.visit("chacha -d -p -o out in", files, ("passphrase: ", typed)).ended(0)
    assert opening.files["out"] == PLAIN


@every_kind
def test_a_refusal_is_the_softwares_word_for_word(kind):
    files = {"in": flip(seal(PLAIN), -1), "out": b"precious"}
    result = chacha(pdp(kind), "-d -k key -o out in", files=files)
    refuses(result, 1, "in: ")
    assert result == chacha(HostMachine("--cpu", "11/40"), "-d -k key -o out in", files=files)
    assert result.files == files | {"key": KEY_FILE}


def test_an_11_20_seals_with_the_board():
    assert unseal(output(chacha(pdp("board", "11/20"), "-k key", PLAIN))) == PLAIN


@pytest.mark.parametrize("cpu", CPUS)
def test_every_model_finds_the_board_and_would_tell_of_its_fault(monkeypatch, cpu):
    monkeypatch.setattr(
        board, "Simulation", lambda files, _: Simulation([*files, BOARD_FAULTS], ["fault=chacha"])
    )
    refuses(chacha(pdp("board", cpu), "-k key", PLAIN), 3, "the board gave a wrong answer")


@pytest.mark.parametrize(("kind", "name"), [("isa", "qrc0"), ("isa-pairs", "addl")])
def test_each_kind_uses_its_own_instructions(monkeypatch, kind, name):
    execute, used = isa.Extension.execute, set()

    def noting(self, word, registers):
        used.add(isa.name(word))
        return execute(self, word, registers)

    monkeypatch.setattr(isa.Extension, "execute", noting)
    with guest.boot("11/73", {}, kind) as machine:
        key = b"".join(machine.run(["-g", "key"], None)) + machine.file("key")
    assert key and used & {"qrc0", "addl"} == {name}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--hardware board", "add --cpu"),
        ("--cpu 11/40 --hardware", "--hardware: needs a value"),
        ("--cpu 11/40 --hardware fpga", "must be board, isa or isa-pairs"),
        ("--cpu 11/40 --hardware=", "must be board, isa or isa-pairs"),
        ("--cpu 11/20 --hardware isa", "needs an 11/40"),
        ("--cpu 11/20 --hardware isa-pairs", "needs an 11/40"),
        ("--cpu 11/40 --hardware board -s", "no seed"),
    ],
)
def test_usage_errors(flags, words):
    refuses(chacha(HostMachine(), f"-k key {flags}"), 2, words)


@pytest.mark.parametrize("flag", ["--h", "--he", "--help", "-h"])
def test_help_keeps_its_abbreviations(flag):
    assert b"--hardware" in output(chacha(HostMachine(), flag))


@every_kind
def test_missing_icarus_names_the_install_line(monkeypatch, kind):
    which = shutil.which
    monkeypatch.setattr(tools.shutil, "which", lambda n: None if "iverilog" in str(n) else which(n))
    refuses(chacha(pdp(kind), "-k key"), 3, "iverilog is missing", "install")


@pytest.mark.parametrize(
    ("flags", "unwanted"), [("", "chacha11.hardware"), ("--hardware board", "numpy")]
)
def test_no_more_is_imported_than_is_needed(flags, unwanted):
    script = f"""
import sys, chacha11.crypt
status = chacha11.crypt.main("--cpu 11/40 -k {KEY.hex()} {flags}".split())
sys.exit(status or {unwanted!r} in sys.modules)
"""
    environment = os.environ | {"PYTHONPATH": str(TREE / "scripts")}
    done = subprocess.run(
        [sys.executable, "-c", script], input=b"", capture_output=True, env=environment
    )
    assert (done.returncode, done.stderr) == (0, b"")


class Clock:
    """Each stop of the simulator takes a second."""

    def __init__(self, monkeypatch):
        self.now, resume = 0, JoinedConsole._resume

        def slowly(console, stop):
            self.now += 1
            resume(console, stop)

        monkeypatch.setattr(JoinedConsole, "_resume", slowly)
        monkeypatch.setattr(guest, "time", self)

    def monotonic(self):
        return self.now


def test_no_time_out_while_the_verilog_works(monkeypatch):
    clock = Clock(monkeypatch)
    with guest.boot("11/40", {}, "isa-pairs") as machine:
        assert b"".join(machine.run(["-t"], None)).count(b" ok\n") == 6
    assert clock.now > 1000


def test_a_time_out_if_nothing_works(monkeypatch):
    Clock(monkeypatch)
    with guest.boot("11/40", {}, "board") as machine:
        machine._command = "cat"  # which is given no end to what it reads
        with pytest.raises(SimulatorError, match="no tape"):
            list(machine.run(["/dev/tty"], None))


@pytest.mark.requires("Linux's /proc")
@every_kind
def test_an_interrupt_leaves_no_process_and_no_file(tmp_path, monkeypatch, kind):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with open("/dev/zero", "rb") as endless:
        process = start(f"--cpu 11/40 --hardware {kind} -k {KEY.hex()}", stdin=endless)
    process.stdout.read(1)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    process.send_signal(signal.SIGTERM)
    complains(finish(process), 3, "interrupted")
    assert len(children) == 2 and not any(Path(f"/proc/{pid}").exists() for pid in children)
    assert not [*tmp_path.iterdir()]
