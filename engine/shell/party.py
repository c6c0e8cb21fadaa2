"""An online match, as a front end hands it to the shell."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.net.client import Client


@dataclass(frozen=True, slots=True)
class Party:
    client: Client
    link: str  # for friends to open
    note: str = ""  # who can open the link
    stop_relay: Callable[[], None] | None = None  # if the relay was started here, for this match
    starts_with: int = 0  # if not 0, the first round starts by itself once so many people have come
