"""sig11's keys, signatures and fingerprints are ssh-keygen's, both ways."""

import pytest

from support.sealing import SEED, SEED_NAME, flip, noise, output
from support.sshfiles import (
    DMR,
    HOME,
    KEN,
    NOTE,
    Key,
    as_saved,
    good,
    made,
    refuses,
    sig11,
    ssh_keygen,
    unarmor,
)

one_machine = pytest.mark.parametrize("machine", ["pdp40eis"], indirect=True)


def their_signature(message, *options, namespace="file", files=HOME):
    arguments = "-Y", "sign", "-f", "id", "-n", namespace, *options
    return ssh_keygen(*arguments, stdin=message, files=files)[0]


@pytest.mark.every_kernel
def test_signing_and_checking(machine):
    signature = output(sig11(machine, "-s -i id", NOTE, pipe=True))
    assert signature == their_signature(NOTE)
    result = sig11(machine, "-c sig -k id.pub", NOTE, {"sig": signature})
    assert output(result) == good(KEN, "ken@research")


def test_a_new_key_signs_and_checks_as_ssh_keygen_does(machine):
    result = machine.run(["sig11", "-g", "-o", "id"], files={SEED_NAME: SEED})
    assert (result.status, result.stdout) == (0, b"")
    assert result.files.pop(SEED_NAME) != SEED
    pair = result.files
    assert pair.keys() == {"id", "id.pub"}
    assert ssh_keygen("-y", "-f", "id", files={"id": pair["id"]})[0] == pair["id.pub"]
    blob = unarmor(pair["id"])
    key = Key(blob[161:193], b"pdp11")
    assert (blob, pair["id.pub"]) == (key.private_blob(blob[98:102]), key.pub)
    assert result.stderr == f"Fingerprint: {key.fingerprint}\n"

    message = noise(5000)
    signature = output(sig11(machine, "-s -i id", message, pair, pipe=True))
    assert signature == their_signature(message, files=pair)
    files = pair | {"sig": signature, "signers": b"pdp " + key.pub, "file": message}
    verify = "-Y", "verify", "-f", "signers", "-I", "pdp", "-n", "file", "-s", "sig"
    said = ssh_keygen(*verify, stdin=message, files=files)[0]
    assert output(sig11(machine, "-c sig -k signers file", files=files)) == said == good(key, "pdp")


def test_a_key_of_ssh_keygens(machine):
    private, public = made("-t", "ed25519")
    files = {"id": private, "id.pub": public}
    assert output(sig11(machine, "-y id", files=files)) == public
    fingerprint = ssh_keygen("-l", "-f", "id.pub", files=files)[0]
    for name in files:
        assert output(sig11(machine, f"-l {name}", files=files)) == fingerprint
    result = sig11(machine, "-s -n git -i id -o sig note", files=files | {"note": NOTE})
    assert output(result) == b""
    assert result.files["sig"] == their_signature(NOTE, namespace="git", files=files)


@pytest.mark.parametrize("algorithm", ["sha256", "sha512"])
def test_either_hash_is_checked(machine, algorithm):
    message = noise(4097)
    files = {"sig": their_signature(message, "-O", f"hashalg={algorithm}")}
    line = "-c sig -k id.pub"
    assert output(sig11(machine, line, message, files, pipe=True)) == good(KEN, "ken@research")
    refuses(sig11(machine, line, flip(message, -1), files), 1, "standard input: bad signature")


@one_machine
@pytest.mark.parametrize("size", [0, 1, 1151, 1152, 1153, 65536 + 1])
def test_any_length(machine, size):
    message = noise(size)
    assert output(sig11(machine, "-s -i id", message)) == their_signature(message)


@pytest.mark.parametrize("machine", ["bsd"], indirect=True)
@pytest.mark.parametrize("size", [1, 2, 3, 40, 255])
def test_a_namespace_of_any_length(machine, size):
    """These end the armor in each way, and 40 fills its last line."""
    namespace = "n" * size
    signature = output(sig11(machine, f"-s -i id -n {namespace}", NOTE))
    assert signature == their_signature(NOTE, namespace=namespace)
    result = sig11(machine, f"-c sig -k id.pub -n {namespace}", NOTE, {"sig": signature})
    assert output(result) == good(KEN, "ken@research", namespace)


@one_machine
@pytest.mark.parametrize("form", as_saved(b""))
def test_files_as_other_systems_save_them(machine, form):
    key = Key(DMR.seed, "Zoë O'Neil 上 č".encode())
    texts = {"id": key.private, "id.pub": key.pub, "sig": key.sign(NOTE)}
    files = {name: as_saved(text)[form] for name, text in texts.items()}
    assert output(sig11(machine, "-y id", files=files)) == key.pub
    shown = r"Zo\303\253 O'Neil \344\270\212 \304\215"
    assert output(sig11(machine, "-c sig -k id.pub", NOTE, files)) == good(key, shown)


@one_machine
def test_a_signature_in_a_long_letter_from_paper_tape(machine):
    before = b"From ken " + b"x" * 5000 + b"\n-----BEGIN PGP MESSAGE-----\n" + 200 * NOTE
    letter = before + KEN.sign(NOTE) + b"-- \n" + 400 * NOTE
    tape = bytes(50) + bytes(byte | 0x80 for byte in letter) + bytes(50)
    result = sig11(machine, "-c - -k id.pub note", tape, {"note": NOTE}, pipe=True)
    assert output(result) == good(KEN, "ken@research")


@one_machine
def test_a_comment_may_be_empty_or_long(machine):
    for comment in b"", b"a long one " * 170 + b".":
        files = {"id": Key(KEN.seed, comment).private}
        theirs = ssh_keygen("-y", "-f", "id", files=files)[0]
        assert output(sig11(machine, "-y -", files["id"], pipe=True)) == theirs


@one_machine
def test_no_comment_can_act_on_a_terminal(machine):
    key = Key(KEN.seed, b"a\x1b[2J\rb\x7f\x9b\t\nssh-ed25519 c")
    shown = sig11(machine, "-l id", files={"id": key.private})
    assert output(shown).endswith(b" a\\033[2J\\015b\\177\\233\t\\012ssh-ed25519 c (ED25519)\n")
    assert output(sig11(machine, "-y id", files={"id": key.private})).count(b"\n") == 1


@one_machine
def test_the_fingerprints_of_an_authorized_keys_file(machine):
    lines = [b"# ours\n\n", KEN.pub, b'command="echo a b",no-pty ' + DMR.pub, b"host " + KEN.bare]
    theirs = ssh_keygen("-l", "-f", "keys", files={"keys": b"".join(lines)})[0]
    lines[2:2] = b"ssh-rsa " + b"A" * 9000 + b"\n", KEN.bare[:-1] + b"\n"
    result = sig11(machine, "-l keys", files={"keys": b"".join(lines)})
    assert (result.status, result.stdout) == (0, theirs)
    rsa, damaged = result.stderr.splitlines()
    assert "RSA" in rsa and rsa.endswith("see line 4")
    assert "damaged" in damaged and damaged.endswith("see line 5")


@one_machine
def test_a_passphrase_does_not_hide_the_fingerprint(machine):
    private, public = made("-t", "ed25519", "-a", "1", "-N", "secret")
    theirs = ssh_keygen("-l", "-f", "id.pub", files={"id.pub": public})[0]
    ours = output(sig11(machine, "-l id", files={"id": private}))
    assert ours == theirs.replace(b"ken@research", b"no comment")
