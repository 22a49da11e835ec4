"""The release files for V6, V7 and 2.9BSD, used as somebody who has only them would."""

import re

import pytest

from chacha11.media import archive, magtape
from chacha11.sim.simh import Console
from chacha11.systems import pin
from chacha11.systems.research import kit, v6
from chacha11.systems.research.disk import Disk
from chacha11.systems.research.machine import contents
from support.older import left, only
from support.sealing import dice, unarmor, unseal


@pytest.fixture(scope="module")
def v6_release(needs, request):
    needs(v6.V6)
    return request.getfixturevalue("release")


def test_the_v6_disk_holds_no_secret(v6_release):
    image = (v6_release / "chacha-v6.dsk").read_bytes()
    ours, base = (Disk.system(v6.EDITION, each) for each in (image, pin.read(v6.V6.base.ensure())))
    assert len(image) == 4872 * 512 and ours.image() == image, "something lies outside the files"
    files, before = (contents(disk.volumes["/"].tree, "") for disk in (ours, base))
    changed = {name for name in files | before if files.get(name) != before.get(name)}
    expected = (
        r"COPYRIGHT|etc/(motd|rc|ttys)|usr/(bin|doc)/(chacha|age11|sig11|line11|sha256sum)(\.\d)?"
        r"|usr/lib/chacha/LICENSE|usr/bin/age11-ssh"
    )
    assert [name for name in changed if not re.fullmatch(expected, name)] == []
    assert files["COPYRIGHT"] == (v6_release / "chacha-v6.COPYRIGHT").read_bytes()
    assert b"Copyright(C) Caldera International" in files["COPYRIGHT"]


def test_a_first_boot_of_v6_can_follow_the_message_of_the_day(v6_release, tmp_path):
    for name in "chacha-v6.dsk", "chacha-v6.simh":
        (tmp_path / name).write_bytes((v6_release / name).read_bytes())

    def answer(line, prompt=b"\n# "):
        console.send(line)
        console.expect(prompt)
        return console.before.replace(b"\r", b"")

    with Console(tmp_path) as console:
        answer("do chacha-v6.simh\n", re.compile(rb"\n@"))
        answer("unix\r", b"login: ")
        greeting = answer("root\r")
        for step in b"chacha -s", b"chacha -g key", b"chacha -k key <file >sealed":
            assert step in greeting
        answer(b"echo " + dice(110) + b" | chacha -s; chacha -g key; echo First light >file\r")
        key = re.search(rb"\w{64}", answer("cat key\r", b"sealing key\r\n# "))[0]
        shown = answer("chacha -k key <file\r").partition(b"\n")[2]
    assert unseal(unarmor(shown + b"\n"), bytes.fromhex(key.decode())) == b"First light\n"


@pytest.mark.parametrize(
    ("older", "line"),
    [
        ("v6", "tp xm0"),
        ("v7", "tp xm0"),
        ("v7", "tar xfb /dev/rmt0 20"),
        ("29bsd", "tar xf ../kit"),
    ],
    indirect=["older"],
)
def test_the_programs_unpack_and_run(older, release, programs, line):
    tar = (release / f"{kit.NAME}.tar").read_bytes()
    tape = (release / f"{kit.NAME}.tp").read_bytes() if "tp" in line else magtape.to_tape(tar)
    disk = older.volume()
    disk.put(archive.Member("/home/kit", tar))
    unix = older.mount(disk)
    if older.edition.tape:
        (unix.folder / "kit").write_bytes(tape)
        unix.console.command("attach -r tm0 kit")
    unix.shell(line)
    tested = unix.shell("./chacha.1140 -t; ./chacha.eis -t")
    unix.console.command("detach tm0")
    files = left(older)
    assert tested.count("sealed ok") == 2
    assert files == {member.name: member.content for member in archive.untar(tar)}
    assert files["age11.eis"] == (programs / "eis/age11").read_bytes()


@only("v7", "29bsd")
def test_adb_cannot_read_the_symbols_as_the_manual_says(older):
    files = {"ours": b"chacha_setup=o\n", "theirs": b"_proc=o\n"}
    result = older.sh("adb /unix - <theirs >a; adb /bin/chacha - <ours >b", files=files)
    assert re.search(rb"\b0\d+", result.files["a"]) and b"not found" in result.files["b"]
