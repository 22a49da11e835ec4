"""What a newcomer meets: the set-up script, the tests' last lines, and an installed wheel."""

import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from chacha11.build.release import verilog_kit
from chacha11.host.paths import TREE
from chacha11.sim.simh import install_line
from support import checkout

NEEDS_BSD = "tests/sim/test_simh.py::test_a_script_leaves_its_results"
BASICS = "make sh env echo find xargs head cat cp rm mkdir chmod sed uname"
SIMULATION = "simh expect m4"
ORACLES = "age openssl openssh-client"
VERILOG = "iverilog yosys nextpnr-ice40"
SSH_TESTS = "dropbear-bin openssh-server gcc libc6-dev"


@pytest.fixture
def bare_host(tmp_path):
    """Runs make where the path has none of our packages, but the scripts given."""
    path = tmp_path / "bin"
    path.mkdir()
    for name in BASICS.split():
        (path / name).symlink_to(shutil.which(name))
    shutil.copytree(TREE / "scripts/requirements", tmp_path / "scripts/requirements")
    for name in "Makefile", "scripts/setup.sh", "scripts/unpacked.sh":
        shutil.copy(TREE / name, tmp_path / name)
    for name in "src/hardware/a/one.v", "tests/b/two.v":
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()

    def run(target, **scripts):
        venv = 'echo "python $*" >>log'
        for name, body in {"../.venv/bin/python": venv, "../.venv/bin/pip": "", **scripts}.items():
            file = path / (name if "/" in name else name.replace("_", "-"))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"#!/bin/sh\n{body}\n")
            file.chmod(0o755)
        (tmp_path / "log").write_text("")
        argv = ["make", "-s", target]
        done = checkout.run(argv, tmp_path, PATH=path, SBIN=path, XDG_CACHE_HOME=tmp_path, SIMH="")
        return done, (tmp_path / "log").read_text()

    return run


@pytest.mark.parametrize(
    ("target", "packages"),
    [
        *((target, SIMULATION) for target in ("all", "image", "run", "pair", "dist", "setup-run")),
        ("emulate-test", f"{SIMULATION} {ORACLES}"),
        ("test-all", f"{SIMULATION} {ORACLES} {VERILOG} {SSH_TESTS}"),
        ("bench", f"{SIMULATION} {VERILOG} openssh-client"),
        ("measure", SIMULATION),
        ("lint", "verilator gcc"),
        ("setup-dev", f"{SIMULATION} {ORACLES} {VERILOG} {SSH_TESTS} verilator"),
    ],
)
def test_each_target_installs_just_what_it_uses(bare_host, target, packages):
    _, log = bare_host(target, apt_get='echo "$*" >>log', id="echo 0")
    installed = " ".join(re.findall("--no-install-recommends (.*)", log))
    assert set(installed.split()) == set(packages.split())


@pytest.mark.parametrize(
    ("manager", "target", "line"),
    [
        ("brew", "run", "brew install open-simh expect m4"),
        (
            "brew",
            "bench",
            "brew install open-simh expect m4 openssh icarus-verilog yosys nextpnr-ice40",
        ),
        (
            "dnf",
            "test-all",
            f"sudo dnf install {SIMULATION} age openssl openssh iverilog yosys nextpnr"
            " dropbear gcc",
        ),
    ],
)
def test_another_system_gets_its_install_line(bare_host, manager, target, line):
    done, _ = bare_host(target, **{manager: "exit 1"})
    assert done.returncode != 0
    assert f": {line}\n" in done.stderr


def test_a_command_that_misses_icarus_names_homebrews_formula(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert install_line("iverilog") == "brew install icarus-verilog"


@pytest.mark.parametrize("user", [0, 1000])
def test_debian_gets_only_what_is_missing(bare_host, user):
    sudo = '[ "$1" = -n ] || { echo sudo >>log; exec "$@"; }'
    done, log = bare_host("run", apt_get='echo "$*" >>log', id=f"echo {user}", sudo=sudo, m4=":")
    assert done.returncode == 0
    assert "install --no-install-recommends simh expect\n" in log
    assert ("sudo" in log) == (user != 0)


@pytest.mark.parametrize("user", [0, 1000])
def test_opensshs_server_is_unpacked_once_and_never_installed(bare_host, tmp_path, user):
    scripts = {"apt_get": 'echo "$*" >>log', "id": f"echo {user}", "sudo": '[ $1 = -n ] || "$@"'}
    scripts |= {"dpkg_deb": 'cp -R deb/. "$3"', "../deb/usr/lib/openssh/sshd-session": ":"}
    scripts["../deb/usr/sbin/sshd"] = 'echo "$*"'
    done, log = bare_host("setup-test-all", **scripts)
    assert done.returncode == 0, done.stderr
    (line,) = (line for line in log.splitlines() if "openssh-server" in line)
    assert "--download-only" in line
    shown = subprocess.check_output([tmp_path / "chacha11/tools/bin/sshd", "-i"], text=True)
    assert re.fullmatch(r'-o sshdsessionpath ".*/root/usr/lib/openssh/sshd-session" -i\n', shown)
    assert "openssh-server" not in bare_host("setup-test-all", **scripts)[1]


def telling(ssh, age):
    """Scripts that tell their versions as the real programs do: age by its usage."""
    openssh = dict.fromkeys(["ssh", "sshd", "ssh_keygen"], f"echo OpenSSH_{ssh}, OpenSSL 3.0 >&2")
    return openssh | dict.fromkeys(["age", "age_keygen"], f"echo Usage: {age} >&2")


def told(tools):
    """What each of the programs that have a version in their names says."""
    return {file.name: subprocess.getoutput(f"'{file}'") for file in tools.glob("bin/*-1*")}


DEBIAN = {"apt_get": ":", "id": "echo 0"}
MICROMAMBA = 'echo "mamba $*" >>log; mkdir -p "$7"; cp -R conda/. "$7"'
RECENT = ["ssh-10", "sshd-10", "ssh-keygen-10", "age-1.3", "age-keygen-1.3"]


def test_recent_programs_come_from_conda_forge_once_and_hide_none(bare_host, tmp_path):
    scripts = DEBIAN | telling("9.9p2", "-y") | {"micromamba": MICROMAMBA}
    new = telling("10.5p1", "-pq")
    scripts |= {f"../conda/bin/{name.replace('_', '-')}": body for name, body in new.items()}
    assert "mamba" not in bare_host("setup-test", **scripts)[1]
    done, log = bare_host("setup-test-all", **scripts)
    assert (done.returncode, done.stderr.count("missing")) == (0, 0)
    asked = re.findall("(?m)^mamba .* --override-channels -c conda-forge (.*)", log)
    assert asked == ["openssh>=10", "age>=1.3"]
    said = told(tools := tmp_path / "chacha11/tools")
    assert all(("10.5p1" if "ssh" in name else "-pq") in said[name] for name in RECENT)
    assert {file.name for file in tools.glob("bin/*")} == set(RECENT)
    assert "mamba" not in bare_host("setup-test-all", **scripts)[1]
    shutil.rmtree(tools)
    assert re.findall("conda-forge (.*)", bare_host("setup-bench", **scripts)[1]) == asked[:1]


@pytest.mark.parametrize("ssh", ["10.0p2", "11.1"])
def test_the_systems_own_programs_serve_if_they_are_recent(bare_host, tmp_path, ssh):
    done, log = bare_host("setup-test-all", **DEBIAN, **telling(ssh, "-pq"), micromamba=MICROMAMBA)
    assert (done.returncode, done.stderr.count("missing"), log.count("mamba")) == (0, 0, 0)
    said = told(tmp_path / "chacha11/tools")
    assert all((ssh if "ssh" in name else "-pq") in said[name] for name in RECENT)


@pytest.mark.parametrize("scripts", [{}, {"micromamba": "exit 1"}], ids=["absent", "failing"])
def test_without_micromamba_the_set_up_says_what_is_missing(bare_host, tmp_path, scripts):
    bare_host("setup-test-all", **DEBIAN, **telling("10.0p2", "-pq"))
    done, _ = bare_host("setup-test-all", **telling("9.2p1", "-y"), **scripts)
    assert done.returncode == 0
    missing = re.findall("setup: (.*) or later is missing.*micromamba", done.stderr)
    assert missing == ["OpenSSH 10", "age 1.3"]
    assert not told(tmp_path / "chacha11/tools")


def test_a_failed_install_gives_the_install_line(bare_host):
    done, _ = bare_host("run", apt_get="exit 100", id="echo 0")
    assert done.returncode != 0
    assert "sudo apt-get install simh expect m4\n" in done.stderr


@pytest.mark.parametrize(
    ("program", "binary", "shown", "expected"),
    [
        ("iverilog", "iverilog", "$(cd -P $2 && pwd)", "usr/lib/any-linux-gnu/ivl"),
        ("vvp", "vvp", "${LD_LIBRARY_PATH%%:*}", "usr/lib/any-linux-gnu"),
        ("verilator", "verilator_bin", "$VERILATOR_ROOT", "usr/share/verilator"),
        ("yosys", "yosys", "$(command -v berkeley-abc)", "usr/bin/berkeley-abc"),
        ("nextpnr-ice40", "nextpnr-ice40", "$PYTHONHOME", "usr"),
    ],
)
def test_without_root_a_tool_is_unpacked_and_finds_its_own_files(
    bare_host, tmp_path, program, binary, shown, expected
):
    files = {f"../deb/usr/bin/{name}": ":" for name in (program, "berkeley-abc")}
    files |= {f"../deb/usr/lib/{name}": "" for name in ("any-linux-gnu/ivl/ivl", "python3.1/os.py")}
    files[f"../deb/usr/bin/{binary}"] = f'echo "{shown}"'
    done, _ = bare_host(
        "setup-dev", id="echo 1000", apt_get=":", dpkg_deb='cp -R deb/. "$3"', **files
    )
    assert done.returncode == 0, done.stderr
    tools = tmp_path / "chacha11/tools"
    found = subprocess.check_output([tools / "bin" / program], text=True)
    assert Path(found.strip()).resolve() == (tools / "root" / expected).resolve()


@pytest.mark.parametrize("warns", ["one", "two", "neither"])
def test_lint_takes_each_verilog_file_by_itself_and_fails_for_any(bare_host, warns):
    verilator = f'echo "$*" >>log; case $* in *{warns}.v) exit 1; esac'
    done, log = bare_host("lint", verilator=verilator, cc=":")
    flags = "--lint-only -Wall --timing -future0 sched-zero-delay --sched-zero-delay"
    flags += " -y src/hardware/a/ -y tests/b/"
    assert log.endswith(f"{flags} src/hardware/a/one.v\n{flags} tests/b/two.v\n")
    assert (done.returncode == 0) == (warns == "neither")


@pytest.mark.requires("cc")
@pytest.mark.parametrize("unused", ["", "int idle;"])
def test_lint_fails_for_a_warning_about_2_11bsds_c(bare_host, tmp_path, unused):
    (folder := tmp_path / "src/bsd/demo").mkdir(parents=True)
    shutil.copytree(TREE / "src/lib", tmp_path / "src/lib")
    source = f'#include "chacha.h"\nint twice(n) int n; {{ {unused} return 2 * n; }}\n'
    (folder / "main.c").write_text(source)
    done, _ = bare_host("lint", cc=f'PATH="{os.environ["PATH"]}" exec cc "$@"', verilator=":")
    assert (done.returncode != 0) == ("idle" in done.stderr) == bool(unused), done.stderr


def test_the_pinned_packages_are_installed_once_for_each_change(bare_host, tmp_path):
    def installs(level):
        present = dict.fromkeys(
            f"pdp11 expect m4 age openssl ssh-keygen dbclient verilator cc {VERILOG}".split(), ":"
        )
        return f"-r scripts/requirements/{level}.txt" in bare_host(f"setup-{level}", **present)[1]

    for level in "run", "test", "dev":
        assert [installs(level), installs(level), installs("run")] == [True, False, False]
    (tmp_path / "scripts/requirements/run.txt").write_text("tqdm==1\n")
    assert installs("run")


@pytest.mark.parametrize(
    ("variable", "test", "title", "image"),
    [
        ("BSD_IMAGE", NEEDS_BSD, "2.11BSD", "bsd211-test-system-mscp.dsk.gz"),
        (
            "V7_IMAGE",
            "tests/cmd/test_sha256sum.py::test_a_pipe[v7]",
            "V7",
            "v7-test-system-rp04.dsk.gz",
        ),
    ],
    ids=["211bsd", "v7"],
)
def test_the_last_lines_say_what_was_skipped_unless_it_is_required(
    tmp_path, variable, test, title, image
):
    top = checkout.copy(tmp_path / "top")
    words = ["emulate-test", f"{variable}=none", f"TESTFLAGS=-n0 {test}"]
    done = checkout.make(top, *words)
    last = "\n".join(done.stdout.splitlines()[-3:])
    assert done.returncode == 0
    assert f"1 skipped: needs {title}" in last
    assert image in last

    done = checkout.make(top, *words, "REQUIRE_BSD=1")
    assert done.returncode != 0
    assert "REQUIRE_BSD=1, but" in done.stdout + done.stderr


@pytest.mark.requires("hatchling")
def test_the_pins_leave_nothing_for_pip_to_add():
    """It is told to install no dependency. Each list must do without the lists that include it."""
    pinned = set()
    for level in "run", "test", "dev":
        text = (TREE / f"scripts/requirements/{level}.txt").read_text()
        pinned |= {canonicalize_name(name) for name in re.findall(r"(?m)^(\S+)==", text)}
        needs = [Requirement(line) for name in pinned for line in metadata.requires(name) or ()]
        needed = (each for each in needs if not each.marker or each.marker.evaluate())
        assert {canonicalize_name(each.name) for each in needed} <= pinned


def test_a_fresh_clone_seals_a_file_with_no_download(tmp_path):
    top = checkout.copy(tmp_path / "top")
    homes = {"XDG_CACHE_HOME": tmp_path / "cache", "XDG_DATA_HOME": tmp_path / "data"}
    done = checkout.make(top, "run", "BSD_IMAGE=", stdin="chacha -k key < file\n", **homes)
    assert done.returncode == 0, done.stderr
    assert "-----END CHACHA SEALED FILE-----" in done.stdout

    assert checkout.make(top, "clean", **homes).returncode == 0
    assert not (top / "build").exists()
    assert list((tmp_path / "data").rglob("*.dsk"))


@pytest.mark.requires("hatchling")
def test_a_wheel_works_outside_the_checkout(tmp_path):
    top, site = checkout.copy(tmp_path / "top"), tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps"]
    done = checkout.run([*pip, "--no-build-isolation", "--target", site, top], tmp_path)
    assert done.returncode == 0, done.stderr
    shutil.rmtree(top)

    for name in "scripts/build.exp", "src/Makefile", "image/211bsd/disk/setup.sh", "LICENSE":
        assert (site / "chacha11/tree" / name).read_bytes() == (TREE / name).read_bytes()
    done = checkout.run(
        [site / "bin/chacha11", "run", "--cpu", "11/20"],
        tmp_path,
        "chacha -k key < file\n",
        PYTHONPATH=site,
        BSD_IMAGE="none",
        XDG_CACHE_HOME=tmp_path / "cache",
        XDG_DATA_HOME=tmp_path / "data",
    )
    assert done.returncode == 0, done.stderr
    assert "-----END CHACHA SEALED FILE-----" in done.stdout
    assert (tmp_path / "cache/chacha11/build/1120/chacha").exists()

    kit = "from chacha11.build.release import verilog_kit as kit; open('kit', 'wb').write(kit())"
    done = checkout.run([sys.executable, "-c", kit], tmp_path, PYTHONPATH=site)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "kit").read_bytes() == verilog_kit()
