"""/usr/src/chacha11 on the 2.11BSD disk, and what an upgrade does with the user's work."""

import re
import shutil

import pytest

from chacha11.build import onbsd
from chacha11.host.paths import SRC
from chacha11.host.table import BUILDS
from chacha11.media.archive import Member
from chacha11.systems import pin
from chacha11.systems.bsd211 import mkdisk
from chacha11.systems.bsd211.delivery import NoRoomError
from chacha11.systems.bsd211.dialogue import Bsd
from chacha11.systems.bsd211.machine import Sandbox

TREE = "usr/src/chacha11"
WHATIS, TERMCAP = "usr/local/man/whatis", "usr/share/misc/termcap"


@pytest.fixture(scope="module")
def plain(base_image):
    with Sandbox(base_image) as bsd:
        yield bsd


@pytest.fixture
def bare(plain):
    """A system that has no sources."""
    plain.shell(f"rm -rf /{TREE} /full")
    return plain


def release(files):
    return [Member(f"{TREE}/{name}", text.encode()) for name, text in files.items()]


def tree(bsd):
    files = bsd.get(".", directory=f"/{TREE}")
    return {name: content.decode() for name, content in files.items() if name != ".shipped"}


def room(bsd):
    """Free blocks and inodes."""
    words = bsd.shell("df -i /").split()
    return int(words[-6]), int(words[-3])


def test_an_upgrade_goes_around_the_users_changes(bare, capsys):
    names = ["same", "plain", "edited", "removed", "both", "lost", "adopted", "old", "old+edited"]
    first = {f"d/{name}": "1" for name in names} | {"Makefile": "1", "dropped/a": "1", "was/a": "1"}
    assert mkdisk.upgrade(bare, release(first))
    assert tree(bare) == first

    mine = {f"d/{name}": "mine" for name in ("edited", "both", "old+edited", "added", "clash")}
    mine |= {"d/adopted": "2", "Makefile": "mine", "Makefile.new": "mine too"}
    bare.put(release(mine | {"obj/stale.o": ""}))
    bare.shell(f"(cd /{TREE} && rm -r d/removed d/lost dropped)")
    before = tree(bare)
    assert not mkdisk.upgrade(bare, release(first))
    assert (tree(bare), capsys.readouterr().err) == (before, "")

    changed = ["d/plain", "d/both", "d/lost", "d/adopted", "d/clash", "e/fresh", "dropped/a"]
    second = {name: text for name, text in first.items() if not re.match("d/old|was", name)}
    second |= dict.fromkeys([*changed, "Makefile"], "2")
    assert mkdisk.upgrade(bare, release(second))
    new = ["d/plain", "e/fresh", "d/both.new", "d/lost.new", "d/clash.new", "Makefile.new1"]
    expected = mine | {"d/same": "1"} | dict.fromkeys(new, "2")
    assert tree(bare) == expected
    bare.shell(f"test ! -d /{TREE}/was")
    assert capsys.readouterr().err == (
        f"chacha11: /{TREE} has new sources; kept your changes to Makefile (see Makefile.new1),"
        " d/both (see d/both.new), d/clash (see d/clash.new) and 2 more\n"
    )

    # A file that is ours again follows the next release, and nothing stale stays beside it.
    bare.shell(f"cp /{TREE}/d/both.new /{TREE}/d/both")
    assert mkdisk.upgrade(bare, release(second | {"d/both": "3", "d/clash": "3"}))
    del expected["d/both.new"]
    assert tree(bare) == expected | {"d/both": "3", "d/clash.new": "3"}


class PowerCutError(Exception):
    pass


@pytest.mark.parametrize("moves", [0, 3, 7], ids=["staged", "half moved", "all but recorded"])
def test_an_interrupted_upgrade_is_no_change_of_the_users(
    base_image, tmp_path, monkeypatch, capsys, moves
):
    disk, shell = tmp_path / "disk", Bsd.shell
    disk.write_bytes(pin.read(base_image))

    def fatal(bsd, line, *rest):
        if "sh moves" in line:
            shell(bsd, line.replace("sh moves", f"sed '{moves + 1},$d' moves | sh"))
            bsd.console.close()
            raise PowerCutError
        return shell(bsd, line, *rest)

    def version(number):
        return dict.fromkeys(["a/x", "b/y", f"b/only{number}"], str(number))

    with Bsd(disk) as bsd, monkeypatch.context() as patch:
        mkdisk.upgrade(bsd, release(version(1)))
        patch.setattr(Bsd, "shell", fatal)
        with pytest.raises(PowerCutError):
            mkdisk.upgrade(bsd, release(version(2)))
    with Bsd(disk) as bsd:
        bsd.shell("fsck -f -y /dev/rra0a; test $? -le 4")
        bsd.console.quit()
    with Bsd(disk) as bsd:
        assert tree(bsd)["a/x"] == ("2" if moves else "1")
        assert mkdisk.upgrade(bsd, release(version(3)))
        assert tree(bsd) == version(3)
    assert capsys.readouterr().err == ""


def test_a_full_disk_keeps_the_old_sources_until_there_is_room(bare):
    old, new = {"a": "1", "b": "1"}, {"a": "2", "b": "2" * 200_000}
    mkdisk.upgrade(bare, release(old))
    bare.shell(f"dd if=/dev/zero of=/full bs=1k count={room(bare)[0] - 150}")
    with pytest.raises(NoRoomError, match=r"new sources; is the disk full\? \d+ KB"):
        mkdisk.upgrade(bare, release(new))
    assert tree(bare) == old
    bare.shell("rm /full")
    many = {f"f/{number}": "" for number in range(room(bare)[1])}
    with pytest.raises(NoRoomError, match="inodes are needed"):
        mkdisk.upgrade(bare, release(new | many))
    assert mkdisk.upgrade(bare, release(new))
    assert tree(bare) == new


def test_the_users_termcap_and_whatis_entries_stay(bare, capsys):
    def ship(text):
        entry = f"page (1) - {text}\n".encode()
        mkdisk.upgrade(bare, [Member(TERMCAP, text.encode()), Member(WHATIS, entry)])
        return bare.shell("cat /etc/termcap"), set(bare.get(WHATIS)[WHATIS].decode().splitlines())

    others = set(bare.get(WHATIS)[WHATIS].decode().splitlines())
    assert ship("one") == ("one", others | {"page (1) - one"})
    assert ship("two") == ("two", others | {"page (1) - two"})
    bare.shell(f"echo -n ', mine' >>/etc/termcap; echo 'mine (1) - mine' >>/{WHATIS}")
    assert ship("three") == ("two, mine", others | {"page (1) - three", "mine (1) - mine"})
    assert capsys.readouterr().err == ""


def test_a_working_copy_from_before_gets_everything(base_image, bsd_disk, monkeypatch):
    with Sandbox(base_image) as bsd:
        assert mkdisk.upgrade(bsd)
        sources = {m.name[2:]: m.content.decode() for m in onbsd.sources(SRC, ".")}
        assert tree(bsd).items() - sources.items() == {("LICENSE", bsd.shell(f"cat /{TREE}/LIC*"))}
        assert tree(bsd).items() >= sources.items()
        assert "chacha (1) - " in bsd.shell("apropos chacha; grep vt100 /etc/termcap")

        typed, shell = [], bsd.shell
        monkeypatch.setattr(bsd, "shell", lambda *words: typed.append(words[0]) or shell(*words))
        assert not mkdisk.upgrade(bsd)
        assert len(typed) <= 4 and all("tar chf" in line for line in typed), "an ordinary boot"


def test_the_first_make_install_redoes_only_what_an_edit_changes(bsd_disk):
    with Sandbox(bsd_disk) as bsd:
        edit = "(echo /print SHA/s//show SHA/; echo w) | ed - cmd/sha256sum/main.s"
        shown = bsd.shell(f"cd /{TREE}; {edit}; CHACHA_REPORT=echo make install")
        programs = [f"bin/{build}/sha256sum" for build in BUILDS]
        assert re.findall("made (.*)", shown) == ["obj/files/cmd/sha256sum/main.o", *programs]
        assert bsd.shell("cmp bin/eis/sha256sum /usr/local/sha256sum") == ""


def test_make_install_on_the_disk(bsd_disk, tmp_path, capsys):
    usage = f"{TREE}/cmd/chacha/overlay/usage.s"
    make = f"(cd /{TREE} && make -s install)"
    with Bsd(shutil.copy(bsd_disk, tmp_path / "disk")) as bsd:
        paths = "usr/local/chacha", "usr/local/age11", "usr/local/lib/chacha/1120"
        shipped = bsd.get(*paths)
        shown = bsd.shell(f"(CHACHA_REPORT=echo; export CHACHA_REPORT; {make})")
        assert shown.startswith("Installed in /usr/local: "), "nothing is made before that"
        bsd.shell(f"(cd /{TREE} && make -s clean) && {make}", timeout=900)
        assert bsd.get(*paths) == shipped
        blocks, inodes = room(bsd)
        assert blocks > 8192 and inodes > 1000, "room for the user, and for an upgrade"
        assert not mkdisk.upgrade(bsd)

        bsd.shell(f"(echo 'g/usage: /s//USAGE: /'; echo w) | ed - /{usage} && {make}", timeout=900)
        assert not mkdisk.upgrade(bsd)
        assert "USAGE: chacha" in bsd.shell("chacha -h; :")
        assert capsys.readouterr().err == ""

        # The next release changes age11's source, and both programs.
        sources = [
            m._replace(content=m.content.replace(b"usage: age11", b"Usage: age11"))
            for m in onbsd.sources(SRC, TREE)
        ]
        programs = [Member(f"usr/local/{n}", b"echo newer\n", 0o755) for n in ("chacha", "age11")]
        assert mkdisk.upgrade(bsd, sources + programs)
        assert bsd.shell("age11") == "newer\n"
        assert "USAGE: chacha" in bsd.shell("chacha -h; :")
        assert capsys.readouterr().err == (
            "chacha11: kept your own /usr/local/chacha;"
            f" to take in what is new, make install in /{TREE}\n"
        )
        bsd.shell(make, timeout=900)
        assert re.search("(?s)USAGE: chacha.*Usage: age11", bsd.shell("chacha -h; age11 -h; :"))

        bsd.shell("cp /bin/echo /usr/local/chacha")
        assert mkdisk.upgrade(bsd, programs)
        assert "replaced /usr/local/chacha: " in capsys.readouterr().err

        places = "usr/local/chacha", "usr/local/lib/chacha"
        installed = bsd.get(*places)
        edit = f"(echo 'g/20\\./s//12./'; echo w) | ed - /{TREE}/format/sealed/messages.s"
        bsd.shell(f"cp /{TREE}/format/sealed/messages.s /tmp/right; {edit}")
        assert "chacha gives a wrong answer" in bsd.shell(f"{make}; :", timeout=900)
        bsd.shell(f"cp /tmp/right /{TREE}/format/sealed/messages.s")
        bsd.shell(f"dd if=/dev/ra0a of=/tmp/filler bs=1k count={room(bsd)[0] - 100}", timeout=900)
        assert "needs 150 KB free" in bsd.shell(f"{make}; :", timeout=900)
        assert bsd.get(*places) == installed
        bsd.shell(f"rm /tmp/filler /tmp/right; {make}", timeout=900)

        # ld would not notice a full disk, but the kernel says so.
        assert "file system full" not in bsd.shell(f"(cd /{TREE} && make -s)", timeout=900)
        assert "file system full" not in bsd.shell(f"(cd /{TREE} && make -s hardware)", timeout=900)
        blocks, inodes = room(bsd)
        assert blocks > 8192 and inodes > 500
