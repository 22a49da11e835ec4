"""The module names of release 1.0, which still import, and still run under `python -m`."""

import sys
from importlib.abc import InspectLoader, MetaPathFinder
from importlib.machinery import ModuleSpec

# Each old name, and the modules that now hold its contents: all of one, or the names after a colon.
MOVED = {
    "baseimage": ["systems.bsd211.baseimage"],
    "bench.instruction": ["sim.instruction"],
    "bench.record": ["sim.record"],
    "bench.trace": ["sim.trace", "bench.timing: microseconds"],
    "bench.watch": ["systems.pack.watch"],
    "bsd": ["systems.bsd211.dialogue"],
    "bsdbuild": ["build.onbsd"],
    "bsdfs": ["media.bsdfs"],
    "bsdimage": ["systems.bsd211.mkdisk"],
    "bsdmachine": ["systems.bsd211.machine"],
    "crypt.chunks": ["chunks"],
    "crypt.files": ["streams"],
    "dist": ["build.release"],
    "hostbuild": ["build.onhost"],
    "launcher.onbsd": ["systems.bsd211.workingcopy"],
    "launcher.onpack": ["systems.pack.workingcopy"],
    "launcher.signals": ["signals"],
    "launcher.terminal": ["sim.terminal"],
    "launcher.workingcopy": ["systems.workingcopy"],
    "linkfiles": ["build.linkfiles"],
    "machine": ["sim.machine"],
    "pack": ["media.pack"],
    "packbuild": ["systems.pack.mkpack"],
    "packconsole": ["systems.pack.dialogue"],
    "packmachine": ["systems.pack.machine"],
    "products": ["build.products"],
    "simh": ["sim.simh"],
    "tape": ["media.archive", "media.magtape"],
    "tapeimage": ["launcher.convert"],
}

_PREFIX = "chacha11."


class _Importer(MetaPathFinder, InspectLoader):
    """Writes an old module, on demand, as a few import statements."""

    def find_spec(self, fullname: str, *_: object) -> ModuleSpec | None:
        moved = fullname.startswith(_PREFIX) and fullname.removeprefix(_PREFIX) in MOVED
        return ModuleSpec(fullname, self) if moved else None

    def get_source(self, fullname: str) -> str:
        homes = (home.partition(": ") for home in MOVED[fullname.removeprefix(_PREFIX)])
        lines = [f"from {_PREFIX}{module} import {names or '*'}" for module, _, names in homes]
        return "\n".join([*lines, "if __name__ == '__main__': raise SystemExit(main())"])


def install() -> None:
    sys.meta_path.append(_Importer())
