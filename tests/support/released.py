"""A released disk in plain SIMH, booted by its own file of commands."""

import re
from contextlib import contextmanager

from chacha11.sim.simh import Console

# For each disk: the prompts of its boot, with their answers; and what to type before switching off.
_UNIXES = {
    "chacha-211bsd": ([(re.compile(rb"[\r\n]: "), "")], ["sync", "sleep 1; sync"]),
    "chacha-v6": ([(b"\n@", "unix"), (b"login: ", "root")], ["sync", "sleep 1; sync"]),
}


@contextmanager
def ready(disk):
    """Gives a function that types a line and returns its output. The machine is off afterwards."""
    dialogue, last = _UNIXES.get(disk.stem, ([], []))
    prompt = b"\n# " if dialogue else b"\n$ "

    def shell(line, end="\r"):
        console.send(line + end)
        console.expect(prompt)
        return (console.before.decode("latin-1") + "\n").replace("\r", "").partition("\n")[2]

    with Console(disk.parent) as console:
        console.send(f"do {disk.stem}.simh\n")
        for awaited, line in dialogue:
            console.expect(awaited)
            console.send(line + "\r")
        console.expect(prompt)
        yield shell
        for line in last:
            shell(line)
        console.stop()
        console.quit()
