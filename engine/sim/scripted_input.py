"""Input that comes from code and not from a device: a test's, or a bot's. All of it is checked here."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from inspect import signature
from math import isfinite
from typing import Any, TypeAlias, TypeVar

from engine.ecs import World, is_whole
from engine.errors import PlayfieldError, match
from engine.game.game import Mode
from engine.game.settings import plain
from engine.input.inputs import IDLE, Input, Inputs, stick_position
from engine.input.players import of_player, owner_of, require_player
from engine.input.ui_actions import CLICK
from engine.space.position import Point

T = TypeVar("T")

ForPlayers: TypeAlias = T | Mapping[int, T]  # the first player's, or each player's by number

MOST_NOTCHES = 1000  # of the wheel, in one tick


def inputs_of_step(
    mode: Mode,
    actions: Iterable[str],
    pointer: ForPlayers[Point] | None,
    screen_pointer: ForPlayers[Point] | None,
    sticks: Mapping[str, Point] | None,
    wheel: ForPlayers[int],
) -> tuple[Inputs, Inputs]:
    """The inputs for the first tick of `Simulation.step`, and for each tick after it."""
    named, tilts = mode.named(actions), _tilts(mode, {} if sticks is None else sticks)
    pointers, screen_pointers, wheels = (_by_player(mode, each) for each in (pointer, screen_pointer, wheel))
    later = tuple(
        Input(
            held=of_player(seat, named),
            pointer=_point(pointers.get(seat)),
            screen_pointer=_point(screen_pointers.get(seat)),
            sticks=tilts.get(seat, {}),
        )
        for seat in mode.seats
    )
    first = (replace(it, pressed=it.held, wheel=_notches(wheels.get(seat, 0))) for seat, it in enumerate(later, 1))
    return tuple(first), later


def inputs_of_mouse(mode: Mode, player: int, at: Point, *, on_screen: bool, pressed: bool, held: bool) -> Inputs:
    """One tick of a player's left button. As with a real one, an action that is bound to "click" goes with it."""
    bound = (action for binding in mode.bindings if "click" in binding.keys for action in binding.actions)
    actions, place = (CLICK, *(owner_of(action)[1] for action in bound)), _point(at)
    given = Input(actions if pressed else (), actions if held else ())
    given = replace(given, screen_pointer=place) if on_screen else replace(given, pointer=place)
    return tuple(given if seat == require_player(player, mode.players) else IDLE for seat in mode.seats)


def ask_bot(mode: Mode, world: World, seats: Collection[int]) -> Inputs:
    """The bot's input for these seats, with the other seats idle.

    A bot that takes a player's number is asked once for each seat. Any other bot answers for all seats at once.
    """
    if mode.bot is None:
        raise PlayfieldError(f"The mode {mode.name!r} has no bot.")
    wanted = {require_player(seat, mode.players) for seat in seats}
    if mode.players > 1 and len(signature(mode.bot).parameters) > 1:
        return tuple(_share(mode, mode.bot(world, seat), 1) if seat in wanted else IDLE for seat in mode.seats)
    answer = mode.bot(world)
    return tuple(_share(mode, answer, seat) if seat in wanted else IDLE for seat in mode.seats)


def _share(mode: Mode, answer: object, seat: int) -> Input:
    """The part of a bot's answer that is spelled as this seat's. The pointer and the wheel are the first seat's."""
    if not isinstance(answer, Input) or isinstance(answer.pressed, str) or isinstance(answer.held, str):
        raise PlayfieldError(f'A bot returns an Input, such as Input(pressed=("fire",)), and not {answer!r}.')
    mouse = answer if seat == 1 else IDLE
    return Input(
        of_player(seat, mode.named(answer.pressed)),
        of_player(seat, mode.named(answer.held)),
        _point(mouse.pointer),
        screen_pointer=_point(mouse.screen_pointer),
        wheel=_notches(mouse.wheel),
        sticks=_tilts(mode, answer.sticks).get(seat, {}),
    )


def _by_player(mode: Mode, given: Any) -> Mapping[int, Any]:
    if isinstance(given, Mapping):
        return {require_player(player, mode.players): value for player, value in given.items()}
    return {1: given}


def _tilts(mode: Mode, sticks: Mapping[str, Point]) -> dict[int, dict[str, Point]]:
    """Each seat's sticks, from names that are spelled like "aim" or "2:aim"."""
    if not isinstance(sticks, Mapping):
        raise PlayfieldError(f'Give sticks by name, as in {{"aim": (0, -1)}}, and not {sticks!r}.')
    tilts: dict[int, dict[str, Point]] = {}
    for spelled, tilt in sticks.items():
        player, name = owner_of(str(spelled))
        position = stick_position(*_pair(tilt, "A stick"))
        tilts.setdefault(require_player(player, mode.players), {})[match("stick", name, mode.sticks)] = position
    return tilts


def _point(pointer: Point | None) -> Point | None:
    return None if pointer is None else _pair(pointer, "The pointer")


def _pair(given: Point, what: str) -> Point:
    try:
        x, y = given
        if isfinite(x) and isfinite(y):
            return float(x), float(y)
    except (TypeError, ValueError):
        pass
    raise PlayfieldError(f"{what} must be two finite numbers (x, y), not {given!r}.")


def _notches(wheel: int) -> int:
    if not is_whole(plain(wheel)) or abs(wheel) > MOST_NOTCHES:
        raise PlayfieldError(f"The wheel turns by a whole number of notches, up to {MOST_NOTCHES:,}, not by {wheel!r}.")
    return int(wheel)


def checked_ticks(ticks: int) -> int:
    if not isinstance(plain(ticks), int) or ticks < 0:
        raise PlayfieldError(f"The number of ticks must be a whole number from 0 up, not {ticks!r}.")
    return ticks
