"""sftpd11 on the PDP-11, a packet at a time: its limits, and what OpenSSH never sends."""

import io
from contextlib import closing, contextmanager

import pytest

from chacha11.host.paths import version
from support import sftp as s
from support.sealing import complains, noise, output
from support.sftp import Wide

SFTPD = "/usr/local/sftpd11"
LARGEST = 2**31 - 1
FINE = s.OK, ""


@contextmanager
def serving(rig, before="", after=""):
    with (
        rig.connect(f"{before}\n{SFTPD}\n{after}") as job,
        closing(s.Client(job.socket)) as client,
    ):
        client.job = job
        yield client


@pytest.fixture(scope="module")
def ask(rig):
    """One server for many tests. Each has names of its own."""
    with serving(rig, "mknod null c 1 2; mknod tty c 0 0", "rm -rf *") as client:
        yield client


def test_its_flags(rig):
    assert output(rig.sh(f"{SFTPD} -V")).decode() == f"chacha11 {version()}\n"
    assert output(rig.sh(f"{SFTPD} -h")).startswith(b"usage: sftpd11")
    complains(rig.sh(f"{SFTPD} -x"), 2, "try -h", program="sftpd11")


def edges(right):
    wrong = {0, right - 1, right + 1, 32767, 32768, 65535, 65536, 65536 + right}
    return sorted((wrong | {2**31, 2**31 + right, 2**32 - 1}) - {right})


def with_a_wrong_length(kind, *fields):
    """The request, with each of its lengths in turn at each edge. The last is the packet's own."""
    whole, at, places = s.packet(kind, 7, *fields), 9, []
    for each in fields:
        places += [] if isinstance(each, int) else [at]
        at += len(s.field(each))
    for at in [*places, 0]:
        for length in edges(int.from_bytes(whole[at : at + 4])):
            yield whole[:at] + length.to_bytes(4) + whole[at + 4 :]


def outcomes(rig, inputs):
    """Of a server for each input: its status, replies and complaint. It must change nothing."""
    script = f"""
        mkdir d; cd d; echo old >file
        for n in {" ".join(map(str, range(len(inputs))))}
        do {SFTPD} <../$n >../$n.out 2>../$n.err; echo $?
        done
        test "`ls` `cat file`" = "file old" """
    done = rig.sh(script, files={str(n): data for n, data in enumerate(inputs)})
    statuses = map(int, output(done).split())
    return [
        (status, list(s.replies(io.BytesIO(done.files[f"{n}.out"]))), done.files[f"{n}.err"])
        for n, status in enumerate(statuses)
    ]


def test_every_length_at_its_edges(rig):
    requests = [
        (s.OPEN, "made", s.WRITING | s.CREATE, s.HAS_EXTENDED, 1, "name", "value"),
        (s.WRITE, b"abc", Wide(1), b"data"),
        (s.RENAME, "file", "other"),
        (s.EXTENDED, "users-groups-by-id@openssh.com", bytes(8), b"\0\0\0\5"),
    ]
    inputs = [s.HELLO + bad for request in requests for bad in with_a_wrong_length(*request)]
    inputs += [s.HELLO + s.packet(s.MKDIR, 7, "new", s.HAS_EXTENDED, n) for n in edges(2)[1:]]
    results = outcomes(rig, inputs)
    assert len(results) == len(inputs) > 140
    for data, (status, replies, said) in zip(inputs, results, strict=True):
        if data[13] == s.EXTENDED and data[18:22] in (bytes(4), s.field(29)):  # another name
            assert (status, replies[1].code) == (0, s.UNSUPPORTED)
            continue
        assert status == 1, data
        assert said.startswith(b"sftpd11: ") and said.count(b"\n") == 1, data
        expected = [] if b"ends within a packet" in said else [s.BAD_MESSAGE]
        assert [reply.code for reply in replies[1:]] == expected, data


def test_what_ends_a_session(rig):
    cases = {
        s.HELLO + (34_001).to_bytes(4): b"over 34,000 bytes",
        s.HELLO + b"\0\0": b"ends within a packet",
        s.HELLO + s.packet(s.REMOVE, 1, "file\0x"): b"NUL",
        s.HELLO + s.packet(s.SETSTAT, 1, "file", 1 << 16): b"unknown kind",
        s.HELLO + s.packet(s.EXTENDED, 1, "users-groups-by-id@openssh.com", "abc", ""): b"shorter",
        s.packet(s.REMOVE, 1, "file"): b"not SFTP's",
        s.packet(s.INIT, 2): b"older than version 3",
    }
    for words, (status, _, said) in zip(cases.values(), outcomes(rig, [*cases]), strict=True):
        assert status == 1 and words in said


def test_what_does_not(ask):
    for kind in 0, s.INIT, s.SYMLINK + 1, s.STATUS, 255:
        assert ask(kind, "x").code == s.UNSUPPORTED
    assert ask(s.EXTENDED, "nothing@example.com", 5).code == s.UNSUPPORTED
    assert ask(s.OPEN, "flags", s.WRITING | s.CREATE | 1 << 16, 0).code == s.UNSUPPORTED
    many = ask(s.EXTENDED, "users-groups-by-id@openssh.com", bytes(4000), "")
    assert many.code == s.UNSUPPORTED
    assert ask(s.MKDIR, "extended", s.HAS_EXTENDED, 1, "name", "value").status == FINE


def test_reads_and_writes_of_each_size(ask):
    handle = ask.open("sizes")
    most = 34_000 + 4 - len(s.packet(s.WRITE, 0, handle, Wide(0), b""))
    whole = b""
    for size in 0, 1, 32767, 32768, most:
        assert ask(s.WRITE, handle, Wide(len(whole)), noise(size)).status == FINE
        whole += noise(size)
    for size in 0, 1, 32767, 32768:
        assert ask(s.READ, handle, Wide(65535), size).text == whole[65535:][:size]
    for size in 65535, 65536, 65537, 2**31, 2**32 - 1:
        assert ask(s.READ, handle, Wide(1), size).text == whole[1:][: 34_000 - 9]
    assert ask(s.READ, handle, Wide(len(whole) - 1), 9).text == whole[-1:]
    for offset in len(whole), LARGEST, 2**31, 2**32, 2**63, 2**64 - 1:
        assert ask(s.READ, handle, Wide(offset), 9).code == s.EOF
    assert ask(s.CLOSE, handle).status == FINE


@pytest.mark.parametrize("offset", [LARGEST - 1, LARGEST, 2**31, 2**32 - 1, 2**32, 2**63])
def test_a_write_past_the_largest_file_fails_and_so_does_the_rest(ask, offset):
    handle, failed = ask.open("far"), (s.FAILURE, "File too large")
    assert ask(s.WRITE, handle, Wide(0), "start").status == FINE
    assert ask(s.WRITE, handle, Wide(offset), "ab").status == failed
    assert ask(s.WRITE, handle, Wide(5), "more").status == failed
    assert ask(s.FSETSTAT, handle, s.HAS_SIZE, Wide(100)).status == failed
    assert ask(s.CLOSE, handle).status == failed
    assert ask(s.SETSTAT, "far", s.HAS_SIZE, Wide(offset + 2)).status == failed
    assert ask(s.OPEN, "far", s.WRITING | s.TRUNCATE, s.HAS_SIZE, Wide(offset + 2)).status == failed
    assert ask.size("far") == 5


def test_the_largest_file(ask):
    handle = ask.open("largest")
    assert ask(s.WRITE, handle, Wide(LARGEST - 2), "ab").status == FINE
    assert ask(s.READ, handle, Wide(LARGEST - 3), 9).text == b"\0ab"
    assert ask(s.CLOSE, handle).status == FINE
    handle = ask.open("largest", s.WRITING | s.APPEND)
    assert ask(s.WRITE, handle, Wide(0), "c").code == ask(s.CLOSE, handle).code == s.FAILURE
    assert ask.size("largest") == LARGEST


def test_a_size_that_cannot_be_set_fails_the_close(ask):
    handle = ask.open("unsized")
    assert ask(s.FSETSTAT, handle, s.HAS_SIZE, Wide(2**32)).code == s.FAILURE
    assert ask(s.CLOSE, handle).code == s.FAILURE


def test_the_limit_on_a_users_files(rig):
    with rig.connect(f"csh -fc 'limit filesize 1; exec {SFTPD}'") as job:
        with closing(s.Client(job.socket)) as ask:
            assert ask(s.WRITE, ask.open("big"), Wide(0), bytes(2000)).code == s.FAILURE
        job.socket.close()
        assert job.wait().stderr == "sftpd11: File too large\n"


def test_names_that_2_11bsd_cannot_hold(ask):
    assert ask(s.MKDIR, "names", 0).status == FINE
    longest = "names/" + "./" * 93 + "n" * 63
    assert len(longest) == 255
    assert ask(s.CLOSE, ask.open(longest)).status == FINE
    bad = {
        "names/" + "m" * 64: "over 63",
        "names/caf\xe9": "not ASCII",
        b"names/a\xafb": "not ASCII",
        longest.replace("/", "//", 1): "over 255",
        "names" + "/" * 32768 + "m": "over 255",
    }
    for name, words in bad.items():
        for request in [
            (s.OPEN, name, s.WRITING | s.CREATE, 0),
            (s.MKDIR, name, 0),
            (s.RENAME, longest, name),
            (s.SYMLINK, name, "names/link"),
            (s.EXTENDED, "hardlink@openssh.com", longest, name),
        ]:
            code, text = ask(*request).status
            assert code == s.FAILURE and words in text
    listing = ask(s.READDIR, handle := ask(s.OPENDIR, "names").text)
    assert listing.fields("n") == [3] and b"n" * 63 in listing.body
    assert [ask(kind, handle).code for kind in (s.READDIR, s.CLOSE)] == [s.EOF, s.OK]


def test_handles_are_bounded_and_checked(ask):
    assert ask(s.EXTENDED, "limits@openssh.com").fields("wwww")[::3] == [34_000, 16]
    for _ in range(2):  # directories take memory
        handles = [ask(s.OPENDIR, "/bin").text for _ in range(16)]
        assert ask(s.OPEN, "more", s.WRITING | s.CREATE, 0).code == s.FAILURE
        assert ask(s.READDIR, handles[-1]).kind == s.NAME
        assert ask(s.READ, handles[0], Wide(0), 9).code == s.FAILURE
        assert ask(s.WRITE, handles[0], Wide(0), "x").code == s.FAILURE
        assert {ask(s.CLOSE, handle).code for handle in handles} == {s.OK}
    assert ask(s.STAT, "more").code == s.NO_SUCH_FILE
    fresh = ask.open("handled")
    for wrong in *handles, b"", fresh[:-1], fresh + b"\0", b"\x10\0\1", b"\xff" * 3, b"\1\0\0":
        assert ask(s.FSTAT, wrong).status == (s.FAILURE, "No such handle")
    assert [ask(kind, fresh).code for kind in (s.READDIR, s.CLOSE)] == [s.NO_SUCH_FILE, s.OK]


@pytest.mark.parametrize("device", ["null", "tty"])
def test_a_device_is_left_alone(ask, device):
    before, refused = ask(s.STAT, device).body, (s.FAILURE, "Not a regular file")
    assert ask(s.OPEN, device, s.READING, 0).status == refused
    assert ask(s.OPEN, device, s.WRITING | s.CREATE | s.TRUNCATE, 0).status == refused
    assert ask(s.SETSTAT, device, s.HAS_SIZE, Wide(5)).status == refused
    assert ask(s.OPENDIR, device).status[1] == "Not a directory"
    assert ask(s.STAT, device).body == before


def test_not_even_root_may_treat_a_directory_as_a_file(ask):
    assert ask(s.MKDIR, "whole/", 0).status == FINE
    assert ask(s.REMOVE, "whole").status[1] == "Is a directory"
    assert ask(s.EXTENDED, "hardlink@openssh.com", "whole", "twin").status[1] == "Is a directory"
    assert ask(s.OPEN, "whole", s.READING, 0).status[1] == "Is a directory"
    assert ask(s.RMDIR, "whole//").status == FINE


def test_nothing_is_replaced_unasked(ask):
    for name in "one", "two":
        assert ask(s.CLOSE, ask.open(name)).status == FINE
    assert ask(s.RENAME, "one", "two").status[1] == "File exists"
    assert ask(s.OPEN, "two", s.WRITING | s.CREATE | s.EXCLUSIVE, 0).status[1] == "File exists"
    assert ask(s.RENAME, "one", "three").status == FINE


def test_owners_and_times_are_not_cut_down(ask):
    handle = ask.open("owned")
    assert ask(s.SYMLINK, "owned", "owned.link").status == FINE
    wanted = [65534, 32768, 0o104751, LARGEST, 65536]
    assert ask(s.SETSTAT, "owned.link", 14, *wanted).status == FINE
    for wrong in 65535, 65536, 2**32 - 1:
        assert ask(s.SETSTAT, "owned", s.HAS_OWNER, wrong, 0).code == s.FAILURE
        assert ask(s.FSETSTAT, handle, s.HAS_OWNER, 0, wrong).code == s.FAILURE
    assert ask(s.SETSTAT, "owned", s.HAS_TIMES, 0, 2**31).code == s.FAILURE
    assert ask(s.RENAME, "owned", "moved").status == ask(s.CLOSE, ask.open("owned")).status == FINE
    assert "moved" in ask(s.FSETSTAT, handle, s.HAS_TIMES, 5, 5).status[1]
    assert ask(s.FSTAT, handle).fields("nwnnnnn")[2:] == wanted
    assert ask(s.CLOSE, handle).status == FINE


def test_real_paths(ask):
    home = ask(s.REALPATH, "").text.decode()
    assert home == f"{ask.job.folder}/home"
    assert ask(s.MKDIR, "a", 0).status == ask(s.MKDIR, "a/b", 0).status == FINE
    for link, target in {"down": "a/b", "a/up": "..", "a/out": "/usr/", "loop": "loop"}.items():
        assert ask(s.SYMLINK, target, link).status == FINE
        assert ask(s.READLINK, link).text.decode() == target
    paths = {"//..": "/", "down/..": f"{home}/a", "a/up/./down//": f"{home}/a/b"}
    paths |= {"a/out/bin": "/usr/bin", "a/new/": f"{home}/a/new"}
    for path, whole in paths.items():
        assert ask(s.REALPATH, path).text.decode() == whole
    for path in "absent/new", "null/..":
        assert ask(s.REALPATH, path).code == s.NO_SUCH_FILE
    assert "symbolic links" in ask(s.REALPATH, "loop").status[1]
    assert "over 255" in ask(s.REALPATH, "./" * 127).status[1]
    for path, whole in {
        "~": home,
        "~/a": f"{home}/a",
        "~sys/": "/tmp",
        "~root/bin": "/bin",
    }.items():
        assert ask(s.EXTENDED, "expand-path@openssh.com", path).text.decode() == whole
    assert ask(s.EXTENDED, "expand-path@openssh.com", "~sy").code == s.NO_SUCH_FILE


def test_a_listing_has_the_lines_of_ls(rig):
    before = """
        mkdir d d/sub; cd d; echo hello >plain; cp /bin/ls old; cp plain odd; ln -s plain link
        chmod 1777 sub; chmod 6741 odd; chown 777.888 odd; chown bin.staff plain
        ls -lg >../ls; cd .."""
    with serving(rig, before) as ask:
        assert ask(s.SETSTAT, "d/old", s.HAS_TIMES, 0, 174_484_800).status == FINE
        reply = ask(s.READDIR, ask(s.OPENDIR, "d").text)
        listed = rig.sh(f"cd {ask.job.folder}/home/d; ls -lga")
        assert ask(s.REMOVE, "d/link").status == FINE
    lines = reply.fields("n" + "ssnwnnnnn" * reply.fields("n")[0])[2::9]
    expected = [line.split()[:9] for line in output(listed).splitlines()[1:]]
    assert sorted(line.split() for line in lines) == sorted(expected)
