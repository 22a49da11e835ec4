"""Both programs on the PDP-11, against an end that stops, lies or speaks out of turn."""

import os
import socket
import subprocess

import pytest

from support import sshpeer as ssh
from support.sshpeer import EDGES, Client, DisconnectError, Raw, Server, client_of, server_for
from support.sshrig import USER, host_sshd, new_key

OUT_OF_TURN = "a message came out of turn"


@pytest.mark.parametrize(("sshd", "method"), [("sshd", ssh.CLASSIC), ("sshd-10", ssh.HYBRID)])
def test_our_peer_is_one_that_openssh_takes(tmp_path, sshd, method):
    keys = new_key(tmp_path / "id")
    argv, (ours, theirs) = host_sshd(tmp_path, keys, program=sshd), socket.socketpair()
    with ours, theirs, subprocess.Popen(argv, stdin=theirs, stdout=theirs):
        try:
            Client(ours, tmp_path / "id", USER, method=method).until("start").rekey()
        finally:
            ours.shutdown(socket.SHUT_RDWR)


def test_ssh11_takes_our_peer(rig):
    with server_for(rig) as server:
        server.run(*Server.STAGES)
    done = server.result
    assert (done.status, done.stdout, done.stderr) == (7, b"out", "welcome\nerr")


def processes(rig):
    return rig.sh("ps axc | awk '{ print $NF }'").stdout.split()


@pytest.mark.parametrize("stage", Client.STAGES)
def test_a_client_that_goes_leaves_nothing_behind(rig, stage):
    with client_of(rig, command="echo; sleep 1000 | sleep 1000") as client:
        client.until(stage)
        if stage == "end":
            client.expect(ssh.DATA)
            assert {b"sleep", b"sshd11"} <= set(processes(rig))
        client.write(client.packet(ssh.message(ssh.IGNORE, "cut"))[:9])
    assert not {b"sleep", b"sshd11"} & set(processes(rig))


@pytest.mark.parametrize("stage", Server.STAGES[1:])
def test_a_server_that_goes_is_an_error(rig, stage):
    with server_for(rig) as server:
        server.until(stage)
    assert server.result.status == 255
    assert server.result.stderr.endswith("ssh11: h: the connection was closed\n")


def test_sessions_come_one_after_another(rig):
    with client_of(rig, command="sleep 1000") as client:
        client.until("end").send(ssh.OPEN, "session", 5, 1000, 1000)
        assert client.expect(ssh.OPEN_FAILURE).number() == 5
        client.request("exec", "date")
        client.expect(ssh.FAILURE)
        client.send(ssh.CLOSE, client.channel)
        client.expect(ssh.CLOSE)
        assert b"sleep" not in processes(rig)
        client.command = "cat"
        client.open()
        client.send(ssh.DATA, client.channel, "early")
        assert client.run("start").end() == (b"early", 0)


@pytest.mark.parametrize(
    ("stage", "place"), [("ask_service", 4), ("log_in", 9), ("log_in", -1), ("end", 13)]
)
def test_a_flipped_bit_is_noticed(rig, stage, place):
    with client_of(rig) as client:
        packet = bytearray(client.until(stage).packet(ssh.message(ssh.IGNORE, "x" * 20)))
        packet[place] ^= 1
        client.write(packet)
        assert client.farewell() == "a packet was changed on its way"


def test_a_packet_that_comes_twice_is_noticed(rig):
    with client_of(rig) as client:
        client.write(client.until("end").packet(ssh.message(ssh.IGNORE, "")) * 2 + bytes(35_000))
        assert client.farewell().startswith("a packet")


@pytest.mark.parametrize("kind", [ssh.KEXINIT, ssh.ECDH_REPLY])
def test_ssh11_notices_a_change_to_the_exchange(rig, kind):
    def flip(its_kind, fields):
        if its_kind == kind:
            payload = bytearray(ssh.message(kind, *fields))
            payload[5 if kind == ssh.KEXINIT else 70] ^= 1
            server.write(server.packet(bytes(payload)))
            server.write = lambda data: None

    with server_for(rig) as server:
        server.greet()
        server.tamper = flip
        server.offer()
        server.__dict__.pop("write", None)
        server.numbers["out"] = 1
        with pytest.raises(DisconnectError, match="the host's signature is wrong"):
            server.run("agree", "exchange")
    assert server.result.status == 255


def test_ssh11_refuses_a_new_host_key_in_mid_connection(rig, tmp_path):
    new_key(tmp_path / "other")
    with server_for(rig) as server:
        server.until("end").expect(ssh.EOF)
        server.key = server.signer = ssh.load_key(tmp_path / "other")
        with pytest.raises(DisconnectError, match="changed in mid-connection"):
            server.rekey()


SESSION = (ssh.OPEN, "session", 0, 1000, 1000)
PASSWORD = (ssh.AUTH_REQUEST, "root", "ssh-connection", "password", False, "")
TO_THE_SERVER = {
    "offer": [(ssh.IGNORE, ""), (ssh.ECDH_INIT, bytes(32)), (ssh.NEWKEYS,), SESSION],
    "exchange": [(ssh.DEBUG, False, "", ""), (ssh.NEWKEYS,), (ssh.KEXINIT,), PASSWORD],
    "send_newkeys": [(ssh.IGNORE, ""), (ssh.ECDH_INIT, bytes(32)), PASSWORD],
    "ask_service": [PASSWORD, SESSION, (ssh.NEWKEYS,)],
    "log_in": [
        *[SESSION, (ssh.AUTH_SUCCESS,), (ssh.REQUEST, 0, "exec", True, "date")],
        *[(ssh.DATA, 0, "x"), (ssh.GLOBAL_REQUEST, "x", True), (0,), (255,)],
    ],
    "end": [(ssh.ECDH_INIT, bytes(32)), (ssh.SERVICE_REQUEST, "ssh-userauth"), (ssh.SUCCESS, 0)],
}
TO_THE_CLIENT = {
    "offer": [(ssh.IGNORE, ""), (ssh.AUTH_SUCCESS,)],
    "exchange": [(ssh.NEWKEYS,), (ssh.SERVICE_ACCEPT, "ssh-userauth")],
    "send_newkeys": [(ssh.IGNORE, "")],
    "give_service": [(ssh.AUTH_SUCCESS,)],
    "admit": [(ssh.AUTH_QUERY, "", "", "", 0), (ssh.DATA, 0, "x")],
    "end": [(ssh.OPEN_SUCCESS, 0, 0, 9, 9), (ssh.AUTH_BANNER, "", "")],
}


def turns(peer_for, table):
    """The first at each stage is always run."""
    return [
        pytest.param(
            *(peer_for, stage, message),
            id=f"{peer_for.__name__}-{stage}-{message[0]}",
            marks=[pytest.mark.slow] * (place > 0 and stage != "log_in"),
        )
        for stage, messages in table.items()
        for place, message in enumerate(messages)
    ]


@pytest.mark.parametrize(
    ("peer_for", "stage", "message"),
    [*turns(client_of, TO_THE_SERVER), *turns(server_for, TO_THE_CLIENT)],
)
def test_a_message_out_of_turn(rig, peer_for, stage, message):
    with peer_for(rig) as peer:
        peer.until(stage).send(*message)
        assert peer.farewell() == OUT_OF_TURN


def test_a_client_that_is_not_strict_keeps_its_numbers_but_gets_no_more_rope(rig):
    with client_of(rig, strict=False) as client:
        client.until("end").rekey()
        assert client.end() == (b"", 0)
    with client_of(rig, strict=False) as client:
        client.until("exchange").send(ssh.IGNORE, "")
        assert client.farewell() == OUT_OF_TURN


@pytest.mark.parametrize(
    ("offer", "missing"),
    [
        ({"methods": "curve25519-sha2567,curve25519"}, ssh.CLASSIC),
        ({"host_keys": "ssh-rsa"}, ssh.ED25519),
        ({"cipher": ""}, ssh.CIPHER),
    ],
)
def test_nothing_in_common(rig, offer, missing):
    with client_of(rig) as client:
        client.until("offer").offer(**offer)
        assert client.farewell() == f"both ends must offer {missing}"


@pytest.mark.parametrize(
    "line", [b"GET / HTTP/1.0\r\n", b"SSH-1.5-old\n", b"SSH-2.0-\0\n", b"SSH-2.0-" + b"x" * 247]
)
def test_a_bad_first_line(rig, line):
    with client_of(rig) as client:
        client.greet(line)
        assert client.farewell() == "the other end does not speak SSH 2"


def test_the_longest_first_line_and_packets(rig):
    """RFC 4253's 35,000 bytes: before the keys, after them, and past a queue that is full."""
    with client_of(rig, command="until test -f /mnt/go; do :; done; rm /mnt/go; cat") as client:
        client.greet(b"SSH-2.0-" + b"x" * 245 + b"\r\n")
        client.offer(macs="x" * 34_795)
        assert 34_980 < len(client._offer) + 9 <= 35_000
        client.run("agree", "exchange", "send_newkeys")
        for size in 32_760, 32_768, 34_990:
            client.send(ssh.IGNORE, bytes(size))
        client.run("ask_service", "log_in", "open", "start")
        data = os.urandom(client.window)
        for at in range(0, len(data), client.most):
            client.send(ssh.DATA, client.channel, data[at : at + client.most])
        client.send(ssh.IGNORE, bytes(34_990))
        rig.sh("touch /mnt/go")
        assert client.end() == (data, 0)


def test_the_longest_packets_come_whole_while_there_is_output_to_send(rig):
    """Their ends lie where the packet that goes is made."""
    data = os.urandom(60_000)
    with client_of(rig, files={"data": data}, before="cp data /mnt/data;") as client:
        client.command = "cat /mnt/data; rm /mnt/data"
        client.until("open").open(most=512)
        client.start()
        for _ in range(2):
            client.send(ssh.IGNORE, os.urandom(34_990))
        assert client.end() == (data, 0)


WRONG_LENGTHS = [35_008, 0, 13, 0x1_0010, 0x8000_0010, 0xFFFF_FFF8, 0xFFF8, 0xFFE8]


def some(values, usual=1):
    return [pytest.param(v, marks=[pytest.mark.slow] * (i >= usual)) for i, v in enumerate(values)]


@pytest.mark.parametrize("stage", ["offer", "log_in"])
@pytest.mark.parametrize("length", some(WRONG_LENGTHS, 4))
def test_a_packets_length_at_its_edges(rig, stage, length):
    with client_of(rig) as client:
        client.until(stage)
        if stage == "offer" and length > 13:  # in the clear, the field itself counts
            length -= 4
        client.write(client.packet(b"\2", length=length)[:4])
        assert client.farewell() == "a packet's length is wrong, or over 35,000"


@pytest.mark.parametrize("padding", some([7, 3, 0, 8, 128, 255], 2))
def test_its_paddings_length(rig, padding):
    with client_of(rig) as client:
        client.write(client.until("log_in").packet(b"\2", padding=padding))
        assert client.farewell() == "a packet's padding is wrong"


# Each message that has strings, and how many.
STRINGS = {
    client_of: {
        ssh.KEXINIT: 10,
        ssh.ECDH_INIT: 1,
        ssh.SERVICE_REQUEST: 1,
        ssh.AUTH_REQUEST: 10,
        ssh.OPEN: 1,
        ssh.REQUEST: 2,
        ssh.DATA: 1,
    },
    server_for: {
        ssh.ECDH_REPLY: 7,
        ssh.AUTH_BANNER: 1,
        ssh.GLOBAL_REQUEST: 1,
        ssh.EXTENDED_DATA: 1,
        ssh.REQUEST: 1,
    },
}


def every_length():
    """By default each message has its last field tried at one edge, and KEXINIT has each edge."""
    kinds = [(peer_for, *each) for peer_for, table in STRINGS.items() for each in table.items()]
    for peer_for, kind, count in kinds:
        for which in range(count):
            for place, edge in enumerate(EDGES):
                is_usual = edge == "65536+n" and which == count - 1
                is_usual |= kind == ssh.KEXINIT and which == place
                name = f"{peer_for.__name__}-{kind}-{which}-{edge}"
                marks = [pytest.mark.slow] * (not is_usual)
                yield pytest.param(peer_for, kind, which, edge, id=name, marks=marks)


class Sent(Exception):
    pass


@pytest.mark.parametrize(("peer_for", "kind", "which", "edge"), [*every_length()])
def test_a_strings_length_at_its_edges(rig, peer_for, kind, which, edge):
    def tamper(its_kind, fields):
        if its_kind == kind:
            place = list(ssh.length_places(fields))[which]
            peer.write(peer.packet(ssh.with_length(ssh.message(kind, *fields), place, edge)))
            raise Sent

    with peer_for(rig) as peer:
        peer.tamper = tamper
        with pytest.raises(Sent):
            peer.until("end")
            peer.send(ssh.DATA, peer.channel, "x")
            peer.end()
        if kind == ssh.AUTH_REQUEST and which in (5, 6, 8, 9):  # inside a key or a signature
            peer.expect(ssh.AUTH_FAILURE)
        elif kind == ssh.ECDH_REPLY and which in (1, 2, 5, 6):
            assert "has the wrong form" in peer.farewell()
        else:
            assert peer.farewell() == "a message is shorter than its fields"


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ((ssh.DATA, 0, bytes(8193)), "no room for"),
        ((ssh.DATA, 0x1_0000, "x"), "a channel that is not open"),
        ((ssh.ADJUST, 0, 0xFFE0_0000), "over 32 bits"),
        ((ssh.REQUEST, 0, "exec", True, "x" * 4097), "over 4,096 characters"),
        ((ssh.REQUEST, 0, "exec", True, "true\0; false"), "a NUL"),
        ((ssh.REQUEST, 0, "exec", True, "true", Raw(b"x")), "longer than its fields"),
    ],
    ids=["data", "channel", "window", "command", "NUL", "excess"],
)
def test_a_channels_limits(rig, message, said):
    with client_of(rig) as client:
        client.until("start").send(*message)
        assert said in client.farewell()


def test_more_than_the_window_is_refused(rig):
    with client_of(rig) as client:
        client.until("start")
        for size in 8192, 8192:
            client.send(ssh.DATA, 0, bytes(size))
        client.send(ssh.GLOBAL_REQUEST, "alive", True)
        client.expect(ssh.GLOBAL_FAILURE)
        client.send(ssh.DATA, 0, "x")
        assert "no room for" in client.farewell()


def test_the_clients_window_and_packet_size_are_kept_to(rig):
    with client_of(rig, command="cat /unix") as client:
        for window, most in (0x1_0000, 0x1_0001), (3, 1), (0x8001, 0x8000), (0, 0xFFFF_FFFF):
            if not client.session:
                client.until("open")
            client.open(window, most)
            client.start()
            client.send(ssh.ADJUST, client.channel, 2)
            sizes = []
            while sum(sizes) < window + 2:
                got = client.expect(ssh.DATA)
                sizes.append(got.number() and len(got.string()))
            assert sum(sizes) == window + 2 and max(sizes) <= most
            client.send(ssh.CLOSE, client.channel)
            client.expect(ssh.CLOSE)


def test_a_reply_waits_for_the_keys_that_the_server_asked_for(rig):
    with client_of(rig, "-k 20") as client:
        client.until("end").send(ssh.IGNORE, bytes(21_000))
        offer = client.expect(ssh.KEXINIT)
        client.send(ssh.GLOBAL_REQUEST, "alive", True)
        client.request("unheard of")
        client.send(ssh.DATA, client.channel, "kept")
        first = client.their_public
        client.rekey(offer)
        assert client.their_public != first
        client.expect(ssh.GLOBAL_FAILURE)
        client.expect(ssh.FAILURE)
        assert client.end() == (b"kept", 0)


def test_an_unknown_message_after_the_login_is_named(rig):
    with client_of(rig) as client:
        client.until("end").send(200, "?")
        assert client.expect(ssh.UNIMPLEMENTED).number() == client.numbers["out"] - 1
        assert client.end() == (b"", 0)
