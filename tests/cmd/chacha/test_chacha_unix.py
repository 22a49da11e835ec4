"""chacha(1) among what only Unix has: directories, links, modes, signals, pipes and terminals."""

import re

import pytest

from chacha11.systems.bsd211.dialogue import PROMPT, TAPE
from chacha11.systems.bsd211.machine import Sandbox
from support import oracles
from support.sealing import (
    FULL,
    KEY,
    KEY_FILE,
    SEED,
    SEED_NAME,
    START,
    TEXT,
    armor,
    complains,
    flip,
    header_of,
    noise,
    output,
    refuses,
    seal,
    unarmor,
    unrelated,
    unseal,
)
from support.waiting import NEXT_SECOND, until_blocked, with_pid

PLAIN = noise(5 * TEXT + 77)  # more than a pipe holds, so whoever has written it has been heard
SEALED = seal(PLAIN)
FILES = {"key": KEY_FILE, "plain": PLAIN, "sealed": SEALED, "old": b"precious"}
SEEDED = FILES | {SEED_NAME: SEED}
IV = noise(16)

JOBS = ["-k key", "-d -k key", f"-k key -n {IV.hex()}"]

# Starts a command, holds the seed's lock while a script runs, and then changes the seed.
LOCKER = b"""
main(argc, argv) char **argv;
{
    int fd = open(".chachaseed", 2), status;

    flock(fd, 2);
    if (fork() == 0) {
        close(fd);
        execvp(argv[1], argv + 1);
        exit(99);
    }
    system("sh meanwhile");
    write(fd, "Written while the lock was held.", 32);
    close(fd);
    wait(&status);
    exit(status != 0);
}
"""


def modes(listing):
    return {line.split()[-1]: line[:10] for line in listing.decode().splitlines()}


def as_nobody(command):
    return f"chmod 777 .; chmod 644 key plain sealed; echo '{command}' | su nobody"


def signalled(number, command):
    """A script that signals a command in the middle of its input."""
    return (
        f"(dd if=sealed bs={4 * FULL} count=1 2>/dev/null; kill -{number} `cat pid`; rm pid) |"
        f" {with_pid('pid', command)}"
    )


def test_the_kernel_there_and_back(bsd):
    script = "chacha -k key < /unix > out && chacha -d -k key < out | cmp - /unix && cat /unix"
    result = bsd.sh(script, files=FILES)
    assert unseal(result.files["out"]) == output(result)


def test_several_megabytes_sealed(bsd):
    plain = noise(3 * 2**20 + 1)
    result = bsd.sh("chacha -k key", plain, FILES, timeout=900)
    assert unseal(output(result)) == plain


def test_several_megabytes_opened(bsd):
    plain = noise(3 * 2**20 + 1)
    assert output(bsd.sh("chacha -d -k key", seal(plain), FILES, timeout=900)) == plain


def test_the_same_image_restored_twice(bsd_disk):
    """The two boots share their date, their process numbers and their seed."""
    headers = []
    for plain in PLAIN, flip(PLAIN, -1):
        with Sandbox(bsd_disk) as restored:
            sealed = output(restored.sh("chacha -k key", plain, SEEDED))
        assert unseal(sealed) == plain
        headers.append(header_of(sealed))
    assert unrelated(*headers)


def test_sealing_a_file_again_gives_another_header(bsd):
    result = bsd.sh("chacha -k key plain > a && chacha -k key plain > b", files=FILES)
    assert unrelated(header_of(result.files["a"]), header_of(result.files["b"]))


@pytest.mark.parametrize(
    ("script", "status", "cause"),
    [
        *((f"chacha {job} -o old .", 3, ".: is a directory") for job in JOBS),
        ("chacha -k key < .", 3, "is a directory"),
        ("chacha -s < .", 3, "is a directory"),
        ("chacha -k key -o . plain", 3, ".: is a directory"),
        ("chacha -k . plain", 2, ".: is a directory"),
        ("chacha -k /dev/zero plain", 2, "larger than 4 KB"),
        ("chacha -k key -o no/out plain", 3, "no/out: no such file"),
        ("chacha -k key -o plain < plain", 2, "same file"),
        ("chacha -k key -o ./plain plain", 2, "same file"),
        ("chacha -k key plain >> plain", 2, "same file"),
        ("chacha -k key -o /dev/stdout plain >> plain", 2, "same file"),
        ("chacha -k key plain >> key", 2, "would overwrite the key"),
        ("chacha -k key -n ''", 2, "nonce must be"),
        ("chacha -k key -n 0011223344556677 -c ''", 2, "bad counter"),
        ("chacha -k key -o '' plain", 3, "directory"),
        (as_nobody("chacha -k key old"), 3, "old: permission denied"),
        (as_nobody("chacha -k old plain"), 2, "old: permission denied"),
        (as_nobody("chacha -k key -o old plain"), 3, "old: permission denied"),
        (as_nobody("chacha -k key -o /out plain"), 3, "/out: permission denied"),
    ],
)
def test_refusal_changes_nothing(bsd, script, status, cause):
    result = bsd.sh(script, files=FILES)
    refuses(result, status, cause)
    assert result.files == FILES


@pytest.mark.parametrize("link", ["ln", "ln -s"])
@pytest.mark.parametrize(("name", "cause"), [("plain", "same file"), ("key", "overwrite the key")])
def test_input_and_key_are_safe_behind_a_link(bsd, link, name, cause):
    script = f"{link} {name} link; chacha -k key -o link plain; s=$?; rm link; exit $s"
    result = bsd.sh(script, files=FILES)
    refuses(result, 2, cause)
    assert result.files == FILES


@pytest.mark.parametrize("job", JOBS)
def test_failed_read(bsd, job):
    """The tape has been read to its end, and past its marks."""
    skip = "dd bs=10240 >/dev/null 2>&1"
    result = bsd.sh(f"({skip}; {skip}; chacha {job} -o old) < {TAPE}", files=SEEDED)
    refuses(result, 3, "i/o error")
    assert result.files.keys() == SEEDED.keys() and result.files["old"] == FILES["old"]


def test_closed_output(bsd):
    result = bsd.sh("chacha -k key plain >&-", files=SEEDED)
    complains(result, 3)
    assert result.files.keys() == SEEDED.keys() and result.files["plain"] == PLAIN


@pytest.fixture
def floppy(bsd):
    """A mounted volume with less room than PLAIN needs."""
    bsd.console.command("set rq2 rx50")
    bsd.console.command("attach rq2 floppy.dsk")
    # A new disk announces itself once, which fails an open that is under way.
    mkfs = "mkfs -s 20 /dev/rra2a"
    bsd.shell(f"mkdir /floppy && ({mkfs} || {mkfs}) && mount /dev/ra2a /floppy")
    yield "/floppy"
    bsd.shell("umount /floppy && rmdir /floppy")
    bsd.console.command("detach rq2")


def test_full_disk_keeps_the_old_file(bsd, floppy):
    script = f"""
        cp old {floppy}/old; ls -a {floppy} > before
        chacha -d -k key -o {floppy}/old sealed; status=$?
        ls -a {floppy} > after; cp {floppy}/old kept; exit $status"""
    result = bsd.sh(script, files=FILES)
    refuses(result, 3, f"{floppy}/old: no space left")
    assert result.files["kept"] == FILES["old"]
    assert result.files["after"] == result.files["before"]


@pytest.mark.parametrize("number", [1, 2, 15], ids=["hangup", "interrupt", "terminate"])
def test_signal_keeps_the_old_file(bsd, number):
    result = bsd.sh(signalled(number, "chacha -d -k key -o old"), files=FILES)
    refuses(result, 3, "interrupted")
    assert result.files == FILES


def test_ignored_hangup_stays_ignored(bsd):
    result = bsd.sh("trap '' 1; " + signalled(1, "chacha -k key"), files=SEEDED | {"sealed": PLAIN})
    assert unseal(output(result)) == PLAIN[: 4 * FULL]


def test_no_core_is_dumped(bsd):
    control = bsd.sh(signalled(11, "cat >/dev/null"), files=FILES)
    assert any("core" in name for name in control.files)
    result = bsd.sh(signalled(11, "chacha -d -k key >/dev/null"), files=FILES)
    assert result.status != 0
    assert result.files == FILES


@pytest.mark.parametrize("flag", ["-k ", "-k"])
def test_key_is_wiped_from_the_argument_list(bsd, flag):
    result = bsd.sh(f"(cat sealed; ps axww > ps; true) | chacha -d {flag}{KEY.hex()}", files=FILES)
    assert output(result) == PLAIN
    assert b"chacha -d -k" in result.files["ps"]
    assert not re.search(rb"chacha.*[0-9a-f]{8}", result.files["ps"])


def test_short_reads(bsd):
    """dd's blocks divide neither a ChaCha block nor a message."""
    script = f"""
        dd if=plain bs=61 2>/dev/null | chacha -k key > a &&
        dd if=sealed bs=1021 2>/dev/null | chacha -d -k key > b &&
        dd if=plain bs=999 2>/dev/null | chacha -k key -n {IV.hex()} > c &&
        (dd bs=9 count=1; {until_blocked("pid")}; cat) < key 2>/dev/null |
            {with_pid("pid", "chacha -d -k /dev/stdin sealed")}"""
    result = bsd.sh(script, files=SEEDED)
    assert output(result) == unseal(result.files["a"]) == result.files["b"] == PLAIN
    assert result.files["c"] == oracles.openssl_chacha20(KEY, IV, PLAIN)


def test_input_starts_where_the_last_reader_stopped(bsd):
    script = "dd bs=10 count=1 >/dev/null 2>&1; chacha -k key"
    assert unseal(output(bsd.sh(script, PLAIN, FILES))) == PLAIN[10:]


@pytest.mark.parametrize(
    "change",
    ["echo more >> plain", "cp old plain", "cp other plain", "cp -p dated plain"],
    ids=["longer", "shorter", "different", "with its old date"],
)
def test_file_that_changes_between_the_passes(bsd, change):
    """The header was derived from other contents, so the output must not become whole.

    A change shows in the file's size or date, and dates count whole seconds.
    """
    script = f"""
        cp -p plain dated; {NEXT_SECOND}
        (chacha -k key plain; echo $? > status) | (dd bs={START} count=1; {change}; cat) 2>/dev/null
        exit `cat status`"""
    result = bsd.sh(script, files=FILES | {"other": flip(PLAIN, -1)})
    complains(result, 3, "plain: changed while it was read")
    assert (len(result.stdout) - START) % FULL == 0


def test_keys_and_seeds_are_private_whatever_the_umask(bsd):
    script = f"umask 0; chacha -s < plain && chacha -g new && ls -l new {SEED_NAME}"
    assert set(modes(output(bsd.sh(script, files=FILES))).values()) == {"-rw-------"}


def test_an_empty_file_that_becomes_the_seed_is_made_private(bsd):
    script = f"umask 0; >{SEED_NAME}; chacha -s < plain && ls -l {SEED_NAME}"
    assert modes(output(bsd.sh(script, files=FILES))) == {SEED_NAME: "-rw-------"}


@pytest.mark.parametrize("output", ["-o link", ">> link"])
def test_the_seed_is_safe_under_any_name(bsd, output):
    script = f"ln {SEED_NAME} link; chacha -d -k key sealed {output}; s=$?; rm link; exit $s"
    result = bsd.sh(script, files=SEEDED)
    refuses(result, 2, "would overwrite the seed")
    assert result.files == SEEDED


def test_a_killed_commands_draft_goes_with_the_next_output(bsd):
    killed = signalled(9, "chacha -d -k key -o old")
    script = f"{killed}; ls -a; chacha -d -k key -o new sealed"
    result = bsd.sh(script, files=FILES | {".chacha0": b"mine"})
    assert result.status == 0 and b".chachadraft0" in result.stdout
    assert result.files == FILES | {".chacha0": b"mine", "new": PLAIN}


def test_a_draft_that_is_being_written_is_left_alone(bsd):
    script = f"""
        (dd bs={4 * FULL} count=1; chacha -k key -o two plain; cat) <sealed 2>/dev/null |
            chacha -d -k key -o one"""
    result = bsd.sh(script, files=FILES)
    output(result)
    assert result.files.pop("one") == unseal(result.files.pop("two")) == PLAIN
    assert result.files == FILES


def test_output_keeps_its_mode(bsd):
    script = "chmod 640 old; chmod 600 plain; for f in old plain; do"
    result = bsd.sh(f"{script} chacha -d -k key -o $f sealed; done; ls -l old plain", files=FILES)
    assert modes(output(result)) == {"old": "-rw-r-----", "plain": "-rw-------"}
    assert result.files["old"] == PLAIN


def test_output_follows_a_symbolic_link(bsd):
    script = "mkdir d; ln -s ../old d/link; chacha -d -k key -o d/link sealed; ls -l d; rm -r d"
    result = bsd.sh(script, files=FILES)
    assert b"link -> ../old" in output(result)
    assert result.files == FILES | {"old": PLAIN}


def test_output_on_another_volume(bsd):
    script = "chacha -d -k key -o /tmp/opened sealed && cat /tmp/opened && rm /tmp/opened"
    assert output(bsd.sh(script, files=FILES)) == PLAIN


def test_output_to_a_device_leaves_it_a_device(bsd):
    script = "mknod null c 1 2; chacha -d -k key -o null sealed; ls -l null; rm null"
    assert output(bsd.sh(script, files=FILES)).startswith(b"c")


def test_a_key_is_not_made_over_a_symbolic_link(bsd):
    result = bsd.sh("ln -s old link; chacha -g link; s=$?; rm link; exit $s", files=SEEDED)
    refuses(result, 2, "already exists")
    assert result.files["old"] == FILES["old"]


def test_seed_named_in_the_environment(bsd):
    script = "cat plain | CHACHA_SEED=mine chacha -k key"
    result = bsd.sh(script, files=SEEDED | {"mine": SEED})
    assert unseal(output(result)) == PLAIN
    assert result.files[SEED_NAME] == SEED != result.files["mine"]


def test_seed_is_stepped_before_any_output(bsd):
    script = f"cat plain | chacha -k key | (dd bs=1 count=1; cp {SEED_NAME} early; cat) 2>/dev/null"
    result = bsd.sh(script, files=SEEDED)
    assert unseal(output(result)) == PLAIN
    assert result.files["early"] == result.files[SEED_NAME] != SEED


def test_seed_that_cannot_be_stepped_is_not_used(bsd):
    command = as_nobody(f"cat plain | CHACHA_SEED={SEED_NAME} chacha -k key")
    result = bsd.sh(f"chmod 444 {SEED_NAME}; {command}", files=SEEDED)
    assert result.status != 0 and "permission denied" in result.stderr
    assert result.stdout == b""


def test_a_key_is_never_stepped_as_a_seed(bsd):
    result = bsd.sh("CHACHA_SEED=raw chacha -k raw plain", files=FILES | {"raw": KEY})
    refuses(result, 2, "cannot be the key")
    assert result.files["raw"] == KEY


def test_seed_is_locked(bsd):
    script = f"cc -o locker locker.c && ./locker {with_pid('pid', 'chacha -g new')}"
    files = {"locker.c": LOCKER, "meanwhile": until_blocked("pid").encode()}
    result = bsd.sh(script, files=SEEDED | files)
    output(result)
    assert len(result.files[SEED_NAME]) == 32
    assert result.files[SEED_NAME] != b"Written while the lock was held."


@pytest.mark.parametrize("flags", ["", "-o /dev/tty"])
def test_a_terminal_gets_armor(bsd, flags):
    shown = bsd.shell(f"chacha -k {KEY.hex()} {flags} /etc/group")
    assert unseal(unarmor(shown.encode())) == bsd.get("group", directory="/etc")["group"]


def test_armor_typed_at_a_terminal(bsd):
    with bsd.running() as console:
        console.send(f"chacha -d -k {KEY.hex()}; echo status $?\r")
        console.expect(b"$?\r\n")
        console.send(armor(seal(b"hello\n")).replace(b"\n", b"\r"))
        console.expect(PROMPT)
        assert b"hello\r\nstatus 0" in console.before


def test_one_end_of_file_ends_typed_input(bsd):
    with bsd.running() as console:
        console.send(f"chacha -x -k {KEY.hex()} -n {IV.hex()}\rone\rtwo\r\x04")
        console.expect(PROMPT)
        assert oracles.openssl_chacha20(KEY, IV, b"one\ntwo\n").hex().encode() in console.before
