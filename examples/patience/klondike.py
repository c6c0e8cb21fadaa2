"""The rules of Klondike, as plain functions. A table never changes: a move makes a new one, so undo is a list."""

from collections.abc import Sequence
from dataclasses import dataclass

Card = int  # from 0 to 51: the spades from ace to king, then the hearts, the clubs and the diamonds
Pile = tuple[Card, ...]  # from the bottom to the top

DECK = range(52)
KING = 12
STOCK, WASTE, FOUNDATIONS, COLUMNS = 0, 1, range(2, 6), range(6, 13)  # the numbers of the piles


def rank(card: Card) -> int:
    return card % 13


def suit(card: Card) -> int:
    return card // 13


def is_red(card: Card) -> bool:
    return suit(card) % 2 == 1


def name(card: Card) -> str:
    return ("A", *map(str, range(2, 11)), "J", "Q", "K")[rank(card)] + "♠♥♣♦"[suit(card)]


@dataclass(frozen=True)
class Move:
    source: int
    target: int
    count: int = 1


@dataclass(frozen=True)
class Table:
    piles: tuple[Pile, ...]
    hidden: tuple[int, ...]  # how many cards of each column are face down, by the number of its pile
    draw: int = 1  # how many cards the stock gives at a time

    @property
    def is_won(self) -> bool:
        return sum(len(self.piles[pile]) for pile in FOUNDATIONS) == len(DECK)

    def find(self, card: Card) -> tuple[int, int]:
        """The card's pile, and how many cards run from it to the top."""
        pile = next(pile for pile, cards in enumerate(self.piles) if card in cards)
        return pile, len(self.piles[pile]) - self.piles[pile].index(card)

    def face_up(self, pile: int) -> Pile:
        return () if pile == STOCK else self.piles[pile][self.hidden[pile] :]

    def movable(self, pile: int) -> Pile:
        return self.face_up(pile) if pile in COLUMNS else self.face_up(pile)[-1:]

    def moves_of(self, source: int, count: int) -> list[Move]:
        """Every move for the top `count` cards of a pile: to a foundation first, and then to each column in turn."""
        if not 0 < count <= len(self.movable(source)):
            return []
        card = self.piles[source][-count]
        home = FOUNDATIONS[suit(card)]
        targets = [home] if count == 1 and len(self.piles[home]) == rank(card) else []
        targets += [column for column in COLUMNS if column != source and _builds_on(card, self.piles[column])]
        return [Move(source, target, count) for target in targets]

    def stock_move(self) -> Move | None:
        """Draws from the stock, or turns the waste over once the stock is empty."""
        if stock := self.piles[STOCK]:
            return Move(STOCK, WASTE, min(self.draw, len(stock)))
        return Move(WASTE, STOCK, len(self.piles[WASTE])) if self.piles[WASTE] else None

    def after(self, move: Move) -> "Table":
        piles, hidden = list(self.piles), list(self.hidden)
        piles[move.source], cards = piles[move.source][: -move.count], piles[move.source][-move.count :]
        piles[move.target] += cards[::-1] if STOCK in (move.source, move.target) else cards
        hidden[move.source] = min(hidden[move.source], max(len(piles[move.source]) - 1, 0))
        return Table(tuple(piles), tuple(hidden), self.draw)


def _builds_on(card: Card, column: Pile) -> bool:
    if not column:
        return rank(card) == KING
    return rank(column[-1]) == rank(card) + 1 and is_red(column[-1]) != is_red(card)


def dealt(deck: Sequence[Card], draw: int) -> Table:
    cards = iter(deck)
    columns = [tuple(next(cards) for _ in range(length)) for length in range(1, 8)]
    return Table((tuple(cards), (), (), (), (), (), *columns), (0, 0, 0, 0, 0, 0, *range(7)), draw)
