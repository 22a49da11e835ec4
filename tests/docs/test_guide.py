"""The commands of each page of the guide work, in an empty folder and with no working copy."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from walkthrough import Reader

from chacha11.build.release import SIGNATURE, SUMS
from chacha11.build.signing import SigningKey
from chacha11.host.paths import TREE, cache_dir
from chacha11.media import archive
from chacha11.sim.simh import find_simulator
from chacha11.systems.bsd211 import kit
from chacha11.systems.bsd211.dialogue import TAPE, Bsd
from chacha11.systems.known import BY_FLAG
from support import checkout, netrig, optional, ownbsd, sshrig
from support.laptop import Laptop
from support.launching import User
from support.leaks import needs_history
from support.manuals import fenced

# The systems that each page boots, besides the pack.
PAGES = {
    "seal": ["2.11bsd"],
    "passphrase": ["2.11bsd"],
    "public-keys": ["2.11bsd"],
    "sign": ["2.11bsd"],
    "backup": ["2.11bsd"],
    "line": ["2.11bsd"],
    "paper-tape": [],
    "older-unix": ["v6"],
    "pidp11": [],
    "real-pdp11": [],
    "install": ["2.11bsd", "v7"],
    "programming": ["2.11bsd"],
}


TOOLS = {"line": ["user namespaces"], "public-keys": ["age"]}
TOOLS |= {"sign": ["ssh-keygen"], "install": ["ssh-keygen"]}
NETWORKED = "## From telnet to SSH"  # from here on, that page needs support/netrig.py's disk


def text(name):
    return (TREE / f"docs/{name}.md").read_text()


def sign(release, folder):
    """Give the reader dist/, as a maintainer with a new key would leave it, and `signers`."""
    dist, key = shutil.copytree(release, folder / "dist", copy_function=os.link), folder / "id"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    (dist / SIGNATURE).write_bytes(SigningKey(key).sign((dist / SUMS).read_bytes()))
    key.with_suffix(".pub").rename(folder / "signers")


@pytest.fixture
def reader(programs, tmp_path):
    return Reader(User(tmp_path, None))


@pytest.mark.parametrize("name", PAGES)
def test_page(reader, needs, request, name):
    optional.require(*TOOLS.get(name, []))
    for flag in PAGES[name]:
        needs(BY_FLAG[flag])
    if SIGNATURE in text(name):
        sign(request.getfixturevalue("release"), reader.folder)
    elif "make dist" in text(name):
        (reader.folder / "dist").symlink_to(request.getfixturevalue("release"))
    if "pdp11 own.simh" in text(name):
        ownbsd.prepare(reader.folder, request.getfixturevalue("base_image"))
    reader.follow(text(name))


def give_openssh(reader, *settings, enter=()):
    """With a key and a ~/.ssh in the reader's folder, though OpenSSH itself ignores $HOME."""
    (own := reader.folder / ".ssh").mkdir()
    (own / "config").touch()
    sshrig.new_key(key := own / "id_ed25519")
    files = f"UserKnownHostsFile {own}/known_hosts", "GlobalKnownHostsFile /dev/null"
    options = [f"-o{each}" for each in (*files, "IdentityAgent none", *settings)]
    for name in "ssh", "scp":
        reader.provide(
            name, [*enter, optional.program(name), "-F", own / "config", "-i", key, *options]
        )
    reader.environment |= {"HOME": str(reader.folder), "XDG_CACHE_HOME": str(cache_dir().parent)}


def test_ssh_to_the_working_copy(reader, bsd_disk):
    give_openssh(reader)
    reader.follow(text("ssh").partition(NETWORKED)[0])


def test_the_readmes_ssh(reader, bsd_disk):
    give_openssh(reader, "StrictHostKeyChecking accept-new")
    lines = ["echo attack at dawn > note", "chacha11 put note"]
    lines += fenced("README.md", "sh")[2].splitlines()
    typed = "".join(f"host$ {line}\n" for line in lines)
    reader.follow(f"```console\n{typed}...\nattack at dawn\n```\n")


@pytest.fixture
def network():
    netrig.image()
    with closing(netrig.Network()) as network:
        yield network


def test_from_telnet_to_ssh(network, reader, base_image, tmp_path_factory):
    """On a machine that boots to many users, and on which the kit has been installed."""
    ownbsd.prepare(reader.folder, netrig.image())
    with Bsd(reader.folder / "own.dsk") as bsd:
        bsd.with_tape(f"cd /tmp; tar xf {TAPE}", kit.tar(kit.members(base_image)))
        bsd.shell("sh chacha11-211bsd/install; cd /")
        bsd.put(netrig.OWN_FILES)
        bsd.halt()
    script = reader.folder / "own.simh"
    script.write_text(script.read_text().replace("attach -r ts0 %1", "\n".join(netrig.ETHERNET)))
    reader.provide("pdp11", [*network.enter, find_simulator()])
    give_openssh(reader, f"HostName {netrig.ADDRESS}", enter=network.enter)
    laptop = Laptop(tmp_path_factory.mktemp("laptop"), b"")
    (laptop.home / ".ssh").mkdir()
    with network.serve(laptop.sshd("AuthorizedKeysFile .ssh/authorized_keys")):
        reader.follow(text("ssh").partition(NETWORKED)[2])
    backup = archive.untar((laptop.home / "backup.tar").read_bytes())
    assert [member.name for member in backup] == [".profile", ".login"]
    # ssh-setup's fingerprint, and the one that ssh showed
    first, again = re.findall(r"SHA256:[\w+/]+", reader.seen)[:2]
    assert first == again


@pytest.mark.parametrize("name", ["seal", "passphrase", "public-keys"])
def test_page_without_2_11bsd(reader, name):
    """As it goes for a reader who cannot download that, and so gets the pack."""
    optional.require(*TOOLS.get(name, []))
    page = re.sub(r"chacha11 (run|get|put)\b", r"\g<0> --system pack", text(name))
    reader.follow(re.sub(r"(?m)^# ", "$ ", page))


def test_the_larger_paper_tape_works_as_the_smaller_does(reader, release):
    (reader.folder / "dist").symlink_to(release)
    reader.follow(text("paper-tape").replace("chacha-16k", "chacha-32k"))


@needs_history
def test_changing_the_quarter_round(tmp_path):
    """In a clone with nothing built, which is left as it was."""
    top = checkout.committed(checkout.copy(tmp_path / "clone"))
    reader = Reader(User(top, None))
    reader.environment = checkout.environment(
        MAKEFLAGS=f"PYTHON={sys.executable}", BSD_IMAGE="none", XDG_DATA_HOME=top / "data"
    )
    reader.follow(text("see-the-cipher"))
    status = checkout.run(["git", "status", "--porcelain"], top).stdout.splitlines()
    assert [line for line in status if not re.search(r"__pycache__/$|~$| bin/$", line)] == []


@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("host$ echo one\ntwo", "printed"),
        ("host$ echo unmentioned", "printed"),
        ("host$ false", "failed"),
        ("host$ true\n$ ls", "ended early"),
        ("host$ chacha11 run --system pack\n...\n$ chacha -d -k key file", "not a sealed file"),
    ],
    ids=["other output", "more output", "status", "no machine", "error on the machine"],
)
def test_a_page_that_is_wrong_fails(reader, block, complaint):
    with pytest.raises(AssertionError, match=complaint):
        reader.follow(f"```console\n{block}\n```\n")


def test_few_blocks_are_left_unrun():
    """Only `text` is. tests/prim and tests/cmd/age11 run `sh` and `adb`, and `octal` is toggled."""
    run_elsewhere = {
        "see-the-cipher": {"sh", "adb", "console"},
        "public-keys": {"sh"},
        "real-pdp11": {"octal"},
        "ssh": {"console"},
    }
    unrun = []
    for name in {page.stem for page in TREE.glob("docs/*.md")}:
        run = run_elsewhere.get(name, set()) | ({"console", "c"} if name in PAGES else set())
        kinds = re.findall(r"(?ms)^```(\w*)\n.*?^```$", text(name))
        unrun += [kind for kind in kinds if kind not in run]
    assert set(unrun) <= {"text"} and len(unrun) <= 3
