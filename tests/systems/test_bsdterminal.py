"""vi and less under 2.11BSD: in `chacha11 run`, and at the console of the released disk."""

import re
import shutil

import pexpect
import pytest

from chacha11.sim.simh import find_simulator
from support.launching import User

TEXT = "".join(f"<{number}>\n" for number in range(1, 101))
CLEAR, REVERSE = "\x1b[H\x1b[J", "\x1b[7m"


def numbers(shown):
    return [int(number) for number in re.findall(r"<(\d+)>", shown)]


def page_and_edit(child, rows):
    """At a prompt, beside `text`. Its third line is deleted, and one is added after the fourth."""

    def keys(typed, until):
        child.send(typed)
        child.expect_exact(until)
        return child.before

    assert numbers(keys("less text\r", f"{REVERSE}text")) == [*range(1, rows)]
    assert sorted(numbers(keys("G", "(END)"))) == [*range(102 - rows, 101)]
    keys("q", "# ")

    keys("vi text\r", CLEAR)
    assert numbers(keys("", f"<{rows - 1}>\x1b[H")) == [*range(1, rows - 1)]
    keys("j\x1bOBddjk" + "onew\x1b:q\r", f"{REVERSE}Unsaved changes; :w saves, :quit! discards")
    keys(":wq\r", "100 lines")
    keys("", "# ")
    assert "<1>\r\n<2>\r\n<4>\r\nnew\r\n<5>\r\n" in keys("sed 6q text\r", "<6>")
    keys("", "# ")


@pytest.fixture(scope="module")
def user(bsd_disk, tmp_path_factory):
    return User(tmp_path_factory.mktemp("terminal"), "11/73")


def test_in_run(user):
    user.do("put", "-", "-o", "text", stdin=TEXT.encode())
    program, *words = user._words("run")
    options = {"env": user.environment | {"TERM": "xterm-kitty"}, "dimensions": (40, 200)}
    with pexpect.spawn(program, words, encoding="latin-1", timeout=60, **options) as child:
        child.expect_exact("# ")
        assert user.enter(child, "echo $TERM; stty size").split()[-3:] == ["xterm", "40", "120"]
        page_and_edit(child, 40)
        for rows in 35, 36, 46, 47, 56, 57, 70, 99:
            child.send(f"ROWS={rows} COLS=300; . /usr/local/lib/chacha/terminal; vi text\r")
            child.expect_exact(f"<{min(rows, 70) - 1}>\x1b[H")
            child.send(":q\r")
            child.expect_exact("# ")
        child.send("\x04")
        child.expect(pexpect.EOF)


def test_a_script_gets_no_escape_sequences(user):
    user.environment["TERM"] = "xterm"
    transcript = user.script("echo $TERM\nclear\nman 5 chacha | ul\nless file\nq\n")
    assert "\ndumb\n" in transcript and "SEE ALSO" in transcript.replace("\b", "")
    assert "\x1b" not in transcript


def test_at_the_released_disks_console(base_image, release, tmp_path):
    for path in release.glob("chacha-211bsd.*"):
        shutil.copy(path, tmp_path)
    start = str(find_simulator()), ["chacha-211bsd.simh"]
    with pexpect.spawn(*start, cwd=tmp_path, encoding="latin-1", timeout=60) as child:
        child.expect(r"[\r\n]: ")
        child.send("\r")
        child.expect(r"(?s)COPYRIGHT.*\n# ")
        child.send("""echo | awk '{ while (n++ < 100) print "<" n ">" }' >text\r""")
        child.expect_exact("\n# ")
        page_and_edit(child, 24)


@pytest.mark.parametrize(
    ("theirs", "ours", "clear"),
    [
        ("vt52", "vt52", "\x1bH\x1bJ"),
        ("vt220", "vt220", CLEAR),
        ("xterm-256color", "xterm-256color", CLEAR),
        ("tmux-256color", "xterm", CLEAR),
        ("nonesuch", "vt100", CLEAR),
    ],
)
def test_a_terminal_gets_an_entry(bsd, theirs, ours, clear):
    result = bsd.sh(f"TERM={theirs}; . /usr/local/lib/chacha/terminal; echo $TERM; clear")
    assert result.stdout.decode() == f"{ours}\n{clear}"


def test_vi_has_words_for_its_errors(bsd):
    """They lie from the start of its file of messages to near the end."""
    said = {
        "2,1p": "The range runs backward",
        "bogus": "There is no command bogus",
        "u": "No change yet",
        "w /dev/null/x": "Not a directory",
        "s/none/x/": "Nothing matched, so nothing changed",
        "set bogus": "There is no option bogus; :set all lists them",
        "put a": "Register a is empty",
        "!!": "There has been no command for !",
    }
    script = "".join(f"echo '{line}' | ex text | sed 1d\n" for line in said)
    shown = bsd.sh(script, files={"text": TEXT.encode()}).stdout.decode()
    assert [words for words in said.values() if words not in shown] == [], shown
