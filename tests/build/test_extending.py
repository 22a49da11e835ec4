"""The recipes of docs/reference/architecture.md, followed in a copy of the sources."""

import re
import shutil
from dataclasses import replace

import pytest

from chacha11.build import objects, onhost
from chacha11.host import table
from chacha11.host.paths import SRC
from chacha11.media.disks import RK05
from chacha11.media.pack import Pack
from chacha11.systems.pack import mkpack
from chacha11.systems.pack.machine import PackMachine
from support import packrig
from support.manuals import fenced
from support.sealing import noise, output

boot = packrig.boot

# A system on which every request fails, and exit gives 42 for that reason. It is there if the last
# argument begins with "@".
SYSTEM = """
.globl	toy_probe
toy_probe:	mov	argv,r0
1:	tst	(r0)+
	bne	1b
	mov	-4(r0),r0
	cmpb	(r0),$'@
	sec
	bne	1f
	mov	$table,r0
	clc
1:	rts	pc
full:	mov	$77,r0
	sec
	rts	pc
leave:	sub	$err_too_large-42.,r0
	jmp	bsd_exit
.data
ANSWERS
table:	errors; 0
errors:	77; err_too_large; 0; 0
"""
WRITER = """
.globl	main
main:	mov	$1,r0
	clr	r2
	jmp	sys_write
"""
ZERO = """
.globl	zero_read
zero_read:
	clrb	(r5)+
	dec	r2
	bne	zero_read
	rts	pc
"""


@pytest.fixture
def src(tmp_path):
    return shutil.copytree(SRC, tmp_path / "src")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def add(src, row):
    with (src / "programs").open("a") as file:
        file.write(row)


def built(src, *names, **options):
    onhost.build(src.parent / "out", src, wanted=["monitor", *names], **options)
    return PackMachine("11/20", "1120", src.parent / "out")


def test_a_command(src):
    (src / "cmd/hello").mkdir()
    (src / "cmd/hello/main.s").write_text(*fenced("docs/reference/architecture.md", "asm"))
    add(src, *fenced("docs/reference/architecture.md", "table"))
    (hello,) = (each for each in table.commands("rk05", src) if each.name == "hello")
    assert [hello.build_for(cpu) for cpu in ("11/20", "11/34", "11/70")] == ["1120", "1140", "eis"]
    assert output(built(src, "hello").run(["hello"])) == b"hello\n"


def test_a_core(src):
    core = shutil.copy(src / "prim/chacha/core_small.m4", src / "prim/chacha/core_wrong.m4")
    edit(core, "16., 12., 8., 7", "16., 12., 8., 6")
    assert "wrong" in objects.cores(src)
    assert "wrong answer" in built(src, "chacha", core="wrong").run(["chacha", "-t"]).stderr


def test_a_system(src):
    (src / "sys/toy").mkdir()
    usual = (src / "sys/requests.s").read_text().partition("\nask:")[0]
    asked = re.findall(r"(?m)^(sys_\w+):", usual)
    answers = "; ".join("leave" if name == "sys_exit" else "full" for name in asked)
    (src / "sys/toy/answers.s").write_text(SYSTEM.replace("ANSWERS", answers))
    edit(src / "groups", "sys/research/answers", "sys/research/answers sys/toy/answers")
    edit(src / "sys/start.s", "\tbsd_probe\n", "\ttoy_probe\n\tbsd_probe\n")
    (src / "test/writer.s").write_text(WRITER)
    add(src, "writer test all - - - $START test/writer\n")
    machine = built(src, "writer")
    assert [machine.run(["writer", word]).status for word in ("@", "x")] == [42, 0]


def test_a_device(src, boot):
    (src / "monitor/dev/zero.s").write_text(ZERO)
    row = "\tzero_read; everything; 0; </dev/zero\\0>\n"
    edit(src / "monitor/kernel/device.s", "\tnothing;", row + "\tnothing;")
    pack = mkpack.bare(built(src).programs)
    pack.put("f", bytes(5000) + b"x")
    rig = boot(image=pack.to_bytes())
    assert rig.run("cmp f /dev/zero") == (1, "the files differ at byte 5001\n")


def test_a_medium(src, boot):
    medium = replace(RK05, name="tiny", monitor="monitor-tiny", blocks=240)
    source = shutil.copy(src / "monitor/media/rk05.s", src / "monitor/media/tiny.s")
    edit(source, "203.*", "10.*")
    words = " ".join(table.programs(src)["monitor"].words).replace("rk05", "tiny")
    add(src, f"monitor-tiny monitor 1120 tiny - - {words}\n")
    pack = mkpack.bare(built(src, medium.monitor).programs, medium=medium)
    pack.put("f", noise(40_000))
    rig = boot(image=pack.to_bytes())
    rig.ok("cat f > g")
    assert rig.run("cat f > h") == (3, "h: no space left on the pack\n")
    assert len(rig.image()) == 240 * 512
    assert Pack.from_bytes(rig.image(), medium).get("g") == noise(40_000)
