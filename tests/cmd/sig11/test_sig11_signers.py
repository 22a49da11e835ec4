"""Whom sig11 -c believes: the lines of a signers file, beside ssh-keygen's verdict on them."""

import random

import pytest

from support.mutation import mutate
from support.sealing import output
from support.sshfiles import DMR, KEN, NOTE, good, refuses, sig11, ssh_keygen

pytestmark = pytest.mark.parametrize("machine", ["pdp40eis"], indirect=True)

SIGNATURE = KEN.sign(NOTE)
NOT_UNDERSTOOD, ELSEWHERE = "an option that is not understood", "may not sign in this namespace"


def check(machine, signers, file="-"):
    return sig11(machine, f"-c sig -k signers {file}", NOTE, {"sig": SIGNATURE, "signers": signers})


def verdict(machine, signers):
    """With no file to check, sig11 stops just after it has chosen a line."""
    result = check(machine, signers, "absent")
    return result.status == 3 or result.stderr


def they_accept(signers):
    arguments = "-Y", "verify", "-f", "signers", "-I", "ken", "-n", "file", "-s", "sig"
    files = {"sig": SIGNATURE, "signers": signers}
    return bool(ssh_keygen(*arguments, stdin=NOTE, files=files, status=None)[0])


def limited(patterns):
    return b'ken namespaces="%s" ' % patterns.encode() + KEN.pub


def test_patterns_match_as_ssh_keygens_do(machine):
    lists = ["file", "git", "git,file", "file,", ",file", "", "*", "FILE", "fil", "files", "f*e"]
    lists += ["f**", "*l*e*", "*i", "????", "???", "?????", "file*?", "!git", "*,!git", "!file,*"]
    lists += ["*,!f*", "!!file,file", "git, file", "a b,file", r"a\",file", r"fil\e", "*?*?*?*?"]
    rng = random.Random(0)
    lists += ["".join(rng.choices("file**??,!", k=rng.randint(1, 6))) for _ in range(20)]
    theirs = {each: they_accept(limited(each)) for each in lists}
    assert 12 < sum(theirs.values()) < len(lists) - 12
    for each, accepted in theirs.items():
        ours = verdict(machine, limited(each))
        assert ours is True if accepted else ELSEWHERE in ours, each


@pytest.mark.parametrize(
    "start",
    [
        "ken cert-authority",
        'ken valid-after="19700102"',
        'ken valid-before="20380101"',
        "ken no-such-option",
        'ken namespaces="file",cert-authority',
        'ken valid-after="19700102",namespaces="file"',
        'ken namespaces="file",namespaces="file"',
        'ken namespaces="file"x',
        "ken namespaces=file",
        'ken xnamespaces="file"',
        'ken namespaces="file" cert-authority',
        'ken dmr namespaces="file"',
        "Cert-Authority",
        "valid-before=19700102",
        'from="host"',
        'cert-authority namespaces="file"',
        "@revoked",
    ],
)
def test_a_line_with_any_other_option_allows_nothing(machine, start):
    result = check(machine, b"dmr " + DMR.pub + start.encode() + b" " + KEN.pub)
    refuses(result, 1, "signers: ", NOT_UNDERSTOOD, "see line 2")


def test_a_later_line_may_allow_what_earlier_ones_do_not(machine):
    lines = [b"ssh-rsa " + b"A" * 9000 + b" " + KEN.pub, b"# root " + KEN.pub, b"\n", DMR.pub]
    lines += [b"ca cert-authority " + KEN.pub, limited("git"), KEN.bare[:-2] + b"\n"]
    lines += [b'ken,*@research\tNameSpaces="git,f*"\t' + KEN.pub, b"late " + KEN.pub]
    assert output(check(machine, b"".join(lines))) == good(KEN, "ken,*@research")


def test_options_without_principals_still_count(machine):
    assert output(check(machine, b'namespaces="file" ' + KEN.pub)) == good(KEN, "ken@research")
    refuses(check(machine, b'namespaces="git" ' + KEN.pub), 1, ELSEWHERE, "see line 1")


def test_the_signer_is_shown_safely_or_not_at_all(machine):
    assert output(check(machine, b"k\xc3\xa9n\x7f " + KEN.pub)) == good(KEN, r"k\303\251n\177")
    assert output(check(machine, KEN.bare)) == good(KEN, "").replace(b" for ", b"")


def test_an_unknown_key_is_named_before_the_file_is_opened(machine):
    words = f"signers: unknown signer: no line has the key {KEN.fingerprint}"
    refuses(check(machine, DMR.pub, "absent"), 1, words + "\n")
    hidden = DMR.pub.rstrip() + b"\r" + KEN.pub  # only a newline ends a line
    refuses(check(machine, hidden, "absent"), 1, words + "\n")
    refuses(check(machine, DMR.pub + KEN.bare[:-1]), 1, words, "damaged; see line 2")


def test_no_mutant_escapes_its_namespaces(machine):
    """But one that has lost the whole option, which ssh-keygen then reads likewise."""
    rng, line = random.Random(0), limited("git")
    for _ in range(40):
        mutant = mutate(line, rng)
        result = check(machine, mutant, "absent")
        if result.status == 3:
            assert b"namespaces" not in mutant.rpartition(KEN.bare)[0].split(b"\n")[-1], mutant
        else:
            assert result.status in (1, 2)
            refuses(result, result.status, "signers: ")
