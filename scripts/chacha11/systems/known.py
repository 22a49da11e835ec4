"""The one list of systems."""

from chacha11.systems.bsd211.system import BSD211
from chacha11.systems.pack.system import PACK
from chacha11.systems.system import System

# With no --cpu, the launcher takes the first, or if that cannot be had the last.
SYSTEMS = (BSD211, PACK)

CPUS = tuple(sorted({cpu for system in SYSTEMS for cpu in system.cpus}))


def for_cpu(cpu: str) -> System:
    return next(system for system in SYSTEMS if cpu in system.cpus)
