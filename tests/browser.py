"""A real Chromium and Firefox, and a plain file server for them. The benchmarks use them too."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread
from typing import ClassVar

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESKTOP = {"viewport": {"width": 1100, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 3, "is_mobile": True, "has_touch": True}
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


@contextmanager
def firefox_at(address, profile):
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in QUIET_FIREFOX.items())
    (profile / "user.js").write_text("\n".join(settings), "utf-8")
    command = ["firefox-esr", "--headless", "--no-remote", "--profile", profile, address]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}) as firefox:
        try:
            yield
        finally:
            firefox.terminate()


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


@contextmanager
def reporting_page(site, script):
    """Serves the site's page with a script added. Gives its address, and a queue of the JSON that the script posts."""
    reports, page = Queue(), (site / "index.html").read_bytes() + f'<script type="module">{script}</script>'.encode()

    class Receiver(Plain):
        def do_GET(self):
            if self.path != "/tour.html":
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            return self.wfile.write(page)

        def do_POST(self):
            reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with serving(site, Receiver) as address:
        yield f"{address}/tour.html", reports


def visit(page, address):
    """Waits for the first picture."""
    page.goto(address)
    page.wait_for_function("window.playfield || !document.querySelector('#fault').hidden", timeout=120_000)
    assert page.locator("#fault").is_hidden(), page.inner_text("#fault")
