"""Sound conversations, from which the fuzzer starts. fuzz.h describes the records."""

import struct

from support import sftp as s
from support.sftp import Wide, field
from support.sshfiles import strings

KEY = b"k" * 32
ED25519 = b"ssh-ed25519"
PUBLIC, SIGNATURE = strings(ED25519, KEY), strings(ED25519, bytes(64))
KEY_LINE = f"ssh-ed25519 AAAA{KEY.decode()} comment\n"
HYBRID, MLKEM_PUBLIC, CIPHERTEXT = "mlkem768x25519-sha256", b"p" * 1184, b"c" * 1088
SIGALRM, SIGCHLD, SIGWINCH = 14, 20, 28
FIRST_HANDLE = b"\0\0\1"


def record(kind, data):
    return kind + len(data).to_bytes(2) + data


def message(kind, *fields):
    """A bool is one byte."""
    parts = (bytes([each]) if isinstance(each, bool) else field(each) for each in fields)
    return record(b"m", bytes([kind]) + b"".join(parts))


def pause(signal=0):
    return record(b"p", bytes([signal]))


def blobs(contents):
    return b"".join(record(b"b", f"{name}\0{text}".encode()) for name, text in contents.items())


def argv(words):
    return blobs({"argv": words.replace(" ", "\n")})


ACCOUNTS = blobs(
    {
        "/etc/master.passwd": "root::0:1::0:0:The Man:/:/bin/sh\r\n"
        "ken:*:100:10::0:2000000000:Ken:/usr/ken:/bin/csh\n",
        "/etc/passwd": "root:*:0:1:The Man:/:/bin/sh\nken:*:100:10:Ken:/usr/ken:\n",
        "/etc/group": "wheel:*:0:root,ken\nstaff:*:10:\nguest:*:31:dmr,ken\n",
    }
)


def sftp(*requests):
    files = {"$HOME": "/usr/ken", "target": "../d/file", "stream": "text " * 9}
    files["entries"] = ".\n..\nfile\nodd\nln\nnone\ntty\n" + "n" * 63
    start = ACCOUNTS + blobs(files) + message(s.INIT, 3)
    return start + b"".join(message(kind, 7, *fields) for kind, *fields in requests)


def sftpd11():
    handle = FIRST_HANDLE
    every = (s.HAS_EXTENDED | 15, Wide(5), 100, 10, 0o644, 1, 2, 1, "name", "value")

    def extended(name, *fields):
        return s.EXTENDED, f"{name}@openssh.com", *fields

    yield sftp(
        (s.OPEN, "file", 0o77, *every),
        (s.WRITE, handle, Wide(3), "data"),
        (s.READ, handle, Wide(3), 32768),
        (s.FSTAT, handle),
        (s.FSETSTAT, handle, *every),
        extended("fsync", handle),
        (s.CLOSE, handle),
    )
    yield sftp((s.OPEN, "none", 0o12, 0), (s.WRITE, handle, Wide(3), "data"), (s.OPEN, "tty", 1, 0))
    yield sftp((s.OPENDIR, "d"), (s.READDIR, handle), (s.READDIR, handle), (s.CLOSE, handle))
    yield sftp(*[(kind, "d/ln/./x") for kind in (s.STAT, s.LSTAT, s.REALPATH, s.READLINK)])
    yield sftp((s.REMOVE, "file"), (s.MKDIR, "d/", 4, 0o700), (s.RMDIR, "d//"))
    yield sftp((s.SETSTAT, "file", *every), (s.SETSTAT, "ln", 4, 0o600))
    yield sftp(
        *[(kind, "file", "none") for kind in (s.RENAME, s.SYMLINK)],
        *[extended(name, "file", "none") for name in ("posix-rename", "hardlink")],
    )
    yield sftp(
        extended("limits"),
        extended("statvfs", "."),
        extended("expand-path", "~ken/../none"),
        extended("users-groups-by-id", field(0) + field(100), field(31)),
    )


def offer(end, guesses=False, first="other"):
    cipher, mac = "chacha20-poly1305@openssh.com", "hmac-sha2-256"
    methods = f"{first},curve25519-sha256,kex-strict-{end}-v00@openssh.com"
    lists = methods, ED25519, cipher, f"aes,{cipher}", mac, mac, "none", "none,zlib", "", ""
    return message(20, Wide(1), Wide(2), *lists, guesses, 0)


def request(name, *fields):
    return message(98, 0, name, True, *fields)


NEW_KEYS = message(21)
DATA = message(94, 0, "some data\n") + message(95, 0, 1, "errors") + message(93, 0, 70_000)
FLOOD = message(94, 0, bytes(8192)) * 2 + pause() + message(94, 0, bytes(5000))
UNWANTED = (
    message(2, "ignored")
    + message(80, "keepalive@openssh.com", True)
    + message(90, "direct-tcpip", 1, 1000, 1000)
    + message(150)
    + request("env", "LANG", "C")
)
GOODBYE = message(96, 0) + pause(SIGCHLD) + message(97, 0) + message(1, 2, "goodbye", "en")


def sshd11():
    options = "restrict,pty,no-user-rc"
    files = {
        "/etc/ssh_host_ed25519_key": "s" * 64,
        "authorized_keys": f"# keys\nbad\nssh-rsa AAAAB\nfrom=x {KEY_LINE}{options} {KEY_LINE}",
        "/etc/ttys": "console getty\n# ptys\n ttyp0 none\n",
        "/etc/shells": "/bin/sh\n/bin/csh\n",
        "stream": "output\n" * 9,
    }
    exchange = offer("c") + message(30, KEY) + NEW_KEYS
    hybrid = offer("c", True, HYBRID) + message(30, MLKEM_PUBLIC + KEY) + NEW_KEYS
    hello = record(b"r", b"SSH-2.0-OpenSSH_9.2 comment\r\n")
    service = message(5, "ssh-userauth")
    start = ACCOUNTS + blobs(files) + hello + exchange + service

    def login(user):
        asks = 50, user, "ssh-connection"
        return (
            message(*asks, "none")
            + message(*asks, "publickey", False, ED25519, PUBLIC)
            + message(*asks, "publickey", True, ED25519, PUBLIC, SIGNATURE)
            + message(90, "session", 5, 20, 16)
        )

    modes = b"".join(bytes([code]) + field(code % 2) for code in (1, 3, 35, 53, 54, 128)) + b"\0"
    pty = request("pty-req", "vt100", 80, 24, 0, 0, modes)
    resize = request("window-change", 132, 50, 0, 0)
    yield start + message(50, "ken", "ssh-connection", "password", False, "secret") + pause(SIGALRM)
    yield start + record(b"r", field(8) + b"a body, and a wrong tag.")
    yield start + message(50, "dmr", "ssh-connection", "publickey", False, ED25519, PUBLIC)
    table = b"".join(bytes(124) + struct.pack("=HH", n, 63 * n) for n in range(1, 258))
    yield record(b"b", b"/usr/adm/sshd11/a\0" + table) + start + login("root")
    yield start + login("root") + request("exec", "date") + DATA + UNWANTED + GOODBYE
    yield start + login("ken") + pty + request("shell") + resize + DATA + GOODBYE
    yield start + login("ken") + request("subsystem", "sftp") + FLOOD + hybrid + GOODBYE
    yield start + message(2, bytes(34_000)) + hybrid
    yield (
        argv("/bin/sshd11 -k 1 -r /home -t 9")
        + blobs({"user": ""})
        + (start + login("ken") + pty + request("shell") + message(2, bytes(999)) + UNWANTED)
        + (offer("c", guesses=True) + message(30, "") + message(30, KEY) + NEW_KEYS + GOODBYE)
    )
    serial = argv("sshd11 -b 9600 tty01") + blobs({"terminal": ""}) + record(b"r", b"noise SS")
    yield serial + start + login("root") + request("shell") + GOODBYE


def ssh11():
    files = {"$HOME": "/usr/ken", "$USER": "ken", "$TERM": "vt100", "input": "ls\n~~\n~x\n~."}
    files["/usr/ken/.ssh/id_ed25519"] = "s" * 64
    other = KEY_LINE.replace("k", "j")
    known = f"|1|hash {other}@revoked * {other}old ssh-rsa AAAAB\nHOST {KEY_LINE}new {other}"
    known_hosts = "/usr/ken/.ssh/known_hosts"
    files |= {known_hosts: known, "/dev/tty": "yes\nsecret\nanswer\nmore\n"}
    exchange = offer("s") + message(31, PUBLIC, KEY, SIGNATURE) + NEW_KEYS
    hello = record(b"r", b"A greeting\r\nSSH-1.99-OpenSSH_9.2\r\n")
    start = blobs(files) + hello + exchange + message(6, "ssh-userauth")
    opened, granted = message(52) + message(91, 0, 5, 4, 3), message(99, 0)
    status = request("exit-status", 3)
    questions = message(60, "name", "instruction", "", 2, "First: ", True, "Second: ", False)

    yield argv("ssh11 host ls -l") + start + opened + granted + DATA + UNWANTED + status + GOODBYE
    yield argv("ssh11 new") + start
    for between in b"", message(2, bytes(15_000)), message(2, bytes(34_000)):
        reply = message(31, PUBLIC, CIPHERTEXT + KEY, SIGNATURE)
        yield argv("ssh11 host") + start + offer("s", first=HYBRID) + between + reply + NEW_KEYS
    yield argv("ssh11 host") + blobs({known_hosts: f"@revoked * {KEY_LINE}"}) + start
    yield argv("ssh11 host") + start + message(51, "password", False) + message(60, "expired", "")
    yield argv("ssh11 host") + start + message(52) + message(92, 0, 1, "refused", "")
    yield (
        argv("ssh11 -p 2222 -k 1 dmr@10.0.0.1 cat")
        + (start + message(53, "A banner\r\n", "") + message(51, "publickey,password", False))
        + (opened + granted + FLOOD + exchange + request("exit-signal", "KILL") + GOODBYE)
    )
    yield (
        argv("ssh11 -t -x proxy -i id other")
        + blobs({"terminal": "", "id": "s" * 64})
        + (start + message(51, "keyboard-interactive", False) + questions + opened + granted * 2)
        + (pause(SIGWINCH) + DATA + pause() + GOODBYE)
    )
    yield argv("ssh11 host") + start + message(51, "hostbased", False)


SEEDS = {"sftpd11": sftpd11, "sshd11": sshd11, "ssh11": ssh11}
