"""What the manual and the first boot say about the pack is so."""

import re
import subprocess
import threading

from chacha11.host.paths import TREE
from chacha11.media.pack import BLOCK, BOOT_BLOCKS
from chacha11.systems.pack import mkpack
from support import packrig
from support.manuals import fenced, toggled
from support.sealing import KEY, armor, noise, seal, unseal

boot = packrig.boot


def manual(page):
    return (TREE / "docs/reference" / page).read_text()


def test_the_transcript(boot):
    rig = boot()
    for step in re.search(r"```console\n(.*?)```", manual("pack.md"), re.S)[1].split("$ ")[1:]:
        assert rig.type(step.splitlines()[0] + "\r") == step


def test_the_bootstrap_to_toggle_in(boot):
    words = toggled("RK05")
    rig = boot()
    rig.console.stop()
    for line in ("deposit 0-137776 0", *(f"deposit {at:o} {word:o}" for at, word in words.items())):
        rig.console.command(line)
    rig.console.start("run 1000")
    assert rig.until_prompt().strip() == rig.greeting.strip()


def test_tar_rescues_files_behind_a_damaged_header(boot, tmp_path):
    image = bytearray(boot({"harmed": b"x", "behind": noise(700)}).image())
    image[image.index(b"harmed\0", BOOT_BLOCKS * BLOCK)] ^= 1
    (tmp_path / "chacha-rk05.dsk").write_bytes(image)
    command = re.search(r"dd if=.*", manual("formats.md"))[0]
    subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True)
    assert (tmp_path / "behind").read_bytes() == noise(700)


@packrig.every_disk
def test_tar_reads_each_disk_as_the_manual_says(boot, tmp_path, medium):
    rig = boot({"host": noise(700)}, medium=medium)
    rig.ok("cat host host > monitor", "echo > gone", "> empty", "rm gone")
    (out := tmp_path / "out").mkdir()
    (out / f"chacha-{medium.name}.dsk").write_bytes(rig.image())
    plain = re.search(r"dd if=.*", manual("formats.md"))[0].replace("rk05", medium.name)
    command = fenced("docs/reference/formats.md", "sh")[0] if medium.name == "rx01" else plain
    done = subprocess.run(command, shell=True, cwd=out, capture_output=True)
    assert (done.returncode, b"tar:" in done.stderr) == (0, False)
    found = {name: (out / name).read_bytes() for name in ("host", "monitor", "empty")}
    assert found == rig.files() == {"host": noise(700), "monitor": noise(700) * 2, "empty": b""}


def test_the_first_boots_advice_makes_a_key(boot, programs):
    rig = boot(image=mkpack.pristine(programs).to_bytes())
    stir, generate, paste, sealing, opening = re.findall(r"^ {8}(.*)", rig.greeting, re.M)
    for keying in (f"{stir}\r{'31415265' * 13}\r\x04", f"{generate}\r"):
        rig.type(keying)
        assert rig.ok("status") == "0\n"
    rig.ok("echo hello > file", sealing)
    assert rig.ok(opening) == "hello\n"
    rig.type(f"{paste}\r{KEY.hex()}\r\x04")
    rig.ok(sealing)
    assert unseal(rig.files()["sealed"]) == b"hello\n"


def test_armor_can_be_pasted_into_chacha(boot, programs):
    """All at once and with no flow control, while the machine stops reading to decrypt."""
    pack, plain = mkpack.pristine(programs), noise(9000)
    pack.put("key", KEY)
    rig = boot(image=pack.to_bytes())
    text = b"chacha -d -k key > out\n" + armor(seal(plain)) + b"\x04"
    typist = threading.Thread(target=rig.console.send, args=[text])
    typist.start()
    rig.until_prompt()
    typist.join()
    assert rig.files()["out"] == plain
