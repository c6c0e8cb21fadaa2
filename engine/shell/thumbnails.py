"""A level's opening as a small picture, with one pixel for each cell."""

from functools import lru_cache

from engine.game.game import Game, Mode
from engine.game.setup import Setup
from engine.media.art import Art, Bitmap
from engine.sim.simulation import Simulation
from engine.space.grid import Grid

MOST_CELLS = 64, 40  # of a larger level, it shows those around the player


@lru_cache(maxsize=256)
def thumbnail(game: Game, mode: Mode, number: int) -> Art | None:
    """None for a level that does not start. Choosing that level says why."""
    try:
        sim = Simulation(Setup(game, mode, seed=0, first_level=number))
        grid = sim.world[Grid]
        frame = sim.frame(view=(min(grid.cols, MOST_CELLS[0]), min(grid.rows, MOST_CELLS[1])))
    except Exception:
        return None
    cols, rows = (max(side // cell, 1) for side, cell in zip(frame.size, frame.cell, strict=True))
    cells = [frame.background] * (cols * rows)
    for figure in frame.figures:
        col, row = (int(place // cell) for place, cell in zip(frame.in_view(figure), frame.cell, strict=True))
        if 0 <= col < cols and 0 <= row < rows and not (figure.look.on_screen or figure.look.lettering):
            cells[row * cols + col] = figure.look.colour
    return Art("", "", (), frame.background, (Bitmap(cols, rows, b"".join(bytes((*each, 255)) for each in cells)),))
