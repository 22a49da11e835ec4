"""Where the sources, the cache and the user's data are; and which release this is."""

import os
import tomllib
from importlib import metadata
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries src/ and image/ inside the package; a checkout has them at its top.
INSTALLED = (_PACKAGE / "tree").is_dir()
TREE = _PACKAGE / "tree" if INSTALLED else _PACKAGE.parents[1]
SRC = TREE / "src"
IMAGE = TREE / "image"


def version() -> str:
    if INSTALLED:
        return metadata.version("chacha11")
    return str(tomllib.loads((TREE / "pyproject.toml").read_text())["project"]["version"])


def _xdg(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default) / "chacha11"


def cache_dir() -> Path:
    """Holds only what can be downloaded or built again."""
    return _xdg("XDG_CACHE_HOME", ".cache")


def data_dir() -> Path:
    """Holds the working copies, and so the user's files."""
    return _xdg("XDG_DATA_HOME", ".local/share")


def build_dir() -> Path:
    """Holds the programs and the pristine disks."""
    return cache_dir() / "build" if INSTALLED else TREE / "build"


def tools_dir() -> Path:
    """Holds the programs that scripts/setup.sh unpacked for a user who is not root."""
    return cache_dir() / "tools/bin"
