"""Hosts or joins a match from a desktop."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from time import monotonic

from engine.cli.hosted_site import HostedSite, Recipe
from engine.errors import need_extra
from engine.game.game import Game
from engine.game.setup import Setup
from engine.loader.discovery import installed_name
from engine.net.client import Client
from engine.net.links import address_in, check_page, check_relay, link_to_match, new_code
from engine.net.qr_code import qr_code_of
from engine.net.terms import offer_for
from engine.plugin import Plugin
from engine.shell.party import Party
from engine.userdata.identity import token_for

LISTEN = "PLAYFIELD_LISTEN"  # the environment variable that stands in for --listen
RELAY = "PLAYFIELD_RELAY"  # for --relay
SITE = "PLAYFIELD_SITE"  # and for --site


def need_online() -> None:
    need_extra("online", "websockets", "ifaddr", "segno")


def invite(setup: Setup, recipe: Recipe | None = None) -> Party:
    """The menu's "Play online". Only an installed game needs no recipe."""
    if relay := os.environ.get(RELAY):
        return relay_party(setup, relay, os.environ.get(SITE))
    recipe = recipe or Recipe(installed_name(setup.game), choices={"mode": setup.mode.name})
    recipe = replace(recipe, mods=recipe.mods or [mod.source for mod in setup.mods])  # as switched on in the menu
    return home_party(setup, recipe, os.environ.get(LISTEN))


def relay_party(setup: Setup, relay: str, site: str | None) -> Party:
    """Hosts on a relay that runs elsewhere. The link opens the `site`, if there is one."""
    need_online()
    address = f"{check_relay(relay)}/{new_code()}"
    if not site:
        return Party(_client(address, setup), address, "They need Playfield, and run: playfield join LINK")
    link = link_to_match(address, check_page("--site", site))
    return Party(_client(address, setup), link, "It opens in a browser.", qr_code=qr_code_of(link))


def home_party(setup: Setup, recipe: Recipe, listen: str | None, port: int = 0, *, is_lazy: bool = False) -> Party:
    """Starts a relay here, with the game's site. If `is_lazy`, the site is built only once a browser asks for it."""
    need_online()
    from engine.net.addresses import home_address
    from engine.net.server import RelayServer

    offer_for(setup)  # a mode for one player is refused before anything listens
    code, listen, site = new_code(), listen or home_address(), HostedSite(recipe)
    server = RelayServer(listen, port, only=code, site=site.file)
    if not is_lazy:
        site.build()

    def stop() -> None:
        site.close()
        server.close("The host has ended the match.")

    shown = home_address() if listen in ("0.0.0.0", "::") else listen
    link = f"http://{f'[{shown}]' if ':' in shown else shown}:{server.port}/{code}/"
    is_private = shown in ("localhost", "::1") or shown.startswith("127.")
    note = "It opens only on this computer." if is_private else "It opens on the same network as this computer."
    return Party(_client(address_in(link), setup), link, note, stop, qr_code=qr_code_of(link), site_news=site.news)


def join_party(link: str, games: Sequence[Game], mods: Sequence[Plugin]) -> Party:
    need_online()
    return Party(_client(address_in(link), None, games, mods), link.strip(), qr_code=qr_code_of(link.strip()))


def _client(address: str, hosted: Setup | None, games: Sequence[Game] = (), mods: Sequence[Plugin] = ()) -> Client:
    from engine.net.socket_wire import SocketWire

    return Client(partial(SocketWire, address), monotonic, token_for(address), hosted, games=games, mods=mods)
