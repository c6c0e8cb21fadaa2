"""The deal in play: shuffling, moving, undoing, and finishing by itself."""

from dataclasses import dataclass, field

import engine as pf

from .klondike import DECK, FOUNDATIONS, STOCK, Move, Table, dealt
from .records import Records
from .strategy import can_be_won, finishing_move


@dataclass
class Deal:
    table: Table
    earlier: list[Table] = field(default_factory=list)
    moves: int = 0  # an undo counts as one too
    is_finishing: bool = False


@dataclass(frozen=True)
class TableChanged:
    """A move was made or taken back."""


plugin = pf.Plugin("deal")
plugin.resource(Deal(dealt(DECK, draw=1)))


@plugin.on(pf.GameStarted)
def shuffle(world: pf.World, _: pf.GameStarted) -> None:
    while not can_be_won(table := dealt(world.random.sample(DECK, len(DECK)), world[Records].draw)):
        pass
    world.set(Deal(table))


def play(world: pf.World, move: Move | None) -> None:
    """Makes a player's move. With `None`, tells the player that there is no such move."""
    deal = world[Deal]
    if deal.is_finishing:
        return
    if move is None:
        pf.play_sound(world, "no")
        return
    world[Records].note_move()
    deal.earlier.append(deal.table)
    deal.moves += 1
    _apply(world, move)
    deal.is_finishing = finishing_move(deal.table) is not None


def undo(world: pf.World) -> None:
    deal = world[Deal]
    if deal.earlier and not deal.is_finishing:
        deal.table = deal.earlier.pop()
        deal.moves += 1
        pf.play_sound(world, "undo")
        world.send(TableChanged())


@plugin.system(pf.Phase.THINK, every=6)
def finish(world: pf.World) -> None:
    if world[Deal].is_finishing and (move := finishing_move(world[Deal].table)):
        _apply(world, move)


def _apply(world: pf.World, move: Move) -> None:
    deal = world[Deal]
    deal.table = deal.table.after(move)
    if move.target in FOUNDATIONS:
        pf.play_sound(world, f"home{len(deal.table.piles[move.target])}")
    elif move.target == STOCK:
        pf.play_sound(world, "shuffle")
    else:
        pf.play_sound(world, "draw" if move.source == STOCK else "place")
    world.send(TableChanged())


# Each rank that goes home rings one note higher.
for height, note in enumerate(("C4", "D4", "E4", "G4", "A4", "C5", "D5", "E5", "G5", "A5", "C6", "D6", "E6"), 1):
    plugin.sound(f"home{height}", f"triangle {note} 260ms 70% + noise 3000 25ms 20%")
