"""make on the host, the expect script and src/Makefile, with programs that build in a moment."""

import hashlib
import itertools
import re
import shutil
import signal
import struct
import subprocess
import sys

import pexpect
import pytest

from chacha11.asm.aout import Aout
from chacha11.build import onbsd, products, progress
from chacha11.errors import Error
from chacha11.host import table
from chacha11.host.table import BUILDS
from chacha11.media import archive
from chacha11.sim.simh import find_simulator, spawn
from chacha11.systems.bsd211 import installation, mkdisk
from chacha11.systems.bsd211.machine import Sandbox
from support import checkout
from support.checkout import alive, eventually

AGE11 = "age11 command all 211bsd,rk05 - - toy/$CORE CORE=small\n"
SMALL = {
    "groups": "PLATFORM = files\n",
    "programs": "builds 1120 1140 eis\n"
    "chacha command all 211bsd,rk05 - 8 toy/$CORE\n\tprim/cpu\n    toy/macro\n"
    f"{AGE11}"
    "libchacha library eis 211bsd - - toy/fast toy/small\n",
    "mk/check.sh": "",  # toys have no known answers
    "prim/cpu.s": ".data; .byte '0+PDP1120, '0+EIS\n",
    "toy/fast.s": ".globl _fast; .data; _fast: <fa>\n",
    "toy/small.s": ".globl small; .data; small: <sm>\n",
    "toy/macro.m4": "include(toy/word.m4).globl macro; .data; macro: <WORD>\n",
    "toy/word.m4": "define(WORD, one!)",
}
PROGRAMS = "from chacha11.build import products; products.programs()"


@pytest.fixture
def top(tmp_path):
    top = checkout.copy(tmp_path / "a checkout")
    for folder in "bsd", "cmd", "format", "hardware/driver", "io", "monitor", "sys", "test":
        shutil.rmtree(top / "src" / folder)
    for file in *top.glob("src/lib/*.s"), *top.glob("src/man/*"), *top.glob("src/prim/*/*.*"):
        if not file.name.startswith("core_"):  # each build would have to sum them
            file.unlink()
    write(top, {f"man/chacha.{section}": f".TH TOY {section}\n" for section in (1, 3, 5)})
    write(top, SMALL)
    return top


def write(top, files):
    for name, text in files.items():
        (top / "src" / name).parent.mkdir(exist_ok=True, parents=True)
        (top / "src" / name).write_text(text)


def data(build):
    return {name: Aout.from_bytes(raw).data for name, raw in build.programs().items()}


@pytest.mark.parametrize("assembler", ["2.11BSD", "host"])
def test_an_assembler_error_fails_make_with_file_and_line(top, request, assembler):
    base = request.getfixturevalue("base_image") if assembler == "2.11BSD" else "none"
    (top / "src/toy/fast.s").write_text("nop\n" * 11 + "mov r0\n")
    media = "".join(f"m{name} monitor 1120 {name} - - toy/small\n" for name in ("rl02", "rx01"))
    write(top, {"programs": SMALL["programs"] + media})
    done = checkout.make(top, f"BSD_IMAGE={base}")
    assert done.returncode != 0
    assert "toy/fast.s:12: " in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("test/extra.s", ".if PDP1120\nbr .+1000\n.endif\n", "test/extra.s:2: branch"),
        ("toy/small.s", "jsr pc,nowhere\n", "nowhere"),
        ("toy/macro.m4", "include(toy/absent.m4)\n", "toy/absent.m4"),
        ("defs.s", "\n\nx = [1\n", "defs.s:3: "),
        ("toy/word.m4", "define(WORD, longer)", "1120/chacha is 2 bytes over its limit of 8"),
        ("groups", "", r"chacha: =\$PLATFORM is not defined"),
    ],
    ids=["one build of one driver", "ld", "m4", "defs", "memory", "a group"],
)
def test_other_errors_fail_the_build(top, base_image, name, text, message):
    extra = {"programs": SMALL["programs"] + "t-extra test all - - - test/extra\n"}
    write(top, extra | {"test/extra.s": "nop\n"} | {name: text})
    with pytest.raises(Error, match=message):
        onbsd.build(top / "build", base_image, top / "src")
    assert not (top / "build").exists()


def test_a_rebuild_follows_each_change_and_equals_a_clean_build(top, base_image, capsys):
    base = base_image.read_bytes()

    def build(folder="build", core="fast"):
        return onbsd.build(top / folder, base_image, top / "src", core)

    first = data(build())
    assert first["1120/chacha"] == b"fa10one!"
    assert first["1140/chacha"] == b"fa00one!"
    assert first["eis/chacha"] == b"fa01one!"
    assert first["eis/age11"] == b"sm"

    assert capsys.readouterr().err == "building under 2.11BSD\n"
    build()
    assert not capsys.readouterr().err, "nothing changed, so nothing should boot"

    (top / "src/toy/word.m4").write_text("define(WORD, two!)")
    again = build(core="small")
    assert data(again)["1140/chacha"] == b"sm00two!"

    disks = [top / "again.dsk", top / "clean.dsk"]
    mkdisk.build(disks[0], base_image, again.installed())
    mkdisk.build(disks[1], base_image, build("clean", "small").installed())
    assert len({hashlib.sha256(disk.read_bytes()).digest() for disk in disks}) == 1
    assert base_image.read_bytes() == base


def test_make_redoes_only_what_changed_whatever_the_clock_has_done(top, base_image):
    c = "extern char fast[];\nmain() { write(1, fast, 2); return 0; }\n"
    rows = SMALL["programs"] + "inc example eis - - - bsd/inc/*\n"
    write(top, {"programs": rows, "bsd/inc/main.c": c})
    with Sandbox(base_image) as bsd:
        bsd.put(onbsd.sources(top / "src", "src"), "/mnt")

        def made(*lines):
            """The names of what was made, and the data of one program."""
            lines = [*lines, "CHACHA_REPORT=echo make BUILDS=eis"]
            shown = bsd.shell(f"(cd /mnt/src; {'; '.join(lines)})")
            (program,) = bsd.get("mnt/src/bin/eis/chacha").values()
            return " ".join(re.findall(r"made .*/(.*)", shown)), Aout.from_bytes(program).data

        def edit(text):
            return f"echo '.globl _fast; .data; _fast: <{text}>' >toy/fast.s"

        everything = "main.o cpu.o fast.o macro.o small.o chacha age11 libchacha.a inc"
        users = "fast.o chacha libchacha.a inc"
        assert made("date -n 2301011200") == (everything, b"fa01one!")
        assert made("date -n 2301011300", edit("aa")) == (users, b"aa01one!")
        assert made("date -n 2301011230", edit("bb"), "date -n 2301011400") == (users, b"bb01one!")
        assert made("date -n 2301011500", edit("cc"), "date -n 2301011330") == (users, b"cc01one!")
        assert bsd.shell("/mnt/src/bin/eis/inc") == "cc"
        made("date -n 2301011600")
        assert made() == ("", b"cc01one!")
        assert made("echo -n 'define(WORD, two!)' >toy/word.m4") == ("macro.o chacha", b"cc01two!")
        assert made("echo >>bsd/inc/main.c")[0] == "main.o inc"
        assert made("echo >>bsd/inc/new.h")[0] == "main.o chacha age11 libchacha.a inc"
        assert made("echo >>bsd/inc/new.h")[0] == "main.o inc"
        assert made("echo >>defs.s")[0] == everything

        # A run that was stopped may have left a short object.
        stopped = (
            "echo files/toy/fast.o >obj/batch; cp /dev/null obj/files/toy/fast.o; rm bin/eis/chacha"
        )
        assert made(stopped) == ("fast.o chacha", b"cc01two!")


def test_a_build_makes_only_what_is_wanted_and_keeps_what_is_still_good(top, base_image):
    more = "chacha-board hardware 1140 - - - toy/small\nt-x test 1140 - - - toy/small\n"
    write(
        top,
        {"programs": SMALL["programs"].replace("all 211bsd,rk05", "all 211bsd,rk05:eis") + more},
    )

    def build(*wanted):
        built = onbsd.build(top / "build", base_image, top / "src", wanted=wanted)
        return set(built.programs()), bool(built.installed())

    assert build("rk05") == ({"eis/chacha", "eis/age11"}, False)
    usual = {f"{build}/{name}" for build in BUILDS for name in ("chacha", "age11")}
    assert build("211bsd") == (usual, True)
    assert build("t-x") == (usual | {"1140/t-x"}, True)
    write(top, {"toy/small.s": ".globl small; .data; small: <SM>\n"})
    assert build("hardware") == ({f"{b}/chacha" for b in BUILDS} | {"1140/chacha-board"}, False)

    with Sandbox(base_image) as bsd:
        bsd.put(archive.gather(top / "src", "src"), "/mnt")  # with the folder hardware/

        def made(target):
            bsd.shell(f"(cd /mnt/src && make -s BUILDS=1140 {target})")
            return set(bsd.shell("ls /mnt/src/bin/1140").split())

        assert made("") == {"chacha", "age11", "t-x"}
        assert made("hardware") == {"chacha", "age11", "t-x", "chacha-board"}


def test_make_and_the_host_read_the_table_alike(bsd):
    for word in *table.KINDS, "211bsd", "research", "rk05", "rl02", "rx01", "age11":
        shown = bsd.sh(f"cd /usr/src/chacha11; awk -f mk/select.awk want={word} only=, programs")
        theirs = {tuple(line.split()[:2]) for line in shown.stdout.decode().splitlines()}
        ours = {(build, program.name) for program, build in table.select([word])}
        has_c = any(program.is_c for program, _ in table.select([word]))
        assert theirs == ours | ({("eis", "libchacha")} if has_c else set()), word


def test_a_head_start_from_the_host_installs_the_same(base_image, programs, tmp_path):
    def files(built):
        return {m.name: installation.undated(m.content) for m in built.installed()}

    usual = files(products.bsd_build(base_image, ["211bsd"]))
    built = onbsd.build(tmp_path, base_image, wanted=["211bsd", "unseal"], head_start=True)
    differing = {name for name, _ in usual.items() ^ files(built).items()}
    assert differing == {"usr/local/lib/libchacha.a", installation.MADE}, "by their local names"
    ours, theirs = built.programs()["eis/unseal"], (programs / "eis/unseal").read_bytes()
    code = slice(16, 16 + sum(struct.unpack_from("<2H", ours, 2)))
    assert ours[code] == theirs[code]


@pytest.mark.parametrize("assembler", ["2.11BSD", "host"])
def test_a_terminal_is_shown_the_progress(top, request, assembler, monkeypatch):
    on_bsd = assembler == "2.11BSD"
    monkeypatch.setenv(
        "BSD_IMAGE", str(request.getfixturevalue("base_image") if on_bsd else "none")
    )
    monkeypatch.setenv("PYTHONPATH", str(top / "scripts"))
    monkeypatch.setenv("TQDM_MININTERVAL", "0")  # every step, however fast the host
    monkeypatch.delenv("CORE", raising=False)
    disk = "from chacha11.systems.bsd211 import mkdisk; mkdisk.pristine()"
    argv = ["-c", disk if on_bsd else PROGRAMS]
    with pexpect.spawn(sys.executable, argv, cwd=top, encoding="utf-8", timeout=300) as child:
        shown = child.read()
    assert child.exitstatus == 0, shown
    assert "made " not in shown
    bars = {"building under 2.11BSD": 12, "making the 2.11BSD disk": 5}
    for title, steps in (bars if on_bsd else {"assembling": 6}).items():
        done = [int(percent) for percent in re.findall(rf"{title}: +(\d+)%", shown)]
        assert done == sorted(done) and (done[0], done[-1]) == (0, 100)
        assert len(set(done)) > steps
        assert max(after - before for before, after in itertools.pairwise(done)) <= 20


def test_an_error_is_shown_clear_of_the_progress(top, base_image, monkeypatch, capsys):
    monkeypatch.setattr(progress, "wanted", lambda: True)
    (top / "src/toy/small.s").write_text("mov r0\n")
    with pytest.raises(Error, match=r"toy/small\.s:1: ") as error:
        onbsd.build(top / "build", base_image, top / "src")
    assert "made " not in str(error.value)
    assert "100%" not in capsys.readouterr().err


def test_the_host_assembler_follows_each_change(top):
    def built(**variables):
        argv = [sys.executable, "-c", PROGRAMS]
        done = checkout.run(argv, top / "scripts", BSD_IMAGE="none", **variables)
        assert done.returncode == 0, done.stderr
        return {p.name: Aout.from_bytes(p.read_bytes()).data for p in top.glob("build/1140/*")}

    assert built() == {"chacha": b"fa00one!", "age11": b"sm"}
    assert built(CORE="small")["chacha"] == b"sm00one!"
    (top / "src/toy/word.m4").write_text("define(WORD, two!)")
    write(top, {"programs": SMALL["programs"].replace(AGE11, "")})
    assert built(CORE="small") == {"chacha": b"sm00two!"}


def test_a_killed_build_leaves_no_simulator(top, base_image, monkeypatch):
    started, spy = top / "pid", top / "spy"
    spy.write_text(f'#!/bin/sh\necho $$ >"{started}"\nexec "{find_simulator()}"\n')
    spy.chmod(0o755)
    (top / "src/mk/build.sh").write_text("while :; do :; done\n")
    monkeypatch.setenv("SIMH", str(spy))
    monkeypatch.setenv("TMPDIR", str(top))
    monkeypatch.setenv("PYTHONPATH", str(top / "scripts"))
    with subprocess.Popen([sys.executable, "-c", PROGRAMS]) as parent:
        try:
            pid = int(eventually(lambda: started.exists() and started.read_text()))
            assert alive(pid)
        finally:
            parent.kill()
    eventually(lambda: not alive(pid))


def test_a_killed_script_leaves_no_simulator_that_ignores_a_hangup(tmp_path):
    started, deaf = tmp_path / "pid", tmp_path / "deaf"
    deaf.write_text('#!/bin/sh\ntrap "" HUP TERM\necho $$ >pid\nexec sleep 60\n')
    deaf.chmod(0o755)
    with spawn([onbsd.find_expect(), "-f", onbsd.SCRIPT, deaf], tmp_path) as script:
        pid = int(eventually(lambda: started.exists() and started.read_text()))
        assert alive(pid)
        script.kill(signal.SIGKILL)
        eventually(lambda: not alive(pid))


def test_an_image_that_does_not_boot_shows_the_console(top):
    (top / "blank.dsk").write_bytes(bytes(1024))
    with pytest.raises(Error, match=r"(?s)the machine halted.*boot rq0"):
        onbsd.build(top / "build", top / "blank.dsk", top / "src")


def test_only_what_bears_on_the_programs_makes_them_stale(top):
    def rebuilds():
        before = made.exists() and made.stat().st_mtime_ns
        argv = [sys.executable, "-c", PROGRAMS]
        assert checkout.run(argv, top / "scripts", BSD_IMAGE="none").returncode == 0
        return made.stat().st_mtime_ns != before

    def edited(name):
        with (top / name).open("a") as file:
            file.write("\n")
        return rebuilds()

    made = top / "build/host/1120/chacha"
    assert rebuilds()
    assert not edited("scripts/chacha11/cli.py")
    assert not edited("src/hardware/chacha_step.v")
    assert edited("scripts/chacha11/asm/lexer.py")
    assert edited("build/host/eis/age11"), "a damaged program must be made again"
