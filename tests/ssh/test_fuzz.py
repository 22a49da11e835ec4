"""The SSH programs' C, on the host: with no warning, under the sanitizers, on changed input.

The runs are the same each time. FUZZ_SEED gives others, and --slow a hundred times as many.
"""

import io
import os
import re

import pytest

from chacha11.host.paths import SRC
from ssh.fuzz import seeds
from ssh.fuzz.harness import Builder
from support import sftp as s
from support.sftp import Wide

RUNS = 10_000


@pytest.fixture(scope="module")
def builder(tmp_path_factory):
    return Builder(tmp_path_factory.mktemp("objects"), SRC)


@pytest.mark.parametrize("runs", [RUNS, pytest.param(100 * RUNS, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", seeds.SEEDS)
def test_no_input_does_harm(builder, tmp_path, name, runs):
    fuzzer = builder.fuzzer(name, tmp_path)
    done = fuzzer.run(runs, int(os.environ.get("FUZZ_SEED", 1)))
    assert done.returncode == 0, done.stderr.decode()
    assert fuzzer.coverage() > 0.85, "the seeds no longer reach all of the program"


@pytest.mark.parametrize(
    ("name", "file", "right", "wrong"),
    [
        ("sftpd11", "sftpd11/paths.c", "strlen(name) >= MAXPATHLEN", "strlen(name) > 300"),
        ("sshd11", "ssh/transport.c", "%.160s", "%.175s"),
        ("ssh11", "ssh/transport.c", "size == VERSION_MOST - 1", "size == VERSION_MOST + 1"),
    ],
    ids=seeds.SEEDS,
)
def test_a_planted_overrun_is_found(builder, tmp_path, name, file, right, wrong):
    source = SRC / "bsd" / file
    assert source.read_text().count(right) == 1
    (planted := tmp_path / source.name).write_text(source.read_text().replace(right, wrong))
    fuzzer = builder.fuzzer(name, tmp_path, planted)
    assert fuzzer.run(0).returncode == 0
    found = fuzzer.run(20 * RUNS)
    again = fuzzer.run(0, inputs=[(tmp_path / "crash").read_bytes()])
    for done in found, again:
        assert done.returncode != 0 and re.search(rb"buffer-overflow|out of bounds", done.stderr)


@pytest.mark.parametrize(
    ("file", "codes", "written"),
    [
        ("slow", [s.OK, s.OK], b"ten bytes."),
        ("stuck", [s.FAILURE, s.FAILURE], b"sftpd11: "),
        ("unclosable", [s.OK, s.FAILURE], b"ten bytes.sftpd11: "),
    ],
)
def test_an_upload_meets_what_the_simulated_disk_never_does(
    builder, tmp_path, file, codes, written
):
    write = s.WRITE, seeds.FIRST_HANDLE, Wide(0), "ten bytes."
    talk = seeds.sftp((s.OPEN, file, s.WRITING, 0), write, (s.CLOSE, seeds.FIRST_HANDLE))
    done = builder.fuzzer("sftpd11", tmp_path).run(0, inputs=[talk])
    assert [reply.code for reply in [*s.replies(io.BytesIO(done.stdout))][2:]] == codes
    assert done.stderr.startswith(written)
