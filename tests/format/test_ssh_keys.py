"""The readers of OpenSSH's key files, by the driver t-sshkey. They are the same in every build."""

import base64
import io
import random
import re

import pytest

from support.mutation import mutate
from support.records import word
from support.sealing import flip, noise, output
from support.sshfiles import (
    DMR,
    ED25519,
    KEN,
    PRIVATE,
    PUTTY,
    Key,
    armor,
    as_saved,
    lengths_at_their_edges,
    made,
    ssh_keygen,
    strings,
)

pytestmark = pytest.mark.parametrize("machine", ["pdp20"], indirect=True)

FILE, LINE = 0, 1
DAMAGED = "the key is damaged or cut short; copy it again"
ADVICE = "; use an Ed25519 key, which sig11 -g makes"


def read(machine, job, texts):
    """For each text, a tuple of what it holds, or a message and any type in brackets."""
    records = b"".join(word(job) + word(len(text)) + text for text in texts)
    answers = io.BytesIO(output(machine.run(["t-sshkey"], records)))

    def string():
        return b"".join(iter(lambda: answers.read(1) or b"\0", b"\0"))

    def answer():
        if answers.read(2) != word(0):
            cause, advice, kind = (string().decode("latin-1") for _ in range(3))
            return cause + (advice and f"; {advice}") + (kind and f" [{kind}]")
        key = answers.read(32)
        if job == FILE:
            return key, answers.read(64), string()
        count = int.from_bytes(answers.read(2), "little")
        return key, *((count, string(), string()) if count else ()), string()

    found = [answer() for _ in texts]
    assert found and not answers.read()
    return found


def held(key):
    return key.public, key.seed + key.public, key.comment


def expect(machine, job, cases):
    assert dict(zip(cases, read(machine, job, list(cases)), strict=True)) == cases


def test_a_private_key_of_ssh_keygens(machine):
    private, public = made("-t", "ed25519")
    [(key, secret, comment)] = read(machine, FILE, [private])
    assert Key(secret[:32], comment).pub == public
    assert secret[32:] == key == Key(secret[:32]).public
    assert ssh_keygen("-y", "-f", "id", files={"id": KEN.private})[0] == KEN.pub


def test_private_keys_with_every_padding_and_digit(machine):
    comments = [*(b"a b c d e f g h i j k l m"[:n] for n in range(25)), "Zoë 鈴木".encode() * 200]
    keys = [Key(noise(32, comment), comment) for comment in comments]
    cases = {key.private: held(key) for key in keys}
    cases |= dict.fromkeys(as_saved(DMR.private).values(), held(DMR))
    cases[armor(PRIVATE, KEN.private_blob(block=16), 64)] = held(KEN)  # as PuTTYgen exports it
    cases[b"Here it is:\n------\n" + KEN.private + b"-- \nken\n"] = held(KEN)
    expect(machine, FILE, cases)


def test_only_the_seed_and_the_comment_can_change_unseen(machine):
    blob = KEN.private_blob()
    seed, comment = blob.index(KEN.seed), blob.index(KEN.comment)
    texts = [armor(PRIVATE, flip(blob, at, 0x10)) for at in range(len(blob))]
    taken = [at for at, got in enumerate(read(machine, FILE, texts)) if isinstance(got, tuple)]
    assert taken == [*range(seed, seed + 32), *range(comment, comment + len(KEN.comment))]


def test_a_private_keys_lengths_and_ends(machine):
    blob = Key(KEN.seed, b"x" * 13).private_blob()  # with no padding for the comment to take
    blobs = [*lengths_at_their_edges(blob, [15, 23, 31, 35, 39, 43, 58, 94, 106, 121, 157, 225])]
    blobs += [*(blob[:size] for size in range(len(blob))), blob + b"\0", blob + bytes(8)]
    texts = [armor(PRIVATE, each) for each in blobs]
    texts += [KEN.private[:size] for size in range(18, len(KEN.private) - 1, 3)]
    assert set(read(machine, FILE, texts)) == {DAMAGED}


def test_base64_is_strict(machine):
    text = Key(KEN.seed, b"x" * 21).private
    start, end = text.split(b"==\n")
    wrong = [start + tail + end for tail in (b"\n", b"=\n", b"===\n", b"=A=\n", b"AAA===\n")]
    wrong.append(start[:-1] + bytes([start[-1] + 1]) + b"==\n" + end)
    at = len(start) - 10  # in the comment, where any digit would do
    others = [bytes([c]) for c in range(256) if not re.match(rb"[A-Za-z0-9+/]", bytes([c]))]
    wrong += [text[:at] + other + text[at + 1 :] for other in others]
    assert set(read(machine, FILE, wrong)) == {DAMAGED}


def test_what_is_no_private_key_is_named(machine):
    rsa, ecdsa = made("-t", "rsa", "-b", "1024"), made("-t", "ecdsa")
    locked = made("-t", "ed25519", "-a", "1", "-N", "secret")[0]
    pem = "an RSA or other key in PEM form" + ADVICE
    public = "a public key, not a private one; use the file without .pub"
    head = KEN.private_blob()[:39]
    cases = {
        rsa[0]: "an RSA key" + ADVICE,
        rsa[0][:200]: "an RSA key" + ADVICE,
        rsa[1]: "an RSA key" + ADVICE,
        made("-t", "rsa", "-b", "1024", "-a", "1", "-N", "secret")[0]: "an RSA key" + ADVICE,
        made("-t", "rsa", "-b", "1024", "-m", "PEM")[0]: "an RSA key" + ADVICE,
        made("-t", "ecdsa", "-m", "PKCS8")[0]: pem,
        made("-t", "ecdsa", "-m", "PKCS8", "-N", "secret")[0]: pem,
        ecdsa[0]: "an ECDSA key" + ADVICE,
        made("-t", "ecdsa", "-m", "PEM")[0]: "an ECDSA key" + ADVICE,
        armor(b"DSA PRIVATE KEY", noise(99)): "a DSA key" + ADVICE,
        armor(PRIVATE, head + strings(strings(b"ssh-dss", noise(99)))): "a DSA key" + ADVICE,
        armor(PRIVATE, head + strings(strings(b"sk-ssh-ed25519@openssh.com"))): "a security key"
        + ADVICE,
        locked: "the key has a passphrase; take that off a copy, with ssh-keygen -p",
        PUTTY: "a PuTTY key; export it from PuTTYgen as an OpenSSH key",
        KEN.pub: public,
        as_saved(KEN.pub)["notepad"]: public,
        KEN.sign(b""): "not an SSH key",
        b"": "not an SSH key",
        noise(300): "not an SSH key",
    }
    expect(machine, FILE, cases)


def test_public_lines(machine):
    quoted = rb'command="echo \"ssh-ed25519 AAAA\" \\ x",no-pty'
    cases = dict.fromkeys(as_saved(DMR.pub).values(), (DMR.public, DMR.comment))
    cases |= {
        KEN.bare: (KEN.public, b""),
        KEN.bare.replace(b" ", b" \t") + b"\t \r\n": (KEN.public, b""),
        KEN.bare + " Zoë \"O'Neil  # 1\n".encode(): (KEN.public, "Zoë \"O'Neil  # 1".encode()),
        KEN.bare + b" " + b"x" * 5000: (KEN.public, b"x" * (598 - len(KEN.bare))),
        quoted + b" " + KEN.pub: (KEN.public, 1, quoted, quoted, KEN.comment),
        b"ssh-admin " + KEN.bare: (KEN.public, 1, b"ssh-admin", b"ssh-admin", b""),
        b'"Ken T" a b="c d" ' + KEN.bare: (KEN.public, 3, b'"Ken T"', b'b="c d"', b""),
        "émile ".encode() + KEN.bare: (KEN.public, 1, "émile".encode(), "émile".encode(), b""),
    }
    cases |= dict.fromkeys([b"", b" \t\r\n", b"# " + KEN.pub, b"  #\n"], "")
    expect(machine, LINE, cases)


def test_what_is_no_public_key_is_named(machine):
    rfc4716 = ssh_keygen("-e", "-f", "id.pub", files={"id.pub": KEN.pub})[0]
    types = {
        "ssh-rsa": "an RSA key",
        "ssh-dss": "a DSA key",
        "ecdsa-sha2-nistp256": "an ECDSA key",
        "sk-ssh-ed25519@openssh.com": "a security key",
        "ssh-ed25519-cert-v01@openssh.com": "a certificate",
        "ssh-ed448": "a key of another type",
        "ssh-ed2551": "a key of another type",
    }
    cases = {
        b"%s%s %s %s" % (options, name.encode(), b"A" * 3000, KEN.pub): f"{cause}{ADVICE} [{name}]"
        for name, cause in types.items()
        for options in (b"", b'from="a b" ')
    }
    cases |= {
        KEN.private: "a private key, not a public one; use its .pub file",
        made("-t", "rsa", "-b", "1024", "-m", "PEM")[0]: "an RSA key" + ADVICE,
        PUTTY: "a PuTTY key; export it from PuTTYgen as an OpenSSH key",
        rfc4716: "a PuTTY or RFC 4716 public key; convert it with ssh-keygen -i",
        b'from="a ' + KEN.pub: "not an SSH key",
        b"hello there\n": "not an SSH key",
    }
    blobs = [*lengths_at_their_edges(KEN.blob, [0, 15]), KEN.blob + b"\0", KEN.blob + bytes(3)]
    cases |= {ED25519 + b" " + base64.b64encode(blob): DAMAGED for blob in blobs}
    cases |= {KEN.bare[:size]: DAMAGED for size in range(len(ED25519), len(KEN.bare))}
    cases |= {KEN.bare + tail: DAMAGED for tail in (b"=", b"A", b"A===", b"ken@research")}
    expect(machine, LINE, cases)


@pytest.mark.parametrize(("job", "text"), [(FILE, KEN.private), (LINE, KEN.pub)], ids=["id", "pub"])
def test_a_mutant_is_refused_or_holds_the_key_that_it_spells(machine, job, text):
    rng = random.Random(job)
    texts = [mutate(text, rng) for _ in range(300)]
    answers = read(machine, job, texts)
    taken = [(each, got) for each, got in zip(texts, answers, strict=True) if type(got) is tuple]
    assert 10 < len(taken) < 200
    for each, (key, *rest) in taken:
        if job == FILE:
            assert key == rest[0][32:] == KEN.public, each
        else:
            assert base64.b64encode(strings(ED25519, key)) in each.replace(b"\0", b""), each
