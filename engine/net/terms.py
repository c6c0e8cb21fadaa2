"""Which game a match plays. A client checks that it has the very same rules before it takes a seat."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from engine.errors import PlayfieldError
from engine.game.game import Game
from engine.game.setup import Setup
from engine.loader.fingerprints import fingerprints_of
from engine.net.messages import MOST_BYTES, Offer
from engine.plugin import Plugin
from engine.saves.archive import refusing_damage
from engine.saves.saved_game import SavedGame, pack_saved_game
from engine.sim.simulation import Simulation

NOUN = "match"


class _Terms(msgspec.Struct):
    game: str
    fingerprints: dict[str, str]  # by a name for people, such as "the mod wasp"
    opening: bytes  # a saved game, for its setup and any level of the host's own
    checksum: str


def offer_for(setup: Setup) -> Offer:
    mode = setup.mode
    if mode.player_counts[-1] < 2:
        others = [each.name for each in setup.game.modes if each.player_counts[-1] > 1]
        advice = f"Try --mode {' or '.join(others)}." if others else "Give the Mode players=2, or more."
        raise PlayfieldError(f"The mode {mode.name!r} is for one player. {advice}")
    sim = Simulation(replace(setup, seed=0))
    opening = pack_saved_game(sim.setup, sim.snapshot())
    terms = msgspec.msgpack.encode(_Terms(setup.game.name, fingerprints_of(setup), opening, sim.checksum()))
    if len(terms) > MOST_BYTES:
        raise PlayfieldError(f"This game's level is too large to play online. The limit is {MOST_BYTES // 10**6} MB.")
    return Offer(terms, mode.player_counts[-1], mode.tick_rate, mode.turn_based)


def accept_terms(content: bytes, games: Sequence[Game], mods: Sequence[Plugin]) -> Setup:
    """Raises, by name, for whatever this player has otherwise than the host. Nothing is loaded that the terms name."""
    with refusing_damage(NOUN):
        terms = msgspec.msgpack.decode(content, type=_Terms)
        if not (game := next((each for each in games if each.name == terms.game), None)):
            raise PlayfieldError(f"The match plays {terms.game!r}, which you do not have. Give its path with --game.")
        _compare(terms.fingerprints, fingerprints_of(Setup(game, game.mode(), mods=tuple(mods))))
        setup = SavedGame(terms.opening).setup(game, mods)
    if Simulation(setup).checksum() != terms.checksum:
        raise PlayfieldError(f"Your {game.title} starts otherwise than the host's, so its rules or its files differ.")
    return setup


def _compare(hosts: dict[str, str], own: dict[str, str]) -> None:
    for name in {**hosts, **own}:
        if name not in own:
            raise PlayfieldError(f"The host plays with {name}, which you do not have. Give it with --mod.")
        if name not in hosts:
            raise PlayfieldError(f"The host plays without {name}.")
        if hosts[name] != own[name]:
            raise PlayfieldError(f"You have another version of {name} than the host.")
