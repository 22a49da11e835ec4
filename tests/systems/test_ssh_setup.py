"""ssh-setup, on our disk; and that the disk comes with no host key and no way in."""

import re

import pytest

from chacha11.systems.bsd211.machine import Sandbox
from support.sealing import dice
from support.sshfiles import ssh_keygen
from support.sshrig import HOST_KEY

SETUP = "/usr/local/lib/chacha/ssh-setup"
LINE = "ssh\tstream\ttcp\tnowait\troot\t/usr/local/sshd11\t/usr/local/sshd11\n"
LOGINS = {"telnet", "shell", "login"}
FILES = "etc/inetd.conf", "etc/services"


@pytest.fixture(scope="module")
def booted(bsd_disk):
    with Sandbox(bsd_disk) as bsd:
        bsd.shell("cp /etc/inetd.conf /etc/services /mnt")
        yield bsd


@pytest.fixture
def fresh(booted):
    booted.shell("cp /mnt/inetd.conf /mnt/services /etc; rm -f /.chachaseed /etc/ssh_host*")
    return booted


@pytest.fixture
def seeded(fresh):
    """The seed is root's, though a script's $HOME is elsewhere."""
    assert fresh.sh("HOME=/ chacha -s", dice(100)).status == 0
    return fresh


def said(bsd, word=""):
    done = bsd.sh(f"{SETUP} {word}")
    assert (done.status, done.stderr) == (0, "")
    return done.stdout.decode()


def services(bsd):
    return set(re.findall(r"(?m)^\w+", bsd.shell("cat /etc/inetd.conf")))


def test_the_disk_has_no_host_key_and_takes_no_login_from_a_network(bsd):
    assert bsd.shell("find / -xdev -name '*host*key*' -print") == ""
    assert "ftp" in services(bsd) and not services(bsd) & {*LOGINS, "ssh"}


def test_with_no_seed_or_as_another_user_nothing_is_changed(fresh):
    before = fresh.get(*FILES)
    for script, status, cause in [
        (SETUP, 1, "chacha -s"),
        (f"{SETUP} on", 1, "root has no seed"),
        (f"{SETUP} of", 2, "usage: "),
        (f"echo {SETUP} off | su nobody", 1, "only root"),
    ]:
        done = fresh.sh(script)
        assert done.status == status and cause in done.stderr
    assert fresh.get(*FILES) == before
    assert "ssh_host" not in fresh.shell("ls /etc")


def test_alone_it_makes_the_key_once_and_only_offers_the_line(seeded):
    before = seeded.get(*FILES)
    first = said(seeded)
    key = seeded.get(HOST_KEY[1:])[HOST_KEY[1:]]
    fingerprint = ssh_keygen("-l", "-f", "key", files={"key": key})[0].split()[1].decode()
    assert fingerprint in first and first.endswith(LINE)
    assert said(seeded) == first
    assert seeded.get(*FILES) == before
    assert seeded.shell(f"ls -l {HOST_KEY}").startswith("-rw-------  1 root")


def test_on_only_and_off_change_just_their_lines(seeded):
    edits = "".join(f" -e 's/^#{name}/{name}/'" for name in LOGINS)
    seeded.shell(f"sed{edits} /mnt/inetd.conf >/etc/inetd.conf")
    conf, ports = seeded.get(*FILES).values()
    usual = services(seeded)
    assert usual > LOGINS
    for _ in range(2):
        assert "SSH is on" in said(seeded, "on")
        assert [*seeded.get(*FILES).values()] == [conf + LINE.encode(), ports + b"ssh\t\t22/tcp\n"]
    assert "SSH is off" in said(seeded, "off")
    assert services(seeded) == usual
    said(seeded, "only")
    assert services(seeded) == (usual - LOGINS) | {"ssh"}
    assert seeded.shell("grep -c sshd11 /etc/inetd.conf") == "1\n"
    assert seeded.shell("ls -l /etc/inetd.conf /etc/services").count("-rw-r--r--") == 2


def test_inetd_is_told_to_read_its_file_again(seeded):
    assert "inetd is not running" in said(seeded, "on")
    stand_in = "trap 'echo told >told; exit' 1; echo >ready; while :; do sleep 1; done"
    script = f"""
        cp /bin/sh inetd; (./inetd loop &) >/dev/null
        until test -f ready; do sleep 1; done
        {SETUP} on
        until test -s told; do sleep 1; done
    """
    done = seeded.sh(script, files={"loop": stand_in.encode()}, timeout=30)
    assert done.files["told"] == b"told\n" and b"not running" not in done.stdout


def test_a_full_disk_loses_nothing(seeded):
    said(seeded)
    before = seeded.get(*FILES)
    done = seeded.sh(f"dd if=/dev/zero of=/full bs=8k; {SETUP} only; s=$?; rm /full; exit $s")
    assert done.status != 0
    assert seeded.get(*FILES) == before
    assert ".new" not in seeded.shell("ls /etc")
