"""The two key exchanges: which is chosen, and what each end makes of a share that is wrong."""

import os

import pytest

from support import sshpeer as ssh
from support.sshpeer import CLASSIC, HYBRID, DisconnectError, client_of, server_for

OLDER_NAME = f"{CLASSIC}@libssh.org"
KEY_EXCHANGE_FAILED = 3
PUBLIC, CIPHERTEXT, Q = 1184, 1088, 3329  # FIPS 203
POINT = b"\x09" + bytes(31)
ORDER_8 = bytes.fromhex("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800")


@pytest.mark.parametrize(
    ("methods", "chosen"),
    [
        (f"other,{HYBRID},{CLASSIC}", HYBRID),
        (f"{OLDER_NAME},{HYBRID},{CLASSIC}", CLASSIC),
        (f"{HYBRID}0,mlkem768x25519,{CLASSIC},{HYBRID}", CLASSIC),
    ],
)
def test_the_server_follows_the_clients_order(rig, methods, chosen):
    with client_of(rig, method=chosen) as client:
        client.until("offer").offer(methods)
        client.run("agree", "exchange", "send_newkeys", "ask_service")


@pytest.mark.parametrize(
    ("methods", "chosen"), [(f"{CLASSIC},{HYBRID}", HYBRID), (f"other,{OLDER_NAME}", CLASSIC)]
)
def test_the_client_follows_its_own(rig, methods, chosen):
    with server_for(rig, method=chosen) as server:
        server.until("offer").offer(methods)
        server.run("agree", "exchange", "send_newkeys", "give_service")


@pytest.mark.parametrize(
    ("offer", "chosen", "is_right"),
    [
        ({"methods": f"{HYBRID},{CLASSIC}"}, HYBRID, True),
        ({"methods": f"{CLASSIC},{HYBRID}"}, CLASSIC, False),
        ({"methods": f"other,{HYBRID}"}, HYBRID, False),
        ({"host_keys": f"ssh-rsa,{ssh.ED25519}"}, HYBRID, False),
    ],
)
def test_a_guess_is_right_only_if_both_lists_begin_alike(rig, offer, chosen, is_right):
    with client_of(rig, method=chosen) as client:
        client.until("offer").offer(**offer, guesses=True)
        if not is_right:
            client.send(ssh.ECDH_INIT, POINT)
        client.run("agree", "exchange", "send_newkeys", "ask_service")


def with_coefficient(place, value):
    """A public key whose others are 0."""
    return (value << 12 * place).to_bytes(PUBLIC, "little")


def refusal(peer):
    with pytest.raises(DisconnectError) as caught:
        peer.receive()
    assert caught.value.reason == KEY_EXCHANGE_FAILED
    return caught.value.words


@pytest.mark.parametrize(
    ("method", "share", "said"),
    [
        (CLASSIC, bytes(32), "low order"),
        (CLASSIC, POINT[:-1], "not 32 bytes"),
        (CLASSIC, POINT + b"\0", "not 32 bytes"),
        (CLASSIC, bytes(PUBLIC) + POINT, "not 32 bytes"),
        (HYBRID, POINT, "not 1216 bytes"),
        (HYBRID, bytes(PUBLIC - 1) + POINT, "not 1216 bytes"),
        (HYBRID, bytes(PUBLIC) + POINT + b"\0", "not 1216 bytes"),
        (HYBRID, bytes(PUBLIC) + ORDER_8, "low order"),
        (HYBRID, with_coefficient(0, 4095) + POINT, "ML-KEM key is malformed"),
        (HYBRID, with_coefficient(767, Q) + POINT, "ML-KEM key is malformed"),
    ],
    ids=lambda each: len(each) if isinstance(each, bytes) else None,
)
def test_the_server_refuses_a_bad_share(rig, method, share, said):
    with client_of(rig, method=method) as client:
        client.until("exchange").send(ssh.ECDH_INIT, share)
        assert said in refusal(client)


def test_the_largest_coefficient_is_taken_and_no_ciphertext_comes_twice(rig):
    def ciphertext():
        with client_of(rig, method=HYBRID) as client:
            client.until("exchange").send(ssh.ECDH_INIT, with_coefficient(767, Q - 1) + POINT)
            reply = client.expect(ssh.ECDH_REPLY)
        return [reply.string(), reply.string()][1][:CIPHERTEXT]

    assert ciphertext() != ciphertext()


@pytest.mark.parametrize(
    ("share", "said"),
    [
        (POINT, "not 1120 bytes"),
        (bytes(CIPHERTEXT) + POINT + b"\0", "not 1120 bytes"),
        (bytes(CIPHERTEXT) + ORDER_8, "low order"),
    ],
    ids=["short", "long", "low order"],
)
def test_the_client_refuses_a_bad_share(rig, share, said):
    with server_for(rig, method=HYBRID) as server:
        server.until("exchange").expect_init()
        server.send(ssh.ECDH_REPLY, ssh.blob(server.key), share, [ssh.ED25519, bytes(64)])
        assert said in refusal(server)
    assert server.result.status == 255 and said in server.result.stderr


def test_a_changed_ciphertext_gives_another_secret_though_the_host_signs_it(rig):
    with server_for(rig, method=HYBRID) as server:
        server.until("exchange").expect_init()
        shared, ciphertext = server.encapsulate()
        server.encapsulate = lambda: (shared, bytes([ciphertext[0] ^ 1]) + ciphertext[1:])
        with pytest.raises(DisconnectError, match="the host's signature is wrong"):
            server.reply()


def test_the_clients_key_is_new_each_time_and_outlives_any_packet(rig):
    """The sizes are to reach the key's room, and then to fill the whole buffer."""
    with server_for(rig, method=HYBRID) as server:
        server.until("end").expect(ssh.EOF)
        keys, data = {server.their_public[:PUBLIC]}, os.urandom(4000)
        for size in 14_200, 34_990:
            server.send(ssh.DATA, server.channel, data)
            server.offer(macs="x" * (size - 200))
            server.run("agree", "expect_init").send(ssh.IGNORE, os.urandom(size))
            server.run("reply", "send_newkeys")
            keys.add(server.their_public[:PUBLIC])
        server.end()
    assert (server.result.status, server.result.stdout, len(keys)) == (7, data * 2 + b"out", 3)


def test_the_method_may_change_while_the_channels_queue_is_full(rig):
    with client_of(rig, method=HYBRID) as client:
        data = os.urandom(client.until("start").window)
        for at in range(0, len(data), client.most):
            client.send(ssh.DATA, client.channel, data[at : at + client.most])
        for client.method in CLASSIC, HYBRID:
            client.rekey()
        assert client.run("start").end() == (data, 0)


def test_the_longest_offer_is_hashed_whole_though_the_servers_own_must_follow_it(rig):
    with client_of(rig) as client:
        client.until("end").rekey(macs="x" * 34_795)
        assert client.end() == (b"", 0)
