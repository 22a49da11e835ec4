"""Directories in put, get and ls, and what rm does and refuses."""

import os
import stat

import pytest

from chacha11.launcher import transfer
from chacha11.systems.known import BY_FLAG
from chacha11.systems.research.disk import Disk
from support.launching import OLDER, User, plant, survey
from support.sealing import noise

UNIXES = (*OLDER, "2.11bsd")
TREE = {
    "a": b"alpha",
    "none": b"",
    "empty": {},
    "it's $here": {"-": b"dash", "-rf": {"*": noise(70_001)}},
    "private": {"key": b"secret"},
}


def on(*flags):
    return pytest.mark.parametrize("user", flags, indirect=True)


@pytest.fixture
def user(request, needs, tmp_path):
    needs(BY_FLAG[request.param])
    return User(tmp_path, request.param)


def refuses(user, line, status, cause):
    got, complaint = user.fails(*line.split())
    assert got == status and cause in complaint, (line, complaint)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@on(*UNIXES)
def test_a_tree_goes_there_comes_back_and_is_removed(user):
    plant(top := user.folder / "d", TREE)
    for name, bits in {"private": 0o700, "private/key": 0o600, "a": 0o777, "empty": 0o777}.items():
        (top / name).chmod(bits)
    user.do("put", "d/")
    shown = user.script("ls -ld d/private d/private/key d/a d/empty\ncat d/private/key\n")
    for seen in "drwx------", "-rw-------", "-rwxr-xr-x", "drwxr-xr-x", "secret":
        assert f"\n{seen}" in shown
    user.do("get", "d", "-o", "back")
    assert survey(back := user.folder / "back") == TREE
    assert (mode(back / "private"), mode(back / "private/key")) == (0o700, 0o600)
    user.do("rm", "-r", "d", "/home/d/a", "./file")
    assert set(user.ls()) == {".chachaseed", "key"}


@on("v6")
def test_names_with_directories_in_them(user):
    plant(user.folder, {"a": b"a", "b": b"bb", "d": {"c": b"ccc"}})
    user.do("put", "a", "-o", "x/y/f")
    user.do("put", "a", "b", "d", "-o", "x/")
    user.do("put", "d/.", "-o", "/home/x/y/")
    user.do("put", "d", "-o", "x/renamed")
    x = {"a": b"a", "b": b"bb", "d": {"c": b"ccc"}, "renamed": {"c": b"ccc"}}
    x["y"] = {"f": b"a", "c": b"ccc"}
    user.do("get", "x/y/f", "x", "x/d/.", "-o", "out/")
    assert survey(user.folder / "out") == {"f": b"a", "x": x, "c": b"ccc"}
    assert user.do("ls", "x/y") == b"        3 c\n        1 f\n"
    assert user.do("ls", "x/y", "x/b", "x/d") == (
        b"        2 x/b\n\nx/d:\n        3 c\n\nx/y:\n        3 c\n        1 f\n"
    )
    assert "bin/" in user.ls("/usr") and "x/" in user.ls("../home")
    refuses(user, "ls x none", 3, "none: no such file under V6")
    refuses(user, "get x/d/. x/y/c -o new/", 2, "new/c: two files")
    refuses(user, "put d/. d/c", 2, "c: two files")


@on("v6")
def test_directories_merge_and_only_force_replaces(user):
    plant(user.folder, {"d": {"kept": b"kept", "z": b"old"}, "e": {"a": b"a", "z": b"new"}})
    user.do("put", "d")
    refuses(user, "put e -o d", 2, "d/z: already exists")
    assert user.ls("d") == {"kept": 4, "z": 3}
    user.do("put", "-f", "e", "-o", "d")
    refuses(user, "get d", 2, "already exists")
    assert survey(user.folder / "d") == {"kept": b"kept", "z": b"old"}
    user.do("get", "-f", "d")
    assert survey(user.folder / "d") == {"a": b"a", "kept": b"kept", "z": b"new"}


@on("v6")
def test_a_file_and_a_directory_never_replace_each_other(user):
    plant(user.folder, {"d": {"a": b"", "z": {}}, "e": {"b": b"", "z": b"file"}})
    user.do("put", "d", "e")
    refuses(user, "put -f e -o d", 3, "d/z: is a directory, not a plain file")
    refuses(user, "put -f d -o e", 3, "e/z: is a plain file, not a directory")
    refuses(user, "put -f d/a -o key/a", 3, "key: is a plain file, not a directory")
    assert user.do("ls", "d", "e").split() == b"d: 0 a 32 z/ e: 0 b 4 z".split()
    refuses(user, "get -f e -o d", 3, "d/z: is a directory here")
    refuses(user, "get -f d -o e", 3, "e/z: is a plain file here")
    assert [set(survey(user.folder / name)) for name in "de"] == [{"a", "z"}, {"b", "z"}]


@on("v6")
@pytest.mark.parametrize(
    ("make", "status", "cause"),
    [
        (lambda d: (d / "loop").symlink_to("."), 3, "d/loop: is a symbolic link"),
        (lambda d: os.mkfifo(d / "pipe"), 3, "d/pipe: is a special file"),
        (lambda d: (d / ("n" * 15)).touch(), 2, "14 characters"),
        (lambda d: (d / "two\nlines").touch(), 2, "printable ASCII"),
        (lambda d: plant(d, {str(n): b"" for n in range(1024)}), 3, "too many files"),
        (lambda d: plant(d, dict.fromkeys("xy", bytes(1 << 21))), 3, "too large together"),
    ],
    ids=["link", "pipe", "long name", "odd name", "many", "large"],
)
def test_a_tree_that_cannot_go_is_refused_before_any_disk_is_opened(user, make, status, cause):
    plant(user.folder / "d", {"a": b"a"})
    make(user.folder / "d")
    refuses(user, "put d", status, cause)
    assert not user.data.exists()


@pytest.mark.parametrize(
    ("user", "count", "cause"),
    [
        ("v6", 125, None),
        ("v6", 126, "holds at most 125"),
        ("2.9bsd", 2045, "so many files"),
        ("2.11bsd", 4090, "so many files"),
    ],
    indirect=["user"],
)
def test_directories_take_inodes_and_links(user, count, cause):
    plant(user.folder / "d", {str(number): {} for number in range(count)})
    if cause:
        refuses(user, "put d", 3, cause)
        assert set(user.ls()) == {"file", "key"}
    else:
        user.do("put", "d")
        assert len(user.ls("d")) == count


@on("v6")
def test_get_follows_no_link_that_it_finds_on_the_host(user):
    plant(user.folder, {"d": {"a": b"new", "sub": {"f": b"new"}}, "outside": {"a": b"old"}})
    user.do("put", "d")
    for number, (link, to) in enumerate([("d/a", "a"), ("d/a", "none"), ("d/sub", ""), ("d", "")]):
        (place := user.folder / str(number) / link).parent.mkdir(parents=True)
        place.symlink_to(user.folder / "outside" / to)
        refuses(user, f"get -f d -o {number}/", 3, f"{link}: is a symbolic link here")
    assert survey(user.folder / "outside") == {"a": b"old"}


@on("pack", "v6")
def test_rm_checks_every_name_first(user):
    refuses(user, "rm file none", 3, "none: no such file")
    refuses(user, "rm -f file key/", 3, "key/: is a plain file, not a directory")
    user.do("rm", "-f")
    assert set(user.ls()) == {"file", "key"}
    key = user.get("key")
    user.do("rm", "-f", "none", "key", "key")
    assert set(user.ls()) == {"file"}
    assert not any(key in disk.read_bytes() for disk in user.data.glob("*/*.dsk"))


@on("pack")
def test_the_pack_has_one_directory(user):
    plant(user.folder / "d", {"a": b"a"})
    refuses(user, "put d", 3, "d: is a directory, and the pack has only one")
    refuses(user, "ls 1120", 3, "the pack has just one")
    user.do("put", "d/.")
    user.do("get", ".", "-o", "all")
    assert set(survey(user.folder / "all")) == {"a", "file", "key"}
    assert user.ls("1120/chacha") == {"1120/chacha": len(user.get("1120/chacha"))}


@on("v6")
def test_a_pipeline_may_use_one_copy_at_both_ends(user):
    user.do("put", "-", "-o", "big", stdin=(big := noise(400_000)))
    reader = "{ head -c 1 >/dev/null; chacha11 ls --system v6 big; cat >rest; }"
    done = user.shell(f"chacha11 get --system v6 big -o - | {reader}")
    assert (done.stdout, done.stderr) == ("   400000 big\n", "")
    assert (user.folder / "rest").read_bytes()[-300_000:] == big[-300_000:]


@on("2.11bsd")
def test_symbolic_links_under_2_11bsd(user):
    user.script(
        "mkdir d /out; echo precious >/out/f; mknod null c 1 2; ln -s self self\n"
        "ln -s /out d/out; ln -s /out out; ln -s ../out/f f; ln -s /out replaced\n"
        "echo x | dd of=holes bs=1k seek=700; echo >'d/two\nlines'\n"
    )
    refuses(user, "rm -f out/f", 3, "out: is a symbolic link")
    refuses(user, "put -f - -o out/f", 3, "out: is a symbolic link")
    refuses(user, "get d", 3, "d/out: is a symbolic link")
    refuses(user, "get self", 3, "too many levels of symbolic links")
    refuses(user, "get null", 3, "null: is a special file")
    user.do("put", "-f", "-", "-o", "replaced", stdin=b"new")
    user.do("get", "f", "holes", "replaced", "-o", "got/")
    holes = bytes(700 << 10) + b"x\n"
    assert survey(user.folder / "got") == {"f": b"precious\n", "holes": holes, "replaced": b"new"}
    user.do("rm", "-r", "d", "out", "f", "self", "null", "holes", "replaced", "file", "key")
    assert user.do("ls", ".", "/out").split() == b".: 32 .chachaseed /out: 9 f".split()


@on("2.11bsd")
def test_paths_are_not_bound_by_tars_limit(user):
    names = ["'" * 63, "b" * 63, "c" * 63, "f" * 57]
    user.do("put", "-", "-o", path := "/".join(names), stdin=b"deep")
    deeper = f'cd "{"/".join(names[:3])}"\nmkdir {names[1]}; cd {names[1]}; echo more >{names[2]}\n'
    assert "deep" in user.script(f"cat /home/*/*/*/f*\n{deeper}")
    user.do("get", names[0])
    assert (user.folder / path).read_bytes() == b"deep"
    assert survey((user.folder / path).with_name(names[1])) == {names[2]: b"more\n"}
    user.do("rm", "-r", names[0])
    assert set(user.ls()) == {".chachaseed", "file", "key"}


@on("2.11bsd")
def test_rm_needs_no_room(user):
    user.do("put", "-", "-o", "most", stdin=bytes(62 << 20))
    user.script("dd if=/dev/zero of=big bs=16k\ndd if=/dev/zero of=/big bs=16k\n")
    user.do("rm", "big")
    user.do("put", "-", "-o", "d/new", stdin=noise(100_000))
    assert user.ls("d") == {"new": 100_000}


@on("2.11bsd")
def test_a_name_on_the_disk_leads_nowhere_else(user):
    plant(user.folder, {"d": {"..Xescaped": b"out"}, "e": {"Xey": b""}, "in": {}})
    user.do("put", "d", "e")
    image = (disk := user.data / "211bsd/home.dsk").read_bytes()
    disk.write_bytes(image.replace(b"..Xescaped", b"../escaped").replace(b"Xey\0", b"\xebey\0"))
    refuses(user, "get d -o in/", 3, "d: is damaged, and holds the name '../escaped'")
    refuses(user, "rm -r d", 3, "d: is damaged")
    with user.at_terminal():
        refuses(user, "rm -r e", 3, "cannot remove this name")
    assert survey(user.folder / "in") == {}


@on("v6")
def test_a_directory_with_two_names(user):
    plant(user.folder / "d", {"e": {"f": b"f"}})
    user.do("put", "d")
    edition, disk = BY_FLAG["v6"].working_copy.edition, user.data / "v6/home.dsk"
    home = Disk.home(edition, disk.read_bytes())
    home.find("/home/d/e").entries["up"] = edition.layout.root
    home.save(disk)
    refuses(user, "get d -o back", 3, "a loop")
    refuses(user, "rm -r d", 3, "a loop")
    refuses(user, "rm -r d/e/up", 3, "a loop")
    assert not (user.folder / "back").exists() and user.get("d/e/f") == b"f"


@on("v6")
def test_lost_and_found_is_a_name_like_any_other(user):
    user.script("echo mine >lost+found\n")
    user.do("rm", "lost+found")
    user.do("put", "-", "-o", "lost+found/12", stdin=b"rescued")
    user.do("rm", "-r", "lost+found")
    assert set(user.ls()) == {".chachaseed", "file", "key"}


@on("2.11bsd")
def test_what_fsck_has_rescued_can_be_removed(user):
    user.script("echo rescued >lost+found/#12\n")
    user.do("rm", "lost+found/#12")
    assert "#12" not in user.ls("lost+found")


@on("v6")
def test_get_lists_each_folder_once(user, monkeypatch):
    plant(user.folder / "d", {str(number): b"" for number in range(20)})
    user.do("put", "d")
    for number in range(10):
        (user.folder / f"d/{number}").unlink()
    (abandoned := user.folder / "d/.chachadraft12345678").touch()
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(path) or scandir(path))
    monkeypatch.setenv("XDG_DATA_HOME", user.environment["XDG_DATA_HOME"])
    transfer.get(None, ["d"], str(user.folder / "d"), force=True, system="v6")
    assert list(map(str, listed)).count(str(user.folder / "d")) == 1
    assert not abandoned.exists()
