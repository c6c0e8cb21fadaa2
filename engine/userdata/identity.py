"""What lets a player who comes back to a match have the same seat."""

import hmac
import secrets
from contextlib import suppress

from engine.errors import PlayfieldError
from engine.files import replacing
from engine.userdata.home import home


def token_for(address: str) -> str:
    """Each match gets another token, so no relay can tell a player from match to match, or stand in for them."""
    path, secret = home() / "online.key", secrets.token_bytes(32)
    with suppress(OSError, PlayfieldError):  # without the file, a seat is given back only while the program runs
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(secret)
        secret = path.read_bytes()
    return hmac.new(secret, address.encode(), "sha256").hexdigest()[:32]
