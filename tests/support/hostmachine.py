"""`chacha11 crypt` as a process, and as a machine that can take chacha(1)'s tests."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import chacha11.crypt
from chacha11.sim.machine import Result


class HostMachine:
    """Each run is a fork, which spares it Python's start-up. `flags` go before the arguments."""

    build = "host"

    def __init__(self, *flags):
        self.flags = flags

    def run(self, argv, stdin=b"", files=None, *, pipe=False, timeout=120):
        with tempfile.TemporaryDirectory() as name:
            top = Path(name)
            home = top / "home"
            home.mkdir()
            for file, content in (files or {}).items():
                (home / file).write_bytes(content)
            if pipe:
                os.mkfifo(top / "0")
            else:
                (top / "0").write_bytes(stdin)
            child = multiprocessing.get_context("fork").Process(
                target=_main, args=(home, [*self.flags, *argv[1:]])
            )
            child.start()
            try:
                if pipe:
                    (top / "0").write_bytes(stdin)
                child.join(timeout)
                assert child.exitcode is not None, f"no exit within {timeout} s"
            finally:
                child.kill()
            after = {path.name: path.read_bytes() for path in home.iterdir()}
            return Result(child.exitcode, (top / "1").read_bytes(), (top / "2").read_text(), after)


def _main(home, argv):
    os.chdir(home)
    os.dup2(os.open("../0", os.O_RDONLY), 0)
    for fd in 1, 2:
        os.dup2(os.open(f"../{fd}", os.O_WRONLY | os.O_CREAT), fd)
    sys.stderr = sys.__stderr__
    sys.exit(chacha11.crypt.main(argv))


def start(arguments, **how):
    piped = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-m", "chacha11.crypt", *arguments.split()]
    environment = os.environ | {"PYTHONPATH": str(Path(chacha11.__file__).parents[1])}
    return subprocess.Popen(command, env=environment, umask=0o022, **piped | how)


def finish(process):
    stdout, stderr = process.communicate(timeout=60)
    return Result(process.returncode, stdout or b"", (stderr or b"").decode(), {})


def crypt(arguments, **how):
    return finish(start(arguments, **how))
