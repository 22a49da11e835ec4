"""The downloader, against a server on the loopback interface."""

import hashlib
import http.server
import random
import threading

import pytest

from chacha11.errors import Error
from chacha11.systems import pin
from chacha11.systems.bsd211 import baseimage
from chacha11.systems.pin import Pin, UnavailableError

IMAGE = random.Random(1).randbytes(300_000)


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(max(len(IMAGE), len(self.server.body))))
        self.end_headers()
        try:
            self.wfile.write(self.server.body)
        except OSError:
            return
        self.server.may_close.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    """Serves the pinned image to an empty cache."""
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.body, server.requests = 200, IMAGE, 0
        server.may_close = threading.Event()
        server.may_close.set()
        url = f"http://127.0.0.1:{server.server_port}/base.dsk.gz"
        server.pin = Pin(url, len(IMAGE), hashlib.sha256(IMAGE).hexdigest())
        monkeypatch.setattr(pin.BaseImage, "pinned", lambda _: server.pin)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name in "OFFLINE", "BSD_IMAGE":
            monkeypatch.delenv(name, raising=False)
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield server
        server.may_close.set()
        server.shutdown()
        thread.join()


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file()]


def test_it_is_downloaded_once_with_a_progress_bar(server, tmp_path, capsys):
    assert baseimage.BASE.find() is None
    path = baseimage.BASE.ensure()
    assert (path, path.read_bytes()) == (tmp_path / "chacha11/base.dsk.gz", IMAGE)
    assert "100%" in capsys.readouterr().err
    assert (baseimage.BASE.ensure(), server.requests) == (path, 1)


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (200, IMAGE[:-1] + bytes([IMAGE[-1] ^ 1]), "wrong SHA-256"),
        (200, IMAGE * 3, "wrong SHA-256"),
        (200, IMAGE[:1000], "cut short"),
        (404, b"", "Not Found"),
    ],
    ids=["corrupt", "long", "short", "absent"],
)
def test_a_bad_download_leaves_nothing(server, tmp_path, status, body, message):
    server.status, server.body = status, body
    with pytest.raises(UnavailableError, match=message):
        baseimage.BASE.ensure()
    assert files_in(tmp_path) == []


def test_a_stalled_download_times_out(server, tmp_path):
    server.body = IMAGE[:1000]
    server.may_close.clear()
    with pytest.raises(UnavailableError, match="timed out"):
        pin.download(server.pin, timeout=0.3)
    assert files_in(tmp_path) == []


def test_an_interrupted_download_leaves_nothing(server, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(pin.tqdm, "update", interrupt)
    with pytest.raises(KeyboardInterrupt):
        baseimage.BASE.ensure()
    assert files_in(tmp_path) == []


def test_a_damaged_cache_is_not_used(server, monkeypatch):
    baseimage.BASE.ensure().write_bytes(IMAGE[::-1])
    assert baseimage.BASE.find() is None
    monkeypatch.setenv("OFFLINE", "1")
    with pytest.raises(UnavailableError, match="damaged"):
        baseimage.BASE.ensure()
    monkeypatch.setenv("OFFLINE", "0")
    assert baseimage.BASE.ensure().read_bytes() == IMAGE


@pytest.mark.parametrize(("name", "value"), [("OFFLINE", "1"), ("BSD_IMAGE", "none")])
def test_a_download_can_be_forbidden(server, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(UnavailableError, match=f"{name}={value}"):
        baseimage.BASE.ensure()
    assert server.requests == 0


def test_another_image_can_be_named(server, monkeypatch, tmp_path):
    other = tmp_path / "other.dsk"
    monkeypatch.setenv("BSD_IMAGE", str(other))
    with pytest.raises(Error, match=r"other\.dsk is not a file"):
        baseimage.BASE.ensure()
    other.write_bytes(b"disk")
    assert (pin.read(baseimage.BASE.ensure()), server.requests) == (b"disk", 0)
