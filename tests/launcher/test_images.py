"""--disk, on the released images; and `chacha11 seed`."""

import gzip
import re
import shutil
import signal
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from chacha11.host.paths import TREE
from chacha11.media import bsdfs
from chacha11.media.disks import BLOCK, RK05
from chacha11.sim.machine import SEED_NAME
from chacha11.systems.known import BY_FLAG
from support.launching import Caller, plant, survey
from support.released import ready
from support.sealing import KEY_FILE, noise, seal

SYSTEMS = {"rk05": "pack", "rl02": "pack", "rx01": "pack", "v6": "v6", "211bsd": "2.11bsd"}
FOOTER = b"simh" + noise(508)  # SIMH 4 appends one

# A command, killed as its draft is about to take the image's place.
KILLED = """
import os, signal, sys
from chacha11 import cli
os.fsync = lambda fd: os.kill(os.getpid(), signal.SIGKILL)
cli.main(sys.argv[1:])
"""


def on(*kinds):
    return pytest.mark.parametrize("kind", kinds or SYSTEMS)


@pytest.fixture
def disk(kind, needs, request, tmp_path):
    needs(BY_FLAG[SYSTEMS[kind]])
    for path in request.getfixturevalue("release").glob(f"chacha-{kind}.*"):
        shutil.copy(path, tmp_path)
    (disk := tmp_path / f"chacha-{kind}.dsk").chmod(0o644)
    return disk


@pytest.fixture
def user(disk, tmp_path, monkeypatch, capfdbinary):
    user = Caller(tmp_path, None, monkeypatch, capfdbinary)
    user.choice = user.apart.choice = ["--disk", disk.name]
    yield user
    assert not user.data.exists()


def refuses(user, disk, cause, *args, **options):
    """And leaves the image and its folder as they were."""

    def looks():
        return disk.read_bytes(), disk.stat().st_mode, sorted(disk.parent.iterdir())

    before = looks()
    status, line = user.fails(*args, **options)
    assert status == 3 and re.search(cause, line), line
    assert looks() == before


@on()
def test_files_and_a_seed_reach_the_machine_and_come_back(user, disk, kind):
    plain = noise({"rx01": 5000, "211bsd": 280_000}.get(kind, 40_000))
    plant(user.folder, {"sealed": seal(plain), "gone": noise(3000, "gone")})
    with disk.open("ab") as file:
        file.write(FOOTER)
    size = disk.stat().st_size
    user.do("put", "sealed", "gone")
    assert stat.S_IMODE(disk.stat().st_mode) == 0o644
    assert b"now holds a secret" in user.attempt("put", "-", "-o", "key", stdin=KEY_FILE).stderr
    assert stat.S_IMODE(disk.stat().st_mode) == 0o600
    user.do("rm", "gone")
    user.do("seed")
    first = user.get(SEED_NAME)
    user.do("seed")
    assert len(first) == 32 and user.get(SEED_NAME) != first
    image = disk.read_bytes()
    assert len(image) == size and image.endswith(FOOTER)
    assert first not in image and noise(3000, "gone")[:128] not in image

    with ready(disk) as shell:
        assert "stop that first" in user.fails("rm", "key")[1]
        if kind == "211bsd":
            report = shell("fsck -f -n /dev/rra0a")
            assert "Phase 5" in report and "?" not in report, report
        if kind == "v6":
            assert not re.search("bad|dup|missing", shell("icheck /dev/rk0"))
            assert shell("dcheck /dev/rk0") == "/dev/rk0:\n"
            assert re.match(r"-rw-------  1 root", shell("ls -l key"))
        assert shell("chacha -d -k key -o plain sealed") + shell("chacha -g made") == ""
    assert user.get("plain") == plain and len(user.get("made")) == 79
    assert user.ls().items() >= {("plain", len(plain)), (SEED_NAME, 32)}
    user.do("rm", "plain")


@on("v6", "211bsd")
def test_directories(user, disk):
    tree = {"a": noise(1025), "empty": {}, "e": {f"{n:014}": b"" for n in range(70)}}
    plant(user.folder / "d", tree)
    before = user.ls(), user.ls("/usr")
    user.do("put", "d", "-o", "/usr/")
    user.do("get", "usr/d", "/etc/motd", "-o", "back/")
    back = survey(user.folder / "back")
    assert back["d"] == tree and b"chacha11 seed --disk" in back["motd"]
    user.do("rm", "-r", "/usr/d")
    assert (user.ls(), user.ls("/usr")) == before
    assert "may not be removed" in user.fails("rm", "-rf", "/")[1]
    assert "is the image itself" in user.fails("get", "-f", "/unix", "-o", disk.name)[1]


@on("211bsd")
def test_no_file_is_hidden_under_another_file_system(user, disk):
    user.do("put", "-f", "-", "-o", "/etc/fstab", stdin=b"/dev/ra0g\t/usr ufs rw 1 2\n")
    refuses(user, disk, "usr/x: would be hidden by /usr", "put", "-", "-o", "/usr/x")


@on()
def test_a_file_that_does_not_fit(user, disk, kind):
    user.do("put", "-", "-o", "old", stdin=b"old")
    size = {"rk05": 2400, "rl02": 10_100, "rx01": 100, "v6": 1500, "211bsd": 20_000}[kind] << 10
    refuses(user, disk, "room for", "put", "-f", "-", "-o", "old", stdin=bytes(size))
    refuses(user, disk, "too large", "put", "/dev/zero")


def first_header(image):
    return image.index(b"1120/chacha\0")


DAMAGE = {
    "rk05": [first_header],
    "rl02": [first_header],
    "rx01": [first_header],
    "v6": [lambda _: 3 * BLOCK, lambda image: image.index(b"chacha\0\0\0\0\0\0\0\0") - 2],
    "211bsd": [
        lambda _: bsdfs.SUPER,
        lambda _: bsdfs.SUPER + 2,
        lambda _: bsdfs.SUPER + bsdfs.SUPER_FREE,
        lambda image: bsdfs.inode_place(bsdfs.directory(image)["unix"].inode) + 12,
        lambda image: bsdfs.inode_place(bsdfs.directory(image)["etc"].inode),
        lambda image: bsdfs.Inode.at(image, bsdfs.ROOT).addresses[0] * bsdfs.BLOCK,
    ],
}


@on()
def test_a_damaged_image(user, disk, kind):
    image = disk.read_bytes()
    places = [find(image) for find in DAMAGE[kind]]
    spoilt = (image[:at] + b"\xee" * 4 + image[at + 4 :] for at in places)
    for each in image[: len(image) // 3], *spoilt:
        disk.write_bytes(each)
        for command in ["ls"], ["put", "-", "-o", "new"], ["seed"]:
            refuses(user, disk, f"{disk.name}: .*damaged.*left as it was", *command)


@on("rk05")
def test_what_is_no_image(user, disk, release):
    others = [(release / name).read_bytes() for name in ("chacha11-src.tar", "chacha-16k.lda")]
    for content in (
        b"",
        bytes(RK05.blocks * BLOCK),
        noise(300_000),
        gzip.compress(disk.read_bytes(), 1),
        *others,
    ):
        disk.write_bytes(content)
        refuses(user, disk, "not an image of", "put", "-", "-o", "new")
    disk.unlink()
    assert "no such file" in user.fails("seed")[1] and not disk.exists()
    disk.mkdir()
    assert "must be a plain file" in user.fails("ls")[1]


@on("rk05")
@pytest.mark.parametrize("other", ["v7", "2.9bsd"])
def test_a_unix_that_is_not_released_is_not_taken_for_one(user, disk, needs, other):
    needs(BY_FLAG[other])
    with gzip.open(BY_FLAG[other].base.ensure()) as image:
        disk.write_bytes(image.read(12 << 20))
    refuses(user, disk, "not an image of", "seed")


@on("rk05")
def test_a_write_protected_image_and_other_flags(user, disk):
    disk.chmod(0o444)
    refuses(user, disk, "write-protected", "seed")
    assert user.get("doc/help")
    assert user.fails("ls", "--system", "pack")[0] == 2


@on("rk05")
def test_an_image_of_release_1_through_a_link(user, disk):
    archive = gzip.decompress((TREE / "tests/fixtures/pack-1.tar.gz").read_bytes())
    (real := disk.with_name("real")).write_bytes(disk.read_bytes()[: 24 * BLOCK] + archive)
    disk.unlink()
    disk.symlink_to(real)
    user.do("rm", "first")
    assert disk.is_symlink() and user.ls() == {"empty": 0, "last": 10}


@on("rx01", "v6", "211bsd")
def test_a_kill_leaves_the_old_image(user, disk):
    image, before = disk.read_bytes(), set(user.folder.iterdir())
    done = user.shell(f"exec $PYTHON - seed --disk {disk.name}", stdin=KILLED)
    assert done.returncode == -signal.SIGKILL and disk.read_bytes() == image
    user.do("seed")
    assert set(user.folder.iterdir()) == before


@on("rl02")
def test_two_commands_at_once_lose_nothing(user):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: user.apart.do("put", "-", "-o", name), "abcd"))
    assert set(user.ls()) == set("abcd")


@on("rk05")
def test_the_printed_line_makes_a_seed(user, disk):
    user.choice = []
    line, other = user.do("seed"), user.do("seed")
    assert re.fullmatch(rb"[0-9a-f]{128}\n", line) and line != other
    with ready(disk) as shell:
        assert "no seed" in shell("chacha -g key")
        shell(f"chacha -s\r{line.decode()}\x04", end="")
        assert shell("chacha -g key") == ""
