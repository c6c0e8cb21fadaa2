"""Runs a replay's inputs on today's rules."""

from collections.abc import Iterator, Sequence

from engine.errors import PlayfieldError, blame
from engine.game.game import Game
from engine.game.setup import Setup
from engine.input.controls import Input
from engine.levels.level import Level, checked_rows
from engine.levels.tiled.maps import without_pictures
from engine.loader.choices import choose
from engine.loader.discovery import installed_game
from engine.loader.faults import describe_fault
from engine.plugin import Plugin
from engine.render.frame import Frame
from engine.replay.reader import Replay
from engine.replay.schema import FORMAT, SUBPIXELS, Header, OwnLevel
from engine.sim.simulation import Simulation
from engine.space.position import Point


def verify(replay: Replay, mods: Sequence[Plugin] = (), game: Game | None = None) -> Iterator[float]:
    """Yields its progress, and raises where the game diverges. It runs only an installed game, and what it is given."""
    header, last = replay.header, replay.header.ticks + replay.header.unpictured
    with blame(replay.path):
        sim, agreed = Simulation(_setup(header, mods, game)), None
        for tick, moment in enumerate(replay.moments()):
            if moment.actions is not None:
                _play(sim, header, moment.actions, moment.pointer)
            if moment.checksum:
                if not _agrees(sim, replay, tick, moment.checksum):
                    raise _divergence(agreed, tick)
                agreed = tick
            yield tick / max(last, 1)
        for tick, given in enumerate(replay.unpictured(), header.ticks + 1):
            _play(sim, header, *given)
            yield tick / last
        if header.unpictured and header.checksum not in ("", sim.checksum()):
            sim.go_on()
            if header.checksum != sim.checksum():
                raise _divergence(agreed or 0, last)
        if header.fault:
            _play(sim, header, *header.fault)


def _divergence(agreed: int | None, tick: int) -> PlayfieldError:
    where = "at its start, tick 0" if agreed is None else f"between tick {agreed} and tick {tick}"
    return PlayfieldError(f"The game diverges from the replay {where}.")


def _agrees(sim: Simulation, replay: Replay, tick: int, checksum: str) -> bool:
    """An older format's checksums are of components that have gained fields since, so its pictures are compared."""
    if replay.header.playfield_replay < FORMAT:
        now, then = sim.frame(), replay.frame(tick)
        return _readouts_agree(now, then) and _places(now, replay.sprite_names) == _places(then, replay.sprite_names)
    sim.go_on()
    return sim.checksum() == checksum


def _readouts_agree(now: Frame, then: Frame) -> bool:
    """A game may have gained a readout since, or made text of a number, and still play the same."""
    shown = {each.label: each.value for each in now.status if isinstance(each.value, int)}
    return all(shown.get(each.label, each.value) == each.value for each in then.status)


def _places(frame: Frame, names: set[str]) -> set[tuple[str, int, int]]:
    """Where the sprites of those names stand in the view. A game may have gained others since."""
    (left, top), (width, height) = frame.corner, frame.size
    known = (each for each in frame.figures if each.art.name in names)
    places = {(each.art.name, round(each.x * SUBPIXELS), round(each.y * SUBPIXELS)) for each in known}
    return {
        (name, x, y) for name, x, y in places if 0 <= x / SUBPIXELS - left < width and 0 <= y / SUBPIXELS - top < height
    }


def _play(sim: Simulation, header: Header, actions: int, pointer: Point | None) -> None:
    try:
        sim.go_on()
        pressed, held = header.actions[actions]
        sim.play(Input(tuple(pressed), tuple(held), pointer), go_on=False)
    except Exception as error:
        raise PlayfieldError(f"A system raises at tick {sim.tick}: {describe_fault(error)}") from None


def _level(own: OwnLevel) -> Level:
    tiled = without_pictures(own.tiled, own.picture_sizes) if own.tiled else None
    rows, solution = checked_rows(own.map.split("\n")) if own.map else (), tuple(own.solution)
    return Level(own.name, own.hint, rows, own.legend, own.settings, solution=solution, extras=own.extras, tiled=tiled)


def _setup(header: Header, mods: Sequence[Plugin], game: Game | None) -> Setup:
    if missing := [name for name in header.mods if name not in (mod.name for mod in mods)]:
        raise PlayfieldError(f"It was played with these mods: {', '.join(missing)}. Give each with --mod FILE.")
    try:
        game = game or installed_game(header.game)
    except PlayfieldError:
        raise PlayfieldError(f"Its game {header.game!r} is not installed. Give its folder with --game.") from None
    level = [_level(each) for each in (header.level, *header.later_levels)] if header.level else header.first_level
    # In the order in which they were played, which decides the order of their systems.
    ordered = sorted(mods, key=lambda mod: header.mods.index(mod.name) if mod.name in header.mods else len(header.mods))
    options = {"difficulty": header.difficulty, "mode": header.mode}
    return choose(game, seed=header.seed, settings=header.settings, level=level, mods=ordered, **options)
