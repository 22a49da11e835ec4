"""The release files, used as somebody who has only them and SIMH would."""

import random
import re
import shutil
import subprocess

import pytest

from chacha11.build import onbsd
from chacha11.build.release import SUMS
from chacha11.hardware import synthesis, tools
from chacha11.host import table
from chacha11.host.paths import SRC, TREE
from chacha11.media import archive, bsdfs, magtape
from chacha11.media.pack import Pack
from chacha11.sim.simh import Console
from chacha11.systems.bsd211.machine import Sandbox
from support import ownbsd
from support.packrig import every_disk, every_tape

DICE = "".join(random.Random(1).choices("123456", k=110))


def boot(release, name, folder):
    for path in release.glob(f"{name}.*"):
        shutil.copy(path, folder)
    console = Console(folder)
    console.send(f"do {name}.simh\n")
    return console


def answer(console, line, prompt):
    console.send(line + "\r")
    console.expect(b"\n" + prompt)
    return console.before.decode("latin-1")


def test_the_sums_cover_every_file(release):
    checker = ["sha256sum"] if shutil.which("sha256sum") else ["shasum", "-a", "256"]
    lines = subprocess.check_output([*checker, "-c", SUMS], cwd=release, text=True)
    names = {path.name for path in release.iterdir()} - {SUMS}
    assert set(lines.splitlines()) == {f"{name}: OK" for name in names}
    assert {"chacha-rk05.dsk", "chacha11-src.tar", "chacha11-src.tap", "LICENSE"} <= names


@pytest.mark.requires("iverilog")
def test_the_verilog_compiles_by_itself(release, tmp_path):
    subprocess.run(["tar", "xf", release / "chacha11-verilog.tar"], cwd=tmp_path, check=True)
    (top,) = tmp_path.iterdir()
    files = sorted(path.relative_to(top) for path in top.rglob("*.v"))
    assert files == sorted(path.relative_to(TREE) for path in tools.VERILOG.rglob("*.v"))
    assert set(synthesis.TOPS) <= {file.stem for file in files}
    for name in "LICENSE", "docs/reference/hardware.md":
        assert (top / name).read_bytes() == (TREE / name).read_bytes()
    argv = [tools.find("iverilog", "iverilog"), "-g2005", *files]
    done = subprocess.run(argv, cwd=top, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_pdp_11s_kits_have_no_verilog_and_no_program_that_needs_it(release):
    def names(kit):
        return [member.name for member in archive.untar((release / kit).read_bytes())]

    assert [name for name in names("chacha11-src.tar") if name.endswith(".v")] == []
    programs = {name.partition(".")[0] for name in names("chacha11-bin.tar")}
    commands = {each.name for each in table.commands("research")}
    assert programs & set(table.programs()) == commands | {"age11-mix", "age11-ssh"}


@every_disk
def test_a_pack_holds_only_programs_and_texts(release, medium):
    image = (release / f"chacha-{medium.name}.dsk").read_bytes()
    pack = Pack.from_bytes(image, medium)
    assert pack.user_files() == {}
    assert pack.to_bytes() == image, "something lies outside the files"


@every_disk
def test_a_pack_boots_and_tells_how_to_make_a_key(release, tmp_path, medium):
    with boot(release, f"chacha-{medium.name}", tmp_path) as console:
        console.expect(b"\n$ ")
        assert b"56 KB" in console.before
        assert b"chacha -g" in console.before
        answer(console, "chacha -t", b"$ ")
        assert answer(console, "status", b"$ ").split() == ["status", "0"]


@every_tape
def test_a_tape_loads_and_has_no_key_or_seed(release, tmp_path, tape):
    with boot(release, f"chacha-{tape.kilobytes}k", tmp_path) as console:
        console.expect(b"\n$ ")
        assert "digits" in answer(console, "key" + 2 * ("\r" + 64 * "7"), b"$ ")
        assert "no seed" in answer(console, "chacha -k key", b"$ ")


def test_the_2_11bsd_disk_holds_no_secret(base_image, release):
    image = (release / "chacha-211bsd.dsk").read_bytes()
    parts = list(bsdfs.unused(image))
    assert sum(map(len, parts)) > 4_500_000
    assert not any(image[part.start : part.stop].strip(b"\0") for part in parts)
    assert not any(image[1024 + 446 : 2048]), "struct fs has 446 bytes"

    listing = "find / -xdev -type f -print"
    with Sandbox(base_image) as base, Sandbox(release / "chacha-211bsd.dsk") as ours:
        added = set(ours.shell(listing).split()) - set(base.shell(listing).split())
        notices = ours.get("COPYRIGHT")["COPYRIGHT"]
    sources = {f"/usr/{member.name}" for member in onbsd.sources(SRC, "src/chacha11")}
    added -= sources | {"/usr/src/chacha11/LICENSE", "/usr/src/chacha11/.shipped"}
    added -= {"/usr/share/misc/termcap", "/usr/share/misc/exstrings"}
    added = {name for name in added if not re.match("/usr/src/chacha11/(bin|obj)/", name)}
    commands = "|".join(each.name for each in table.commands("211bsd"))
    expected = rf"/COPYRIGHT|/usr/include/chacha\.h|/usr/local/.*({commands}).*"
    assert [name for name in added if not re.fullmatch(expected, name)] == []
    assert [name for name in added if re.search("key|seed", name)] == []
    assert b"Caldera International" in notices
    assert b"Regents of the University of California" in notices


def test_a_first_boot_of_2_11bsd_can_follow_the_message_of_the_day(base_image, release, tmp_path):
    with boot(release, "chacha-211bsd", tmp_path) as console:
        console.expect(re.compile(rb"[\r\n]: "))
        greeting = answer(console, "", b"# ")
        for step in "chacha -s", "chacha -g key", "chacha -k key <file >sealed":
            assert step in greeting
        console.send(f"chacha -s\r{DICE}\r\x04")
        console.expect(b"# ")
        answer(console, "chacha -g key; echo first light >file", b"# ")
        answer(console, "chacha -k key <file >sealed", b"# ")
        assert "first light" in answer(console, "chacha -d -k key <sealed", b"# ")


@pytest.mark.parametrize("name", ["chacha-rk05", "chacha-rl02", "chacha-211bsd"])
def test_a_simh_file_makes_no_disk_of_its_own(base_image, release, tmp_path, name):
    shutil.copy(release / f"{name}.simh", tmp_path)
    with Console(tmp_path) as console:
        assert "Unit not attached" in console.command(f"do {name}.simh")
    assert [path.suffix for path in tmp_path.iterdir()] == [".simh"]


def test_the_kit_installs_on_a_plain_2_11bsd(base_image, release, programs):
    kit = (release / "chacha11-src.tar").read_bytes()
    assert magtape.from_tape((release / "chacha11-src.tap").read_bytes()) == kit
    with Sandbox(base_image) as bsd:
        whatis = "usr/local/man/whatis"
        theirs = bsd.get(whatis)[whatis]
        shutil.copy(release / "chacha11-src.tap", bsd.folder / "kit.tap")
        bsd.console.command("attach ts0 kit.tap")
        before = ownbsd.snapshot(bsd)
        make = f"(PATH={ownbsd.ROOT_PATH}; cd /mnt && tar x && cd chacha11 && make install)"
        shown = bsd.shell(make, timeout=600)
        assert len(shown.splitlines()) < 13
        assert ownbsd.suggested(shown) == [
            *("cd", "/usr/local/chacha -s", "/usr/local/chacha -g key"),
            "/usr/local/lib/chacha/ssh-setup",
        ]
        bsd.shell("chacha -t")
        assert set(bsd.get(whatis)[whatis].splitlines()) > set(theirs.splitlines())
        assert "chacha (5) - " in bsd.shell("apropos chacha; :")
        bsd.shell("test ! -f /etc/termcap")
        assert "CHACHA(1)" in bsd.shell("man chacha | col -b | head -3")
        source = b"#include <chacha.h>\nmain() { return 0; }\n"
        linked = bsd.sh("cc a.c -lchacha && ./a.out", files={"a.c": source})
        assert (linked.status, linked.stderr) == (0, "")

        # The ready-built kit goes over that, and either's record serves to remove both.
        bsd.with_tape("cd /mnt && tar x", (release / "chacha11-211bsd.tar").read_bytes())
        assert ".old" not in bsd.shell("sh chacha11-211bsd/install")
        bsd.shell("cd chacha11 && make uninstall")
        assert ownbsd.snapshot(bsd) == before
