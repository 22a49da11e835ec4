"""The pack's format: on the host, in the monitor, and in tar."""

import gzip
import random
import re
import subprocess
import tarfile

import pytest

from chacha11.asm.aout import Aout
from chacha11.build import onhost
from chacha11.errors import Error, UsageError
from chacha11.media.pack import BLOCK, BOOT_BLOCKS, SIZE, File, Pack, PackFullError
from chacha11.sim.machine import BUILDS
from chacha11.sim.simh import SIM_PROMPT
from chacha11.systems.pack import mkpack
from support import packrig
from support.checkout import FIXTURES
from support.packrig import contents, every_disk, remains
from support.sealing import noise

ARCHIVE = BOOT_BLOCKS * BLOCK
FIXTURE = FIXTURES / "pack-1.tar.gz"

boot = packrig.boot


def room(rig):
    return int(rig.ok("ls").split()[-2])


def test_the_pristine_pack(programs, tmp_path):
    pack = mkpack.pristine(programs)
    installed = {"chacha", "age11", "sig11", "line11", "sha256sum", "chacha-compact"}
    installed |= {"age11-ssh"}
    names = {f"{build}/{name}" for build in BUILDS for name in installed}
    names |= {"eis/age11-mix"}
    assert pack.files.keys() == names | {"1120/chacha-board", "doc/help", "doc/motd"}
    onhost.build(tmp_path, wanted=["rk05"])
    assert mkpack.pristine(tmp_path).to_bytes() == pack.to_bytes()
    assert pack.room() > 1_700_000


@every_disk
def test_the_host_and_the_monitor_agree_on_a_mediums_size(programs, medium):
    monitor = Aout.from_bytes((programs / "1120" / medium.monitor).read_bytes())
    assert (monitor.address("FIRST"), monitor.address("LIMIT")) == (
        medium.boot_blocks,
        medium.limit,
    )


def test_put_and_get():
    pack = Pack(b"boot")
    pack.put("key", b"k", 0o600)
    pack.put("full", noise(pack.room()))
    image = pack.to_bytes()
    assert len(image) == SIZE
    assert Pack.from_bytes(image + b"SIMH 4's footer".ljust(BLOCK)).files == pack.files
    for name, data in (("more", b""), ("key", bytes(513))):
        with pytest.raises(PackFullError, match=name):
            pack.put(name, data)
    for name in ("", "..", "a/b", "n" * 64, "é", "a\n"):
        with pytest.raises(UsageError):
            pack.put(name, b"")
    with pytest.raises(Error, match="no such file"):
        pack.get("more")
    assert (pack.to_bytes(), pack.files["key"]) == (image, File(b"k", 0o600))


def test_damage_is_refused():
    image = Pack(b"", {"f": File(noise(2000))}).to_bytes()
    flipped = image[:ARCHIVE] + b"g" + image[ARCHIVE + 1 :]
    for bad in (b"", bytes(SIZE), image[: SIZE // 2], flipped):
        with pytest.raises(Error, match="damaged"):
            Pack.from_bytes(bad)


def test_refreshing_keeps_the_users_files():
    old = Pack(b"old", {"1120/gone": File(b"1"), "1120/p": File(b"2"), "mine": File(b"3", 0o600)})
    new = old.refreshed(Pack(b"new", {"1120/p": File(b"4")}))
    assert new == Pack(b"new", {"1120/p": File(b"4"), "mine": File(b"3", 0o600)})
    with pytest.raises(PackFullError):
        old.refreshed(Pack(b"", {"1120/p": File(bytes(Pack(b"").room()))}))


def test_a_pack_of_version_1_still_opens(boot, programs):
    """The archive was written by the monitor, and has free space between its files."""
    image = mkpack.bare(programs).to_bytes()[:ARCHIVE] + gzip.decompress(FIXTURE.read_bytes())
    assert contents(image) == {"first": b"one\n", "empty": b"", "last": b"one\nthree\n"}
    assert boot(image=image).ok("cat first empty last") == "one\none\nthree\n"


def test_tar_reads_what_the_monitor_wrote(boot, tmp_path):
    rig = boot({"a": noise(1000)})
    rig.ok("cat a a > b", "echo > c", "> d", "rm c")
    command = ["tar", "-xmf", "-", "--exclude=free"]
    done = subprocess.run(command, input=rig.image()[ARCHIVE:], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    found = {name: (tmp_path / name).read_bytes() for name in "abd"}
    assert found == {"a": noise(1000), "b": noise(1000) * 2, "d": b""}


def test_two_megabytes_and_a_full_pack(boot):
    part = noise(1 << 17)
    rig = boot({"part": part})
    before = room(rig)
    for _ in range(2):
        rig.ok("cat" + " part" * 16 + " > big")
        assert rig.run("cat big > more") == (3, "more: no space left on the pack\n")
        assert rig.run("echo > part") == (3, "part: no space left on the pack\n")
        files = rig.files()
        assert (files["part"], files["big"]) == (part, part * 16)
        assert files["more"] and files["big"].startswith(files["more"])
        rig.ok("rm big more")
        assert room(rig) == before


@every_disk
def test_random_commands_against_a_model(boot, medium):
    chance = random.Random(1)
    model = {f"s{size}": noise(size, size) for size in (0, 1, 511, 512, 513, medium.blocks * 6)}
    sources, rig = [*model], boot(model, medium=medium)
    for _ in range(80):
        name, mine = f"f{chance.randrange(8)}", sorted(model.keys() - sources)
        action = chance.choice(["cat", "cat", "cat", "rm", "mv", "squeeze"] if mine else ["cat"])
        if action == "cat":
            parts = chance.choices(sources, k=3)
            rig.ok(f"cat {' '.join(parts)} > {name}")
            model[name] = b"".join(model[part] for part in parts)
        elif action == "squeeze":
            rig.ok(action)
        else:
            old = chance.choice(mine)
            data = model.pop(old)
            rig.ok(f"rm {old}" if action == "rm" else f"mv {old} {name}")
            model |= {name: data} if action == "mv" else {}
        assert rig.files() == model
    assert remains(rig.image(), medium) == []


def test_squeeze_joins_the_free_space(boot):
    sizes = {"a": 600, "b": 500_000, "c": 700_000, "d": 1, "e": 400_000, "f": 9000}
    files = {name: noise(size, size) for name, size in sizes.items()}
    rig = boot(files)
    rig.ok("rm a c e")
    before = room(rig)
    rig.ok("squeeze")
    assert before + 1000 < room(rig) == Pack.from_bytes(rig.image()).room() // 1024
    assert rig.files() == {name: files[name] for name in "bdf"}


def test_squeeze_leaves_what_it_cannot_copy(boot):
    files = {"a": b"", "big": noise(2_000_000), "b": b"", "c": b"c"}
    rig = boot(files)
    rig.ok("rm a b", "squeeze")
    assert rig.files() == {name: files[name] for name in ("big", "c")}


def test_squeeze_leaves_no_copy_behind(boot):
    """The seed slides down, and the key must first be moved out of the way."""
    files = {"gap": b"x", ".chachaseed": noise(32), "key": noise(3000), "last": noise(40)}
    rig = boot(files)
    rig.ok("rm gap", "squeeze")
    assert rig.files().keys() == files.keys() - {"gap"}
    assert [rig.image().count(data[-32:]) for data in rig.files().values()] == [1, 1, 1]


def test_squeeze_keeps_the_first_of_two_files_with_one_name(boot):
    image = boot({"gap": b"", "name1": noise(900), "name2": b"stale"}).image()
    at = image.index(b"name2\0", ARCHIVE)
    second = tarfile.TarInfo("name1")
    second.size = 5
    rig = boot(image=image[:at] + second.tobuf(tarfile.USTAR_FORMAT) + image[at + BLOCK :])
    rig.ok("rm gap", "squeeze")
    assert (rig.files(), remains(rig.image())) == ({"name1": noise(900)}, [])


def test_squeeze_does_no_more_for_each_file_when_there_are_many(boot):
    def instructions(count):
        files = {f"f{n}": noise(600 + 500 * (n % 3), n) for n in range(count)}
        rig = boot({"gap": b"", **files})
        rig.ok("rm gap")
        rig.simh(
            f"break {rig.address('shell_squeeze'):o}", f"break {rig.address('shell_succeed'):o}"
        )
        rig.console.send("squeeze\r")
        times = []
        for _ in range(2):
            rig.console.expect(SIM_PROMPT)
            times.append(int(re.search(r"time = (\d+)", rig.console.command("show queue"))[1]))
            rig.console.start()
        assert rig.files() == files
        return times[1] - times[0]

    assert instructions(300) < 12 * instructions(30)


def test_a_draft_that_a_crash_left_goes_with_the_next_output(boot, programs):
    pack = mkpack.pristine(programs)
    for name in ".chachadraft0", ".chachadraft1", "in":
        pack.put(name, b"left")
    rig = boot(image=pack.to_bytes())
    rig.ok(f"chacha -k {'5a' * 32} -o out in")
    assert rig.files().keys() == {"in", "out"}


def test_modes_are_kept(boot, programs):
    pack = mkpack.pristine(programs)
    pack.put("shared", b"", 0o640)
    pack.put("private", b"x", 0o600)
    rig = boot(image=pack.to_bytes())
    rig.ok("echo > private", "echo > new", f"chacha -k {'5a' * 32} -o shared new", "squeeze")
    modes = {name: file.mode for name, file in Pack.from_bytes(rig.image()).user_files().items()}
    assert modes == {"shared": 0o640, "private": 0o600, "new": 0o644}
