"""Bad signatures, keys and flags each get one line, and no file is lost."""

import random

import pytest

from support.mutation import mutate
from support.sealing import SEED, SEED_NAME, flip, output
from support.sshfiles import (
    DMR,
    HOME,
    KEN,
    NOTE,
    PRIVATE,
    PUTTY,
    SIGNATURE,
    armor,
    as_saved,
    each_as_file,
    good,
    lengths_at_their_edges,
    made,
    refuses,
    sig11,
    ssh_keygen,
    unarmor,
)

pytestmark = pytest.mark.parametrize("machine", ["pdp40eis"], indirect=True)

BLOB = KEN.signature_blob(NOTE)
SEEDED = {SEED_NAME: SEED}
HALVES_DIFFER = armor(PRIVATE, KEN.private_blob().replace(KEN.seed, DMR.seed))


def expect(machine, line, status, cases, files=None):
    """`cases` maps a file to some words of its refusal."""
    answers = each_as_file(machine, line, cases, files)
    for (text, words), (ended, said) in zip(cases.items(), answers, strict=True):
        assert ended == status and words in said, (text, said)


def test_each_length_at_its_edges(machine):
    blobs = lengths_at_their_edges(BLOB, [6, 10, 14, 29, 65, 73, 77, 87, 91, 106])
    cases = {armor(SIGNATURE, blob): "signature" for blob in blobs}
    expect(machine, "-c {} -k id.pub absent", 1, cases)


def test_what_is_wrong_with_a_signature_is_named(machine):
    rsa = {"id": made("-t", "rsa", "-b", "1024")[0]}
    whole = armor(SIGNATURE, BLOB)
    damaged = [armor(SIGNATURE, BLOB[:size]) for size in (0, 9, 10, 33, 64, 70, 80, 110, -1)]
    damaged += [armor(SIGNATURE, BLOB + b"\0"), whole[:-3], whole[:100], whole.replace(b"U1", b"*")]
    cases = dict.fromkeys(damaged, "damaged or cut short")
    cases |= dict.fromkeys([b"", NOTE, KEN.pub, KEN.private], "not an SSH signature")
    cases |= {
        ssh_keygen("-Y", "sign", "-f", "id", "-n", "file", files=rsa)[0]: "an RSA key; only an Ed",
        armor(SIGNATURE, flip(BLOB, 9, 3)): "a later version",
        KEN.sign(NOTE, hash=b"sha384"): "not sha256 or sha512",
        KEN.sign(NOTE, namespace=b"git"): 'wrong namespace: it was signed for "git"; see -n',
        KEN.sign(NOTE, namespace=b"file\0"): r'"file\000"',
        KEN.sign(NOTE, namespace=b"File"): '"File"',
        KEN.sign(NOTE, namespace=b""): '""',
        KEN.sign(NOTE, namespace=b"\x9b" * 1900): '"' + r"\233" * 40 + '"',
    }
    expect(machine, "-c {} -k id.pub absent", 1, cases)


def test_what_is_well_formed_must_still_be_true(machine):
    forged = [
        flip(BLOB, -64),
        flip(BLOB, -2),
        BLOB.replace(b"sha512", b"sha256"),
        DMR.signature_blob(NOTE).replace(DMR.public, KEN.public),
        KEN.signature_blob(NOTE, b"mail").replace(b"mail", b"file"),
    ]
    cases = {armor(SIGNATURE, blob): "note: bad signature" for blob in forged}
    expect(machine, "-c {} -k id.pub note", 1, cases, {"note": NOTE})


def test_the_reserved_field_is_ignored(machine):
    result = sig11(machine, "-c sig -k id.pub", NOTE, {"sig": KEN.sign(NOTE, reserved=b"later")})
    assert output(result) == good(KEN, "ken@research")


def test_a_mutant_passes_only_if_it_is_the_same_signature(machine):
    rng, whole = random.Random(0), armor(SIGNATURE, BLOB)
    mutants = [mutate(whole, rng) for _ in range(60)]
    answers = list(each_as_file(machine, "-c {} -k id.pub note", mutants, {"note": NOTE}))
    assert {status for status, _ in answers} == {0, 1}
    digits = b"".join(whole.splitlines()[1:-1])
    for mutant, (status, _) in zip(mutants, answers, strict=True):
        visible = bytes(c & 0x7F for c in mutant if 0x20 < c & 0x7F < 0x7F)
        assert status or digits in visible, mutant


def test_what_is_wrong_with_a_private_key_is_named(machine):
    head = unarmor(made("-t", "rsa", "-b", "1024")[0])
    cases = {
        armor(PRIVATE, head + bytes(9000)): "an RSA key; use an Ed25519 key",
        b"\r\n \n" + made("-t", "rsa", "-b", "1024", "-m", "PEM")[0]: "an RSA key",
        made("-t", "ed25519", "-a", "1", "-N", "secret")[0]: "passphrase; take that off a copy",
        PUTTY: "a PuTTY key; export it",
        as_saved(KEN.pub)["utf-16"]: "a public key, not a private one",
        KEN.private[:300]: "damaged or cut short",
        HALVES_DIFFER: "two halves differ",
        b"": "not an SSH key",
    }
    for line in "-s -i {} id.pub", "-y {}":
        expect(machine, line, 2, cases)


def test_what_is_wrong_with_a_public_key_is_named(machine):
    cases = {
        made("-t", "ecdsa")[1]: "an ECDSA key; use an Ed25519 key",
        ssh_keygen("-e", "-f", "id.pub", files=HOME)[0]: "convert it with ssh-keygen -i",
        PUTTY: "a PuTTY key",
        KEN.bare[:-5]: "damaged or cut short",
        b"# nobody\n": "not an SSH key",
    }
    expect(machine, "-l {}", 2, cases)
    cases[KEN.private] = "a private key, not a public one"
    expect(machine, "-c sig -k {} absent", 2, cases, {"sig": KEN.sign(NOTE)})


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("", 2, "nothing to do"),
        ("--help", 2, "try -h"),
        ("-s note", 2, "no key; -i"),
        ("-c sig note", 2, "no signers; -k"),
        ("-y", 2, "name the key's file"),
        ("-y -i id id", 2, "too many files"),
        ("-s -i id note note", 2, "too many files"),
        ("-s -c sig -i id", 2, "-c: cannot be combined with -s"),
        ("-c sig -k id.pub -o out", 2, "-o: cannot be combined with -c"),
        ("-c sig -k id.pub -k other", 2, "-k: may be given only once"),
        ("-s -i -", 2, "standard input: cannot be two files at once"),
        ("-s -i absent", 2, "absent: no such file"),
        ("-c sig -k absent", 2, "absent: no such file"),
        ("-c absent -k id.pub", 3, "absent: no such file"),
        ("-s -i id -o old absent", 3, "absent: no such file"),
        ("-s -i bad -o old note", 2, "two halves differ"),
        ("-s -i id -o note note", 2, "input and output are the same file"),
        ("-s -i id -o id note", 2, "would overwrite a key"),
        ("-s -i id -o id.pub note", 2, "would overwrite a key"),
        ("-y -o other id", 2, "would overwrite a key"),
        (f"-s -i id -o {SEED_NAME} note", 2, "would overwrite the seed"),
        ("-g", 2, "name the key's file"),
        ("-g -o -", 2, "needs a file's name"),
        ("-g -o old", 2, "old: already exists"),
        ("-g half", 2, "half.pub: already exists"),
    ],
)
def test_a_mistake_changes_no_file(machine, line, status, words):
    files = {"note": NOTE, "sig": KEN.sign(NOTE), "old": b"precious", "half.pub": DMR.pub}
    files |= SEEDED | {"bad": HALVES_DIFFER, "other": as_saved(DMR.private)["utf-16"]}
    result = sig11(machine, line, KEN.private, files)
    refuses(result, status, words)
    assert result.files == HOME | files


def test_no_key_is_made_without_a_seed(machine):
    result = sig11(machine, "-g new")
    refuses(result, 2, "no seed")
    assert result.files == HOME


def test_a_private_key_goes_if_its_public_one_cannot_be_written(machine):
    result = sig11(machine, "-g " + "n" * 62, files=SEEDED)
    refuses(result, 3, "n.pub: ")
    assert result.files.keys() == {*HOME, SEED_NAME}


def test_an_old_signature_is_replaced(machine):
    result = sig11(machine, "-s -i id -o sig", NOTE, {"sig": DMR.sign(b"")})
    assert result.files["sig"] == KEN.sign(NOTE)
