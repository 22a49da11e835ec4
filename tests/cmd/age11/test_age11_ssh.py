"""age11(1) with SSH keys, against Debian's age and ssh-keygen."""

import base64
import hashlib
import re

import pytest

from chacha11.systems.pack.watch import Command, watch
from support import agefiles, sshfiles
from support.agefiles import HOME, PLAIN, age, age_decrypt, b64, encrypted, refuses, stanza
from support.leaks import needs_history
from support.sealing import flip, noise, output
from support.sshfiles import DMR, KEN, PRIVATE, PUTTY, as_saved, made

NATIVE = agefiles.KEN
TAG = b64(hashlib.sha256(KEN.blob).digest()[:4])

on_bsd = pytest.mark.parametrize("machine", ["bsd"], indirect=True)


def run(machine, arguments, stdin=b"", files=None):
    """Under 2.11BSD the usual command, and elsewhere the form that takes SSH keys."""
    name = "age11" if hasattr(machine, "sandbox") else "age11-ssh"
    words = arguments.split() if isinstance(arguments, str) else arguments
    return machine.run([name, *words], stdin, HOME | {"id": KEN.private} | (files or {}))


def to(*recipients, plain=PLAIN):
    return age(*(word for each in recipients for word in ("-r", each)), stdin=plain)


def public_line(point):
    return b"ssh-ed25519 " + base64.b64encode(sshfiles.strings(b"ssh-ed25519", point))


def with_blob(change):
    return sshfiles.armor(PRIVATE, change(KEN.private_blob()))


WRONG_SEED = with_blob(lambda blob: blob.replace(KEN.seed, flip(KEN.seed, 9)))


@pytest.mark.every_kernel
def test_both_ways(machine):
    """The text is longer than a page, which covers the code that read the keys."""
    (private, public), plain = made("-t", "ed25519"), noise(5000)
    files = {"id": private, "id.pub": public}
    ours = output(run(machine, "-R id.pub", plain, files))
    assert age_decrypt(ours, private) == plain
    assert output(run(machine, "-d -i id", to(public.strip(), plain=plain), files)) == plain


@on_bsd
def test_several_of_each_kind_to_age(machine):
    other = sshfiles.Key(noise(32, "bwk"))
    files = {"list": agefiles.DMR.recipient.encode() + b"\n" + other.pub}
    arguments = ["-ea", "-r", DMR.pub.decode(), "-R", "list", "-i", "id", "-i", "key"]
    text = output(run(machine, arguments, PLAIN, files))
    for identity in DMR.private, agefiles.DMR.file, other.private, KEN.private, NATIVE.file:
        assert age_decrypt(text, identity) == PLAIN
    shares = re.findall(rb"(?m)^-> .* (\S{43})$", sshfiles.unarmor(text))
    assert len(set(shares)) == len(shares) == 5


@on_bsd
@pytest.mark.parametrize("case", ["-i other -i key -i id", "-i all", "-i other -i native"])
def test_several_of_each_kind_from_age(machine, case):
    other = sshfiles.Key(noise(32, "bwk")).private
    files = {"other": other, "all": NATIVE.file + other + KEN.private, "native": agefiles.DMR.file}
    binary = to(DMR.bare, agefiles.DMR.recipient, made("-t", "rsa")[1].strip(), KEN.bare)
    assert output(run(machine, f"-d {case}", binary, files)) == PLAIN


@on_bsd
def test_a_whole_authorized_keys(machine):
    rsa, ecdsa = (made("-t", kind)[1] for kind in ("rsa", "ecdsa"))
    stranger = sshfiles.Key(noise(32, "ca"))
    lines = [
        b'# the "staff\n\n',
        rsa.replace(b" AAAA", b" AAAA" + 9000 * b"x"),
        b'command="echo \\"ssh-ed25519 AAAA\\" ' + 3000 * b"y " + b'",no-pty  ' + KEN.pub,
        b'from="10.0.0.1" ' + ecdsa,
        b"no-pty,Cert-Authority " + stranger.pub,
        b"\xef\xbb\xbfagent-forwarding\t" + DMR.pub.replace(b"\n", 2000 * b" z" + b"\r\n"),
    ]
    result = run(machine, "-R keys", PLAIN, {"keys": b"".join(lines)})
    skipped = {"ssh-rsa": 3, "ecdsa-sha2-nistp256": 5, "cert-authority": 6}
    assert result.stderr.splitlines() == [
        f"age11: keys: skipping a key of type {kind}; see line {line}"
        for kind, line in skipped.items()
    ]
    assert result.status == 0 and result.stdout.count(b"\n-> ") == 2
    for key in KEN, DMR:
        assert age_decrypt(result.stdout, key.private) == PLAIN


@on_bsd
def test_a_file_with_no_usable_key(machine):
    result = run(machine, "-R keys", PLAIN, {"keys": made("-t", "rsa")[1]})
    warning, error = result.stderr.splitlines()
    assert "ssh-rsa" in warning and re.search("keys: no key .*; use an Ed25519 key", error)
    assert (result.status, result.stdout) == (2, b"")


@on_bsd
def test_keys_as_they_are_saved(machine):
    """-y shows what was read, and that the secret belongs to it."""
    saved = [*as_saved(DMR.private).values(), DMR._replace(comment=350 * b"c").private]
    files = {f"id{number}": text for number, text in enumerate(saved)}
    shown = output(run(machine, ["-y", *(f"-i{name}" for name in files), "-ikey"], files=files))
    assert shown == (DMR.bare + b"\n") * len(saved) + f"{NATIVE.recipient}\n".encode()
    files = {f"pub{number}": text for number, text in enumerate(as_saved(DMR.pub).values())}
    result = run(machine, [*(f"-R{name}" for name in files), "absent"], files=files)
    refuses(result, 3, "absent: no such file")


BAD_FILES = {
    "RSA": ("-d -i", lambda: made("-t", "rsa")[0], "an RSA key; use an Ed25519 key"),
    "PEM": ("-d -i", lambda: made("-t", "rsa", "-m", "PEM")[0], "an RSA key; use an Ed25519"),
    "PuTTY": ("-d -i", lambda: PUTTY, "a PuTTY key; export it"),
    "passphrase": ("-d -i", lambda: made("-t", "ed25519", "-a1", "-Nsecret")[0], "ssh-keygen -p"),
    "public for private": ("-d -i", lambda: KEN.pub, "a public key, not a private one"),
    "private for public": ("-R", lambda: KEN.private, "a private key, not a public one"),
    "private cut short": ("-d -i", lambda: KEN.private[:300], "cut short; copy it again"),
    "public cut short": ("-R", lambda: DMR.pub + KEN.bare[:-4], "copy it again; see line 2"),
    "one public half": ("-y", lambda: with_blob(lambda blob: flip(blob, 70)), "damaged"),
    "33 entries": ("-y", lambda: NATIVE.file + 16 * KEN.private, "more than 32 keys"),
    "prose": ("-R", lambda: b"Dear Ken,\n", "not a recipient"),
}


@on_bsd
@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_is_named(machine, case):
    flags, content, cause = BAD_FILES[case]
    refuses(run(machine, f"{flags} mine", files={"mine": content()}), 2, "mine: ", cause)


BAD_ARGUMENTS = {
    "unquoted": (["-r", *KEN.bare.decode().split()], "quote its whole line"),
    "RSA": (["-r", "ssh-rsa AAAAB3NzaC1yc2E="], "-r: an RSA key; use an Ed25519 key"),
    "two lines": (["-r", (KEN.pub + DMR.pub).decode()], "two keys run together"),
    "a secret for -r": (["-r", KEN.private.decode()], "-r: a private key"),
    "a secret for -i": (["-d", "-i", KEN.private.decode()], "name the file"),
    "small order": (["-r", public_line(bytes(32)).decode()], "no proper point"),
    "off the curve": (["-r", public_line(b"\2" + bytes(31)).decode()], "no proper point"),
}


@on_bsd
@pytest.mark.parametrize("case", BAD_ARGUMENTS)
def test_a_bad_argument_is_named(machine, case):
    arguments, cause = BAD_ARGUMENTS[case]
    result = run(machine, arguments, PLAIN)
    refuses(result, 2, cause)
    assert "b3Bl" not in result.stderr


@on_bsd
@pytest.mark.parametrize("case", ["-y id", "-e -i id", "-d -i id"])
def test_a_secret_that_is_not_the_public_keys(machine, case):
    refuses(run(machine, case, to(KEN.bare), {"id": WRONG_SEED}), 2, "identity is damaged")


@on_bsd
def test_a_recipient_needs_the_seed_and_the_key_is_kept(machine):
    result = machine.run(["age11", "-R", "id.pub"], PLAIN, {"id.pub": KEN.pub})
    refuses(result, 2, "no seed")
    refuses(run(machine, "-y -o id id"), 2, "would overwrite the key")


def ours(change):
    """A file from age, with a change to the stanza's share and body."""
    return re.sub(rb"(?<=%b )\S+\n\S+" % re.escape(TAG), lambda m: change(m[0]), to(KEN.bare))


DAMAGED = {
    "another's": (lambda: to(DMR.bare), "wrong identity"),
    "body": (lambda: ours(lambda text: text[:44] + b64(noise(32))), "damaged stanza"),
    "share of zero": (lambda: ours(lambda text: b64(bytes(32)) + text[43:]), "damaged stanza"),
    "short share": (lambda: ours(lambda text: b64(noise(31)) + text[43:]), "malformed"),
    "extra argument": (lambda: ours(lambda text: text.replace(b"\n", b" 1\n")), "malformed"),
    "no arguments": (lambda: encrypted(stanza(b"ssh-ed25519 " + TAG)), "wrong identity"),
    "no tag": (lambda: encrypted(stanza(b"ssh-ed25519  " + TAG)), "malformed"),
}


@on_bsd
@pytest.mark.parametrize("case", DAMAGED)
def test_damage(machine, case):
    binary, cause = DAMAGED[case]
    refuses(run(machine, "-d -i id", binary()), 1, cause)


@needs_history
@pytest.mark.parametrize(("recipients", "status", "calls"), [([], 1, 0), ([KEN.bare], 0, 3)])
def test_anothers_stanza_costs_no_arithmetic(programs, recipients, status, calls):
    """One's own takes the map and two X25519s."""
    binary = to(DMR.bare, NATIVE.recipient, *recipients)
    command = Command(["age11-ssh", "-d", "-i", "id"], binary, {"id": KEN.private})
    traced = watch(programs, "eis", command, over=("x25519", "x25519_base", "ed25519_to_x25519"))
    assert traced.result.status == status
    assert (traced.user.pc == traced.program.address("stanza_multiply")).sum() == calls


@pytest.mark.parametrize(
    ("arguments", "status"), [("-d -i id", 2), ("-R keys", 2), ("-d -i key", 1)]
)
def test_a_form_without_them_says_where_they_are(pack_machine, arguments, status):
    files = {"id": KEN.private, "keys": b'from="a b" ' + KEN.pub}
    result = agefiles.age11(pack_machine("11/20", "1120"), arguments, to(KEN.bare), files)
    refuses(result, status, "SSH keys need age11-ssh", "2.11BSD")


def test_the_installed_command_has_them(bsd):
    assert output(bsd.sh("/usr/local/age11 -y", KEN.private)) == KEN.bare + b"\n"
