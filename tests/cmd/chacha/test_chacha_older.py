"""chacha(1) under V6, V7 and 2.9BSD: the files that it reads and writes."""

import pytest

from chacha11.media.faults import NoRoomError
from chacha11.systems.research.edition import HOME
from chacha11.systems.research.machine import contents
from support import agefiles, oracles
from support.agefiles import KEN
from support.older import FILES, GUEST, IV, PLAIN, SEEDED, holes, job, mode, node, only
from support.sealing import KEY, SEED_NAME, complains, noise, output, refuses, seal, unseal
from support.waiting import hurried

RAW = f"-k key -n {IV.hex()}"
V6_LIMIT = 2**24 - 1


def test_libsodium_and_age_both_ways_through_pipes(older):
    encrypted = agefiles.age("-r", KEN.recipient, stdin=PLAIN)
    script = f"""
        cat sealed | t-status chacha -d -k key | t-status age11 -r {KEN.recipient} | cat >a
        cat theirs | t-status age11 -d -i id | t-status chacha -k key | cat >b"""
    result = older.sh(script, files=SEEDED | {"id": KEN.file, "theirs": encrypted})
    assert (result.statuses, result.stderr) == ([0] * 4, "")
    assert agefiles.age_decrypt(result.files["a"]) == unseal(result.files["b"]) == PLAIN
    assert result.files.keys() == SEEDED.keys() | {"id", "theirs", "a", "b"}


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("chacha -k key -o old .", 3, ".: is a directory"),
        ("chacha -k key -o . plain", 3, ".: is a directory"),
        ("chacha -k key -o no/out plain", 3, "no/out: no such file"),
        ("chacha -k key plain/x", 3, "plain/x: not a directory"),
        ("chacha -k key -o plain <plain", 2, "same file"),
        ("chacha -k key plain >>key", 2, "would overwrite the key"),
        (f"chacha -k key -o {SEED_NAME} plain", 2, "would overwrite the seed"),
        ("chacha -g old", 2, "already exists"),
        (f"- chacha -k {KEY.hex()} old", 3, "old: permission denied"),
        (f"- chacha -k {KEY.hex()} -n {IV.hex()} -o new /dev/null", 3, "new: permission denied"),
    ],
)
def test_refusal_changes_nothing(older, line, status, cause):
    result = older.sh(f"t-status {line}", files=SEEDED)
    refuses(result, status, cause)
    assert result.files | {SEED_NAME: b""} == SEEDED | {SEED_NAME: b""}


@only("29bsd")
def test_symbolic_links(older):
    script = """
        mkdir d; ln -s ../old d/link; ln -s loop loop
        t-status chacha -d -k key -o d/link sealed
        t-status chacha -k key loop"""
    result = older.sh(script, files=FILES)
    assert result.statuses == [0, 3] and result.files == FILES | {"old": PLAIN}
    assert result.stderr == "chacha: loop: too many levels of symbolic links\n"


def test_a_closed_pipe(older):
    result = older.sh("t-status chacha -k key plain | echo -n", files=SEEDED)
    assert result.statuses == [3] and "broken pipe" in result.stderr


def test_names_of_14_characters(older):
    """The kernel would take the longer name for the shorter."""
    name = "fourteen-chars"
    script = f"""
        t-status chacha -d -k key -o {name} sealed
        t-status chacha -k key -o {name}s plain
        t-status chacha -g {name[::-1]}s"""
    result = older.sh(script, files=SEEDED | {name: b"old"})
    assert result.statuses == [0, 3, 3] and result.stderr.count("file name too long") == 2
    assert result.files[name] == PLAIN and result.files.keys() == {*SEEDED, name}


def test_a_replaced_file_keeps_its_owner_and_mode(older):
    disk = older.volume(FILES)
    old = disk.find(f"{HOME}/job/old")
    old.uid, old.gid, old.mode = GUEST, 7, old.mode | 0o040
    script = "t-status chacha -d -k key -o old sealed; t-status chacha -d -k key -o new sealed"
    result = older.sh(f"{script}; t-status chacha -k key -o public plain", files=disk)
    assert result.files["old"] == result.files["new"] == PLAIN
    assert [mode(result, name) for name in ("old", "new", "public")] == [0o640, 0o600, 0o644]
    assert (node(result, "old").uid, node(result, "old").gid) == (GUEST, 7)


def test_keys_and_seeds_are_private(older):
    script = "chacha -s <plain; chacha -g new; age11 -g -o id; age11 -g >redirected"
    result = older.sh(script, files=FILES)
    assert {mode(result, name) for name in (SEED_NAME, "new", "id", "redirected")} == {0o600}


def test_no_identity_goes_to_a_file_that_cannot_be_made_private(older):
    """chmod needs its name, which is looked for only in the current directory."""
    result = older.sh("t-status age11 -g >../out", files=SEEDED)
    refuses(result, 2, "others can read it; use -o", program="age11")


@pytest.mark.parametrize("start", [10, 512, 9001, len(PLAIN)])
def test_input_starts_where_the_last_reader_stopped(older, start):
    """V6 has no call that tells where that is."""
    script = f"(dd bs={start} count=1 of=/dev/null; t-status chacha -k key >../out) <plain"
    result = older.sh(script, files=FILES)
    assert result.statuses == [0] and unseal(result.stdout) == PLAIN[start:]


def nearly_full(older, files):
    """A volume with less room than PLAIN needs."""
    for blocks in range(100, 1000, 4):
        disk = older.volume(files, blocks)
        try:
            disk.image()
        except NoRoomError:
            continue
        return older.volume(files, blocks + 8)
    raise AssertionError("the files fit in no volume")


@pytest.mark.parametrize("line", ["chacha -d -k key -o old sealed", "age11 -e -i id -o old plain"])
def test_a_full_disk_keeps_the_old_file(older, line):
    files = FILES | {"id": KEN.file}
    # The echo gets a block for the complaint.
    result = hurried(older, f"echo x; t-status {line}", nearly_full(older, files))
    assert result.statuses == [3] and result.stderr.endswith(": old: no space left on device\n")
    assert result.files == files


@only("v6")
@pytest.mark.parametrize("room", [len(PLAIN), len(PLAIN) - 1, 0])
def test_no_file_wraps_round_at_16_mb(older, room):
    start = V6_LIMIT - room
    result = older.sh(f"t-status chacha {RAW} plain >>big", files=FILES | {"big": holes(start)})
    big, wanted = result.files["big"], oracles.openssl_chacha20(KEY, IV, PLAIN)
    if room == len(PLAIN):
        assert output(result) == b"" and big[start:] == wanted
    else:
        complains(result, 3, "file too large")
        assert len(big) >= start and wanted.startswith(big[start:])


def test_a_power_cut_at_any_write_finds_the_old_file_or_the_new(older):
    """Under some name: the one that it lacks for a moment is not the only one that it has."""
    plain = noise(3000)
    disk = older.volume(FILES | {"sealed": seal(plain)}, blocks=800)
    unix, states = older.mount(disk), []
    with unix.running() as console:
        console.send("chacha -d -k key -o old sealed; echo 'en''ded'")
        console.expect(b"ded'")
    # The Return goes straight to the keyboard's register, so that nothing runs unwatched.
    for line in "deposit tti buf 15", "deposit tti done 1", "deposit tti int 1":
        console.command(line)
    shown, last = "", None
    while "ended" not in shown:
        shown += console.command("step 1500").partition("\nStep expired")[0].strip()
        if (image := older.image()) != last:
            states.append(contents(older.tree(last := image), ""))
    older.unmount()
    assert len(states) > 3
    assert all({plain, FILES["old"]} & {*state.values()} for state in states)
    assert {state.get("job/old") for state in states} <= {plain, FILES["old"], None}
    assert states[-1]["job/old"] == plain, "the command ended before its output was on the disk"


def test_an_old_file_that_a_crash_left_is_never_removed(older):
    files = FILES | {".chachaold0": b"the only copy"}
    result = older.sh("t-status chacha -d -k key -o old sealed", files=files)
    assert output(result) == b"" and result.files == files | {"old": PLAIN}


def test_a_user_who_is_not_root(older):
    """V6 finds the seed by /etc/passwd, where a number above 127 must not pass for negative."""
    disk = older.volume({"dice": noise(200), "plain": PLAIN})
    for each in job(disk), *(disk.find(f"{HOME}/job/{name}") for name in ("dice", "plain")):
        each.uid = GUEST
    script = f"""
        cp /etc/passwd ../passwd; echo guest::{GUEST}:1::{HOME}/job/own: >>/etc/passwd
        t-status - mkdir own
        {"HOME=own; export HOME" if older.edition.bourne_shell else ""}
        t-status - chacha -s <dice
        t-status - chacha -g key
        cat plain | t-status - chacha -k key -o sealed
        cp ../passwd /etc/passwd"""
    result = older.sh(script, files=disk)
    assert (result.statuses[1:], result.stderr) == ([0, 0, 0], "")
    assert unseal(result.files["sealed"], bytes.fromhex(result.files["key"][:64].decode())) == PLAIN
    seed = f"own/{SEED_NAME}"
    assert (node(result, seed).uid, mode(result, seed)) == (GUEST, 0o600)
