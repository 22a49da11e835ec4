"""Talks to the drivers in src/test/, which answer one record after another."""

import struct

from support.sealing import output


def word(number):
    return struct.pack("<H", number)


def check(machine, driver, cases, **options):
    """`cases` maps a name to a record and the answer that it must get."""
    assert cases
    records = b"".join(record for record, _ in cases.values())
    answers = output(machine.run([driver], records, **options))
    for name, (_, expected) in cases.items():
        assert answers[: len(expected)].hex() == expected.hex(), name
        answers = answers[len(expected) :]
    assert not answers
