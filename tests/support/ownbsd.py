"""Somebody's own 2.11BSD: the base image, just as it is published."""

import re

from chacha11.host.paths import IMAGE
from chacha11.systems import pin

ROOT_PATH = "/bin:/sbin:/usr/sbin:/etc:/usr/ucb:/usr/bin:/usr/new"


def prepare(folder, base_image):
    """Then `pdp11 own.simh TAPE`, and a Return, boot it."""
    (folder / "own.dsk").write_bytes(pin.read(base_image))
    machine = (IMAGE / "211bsd/211bsd.ini").read_text()
    rest = "attach rq0 own.dsk\nattach -r ts0 %1\ndeposit tti ==0 time 10000\nboot rq0\nquit\n"
    (folder / "own.simh").write_text(f"set cpu 11/73\n{machine}{rest}")


def snapshot(bsd):
    """The modes, owners and names of all that an installation might touch; and whatis."""
    listing = bsd.shell("ls -ld /usr/*; ls -lAR /usr/local; cat /usr/local/man/whatis")
    entry = r"(?m)^(?:total.*|(d\S+) +\d+ (\w+) +\d+ .{12}|(\S{10} +\d+ \w+ +\d+) .{12})"
    return re.sub(entry, r"\1 \2 \3", listing).splitlines()


def suggested(shown):
    """The commands that an installation says to type."""
    return re.findall(r"(?m)^    (\S.*)", shown)
