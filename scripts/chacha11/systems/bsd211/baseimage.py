"""The 2.11BSD disk that everything is installed on: downloaded once, checked and cached."""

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
from chacha11.files import replacing
from chacha11.paths import IMAGE, cache_dir

_TIMEOUT = 20


class UnavailableError(Error):
    """There is no base image, and none can be had now."""


@dataclass(frozen=True)
class Pin:
    url: str
    size: int
    sha256: str

    @property
    def cached(self) -> Path:
        return cache_dir() / self.url.rpartition("/")[2]

    def matches(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned() -> Pin:
    return Pin(**tomllib.loads((IMAGE / "211bsd/pin.toml").read_text()))


def switch(name: str) -> bool:
    """Whether an environment variable such as OFFLINE is on."""
    return os.environ.get(name, "") not in ("", "0")


def find() -> Path | None:
    """The base image, if it is to be had with no download."""
    if named := os.environ.get("BSD_IMAGE"):
        if named == "none":
            return None
        if not Path(named).is_file():
            raise Error(f"BSD_IMAGE={named} is not a file")
        return Path(named).absolute()
    pin = pinned()
    return pin.cached if pin.matches(pin.cached) else None


def ensure() -> Path:
    """The base image, downloaded if need be and $OFFLINE allows."""
    if found := find():
        return found
    if os.environ.get("BSD_IMAGE"):
        raise UnavailableError("BSD_IMAGE=none turns 2.11BSD off")
    pin = pinned()
    if switch("OFFLINE"):
        state = "damaged" if pin.cached.exists() else "not cached"
        raise UnavailableError(f"the 2.11BSD image is {state}, and OFFLINE=1 forbids a download")
    download(pin)
    return pin.cached


def optional(otherwise: str) -> Path | None:
    """As `ensure`, but unless $REQUIRE_BSD is on, a lack is only reported, after `otherwise`."""
    try:
        return ensure()
    except UnavailableError as error:
        if switch("REQUIRE_BSD"):
            raise
        print(f"{otherwise}: {error}", file=sys.stderr)
        return None


def download(pin: Pin, timeout: float = _TIMEOUT) -> None:
    """The file gets its name in the cache only when it is whole and has the right sum."""
    try:
        with (
            urllib.request.urlopen(pin.url, timeout=timeout) as response,
            replacing(pin.cached) as partial,
        ):
            with (
                partial.open("wb") as file,
                tqdm(
                    desc="2.11BSD", total=pin.size, unit="B", unit_scale=True, file=sys.stderr
                ) as bar,
            ):
                while file.tell() <= pin.size and (chunk := response.read1(1 << 16)):
                    bar.update(file.write(chunk))
            if partial.stat().st_size < pin.size:
                raise UnavailableError("the download of 2.11BSD was cut short")
            if not pin.matches(partial):
                raise UnavailableError("the download of 2.11BSD has the wrong SHA-256")
    except (OSError, http.client.HTTPException) as error:
        why = getattr(error, "reason", error)
        raise UnavailableError(f"cannot download 2.11BSD: {why}") from None


def read(path: Path) -> bytes:
    """The disk's contents, whether or not its file is compressed."""
    data = path.read_bytes()
    try:
        return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    except (OSError, EOFError, zlib.error) as error:
        raise Error(f"{path}: {error}") from None
