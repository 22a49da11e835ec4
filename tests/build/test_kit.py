"""The ready-built kit, on the untouched base image, with root's own PATH and umask."""

import re
import subprocess

import pytest

from chacha11.build import release as release_files
from chacha11.host import table
from chacha11.media import archive, magtape
from chacha11.media.archive import EPOCH, Member
from chacha11.systems import pin
from chacha11.systems.bsd211 import kit
from chacha11.systems.bsd211.dialogue import PROMPT, Bsd
from support import ownbsd
from support.sealing import dice

INSTALL = f"sh {kit.NAME}/install"
OURS = "/usr/local/lib/chacha"


@pytest.fixture(scope="module")
def packed(base_image, release):
    return (release / f"{kit.NAME}.tar").read_bytes()


@pytest.fixture(scope="module")
def booted(base_image, tmp_path_factory):
    (disk := tmp_path_factory.mktemp("own") / "disk").write_bytes(pin.read(base_image))
    with Bsd(disk) as bsd:
        bsd.shell(f"PATH={ownbsd.ROOT_PATH}; umask 026")
        yield bsd


@pytest.fixture
def own(booted):
    """In an empty /tmp. Each test must leave the system as it found it."""
    booted.shell("cd /tmp; rm -rf /tmp/*")
    before = ownbsd.snapshot(booted)
    yield booted
    assert ownbsd.snapshot(booted) == before


def unpack(bsd, packed):
    bsd.with_tape("tar x", packed)


def refusal(bsd, line=INSTALL):
    *said, status = bsd.shell(f"{line}; echo $?").splitlines()
    assert status != "0"
    return "\n".join(said)


def test_the_file_has_all_that_is_for_2_11bsd_and_no_date(base_image, release, packed):
    members = archive.untar(packed)
    programs = {m.name.partition("/bin/")[2] for m in members} - {""}
    assert programs == {program.file(build) for program, build in table.select(["211bsd"])}
    assert {member.mtime for member in members} == {EPOCH}
    assert not [member.name for member in members if re.search("key|seed", member.name)]
    library = next(member.content for member in members if member.name.endswith(".a"))
    assert set(re.findall(rb"(\d{9,10}) +0 +0 +\d+ +\d+ +`\n", library)) == {b"%d" % (EPOCH + 1)}
    assert magtape.from_tape((release / f"{kit.NAME}.tap").read_bytes()) == packed
    theirs = subprocess.run(["sum"], input=packed, capture_output=True).stdout
    ours = (release / f"{kit.NAME}.sum").read_bytes()
    assert [*map(int, ours.split())] == [*map(int, theirs.split())]


def test_with_no_base_image_it_is_left_out(programs, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BSD_IMAGE", "none")
    monkeypatch.delenv("REQUIRE_BSD", raising=False)
    monkeypatch.setattr(release_files, "SYSTEMS", ())  # nor is anything else built
    monkeypatch.setattr(release_files.kit, "files", dict)
    (tmp_path / f"{kit.NAME}.tar").write_text("from an earlier run")
    release_files.write(tmp_path)
    assert f"leaving out the kit {kit.NAME}.tar: " in capsys.readouterr().err
    assert not list(tmp_path.glob(f"{kit.NAME}*"))


def test_it_goes_over_other_files_and_takes_only_its_own_away(own, packed, release):
    own.with_tape("dd if=/dev/rmt0 of=kit.tar bs=20b", packed)
    assert own.shell("sum kit.tar") == (release / f"{kit.NAME}.sum").read_text()
    own.shell("tar xf kit.tar && rm kit.tar")
    own.shell("echo theirs >/usr/local/sha256sum")
    assert "is now /usr/local/sha256sum.old" in own.shell(INSTALL)
    assert own.shell(f"ls -ld /usr/include {OURS}").count("drwxr-xr-x") == 2
    assert own.shell("ls -l /usr/local/man/whatis").startswith("-rw-rw-r--")
    assert own.shell(f"cmp {kit.NAME}/bin/eis/chacha /usr/local/chacha") == ""
    own.put([Member("a.c", b"#include <chacha.h>\nmain() { chacha_sha256_init(0); }\n")], "/tmp")
    assert own.shell("cc a.c -lchacha") == ""

    # As an older release leaves it: another chacha, a file that is no longer shipped, no uninstall.
    own.shell(f"echo old >/usr/local/chacha; echo old >{OURS}/gone; rm {OURS}/uninstall")
    own.shell(f"sum {OURS}/gone /usr/local/chacha >>{OURS}/installed")
    assert ".old" not in own.shell(INSTALL)
    own.shell("/usr/local/chacha -V")

    own.shell(f"echo mine >{OURS}/1120/key; echo >>{OURS}/round")
    assert f"{OURS}/round has been changed, so it stays" in own.shell(f"{INSTALL} -u")
    assert own.shell("cat /usr/local/sha256sum") == "theirs\n"
    own.shell(f"rm /usr/local/sha256sum {OURS}/round {OURS}/1120/key && rmdir {OURS}/1120 {OURS}")
    assert "nothing is removed" in refusal(own, f"{INSTALL} -u")


DAMAGE = {
    "carriage returns added": lambda packed: packed.replace(b"\n", b"\r\n"),
    "carriage returns dropped": lambda packed: packed.replace(b"\r", b"") + bytes(10240),
    "cut short": lambda packed: packed[: 30 * 10240],
    "one bit": lambda packed: packed.replace(b"expand 32-byte k", b"expand 32-byte j", 1),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_kit_says_so(own, packed, damage):
    damaged = DAMAGE[damage](packed)
    own.with_tape("tar x; :", damaged[: len(damaged) // 10240 * 10240])
    said = refusal(own).splitlines()
    assert len(said) == 2 and "damaged or cut short" in said[0]


def test_a_wrong_answer_installs_nothing(own, base_image):
    def spoilt(member):
        return member._replace(content=member.content.replace(b"32-byte k", b"32-byte j"))

    unpack(own, kit.tar([*map(spoilt, kit.members(base_image))]))
    for _ in range(2):
        assert "chacha gives a wrong answer, so nothing is installed" in refusal(own)


def test_what_stops_it_leaves_nothing_behind(own, packed):
    unpack(own, packed)
    assert "usage: " in refusal(own, f"{INSTALL} -x")
    free = int(own.shell("df /").split()[-3])
    own.shell(f"dd if=/dev/ra0a of=filler bs=1k count={free - 500}")
    assert re.search(r"needs \d+ KB free, and has 4\d\d$", refusal(own))
    # This is met only when most files have been copied.
    own.shell("rm filler; mkdir /usr/local/man/cat5/line11.0.new")
    assert refusal(own).endswith("nothing is installed")
    own.shell("rm -r /usr/local/man/cat5/line11.0.new")


def test_in_multi_user_what_it_says_to_type_works(base_image, packed, tmp_path):
    def typed(line, keys=""):
        with bsd.running() as console:
            console.send(f"{line}\r{keys}")
            console.expect(PROMPT)
            return console.before.decode().replace("\r", "")

    (tmp_path / "disk").write_bytes(pin.read(base_image))
    with Bsd(tmp_path / "disk") as bsd:
        with bsd.running() as console:
            console.send("\x04")
            console.expect(b"login: ")
            console.send("root\r")
            console.expect(b"# ")
        typed("PS1='<rea''dy> '")
        assert bsd.shell("echo $PATH; umask; cd /tmp") == f"{ownbsd.ROOT_PATH}\n0026\n"
        before = ownbsd.snapshot(bsd)
        bsd.with_tape("tar xp", packed)
        assert "only root" in bsd.shell(f"echo {INSTALL} | su nobody; :")
        assert ownbsd.snapshot(bsd) == before

        shown = bsd.shell(f"cd {kit.NAME}; sh install")
        assert len(shown.splitlines()) <= 13
        for line in ownbsd.suggested(shown):
            typed(line, f"{dice(100).decode()}\r\x04" if line.endswith("-s") else "")
        bsd.shell(f"rm -r /tmp/{kit.NAME}; echo first light >note")
        sealing = "/usr/local/chacha -k key <note | /usr/local/chacha -d -k key"
        assert bsd.shell(sealing) == "first light\n"
        manual, removal = (re.search(f"{words}: (.*)", shown)[1] for words in ("manual", "them"))
        assert "CHACHA(1)" in bsd.shell(f"{manual} | sed -n 1p")
        assert "sealed ok" in bsd.shell("echo /usr/local/chacha -t | su nobody")

        assert "become root" in bsd.shell(f"echo {removal} | su nobody; :")
        assert f"{OURS}/ssh-setup" in ownbsd.suggested(shown)
        assert "ssh stream tcp nowait root /usr/local/sshd11 /usr/local/sshd11" in shown
        assert bsd.shell("grep -c ssh /etc/inetd.conf; :") == "0\n"
        bsd.with_tape("(cd /tmp; tar xp)", packed)
        fingerprint = bsd.shell("/usr/local/sig11 -l /etc/ssh_host_ed25519_key.pub")
        assert fingerprint in bsd.shell(f"sh /tmp/{kit.NAME}/install")
        bsd.shell(f"{OURS}/ssh-setup on")
        assert "/etc/inetd.conf still names /usr/local/sshd11" in bsd.shell(removal)
        assert ownbsd.snapshot(bsd) == before
        bsd.shell("test -s /key -a -s /.chachaseed")
