"""A match's code, its address on a relay, and the link that a friend opens."""

import re
import secrets
from urllib.parse import parse_qs, quote, urlsplit

from engine.errors import PlayfieldError

CODE = re.compile(r"[A-Za-z0-9_-]{22}")  # 128 random bits


def new_code() -> str:
    return secrets.token_urlsafe(16)


def check_relay(relay: str) -> str:
    """A relay's address without a slash at its end."""
    try:
        parts = urlsplit(relay.strip())
        if parts.scheme in ("ws", "wss") and parts.hostname and parts.port != 0 and not (parts.query or parts.fragment):
            return parts.geturl().rstrip("/")
    except ValueError:
        pass
    raise PlayfieldError(f"A relay's address is like wss://example.org/relay or ws://127.0.0.1:8765, not {relay!r}.")


def link_to_match(address: str, site: str) -> str:
    """The address goes after a #, which a browser does not send to the site's host."""
    return f"{site.partition('#')[0]}#match={quote(address, safe=':/')}"


def address_in(link: str) -> str:
    """The match's address on its relay. The link is a site's, a host's own, or that address itself."""
    try:
        parts = urlsplit(link.strip().strip("<>\"'"))
        parts = urlsplit(parse_qs(parts.fragment).get("match", [parts.geturl()])[0])
        scheme = {"http": "ws", "https": "wss"}.get(parts.scheme, parts.scheme)
        relay, _, code = parts._replace(scheme=scheme, query="", fragment="").geturl().rstrip("/").rpartition("/")
        if CODE.fullmatch(code):
            return f"{check_relay(relay)}/{code}"
    except (ValueError, PlayfieldError):
        pass
    raise PlayfieldError("This is not a link to a match. Copy the whole link that the host was shown.")


def code_of(address: str) -> str:
    return address.rstrip("/").rpartition("/")[2]
