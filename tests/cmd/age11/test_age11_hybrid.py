"""age11(1) with post-quantum keys, against age 1.3 and cryptography's HPKE."""

import re

import pytest

from support import seats, sshfiles
from support.agefiles import (
    CHUNK,
    HOME,
    KEN,
    PLAIN,
    age,
    age11,
    age_decrypt,
    armor,
    encrypted,
    key_bytes,
    refuses,
    x25519,
)
from support.checkout import FIXTURES
from support.hybridfiles import ADA, EVE, Hybrid, stanzas
from support.sealing import SEED, SEED_NAME, chacha, noise, output
from support.seats import at

seat = seats.seat

FILES = {"ada": ADA.file, "ada.pub": ADA.pub, "eve": EVE.file, "eve.pub": EVE.pub}
STORED = {path.name: path.read_bytes() for path in (FIXTURES / "age-hybrid-1").iterdir()}
AGE, KEYGEN = "age-1.3", "age-keygen-1.3"

on_bsd = pytest.mark.parametrize("machine", ["bsd"], indirect=True)


def run(machine, arguments, stdin=b"", files=None, **how):
    return age11(machine, arguments, stdin, FILES | (files or {}), **how)


def identity_in(text):
    return Hybrid(key_bytes(text.split()[-1].decode()))


@on_bsd
def test_a_stored_file_still_opens(machine):
    """age 1.3 made these."""
    assert output(age11(machine, "-d -i identity binary.age", files=STORED)) == STORED["plain"]


def test_the_tests_own_keys_are_as_ages():
    assert STORED["identity"].endswith(identity_in(STORED["identity"]).file)


@on_bsd
@pytest.mark.requires(AGE, KEYGEN)
@pytest.mark.parametrize(("size", "flags", "pipe"), [(CHUNK + 1, [], False), (5000, ["-a"], True)])
def test_both_ways(machine, size, flags, pipe):
    """Each text is longer than a page, which covers the code that read the keys."""
    identity, plain = age("-pq", program=KEYGEN), noise(size)
    files = {"id": identity, "id.pub": age("-y", stdin=identity, program=KEYGEN)}
    ours = output(run(machine, " ".join([*flags, "-R id.pub"]), plain, files, pipe=pipe))
    assert age_decrypt(ours, identity, AGE) == plain
    theirs = age(*flags, "-r", files["id.pub"].strip(), stdin=plain, program=AGE)
    assert output(run(machine, "-d -i id", theirs, files, pipe=pipe)) == plain


@on_bsd
@pytest.mark.requires(AGE)
def test_as_many_as_may_be_both_ways(machine):
    """Identities are not held to the limit on recipients. The header takes several pages."""
    people = [Hybrid(noise(32, number)) for number in range(7)]
    files = {"list": b"".join(each.pub for each in people), "two": EVE.file + KEN.file}
    ours = output(run(machine, f"-e -R list -i eve -r {ADA.recipient.decode()}", PLAIN, files))
    for person in *people, EVE, ADA:
        assert age_decrypt(ours, person.file, AGE) == PLAIN
    theirs = age(
        *(b"-r=" + each.recipient for each in (*people[:2], EVE)), stdin=PLAIN, program=AGE
    )
    assert output(run(machine, "-d -i key -i ada -i two", theirs, files)) == PLAIN


@on_bsd
def test_every_stanza_has_its_own_randomness(machine):
    """Even for one recipient. Both halves of a share show it."""
    first = run(machine, "-R ada.pub -R ada.pub", PLAIN)
    found = stanzas(output(first)) + stanzas(output(run(machine, "-R ada.pub", PLAIN)))
    assert len({half for share, _ in found for half in (share[:-32], share[-32:])}) == 6
    keys = [ADA.file_key(*each) for each in found]
    assert keys[0] == keys[1] != keys[2]
    assert first.files[SEED_NAME] != SEED


@on_bsd
def test_only_a_recipient_needs_the_seed(machine):
    refuses(machine.run(["age11", "-R", "ada.pub"], PLAIN, FILES), 2, "no seed")
    refuses(machine.run(["age11", "-gq"]), 2, "no seed")
    (made,) = stanzas(output(machine.run(["age11", "-e", "-i", "ada"], PLAIN, FILES)))
    assert len(ADA.file_key(*made)) == 16


@on_bsd
@pytest.mark.parametrize("case", ["-g -q -o new", "-qg"])
def test_new_identity(machine, case):
    result = age11(machine, case)
    made = result.files.get("new", result.stdout)
    assert made == identity_in(made).file
    assert (result.status, result.stderr) == (0, f"Public key: {identity_in(made).pub.decode()}")
    assert result.files[SEED_NAME] != SEED


@at("211bsd")
def test_a_terminal_is_shown_only_the_start_of_a_new_recipient(seat):
    def brief(person):
        return f"{person.recipient[:24].decode()}... (age11 -y gives all of it)\n"

    visit = seat.visit("age11 -g -q -o new", HOME)
    made = identity_in(visit.files["new"])
    assert visit.files["new"] == made.file
    assert visit.shown.endswith(f".\nPublic key: {brief(made)}")
    shown = seat.visit("age11 -g -q", HOME).shown
    made = identity_in(shown.encode())
    assert shown.endswith(f".\n# public key: {brief(made)}{made.identity.decode()}\n")
    assert seat.visit("age11 -y ada", FILES).shown.endswith(ADA.pub.decode())


@on_bsd
def test_a_file_with_identities_of_every_kind(machine):
    ssh = sshfiles.KEN
    files = {"all": ADA.file + KEN.file + ssh.private + EVE.identity.lower()}
    shown = output(run(machine, "-y all", files=files))
    assert shown == ADA.pub + f"{KEN.recipient}\n".encode() + ssh.bare + b"\n" + EVE.pub
    for binary in encrypted(x25519()), encrypted(Hybrid(noise(32)).stanza(), EVE.stanza()):
        assert output(run(machine, "-d -i all", armor(binary), files)) == PLAIN


@on_bsd
@pytest.mark.parametrize("identity", ["ada", "key"])
def test_a_file_that_somebody_has_mixed_opens(machine, identity):
    binary = encrypted(ADA.stanza(), x25519())
    assert output(run(machine, f"-d -i {identity}", binary)) == PLAIN


WITHOUT = [("11/20", "1120", "age11"), ("11/40", "eis", "age11"), ("11/40", "1140", "age11-ssh")]


@pytest.mark.parametrize(("cpu", "build", "form"), WITHOUT)
def test_a_form_without_them_skips_their_stanzas(pack_machine, cpu, build, form):
    binary = encrypted(*(ADA.stanza() for _ in range(3)), x25519())
    assert output(pack_machine(cpu, build).run([form, "-d", "-i", "key"], binary, HOME)) == PLAIN


@pytest.mark.parametrize(
    ("arguments", "status"),
    [("-d -i ada", 2), ("-R ada.pub", 2), ("-r age1pq1qqqq", 2), ("-gq new", 2), ("-d -i key", 1)],
)
def test_a_form_without_them_says_where_they_are(pack_machine, arguments, status):
    result = run(pack_machine("11/20", "1120"), arguments, encrypted(ADA.stanza()))
    refuses(result, status, "post-quantum keys need 2.11BSD's age11")
    assert result.files == HOME | FILES


@on_bsd
def test_other_commands_know_an_identity(machine):
    refuses(chacha(machine, "-k identity", files=STORED), 2, "age11", program="chacha")
    result = machine.run(["sig11", "-y", "identity"], files=STORED)
    refuses(result, 2, "identity: ", program="sig11")
    assert not re.search("SECRET|age1pq", result.stderr)


def test_the_installed_command_has_them(bsd):
    assert output(bsd.sh("/usr/local/age11 -y", ADA.identity)) == ADA.pub
