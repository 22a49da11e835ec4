"""2.11BSD's lint, across each program in C.

An int that is passed for a long shifts the later arguments. The host's compiler cannot see that
where there is no prototype, and converts it without a word where there is one.
"""

import re

import pytest

from chacha11.host.paths import SRC
from support.sealing import output

SHARED = {"sshd11": "ssh/*.c", "ssh11": "ssh/*.c", "sftpd11": "ssh/wire.c"}
CALLS = b"""
long lseek(fd, offset, whence) long offset; { return 0; }
long sigsetmask(mask) long mask; { return 0; }
ftruncate(fd, size) long size; { return 0; }
truncate(path, size) char *path; long size; { return 0; }
ioctl(fd, request, argument) long request; char *argument; { return 0; }
read(fd, bytes, size) char *bytes; { return 0; }
write(fd, bytes, size) char *bytes; { return 0; }
"""
# These vary by right, or take a pointer to anything.
FREE = re.compile(
    r"sprintf|(open|execl): variable|(ioctl, arg. 3|(read|write|bcopy|bcmp|connect), arg. 2)"
    r"|(bcopy|bcmp|bzero|chacha_wipe), arg. 1"
)
# It knows no prototypes, and the disk lacks its first pass's texts, without which that would stop
# at a warning. Only widths matter here, so signs are hidden from it.
LINT = """
    cd bsd
    sed s/__STDC__/NEVER/ unix.h >plain; mv plain unix.h
    cp unix.h /usr/share/misc/lintstrings
    lint -n -Dunsigned=int -I. -I../lib ../calls.c {}
    rm /usr/share/misc/lintstrings
"""


def mismatches(rig, name, more=b""):
    paths = [*SRC.glob("bsd/**/*.[ch]"), SRC / "lib/chacha.h"]
    files = {str(path.relative_to(SRC)): path.read_bytes() for path in paths}
    files |= {"calls.c": CALLS, "bsd/ssh/wire.c": files["bsd/ssh/wire.c"] + more}
    said = output(rig.sh(LINT.format(f"{name}/*.c {SHARED[name]}"), files=files)).decode("latin-1")
    assert not re.search(r"recover|compiler error|can't", said), said
    found = re.findall(r"(?m)^.*(?:inconsistently|variable #|multiply).*", said)
    return [line for line in found if not FREE.match(line)]


@pytest.mark.parametrize("name", SHARED)
def test_calls_agree_with_their_functions(rig, name):
    """But for two that are planted, which show that it has read to the end."""
    found = mismatches(rig, name, b"planted() { put_long(1); lseek(0, 0, 0); }\n")
    assert [line.split(" used")[0] for line in found] == ["put_long, arg. 1", "lseek, arg. 2"], (
        found
    )
