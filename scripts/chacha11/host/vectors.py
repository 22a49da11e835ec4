"""Reads the files in a checkout's vectors/, whose README describes the format."""

import re
from dataclasses import dataclass

from chacha11.host.paths import TREE

FOLDER = TREE / "vectors"


@dataclass(frozen=True)
class Vector:
    """One record. `vector["key"]` is a field's bytes."""

    fields: dict[str, str]

    @property
    def source(self) -> str:
        return self.fields["source"]

    def __str__(self) -> str:
        return self.source

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def __getitem__(self, name: str) -> bytes:
        return bytes.fromhex(self.fields[name])

    def number(self, name: str) -> int:
        return int(self.fields[name])

    def numbers(self, name: str) -> list[int]:
        return [int(number) for number in self.fields[name].split()]

    def words(self, name: str) -> list[int]:
        return [int(word, 16) for word in self.fields[name].split()]


def load(name: str) -> list[Vector]:
    """The records of vectors/NAME.txt, in order."""
    text = re.sub(r"(?m)^#.*\n", "", (FOLDER / f"{name}.txt").read_text())
    records = []
    for paragraph in re.split(r"\n{2,}", re.sub(r"\n +", " ", text).strip()):
        pairs = (line.split("=", 1) for line in paragraph.splitlines())
        records.append(Vector({field.strip(): value.strip() for field, value in pairs}))
    return records


def find(name: str, source: str) -> Vector:
    """The one record of vectors/NAME.txt that comes from `source`."""
    (vector,) = (vector for vector in load(name) if vector.source == source)
    return vector


def stream_texts(vector: Vector) -> tuple[bytes, bytes]:
    """The input and output of a record of chacha.txt."""
    if "keystream" in vector:
        return bytes(len(vector["keystream"])), vector["keystream"]
    return vector["plaintext"], vector["ciphertext"]
