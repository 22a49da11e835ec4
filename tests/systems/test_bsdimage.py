"""The 2.11BSD disk: what is on it, what is not, and how a working copy is brought up to date."""

import re
import shutil

import pytest

from chacha11.errors import Error
from chacha11.host import table
from chacha11.host.paths import SRC
from chacha11.media import bsdfs, bsdgrow
from chacha11.media.archive import Member
from chacha11.systems import pin
from chacha11.systems.bsd211 import baseimage, mkdisk
from chacha11.systems.bsd211.dialogue import Bsd
from support.launching import User

PAGES = sorted(page.name for page in (SRC / "man").glob("*.[135]"))


@pytest.fixture
def working(bsd_disk, tmp_path):
    return shutil.copy(bsd_disk, tmp_path / "my disk")


def check(bsd):
    """What fsck says beyond its usual lines, and the number of free blocks."""
    report = bsd.shell("fsck -n /dev/rra0a")
    usual = r"\*\* |File System|Marking|\d+ files|$"
    faults = [line for line in report.splitlines() if not re.match(usual, line)]
    return faults, int(re.search(r"(\d+) free", report)[1])


@pytest.mark.parametrize("name", [each.name for each in table.commands("211bsd")])
def test_every_build_is_installed(bsd, programs, name):
    for build in table.programs()[name].builds:
        path = f"usr/local/{name}" if build == "eis" else f"usr/local/lib/chacha/{build}/{name}"
        form = "age11-split" if path == "usr/local/age11" else name
        assert bsd.get(path) == {path: (programs / build / form).read_bytes()}


@pytest.mark.parametrize("page", PAGES)
def test_man_shows_every_word_of_a_page(bsd, page):
    name, section = page.split(".")
    result = bsd.sh(f"man {section} {name}")
    shown = re.sub(".\b", "", result.stdout.decode())
    assert shown.lstrip().startswith(f"{name.upper()}({section})")
    assert max(len(line.expandtabs()) for line in shown.splitlines()) < 80

    source = (SRC / "man" / page).read_text()
    source = re.sub(r'(?m)^\.(\\".*|TH.*|\w+)|\\(f.|\*?\(..|.)', " ", source)
    assert {word for word in re.findall("[A-Za-z]{4,}", source) if word not in shown} == set()


def test_apropos_finds_every_page(bsd):
    found = bsd.sh("apropos chacha").stdout.decode().splitlines()
    for page, entry in zip(PAGES, found, strict=True):
        line = re.search(r"(?s)\.SH NAME\n(.*?)\n\.SH", (SRC / "man" / page).read_text())[1]
        names, _, summary = " ".join(line.replace("\\-", "-").split()).partition(" - ")
        assert entry == f"{names} ({page[-1]}) - {summary} [chacha11]"
    assert bsd.sh("whatis less").stdout == b"less (LOCAL) - opposite of more\n"


def test_make_enters_a_page_for_apropos_in_place_of_its_old_entry(bsd):
    files = {
        "sum.1": b".TH SUM 1\n.SH NAME\nsum, add \\- print SHA\\-256\nsums\n.SH BUGS\nnone\n",
        "whatis": b"sum (3) - theirs\nsum, add (1) - old\nzoo (1) - theirs\n",
    }
    run = "sh mk/whatis.sh obj whatis sum.1 && cp obj/whatis whatis"
    result = bsd.sh(f"mkdir obj; ln -s /usr/src/chacha11/mk mk; {run} && {run}", files=files)
    assert (result.status, result.stderr) == (0, "")
    assert result.files["whatis"].decode().splitlines() == [
        "sum (3) - theirs",
        "sum, add (1) - print SHA-256 sums [chacha11]",
        "zoo (1) - theirs",
    ]


@pytest.mark.parametrize("page", PAGES)
def test_a_page_uses_only_macros_that_we_have(page):
    defined = re.findall(r"(?m)^\.de (\w+)", (SRC / "mk/man.macros").read_text())
    used = re.findall(r"(?m)^\.([A-Z]\w*)", (SRC / "man" / page).read_text())
    assert set(used) <= set(defined)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_gives_no_macro_more_than_the_six_arguments_that_all_take(page):
    calls = re.findall(r"(?m)^\.[A-Z]\w* (.*)", (SRC / "man" / page).read_text())
    assert [call for call in calls if len(re.findall(r'"[^"]*"|\S+', call)) > 6] == []


def test_cleaning_removes_what_was_deleted_and_nothing_else(working):
    secret, swap = b"a deleted key, ", b"a swapped key, "
    with Bsd(working) as bsd:
        bsd.put([Member("tmp/deleted-name", secret * 9000), Member("tmp/page", swap * 100)])
        bsd.shell("dd if=/tmp/page of=/dev/rra0b bs=1024 count=1 seek=2000")
        bsd.shell("sync; rm /tmp/deleted-name /tmp/page")
        before = bsd.shell("cksum /unix /bin/sh /usr/local/chacha; ls -R / | cksum")
        bsd.halt()
    dirty = working.read_bytes()
    clean = bsdfs.cleaned(dirty, bsdfs.clock(dirty))
    for remains in secret, swap, b"deleted-name":
        assert remains in dirty
        assert remains not in clean

    working.write_bytes(clean)
    with Bsd(working) as bsd:
        faults, free = check(bsd)
        assert faults == []
        assert bsd.shell("cksum /unix /bin/sh /usr/local/chacha; ls -R / | cksum") == before
    blocks = [part for part in bsdfs.unused(clean) if bsdfs.SECTOR < len(part) <= bsdfs.BLOCK]
    assert len(blocks) == 1 + free  # after the rest of the superblock's own


def test_a_disk_grows_with_its_files_and_its_swap_area(base_image, tmp_path):
    (disk := tmp_path / "disk").write_bytes(pin.read(base_image))
    survey = "cksum /unix /bin/sh; ls -R /usr | cksum; dd if=/dev/rra0b of=/dev/null bs=8k"
    with Bsd(disk) as bsd:
        before, (_, free) = bsd.shell(survey).split()[:12], check(bsd)
        bsd.halt()
    disk.write_bytes(grown := bsdgrow.grown(disk.read_bytes()))
    assert len(grown) <= 60_480 * 512, "an RD52"
    assert bsdgrow.grown(grown) == grown
    with Bsd(disk) as bsd:
        assert bsd.shell(survey).split()[:12] == before
        assert check(bsd) == ([], free + (len(grown) - 2**24) // 1024)
        bsd.shell("dd if=/dev/zero of=/full bs=8k; rm /full; sync")
        assert check(bsd)[0] == []


def test_a_disk_that_is_laid_out_otherwise_stays_as_it_is(base_image):
    image = bytearray(pin.read(base_image))
    image[bsdfs.partitions(image)[1].at + 10] = 5  # a file system in place of swap
    assert bsdgrow.grown(bytes(image)) == image


def test_an_upgrade_keeps_the_users_files(working):
    new = [Member("usr/local/chacha", b"echo newer\n", 0o755)]
    with Bsd(working) as bsd:
        bsd.put([Member("usr/local/mine", b"mine"), Member(".profile", b"# mine\n")])
        assert mkdisk.upgrade(bsd, new)
        bsd.halt()
    with Bsd(working, "11/70") as bsd:
        assert not mkdisk.upgrade(bsd, new)
        assert bsd.shell("chacha") == "newer\n"
        assert bsd.shell("cat /usr/local/mine /.profile") == "mine# mine\n"
        assert check(bsd)[0] == []


@pytest.mark.parametrize("harm", ["rm", "chmod 0", "cp /dev/null"])
def test_an_upgrade_mends_what_was_harmed(working, harm):
    new = [Member("usr/local/chacha", b"echo newer\n", 0o755)]
    with Bsd(working) as bsd:
        mkdisk.upgrade(bsd, new)
        bsd.shell(f"{harm} /usr/local/chacha")
        assert mkdisk.upgrade(bsd, new)
        assert bsd.shell("chacha") == "newer\n"


@pytest.mark.slow
def test_an_upgrade_that_does_not_fit_is_tried_again(working):
    new = [Member("usr/local/chacha", bytes(400_000), 0o755)]
    with Bsd(working) as bsd:
        bsd.shell("dd if=/dev/zero of=/full bs=10k || :")
        with pytest.raises(Error, match="disk full"):
            mkdisk.upgrade(bsd, new)
        bsd.shell("rm /full")
        assert mkdisk.upgrade(bsd, new)
        assert bsd.get("usr/local/chacha") == {"usr/local/chacha": new[0].content}


def misread_names(bsd):
    """Those that open another file, once the stamps of the kernel's inodes have come round to 0."""
    counter = bsd.shell("nm -gp /unix | grep _nextinodeid").split()[0]
    names = [f"{number:02}" for number in range(100)]
    bsd.put([Member(name, f"{name}\n".encode()) for name in ("new", *names)], "/tmp/names")
    bsd.shell("cd /tmp/names; L=`ls -r ??`; cat ?? >/dev/null")
    bsd.console.command(f"deposit {counter} 177777")
    found = bsd.shell("cat new $L").split()[1:]
    return [name for name, text in zip(reversed(names), found, strict=True) if name != text]


def test_a_name_never_opens_another_file(working, tmp_path):
    with Bsd(working) as bsd:
        assert not misread_names(bsd)
    (published := tmp_path / "published").write_bytes(pin.read(baseimage.BASE.ensure()))
    with Bsd(published) as bsd:
        assert misread_names(bsd), "or this shows nothing"


def test_a_working_copy_of_the_first_size_is_enlarged_and_mended(base_image, tmp_path):
    user = User(tmp_path, "2.11bsd")
    (disk := user.data / "211bsd/system.dsk").parent.mkdir(parents=True)
    disk.write_bytes(pin.read(base_image))
    with Bsd(disk) as bsd:
        bsd.put([Member("usr/local/mine", b"still here\n")])
        bsd.halt()
    shown = user.do("run", stdin=b"cat /usr/local/mine; chacha -t; df /\n").decode()
    assert "still here" in shown and "sealed ok" in shown
    assert int(re.search(r"root +\d+ +\d+ +(\d+)", shown)[1]) > 12_000
    with Bsd(disk) as bsd:
        assert check(bsd)[0] == []
        assert not misread_names(bsd)
