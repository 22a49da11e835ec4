"""sha256sum, against GNU's."""

import hashlib
import subprocess

import pytest

from chacha11.media.magtape import to_tape
from chacha11.systems.pack import mkpack
from support import packrig, vectors
from support.optional import require
from support.packrig import every_disk
from support.sealing import noise, output, refuses

boot = packrig.boot

FILES = {"empty": b"", "one": b"1", "two words": noise(64), "long": noise(2 * 10752 + 1)}
ODD = {"back\\slash": b"a", "new\nline": b"b", "re\rturn": b"c", " blank": b"d", "*star": b"e"}


def digest(name):
    return hashlib.sha256((FILES | ODD)[name]).hexdigest()


@pytest.fixture
def same_as_gnu(tmp_path):
    """Our reasons are in lower case, our messages quote no name, and -c is always strict."""
    require("sha256sum")

    def check(machine, arguments, stdin=b"", files=FILES, **how):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        argv = ["sha256sum", *arguments]
        strict = ["sha256sum", *["--strict"] * ("-c" in arguments), *arguments]
        gnu = subprocess.run(strict, input=stdin, cwd=tmp_path, capture_output=True, env={})
        ours = machine.run(argv, stdin, files, **how)
        assert (ours.status, ours.stdout) == (gnu.returncode, gnu.stdout)
        assert ours.stderr.lower() == gnu.stderr.decode().replace("'", "").lower()
        return ours

    return check


def test_vectors(machine):
    published = [v for v in vectors.load("sha256") if v.number("repeats") == 1]
    files = {f"v{n}": v["message"] for n, v in enumerate(published)}
    lines = (f"{v['digest'].hex()}  v{n}\n" for n, v in enumerate(published))
    assert output(machine.run(["sha256sum", *files], b"", files)).decode() == "".join(lines)


@pytest.mark.every_kernel
@pytest.mark.parametrize(
    "arguments",
    [[], ["-"], [*FILES], ["one", "-", "--", "one"], ["one", "absent", ".", "empty"], ["one"] * 30],
    ids=str,
)
def test_printing(machine, same_as_gnu, arguments):
    same_as_gnu(machine, arguments, noise(3000))


@pytest.mark.every_kernel
def test_a_pipe(machine, same_as_gnu):
    same_as_gnu(machine, [], noise(30_001), pipe=True)


ONE, EMPTY = digest("one"), digest("empty")
LISTS = {
    "good": "".join(f"{digest(name)}  {name}\n" for name in FILES),
    "other hands": f"# note\n\n \t{ONE.upper()} *one\r\n\r\n{EMPTY}\t empty",
    "tagged": f"SHA256 (one) = {ONE}\nSHA256(two words)= {digest('two words')}\n",
    "one blank": f"{ONE} one\n{EMPTY} empty\n{ONE}  one\n",
    "mixed forms": f"{ONE}  one\n{EMPTY} empty\n",
    "a mismatch": f"{ONE[:-1]}0  one\n{EMPTY}  empty\n",
    "one of each": f"{ONE}  empty\n{ONE}  absent\nrubbish\n",
    "two of each": f"{ONE}  empty\n{ONE}  absent\nrubbish\n" * 2,
    "a directory": f"{ONE}  .\n",
    "bad lines": "\n".join(
        [
            *(f"{ONE}  one", f"{ONE[1:]}  one", f"{ONE}0  one", f"g{ONE[1:]}  one", ONE),
            *(f"{ONE} ", f"\\{ONE}  o\\ne\\", f"\\{ONE}  o\\e", f"SHA256 (one = {ONE}"),
            *(f"SHA256 (one) {ONE}", f"SHA256 (one) = {ONE}0", f"SHA1 (one) = {ONE}", "x" * 5000),
        ]
    ),
    "a bad line hides a damaged file": f"{ONE}  one\n>{ONE}  empty\n",
    "nothing good": "rubbish\n",
    "nothing": "",
    "many": f"{ONE}  one\n" * 40,
}


@pytest.mark.parametrize("name", LISTS)
def test_checking(machine, same_as_gnu, name):
    same_as_gnu(machine, ["-c", "list"], files=FILES | {"list": LISTS[name].encode()})


MISSING = {
    "some": f"{ONE}  absent\n{ONE}  one\n{ONE}  no/folder\n",
    "all": f"{ONE}  absent\n",
    "the rest is damaged": f"{ONE}  absent\n{ONE}  empty\n",
    "one is unreadable": f"{ONE}  one\n{ONE}  .\n",
    "a bad line": f"{ONE}  one\nrubbish\n",
}


@pytest.mark.every_kernel
@pytest.mark.parametrize("name", MISSING)
def test_ignoring_missing_files(machine, same_as_gnu, name):
    files = FILES | {"list": MISSING[name].encode(), "good": LISTS["good"].encode()}
    same_as_gnu(machine, ["-c", "good", "--ignore-missing", "list"], files=files)


def test_where_ignore_missing_is_no_flag(machine, same_as_gnu):
    same_as_gnu(machine, ["--ignore-missing", "-c", "absent"])
    same_as_gnu(machine, ["--", "--ignore-missing"])
    for flag, cause in ("--ignore-missing", "needs -c"), ("--ignore-missingx", "unknown flag"):
        refuses(machine.run(["sha256sum", flag]), 2, cause, program="sha256sum")


@pytest.mark.parametrize("slip", [" empty", "*empty", "empty ", ".\\empty", "empty\rone"])
def test_a_slip_in_a_name_is_not_taken_for_a_missing_file(machine, slip):
    listed = f"{ONE} one\n{ONE} {slip}\n".encode()
    result = machine.run(["sha256sum", "-c", "--ignore-missing"], listed, FILES)
    assert result.status == 1 and result.stdout.endswith(b": FAILED open or read\n")


def windows(text, encoding):
    return ("\ufeff" + text.replace("\n", "\r\n")).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_lists_as_windows_saves_them(machine, encoding):
    """Two are joined, and in UTF-16 the comment and the name have a newline's byte."""
    name = "é\u4e0a\u0100\U0001f600"
    first = windows(f"{ONE} *empty\n# \u4e0a\n \n", encoding)
    second = windows(f"{ONE.upper()}  one\n{ONE}  {name}\n\x1a", encoding)
    files = FILES | {"a": first + second, "b": LISTS["many"].encode()[:70]}
    result = machine.run(["sha256sum", "-c", "a", "b"], files=files)
    verdicts = f"empty: FAILED\none: OK\n{name}: FAILED open or read\none: OK\n"
    assert (result.status, result.stdout) == (1, verdicts.encode())
    assert "improperly" not in result.stderr


@pytest.mark.parametrize("tail", [b"0", f"{ONE}  empty\n".encode(), b"\0\xd8"], ids=len)
def test_what_is_not_utf_16_fails_such_a_list(machine, tail):
    listed = windows(f"{ONE}  one\n", "utf-16-le") + tail
    result = machine.run(["sha256sum", "-c"], listed, FILES)
    assert result.status == 1 and "1 line is improperly formatted" in result.stderr


@pytest.mark.every_kernel
def test_several_lists_and_standard_input(machine, same_as_gnu):
    lists = {"bad": LISTS["one of each"].encode(), "stdin": f"{ONE}  -\n".encode()}
    same_as_gnu(machine, ["bad", "absent", "stdin", "-c"], b"1", FILES | lists)
    same_as_gnu(machine, ["-c"], lists["stdin"] + LISTS["good"].encode())
    same_as_gnu(machine, ["-c", "-"], lists["stdin"], pipe=True)


@pytest.mark.parametrize("machine", ["bsd"], indirect=True)
def test_names_that_need_escapes(machine, same_as_gnu):
    listed = same_as_gnu(machine, [*ODD], files=ODD).stdout
    assert same_as_gnu(machine, ["-c"], listed, ODD).stdout.count(b": OK\n") == len(ODD)


def test_a_list_from_paper_tape_and_one_from_openssl(machine):
    listed = bytes(30) + f"SHA2-256(one)= {ONE}\n".encode() + bytes(30)
    assert output(machine.run(["sha256sum", "-c"], listed, FILES, pipe=True)) == b"one: OK\n"


def test_flags(machine):
    assert output(machine.run(["sha256sum", "-h"])).startswith(b"usage: sha256sum")
    refuses(machine.run(["sha256sum", "-q"]), 2, "unknown flag", program="sha256sum")


def test_our_own_release(bsd, release):
    names = "LICENSE", "chacha-16k.lda", "chacha-rx01.dsk"
    files = {name: (release / name).read_bytes() for name in (*names, "SHA256SUMS")}
    verdicts = bsd.sh("sha256sum -c SHA256SUMS", files=files).stdout.decode().splitlines()
    assert len(verdicts) == len([*release.iterdir()]) - 1
    assert [line for line in verdicts if "open or read" not in line] == [f"{n}: OK" for n in names]


@pytest.mark.parametrize("record", [10_240, 20_480])
def test_a_magnetic_tape_is_read_whole_or_refused(bsd, record):
    data = noise(50_001)
    (bsd.folder / "sums.tap").write_bytes(to_tape(data, record))
    bsd.console.command("attach ts0 sums.tap")
    shown = bsd.shell("sha256sum /dev/rmt0; :")
    bsd.console.command("detach ts0")
    assert (hashlib.sha256(data).hexdigest() in shown) == (record == 10_240)
    assert ("a record is over" in shown) == (record != 10_240)


@every_disk
def test_every_disk_has_it_in_32_kb(boot, programs, medium):
    pack = mkpack.pristine(programs, medium)
    pack.put("a", b"1")
    rig = boot(image=pack.to_bytes(), medium=medium, kilobytes=32, cpu="11/40")
    assert rig.ok(f"sha256sum{' a' * 110} > sums", "sha256sum -c sums") == "a: OK\n" * 110
