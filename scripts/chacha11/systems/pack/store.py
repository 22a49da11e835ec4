"""The files of a pack's image, which is read and written whole."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from chacha11.host.files import write_all
from chacha11.media import pack
from chacha11.media.disks import BLOCK, MEDIA, RK05, Medium
from chacha11.media.pack import Pack
from chacha11.media.window import Window
from chacha11.systems.store import Rules, Store, blaming
from chacha11.systems.view import DIRECTORY, File, NoFileError, View

_LARGEST = max(medium.blocks for medium in MEDIA) * BLOCK + (1 << 20)  # with any last track

rules_for = partial(Rules, has_directories=False)
RULES = rules_for("the stand-alone pack", pack.SIZE, pack.BLOCKS)


class _PackView(View):
    """The system's files can be found by their whole names, but are in no directory."""

    def __init__(self, contents: Pack) -> None:
        self._files = {name: File.of(file.data, file.mode) for name, file in contents.files.items()}
        own = {name: self._files[name] for name in contents.user_files()}
        home = DIRECTORY._replace(entries=lambda: own)
        super().__init__(home, home, "on the pack")

    def find(self, name: str, *, follow: bool = True) -> File:
        if name in self._files:
            return self._files[name]
        if any(each.startswith(name.rstrip("/") + "/") for each in self._files):
            raise NoFileError(f"{name}: is a directory only in name; the pack has just one")
        return super().find(name)


class PackStore(Store):
    def __init__(self, disk: Path, medium: Medium = RK05, rules: Rules = RULES) -> None:
        super().__init__(rules)
        self._disk, self._medium = disk, medium

    def view(self) -> View:
        return _PackView(self.load())

    def remove(self, files: Mapping[str, File]) -> None:
        contents = self.load()
        for name in files:
            del contents.files[name]
        self.save(contents)

    def _store(self, files: Mapping[str, File], view: View) -> None:
        contents = self.load()
        for name in files:
            contents.files.pop(name, None)  # one may grow by what a later one shrinks
        for name, file in files.items():
            contents.put(name, b"".join(file.chunks()), file.mode)
        self.save(contents, files.values())

    def load(self) -> Pack:
        with blaming(self._disk):
            return Pack.from_bytes(self._window(self._disk)[0:_LARGEST], self._medium)

    def save(self, contents: Pack, added: Iterable[File] = ()) -> None:
        """Keep what is no part of the pack, such as a list of bad sectors or SIMH 4's footer."""
        old, span = self._window(self._disk), self._medium.span
        new = contents.to_bytes()[span]
        rest = (old[at : at + _LARGEST] for at in range(span.stop, len(old), _LARGEST))
        with self._replacing(self._disk, added) as fd:
            write_all(fd, [old[0 : span.start], new])
            write_all(fd, rest)


def recognise(path: Path, image: Window) -> Store | None:
    if not (medium := pack.medium_of(image[0:_LARGEST])):
        return None
    rules = rules_for(f"the {medium.name.upper()} pack", medium.blocks * BLOCK, medium.blocks)
    return PackStore(path, medium, rules)
