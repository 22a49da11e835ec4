"""2.9BSD, on an RL02."""

from chacha11.media.unixfs import layouts
from chacha11.sim.keyboard import Driver
from chacha11.systems.live.kernel import Tables
from chacha11.systems.pin import BaseImage
from chacha11.systems.research import manual, v7
from chacha11.systems.research.edition import Edition, Home
from chacha11.systems.research.system import entry

EDITION = Edition(
    title="2.9BSD",
    base=BaseImage("29bsd", "BSD29_IMAGE"),
    cpus=("11/34", "11/73"),
    layout=layouts.BSD29,
    drive="rl0",
    places={"/": 0},
    swap="rl1",
    home=Home("rl2", (8, 2), blocks=10220, inodes=2048),  # all but the bad-sector track
    boot=((b": ", "rl(0,0)unix"),),
    # This shell has no job control, so a stopped command would stop it for good.
    setup=(
        "stty susp u dsusp u tabs -ctlecho",
        "umask 022; >/etc/mtab; PATH=:/bin:/usr/bin:/usr/ucb; export PATH",
    ),
    manual=manual.for_man,
    session=v7.EDITION.session,
    enter=v7.EDITION.enter,
    busy=v7.EDITION.busy,
    second_line=True,
    driver=Driver(254, is_unix=True),
    tty_flags=26,
    tables=Tables(buf=26, inode=54, i_dev=4),
)

BSD29 = entry(EDITION, cpus=("11/34",))
