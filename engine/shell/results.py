"""How well a level was cleared, in a mode with checkpoints: the turns or the time, and the game's own tallies."""

import re
from collections.abc import Iterable, Mapping
from functools import reduce

from engine.frame.capture import shown_value
from engine.frame.frame import Readout
from engine.game.setup import Setup
from engine.shell.ranking import level_key, table_of
from engine.sim.simulation import Simulation
from engine.userdata import Result, Scores

TURNS, TIME = "Turns", "Time"


def par_of(setup: Setup, number: int) -> int:
    """The turns in the level's stored solution. 0 if the level has no solution, or the mode is in real time."""
    return len(setup.level(number).solution) if setup.mode.turn_based and setup.flow.checkpoints else 0


def results_of(sim: Simulation, began: int) -> list[Result]:
    """Of the level that `began` on that tick and has just been cleared. Turns that were undone do not count."""
    mode, ticks = sim.setup.mode, sim.tick - began
    pace = (
        Result(TURNS, f"{ticks:,}", -ticks)
        if mode.turn_based
        else Result(TIME, f"{ticks / mode.tick_rate:.1f} s", -ticks)
    )
    values = {label: read(sim.world) for label, read in sim.assets.readouts.items() if sim.assets.results[label]}
    shown = {label: Readout(label, shown_value(label, value)).text for label, value in values.items()}
    tallies = (Result(label, text, _merit(values[label])) for label, text in shown.items() if text)
    return [pace, *(each for each in tallies if each.label != pace.label)]


def _merit(value: float | str | tuple[int, int]) -> float:
    """A pair counts by its first number, and so does a text. A time such as "1:05" counts in seconds."""
    if not isinstance(value, str):
        return value[0] if isinstance(value, tuple) else value
    if not (found := re.search(r"(-?)(\d+(?::\d\d)*(?:\.\d+)?(?:e\+\d\d)?)", value.replace(",", ""))):
        return 0
    size = reduce(lambda total, part: total * 60 + float(part), found[2].split(":"), 0.0)
    return -size if found[1] else size


def improvements(results: Iterable[Result], scores: Scores, setup: Setup, number: int) -> list[Result]:
    best = best_results(scores, setup, number)
    return [each for each in results if each.merit >= best.get(each.label, each).merit]


def best_results(scores: Scores, setup: Setup, number: int) -> Mapping[str, Result]:
    """A stored merit may be only the first digits of "1:05" or "1e+06", so those are worked out anew."""
    stored = scores.results.get((table_of(setup), level_key(setup, number)[1]), {})
    return {
        label: each._replace(merit=_merit(each.text)) if re.search(r"\d(:|e\+)\d", each.text) else each
        for label, each in stored.items()
    }


def spell_result(result: Result, par: int) -> str:
    against = f", par {par:,}" if par and result.label == TURNS else ""
    return f"{result.label} {result.text}{against}"


def meets_par(results: Mapping[str, Result], par: int) -> bool:
    return TURNS in results and -results[TURNS].merit <= par


def count_stars(scores: Scores, setup: Setup) -> int:
    """The levels that have been solved in par."""
    numbers = range(1, setup.last_level + 1) if setup.mode.turn_based and setup.flow.checkpoints else ()
    return sum(meets_par(best_results(scores, setup, number), par_of(setup, number)) for number in numbers)
