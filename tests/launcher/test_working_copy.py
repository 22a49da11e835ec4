"""What `chacha11 run`, put, get and ls promise, on every working copy."""

import io
import random
import re
import shutil
import signal
import stat
import tarfile

import pexpect
import pytest

from chacha11.host import scratch
from chacha11.host.paths import TREE
from chacha11.media.archive import Member
from chacha11.systems import pin
from chacha11.systems.bsd211.dialogue import Bsd
from chacha11.systems.known import BY_FLAG, for_cpu
from support.checkout import eventually
from support.launching import OLDER, User, kill
from support.sealing import noise

BYTES = random.Random(11).randbytes(70_001)
DIARY = BYTES[:5000]
SEED = ".chachaseed"
CHOICES = {"pack": "11/20", "bsd": "11/73", "v6": "v6", "v7": "v7", "29bsd": "2.9bsd"}


@pytest.fixture(scope="module", params=CHOICES.values(), ids=list(CHOICES))
def user(request, needs, tmp_path_factory):
    """Tests share this one's working copy, and use names of their own."""
    needs(BY_FLAG.get(request.param) or for_cpu(request.param))
    return User(tmp_path_factory.mktemp("user"), request.param)


def copier(user):
    """A command that answers each line at once."""
    return "dd bs=80" if user.cpu in OLDER else "cat"


def longest(user):
    return 14 if user.cpu in OLDER else 63


@pytest.fixture
def pack_user(programs, tmp_path):
    return User(tmp_path, "11/40")


def test_a_script_is_typed_and_the_host_opens_the_transcript(user):
    transcript = user.script("chacha -k key < file\n")
    assert "chacha -k key < file\n-----BEGIN CHACHA SEALED FILE-----\n" in transcript
    assert "sim>" not in transcript
    user.do("get", "key", "file")
    assert stat.S_IMODE((user.folder / "key").stat().st_mode) == 0o600
    opened = User(user.folder, None).do("crypt", "-d", "-k", "key", stdin=transcript.encode())
    assert opened == (user.folder / "file").read_bytes() != b""
    assert all(stat.S_IMODE(each.stat().st_mode) == 0o700 for each in user.data.iterdir())


def test_a_script_may_feed_a_command_and_every_boot_stirs_the_seed(user):
    text = "".join(f"line {n} of a text that no terminal would hold at once\n" for n in range(40))
    user.script(f"cat {SEED} > seed1\ncat > typed\n{text}")
    assert text * 10 in user.script(f"cat {SEED} > seed2\ncat{' typed' * 10}")
    user.do("get", "typed", "seed1", "seed2")
    assert (user.folder / "typed").read_text() == text
    first, second = ((user.folder / name).read_bytes() for name in ("seed1", "seed2"))
    assert len(first) == len(second) == 32
    assert first != second


def test_nothing_typed_reaches_the_simulator(user):
    marker = user.folder / "escaped"
    user.script(f"echo one\n\x05!touch {marker}\n")
    user.script(f"{'exit' if user.on_pack else 'halt -q'}\n!touch {marker}\n!touch {marker}\n")
    assert not marker.exists()


def test_files_go_there_and_back_whatever_their_names(user):
    names = ["a b", "x;rm key", "`rm key`", "it's", "-", "-rf", "*", "<ready> sim> "]
    names.append("n" * longest(user))
    contents = {name: BYTES[:size] for size, name in enumerate(names)} | {"all": BYTES}
    for name, content in contents.items():
        (user.folder / name).write_bytes(content)
    user.do("put", *(f"./{name}" for name in contents))
    listed = user.ls()
    assert listed["key"] == 79
    assert {name: listed[name] for name in contents} == {n: len(c) for n, c in contents.items()}
    for name in contents:
        (user.folder / name).unlink()
    user.do("get", "--", *contents)
    assert {name: (user.folder / name).read_bytes() for name in contents} == contents


def test_only_force_replaces_a_file(pack_user):
    user = pack_user
    user.do("put", "-", "-o", "kept", stdin=b"old")
    assert user.fails("put", "-", "-o", "kept", stdin=b"new")[0] == 2
    assert user.get("kept") == b"old"
    user.do("put", "-f", "-", "-o", "kept", stdin=b"new")
    assert user.get("kept") == b"new"


def test_a_missing_file_stops_get_before_it_writes_any(user):
    (user.folder / "file").unlink(missing_ok=True)
    assert "none: no such file" in user.fails("get", "file", "none")[1]
    assert not (user.folder / "file").exists()


def test_a_directory_is_called_one(user):
    assert "is a directory" in user.fails("get", "doc" if user.on_pack else "/etc", "-o", "-")[1]


def test_many_files(user, tmp_path):
    user = User(tmp_path, user.cpu)
    names = [f"{number:0{longest(user)}}" for number in range(900)]
    for name in names:
        (tmp_path / name).write_bytes(name.lstrip("0").encode())
    user.do("put", *names)
    assert user.ls().items() >= {(name, len(name.lstrip("0"))) for name in names}
    assert "\n899" in user.script(f"cat {names[-1]}\n")


def test_a_file_that_does_not_fit_changes_nothing(user):
    size = {"11/20": 4872 << 9, "v6": 4872 << 9, "v7": 32 << 20, "2.9bsd": 10220 << 10}.get(
        user.cpu, 64 << 20
    )
    status, line = user.fails("put", "-f", "-", "-o", "file", stdin=bytes(size))
    assert status == 3
    assert "room for" in line
    assert user.get("file").startswith(b"This is a sample")


def test_at_a_terminal(user):
    pasted = [f"{n:064}" for n in range(40)]
    with user.at_terminal() as child:
        assert "hello" in user.enter(child, "echo hellp\x7fo").split()
        assert "right" in user.enter(child, "wrong #@\x15echo ri''ght").split()
        assert "in use" in user.fails("run")[1]
        child.send(f"{copier(user)}\rping\r")
        child.expect_exact("ping\r\nping\r\n")
        user.enter(child, "\x03")
        child.send("cat > pasted\r" + "\r".join(pasted) + "\r\x04" + user.way_out)
        child.expect(pexpect.EOF)
        assert "sim>" not in child.before
        assert child.wait() == 0
        assert child.getecho()
    assert user.get("pasted").decode().split() == pasted


@pytest.mark.parametrize("how", ["stop key", "hang-up", "terminate"])
def test_files_are_saved_however_the_user_leaves(user, how):
    name = how[:4]
    with user.at_terminal() as child:
        if user.cpu != "11/73":
            user.enter(child, f"echo saved > {name}")
        else:  # a plain sync would miss this write, which takes no new block
            user.enter(child, f"echo -n sa > {name}; sync; echo ved >> {name}")
        child.send(f"{copier(user)}\rbusy\r")
        child.expect_exact("busy\r\nbusy\r\n")
        if how == "stop key":
            child.send("\x05")
        elif how == "hang-up":
            child.ptyproc.fileobj.close()
        else:
            child.kill(signal.SIGTERM)
        child.wait()
    done = user.attempt("get", name, "-o", "-")
    assert (done.stdout, done.stderr) == (b"saved\n", b"")


def test_a_killed_launcher_leaves_a_copy_that_opens(user):
    with user.at_terminal() as child:
        user.enter(child, "echo saved > killed")
        eventually(lambda: user.saved("killed") == b"saved\n")
        kill(child)
    done = user.attempt("get", "killed", "-o", "-")
    assert done.stdout == b"saved\n", done.stderr
    assert user.cpu != "11/73" or b"checking its disks" in done.stderr


def test_a_killed_launcher_leaves_no_temporary_folder(user, tmp_path):
    user = User(tmp_path, user.cpu)
    (temporary := tmp_path / "tmp").mkdir()
    user.environment["TMPDIR"] = str(temporary)
    with user.at_terminal() as child:
        child.kill(signal.SIGKILL)
        child.wait()
    assert list(temporary.iterdir()) == []


def test_a_folder_that_was_abandoned_before_the_boot_goes_at_the_next(pack_user, tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    pack_user.environment["TMPDIR"] = str(temporary)
    killed = "with scratch.folder() as path: (path / 'disk').touch(); os.kill(os.getpid(), 9)"
    with scratch.folder(temporary) as in_use:
        pack_user.shell("python -", stdin=f"import os; from chacha11.host import scratch\n{killed}")
        assert len(list(temporary.iterdir())) == 2
        pack_user.script("")
        assert list(temporary.iterdir()) == [in_use]


def test_a_full_2_11bsd_boots_so_that_room_can_be_made(bsd_disk, tmp_path):
    user = User(tmp_path, "11/73")
    user.do("put", "-", "-o", "most", stdin=bytes(62 << 20))
    user.script(f"rm {SEED}; dd if=/dev/zero of=big bs=16k\ndd if=/dev/zero of=/big bs=16k\n")
    done = user.attempt("run", stdin=b"rm most big /big\n")
    assert done.returncode == 0
    assert done.stderr.decode().splitlines() == [
        "chacha11: the disk is too full to stir the seed; remove a file and start again"
    ]
    assert set(user.ls()) == {"file", "key"}


def test_without_2_11bsd_one_line_says_so_and_the_pack_boots(tmp_path):
    user = User(tmp_path, None)
    # A fresh clone, which also keeps this build out of the other tests' way.
    for name in ("scripts", "src", "image"):
        shutil.copytree(TREE / name, tmp_path / name)
    shutil.copy(TREE / "pyproject.toml", tmp_path)
    user.environment |= {
        "PYTHONPATH": str(tmp_path / "scripts"),
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        "BSD_IMAGE": "",
    }
    done = user.attempt("run", stdin=b"chacha -k key < file\n")
    assert done.stderr.decode() == (
        "chacha11: the 2.11BSD image is not cached, and OFFLINE=1 forbids a download;"
        " using the stand-alone pack on an 11/40\n"
    )
    assert b"-----END CHACHA SEALED FILE-----\n" in done.stdout
    assert "not cached" in user.fails("run", "--cpu", "11/73")[1]


def test_paper_tape(pack_user):
    (pack_user.folder / "in; quit").write_bytes(BYTES[:999])
    pack_user.script("cat /dev/ptr > /dev/ptp\n", "--reader", "in; quit", "--punch", "o ut")
    assert (pack_user.folder / "o ut").read_bytes() == BYTES[:999]


def test_each_copy_has_a_key_of_its_own(pack_user, tmp_path_factory):
    assert pack_user.get("key") != User(tmp_path_factory.mktemp("other"), "11/20").get("key")


def test_a_damaged_disk_is_named_and_left_alone(user, tmp_path):
    other = User(tmp_path, user.cpu)
    system = BY_FLAG.get(user.cpu) or for_cpu(user.cpu)
    disk = other.data / system.name / ("rk05.dsk" if user.on_pack else "home.dsk")
    disk.parent.mkdir(parents=True)
    disk.write_bytes(BYTES)
    assert re.search(f"{re.escape(str(disk))}: .*damaged", other.fails("run")[1])
    assert disk.read_bytes() == BYTES


# The next two make a working copy as version 1.0 laid it out, by recipes that share no code with
# the launcher.  Every later version must open these: add a recipe, but never change one.


def assert_opens_with_new_programs(user):
    assert user.get("diary") == DIARY
    transcript = user.script(
        "chacha -k key diary >sealed\nchacha -d -k key sealed >opened\ncat key"
    )
    assert user.get("opened") == DIARY, transcript
    assert "5a" * 32 in transcript


def test_a_version_1_pack_opens(pack_user):
    archive = io.BytesIO()
    members = [
        ("1120/chacha", 0o755, b"an old program"),
        ("eis/chacha", 0o755, b"an old program"),
        ("key", 0o600, b"5a" * 32),
        ("removed", 0, b"free space"),
        ("diary", 0o644, DIARY),
        (SEED, 0o600, bytes(32)),
    ]
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, mode, content in [*members, ("free/space", 0, None)]:
            if content is None:
                content = bytes((4872 - 24 - 3) * 512 - tar.offset)
            info = tarfile.TarInfo(name)
            info.mode, info.size = mode, len(content)
            tar.addfile(info, io.BytesIO(content))
    (pack_user.data / "pack").mkdir(parents=True)
    image = b"an old monitor".ljust(24 * 512) + archive.getvalue()
    (pack_user.data / "pack/rk05.dsk").write_bytes(image[: 4872 * 512])
    assert_opens_with_new_programs(pack_user)


def test_a_version_1_2_11bsd_opens(base_image, bsd_disk, tmp_path):
    user = User(tmp_path, "11/70")
    folder = user.data / "211bsd"
    folder.mkdir(parents=True)
    (folder / "system.dsk").write_bytes(pin.read(base_image))
    (folder / "home.dsk").touch()
    (tmp_path / "home").symlink_to(folder / "home.dsk")
    with Bsd(folder / "system.dsk", commands=[f"attach rq1 {tmp_path}/home"]) as old:
        old.shell("mkfs -s 65536 -i 16384 /dev/rra1a && mkdir /home && mount /dev/ra1a /home")
        old.put(
            [
                Member("home/key", b"5a" * 32, 0o600),
                Member("home/diary", DIARY),
                Member(f"home/{SEED}", bytes(32), 0o600),
                Member("usr/local/chacha", b"an old program", 0o755),
                Member("usr/local/mine", b"outside /home"),
            ]
        )
        old.halt()
    assert_opens_with_new_programs(user)
    assert user.get("/usr/local/mine") == b"outside /home"

    # The files outlive the cache, too.
    done = user.attempt("run", stdin=b"cmp diary opened && echo sa''me\n", BSD_IMAGE="none")
    assert b"\nsame\n" in done.stdout
    assert b"keeping the programs as they are" in done.stderr


@pytest.mark.parametrize("flag", BY_FLAG)
def test_what_leaves_the_files_leaves_the_images(needs, tmp_path, flag):
    def kept(*secrets):
        images = [path.read_bytes() for path in user.data.rglob("*.dsk")]
        return [any(secret[-32:] in image for image in images) for secret in secrets]

    needs(BY_FLAG[flag])
    user, old, new = User(tmp_path, flag), noise(300_000), noise(200_000)
    user.do("put", "-", "-o", "secret", stdin=old)
    key, seed = user.get("key")[:64], user.script("") and user.get(SEED)
    assert kept(old, key, seed) == [True] * 3
    user.do("put", "-f", "-", "-o", "secret", stdin=new)
    user.do("rm", "key")
    user.script("")
    assert kept(old, key, seed) == [False] * 3
    assert user.get("secret") == new
