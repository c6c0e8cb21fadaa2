"""An online match, as a front end hands it to the shell."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.net.client import Client
from engine.net.qr_code import QrCode


@dataclass(frozen=True, slots=True)
class Party:
    client: Client
    link: str  # for friends to open
    note: str = ""  # who can open the link
    stop_relay: Callable[[], None] | None = None  # if the relay was started here, for this match
    starts_with: int = 0  # if not 0, the first round starts by itself once so many people have come
    qr_code: QrCode = ()  # of the link
    site_news: Callable[[], str] = str  # why the link does not open in a browser just now, if it does not

    @property
    def depends_on_us(self) -> bool:
        """The relay runs here, and someone else would lose the match if this player left."""
        return bool(self.stop_relay) and len(self.client.members) > 1 and not self.client.trouble
