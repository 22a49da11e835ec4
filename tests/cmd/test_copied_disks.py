"""One image, booted again and again by one script, repeats nothing that rests on its seed."""

import random
import re
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from chacha11.asm.aout import Aout
from chacha11.media.archive import Member
from chacha11.media.disks import MEDIA, RK05
from chacha11.sim.simh import Console
from chacha11.systems import pin
from chacha11.systems.bsd211.machine import Sandbox
from chacha11.systems.known import BY_FLAG
from chacha11.systems.pack import mkpack
from chacha11.systems.pack.mktape import TAPES
from chacha11.systems.research import machine as research
from chacha11.systems.research import v6
from chacha11.systems.research.disk import Disk
from support import packrig
from support.agefiles import KEN
from support.packrig import Rig
from support.sealing import KEY, KEY_FILE, PHRASE, SEED, SEED_NAME, dice

boot, load = packrig.boot, packrig.load

FILES = {"key": KEY_FILE, SEED_NAME: SEED, "plain": b"the same every time\n"}
ASKED = ("passphrase, ", PHRASE + b"\r"), ("again: ", PHRASE + b"\r")

# What is drawn: the line, what it is asked and answered, and where the value shows.
DRAWS = {
    "key": ("chacha -g new", (), None),
    "header": ("chacha -1 -k key plain", (), rb"FILE-----\r\n(\S{42})"),
    "salt": ("chacha -p -w 1 plain", ASKED, rb"FILE-----\r\n(\S{32})"),
    "ephemeral": (f"age11 -a -r {KEN.recipient} plain", (), rb"FILE-----\r\n(\S{64})"),
    "ssh key": ("sig11 -g -o id", (), rb"SHA256:(\S{43})"),
}
MORE = b"type keys at random, then ^D\r\n"


def drawn(console, prompt, kinds):
    values = []
    for kind in kinds:
        line, answers, place = DRAWS[kind]
        console.send(line + "\r")
        for question, keys in answers:
            console.expect(question.encode())
            console.send(keys)
        if not place:
            console.expect(b"\n" + prompt)
            console.send("cat new\r")
        console.expect(re.compile(place or rb"\n([0-9a-f]{64})\r"), timeout=120)
        values.append(console.match[1])
        console.expect(re.compile(rb"\n" + re.escape(prompt) + rb"\Z"))
    return values


def seeded(programs, medium=RK05):
    pack = mkpack.pristine(programs, medium)
    for name, content in FILES.items():
        pack.put(name, content, 0o600)
    return pack


@pytest.fixture
def boot_once(request, tmp_path, programs, needs):
    """Gives a function that boots a new copy of the one image, and draws these kinds."""
    name = request.param
    if name in BY_FLAG:
        needs(BY_FLAG[name])
    release = request.getfixturevalue("release") if name == "v6" else None
    bsd_disk = request.getfixturevalue("bsd_disk") if name == "2.11bsd" else None

    def on_pack(folder, kinds):
        medium = next(each for each in MEDIA if each.name == name)
        image = seeded(programs, medium).to_bytes()
        with Rig(folder, programs, image, "11/40", 56, medium=medium).console as console:
            return drawn(console, b"$ ", kinds)

    def on_tape(folder, _):
        rig = packrig.loaded(folder, programs, next(each for each in TAPES if each.program == name))
        with rig.console:
            rig.thread(dice(110))
            rig.ok("chacha -s </dev/ptr")
            rig.thread(FILES["plain"])
            shown = rig.ok(f"chacha -k {KEY.hex()} </dev/ptr")
        return [shown.split("\n")[1]]

    def on_v6(folder, kinds):
        disk = Disk.system(v6.EDITION, (release / "chacha-v6.dsk").read_bytes())
        for each, content in FILES.items():
            disk.put(Member(f"/{each}", content, 0o600))
        (folder / "chacha-v6.dsk").write_bytes(disk.image())
        shutil.copy(release / "chacha-v6.simh", folder)
        with Console(folder) as console:
            for keys, answer in [
                ("do chacha-v6.simh\n", b"\n@"),
                ("unix\r", b"login: "),
                ("root\r", b"\n# "),
            ]:
                console.send(keys)
                console.expect(answer)
            return drawn(console, b"# ", kinds)

    def on_older(_, kinds):
        edition = BY_FLAG[name].working_copy.edition
        sandbox = research.Sandbox(edition, programs, edition.cpus[0], "eis")
        with closing(sandbox), sandbox.mount(sandbox.volume(FILES)).running() as console:
            return drawn(console, b"# ", kinds)

    def on_211bsd(_, kinds):
        with Sandbox(bsd_disk) as bsd:
            bsd.put([Member(each, data, 0o600) for each, data in FILES.items()], "/mnt")
            bsd.shell("HOME=/mnt; export HOME; cd")
            with bsd.running() as console:
                return drawn(console, b"<ready> ", kinds)

    def boot_once(kinds):
        if name in BY_FLAG:
            on = {"v6": on_v6, "2.11bsd": on_211bsd}.get(name, on_older)
        else:
            on = on_tape if name.startswith("tape") else on_pack
        with tempfile.TemporaryDirectory(dir=tmp_path) as folder:
            return on(Path(folder), kinds)

    return boot_once


BARE = [*(each.name for each in MEDIA), *(each.program for each in TAPES)]
everywhere = pytest.mark.parametrize(
    "boot_once", [*BARE, "v6", "v7", "2.9bsd", "2.11bsd"], indirect=True
)


def all_differ(boots):
    for values in zip(*boots, strict=True):
        assert len(set(values)) == len(boots)


def together(boot_once, count, kind):
    """Each boot waits seconds for its clock, so they do that side by side."""
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(boot_once, count * [[kind]]))


@everywhere
def test_a_few_boots(boot_once):
    all_differ(together(boot_once, 3, "key"))


@pytest.mark.parametrize("name", ["v7", "2.9bsd"])
def test_no_key_is_made_in_the_first_five_seconds(programs, needs, name):
    """By the guest's clock. A simulator looks at the host's once in each."""
    needs(BY_FLAG[name])
    edition = BY_FLAG[name].working_copy.edition
    with closing(research.Sandbox(edition, programs, edition.cpus[0], "eis")) as sandbox:
        tree = sandbox.sh("chacha -g new", files=FILES).tree
    booted = Disk.system(edition, pin.read(edition.base.ensure())).volumes["/"].tree.time
    assert tree.get("job/new").mtime >= booted + 5


@pytest.mark.parametrize("kind", ["header", "salt", "ephemeral", "ssh key"])
@pytest.mark.parametrize("boot_once", ["rk05"], indirect=True)
def test_whichever_is_drawn_first(boot_once, kind):
    all_differ(together(boot_once, 2, kind))


@pytest.mark.slow
@everywhere
def test_200_boots(boot_once):
    all_differ([boot_once(DRAWS) for _ in range(200)])


def gathers(rig, line):
    """Whether a command that succeeds counts any ticks."""
    rig.simh(f"deposit {rig.address('kbd_spins'):o} 0")
    rig.ok(line)
    return int(rig.simh(f"examine {rig.address('kbd_spins'):o}").split()[-1], 8) != 0


def test_the_pack_waits_once_and_only_for_a_draw(boot, programs):
    rig = boot(image=seeded(programs).to_bytes())
    for line in (
        "chacha -k key -o sealed plain",
        "chacha -d -k key sealed",
        f"chacha -k key -n {'0' * 16} -x plain",
    ):
        assert not gathers(rig, line)
    assert gathers(rig, "chacha -g first")
    assert not gathers(rig, "chacha -g second")


@pytest.fixture
def clockless(boot, programs):
    return boot(image=packrig.without_clock(seeded(programs)))


def test_a_real_machine_counts_128_ticks(clockless):
    """The test stands in for its clock."""
    console, flags = clockless.console, f"{clockless.address('clock_ticked'):o}"
    clockless.simh(f"deposit {flags} 1", f"break {clockless.address('call_jitter'):o}")
    console.send("chacha -g new\r")
    console.expect(b"sim> ")
    console.command("nobreak all")
    ticks = 0
    while console.command("step 8000") and not console.examine(flags):
        console.command(f"deposit {flags} 1")
        ticks += 1
    assert ticks == clockless.monitor.address("JITTER_TICKS") == 128


def by_hand(rig, keys):
    """Each key comes after a pause of its own length, and is waited for."""
    for key in keys:
        rig.simh(
            f"step {random.randrange(20_000, 90_000)}", f"break {rig.address('kbd_interrupt'):o}"
        )
        rig.console.send(key)
        rig.console.expect(b"sim> ")
        rig.console.command("nobreak all")
        rig.console.start()


def is_enough(rig, keys, end):
    """Once in some hundred times, too many pauses are alike: so it has a second try."""
    for _ in range(2):
        by_hand(rig, keys)
        rig.console.send(end)
        if rig.console.expect(MORE, re.compile(rb"(?m)^\$ ")):
            return True
        if end == "\r":
            rig.type("\x03")
    return False


def test_with_no_clock_a_typed_command_is_enough(clockless):
    assert is_enough(clockless, "chacha -g a-new-key", "\r")
    assert "a-new-key" in clockless.files()


def test_with_no_clock_a_pasted_one_is_not(clockless):
    console, spins = clockless.console, clockless.address("kbd_spins")
    clockless.simh("break 0")
    console.send("chacha -g new\r")
    console.expect(b"sim> ")
    for line in "nobreak all", f"deposit {spins:o}-{spins + 14:o} 40100":  # as on a steady line
        console.command(line)
    console.start()
    console.expect(MORE)
    console.send("\x04")
    console.expect(MORE)
    assert "new" not in clockless.files()
    assert is_enough(clockless, "x" * 16, "\x04")
    assert "new" in clockless.files()


@pytest.mark.parametrize("medium", MEDIA, ids=lambda medium: medium.name)
def test_the_gathering_lies_within_block_1(programs, medium):
    monitor = Aout.from_bytes((programs / "1120" / medium.monitor).read_bytes())
    assert 512 <= monitor.address("bus_reset") < monitor.address("mon_setup") <= 1024
    assert monitor.address("shell_start") <= monitor.address("WORK")
