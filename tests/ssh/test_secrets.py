"""What sshd11 and ssh11 leave in the machine's memory, and the room that their stacks need."""

import hashlib
import re

import pytest
from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PrivateKey

from support import sshpeer
from support.sshpeer import CLASSIC, HYBRID, client_of, server_for
from support.sshrig import USER, new_key

HEADING = (1024).to_bytes(4, "little")  # of each block of memory, in SIMH's file


def memory(rig):
    with rig.stopped() as bsd:
        bsd.console.command("save state")
        return (bsd.folder / "state").read_bytes().replace(HEADING, b"")


def copies(image, secret):
    """Of whichever quarter has most."""
    size = len(secret) // 4
    return max(image.count(secret[at : at + size]) for at in range(0, len(secret), size))


def secrets_of(peer, key):
    seed = key.private_bytes_raw()
    return {
        "seed": seed,
        "expanded seed": hashlib.sha512(seed).digest(),
        "shared secret": peer.secret[-31:-3],
        **{f"part {number} of it": part for number, part in enumerate(peer.shared)},
        **peer.keys,
    }


def found(image, secrets):
    return {name: count for name, secret in secrets.items() if (count := copies(image, secret))}


@pytest.mark.parametrize("method", [CLASSIC, HYBRID])
def test_only_the_servers_own_process_has_keys_and_it_leaves_none(rig, tmp_path, method):
    new_key(path := tmp_path / "key")
    files = {"key": path.read_bytes()}
    with client_of(rig, "-h key", files, user=USER, command="echo; cat", method=method) as client:
        client.until("end").expect(sshpeer.DATA)
        secrets = secrets_of(client, sshpeer.load_key(path))
        assert found(memory(rig), secrets) == {"seed": 1, "in": 1, "out": 1}
    assert found(memory(rig), secrets) == {}


@pytest.mark.parametrize(("stage", "method"), [("admit", CLASSIC), ("end", HYBRID)])
def test_the_client_leaves_none(rig, tmp_path, stage, method):
    new_key(path := tmp_path / "key")
    with server_for(rig, identity=path, method=method) as server:
        server.until(stage)
        secrets = secrets_of(server, sshpeer.load_key(path))
        assert {"in", "out"} <= set(found(memory(rig), secrets))
    assert found(memory(rig), secrets) == {}


def mlkem_secrets(image, public):
    """As ssh11 holds them: FIPS 203's private key is s, the public key, its hash, and z."""
    at = image.index(public + hashlib.sha3_256(public).digest())
    z = image[at + len(public) + 32 :][:32]
    seeds = (image[each.start() - 32 : each.end()] for each in re.finditer(re.escape(z), image))
    (seed,) = (
        seed
        for seed in seeds
        if MLKEM768PrivateKey.from_seed_bytes(seed).public_key().public_bytes_raw() == public
    )
    return {"d": seed[:32], "z": z, "s": image[at - 1152 : at]}


@pytest.mark.parametrize("is_answered", [True, False])
def test_the_clients_mlkem_key_lasts_only_until_the_reply(rig, is_answered):
    with server_for(rig, method=HYBRID) as server:
        server.until("exchange").expect_init()
        secrets = mlkem_secrets(image := memory(rig), server.their_public[:-32])
        assert found(image, secrets) == {"d": 1, "z": 2, "s": 1}
        if is_answered:
            server.reply()
            secrets |= dict(enumerate([*server.shared, server.secret[4:]]))
            assert found(memory(rig), secrets) == {}
    assert found(memory(rig), secrets) == {}


def test_the_largest_environment_that_is_taken_leaves_the_stack_enough(rig):
    def padded(size):
        return f"PAD={'x' * size}; export PAD;"

    with server_for(rig, before=padded(2_750), method=HYBRID) as server:
        server.until("end").expect(sshpeer.EOF)
        server.rekey()
        server.end()
    assert server.result.status == 7
    done = rig.sh(f"{padded(3_400)} ssh11 u@h")
    assert (done.status, "over 3,000 bytes" in done.stderr) == (255, True)

    rig.sh("rm -rf /usr/adm/sshd11")
    for method in CLASSIC, HYBRID:  # without a table, and then with one
        with client_of(rig, before=padded(2_850), method=method) as client:
            client.until("end").rekey()
            assert client.end() == (b"", 0)
    with client_of(rig, before=padded(3_400)) as client:
        assert client.run("greet").farewell() == "the server's environment is too large"
