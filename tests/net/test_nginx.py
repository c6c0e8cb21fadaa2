"""Two relays behind nginx, with the guide's own configuration."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path
from time import sleep

import pytest

from engine.net import messages as said
from engine.net.client import UNREACHABLE
from engine.net.links import new_code
from engine.net.server import RelayServer
from tests.net.loopback import OFFER, Friends, bare, next_of

GUIDE = Path(__file__).parents[2] / "docs" / "how-to" / "play-online.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")

pytestmark = pytest.mark.skipif(not NGINX, reason="needs nginx")


def configuration(folder, port, relays):
    """The guide's, with other ports and paths, inside what the system's nginx.conf would give it."""
    (text,) = re.findall("```nginx\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    ours = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/letsencrypt/live/example.org": str(folder)}
    ours |= {":8765;": f":{relays[0].port};", ":8766;": f":{relays[1].port};"}
    text = re.sub("|".join(map(re.escape, ours)), lambda found: ours[found[0]], text)
    assert re.findall(r"listen (\S+)", text) == [f"127.0.0.1:{port}"]
    spools = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    around = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{around} http {{ access_log {folder}/access.log; {spools}\n{text} }}"


@pytest.fixture
def proxied(tmp_path, require, monkeypatch):
    """The address of the relays behind nginx, and those relays."""
    require("openssl")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(f"{request} {files}".split(), cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("engine.net.round.COUNTDOWN", 0.1)
    with ExitStack() as stack:
        relays = [stack.enter_context(closing(RelayServer("127.0.0.1", 0))) for _ in range(2)]
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, relays), "utf-8")
        nginx = stack.enter_context(subprocess.Popen([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]))
        stack.callback(nginx.kill)
        while not (tmp_path / "pid").exists():  # which it writes once it listens
            assert nginx.poll() is None
            sleep(0.02)
        yield f"wss://127.0.0.1:{port}/relay", relays


def test_matches_are_spread_over_the_relays_and_each_ones_players_meet(proxied, tmp_path):
    address, relays = proxied
    codes = [f"{number:022}" for number in range(20)]
    for code in codes:
        with bare(f"{address}/{code}", "host", OFFER) as host:
            next_of(host, said.Roster)
            with bare(f"{address}/{code}", "guest") as guest:
                assert [each.seat for each in next_of(guest, said.Roster).members] == [1, 2]
    first, second = (list(each.relay.matches) for each in relays)
    assert (bool(first), bool(second), sorted(first + second)) == (True, True, codes)
    assert (tmp_path / "access.log").read_bytes() == b""


def test_a_match_is_played_over_tls_and_only_with_a_trusted_certificate(proxied, monkeypatch):
    with closing(Friends(f"{proxied[0]}/{new_code()}")) as friends:
        friends.check_all_is_well()
        monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
        assert friends.join("wary").trouble == UNREACHABLE
