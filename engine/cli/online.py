"""`playfield host`, `playfield join` and `playfield relay`."""

import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import gettempdir
from time import monotonic, sleep
from typing import Annotated

import typer

from engine.cli.front_ends import show
from engine.cli.hosted_site import Recipe
from engine.cli.options import (
    Ascii,
    Difficulty,
    GameName,
    InTerminal,
    LevelName,
    ModeName,
    Mods,
    Record,
    Seed,
    Settings,
    choices_from,
    setup_from,
)
from engine.cli.parties import LISTEN, RELAY, SITE, home_party, join_party, need_online, relay_party
from engine.cli.replay_saver import ReplaySaver
from engine.errors import PlayfieldError, harmless
from engine.loader.choices import game_meant, mods_meant
from engine.loader.discovery import installed_games
from engine.net.headless import bots_input, is_done, play_frame
from engine.shell.party import Party
from engine.signals import Ending
from engine.terminal.qr_code import in_half_blocks

FRAME = 1 / 120  # seconds
LINGER = 10  # seconds for which a headless host's relay waits for the others to finish

Headless = Annotated[bool, typer.Option("--headless", help="No screen: the bot plays this seat, in real time.")]
Ticks = Annotated[int | None, typer.Option(metavar="N", min=1, help="With --headless, the tick to stop at.")]
Port = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 is any free one.")]


def host(
    game: GameName,
    mode: ModeName = None,
    level: LevelName = None,
    seed: Seed = None,
    difficulty: Difficulty = "normal",
    settings: Settings = None,
    mods: Mods = None,
    record: Record = None,
    listen: Annotated[
        str | None, typer.Option(metavar="ADDRESS", envvar=LISTEN, help="Your home network's, if not given.")
    ] = None,
    port: Port = 0,
    relay: Annotated[
        str | None, typer.Option(metavar="wss://...", envvar=RELAY, help="Use that relay, and start none here.")
    ] = None,
    site: Annotated[
        str | None, typer.Option(metavar="URL", envvar=SITE, help="With --relay: the exported site that friends open.")
    ] = None,
    players: Annotated[int, typer.Option(metavar="N", min=0, max=16, help="Start once so many have come.")] = 0,
    headless: Headless = False,
    ticks: Ticks = None,
    terminal: InTerminal = False,
    ascii_only: Ascii = False,
) -> None:
    """Start an online match, and show the link that friends open."""
    setup = setup_from(game, mode, level, seed, difficulty, settings, mods)
    if relay:
        party = relay_party(setup, relay, site)
    elif site:
        raise PlayfieldError("--site goes with --relay. Without a relay, the host serves the site itself.")
    else:
        recipe = Recipe(game, mods or (), choices_from(setup.mode.name, level, None, difficulty, settings))
        party = home_party(setup, recipe, listen, port, is_lazy=headless)
    _open_the_match(party)
    print(harmless(party.link), flush=True)
    if not headless:
        _print_qr_code(party, ascii_only)
    party = replace(party, starts_with=players or (setup.mode.players if headless else 0))
    _play(party, record, headless, ticks, terminal, ascii_only)


def _open_the_match(party: Party) -> None:
    """The link leads nowhere until the relay has heard from the host."""
    while not party.client.setup:
        party.client.poll()
        if party.client.trouble:
            if party.stop_relay:
                party.stop_relay()
            raise PlayfieldError(party.client.trouble)
        sleep(FRAME)


def join(
    link: Annotated[str, typer.Argument(metavar="LINK", help="As the host was shown it.")],
    game: Annotated[str | None, typer.Option(metavar="PATH", help="The game, if it is not installed.")] = None,
    mods: Mods = None,
    record: Record = None,
    headless: Headless = False,
    ticks: Ticks = None,
    terminal: InTerminal = False,
    ascii_only: Ascii = False,
) -> None:
    """Join an online match. No code comes from the link: you need the same game and mods as the host."""
    games = [game_meant(game)] if game else installed_games()
    _play(join_party(link, games, mods_meant(mods or ())), record, headless, ticks, terminal, ascii_only)


def relay(
    port: Port = 8765,
    listen: Annotated[str, typer.Option(metavar="ADDRESS", help="Leave it, behind a proxy.")] = "127.0.0.1",
) -> None:
    """Pass on the input of many matches. It knows no game."""
    need_online()
    from engine.net.server import RelayServer

    with closing(RelayServer(listen, port)) as server, Ending() as ending:
        print(harmless(f"ws://{f'[{listen}]' if ':' in listen else listen}:{server.port}"), flush=True)
        while not ending.code:
            sleep(0.1)


def _print_qr_code(party: Party, ascii_only: bool) -> None:
    from rich.console import Console

    console = Console(highlight=False)
    if console.encoding.startswith("utf") and not ascii_only and len(party.qr_code) <= console.width:
        for line in in_half_blocks(party.qr_code):
            console.print(line, style="#ffffff on #000000", soft_wrap=True)
    print(f"Friends join at the link above. {party.note}", flush=True)


def _play(
    party: Party, record: Path | None, headless: bool, ticks: int | None, terminal: bool, ascii_only: bool
) -> None:
    if ticks and not headless:
        raise PlayfieldError("--ticks goes with --headless.")
    if not headless:
        show(party, terminal, ascii_only, record)
        return
    try:
        with ReplaySaver(record, spare_folder=Path(gettempdir())) as saver:
            _play_headless(party, ticks, saver)
    finally:
        party.client.leave()
        if party.stop_relay:
            party.stop_relay()


def _play_headless(party: Party, ticks: int | None, saver: ReplaySaver) -> None:
    client, has_started, before = party.client, False, monotonic()
    saver.on_exit.append(lambda: saver.keep(client.driver.recording) if client.driver else None)
    while not (client.driver and is_done(client.driver)):
        sleep(FRAME)
        seconds, before = (now := monotonic()) - before, now
        play_frame(client, seconds, ticks, bots_input)
        if client.driver and client.diverged_at is not None:
            saver.keep_anyway(client.driver.recording)
            raise PlayfieldError(
                f"By tick {client.diverged_at:,} the players' games differed, so the game has stopped."
            )
        if client.trouble and not (client.driver and is_done(client.driver)):
            raise PlayfieldError(client.trouble)
        if not has_started and client.is_host and 0 < party.starts_with <= len(client.members):
            has_started = True
            client.start()
    print(json.dumps(client.driver.confirmed.result() | {"seat": client.driver.seat}), flush=True)
    while party.stop_relay and len(client.members) > 1 and not client.trouble and monotonic() < before + LINGER:
        sleep(FRAME)
        client.poll()
