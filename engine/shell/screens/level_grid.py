"""A mode's levels as a grid of tiles, each with its best results."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.game.setup import Setup
from engine.render.view import View
from engine.shell.ranking import solved_levels
from engine.shell.results import TURNS, best_results, meets_par, par_of, spell_result
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.screen import Context
from engine.shell.thumbnails import thumbnail

MOST_ON_A_TILE = 3  # results


class LevelGrid(Menu):
    columns = 7

    def __init__(self, context: Context, setup: Setup, start: Callable[[Setup], None]) -> None:
        super().__init__(context)
        self._setup, self._start, self.selected = setup, start, setup.first_level - 1
        self._numbers = range(1, setup.last_level + 1)
        self._pictures = [thumbnail(setup.game, setup.mode, number) for number in self._numbers]

    @property
    def title(self) -> str:
        return self._setup.game.title

    def subtitle(self) -> str:
        return f"{len(solved_levels(self.context.scores, self._setup))} of {len(self._numbers)} solved"

    def text(self) -> tuple[str, ...]:
        """How to read a tile."""
        has_par = any(par_of(self._setup, number) for number in self._numbers)
        results = (best_results(self.context.scores, self._setup, number) for number in self._numbers)
        labels = dict.fromkeys(label for each in results for label in each)
        names = ["turns/par" if has_par and each == TURNS else each.lower() for each in labels][:MOST_ON_A_TILE]
        best = f"   Best {', '.join(names)}" if names else ""
        return (f"✓ solved{'   ★ in par' * has_par}{best}",)

    def items(self) -> list[Item]:
        solved = solved_levels(self.context.scores, self._setup)
        return [*(self._tile(number, number in solved) for number in self._numbers), Item("Back", self.close)]

    def _tile(self, number: int, is_solved: bool) -> Item:
        setup, par = self._setup, par_of(self._setup, number)
        best = best_results(self.context.scores, setup, number)
        lines = [f"{each.text}/{par}" if par and each.label == TURNS else each.text for each in best.values()]
        figures = [spell_result(each, par) for each in best.values()] or [f"Par {par}"] * bool(par)
        name = setup.level(number).name or f"{setup.mode.level_noun} {number}"
        return Item(
            str(number),
            partial(self._start, replace(setup, first_level=number)),
            "   ".join([name, *figures]),
            detail="★" if meets_par(best, par) else "✓" * is_solved,
            lines=tuple(lines[:MOST_ON_A_TILE] or [f"par {par}"] * bool(par)),
            picture=self._pictures[number - 1],
        )

    def backdrop(self) -> View:
        return View(preview=True)

    def moved(self, way: str) -> int:
        """Up and down keep to a column, and pass through the row beneath the grid."""
        at, back = self.selected, len(self._numbers)
        if way in ("left", "right"):
            return (at + (1 if way == "right" else -1)) % (back + 1)
        if at == back:
            return back - 1 if way == "up" else 0
        if way == "up":
            return at - self.columns if at >= self.columns else back
        return min(at + self.columns, back - 1) if at // self.columns < (back - 1) // self.columns else back
