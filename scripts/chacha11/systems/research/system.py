"""An edition's entry in the list of systems."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from chacha11.systems.research import store
from chacha11.systems.research.edition import Edition
from chacha11.systems.research.machine import Sandboxes
from chacha11.systems.research.workingcopy import ResearchCopy
from chacha11.systems.system import System, Target


def entry(
    edition: Edition,
    *,
    cpus: tuple[str, ...] = (),
    disks: Callable[[], list[Path]] | None = None,
    notices: tuple[Path, ...] = (),
) -> System:
    """The keywords are a System's."""

    class Copy(ResearchCopy, edition=edition):
        pass

    name, cpu = edition.name, edition.cpus[0]
    return System(
        name=name,
        title=edition.title,
        flag=edition.title.lower(),
        cpus=cpus,
        boots_on=edition.cpus,
        usual_cpu=cpu,
        base=edition.base,
        working_copy=Copy,
        disks=disks or list,
        released=bool(disks),
        notices=notices,
        targets=(Target(name, cpu, "1140"), Target(f"{name}eis", cpu, "eis", usual=False)),
        site=lambda programs: Sandboxes(edition, programs),
        recognise=partial(store.recognise, edition) if disks else lambda *_: None,
    )
