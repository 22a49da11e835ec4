"""Who may log in to sshd11, and the limits on those who have yet to."""

import base64
import os
from contextlib import ExitStack, contextmanager

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from support import sshpeer
from support.sshpeer import AUTH_FAILURE, AUTH_QUERY, AUTH_SUCCESS, DisconnectError
from support.sshrig import SSHD, USER, USER_HOME

KEYS = f"{USER_HOME}/.ssh/authorized_keys"
RSA = "ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAACAQ" + "A" * 5000


@contextmanager
def at_login(rig, user=USER):
    with sshpeer.client_of(rig, "-t 3600", user=user) as client:
        yield client.until("log_in")


@contextmanager
def changed(rig, change, undo, files=None):
    try:
        done = rig.sh(f"set -e; cp /dev/null /usr/adm/messages; {change}", files=files)
        assert done.status == 0, done.stderr
        yield
    finally:
        assert rig.sh(undo, files={"public": rig.public}).status == 0


def with_keys(rig, text):
    return changed(rig, f"cp keys {KEYS}", f"cp public {KEYS}", {"keys": text})


def line(key):
    return "ssh-ed25519 " + base64.b64encode(sshpeer.field(sshpeer.blob(key))[4:]).decode()


def answers(rig, client, forms):
    """For each form of authorized_keys, the answer to a question about a key of its own."""
    found = {}
    for name, form in forms.items():
        key = Ed25519PrivateKey.generate()
        text = form(line(key))
        with with_keys(rig, text if isinstance(text, bytes) else text.encode()):
            found[name] = client.try_key(signs=False, key=key), rig.log()
    return found


def test_authorized_keys_as_users_save_it(rig):
    other = line(Ed25519PrivateKey.generate())
    forms = {
        "no newline": lambda key: key,
        "CR LF": lambda key: f"{other}\r\n{key} me@home\r\n",
        "CR": lambda key: f"{other} old\r{key}\r",
        "a byte-order mark": lambda key: f"\ufeff{key}\n",
        "UTF-16": lambda key: f"{other}\r\n{key} é\r\n".encode("utf-16"),
        "UTF-16, high first": lambda key: f"\ufeff{key}\n".encode("utf-16-be"),
        "blanks and comments": lambda key: f"# mine\n\n \t{key.replace(' ', chr(9))}  \n",
        "after other kinds": lambda key: f"{RSA}\nnonsense\n{key[:-9]}\n{key}\n",
        "a long comment": lambda key: f"{key} {'x' * 70_000}\n",
        "after 1,000 others": lambda key: f"{other}\n" * 1000 + key,
        "options that we keep": lambda key: f"restrict,No-Port-Forwarding,no-pty {key}\n",
        "and again with none": lambda key: f'from="x" {key}\n{key}\n',
    }
    with at_login(rig) as client:
        assert answers(rig, client, forms) == dict.fromkeys(forms, (AUTH_QUERY, ""))


def test_a_key_that_is_not_plainly_allowed_is_not_used(rig):
    unenforced, absent = "line 1 has an option that is not enforced", " is not there"
    cases = {
        "a command": (lambda key: f'command="date" {key}', unenforced),
        "a source": (lambda key: f'no-pty,from="10.*" {key}', unenforced),
        "an authority": (lambda key: f"cert-authority {key}", unenforced),
        "an expiry": (lambda key: f'restrict,expiry-time="20000101" {key}', unenforced),
        "two fields": (lambda key: f"no-pty no-pty {key}", unenforced),
        "an empty option": (lambda key: f"no-pty, {key}", unenforced),
        "in quotes": (lambda key: f'command="a {key} b" {RSA}', absent),
        "commented out": (lambda key: f"#{key}\n # {key}", absent),
        "in a comment": (lambda key: f"{RSA[:60]} {key}", absent),
        "past a line's limit": (lambda key: "#" * 4095 + key, absent),
        "options past it": (lambda key: f'command="{"x" * 4086}" {key}', absent),
        "wrapped": (lambda key: f"\r\n{key[:60]}\r\n{key[60:]}", "line 2: the key is damaged"),
        "empty": (lambda key: "", absent),
    }
    with at_login(rig) as client:
        found = answers(rig, client, {name: form for name, (form, _) in cases.items()})
    for name, (answer, log) in found.items():
        assert answer == AUTH_FAILURE, name
        assert f"refused {USER} from a pipe: {KEYS}: SHA256:" in log
        assert cases[name][1] in log, name


def test_authorized_keys_that_others_could_change_is_refused(rig):
    writable, alien = "others may write it", "it belongs to another user"
    folder, aside = f"{USER_HOME}/.ssh", f"{USER_HOME}/aside"
    cases = [
        (f"chmod 620 {KEYS}", f"chmod 600 {KEYS}", f"{KEYS}: {writable}"),
        (f"chmod 602 {KEYS}", f"chmod 600 {KEYS}", f"{KEYS}: {writable}"),
        (f"chmod 770 {folder}", f"chmod 700 {folder}", f"{folder}: {writable}"),
        (f"chmod 757 {USER_HOME}", f"chmod 755 {USER_HOME}", f"{USER_HOME}: {writable}"),
        ("chmod 777 /mnt", "chmod 755 /mnt", f"/mnt: {writable}"),
        ("chmod 777 /", "chmod 755 /", f"a folder above .ssh: {writable}"),
        (f"chown bin {KEYS}", f"chown {USER} {KEYS}", f"{KEYS}: {alien}"),
        (f"chown bin {USER_HOME}", f"chown {USER} {USER_HOME}", f"{USER_HOME}: {alien}"),
        (f"mv {KEYS} {aside}", f"mv {aside} {KEYS}", f"{KEYS}: No such file"),
        (
            f"mv {KEYS} {aside}; ln -s {aside} {KEYS}",
            f"rm {KEYS}; mv {aside} {KEYS}",
            "not a plain file",
        ),
        (
            f"mkdir /mnt/open; chmod 777 /mnt/open; mv {folder} /mnt/open;"
            f" ln -s /mnt/open/.ssh {folder}",
            f"rm {folder}; mv /mnt/open/.ssh {folder}; rmdir /mnt/open",
            f"a folder above .ssh: {writable}",
        ),
        # Root could read this one.
        (f"chown root {KEYS}", f"chown {USER} {KEYS}", f"{KEYS}: Permission denied"),
    ]
    with at_login(rig) as client:
        for change, undo, said in cases:
            with changed(rig, change, undo):
                assert client.try_key() == AUTH_FAILURE, change
                assert said in rig.log()
        client.log_in()


def test_accounts_that_may_not_log_in(rig):
    def account(fields):
        add = f"cp /etc/master.passwd /mnt/saved; echo 'x:*:{fields}' >>/etc/master.passwd"
        return changed(rig, add, "cp /mnt/saved /etc/master.passwd")

    cases = {
        f"100:10::0:1000:X:{USER_HOME}:/bin/sh": "the account has expired",
        f"100:10::0:0:X:{USER_HOME}:nologin": "the account has no shell",
        f"65536:10::0:0:X:{USER_HOME}:/bin/sh": "a field of the account is wrong",
        f":10::0:0:X:{USER_HOME}:/bin/sh": "a field of the account is wrong",
        f"100:10::0:0:X:/{'h' * 100}:/bin/sh": "a field of the account is wrong",
    }
    with at_login(rig, "x") as client:
        for fields, said in cases.items():
            with account(fields):
                assert client.try_key() == AUTH_FAILURE
                assert f"refused x from a pipe: {said}" in rig.log()
        with changed(rig, "cp /dev/null /etc/nologin", "rm /etc/nologin"):
            assert client.try_key(user=USER) == AUTH_FAILURE
            assert "there is an /etc/nologin" in rig.log()
            assert client.try_key(user="\x1b[2J%s\n") == AUTH_FAILURE
            assert "refused ?[2J%s? from a pipe: there is no such user" in rig.log()
            assert client.try_key(user="root") == AUTH_SUCCESS


def test_a_user_has_the_groups_of_the_group_file(rig):
    add = f"cp /etc/group /mnt/saved; (echo a:*:90:bin,{USER}; echo b:*:91:{USER}2) >>/etc/group"
    with changed(rig, add, "cp /mnt/saved /etc/group"), rig.serve() as server:
        assert server.ssh("groups", user=USER).stdout.split() == [b"staff", b"a"]


def test_an_account_with_a_special_shell_gets_no_sftp(rig):
    with (
        changed(rig, "mv /etc/shells /mnt; echo /bin/csh >/etc/shells", "mv /mnt/shells /etc"),
        rig.serve() as server,
    ):
        done = server.sftp("ls", user=USER)
    assert done.returncode != 0
    assert b"/bin/sh: not in /etc/shells" in done.stderr


def test_only_a_right_signature_logs_in(rig):
    stranger = Ed25519PrivateKey.generate()
    rig.log()
    with at_login(rig, "root") as client:  # who has no password
        for method in ["none"], ["password", False, ""], ["keyboard-interactive", "", ""]:
            client.send(sshpeer.AUTH_REQUEST, "root", "ssh-connection", *method)
            assert client.expect(AUTH_FAILURE).string() == b"publickey"
        assert client.try_key(signs=False) == AUTH_QUERY
        assert client.try_key(key=stranger) == AUTH_FAILURE
        assert client.try_key(signs=False) == AUTH_QUERY
        assert client.try_key(user="bin") == AUTH_FAILURE
        assert client.try_key(signer=stranger) == AUTH_FAILURE
        assert client.try_key(session=os.urandom(32)) == AUTH_FAILURE
        assert client.try_key(signs=False) == AUTH_QUERY
        client.send(sshpeer.OPEN, "session", 0, 1000, 1000)
        assert client.farewell() == "a message came out of turn"
    log = rig.log()
    assert log.count("the signature is wrong") == log.count("only a public key will do") == 2
    assert "accepted" not in log


def test_sixteen_tries(rig):
    with at_login(rig) as client:
        for _ in range(16):
            assert client.try_key(signs=False) == AUTH_QUERY
        with pytest.raises(DisconnectError, match="too many tries"):
            client.try_key()


@pytest.mark.parametrize("stage", ["offer", "log_in", "end"])
def test_the_time_runs_out_only_before_the_login(rig, stage):
    """A slow host gets more time, until it reaches that stage."""
    for seconds in 4, 8, 16, 32, 64, 128, 256:
        with sshpeer.client_of(rig, f"-t {seconds}", command=f"sleep {seconds}; echo") as client:
            try:
                client.until(stage)
            except DisconnectError:
                continue
            if stage == "end":
                assert client.end() == (b"\n", 0)
            else:
                assert client.farewell() == "no login within the time allowed"
            return
    pytest.fail(f"it never came to {stage}")


def test_four_connections_may_wait_to_log_in(rig):
    with ExitStack() as stack:

        def connect():
            job = stack.enter_context(rig.connect(f"{SSHD} -t 3600"))
            return sshpeer.Client(job.socket, rig.identity).run("greet", "offer")

        first, *_ = [connect().run("agree") for _ in range(4)]
        with pytest.raises(DisconnectError, match="too many connections") as refusal:
            connect().agree()
        assert refusal.value.reason == 12
        first.run("exchange", "send_newkeys", "ask_service", "log_in")
        connect().agree()


def test_a_server_that_is_not_root_serves_only_its_own_user(rig):
    with rig.serve(f"su {USER} -c 'sshd11 -t 3600 -h {USER_HOME}/.ssh/id_ed25519'") as server:
        server.known_hosts.write_bytes(b"pdp11 " + rig.public)
        assert server.ssh("whoami", user=USER).stdout == f"{USER}\n".encode()
        assert b"Permission denied (publickey)" in server.ssh("whoami").stderr
