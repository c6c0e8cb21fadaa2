"""Stack: fit falling blocks into full rows. It shows a game of cells, with a panel of `Text`."""

from dataclasses import dataclass, field

import engine as pf

from . import art
from .bot import bot

WELL = range(1, 11)  # its columns
ROWS_TO_A_LEVEL, GRACE = 8, 30  # a piece that has landed can slide for so many ticks
NUDGES = [(0, 0), (-1, 0), (1, 0), (0, 1), (0, -1), (-2, 0), (2, 0)]  # what it tries, to find room for a turn


@dataclass
class Next:
    """A block of the piece in the panel. Those of the falling piece have `Player`, and the rest are `Solid`."""


@dataclass
class Pile:
    bag: list[str] = field(default_factory=list)  # each shape comes once before any comes again
    waited: int = 0  # ticks since the piece last fell
    rows: int = 0
    streak: int = 0  # pieces in a row that have cleared something


plugin = pf.Plugin("rules")
plugin.resource(Pile())


@plugin.on(pf.GameStarted)
def build_well(world: pf.World, _: pf.GameStarted) -> None:
    for col in (WELL.start - 1, WELL.stop):
        world.spawn(pf.Sprite("wall"), pf.GridCell(col, 0), pf.Area(1, world[pf.Grid].rows), pf.Solid(), pf.Static())
    deal(world)  # into the panel
    deal(world)  # and on into the well


def deal(world: pf.World) -> None:
    for block, (_, cell) in world.query(Next, pf.GridCell):
        world.remove(block, Next)
        world.add(block, pf.Player(), pf.GridCell(cell.col - 10, cell.row - 4))
    if not shift(world, 0, 0):
        pf.lose_life(world, "The well is full.")
    pile = world[Pile]
    pile.bag = pile.bag or world.random.sample(list(art.SHAPES), len(art.SHAPES))
    shape = pile.bag.pop()
    for col, row in art.SHAPES[shape]:
        world.spawn(Next(), pf.Sprite(shape), pf.GridCell(15 + col, 5 + row))


def shift(world: pf.World, across: int, down: int, *, turn: bool = False) -> bool:
    """Moves the piece if there is room, and returns whether it did. It turns about its first block."""
    cells = [cell for _, (_, cell) in world.query(pf.Player, pf.GridCell)]
    offsets = [(cell.col - cells[0].col, cell.row - cells[0].row) for cell in cells]
    offsets = [(-y, x) for x, y in offsets] if turn and set(offsets) != set(art.SHAPES["square"]) else offsets
    goals = [pf.GridCell(cells[0].col + x + across, cells[0].row + y + down) for x, y in offsets]
    if has_room := all(goal.col in WELL and pf.is_open(world, goal, pf.Solid) for goal in goals):
        for cell, goal in zip(cells, goals, strict=True):
            cell.col, cell.row = goal.pair
    return has_room


@plugin.system(pf.Phase.INPUT)
def steer(world: pf.World) -> None:
    controls, pile = world[pf.Controls], world[Pile]
    for action, across in [("left", -1), ("right", 1)]:
        if controls.repeats(action, delay=10, every=3) and shift(world, across, 0):
            pf.play_sound(world, "step")
    if "turn" in controls.pressed and any(shift(world, *nudge, turn=True) for nudge in NUDGES):
        pf.play_sound(world, "turn")
    while "drop" in controls.pressed and shift(world, 0, 1):
        pf.award(world, 1)
    pile.waited += 1
    is_due = pile.waited >= 48 / world[pf.Progress].level or controls.repeats("down", delay=2, every=2)
    if is_due and shift(world, 0, 1):
        pile.waited = 0
    elif "drop" in controls.pressed or (is_due and pile.waited >= GRACE):
        land(world)


def land(world: pf.World) -> None:
    for block, _ in world.query(pf.Player):
        world.remove(block, pf.Player)
        world.add(block, pf.Solid())
    pile, level, rows = world[Pile], world[pf.Progress].level, range(world[pf.Grid].rows)
    full = [row for row in rows if not any(pf.is_open(world, pf.GridCell(col, row), pf.Solid) for col in WELL)]
    for block, (_, cell) in world.query(pf.Solid, pf.GridCell, without=(pf.Static,)):
        if cell.row in full:
            pf.damage(world, block)
        else:
            cell.row += sum(row > cell.row for row in full)
    pile.waited, pile.rows, pile.streak = 0, pile.rows + len(full), pile.streak + 1 if full else 0
    pf.award(world, 50 * len(full) * (len(full) + pile.streak) * level)
    art.show_landing(world, full, pile.streak, pile.rows)
    if pile.rows >= level * ROWS_TO_A_LEVEL:
        pf.clear_level(world)
    deal(world)


MARATHON = pf.Mode(
    "marathon",
    instructions="Fill rows to clear them. Several at once pay more, and so does a streak. Each level falls faster.",
    plugins=[art.plugin, plugin],
    grid=pf.Grid(20, 20, 10, 10),
    flow=pf.Flow(endless=True, seamless=True),
    bindings=[
        pf.Binding("left", "left a", "Move"),
        pf.Binding("right", "right d", "Move"),
        pf.Binding("turn", "up w", "Turn"),
        pf.Binding("down", "down s", "Hurry"),
        pf.Binding("drop", "space", "Drop"),
    ],
    bot=bot,
    background="#171428",
    music="stack",
)
game = pf.Game("stack", summary="Fit falling blocks into full rows.", modes=[MARATHON])
