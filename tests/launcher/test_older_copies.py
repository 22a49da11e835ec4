"""The working copies of V6, V7 and 2.9BSD, in what test_working_copy.py does not ask of all."""

import lzma
import re
import time

import pytest

from chacha11.host.paths import SRC
from chacha11.media import magtape
from chacha11.media.archive import Member
from chacha11.systems.known import BY_FLAG
from chacha11.systems.research import kernel
from chacha11.systems.research.disk import Disk
from support.checkout import FIXTURES, eventually
from support.launching import User, kill
from support.sealing import SEED_NAME, noise, unseal


def only(*flags):
    return pytest.mark.parametrize("user", flags, indirect=True)


@pytest.fixture(params=["v6", "v7", "2.9bsd"])
def user(request, needs, tmp_path):
    needs(BY_FLAG[request.param])
    return User(tmp_path, request.param)


def copy_of(user):
    system = BY_FLAG[user.cpu]
    return system.working_copy.edition, user.data / system.name


def change_system(user, *files):
    edition, folder = copy_of(user)
    disk = Disk.system(edition, (folder / "system.dsk").read_bytes())
    for file in files:
        disk.put(file)
    disk.save(folder / "system.dsk")


def test_new_programs_arrive_and_no_file_is_lost(user, programs):
    user.script("echo mine >/usr/mine; mkdir d; echo deep >d/f\n")
    change_system(user, Member("/usr/bin/chacha", b"an old program", 0o755))
    assert user.get("/usr/bin/chacha") == b"an old program"
    assert "sealed ok" in user.script("chacha -t\n")
    user.do("get", "/usr/bin/chacha", "/usr/mine", "d/f")
    assert (user.folder / "chacha").read_bytes() == (programs / "1140/chacha").read_bytes()
    assert [(user.folder / name).read_text() for name in ("mine", "f")] == ["mine\n", "deep\n"]


@pytest.mark.parametrize(
    ("user", "cpu", "builds"),
    [
        ("v6", "11/34", ["1140", "1140"]),
        ("v6", "11/45", ["1140", "eis"]),
        ("v6", "11/70", ["eis", "eis"]),
        ("v7", "11/70", ["eis", "eis"]),
        ("2.9bsd", "11/73", ["eis", "eis"]),
    ],
    indirect=["user"],
)
def test_another_cpu_gets_its_own_builds(user, programs, cpu, builds):
    assert "sealed ok" in user.script("chacha -t\n", "--cpu", cpu)
    for name, build in zip(["chacha", "age11-ssh"], builds, strict=True):
        assert user.get(f"/usr/bin/{name}") == (programs / build / name).read_bytes()
    usual = "age11-mix" if cpu == "11/45" else "age11"
    assert user.get("/usr/bin/age11") == (programs / builds[1] / usual).read_bytes()


@pytest.mark.parametrize(("user", "cpu"), [("v7", "11/45"), ("2.9bsd", "11/34")], indirect=["user"])
def test_a_cpu_alone_chooses_its_system(user, cpu):
    user.do("put", "-", "-o", "here", stdin=b"")
    assert "here" in User(user.folder, cpu).ls()


def test_the_manual(user):
    pages = [page for page in sorted(SRC.glob("man/*.[15]")) if not re.match("ssh|sftp", page.name)]
    command = (
        "cat /usr/doc/{0.name}\n" if user.cpu == "v6" else "man {0.suffix[1]} {0.stem} | cat\n"
    )
    shown = re.sub(r".\x08", "", user.script("".join(map(command.format, pages))))
    headings = re.findall(r'(?m)^\.SH "?([A-Z ]+)', "".join(page.read_text() for page in pages))
    assert re.findall(r"(?m)^ *([A-Z][A-Z ]+)$", shown) == headings, shown
    assert "chacha -d -k mykey < sealed | cmp - /unix\n" in shown and "\\f" not in shown


def test_a_version_1_home_opens(user):
    _, folder = copy_of(user)
    folder.mkdir(parents=True)
    stored = FIXTURES / f"older-1/{folder.name}.home.xz"
    (folder / "home.dsk").write_bytes(lzma.decompress(stored.read_bytes()))
    user.script("chacha -d -k key -o opened sealed\n")
    assert user.get("opened") == (FIXTURES / "sealed-1/plain").read_bytes()


@only("v7", "2.9bsd")
def test_the_clock_is_set(user):
    years = {time.gmtime(time.time() + off).tm_year for off in (-86400, 0, 86400)}
    assert int(re.search(r":\d\d \w+ (\d+)", user.script("date\n"))[1]) in years


def test_a_killed_launcher_leaves_no_draft_and_a_sound_disk(user):
    edition, folder = copy_of(user)
    with user.at_terminal() as child:
        user.enter(child, "mkdir d; sleep 9999 | chacha -k key -o d/out &")
        draft = eventually(lambda: re.search(r"\.chacha\.\S+", user.enter(child, "ls -a d")))[0]
        eventually(lambda: user.saved(f"d/{draft}") is not None)
        kill(child)
    assert "chacha" not in user.script("ls -a d\n")
    assert not Disk.home(edition, (folder / "home.dsk").read_bytes()).repaired


@only("v6")
def test_a_full_disk_boots_so_that_room_can_be_made(user):
    free = int(re.search(r"rk0 (\d+)", user.script("df /dev/rk0\n"))[1]) * 512
    change_system(user, Member("/usr/bin/age11", b"", 0o755), Member("/big", bytes(free + 10_000)))
    done = user.attempt("run", stdin=b"rm /big\n")
    assert done.returncode == 0 and b"cannot install the new programs" in done.stderr
    assert set(user.ls()) == {SEED_NAME, "file", "key"}
    assert "usage: age11" in user.script("age11 -h\n")


@only("v6", "v7")
def test_a_magnetic_tape(user):
    plain = noise(20_001)  # whose sealed form has an even length
    user.do("put", "-", "-o", "plain", stdin=plain)
    user.script("chacha -k key plain >/dev/rmt0\n", "--tape", "reel")
    sealed = magtape.from_tape((user.folder / "reel").read_bytes())
    assert unseal(sealed, bytes.fromhex(user.get("key")[:64].decode())) == plain


def poke(user, symbol, value):
    """A command that stores a word in the running kernel. V6's dd cannot seek."""
    user.do("put", "-", "-o", "word", stdin=value.to_bytes(2, "little"))
    address = kernel.addresses(user.get("/unix"))[symbol]
    return f"dd if=word of=/dev/mem bs=2 seek={address // 2}"


@only("v7", "2.9bsd")
def test_a_panic_is_an_error_of_run(user):
    """The root directory is moved to an odd address. The word alone is no panic."""
    script = f"echo panic: none\n{poke(user, '_rootdir', 1)}; /bin/date\nls\n"
    status, line = user.fails("run", stdin=script.encode())
    assert status == 3 and line == f"chacha11: {copy_of(user)[0].title} has stopped: panic: trap"
    assert "key" in user.ls()


@only("v7")
@pytest.mark.parametrize("reason", ["no imt", "o imt"])  # one of them is at an odd address
def test_a_panic_is_named_before_the_kernel_has_printed_it(user, reason):
    unix = user.get("/unix")
    data = unix[16 + int.from_bytes(unix[2:4], "little") :]  # past the header and the text
    address = data.index(reason.encode() + b"\0")
    script = f"echo panic: none\n{poke(user, '_panicst', address)}\n"
    ending = user.fails("run", stdin=script.encode())
    assert ending == (3, f"chacha11: V7 has stopped: panic: {reason}")
