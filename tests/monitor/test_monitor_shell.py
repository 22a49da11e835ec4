"""The pack's boot, its prompt and its commands."""

import struct

import pytest

from chacha11.host import table
from chacha11.host.paths import IMAGE
from chacha11.media.pack import File
from chacha11.sim.machine import BUILDS
from chacha11.sim.simh import SIM_PROMPT, Console
from chacha11.systems.pack import dialogue, mkpack
from support import packrig
from support.packrig import CREAT, WRONLY, Script, exits, program
from support.sealing import KEY, noise, unseal

boot = packrig.boot


def calls(*steps):
    script = Script()
    for step in steps:
        script(*step)
    return bytes(script)


@pytest.mark.parametrize(
    ("cpu", "kilobytes", "build", "for_chacha"),
    [
        ("11/05", 16, "1120", "1120"),
        ("11/04", 48, "1120", "1120"),
        ("11/20", 48, "1120", "1120"),
        ("11/20", 56, "1120", "1120"),
        ("11/03", 56, "1140", "1140"),
        ("11/23", 56, "1140", "1140"),
        ("11/24", 56, "1140", "1140"),
        ("11/34", 56, "1140", "1140"),
        ("11/40", 48, "eis", "1140"),  # SIMH's always has EIS
        ("11/45", 56, "eis", "1140"),
        ("11/44", 56, "eis", "eis"),
        ("11/60", 56, "eis", "eis"),
        ("11/70", 56, "eis", "eis"),
        ("11/73", 56, "eis", "eis"),
        ("11/84", 56, "eis", "eis"),
    ],
)
def test_the_build_suits_the_cpu(boot, programs, cpu, kilobytes, build, for_chacha):
    pack = mkpack.bare(programs)
    for status, name in enumerate(BUILDS):
        pack.files[f"{name}/which"] = pack.files[f"{name}/chacha"] = File(exits(status + 10))
    marked = mkpack.pristine(programs).files["1140/chacha"].mode
    pack.files["1140/chacha"] = File(exits(11), marked)
    mixed = [f"{name}/age11" for name in BUILDS] + ["eis/age11-mix"]
    pack.files |= {name: File(exits(status + 10)) for status, name in enumerate(mixed)}
    rig = boot(image=pack.to_bytes(), cpu=cpu, kilobytes=kilobytes)
    assert f"{kilobytes} KB, {build} build" in rig.greeting
    assert (f"or {for_chacha} where faster" in rig.greeting) == (for_chacha != build)
    assert rig.run("which") == (10 + BUILDS.index(build), "")
    assert rig.run("chacha") == (10 + BUILDS.index(for_chacha), "")
    assert rig.run("1140/which") == (11, "")
    installed = (table.programs()[name].build_for(cpu) for name in ("sha256sum", "chacha"))
    assert (*installed,) == (build, for_chacha), "an installer chooses as the monitor does"
    chosen = mixed[rig.run("age11 file")[0] - 10]
    assert chosen == ("eis/age11-mix" if for_chacha != build else f"{build}/age11")
    assert chosen == table.file_for(table.programs()["age11"], cpu)
    assert rig.run("age11 -o /dev/tty1") == (10 + BUILDS.index(build), "")


@pytest.mark.parametrize("cpu", ["11/03", "11/23"])
def test_a_line_clock_that_cannot_be_turned_off(boot, programs, cpu):
    pack, plain = mkpack.pristine(programs), noise(50_000)
    pack.put("key", KEY)
    pack.put("plain", plain)
    rig = boot(image=pack.to_bytes(), cpu=cpu)
    assert rig.ok("chacha -k key -o sealed plain") == ""
    assert unseal(rig.files()["sealed"]) == plain


def test_a_cpu_with_xor_but_no_mul_gets_the_1140_build(boot, programs):
    """SIMH has no such 11/40, so the probe's MUL becomes an instruction that it lacks."""
    pack = mkpack.bare(programs)
    probe = struct.pack("<H", 0o070300)  # mul r0,r3
    assert pack.boot[:1024].count(probe) == 1
    pack.boot = pack.boot.replace(probe, struct.pack("<H", 0o007000), 1)
    assert "1140 build" in boot(image=pack.to_bytes(), cpu="11/40").greeting


@pytest.mark.parametrize("drive", ["rk0", "rk3"])
def test_plain_simh_boots_it(tmp_path, programs, drive):
    (tmp_path / "p.dsk").write_bytes(mkpack.pristine(programs).to_bytes())
    with Console(tmp_path, [f"attach {drive} p.dsk"]) as console:
        console.start(f"boot {drive}")
        console.expect(b"\n$ ")
        for way in b"rolls of a die", b'"chacha11 seed"', b"seed --disk":
            assert way in console.before
        console.send("exit\r")
        console.expect(b"HALT")


@pytest.mark.parametrize("name", ["key", ".chachaseed"])
def test_the_advice_on_keys_goes_when_it_is_not_needed(boot, name):
    assert "dice" not in boot({name: bytes(32)}).greeting


@packrig.every_disk
def test_ls_shows_the_commands_and_not_their_files(boot, programs, medium):
    pack = mkpack.pristine(programs, medium)
    for name in "1120", "11", "my-file":
        pack.put(name, b"x")
    rig = boot(image=pack.to_bytes(), medium=medium)
    *listed, commands, _ = rig.ok("ls").splitlines()
    assert listed == ["      1 1120", "      1 11", "      1 my-file"]
    signing = "" if medium.name == "rx01" else " sig11"
    assert commands == f"commands: chacha age11 line11{signing} sha256sum"
    assert rig.ok("ls 1120/chacha").split() == [str(len(pack.get("1120/chacha"))), "1120/chacha"]


def test_commands(boot):
    rig = boot({"a": noise(5000), "b": noise(5000)[:4097] + b"?", "empty": b""})
    assert rig.ok("help") == (IMAGE / "pack/help").read_text()
    assert rig.ok("cat a ./b empty >c", "ls c empty") == "   9098 c\n      0 empty\n"
    assert rig.ok("cat <a >d", "cmp a d") == ""
    assert rig.run("cmp a b") == (1, "the files differ at byte 4098\n")
    assert rig.run("cmp a c") == rig.run("cmp c a") == (1, "the files differ at byte 5001\n")
    rig.ok("mv d b", "mv b b", "rm a empty", "> e", "ls > list")
    listing = rig.ok("ls")
    assert [line.split()[1] for line in listing.splitlines()[:-2]] == [*rig.files()]
    assert listing.splitlines()[-1].startswith("room for a file of 23")
    files = rig.files()
    assert b"   9098 c\n" in files.pop("list")
    assert files == {"b": noise(5000), "c": noise(5000) + noise(5000)[:4097] + b"?", "e": b""}


def test_words(boot):
    rig = boot()
    assert rig.ok("""echo  a\t'b  c' "it's"'|>'x '' d#e # f""") == "a b  c it's|>x  d#e\n"
    awkward = ["a'b\"c", "$x *", "<", "\\"]
    assert rig.ok(dialogue.command_line(["echo", *awkward])) == " ".join(awkward) + "\n"
    assert rig.ok("echo" + " x" * 125 + "y") == "x " * 124 + "xy\n"
    rig.ok(">'a b' echo x")
    assert rig.files() == {"a b": b"x\n"}


def test_arguments_and_environment(boot):
    """The program writes out its stack (mov sp,r0), and what two words of it point to."""

    def write(*source, count):
        return (*source, 0o12746, count, 0o10046, 0o12746, 1, 0o5046, 0o104404, 0o62706, 8)

    dump = program(
        *write(0o10600, count=14),
        *write(0o16600, 2, count=8),
        *write(0o16600, 10, count=7),
        *(0o5046, 0o5046, 0o104401),
    )
    rig = boot({"p": dump})
    rig.ok("p '' 'a b' > out")
    out = rig.files()["out"]
    argc, first, second, third, end, _, last = struct.unpack_from("<7H", out)
    assert (argc, second - first, third - first, end, last) == (3, 2, 3, 0, 0)
    assert out[14:21] + out[22:] == b"p\0\0a b\0HOME=.\0"


def test_mistakes(boot):
    files = {"f": b"precious", "short": exits(0)[:-8], "big": exits(0, bss=42_000)}
    rig = boot(files)
    for line, status, message in [
        ("nosuch > f", 3, "nosuch: no such file"),
        ("f", 3, "f: not a program"),
        ("short", 3, "short: not a program"),
        ("/dev/tty", 3, "/dev/tty: not a program"),
        ("big", 3, "big: not enough memory"),
        ("cat < nosuch > f", 3, "nosuch: no such file"),
        ("cat doc/help nosuch > f", 3, "nosuch: no such file\nf: not replaced"),
        ("cat .", 3, ".: is a directory"),
        ("echo > a/b", 3, "a/b: no such file"),
        ("echo > " + "n" * 64, 3, "name too long"),
        ("echo > doc/help", 3, "doc/help: not allowed"),
        ("rm doc/help", 3, "doc/help: not allowed"),
        ("rm nosuch", 3, "nosuch: no such file"),
        ("cat < f > f", 2, "f: is also the output"),
        ("cat ./f > f", 2, "f: is also the output"),
        ("mv big f > ./f", 2, "f: is also the output"),
        ("rm", 2, "name a file"),
        ("cmp f", 2, "name two files"),
        ("mv f g h", 2, "name two files"),
        ("cat f | rm f", 2, "| has no meaning"),
        ("rm *", 2, "* has no meaning"),
        ("echo 'a > f", 2, "unmatched quote"),
        ("echo >> f", 2, "> file"),
        ("echo 2> f", 2, "> file"),
        ("echo > g > f", 2, "> file"),
        ("echo >", 2, "> file"),
        ("echo > f " + "x" * 600, 2, "line too long"),
    ]:
        result = rig.run(line)
        assert (line, result[0], message in result[1]) == (line, status, True), result
    assert rig.files() == files


@pytest.mark.parametrize(("kilobytes", "size"), [(16, 11), (48, 43), (56, 51)])
def test_how_large_a_program_fits(boot, kilobytes, size):
    """The monitor keeps no more than 5 KB. The size takes in the stack of 2.5 KB."""
    rig = boot({"p": exits(7, bss=size * 1024 - 2560 - 264)}, kilobytes=kilobytes)
    assert rig.run("p") == rig.run("p") == (7, "")
    assert rig.ok("echo back > f", "cmp f f", "cat f") == "back\n"


@pytest.mark.parametrize("drive", ["detach rk0", "attach rk0 other"])
def test_the_shell_waits_for_its_own_pack_and_loses_nothing(boot, tmp_path, drive):
    (tmp_path / "other").write_bytes(noise(20_000))
    steps = [("write", 1, b"text", 4), ("open", "/dev/tty", 0), ("write", 2, b"go!", 3)]
    rig = boot({"script": calls(*steps, ("read", 3, b"x", 1), ("exit", 0))})
    rig.console.send("t-calls < script > out\r")
    rig.console.expect(b"go!")
    rig.simh(drive)
    rig.console.send("\r")
    rig.console.expect(SIM_PROMPT)
    assert b"no pack" in rig.console.before
    rig.console.command(f"attach rk0 {packrig.DISK}")
    rig.console.start()
    assert dialogue.wait(rig.console)[0] == 0
    assert rig.files()["out"] == b"text"
    assert (tmp_path / "other").read_bytes()[:20_000] == noise(20_000)


def test_a_failure_while_a_program_is_loaded(boot):
    rig = boot({"p": exits(7)})
    rig.simh(f"break {rig.address('call_read'):o}")
    rig.console.send("p\r")
    rig.console.expect(SIM_PROMPT)
    for line in "nobreak all", "detach rk0", f"break {rig.address('shell_reload'):o}", "cont":
        rig.console.command(line)
    for line in "nobreak all", f"attach rk0 {packrig.DISK}":
        rig.console.command(line)
    rig.console.start()
    assert dialogue.wait(rig.console) == (3, "p: I/O error\n")


def test_traps(boot):
    leave_open = [("open", "partial", WRONLY | CREAT, 0o600), ("write", 3, b"x", 1)]
    files = {
        "odd": calls(*leave_open, ("peek", 1)),
        "absent": calls(("peek", 0o150000)),
        "wild": calls(("jump", 0o100000)),
        "xor": program(0o074000),
        "emt": program(0o104000),
        "vectors": program(0o5037, 0o60, 0o5037, 4, 0o5046, 0o5046, 0o104401),
    }
    rig = boot(files)
    assert rig.run("xor") == (132, "illegal instruction, pc 402\n")
    assert rig.run("emt") == (133, "unexpected trap, pc 402\n")
    assert rig.run("t-calls < wild") == (133, "unexpected trap, pc 100002\n")
    assert rig.type("vectors\r") == "vectors\n"
    for line in ("t-calls < odd", "t-calls < absent"):
        status, message = rig.run(line)
        assert (status, message[:13]) == (138, "bus error, pc")
    assert rig.files() == files


def test_exit_halts_and_continue_resumes(boot):
    rig = boot()
    assert "exit" in rig.type("\x04")
    rig.console.send("exit\r")
    rig.console.expect(SIM_PROMPT)
    rig.console.start()
    rig.console.expect(b"$ ")
    assert rig.ok("echo back") == "back\n"


def test_nothing_of_a_command_stays_in_memory(boot):
    typed, stored, argument, name = (noise(20, seed).hex().encode() for seed in range(4))
    script = Script()
    script("open", name + b"\0", WRONLY | CREAT, 0o600)
    script("unlink", name + b"\0")
    script("open", "/dev/tty", 0)
    script("read", 4, bytes(8), 8)
    script("write", 1, stored * 3, 120)
    script("exit", 0)
    rig = boot({"script": script})
    rig.console.send(b"t-calls " + argument + b" < script > out\r" + typed)
    rig.console.expect(typed)
    secrets = [secret[-12:] for secret in (typed, stored, argument, name)]
    memory = rig.memory()
    assert all(secret in memory for secret in secrets)
    rig.type("\r")
    memory = rig.memory()
    assert not any(secret in memory for secret in secrets)
    assert rig.files()["out"] == stored * 3
