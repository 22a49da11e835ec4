"""mlkem768x25519-sha256 with OpenSSH 10, either way, and between our own two programs."""

from support.optional import program, require
from support.sealing import noise, output
from support.sshpeer import HYBRID
from support.sshrig import HOST, ROOT_HOME, SSHD, USER, host_sshd, new_key

CHOSEN = f"kex: algorithm: {HYBRID}"
DATA = noise(60_000, "post-quantum")
SSH11 = f"mkdir .ssh; mv known_hosts .ssh; CHACHA_SEED={ROOT_HOME}/.chachaseed ssh11 -i id"


def files_for(rig, host_key):
    return {"id": rig.identity.read_bytes(), "known_hosts": b"far " + host_key}


def test_ssh_logs_in_and_copies_without_a_word(rig, tmp_path):
    (sent := tmp_path / "sent").write_bytes(DATA)
    with rig.serve() as server:
        copied = server.scp("-S", program("ssh-10"), sent, f"{HOST}:copy")
        shown = server.ssh("cat copy; rm copy", program="ssh-10")
    assert (copied.returncode, copied.stderr) == (0, b"")
    assert (shown.returncode, shown.stdout, shown.stderr) == (0, DATA, b"")


def test_ssh_and_sshd11_each_ask_for_new_keys_amid_traffic(rig):
    for flags, options in ("-k 50", ()), ("", ("-o", "RekeyLimit=32K")):
        with rig.serve(f"{SSHD} {flags}") as server:
            done = server.ssh("cat", "-v", *options, program="ssh-10", stdin=DATA)
        assert (done.returncode, done.stdout) == (0, DATA)
        assert done.stderr.decode().count(CHOSEN) >= 2


def test_ssh11_and_sshd_each_ask_for_new_keys_amid_traffic(rig, tmp_path):
    require("sshd-10")
    files = files_for(rig, new_key(tmp_path / "host_key"))
    for flags, limit in ("-k 50", "default"), ("", "32K"):
        settings = f"RekeyLimit {limit}", "LogLevel DEBUG1"
        argv = host_sshd(tmp_path, rig.public, *settings, program="sshd-10")
        script = f'{SSH11} {flags} -x "$PROXY" {USER}@far cat'
        with rig.start_call(script, argv, DATA, files) as job:
            done = job.wait()
        assert (done.status, done.stdout) == (0, DATA)
        assert job.peer_log.read_text().count(CHOSEN) >= 2


def test_ssh11_calls_sshd11(rig):
    script = f"{SSH11} -x 'tee sent | {SSHD}' root@far echo in"
    with rig.connect(f"({script}) </dev/null >out", files_for(rig, rig.host_key.encode())) as job:
        done = job.wait()
    assert (output(done), done.files["out"]) == (b"", b"in\n")
    assert b"\x1e" + (1216).to_bytes(4) in done.files["sent"]  # SSH_MSG_KEX_HYBRID_INIT
