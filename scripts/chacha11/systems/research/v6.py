"""The Sixth Edition, on an RK05."""

from pathlib import Path

from chacha11.host.files import update
from chacha11.host.paths import IMAGE, build_dir
from chacha11.media.archive import Member
from chacha11.media.unixfs import layouts
from chacha11.sim.keyboard import BACKSPACE, DELETE, Driver
from chacha11.systems import pin
from chacha11.systems.live.kernel import Tables
from chacha11.systems.pin import BaseImage
from chacha11.systems.research import install, kernel, manual
from chacha11.systems.research.disk import Disk
from chacha11.systems.research.edition import OURS, Edition, Home
from chacha11.systems.research.system import entry
from chacha11.systems.unixtty import RAW

_EXTRAS = IMAGE / "v6/disk"

EDITION = Edition(
    title="V6",
    base=BaseImage("v6", "V6_IMAGE"),
    cpus=("11/40", "11/34", "11/45", "11/70"),
    layout=layouts.V6,
    drive="rk0",
    places={"/": 0},
    home=Home("rk1", (0, 1), blocks=4872, inodes=1024),
    switches=0o173030,  # for a single user
    boot=((b"", "unix"),),
    setup=("stty -lcase nl0 cr0 tabs erase \b kill \x15", "cp /dev/null /etc/mtab"),
    manual=manual.as_text,
    session=IMAGE / "v6/session",
    enter=f"sh - <{OURS}/session",
    busy=kernel.ready_in_table,
    driver=Driver(252, BACKSPACE, DELETE, is_unix=True, overflow=257, quoted=b"#@"),
    tty_flags=18,
    tables=Tables(buf=24, inode=32, changed=2, keeps_flags=True),
    raw_modes=RAW,
    sleepers=kernel.events_in_table,
    tape="tm0",
    knows_the_date=False,
    bourne_shell=False,
)


def pristine() -> Path:
    """Today's disk, never to be booted in place. May download the base image."""
    disk = Disk.system(EDITION, pin.read(EDITION.base.ensure()))
    install.upgrade(disk, install.kit(EDITION, install.built(), EDITION.cpus[0]))
    disk.put(Member("/COPYRIGHT", (_EXTRAS / "COPYRIGHT").read_bytes()))
    disk.put(Member("/etc/motd", (_EXTRAS / "motd").read_bytes()))
    # One line: getty is to take the console for a terminal that has lower case, as armor needs.
    disk.put(Member("/etc/ttys", b"180\n"))
    # A simulator's clock starts alike at every boot, and drifts apart only once a second.
    disk.put(Member("/etc/rc", (_EXTRAS / "rc").read_bytes()))
    update(path := build_dir() / "chacha-v6.dsk", disk.image())
    return path


V6 = entry(EDITION, disks=lambda: [pristine()], notices=(_EXTRAS / "COPYRIGHT",))
