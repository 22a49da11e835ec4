"""The one list of systems."""

from chacha11.systems.bsd211.system import BSD211
from chacha11.systems.pack.system import PACK
from chacha11.systems.research.bsd29 import BSD29
from chacha11.systems.research.v6 import V6
from chacha11.systems.research.v7 import V7
from chacha11.systems.system import System

# With no --system or --cpu, the launcher takes the first, or failing that the last.
SYSTEMS = (BSD211, V6, V7, BSD29, PACK)

CPUS = tuple(sorted({cpu for system in SYSTEMS for cpu in system.cpus}))
BY_FLAG = {system.flag: system for system in SYSTEMS}


def for_cpu(cpu: str) -> System:
    return next(system for system in SYSTEMS if cpu in system.cpus)
