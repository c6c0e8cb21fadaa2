"""A simple way to play. It gives the hints, guides the bot, finishes a deal, and picks deals that can be won."""

from .klondike import COLUMNS, FOUNDATIONS, STOCK, WASTE, Move, Table, rank


def useful_move(table: Table) -> Move | None:
    """A move that makes progress, without drawing. None of these can be reversed by another, so play never loops."""
    for source in (*COLUMNS, WASTE):
        for move in table.moves_of(source, 1):
            if move.target in FOUNDATIONS:
                return move
    for source in sorted(COLUMNS, key=lambda column: -table.hidden[column]):
        for move in table.moves_of(source, len(table.face_up(source))):
            if table.hidden[source] or table.piles[move.target]:
                return move
    return next(iter(table.moves_of(WASTE, 1)), None)


def next_move(table: Table) -> Move | None:
    """A useful move, or else a draw. `None` if going through the stock would turn up nothing."""
    if move := useful_move(table):
        return move
    later = table
    for _ in range(2 * (len(table.piles[STOCK]) + len(table.piles[WASTE]) + 1)):
        if draw := later.stock_move():
            later = later.after(draw)
            if later.moves_of(WASTE, 1):
                return table.stock_move()
    return None


def can_be_won(table: Table) -> bool:
    while move := next_move(table):
        table = table.after(move)
    return table.is_won


def finishing_move(table: Table) -> Move | None:
    """Once nothing is left to decide, the next move of the formality that remains."""
    reserve = len(table.piles[STOCK]) + len(table.piles[WASTE])
    if any(table.hidden) or (table.draw > 1 and reserve > 1):
        return None
    moves = [move for pile in (WASTE, *COLUMNS) for move in table.moves_of(pile, 1) if move.target in FOUNDATIONS]
    return min(moves, key=lambda move: rank(table.piles[move.source][-1]), default=table.stock_move())
