"""The 2.11BSD disk that the programs are built and installed on."""

from chacha11.systems.pin import BaseImage

BASE = BaseImage("211bsd", "BSD_IMAGE")
