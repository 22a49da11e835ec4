"""Whom sig11 -c believes: the lines of a signers file, beside ssh-keygen's verdict on them."""

import random

import pytest

from support.mutation import mutate
from support.sealing import output
from support.sshfiles import DMR, KEN, NOTE, each_as_file, good, refuses, sig11, ssh_keygen

pytestmark = pytest.mark.parametrize("machine", ["pdp40eis"], indirect=True)

SIGNATURE = KEN.sign(NOTE)
NO_FILE = "sig11: absent: no such file or directory\n"
ELSEWHERE = "may not sign in this namespace"


def check(machine, signers, file="-"):
    return sig11(machine, f"-c sig -k signers {file}", NOTE, {"sig": SIGNATURE, "signers": signers})


def verdicts(machine, texts):
    """For each file, True or the refusal. With nothing to check, sig11 stops once it has a line."""
    answers = each_as_file(machine, "-c sig -k {} absent", texts, {"sig": SIGNATURE})
    return [(status, said) == (3, NO_FILE) or f"{status} {said}" for status, said in answers]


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
    refusal = f"1 the key {ELSEWHERE}; see line 1\n"
    theirs = {each: they_accept(limited(each)) or refusal for each in lists}
    assert 12 < [*theirs.values()].count(True) < len(theirs) - 12
    assert dict(zip(theirs, verdicts(machine, map(limited, theirs)), strict=True)) == theirs


def test_a_line_with_any_other_option_allows_nothing(machine):
    starts = [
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
    ]
    files = [b"dmr " + DMR.pub + start.encode() + b" " + KEN.pub for start in starts]
    refusal = "1 the key's line has an option that is not understood; see line 2\n"
    assert verdicts(machine, files) == [refusal] * len(starts)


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
    refuses(check(machine, hidden, "absent"), 1, words + "; a line ends in CR alone")
    refuses(check(machine, DMR.pub + KEN.bare[:-1]), 1, words, "damaged; see line 2")


def test_no_mutant_escapes_its_namespaces(machine):
    """But one that has lost the whole option, or has it on a line of its own."""
    rng = random.Random(0)
    mutants = [mutate(limited("git"), rng) for _ in range(100)]
    for mutant, verdict in zip(mutants, verdicts(machine, mutants), strict=True):
        if verdict is True:
            assert b'="' not in mutant.rpartition(KEN.bare)[0].split(b"\n")[-1], mutant
        else:
            assert verdict[0] in "12", mutant
