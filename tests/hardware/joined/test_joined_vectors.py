"""The published vectors, by the real programs in SIMH and the Verilog."""

import pytest

from chacha11.hardware.console import Hardware
from chacha11.systems.pack.mkpack import HARDWARE_FORMS
from support import oracles, vectors
from support.joined import every_kind, joined_chacha, joined_machine, joined_rig
from support.records import check, word
from support.sealing import flip, output

pytestmark = pytest.mark.requires("iverilog")

SEAL, OPEN = 0, 1
ACCEPTED, REJECTED = b"\0", b"\1"

# All of RFC 8439's and XChaCha's, and a random key's for 8, 12 and 20 rounds.
STREAMS = [v for v in vectors.load("chacha") if " TC" not in v.source or " TC8" in v.source]


@pytest.fixture
def board(programs):
    return joined_machine(programs, Hardware("board"))


def counted(data):
    return word(len(data)) + data


@every_kind
def test_chacha_and_xchacha(tmp_path, programs, kind):
    texts = {f"in{n}": vectors.stream_texts(v)[0] for n, v in enumerate(STREAMS)}
    rig = joined_rig(tmp_path, programs, kind, texts)
    with rig.console:
        for n, v in enumerate(STREAMS):
            before = rig.console.usage
            flags = f"-n {v['nonce'].hex()} -c {v.number('counter')} -r {v.number('rounds')} -x"
            printed = rig.ok(f"{HARDWARE_FORMS[kind]} -k {v['key'].hex()} {flags} in{n}")
            assert bytes.fromhex(printed) == vectors.stream_texts(v)[1], v
            assert rig.console.usage.bus_cycles > before.bus_cycles


def test_hchacha_on_the_board(board):
    cases = {
        v.source: (word(v.number("rounds")) + v["key"] + v["input"], v["output"])
        for v in vectors.load("hchacha")
    }
    check(board, "t-hchacha-board", cases)


@pytest.mark.parametrize("kind", ["isa", "isa-pairs"])
@pytest.mark.parametrize("v", vectors.load("hchacha"), ids=str)
def test_hchacha_gives_xchacha_the_published_key(programs, kind, v):
    arguments = f"-k {v['key'].hex()} -n {(v['input'] + bytes(8)).hex()}"
    stream = output(joined_chacha(programs, Hardware(kind), arguments, bytes(64)))
    assert stream == oracles.openssl_chacha20(v["output"], bytes(16), bytes(64))


def test_poly1305_on_the_board(board):
    published = vectors.load("poly1305")
    cases = {v.source: (v["key"] + counted(v["message"]), v["tag"]) for v in published}
    check(board, "t-poly1305-board", cases)


def test_the_aead_on_the_board(board):
    cases = {}
    for v in vectors.load("aead"):
        start = word(len(v["nonce"])) + v["key"] + v["nonce"] + counted(v["aad"])
        opening = word(OPEN) + start + counted(v["ciphertext"])
        cases[v.source, "seal"] = (
            word(SEAL) + start + counted(v["plaintext"]),
            v["ciphertext"] + v["tag"],
        )
        cases[v.source, "open"] = opening + v["tag"], ACCEPTED + v["plaintext"]
        cases[v.source, "forged"] = opening + flip(v["tag"], 0), REJECTED
    check(board, "t-aead-board", cases)
