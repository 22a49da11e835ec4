"""Telling what is stale, by contents and never by dates."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from chacha11.host.files import update


class Stamp:
    """A file of sums: of all that went into some work, by name, and of the files that came out."""

    def __init__(self, path: Path, inputs: Mapping[str, bytes]) -> None:
        self._path = path
        self._now = {name: _sum(content) for name, content in inputs.items()}
        self._before = self._read()

    @property
    def stale(self) -> bool:
        return self._before != self._now

    def changed(self, name: str) -> bool:
        """Every input counts as changed if the files are not as they came out."""
        return self._before.get(name) != self._now.get(name)

    def lost_inputs(self) -> bool:
        return not self._before.keys() <= self._now.keys()

    def record(self, outputs: Iterable[Path]) -> None:
        """Once the work is done. Its files lie in or below the stamp's folder."""
        made = {str(p.relative_to(self._path.parent)): _sum(p.read_bytes()) for p in outputs}
        update(self._path, json.dumps({"inputs": self._now, "outputs": made}, indent=0).encode())

    def _read(self) -> dict[str, str]:
        try:
            record = json.loads(self._path.read_bytes())
            intact = all(
                _sum((self._path.parent / name).read_bytes()) == digest
                for name, digest in record["outputs"].items()
            )
            return dict(record["inputs"]) if intact else {}
        except (FileNotFoundError, ValueError, KeyError):
            return {}


def _sum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
