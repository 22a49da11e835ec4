"""Bring /usr/src/chacha11 up to date, around the user's changes."""

import itertools
import posixpath
from collections.abc import Mapping, Sequence

from chacha11.host.stdio import note
from chacha11.media.archive import Member
from chacha11.systems.bsd211 import delivery
from chacha11.systems.bsd211.delivery import Delivery, Record, digest
from chacha11.systems.bsd211.dialogue import Bsd

HOME = "usr/src/chacha11"

_SUMS = "obj/sums"
_AMPLE_KB = 6000


def upgrade(bsd: Bsd, sources: Mapping[str, bytes], record: Record) -> bool:
    """`sources` are by their paths in the tree. Tells whether any was new to `record`.

    Only those are looked at, so this costs nothing from one release to the next.
    """
    sums = {name: digest(content) for name, content in sources.items()}
    news = sorted({name for name, _ in (sums.items() ^ record.sums.items()) | record.begun})
    if not news:
        return False
    tops = {name.split("/")[0] if "/" in name else f"{name}*" for name in news}
    found = delivery.read(bsd, (f"{HOME}/{top}" for top in sorted(tops)))
    present = {name.removeprefix(f"{HOME}/"): file.content for name, file in found.items()}
    dropped = _folders(record.sums) - _folders(present)

    changes, kept = Delivery("sources", HOME, record, sums, dated_now=True), []
    for name in news:
        theirs, ours = present.get(name), sources.get(name)
        if posixpath.dirname(name) in dropped:
            continue  # to make that folder again could break the build
        untouched = name not in record.sums if theirs is None else record.is_ours(name, theirs)
        beside = _beside(name, present, record)
        if ours is not None and ours != theirs:
            changes.files.append(Member(f"{HOME}/{name if untouched else beside}", ours))
        if ours == theirs or untouched:
            gone = [beside, name] if ours is None else [beside]
            changes.removals += [f"{HOME}/{each}" for each in gone if each in present]
        else:
            kept.append(f"{name} ({'no longer used' if ours is None else f'see {beside}'})")

    bsd.shell(f"rm -rf /{HOME}/obj/* /{HOME}/bin/*; :")  # they are out of date
    changes.make(bsd)
    if kept:
        note(f"/{HOME} has new sources; kept your changes to {delivery.some(kept)}")
    return True


def provide_objects(bsd: Bsd, made: Sequence[Member]) -> None:
    """What make would make of our sources, if there is ample room. It tells the user's changes by
    obj/sums, and without that file trusts none of the others."""
    free, _, _, inodes, _, _ = bsd.shell(f"df -i /{HOME}/.").split()[-6:]
    if made and int(free) > _AMPLE_KB and int(inodes) > 2 * len(made):
        bsd.put([member for member in made if member.name != _SUMS], f"/{HOME}")
        bsd.shell("sync")
        bsd.put([member for member in made if member.name == _SUMS], f"/{HOME}")


def _folders(names: Mapping[str, object]) -> set[str]:
    return {posixpath.dirname(name) for name in names} - {""}


def _beside(name: str, present: Mapping[str, bytes], record: Record) -> str:
    """NAME.new, unless that is a file of the user's."""
    names = (f"{name}.new{number or ''}" for number in itertools.count())
    return next(n for n in names if n not in present or record.is_ours(name, present[n]))
