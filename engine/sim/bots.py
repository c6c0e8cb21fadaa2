"""A mode's bot, in the seats that no person has."""

from collections.abc import Collection
from inspect import signature

from engine.ecs import World
from engine.errors import PlayfieldError
from engine.game.game import Mode
from engine.input.controls import Input
from engine.input.players import for_player, of_player, require_player


def ask_bot(mode: Mode, world: World, seats: Collection[int]) -> Input:
    """A bot that takes a player's number is asked for each seat. One that does not answers for all at once."""
    if mode.bot is None:
        raise PlayfieldError(f"The mode {mode.name!r} has no bot.")
    by_seat = mode.players > 1 and len(signature(mode.bot).parameters) > 1
    for_all, together = None if by_seat else _checked(mode, mode.bot(world)), Input()
    for seat in sorted(require_player(each, mode.players) for each in seats):
        given, whose = (for_all, seat) if for_all else (_checked(mode, mode.bot(world, seat)), 1)
        pressed, held = (for_player(seat, of_player(whose, actions)) for actions in (given.pressed, given.held))
        together = together.joined(Input(pressed, held, given.pointer if seat == 1 else None))
    return together


def _checked(mode: Mode, given: object) -> Input:
    if not isinstance(given, Input) or isinstance(given.pressed, str) or isinstance(given.held, str):
        raise PlayfieldError(f'A bot returns an Input, such as Input(pressed=("fire",)), and not {given!r}.')
    return Input(mode.named(given.pressed), mode.named(given.held), given.pointer)
