"""Runs a replay's inputs on today's rules."""

from collections.abc import Iterator, Sequence

from engine.errors import PlayfieldError, blame
from engine.frame.frame import Frame
from engine.game.game import Game
from engine.input.inputs import Inputs, fit_seats
from engine.loader.faults import describe_fault
from engine.plugin import Plugin
from engine.replay.reader import Replay
from engine.replay.schema import FORMAT, SUBPIXELS
from engine.saves.archive import refusing_damage
from engine.saves.stored_setup import setup_of
from engine.sim.simulation import Simulation


def verify(replay: Replay, mods: Sequence[Plugin] = (), game: Game | None = None) -> Iterator[float]:
    """Yields its progress, and raises where the game diverges. It runs only an installed game, and what it is given."""
    header, last = replay.header, replay.header.ticks + replay.header.unpictured
    with blame(replay.path):
        with refusing_damage("replay"):
            setup = setup_of(header, game, mods)
        sim, inputs, agreed = Simulation(setup), replay.inputs(), None
        if replay.opening:
            sim.load_state(replay.opening)
        for tick, moment in enumerate(replay.moments()):
            if tick:
                _play(sim, next(inputs))
            if moment.checksum:
                if not _agrees(sim, replay, tick, moment.checksum):
                    raise _divergence(agreed, tick)
                agreed = tick
            yield tick / max(last, 1)
        for tick in range(header.ticks + 1, last + 1):
            _play(sim, next(inputs))
            yield tick / last
        if header.unpictured and header.playfield_replay == FORMAT and header.checksum not in ("", sim.checksum()):
            sim.go_on()
            if header.checksum != sim.checksum():
                raise _divergence(agreed or 0, last)
        for faulty in inputs:
            _play(sim, faulty)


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


def _play(sim: Simulation, inputs: Inputs) -> None:
    try:
        sim.go_on()
        sim.play(fit_seats(inputs, sim.setup.mode.players), go_on=False)
    except Exception as error:
        raise PlayfieldError(f"A system raises at tick {sim.tick}: {describe_fault(error)}") from None
