"""Hosts or joins a match from a desktop."""

import os
from collections.abc import Sequence
from functools import partial
from time import monotonic

from engine.errors import need_extra
from engine.game.game import Game
from engine.game.setup import Setup
from engine.net.client import Client
from engine.net.links import address_in, check_relay, new_code
from engine.net.terms import offer_for
from engine.plugin import Plugin
from engine.shell.party import Party
from engine.userdata.identity import token_for

LISTEN = "PLAYFIELD_LISTEN"  # the environment variable that stands in for --listen
RELAY = "PLAYFIELD_RELAY"  # and for --relay


def need_online() -> None:
    need_extra("online", "websockets", "ifaddr", "segno")


def invite(setup: Setup) -> Party:
    """The menu's "Play online"."""
    return host_party(setup, os.environ.get(LISTEN), 0, os.environ.get(RELAY))


def host_party(setup: Setup, listen: str | None, port: int, relay: str | None) -> Party:
    need_online()
    from engine.net.addresses import home_address
    from engine.net.server import RelayServer

    offer_for(setup)  # a mode for one player is refused before anything listens
    code = new_code()
    if relay:
        address = f"{check_relay(relay)}/{code}"
        return Party(_client(address, setup), address, "They need Playfield, and run: playfield join LINK")
    listen = listen or home_address()
    server = RelayServer(listen, port, only=code)
    shown = home_address() if listen in ("0.0.0.0", "::") else listen
    link = f"http://{f'[{shown}]' if ':' in shown else shown}:{server.port}/{code}/"
    is_private = shown in ("localhost", "::1") or shown.startswith("127.")
    note = "It opens only on this computer." if is_private else "It opens on the same network as this computer."
    return Party(_client(address_in(link), setup), link, note, partial(server.close, "The host has ended the match."))


def join_party(link: str, games: Sequence[Game], mods: Sequence[Plugin]) -> Party:
    need_online()
    return Party(_client(address_in(link), None, games, mods), link.strip())


def _client(address: str, hosted: Setup | None, games: Sequence[Game] = (), mods: Sequence[Plugin] = ()) -> Client:
    from engine.net.socket_wire import SocketWire

    return Client(partial(SocketWire, address), monotonic, token_for(address), hosted, games=games, mods=mods)
