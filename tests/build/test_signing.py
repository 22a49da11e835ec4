"""`make dist SIGN_KEY=path`. A few bytes stand in for the release, which the guide checks."""

import os
import subprocess
import sys

import pexpect
import pytest

from chacha11.build import command, release
from chacha11.build.release import SIGNATURE, SUMS
from chacha11.host.paths import TREE
from support import checkout

pytestmark = pytest.mark.requires("ssh-keygen")


def new_key(path, kind="ed25519", passphrase=""):
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", passphrase, "-f", path], check=True)
    return path


def verifies(out, key):
    signers = out.with_name("signers")
    signers.write_text("maintainer " + key.with_name(key.name + ".pub").read_text())
    argv = ["ssh-keygen", "-Y", "verify", "-f", signers, "-I", "maintainer", "-n", "file"]
    done = checkout.run([*argv, "-s", out / SIGNATURE], out, (out / SUMS).read_text())
    return done.returncode == 0


def listing(out):
    return {path.name: path.read_bytes() for path in out.iterdir()}


@pytest.fixture
def dist(tmp_path, monkeypatch):
    """Runs the command in tmp_path, and gives its status. `build` makes the release's files."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)

    def dist(key="", build=lambda: {"kit": b"first"}):
        monkeypatch.setenv("SIGN_KEY", str(key))
        monkeypatch.setattr(release, "contents", build)
        return command.main(["dist"])

    return dist


@pytest.mark.parametrize("named", ["-a key; $(b)", "~/-a key; $(b)"])
def test_ssh_keygen_accepts_the_signature(dist, tmp_path, capfd, named):
    key = new_key(tmp_path / "-a key; $(b)")
    assert dist(named) == 0
    assert capfd.readouterr() == (f"dist/{SUMS}\ndist/{SIGNATURE}\ndist/kit\n", "")
    assert verifies(tmp_path / "dist", key)
    assert not verifies(tmp_path / "dist", new_key(tmp_path / "other"))


def test_a_signature_lasts_as_long_as_its_sums(dist, tmp_path):
    key, out = new_key(tmp_path / "key"), tmp_path / "dist"
    assert dist(key) == dist() == 0
    assert verifies(out, key)
    assert dist(key, lambda: {"kit": b"second"}) == 0
    assert verifies(out, key)
    assert dist() == 0
    assert listing(out).keys() == {SUMS, "kit"}


def test_a_key_that_fails_after_the_build_changes_nothing(dist, tmp_path):
    key = new_key(tmp_path / "key")
    assert dist(key) == 0
    before = listing(tmp_path / "dist")
    assert dist(key, lambda: key.unlink() or {"kit": b"second"}) == 2
    assert listing(tmp_path / "dist") == before


def only_public(path):
    new_key(path).with_suffix(".pub").replace(path)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda path: None, "no such file or directory"),
        (os.mkdir, "is a directory"),
        (lambda path: path.touch(0o600), "ssh-keygen cannot sign with it: "),
        (lambda path: new_key(path).chmod(0o644), "ssh-keygen cannot sign with it: "),
        (only_public, "ssh-keygen cannot sign with it: "),
        (lambda path: new_key(path, "ecdsa"), "is ecdsa-sha2-nistp256, and sig11 needs"),
    ],
    ids=["missing", "a directory", "empty", "readable by all", "public", "ECDSA"],
)
def test_a_bad_key_is_refused_before_the_build(dist, tmp_path, capfd, make, complaint):
    make(tmp_path / "key")
    assert dist("key", lambda: pytest.fail("it began to build")) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert line.startswith(f"SIGN_KEY=key: {complaint}")
    assert not (tmp_path / "dist").exists()


@pytest.mark.requires("ssh-agent", "ssh-add")
def test_an_agent_signs_for_a_public_key(dist, tmp_path, monkeypatch):
    key = new_key(tmp_path / "key")
    monkeypatch.setenv("SSH_AUTH_SOCK", "agent")  # a socket's path must be short
    with subprocess.Popen(["ssh-agent", "-D", "-a", "agent"], stdout=subprocess.PIPE) as agent:
        try:
            agent.stdout.readline()
            subprocess.run(["ssh-add", "-q", key], check=True)
            key.unlink()
            assert dist("key.pub") == 0
        finally:
            agent.terminate()
    assert verifies(tmp_path / "dist", key)


def test_a_passphrase_is_asked_for_at_the_terminal(tmp_path):
    key = new_key(tmp_path / "key", passphrase="open sesame")
    script = (
        "from chacha11.build import command, release; release.contents = dict;"
        "raise SystemExit(command.main(['dist']))"
    )
    env = checkout.environment(PYTHONPATH=TREE / "scripts", SIGN_KEY=key, SSH_AUTH_SOCK="")
    with pexpect.spawn(sys.executable, ["-c", script], cwd=tmp_path, env=env) as child:
        for _ in range(2):
            child.expect("passphrase.*: ")
            child.sendline("open sesame")
        child.expect(pexpect.EOF)
    assert child.exitstatus == 0
    assert verifies(tmp_path / "dist", key)


def test_make_passes_the_path_on_as_text(tmp_path):
    path = f"{tmp_path}/it's \"$(shell touch {tmp_path}/a) `touch {tmp_path}/b` $HOME # ;"
    done = checkout.make(TREE, "dist", f"SIGN_KEY={path}")
    assert done.returncode
    assert done.stderr.startswith(f"SIGN_KEY={path}: no such file or directory\n")
    assert not any(tmp_path.iterdir())
