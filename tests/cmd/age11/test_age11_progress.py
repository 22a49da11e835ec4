"""What age11 shows at a terminal while it computes."""

import re

from support import seats
from support.agefiles import BWK, DMR, KEN, age, age_decrypt
from support.sealing import SEED, SEED_NAME
from support.seats import at

seat = seats.seat

FILES = {"key": KEN.file, "plain": b"dawn\n", SEED_NAME: SEED}
SHARED, PUBLIC = "computing" + 16 * "." + "\n", "computing" + 6 * "." + "\n"


@at("pack-56k", "211bsd", "v6")
def test_each_multiplication_is_a_line_of_dots(seat):
    assert seat.visit("age11 -y key", FILES).shown == f"{PUBLIC}{KEN.recipient}\n"
    assert seat.visit(f"age11 -r {KEN.recipient} -o out plain", FILES).shown == SHARED + PUBLIC
    letter = age("-r", KEN.recipient, stdin=b"dawn\n")
    assert seat.visit("age11 -d -i key in", FILES | {"in": letter}).shown.endswith(
        f"{SHARED}dawn\n"
    )


@at("pack-56k")
def test_none_lies_amid_armor(seat):
    recipients = "".join(f"{each.recipient}\n" for each in (KEN, DMR, BWK) * 2).encode()
    shown = seat.visit("age11 -R all plain", FILES | {"all": recipients}).shown
    dots, armor = re.fullmatch(r"(?s)((?:computing\.+\n)+)(.*)", shown).groups()
    assert dots.startswith(SHARED + PUBLIC)
    assert age_decrypt(armor.encode()) == b"dawn\n"


@at("pack-56k")
def test_an_interrupt_finishes_the_line(seat):
    line = f"age11 -r {KEN.recipient} -o out plain"
    visit = seat.visit(line, FILES, ("computing.", seat.interrupt))
    assert visit.shown.endswith("\nage11: interrupted\n") and "out" not in visit.files
