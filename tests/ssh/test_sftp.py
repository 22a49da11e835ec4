"""OpenSSH's scp and sftp, through sshd11, to sftpd11."""

import os
import re

import pytest

from support.sealing import noise, output
from support.sshrig import ROOT_HOME, USER, USER_HOME

BICENTENNIAL = 205_329_600  # noon in Greenwich


@pytest.fixture(scope="module")
def server(rig):
    with rig.serve() as server:
        yield server


def quiet(done):
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def described(top):
    return {
        path.relative_to(top): (
            path.stat().st_mode,
            path.is_file() and (path.stat().st_mtime, path.read_bytes()),
        )
        for path in top.rglob("*")
    }


def test_a_tree_goes_and_comes_back_with_its_modes_and_times(rig, server, tmp_path):
    sizes = {"empty": 0, "a b/c/'$x*": 8193, "n" * 63: 33_000}
    sizes |= {f"many/{n:060}": n for n in range(15)}
    for number, (name, size) in enumerate(sizes.items()):
        (file := tmp_path / "tree" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(noise(size))
        file.chmod(0o666 if number % 2 else 0o500)
        os.utime(file, (0, BICENTENNIAL + number))
    (tmp_path / "tree/hollow").mkdir(0o700)
    quiet(server.scp("-rp", tmp_path / "tree", f"{USER}@pdp11:copy"))
    there = rig.sh(f"cd {USER_HOME}/copy; ls -l empty; cat nnn*")
    assert re.match(rb"-r-x------ +1 ken +0 Jul  4  1976 empty\n", output(there))
    assert there.stdout.endswith(noise(33_000))
    quiet(server.scp("-rp", f"pdp11:~{USER}/copy", tmp_path / "back"))
    assert described(tmp_path / "back") == described(tmp_path / "tree")
    output(rig.sh(f"rm -rf {USER_HOME}/copy"))


def test_scp_over_a_longer_file_and_by_a_pattern(server, tmp_path):
    for size in 20_000, 5:
        (tmp_path / "over").write_bytes(noise(size))
        quiet(server.scp(tmp_path / "over", "pdp11:~/over.1"))
    quiet(server.scp("pdp11:over.*", tmp_path))
    assert (tmp_path / "over.1").read_bytes() == noise(5)


def test_a_device_in_a_tree_is_passed_over_with_a_complaint(rig, server, tmp_path):
    output(rig.sh("mkdir /mnt/mixed; cd /mnt/mixed; mknod console c 0 0; echo text >plain"))
    done = server.scp("-r", "pdp11:/mnt/mixed", tmp_path)
    assert b"not a regular file" in done.stderr
    assert [path.read_text() for path in (tmp_path / "mixed").iterdir()] == ["text\n"]
    quiet(server.scp("-r", tmp_path / "mixed", "pdp11:/mnt"))  # where the directory is already
    output(rig.sh("rm -r /mnt/mixed"))


def test_sftps_usual_commands(rig, server, tmp_path):
    whole = noise(30_000)
    for name, size in {"whole": 30_000, "part": 9_999, "back": 12_345}.items():
        (tmp_path / name).write_bytes(whole[:size])
    batch = """
        mkdir usual
        cd usual
        pwd
        put -f part file
        reput whole file
        reget file back
        put part other
        put part gone.1
        put part gone.2
        rename gone.2 other
        rm gone.*
        mkdir sub
        rmdir sub
        ln file hard
        ln -s file soft
        chmod 640 file
        chown 3 file
        chgrp 10 soft
        ls -l
        ls -l h*
        df
        df -i
        get soft
    """
    shown = quiet(server.sftp(batch, cwd=tmp_path))
    assert (tmp_path / "back").read_bytes() == (tmp_path / "soft").read_bytes() == whole
    assert f"Remote working directory: {ROOT_HOME}/usual\n" in shown
    line = r"(?m)^-rw-r----- +\S+ bin +staff +30000 \w{3} +\d+ +[\d:]+ (\w+)$"
    assert re.findall(line, shown) == ["file", "hard", "hard"]
    there = output(rig.sh(f"cd {ROOT_HOME}; ls -F usual; df /mnt; rm -r usual")).decode()
    assert there.split()[:4] == ["file", "hard", "other", "soft@"]
    assert re.search(r"capacity\s+(\d+)", shown, re.I)[1] == re.search(r"ra1a +(\d+)", there)[1]


def test_a_user_has_only_a_users_rights(server, tmp_path):
    (tmp_path / "file").write_text("text")
    batch = "-put file /etc/file\n-get /etc/master.passwd\n-chown 0 .\n-rm /etc/group\npwd"
    done = server.sftp(batch, user=USER, cwd=tmp_path)
    assert done.stderr.count(b"Permission denied") == 4
    assert done.stdout.endswith(f"directory: {USER_HOME}\n".encode())


@pytest.mark.parametrize(
    ("name", "words"),
    [("n" * 64, b"over 63 characters"), ("caf\xe9", b"not ASCII")],
    ids=["long", "eighth_bit"],
)
def test_a_name_that_cannot_be_is_refused_with_the_cause(rig, server, tmp_path, name, words):
    (tmp_path / name).write_text("text")
    output(rig.sh("mkdir /mnt/refused"))
    done = server.scp(tmp_path / name, "pdp11:/mnt/refused")
    assert done.returncode == 1 and words in done.stderr
    output(rig.sh("rmdir /mnt/refused"))


@pytest.fixture
def small(rig, tmp_path):
    """A file system of 100 KB on /small."""
    (tmp_path / "small").write_bytes(bytes(100 * 1024))
    with rig.stopped() as bsd:
        bsd.console.command(f"attach rl0 {tmp_path / 'small'}")
    made = rig.sh("mkfs -s 100 /dev/rrl0a && mkdir /small && mount /dev/rl0a /small")
    assert made.status == 0, made.stderr
    yield
    output(rig.sh("umount /dev/rl0a && rmdir /small"))
    with rig.stopped() as bsd:
        bsd.console.command("detach rl0")


def test_a_full_disk_is_reported_and_the_upload_can_be_finished(rig, server, small, tmp_path):
    (tmp_path / "file").write_bytes(whole := noise(60_000))
    output(rig.sh("cat >/small/filler", bytes(60_000)))
    done = server.scp(tmp_path / "file", "pdp11:/small")
    assert done.returncode == 1
    assert done.stderr.count(b"sftpd11: No space left on device\n") == 1
    kept = output(rig.sh("cd /small; rm filler; cat file"))
    assert 0 < len(kept) < len(whole) and whole.startswith(kept)
    quiet(server.sftp("reput file /small/file", cwd=tmp_path))
    assert output(rig.sh("cat /small/file")) == whole


@pytest.mark.parametrize("size", [100_000, pytest.param(10 * 2**20, marks=pytest.mark.slow)])
def test_a_large_file_each_way(rig, server, tmp_path, size):
    (tmp_path / "large").write_bytes(noise(size))
    quiet(server.scp(tmp_path / "large", "pdp11:", timeout=900))
    quiet(server.scp("pdp11:large", tmp_path / "back", timeout=900))
    assert (tmp_path / "back").read_bytes() == noise(size)
    assert output(rig.sh(f"cd {ROOT_HOME}; cat large; rm large")) == noise(size)
