"""The "# public key:" line of an identity file saves time, and a wrong one costs only time."""

import pytest

from chacha11.systems.pack.watch import Command, routine, watch
from support.agefiles import (
    BWK,
    DMR,
    KEN,
    PLAIN,
    age11,
    age_decrypt,
    encrypted,
    refuses,
    x25519,
)
from support.leaks import needs_history
from support.sealing import output


def stating(recipient, person=KEN):
    return person._replace(recipient=recipient).file


BARE = f"{KEN.identity}\n".encode()
WRONG = stating(DMR.recipient)
FILES = {
    "another's": WRONG,
    "mistyped": stating(KEN.recipient.replace("k", "q")),
    "not digits": stating("age1" + 58 * "!"),
    "cut short": stating(KEN.recipient[:30]),
    "after the key": BARE + f"# public key: {DMR.recipient}\n".encode(),
    "exchanged": stating(KEN.recipient, DMR) + WRONG,
    "right, after one with none": f"{DMR.identity}\n".encode() + KEN.file,
    "its place taken by a later key": KEN.file + 31 * BWK.file[-75:],
}


@pytest.mark.parametrize("case", FILES)
def test_the_file_opens_whatever_is_stated(machine, case):
    result = age11(machine, "-d -i mine", encrypted(x25519()), {"mine": FILES[case]})
    assert output(result) == PLAIN


def test_stating_a_recipient_opens_nothing_of_theirs(machine):
    result = age11(machine, "-d -i mine", encrypted(x25519(DMR)), {"mine": WRONG})
    refuses(result, 1, "wrong identity")


@pytest.mark.parametrize("case", ["-y mine", "-e -i mine"])
def test_only_decrypting_looks_at_the_line(machine, case):
    written = output(age11(machine, case, PLAIN, {"mine": WRONG}))
    if case.startswith("-y"):
        assert written == f"{KEN.recipient}\n".encode()
    else:
        assert age_decrypt(written) == PLAIN


@needs_history
@pytest.mark.parametrize(
    ("identities", "computed"), [(KEN.file, False), (DMR.file + KEN.file, False), (BARE, True)]
)
def test_a_right_line_saves_the_computing(programs, identities, computed):
    command = Command(["age11", "-d", "-i", "key"], encrypted(x25519()), {"key": identities})
    run = watch(programs, "eis", command, over=("x25519", "x25519_base"))
    assert output(run.result) == PLAIN
    assert computed == any(
        routine(run.program, address) == "keys_public" for address, _ in run.user.tally()
    )
