"""`playfield scores`."""

from typing import Annotated

import typer

from engine.errors import harmless, match
from engine.loader.discovery import installed_games
from engine.userdata import Scores
from engine.userdata.home import scores_path
from engine.userdata.scores import Table


def scores(game: Annotated[str | None, typer.Argument(metavar="[GAME]")] = None) -> None:
    """List the high scores and the solved levels with their results."""
    kept = Scores(scores_path())
    kept.load()
    names = sorted(
        {table.game for table in (*kept.tables, *(table for table, _ in kept.results))}
        | {name for name, _ in kept.solved}
    )
    if game is not None:
        names = [match("game", game, {*names, *(each.name for each in installed_games())})]
    lines = []
    for name in names:
        for table in sorted(each for each in kept.tables if each.game == name):
            lines.append(_heading(table))
            for place, entry in enumerate(kept.best(table), 1):
                lines.append(f"  {place:>2}. {entry.initials:<3} {entry.score:>9}  level {entry.level:<3} {entry.day}")
        if solved := sorted(level for its_game, level in kept.solved if its_game == name):
            lines += [f"{name}, solved", *(f"  {level}" for level in solved)]
        for (table, level), results in kept.results.items():
            if table.game == name:
                figures = ", ".join(f"{each.label} {each.text}" for each in results.values())
                lines.append(f"{_heading(table)}, {level}: {figures}")
    print(*map(harmless, lines or ["No high scores yet."]), sep="\n")


def _heading(table: Table) -> str:
    return f"{table.game}, {table.mode}, {f'daily {table.daily}' if table.daily else table.difficulty}"
