"""Joins or starts an online match from a page. A page connects only to its own origin, or to its export's relay."""

import json
import secrets
from collections.abc import Sequence
from functools import partial
from time import monotonic
from typing import Literal
from urllib.parse import parse_qs, urlsplit

from engine.errors import PlayfieldError
from engine.game.setup import Setup
from engine.loader.release import Release
from engine.net.client import Client
from engine.net.links import address_in, link_to_match, new_code
from engine.net.qr_code import qr_code_of
from engine.shell.party import Party
from engine.userdata.identity import token_from
from engine.web.browser import Browser, Socket

SECRET_KEY = "playfield-online-key"  # in the browser's storage


class PageWire:
    """A Wire on one of the page's WebSockets."""

    def __init__(self, socket: Socket) -> None:
        self._socket = socket

    @property
    def state(self) -> Literal["opening", "open", "closed"]:
        return self._socket.state

    def send(self, content: bytes) -> None:
        self._socket.send(content)

    def receive(self) -> Sequence[bytes]:
        return [each.to_bytes() for each in self._socket.receive()]

    def close(self) -> None:
        self._socket.close()


def join_party(browser: Browser, release: Release) -> Party | None:
    """The match that the page's address names, if it names one."""
    page = urlsplit(browser.address)
    if release.is_hosted:
        link = page._replace(path=f"{page.path.rpartition('/')[0]}/", query="", fragment="").geturl()
        return Party(_client(browser, release, address_in(link)), link)
    if "match" not in parse_qs(page.fragment, keep_blank_values=True):
        return None
    address = address_in(browser.address)
    is_the_relays = release.relay and _place_of(address.rpartition("/")[0]) == _place_of(release.relay)
    if not (is_the_relays or _place_of(address)[0] == _place_of(browser.address)[0]):
        raise PlayfieldError("Its match is on a relay that this site does not use. Ask the host for another link.")
    return _party(browser, release, address)


def invite(browser: Browser, release: Release, setup: Setup) -> Party:
    return _party(browser, release, f"{release.relay}/{new_code()}", setup)


def _party(browser: Browser, release: Release, address: str, hosted: Setup | None = None) -> Party:
    """The link leads to this very page. `release.link` may be a page around it, which would not pass the match on."""
    link = link_to_match(address, urlsplit(browser.address)._replace(query="").geturl())
    return Party(_client(browser, release, address, hosted), link, qr_code=qr_code_of(link) if release.relay else ())


def _client(browser: Browser, release: Release, address: str, hosted: Setup | None = None) -> Client:
    secret = json.loads(browser.get_items(SECRET_KEY)).get(SECRET_KEY) or secrets.token_hex(32)
    browser.set_item(SECRET_KEY, secret)  # if the browser refuses, a seat is given back only until a reload
    token, connect = token_from(secret.encode(), address), partial(_connect, browser, address)
    return Client(connect, monotonic, token, hosted, games=release.games, mods=release.mods)


def _connect(browser: Browser, address: str) -> PageWire:
    return PageWire(browser.open_socket(address))


def _place_of(address: str) -> tuple[tuple[bool, str], str]:
    """An address's origin and its path. A WebSocket's origin equals that of a page on the same server."""
    parts = urlsplit(address)
    is_secure = parts.scheme in ("https", "wss")
    # The whole netloc is compared, since Python and a browser can read different hosts out of an odd one.
    server = parts.netloc.lower().removesuffix(":443" if is_secure else ":80")
    return (is_secure, server), parts.path
