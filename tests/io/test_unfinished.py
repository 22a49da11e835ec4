"""An output that is not finished leaves no plaintext on a Unix's disk."""

import shutil
from pathlib import Path

from chacha11.media.archive import Member
from chacha11.systems.bsd211.dialogue import Bsd
from support.older import FILES, PLAIN
from support.sealing import FULL, START, flip
from support.waiting import until_blocked, with_pid

DAMAGED = FILES | {"sealed": flip(FILES["sealed"], START + 4 * FULL + 9)}
del DAMAGED["plain"]
PIECES = [PLAIN[at : at + 32] for at in range(0, len(PLAIN), 512)]


def test_under_the_older_systems(older):
    result = older.sh("chacha -d -k key -o old sealed", files=DAMAGED)
    assert "damaged" in result.stderr and result.files == DAMAGED
    image = older.image()
    assert DAMAGED["sealed"][:32] in image and not any(piece in image for piece in PIECES)


def test_under_2_11bsd(bsd_disk, tmp_path):
    """The sync in the middle has the first of it on the disk."""
    with Bsd(disk := Path(shutil.copy(bsd_disk, tmp_path))) as bsd:
        bsd.put([Member(name, content) for name, content in DAMAGED.items()], "/tmp")
        feed = f"(dd bs={FULL} count=3; {until_blocked('pid')}; sync; cat) <sealed"
        opener = with_pid("pid", "chacha -d -k key -o old")
        assert "damaged" in bsd.shell(f"cd /tmp; {feed} | {opener}; cd /")
        bsd.halt()
    image = disk.read_bytes()
    assert DAMAGED["sealed"][:32] in image and not any(piece in image for piece in PIECES)


def test_a_link_with_a_drafts_name_costs_its_file_nothing(bsd):
    result = bsd.sh("ln -s old .chachadraft0; chacha -d -k key -o new sealed", files=DAMAGED)
    assert (result.status, result.files["old"]) == (1, DAMAGED["old"])
