"""The published disks that the programs are installed on: downloaded once, checked and cached."""

import gzip
import hashlib
import http.client
import os
import sys
import tomllib
import urllib.request
import zlib
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from chacha11.errors import Error
from chacha11.host.files import atomic_path
from chacha11.host.paths import IMAGE, cache_dir

_TIMEOUT = 20


class UnavailableError(Error):
    """There is no base image, and none can be had now."""


@dataclass(frozen=True)
class Pin:
    url: str
    size: int
    sha256: str
    title: str = "Unix"

    @property
    def cached(self) -> Path:
        return cache_dir() / self.url.rpartition("/")[2]

    def matches(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def env_flag(name: str) -> bool:
    """Whether an environment variable such as OFFLINE is on."""
    return os.environ.get(name, "") not in ("", "0")


@dataclass(frozen=True)
class BaseImage:
    """The disk that image/SYSTEM/pin.toml pins, unless an environment variable names another."""

    system: str
    variable: str

    def pinned(self) -> Pin:
        return Pin(**tomllib.loads((IMAGE / self.system / "pin.toml").read_text()))

    def find(self) -> Path | None:
        """The image, if it is to be had with no download."""
        if named := os.environ.get(self.variable):
            if named == "none":
                return None
            if not Path(named).is_file():
                raise Error(f"{self.variable}={named} is not a file")
            return Path(named).absolute()
        pin = self.pinned()
        return pin.cached if pin.matches(pin.cached) else None

    def ensure(self) -> Path:
        """The image, downloaded if need be and $OFFLINE allows."""
        if found := self.find():
            return found
        pin = self.pinned()
        if os.environ.get(self.variable):
            raise UnavailableError(f"{self.variable}=none turns {pin.title} off")
        if env_flag("OFFLINE"):
            state = "damaged" if pin.cached.exists() else "not cached"
            raise UnavailableError(
                f"the {pin.title} image is {state}, and OFFLINE=1 forbids a download"
            )
        download(pin)
        return pin.cached

    def optional(self, otherwise: str) -> Path | None:
        """As `ensure`, but without $REQUIRE_BSD a failure only prints `otherwise` and why."""
        try:
            return self.ensure()
        except UnavailableError as error:
            if env_flag("REQUIRE_BSD"):
                raise
            print(f"{otherwise}: {error}", file=sys.stderr)
            return None


def download(pin: Pin, timeout: float = _TIMEOUT) -> None:
    """The file gets its name in the cache only when it is whole and has the right sum."""
    try:
        with (
            urllib.request.urlopen(pin.url, timeout=timeout) as response,
            atomic_path(pin.cached) as partial,
        ):
            with (
                partial.open("wb") as file,
                tqdm(
                    desc=pin.title, total=pin.size, unit="B", unit_scale=True, file=sys.stderr
                ) as bar,
            ):
                while file.tell() <= pin.size and (chunk := response.read1(1 << 16)):
                    bar.update(file.write(chunk))
            if partial.stat().st_size < pin.size:
                raise UnavailableError(f"the download of {pin.title} was cut short")
            if not pin.matches(partial):
                raise UnavailableError(f"the download of {pin.title} has the wrong SHA-256")
    except (OSError, http.client.HTTPException) as error:
        why = getattr(error, "reason", error)
        raise UnavailableError(f"cannot download {pin.title}: {why}") from None


def read(path: Path) -> bytes:
    """The disk's contents, whether or not its file is compressed."""
    data = path.read_bytes()
    try:
        return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    except (OSError, EOFError, zlib.error) as error:
        raise Error(f"{path}: {error}") from None
