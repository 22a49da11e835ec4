"""What sshd11 and ssh11 leave in the machine's memory, and the room that their stacks need."""

import hashlib

import pytest

from support import sshpeer
from support.sshpeer import Server, client_of, server_for
from support.sshrig import USER, new_key


def memory(rig):
    with rig.stopped() as bsd:
        bsd.console.command("save state")
        return (bsd.folder / "state").read_bytes()


def copies(image, secret):
    """Of whichever quarter has most. SIMH's file has headings among the memory."""
    size = len(secret) // 4
    return max(image.count(secret[at : at + size]) for at in range(0, len(secret), size))


def secrets_of(peer, key):
    seed = key.private_bytes_raw()
    return {
        "seed": seed,
        "expanded seed": hashlib.sha512(seed).digest(),
        "shared secret": peer.secret[-31:-3],
        **peer.keys,
    }


def found(image, secrets):
    return {name: count for name, secret in secrets.items() if (count := copies(image, secret))}


def test_only_the_servers_own_process_has_keys_and_it_leaves_none(rig, tmp_path):
    new_key(path := tmp_path / "key")
    with client_of(
        rig, "-h key", {"key": path.read_bytes()}, user=USER, command="echo; cat"
    ) as client:
        client.until("end").expect(sshpeer.DATA)
        secrets = secrets_of(client, sshpeer.load_key(path))
        assert found(memory(rig), secrets) == {"seed": 1, "in": 1, "out": 1}
    assert found(memory(rig), secrets) == {}


@pytest.mark.parametrize("stage", ["admit", "end"])
def test_the_client_leaves_none(rig, tmp_path, stage):
    new_key(path := tmp_path / "key")
    with server_for(rig, identity=path) as server:
        server.until(stage)
        secrets = secrets_of(server, sshpeer.load_key(path))
        assert {"in", "out"} <= set(found(memory(rig), secrets))
    assert found(memory(rig), secrets) == {}


def test_the_largest_environment_that_is_taken_leaves_the_stack_enough(rig):
    def padded(size):
        return f"PAD={'x' * size}; export PAD;"

    with server_for(rig, before=padded(2_750)) as server:
        server.run(*Server.STAGES)
    assert server.result.status == 7
    done = rig.sh(f"{padded(3_400)} ssh11 u@h")
    assert (done.status, "over 3,000 bytes" in done.stderr) == (255, True)

    rig.sh("rm -rf /usr/adm/sshd11")
    for _ in "without a table", "with one":
        with client_of(rig, before=padded(2_850)) as client:
            client.until("end").rekey()
            assert client.end() == (b"", 0)
    with client_of(rig, before=padded(3_400)) as client:
        assert client.run("greet").farewell() == "the server's environment is too large"
