"""A real Chromium, and a plain file server for it. The benchmarks use them too."""

import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import ClassVar

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESKTOP = {"viewport": {"width": 1100, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 3, "is_mobile": True, "has_touch": True}


@contextmanager
def open_chromium(*, back_forward_cache=False):
    options = {"args": FLAGS, "ignore_default_args": ["--disable-back-forward-cache"] if back_forward_cache else []}
    with sync_playwright() as driver, driver.chromium.launch(executable_path=CHROMIUM, **options) as browser:
        yield browser


class Plain(SimpleHTTPRequestHandler):
    """It does not know the types of Pyodide's files."""

    extensions_map: ClassVar = {".js": "text/javascript", ".mjs": "text/plain", ".wasm": "text/plain"}

    def log_message(self, *_):
        pass


class Knowing(Plain):
    extensions_map: ClassVar = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


@contextmanager
def serving(folder, handler=Plain):
    """Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def visit(page, address):
    """Waits for the first picture."""
    page.goto(address)
    page.wait_for_function("window.playfield || !document.querySelector('#fault').hidden", timeout=120_000)
    assert page.locator("#fault").is_hidden(), page.inner_text("#fault")
