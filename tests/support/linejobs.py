"""line11's jobs as commands that can be watched, with the far end's part recorded."""

from chacha11.line.farend import FarEnd
from chacha11.systems.pack.watch import Command
from support.linepeer import size
from support.sealing import SEED_NAME

JOBS = ("serving files", "putting", "getting", "talking", "running a command")


def command(programs, job, key, text):
    """A text of 173 to 344 bytes goes each way that the job allows."""
    files = {"key": key.hex().encode() + b"\n", SEED_NAME: key[::-1], "ours": text}
    far, line11 = FarEnd(programs, key, files), ["line11", "-k", "key"]
    first, second = b"D" + text[:172], b"D" + text[172:]
    given = [b"P" + size(len(text)) + b"theirs", first, second, b"E"]
    if job == "serving files":
        return Command([*line11, "-f"], far.calling([*given, b"Gours", b"", b"", b"", b"B"]), files)
    if job == "a call cut short":
        return Command([*line11, "-f"], far.calling(given[:2]), files)
    if job == "putting":
        return Command([*line11, "-p", "ours"], far.answering([b""] * 5), files)
    if job == "getting":
        replies = [b"F" + size(len(text)), *given[1:], b""]
        return Command([*line11, "-g", "theirs"], far.answering(replies), files)
    words, replies = {
        "talking": (["-t"], [b"", b"", b"", first, second, b"", b""]),
        "running a command": (["-c", "ls"], [b"", first, b"W" + text[172:], b"S\0", b""]),
    }[job]
    said = text if job == "talking" else b""
    return Command([*line11, "-l", "/dev/tty", *words], said, files, typed=far.answering(replies))
