"""The points for each race, the page of results, and the winner of the cup."""

from dataclasses import dataclass

import engine as pf

from .art import COLOURS, NAMES, PLACES, SCREENS, Screen
from .kart import Kart
from .race import SECOND, Race, RaceEnded

POINTS = {1: 10, 2: 6, 3: 3, 4: 1}
COLUMNS = ((-108, "left"), (-80, "left"), (34, "right"), (68, "right"), (108, "right"))


@dataclass(frozen=True)
class ResultsRead:
    pass


@dataclass(frozen=True)
class MovedOn:
    pass


plugin = pf.Plugin("cup")


def _in_order(world: pf.World) -> list[int]:
    places = sorted((kart.place, player.number) for _, (kart, player) in world.query(Kart, pf.Player))
    return [player for _, player in places]


@plugin.on(RaceEnded)
def award_points(world: pf.World, _: RaceEnded) -> None:
    for place, player in enumerate(_in_order(world), 1):
        pf.award(world, POINTS[place], player=player)
    world.spawn(pf.Timer(1, MovedOn()))  # it waits beneath the overlay
    pf.open_overlay(world, "results")


@plugin.on(pf.OverlayOpened)
def show_results(world: pf.World, _: pf.OverlayOpened) -> None:
    world.spawn(pf.Timer(5 * SECOND, ResultsRead()))
    for screen in SCREENS:
        screen.show(world, 0, 0, pf.Box(236 * screen.scale, 104 * screen.scale, "#141826"))
        _write_row(world, screen, -36, ("", "", "Time", "Race", "Cup"), "#9aa4c0")
        for place, player in enumerate(_in_order(world), 1):
            time, total = _time(world[Race].times.get(player)), str(world[pf.Score].of(player))
            name = f"{NAMES[player]} (you)" if player == screen.viewer else NAMES[player]
            _write_row(
                world, screen, 18 * place - 36, (PLACES[place], name, time, f"+{POINTS[place]}", total), COLOURS[player]
            )


def _write_row(world: pf.World, screen: Screen, y: float, cells: tuple[str, ...], colour: str) -> None:
    for (x, align), words in zip(COLUMNS, cells, strict=True):
        screen.show(world, x, y, pf.Text(words, colour, screen.scale, align))


def _time(ticks: int | None) -> str:
    return "-" if ticks is None else f"{ticks / SECOND:.2f}"


@plugin.on(ResultsRead)
def close_results(world: pf.World, _: ResultsRead) -> None:
    pf.close_overlay(world)


@plugin.on(MovedOn)
def move_on(world: pf.World, _: MovedOn) -> None:
    """The last race breaks a tie for the cup."""
    if world[pf.Progress].level < world[pf.Progress].last_level:
        pf.clear_level(world)
    else:
        winner = max(_in_order(world), key=world[pf.Score].of)
        pf.end_game(world, f"{NAMES[winner]} wins the cup!", winner=winner)
