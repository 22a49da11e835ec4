"""The man pages can be read on the disk, and their examples work."""

import io
import re

import pytest
from nacl.exceptions import CryptoError

from chacha11.host.paths import SRC
from support.manuals import man_examples
from support.sealing import KEY, KEY_FILE, SEED, SEED_NAME, TEXT, chacha, flip, noise, output, seal


@pytest.mark.parametrize("page", sorted(path.name for path in (SRC / "man").iterdir()))
def test_man_shows_the_whole_page(bsd, page):
    name, section = page.split(".")
    shown = re.sub(r".\x08", "", output(bsd.sh(f"man {section} {name}")).decode())
    headings = re.findall(r'(?m)^\.SH "?([A-Z ]+)', (SRC / "man" / page).read_text())
    assert re.findall(r"(?m)^([A-Z][A-Z ]+)$", shown) == headings
    assert max(len(line) for line in shown.splitlines()) <= 80


def test_chacha_1(bsd):
    script = "set -e\n" + "".join(man_examples("chacha.1"))
    assert b"cat5/chacha.0" in output(bsd.sh(script, files={SEED_NAME: SEED}))


@pytest.mark.parametrize("flags", ["", "-i"], ids=["joint", "split"])
def test_chacha_3(bsd, flags):
    (source,) = man_examples("chacha.3")
    plain = noise(2 * TEXT + 7)
    files = {"unseal.c": source.encode(), "key": KEY_FILE, "bad": flip(seal(plain), -1)}
    script = f"""
        cc {flags} -o unseal unseal.c -lchacha || exit
        cat | ./unseal key || exit
        ./unseal key <bad >part 2>causes; test $? = 1 || exit 1
        for key in absent unseal.c key; do ./unseal $key </dev/null 2>>causes; done; :"""
    result = bsd.sh(script, seal(plain), files)
    assert output(result) == plain
    assert result.files["part"] == plain[: 2 * TEXT]
    causes = rb"wrong key.*\nabsent: .*\nnot a key file\nnot a binary file.*\n"
    assert re.fullmatch(causes, result.files["causes"])


def test_sha256sum_1(bsd):
    assert output(bsd.sh(*man_examples("sha256sum.1"))) == b"/unix: OK\n"


def test_sig11_1(bsd):
    script = "set -e\n" + "".join(man_examples("sig11.1"))
    result = bsd.sh(script, files={SEED_NAME: SEED, "notes": b"Bring the tapes.\n"})
    assert result.status == 0
    assert re.findall(rb'Good "file" signature for (\S+)', result.stdout) == [b"pdp11", b"ken"]


def test_chacha_5(machine):
    (source,) = man_examples("chacha.5")
    names = {}
    exec(source, names)
    plain = noise(TEXT + 7)
    sealed = output(chacha(machine, "-k key", plain))
    assert b"".join(names["unseal"](KEY, io.BytesIO(sealed))) == plain
    with pytest.raises(CryptoError):
        list(names["unseal"](KEY, io.BytesIO(sealed + b"\0")))
