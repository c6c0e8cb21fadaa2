"""How well a level was cleared, in a mode with checkpoints: the turns or the time, and the game's own tallies."""

import re
from collections.abc import Mapping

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
    tallies = (each for each in sim.frame().status if sim.assets.results.get(each.label) and each.label != pace.label)
    return [pace, *(Result(each.label, each.text, _first_number(each.text)) for each in tallies)]


def _first_number(text: str) -> float:
    found = re.search(r"-?\d+(\.\d+)?", text.replace(",", ""))
    return float(found[0]) if found else 0


def best_results(scores: Scores, setup: Setup, number: int) -> Mapping[str, Result]:
    return scores.results.get((table_of(setup), level_key(setup, number)[1]), {})


def spell_result(result: Result, par: int) -> str:
    against = f", par {par:,}" if par and result.label == TURNS else ""
    return f"{result.label} {result.text}{against}"


def meets_par(results: Mapping[str, Result], par: int) -> bool:
    return TURNS in results and -results[TURNS].merit <= par
