"""When the host has no room: one line, status 3, and nothing lost.

Each script has a mount namespace of its own, in which `small` is a small file system.
"""

import re
import sys

import pytest

from chacha11.systems.known import BY_FLAG, for_cpu
from support import checkout
from support.launching import User, plant, survey
from support.sealing import noise

UNSHARE = ("unshare", "--map-root-user", "--mount")
FILL = "cat /dev/zero >small/filler 2>/dev/null"
DIARY = noise(30_000)

pytestmark = pytest.mark.requires("user namespaces")


@pytest.fixture(scope="module")
def users(programs, tmp_path_factory):
    """Gives the user of a CPU, whose working copy holds a diary."""
    known = {}

    def user(cpu):
        if cpu not in known:
            known[cpu] = User(tmp_path_factory.mktemp("full"), cpu)
            (known[cpu].folder / "small").mkdir()
            (known[cpu].folder / "big").write_bytes(noise(1_700_000))
            known[cpu].do("put", "-", "-o", "diary", stdin=DIARY)
        return known[cpu]

    return user


@pytest.fixture
def fails(needs, users, cpu):
    """Runs a line that must fail, after `before`, and gives its complaint."""
    needs(BY_FLAG.get(cpu) or for_cpu(cpu))
    user = users(cpu)
    choice = " ".join(user.choice)

    def run(size, before, line):
        script = f"""
            mount -t tmpfs -o size={size} tmpfs small || exit
            {before}
            {line.replace("CPU", choice)}; echo "status $?" >status
            rm -f small/filler; TMPDIR= chacha11 get {choice} -f diary 2>/dev/null"""
        done = user.shell(script, within=UNSHARE)
        assert (done.returncode, (user.folder / "status").read_text()) == (0, "status 3\n"), done
        assert (user.folder / "diary").read_bytes() == DIARY
        (complaint,) = done.stderr.splitlines()
        return complaint

    return run


MOVE_IN = 'cp -a --sparse=always "$XDG_DATA_HOME" small/data; export XDG_DATA_HOME=$PWD/small/data'
both = pytest.mark.parametrize("cpu", ["11/40", "11/73"])
bsd_only = pytest.mark.parametrize("cpu", ["11/73"])


@pytest.mark.parametrize("cpu", ["11/40", "11/73", "v6"])
@pytest.mark.parametrize("line", ["chacha11 put CPU -f -o diary big", "chacha11 run CPU"])
def test_the_working_copys_disk(fails, line):
    complaint = fails("64m", f"{MOVE_IN}; {FILL}", line)
    assert "small/data/chacha11" in complaint and "no space left on device" in complaint


@bsd_only
def test_it_fills_while_2_11bsd_runs(fails):
    line = "echo 'dd if=/dev/zero of=zeros bs=16k' | chacha11 run CPU"
    complaint = fails("40m", MOVE_IN, line)
    assert complaint.endswith("211bsd: no space left on device; 2.11BSD was stopped")


@pytest.mark.parametrize(
    ("cpu", "megabytes", "device"), [("v6", 1, "rk0"), ("v7", 6, "rp3"), ("2.9bsd", 1, "rl0")]
)
def test_it_fills_while_an_older_system_runs(fails, megabytes, device):
    """The filler leaves room for the launcher to write /home anew, and little more."""
    before = f"{MOVE_IN}; head -c {megabytes}M /dev/zero >small/spare; {FILL}; rm small/spare"
    line = f"echo 'cat /dev/{device} >copy' | chacha11 run CPU"
    assert re.search(r"no space left on device; \S+ was stopped$", fails("64m", before, line))


@bsd_only
@pytest.mark.parametrize(
    "line",
    [
        "chacha11 put CPU -f -o diary - <big",
        "(TMPDIR=; chacha11 put CPU -f big); chacha11 get CPU big -o - >/dev/null",
    ],
    ids=["put from standard input", "get to standard output"],
)
def test_the_temporary_folder(fails, line):
    complaint = fails("64k", "export TMPDIR=$PWD/small", line)
    assert complaint.endswith("/small: no space left on device")


@pytest.mark.parametrize("cpu", ["v6"])
@pytest.mark.parametrize("old", ["", "z"], ids=["making", "replacing"])
def test_a_get_that_does_not_fit_changes_nothing(fails, users, cpu, old):
    user = users(cpu)
    plant(user.folder, {"d": {"a": b"new", "e": {"f": b"new"}, "z": noise(100_000)}})
    before = f"chacha11 put --system v6 -f d; mkdir small/d; (cd small/d; tee a {old} </dev/null)"
    line = "chacha11 get CPU -f d -o small/d; s=$?; rm -rf after; cp -r small/d after; (exit $s)"
    assert fails("64k", before, line) == "chacha11: small/d/z: no space left on device"
    assert survey(user.folder / "after") == dict.fromkeys("a" + old, b"")


@bsd_only
def test_a_magnetic_tape(fails):
    line = "echo 'chacha -k key /unix >/dev/rmt0' | chacha11 run CPU --tape small/reel"
    assert fails("64k", "", line) == "chacha11: small/reel: no space left on device"


@pytest.mark.parametrize("cpu", ["11/40"])
@pytest.mark.parametrize("name", ["key", "diary"], ids=["at the end", "on the way"])
def test_a_paper_tape(fails, name):
    line = f"echo 'cat {name} >/dev/ptp' | chacha11 run CPU --punch small/out"
    assert fails("64k", FILL, line).startswith("chacha11: small/out: ")


@both
@pytest.mark.parametrize("command", ["run", "ls"])
def test_standard_output(fails, command):
    complaint = fails("64k", FILL, f"chacha11 {command} CPU >small/out")
    assert complaint == "chacha11: standard output: no space left on device"


@pytest.mark.parametrize("size", ["1m", "19m"], ids=["before the boot", "on the way"])
def test_the_builds_temporary_folder(base_image, tmp_path, size):
    top, small = checkout.copy(tmp_path / "top"), tmp_path / "small"
    small.mkdir()
    script = f"mount -t tmpfs -o size={size} tmpfs {small} && make PYTHON={sys.executable}"
    done = checkout.run([*UNSHARE, "sh", "-c", script], top, TMPDIR=small)
    assert done.returncode and f"\n{small}: no space left on device\n" in done.stderr
