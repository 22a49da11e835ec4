"""The published vectors, read as `make measure` reads them."""

from chacha11.host.vectors import FOLDER, find, load, stream_texts

__all__ = ["FOLDER", "find", "load", "stream_texts"]
