"""What a Unix has yet to write, from its kernel's tables, while the simulator is at `sim>`.

A file system is up to date if none of its buffers is delayed or busy, and none of its inodes in
memory is locked or changed. Every session syncs once a second, so one that is left alone soon is.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from chacha11.sim.simh import Console
from chacha11.systems.live.wire import State
from chacha11.systems.unixtty import extent

_BUSY_OR_DELAYED = 0o10 | 0o1000  # in a buffer's first word
_LOCKED = 1  # in an inode's flags
_FOR_WRITING = 2  # in an open file's first word
_NO_DEVICE = 0o177777


@dataclass(frozen=True)
class Tables:
    """The size of each kind of entry, and the offsets of its fields."""

    buf: int
    inode: int
    file: int = 8
    b_dev: int = 10
    i_flag: int = 0
    i_dev: int = 2  # the inode's number follows
    f_count: int = 1  # a byte
    f_inode: int = 2
    changed: int = 0o102  # flags of an inode: IUPD and ICHG
    keeps_flags: bool = False  # once it has written an inode


@dataclass(frozen=True)
class Kernel:
    """`places` has the mount point of each device but the root's; any other counts as `rest`.

    If it keeps the flags of an inode, `is_saved` is asked. That gets the place, the inode's number,
    and what follows that in memory.
    """

    tables: Tables
    variables: Mapping[str, int]
    places: Mapping[int, str]
    rest: str = ""
    is_saved: Callable[[str, int, bytes], bool] = lambda *_: False

    def state(self, console: Console) -> State:
        tables = self.tables
        places = {console.examine(f"{self.variables['_rootdev']:o}"): "/", **self.places}
        places[_NO_DEVICE] = ""

        def place(entry: bytes, at: int) -> str:
            return places.get(_word(entry, at), self.rest)

        def entries(name: str, size: int) -> Iterator[tuple[int, bytes]]:
            table = extent(self.variables, name)
            data = console.memory(table.start, table.stop - table.start)
            return ((table.start + at, data[at : at + size]) for at in range(0, len(data), size))

        unwritten = {
            place(buffer, tables.b_dev)
            for _, buffer in entries("_buf", tables.buf)
            if _word(buffer, 0) & _BUSY_OR_DELAYED
        }
        identities = {}
        for address, inode in entries("_inode", tables.inode):
            where, number = place(inode, tables.i_dev), _word(inode, tables.i_dev + 2)
            identities[address] = where, number
            flags = _word(inode, tables.i_flag)
            changed = bool(flags & tables.changed)
            if changed and tables.keeps_flags:
                changed = not self.is_saved(where, number, inode[tables.i_dev + 4 :])
            if changed or flags & _LOCKED:
                unwritten.add(where)
        written = (
            _word(file, tables.f_inode)
            for _, file in entries("_file", tables.file)
            if file[tables.f_count] and file[0] & _FOR_WRITING
        )
        return State(sorted(unwritten), [identities[at] for at in written if at in identities])


def _word(entry: bytes, at: int) -> int:
    return int.from_bytes(entry[at : at + 2], "little")
