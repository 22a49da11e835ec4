"""The chacha11 command as a user runs it, with a data directory of the test's own."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pexpect

import chacha11
from chacha11 import cli
from chacha11.media import bsdfs
from chacha11.systems.bsd211.system import BSD211
from chacha11.systems.known import BY_FLAG, CPUS, for_cpu
from chacha11.systems.pack.system import PACK
from chacha11.systems.research.disk import Disk
from chacha11.systems.research.edition import HOME
from support.checkout import alive, eventually
from support.packrig import contents

COMMAND = [sys.executable, "-m", "chacha11"]
OLDER = ("v6", "v7", "2.9bsd")
PROMPTS = {cpu: "$ " if cpu in PACK.cpus else "# " for cpu in CPUS}
PROMPTS |= {flag: "$ " if system is PACK else "# " for flag, system in BY_FLAG.items()}


def kill(launcher):
    """With no warning. Its simulator, which holds the working copy's lock, ends soon after."""
    listed = subprocess.run(["pgrep", "-P", str(launcher.pid)], capture_output=True, check=True)
    launcher.kill(signal.SIGKILL)
    launcher.wait()
    eventually(lambda: not any(alive(int(pid)) for pid in listed.stdout.split()))


def plant(top, tree):
    """Make a tree on the host from a dict, in which bytes are a file and a dict is a directory."""
    top.mkdir(exist_ok=True)
    for name, content in tree.items():
        if isinstance(content, dict):
            plant(top / name, content)
        else:
            (top / name).write_bytes(content)


def survey(top):
    """The reverse."""
    return {
        each.name: survey(each) if each.is_dir() else each.read_bytes() for each in top.iterdir()
    }


class User:
    """Works in `folder`, on the working copy that `cpu` selects: a model, or a system's flag."""

    def __init__(self, folder, cpu):
        self.folder, self.cpu = folder, cpu
        self.choice = ["--system" if cpu in BY_FLAG else "--cpu", cpu] if cpu else []
        self.on_pack = PROMPTS.get(cpu) == "$ "
        self.way_out = "exit\r" if self.on_pack else "\x04"
        self.data = folder / "data dir" / "chacha11"
        self.environment = os.environ | {
            "XDG_DATA_HOME": str(self.data.parent),
            "PYTHONPATH": str(Path(chacha11.__file__).parents[1]),
            "OFFLINE": "1",
        }

    def _words(self, command, *args):
        return [*COMMAND, command, *self.choice, *args]

    def attempt(self, *args, stdin=b"", **environment):
        return subprocess.run(
            self._words(*args),
            input=stdin,
            cwd=self.folder,
            env=self.environment | environment,
            capture_output=True,
            timeout=120,
        )

    def shell(self, script, stdin="", within=()):
        """Run a script that may call chacha11 and python, by way of the command `within`."""
        names = f'chacha11() {{ {shlex.join(COMMAND)} "$@"; }}; python() {{ "$PYTHON" "$@"; }}'
        return subprocess.run(
            [*within, "sh", "-c", f"{names}; {script}"],
            input=stdin,
            cwd=self.folder,
            env=self.environment | {"PYTHON": sys.executable},
            capture_output=True,
            text=True,
            timeout=300,
        )

    def do(self, *args, **options):
        done = self.attempt(*args, **options)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    def fails(self, *args, **options):
        """The status, and the one line of complaint."""
        done = self.attempt(*args, **options)
        (line,) = done.stderr.decode().splitlines()
        assert line.startswith("chacha11: ")
        return done.returncode, line

    def script(self, text, *args):
        return self.do("run", *args, stdin=text.encode()).decode()

    def get(self, name):
        return self.do("get", name, "-o", "-")

    def ls(self, *name):
        lines = self.do("ls", *name).decode().splitlines()
        return {line[10:]: int(line[:9]) for line in lines}

    def saved(self, path):
        """A file's contents in the image of the user's disk, as a kill would leave it; or None."""
        system = BY_FLAG.get(self.cpu) or for_cpu(self.cpu)
        image = (
            self.data / system.name / ("rk05.dsk" if self.on_pack else "home.dsk")
        ).read_bytes()
        if self.on_pack:
            return contents(image).get(path)
        if system is not BSD211:
            file = Disk.home(system.working_copy.edition, image).get(f"{HOME}/{path}")
            return file and file.content
        file = bsdfs.status(image)
        for name in path.split("/"):
            if not (file := bsdfs.directory(image, file.inode).get(name)):
                return None
        return b"".join(bsdfs.content(image, file))

    @contextmanager
    def at_terminal(self):
        program, *args = self._words("run")
        child = pexpect.spawn(
            program, args, cwd=self.folder, env=self.environment, encoding="latin-1", timeout=60
        )
        child.delaybeforesend = None
        try:
            child.expect_exact(PROMPTS[self.cpu])
            yield child
        finally:
            child.close(force=True)

    def enter(self, child, line):
        """Type a command at the terminal; give what comes before the next prompt."""
        child.send(line + "\r")
        child.expect_exact("\n" + PROMPTS[self.cpu])
        return child.before


class Caller(User):
    """Runs its commands in this process, which is quicker. `apart` runs them in another."""

    def __init__(self, folder, cpu, monkeypatch, capture):
        folder.mkdir(exist_ok=True)
        super().__init__(folder, cpu)
        self.apart, self._capture = User(folder, cpu), capture
        monkeypatch.chdir(folder)
        monkeypatch.setenv("XDG_DATA_HOME", self.environment["XDG_DATA_HOME"])

    def attempt(self, command, *args, stdin=b""):
        self._capture.readouterr()
        with tempfile.TemporaryFile() as source, open(os.dup(0), "rb") as saved:
            source.write(stdin)
            source.seek(0)
            os.dup2(source.fileno(), 0)
            try:
                status = cli.main([command, *self.choice, *args])
            finally:
                os.dup2(saved.fileno(), 0)
        return subprocess.CompletedProcess(args, status, *self._capture.readouterr())
