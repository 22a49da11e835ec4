"""2.11BSD's entry in the list of systems."""

from chacha11.host.paths import IMAGE
from chacha11.host.table import BUILDS
from chacha11.systems.bsd211 import baseimage, dialogue, machine, mkdisk, store
from chacha11.systems.bsd211.workingcopy import BsdCopy
from chacha11.systems.system import System, Target

_CPU = dialogue.CPUS[0]

BSD211 = System(
    name="211bsd",
    title="2.11BSD",
    flag="2.11bsd",
    cpus=dialogue.CPUS,
    boots_on=dialogue.CPUS,
    usual_cpu=_CPU,
    base=baseimage.BASE,
    working_copy=BsdCopy,
    disks=lambda: [mkdisk.pristine()],
    notices=(IMAGE / "211bsd/disk/COPYRIGHT",),
    targets=(
        Target("bsd", _CPU, BUILDS[-1]),
        *(Target(f"bsd{build}", _CPU, build, usual=False) for build in BUILDS[:-1]),
    ),
    site=machine.sandbox,
    recognise=store.recognise,
)
