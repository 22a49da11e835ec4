"""The stream of bytes between the host and a process under 2.11BSD."""

import socket
from concurrent.futures import ThreadPoolExecutor

from support.sealing import noise


def read_all(link):
    return b"".join(iter(lambda: link.recv(65536), b""))


def test_every_byte_goes_there_and_back_with_both_directions_full(rig):
    data = noise(1_500_001)  # the counts wrap
    with rig.connect("cat; echo the end; echo aside >&2; exit 3") as job, ThreadPoolExecutor() as t:
        reply = t.submit(read_all, job.socket)
        job.socket.sendall(data)
        job.socket.shutdown(socket.SHUT_WR)
        assert reply.result() == data + b"the end\n"
        assert (job.wait().status, job.wait().stderr) == (3, "aside\n")


def test_a_command_may_end_its_output_and_read_on(rig):
    with rig.connect("echo first; exec cat >got") as job:
        assert read_all(job.socket) == b"first\n"
        job.socket.sendall(b"second")
        job.socket.shutdown(socket.SHUT_WR)
        assert job.wait().files == {"got": b"second"}


def test_a_command_that_nobody_hears_gets_a_broken_pipe(rig):
    with rig.connect("exec yes") as job:
        assert job.socket.recv(2) == b"y\n"
    assert job.wait().status == 128 + 13


def test_two_streams_keep_apart(rig):
    with rig.connect("cat") as one, rig.connect("cat") as other:
        for turn in range(20):
            one.socket.sendall(b"%c" % turn)
            other.socket.sendall(b"%c" % (255 - turn))
            assert other.socket.recv(9) + one.socket.recv(9) == bytes([255 - turn, turn])


def test_with_no_command_it_joins_its_own_input_and_output(rig):
    done = rig.call('sh -c "$PROXY"', ["tr", "a-z", "A-Z"], b"there and back\n" * 9000)
    assert (done.status, done.stdout) == (0, b"THERE AND BACK\n" * 9000)
