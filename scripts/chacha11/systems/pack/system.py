"""The pack's entry in the list of systems."""

from contextlib import nullcontext
from pathlib import Path

from chacha11.build import products
from chacha11.media.disks import MEDIA
from chacha11.systems.pack import mkpack, mktape, store
from chacha11.systems.pack.machine import Packs
from chacha11.systems.pack.workingcopy import PackCopy
from chacha11.systems.system import System, Target

CPUS = ("11/20", "11/40")


def _disks() -> list[Path]:
    products.programs(wanted=[*(medium.name for medium in MEDIA), "tape"])  # in one build
    return [*map(mkpack.disk, MEDIA), *map(mktape.write, mktape.TAPES)]


PACK = System(
    name="pack",
    title="the pack",
    flag="pack",
    cpus=CPUS,
    boots_on=(*CPUS, "11/34", "11/45", "11/70", "11/73"),
    usual_cpu="11/40",
    base=None,
    working_copy=PackCopy,
    disks=_disks,
    notices=(),
    targets=(
        Target("pdp20", "11/20", "1120"),
        Target("pdp40", "11/40", "1140"),
        Target("pdp40eis", "11/40", "eis", usual=False),  # SIMH's 11/40 always has EIS
    ),
    site=lambda programs: nullcontext(Packs(programs)),
    recognise=store.recognise,
)
