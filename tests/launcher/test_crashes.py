"""What 2.11BSD's disks hold when the simulator or the launcher is killed."""

import re
import shutil
import signal

import pytest

from chacha11.media.archive import Member
from chacha11.media.bsdfs import directory, free_inodes, inode_place
from chacha11.sim.simh import SimulatorError
from chacha11.systems.bsd211.dialogue import Bsd
from support.checkout import eventually
from support.launching import User, kill
from support.sealing import KEY_FILE, noise, seal

PANIC = "echo 'rootdir/w 1' | adb -k -w /unix /dev/mem; /bin/date"  # / is at an odd address

# `chacha11 put`, killed as it calls a function of `os` for the first time.
KILLED_PUT = """
import os, signal, sys
from chacha11 import cli
setattr(os, sys.argv[1], lambda *_: os.kill(os.getpid(), signal.SIGKILL))
cli.main(["put", "--cpu", "11/73", *sys.argv[2:]])
"""


@pytest.mark.parametrize(
    ("output", "size"),
    [("-o old", 30_000), ("-o new", 5000), (">new", 30_000), ("-o old", 600_000)],
)
def test_a_finished_output_is_on_the_disk(bsd_disk, tmp_path, output, size):
    disk, plain = shutil.copy(bsd_disk, tmp_path / "disk"), noise(size)
    with Bsd(disk) as bsd:
        bsd.put([Member("key", KEY_FILE), Member("in", seal(plain)), Member("old", b"old")])
        bsd.shell("sync")
        with bsd.running() as console:
            console.send(f"chacha -d -k key in {output}; echo 'do''ne'\r")
            console.expect(b"done")
            console.close()  # before SIMH can write out what it holds back
    with Bsd(disk) as bsd:
        name = output[-3:]
        assert bsd.get(name)[name] == plain


@pytest.fixture(scope="module")
def user(bsd_disk, tmp_path_factory):
    user = User(tmp_path_factory.mktemp("crashes"), "11/73")
    (user.folder / "killed.py").write_text(KILLED_PUT)
    for name in "abc":
        (user.folder / name).write_bytes(noise(30_000, name))
    user.do("put", "-", "-o", "a", stdin=b"old")
    return user


@pytest.mark.parametrize("call", ["pwrite", "fsync"])
def test_a_put_that_is_killed_leaves_nothing(user, call):
    assert user.shell(f"exec $PYTHON killed.py {call} -f a b c").returncode == -signal.SIGKILL
    assert user.get("a") == b"old" and "b" not in user.ls()
    assert {path.name for path in (user.data / "211bsd").iterdir()} == {
        "home.dsk",
        "lock",
        "system.dsk",
    }


def test_a_killed_launcher_leaves_no_draft(user):
    with user.at_terminal() as child:
        user.enter(child, "mkdir d; sleep 9999 | chacha -k key -o d/out &")
        eventually(lambda: user.saved("d/.chachadraft0") is not None)
        kill(child)
    assert "\ngone\n" in user.script("rmdir d && echo gone\n")


def test_a_wild_count_of_spare_inodes_is_not_believed(user):
    with (disk := user.data / "211bsd/home.dsk").open("r+b") as file:
        file.seek(1024 + 208)
        file.write((3717).to_bytes(2, "little"))  # as running out of inodes has left it
    user.do("put", "b", "-o", "after")
    image = disk.read_bytes()
    assert image[1024 + 208 + 1] == 0 and directory(image)["after"].inode < 4096


def test_a_damaged_home_is_not_changed_until_run_has_checked_it(user):
    user.do("put", "c", "-o", "doomed")
    image = (disk := user.data / "211bsd/home.dsk").read_bytes()
    at = inode_place(directory(image)["doomed"].inode)
    disk.write_bytes(image := image[:at] + bytes(64) + image[at + 64 :])
    assert "chacha11 run checks it" in user.fails("rm", "file")[1]
    assert user.get("a") == b"old" and disk.read_bytes() == image
    assert b"/home is damaged; checking" in user.attempt("run").stderr
    user.do("rm", "file")
    assert not {"doomed", "file"} & set(user.ls())


def test_a_panic_ends_a_command_at_once(bsd_disk, tmp_path):
    with (
        Bsd(shutil.copy(bsd_disk, tmp_path / "disk")) as bsd,
        pytest.raises(SimulatorError, match=r"has stopped: panic: trap$"),
    ):
        bsd.shell(PANIC)


def test_a_panic_is_an_error_of_run(bsd_disk, tmp_path):
    ending = User(tmp_path, "11/73").fails("run", stdin=f"{PANIC}\n".encode())
    assert ending == (3, "chacha11: 2.11BSD has stopped: panic: trap")


def test_one_file_too_many_loses_none_and_locks_nobody_out(bsd_disk, tmp_path):
    user = User(tmp_path, "11/73")
    names = " ".join(map(str, range(64)))
    fill = f"n='{names}'\nfor d in $n; do mkdir $d; for f in $n; do >$d/$f; done; done\n"
    # The kernel may have a panic of its own when the inodes run out.
    # The last line is typed only when the machine is idle, and so when sync's writes are done.
    assert user.fails("run", stdin=f"{fill}sync\n{PANIC}\n".encode())[0] == 3

    count = "find . -print | wc -l; find lost+found -name '#*' -print | wc -l\n"
    # Of 4,096 inodes, the first and the last belong to no file, and .sync comes and goes.
    assert re.findall(r"  (\d+)\n", user.script(count)) in (["4093", "0"], ["4094", "0"])

    (tmp_path / "new").write_bytes(b"new")
    status, line = user.fails("put", "new")
    assert status == 3 and re.search("/home: .* so many files; remove [12] first", line)
    user.script("rm 0/0 0/1 0/2\n")
    user.do("put", "new")
    assert user.get("new") == b"new"

    # With no inode left for its own file, the session does not keep asking for one.
    folder = user.data / "211bsd"
    (tmp_path / "home.dsk").symlink_to(folder / "home.dsk")
    with Bsd(folder / "system.dsk", "11/73", [f"attach rq1 {tmp_path}/home.dsk"]) as bsd:
        bsd.shell("mount /dev/ra1a /home && cd /home && rm -f lost+found/.sync")
        bsd.shell("for n in a b c d e; do mknod $n c 1 2; done; :")
        bsd.shell("cd / && umount /dev/ra1a")
        bsd.halt()
    assert free_inodes(folder / "home.dsk") == 0
    # Its loop goes round once a second, by the same clock as this sleep.
    assert "begun\nnew" in user.script("echo begun; sleep 3; cat new\n")
