"""Key files, for programs that use `chacha11.crypt`."""

from chacha11.host.keys import generate, load, parse

__all__ = ["generate", "load", "parse"]
