"""The Seventh Edition, on an RP04."""

from chacha11.host.paths import IMAGE
from chacha11.media.unixfs import layouts
from chacha11.sim.keyboard import BACKSPACE, DELETE, Driver
from chacha11.systems.live.kernel import Tables
from chacha11.systems.pin import BaseImage
from chacha11.systems.research import kernel, manual
from chacha11.systems.research.edition import OURS, Edition, Home
from chacha11.systems.research.system import entry

_USR = 18392 * 512  # where the large partitions begin

EDITION = Edition(
    title="V7",
    base=BaseImage("v7", "V7_IMAGE"),
    cpus=("11/45", "11/70"),
    layout=layouts.V7,
    drive="rp0",
    places={"/": 0, "/usr": _USR},
    home=Home("rp1", (6, 14), blocks=65536, inodes=4096, offset=_USR),
    boot=((b"", "boot"), (b": ", "hp(0,0)unix")),
    setup=(
        "stty -lcase nl0 cr0 tabs erase '\b' kill '\x15'",
        "umask 022; >/etc/mtab; /etc/mount /dev/rp3 /usr",
    ),
    manual=manual.for_man,
    session=IMAGE / "v7/session",
    enter=f"sh {OURS}/session",
    busy=kernel.ready_in_queue,
    driver=Driver(252, BACKSPACE, DELETE, is_unix=True, overflow=258),
    tty_flags=30,
    tables=Tables(buf=24, inode=74),
    tape="tm0",
)

V7 = entry(EDITION, cpus=("11/45",))
