"""The raw magnetic tape drive of V6 and V7. 2.9BSD's kernel has none."""

import io

import pytest

from chacha11.media import magtape
from support import agefiles
from support.agefiles import KEN
from support.older import PLAIN, SEEDED, only
from support.sealing import complains, output, seal, unseal

pytestmark = only("v6", "v7")

EVEN = PLAIN[:-1]  # and so is its sealed form


def with_tape(older, line, image=b""):
    reel, console = older.unix.folder / "reel", older.unix.console
    reel.write_bytes(image)
    console.command("attach tm0 reel")
    result = older.sh(line, files=SEEDED | {"even": EVEN, "id": KEN.file})
    console.command("detach tm0")
    return result, list(magtape.records(io.BytesIO(reel.read_bytes())))


def test_records_are_written_as_tar_writes_them(older):
    result, records = with_tape(older, "t-status chacha -k key even >/dev/rmt0")
    assert output(result) == b"" and unseal(b"".join(records)) == EVEN
    assert {len(record) for record in records[:-1]} == {10_240}


@pytest.mark.parametrize("size", [10_240, 512])
def test_records_are_read_whole(older, size):
    """V6 has only an error for a tape mark, which must not pass for the end."""
    image = magtape.to_tape(seal(EVEN), size)
    result, _ = with_tape(older, "t-status chacha -d -k key -o new /dev/rmt0", image)
    if older.edition.name == "v6":
        complains(result, 3, "/dev/rmt0: i/o error")
        line = "dd if=/dev/rmt0 bs=10240 | t-status chacha -d -k key -o new"
        result, _ = with_tape(older, line, image)
    assert result.statuses == [0] and result.files["new"] == EVEN


def test_the_largest_program_has_room_for_a_record(older):
    result, records = with_tape(older, "t-status age11 -e -i id even >/dev/rmt0")
    assert output(result) == b"" and agefiles.age_decrypt(b"".join(records)) == EVEN


def test_an_odd_length_is_an_error_and_no_crash(older):
    result, _ = with_tape(older, "t-status chacha -k key plain >/dev/rmt0")
    complains(result, 3, "takes no odd length")
