"""Bring what `make install` writes up to date, but for what the user has installed."""

from collections.abc import Mapping, Sequence

from chacha11.host.stdio import note
from chacha11.media.archive import EPOCH, Member
from chacha11.systems.bsd211 import delivery, screen, sourcetree
from chacha11.systems.bsd211.delivery import Delivery, Record, digest
from chacha11.systems.bsd211.dialogue import Bsd

HOME = "usr/local/lib/chacha"
MADE = f"{HOME}/installed"  # by `make install`: what sum(1) says of each file

_WHATIS = "usr/local/man/whatis"

_ARCHIVE_MAGIC = b"!<arch>\n"
_ARCHIVE_HEADER, _ARCHIVE_DATE, _ARCHIVE_SIZE = 60, slice(16, 28), slice(48, 58)


def upgrade(bsd: Bsd, wanted: Sequence[Member], present: Mapping[str, Member]) -> bool:
    """Install those that are missing or differ, and tell whether there were any.

    `present` is what the disk has of them, and of HOME.
    """
    record = Record.read(present.get(f"{HOME}/{delivery.RECORD}"))
    sums = record.sums | {file.name: digest(file.content) for file in wanted}
    changes, kept, replaced = Delivery("programs", HOME, record, sums), [], []
    for ours in wanted:
        name, theirs = ours.name, present.get(ours.name)
        is_news = sums[name] != record.sums.get(name)
        if not theirs:
            changes.files.append(ours)
        elif name == _WHATIS:
            if (merged := _merged(theirs.content, ours.content, is_news)) != theirs.content:
                changes.files.append(theirs._replace(content=merged))
        elif (content := undated(theirs.content)) == ours.content or record.is_ours(name, content):
            if (content, theirs.mode) != (ours.content, ours.mode):
                changes.files.append(ours)
        elif _made_here(theirs, present.get(MADE)):
            kept += [f"/{name}"] * is_news
        elif not name.startswith(f"{screen.SHARED}/"):
            changes.files.append(ours)
            replaced += [f"/{name}"] * (name in record.sums)

    if changes.files or Record(sums) != record:
        changes.make(bsd)
    if kept:
        note(
            f"kept your own {delivery.some(kept)};"
            f" to take in what is new, make install in /{sourcetree.HOME}"
        )
    if replaced:
        note(f"replaced {delivery.some(replaced)}: changed, and not by make install")
    return bool(changes.files)


def bsd_sum(content: bytes) -> str:
    """What sum(1) prints: a checksum, and the size in KB."""
    check = 0
    for byte in content:
        check = ((check >> 1 | check << 15) + byte) & 0xFFFF
    return f"{check:05}{-(-len(content) // 1024):6}"


def _made_here(file: Member, made: Member | None) -> bool:
    line = f"{bsd_sum(file.content)} /{file.name}".encode()
    return bool(made and line in made.content.splitlines())


def _merged(theirs: bytes, ours: bytes, is_news: bool) -> bytes:
    """The database of apropos(1), with an entry for each of our pages, and all its others."""

    def page(entry: bytes) -> bytes:
        return entry.partition(b" - ")[0]

    entries = theirs.splitlines()
    pages = set(map(page, entries))
    new = {
        page(entry): entry
        for entry in ours.splitlines()
        if page(entry) not in pages or (is_news and entry not in entries)
    }
    if not new:
        return theirs
    entries = [*new.values(), *(entry for entry in entries if page(entry) not in new)]
    return b"".join(entry + b"\n" for entry in sorted(entries))


def undated(content: bytes) -> bytes:
    """A library's members all get one date, just after the file's, or ld asks for ranlib."""
    if not content.startswith(_ARCHIVE_MAGIC):
        return content
    result, at = bytearray(content), len(_ARCHIVE_MAGIC)
    while at + _ARCHIVE_HEADER <= len(result):
        header = memoryview(result)[at : at + _ARCHIVE_HEADER]
        if not (size := bytes(header[_ARCHIVE_SIZE]).strip()).isdigit():
            break
        header[_ARCHIVE_DATE] = b"%-12d" % (EPOCH + 1)
        at += _ARCHIVE_HEADER + int(size) + int(size) % 2
    return bytes(result)
