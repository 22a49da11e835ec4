"""A program of src/bsd, built for the host with the sanitizers, and joined to the fuzzer."""

import functools
import re
import subprocess
from pathlib import Path

from ssh.fuzz.seeds import SEEDS
from support.optional import program, require

HERE = Path(__file__).parent
WARNINGS = (
    "-Wall -Wextra -Wshadow -Wpointer-arith -Wundef -Wformat=2 -Wno-sign-compare"
    " -Wno-missing-field-initializers -Werror"
)
COMMON = "-g -O1 -fno-builtin -fno-common -fno-pie -fno-stack-protector -fno-merge-constants"
SANITIZERS = "-fsanitize=address,undefined -fno-sanitize-recover=all"
WRITABLE = "data", "bss", "rodata"  # as strings are on the PDP-11
# All that a program and system/ may take from the host. None of it makes a system call.
HARMLESS = re.compile(
    r"__(asan|ubsan|sanitizer)_\w+|engine_\w+|child\w+|record\w+|_GLOBAL_OFFSET_TABLE_"
    r"|mem(chr|cmp|cpy|move|set)|r?index|str(len|n?cpy|cat|n?cmp|casecmp|sep)|sprintf|vsnprintf"
)


def tool(folder, words, *paths):
    name, *flags = words.split()
    done = subprocess.run([program(name), *flags, *paths], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


class Builder:
    """Compiles each source once, in `folder`. `top` is laid out as src/ is."""

    def __init__(self, folder, top):
        require("cc", "cc's sanitizers")
        self.folder, self.top = folder, top
        self.compile = functools.cache(self._compile)

    def _compile(self, source):
        flags = f"-std=gnu89 {SANITIZERS} -fsanitize-coverage=trace-pc"
        if source.parent == HERE / "system":
            flags = "-std=gnu11 -fsanitize=address"
        elif source.parent == HERE / "engine":
            flags = "-std=gnu11 -O3"
        out = self.folder / f"{source.parent.name}-{source.stem}.o"
        headers = f"-I{self.top}/lib", f"-I{self.top}/bsd", "-include", HERE / "formats.h"
        tool(self.folder, f"cc -c {WARNINGS} {COMMON} {flags}", *headers, "-o", out, source)
        return out

    def fuzzer(self, name, folder, *changed):
        """`changed` are sources that take the places of those with their names."""
        shared = "wire" if name == "sftpd11" else "*"
        sources = [*self.top.glob(f"bsd/{name}/*.c"), *self.top.glob(f"bsd/ssh/{shared}.c")]
        swaps = {source.name: source for source in changed}
        own = [self.compile(swaps.get(source.name, source)) for source in sorted(sources)]
        system, engine = (
            [*map(self.compile, sorted(HERE.glob(f"{part}/*.c")))] for part in ("system", "engine")
        )
        tool(folder, "cc -r -nostdlib -o whole.o", *own, *system)
        wanted = tool(folder, "nm -u whole.o").split()[1::2]
        lacking = [name for name in wanted if not HARMLESS.fullmatch(name)]
        assert not lacking, f"system/ must answer {lacking}"
        state = (f"--rename-section=.{part}=state,alloc,load,contents,data" for part in WRITABLE)
        tool(folder, "objcopy --keep-global-symbol=system_run", *state, "whole.o")
        tool(folder, f"cc {SANITIZERS} -no-pie -o fuzzer whole.o", *engine)
        blocks = tool(folder, "objdump -r", *own).count("__sanitizer_cov_trace_pc")
        return Fuzzer(name, folder, blocks)


class Fuzzer:
    def __init__(self, name, folder, blocks):
        self.name, self.folder, self.blocks = name, folder, blocks

    def run(self, runs, seed=1, inputs=None):
        """A CompletedProcess. After a failure, `./fuzzer 0 0 crash` in the folder repeats it."""
        files = []
        for number, data in enumerate(inputs or SEEDS[self.name]()):
            files.append(self.folder / f"input{number}")
            files[-1].write_bytes(data)
        argv = [self.folder / "fuzzer", str(seed), str(runs), *files]
        return subprocess.run(argv, cwd=self.folder, capture_output=True)

    def coverage(self):
        """The share of the program's basic blocks that the last run reached."""
        return len((self.folder / "reached").read_text().split()) / self.blocks
