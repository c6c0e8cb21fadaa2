"""Who plays for each of a mode's players: a person at the keyboard or a gamepad, or else the bot."""

from collections.abc import Sequence

from engine.game.bindings import Binding
from engine.game.game import Mode
from engine.input.players import of_player


def bindings_of(player: int, bindings: Sequence[Binding]) -> list[Binding]:
    """With plain actions. A player who has no keys has the first player's, for a gamepad to stand for."""
    whose = player if any(each.player == player for each in bindings) else 1
    own = (each for each in bindings if each.player == whose)
    return [Binding(" ".join(of_player(whose, each.actions)), " ".join(each.keys), each.help) for each in own]


class Seats:
    """The bot has each seat but the first, until a person presses one of its keys or buttons."""

    def __init__(self, mode: Mode) -> None:
        self.others = range(2, mode.players + 1) if mode.bot else range(0)
        self.bots = set(self.others)

    def switch(self, player: int) -> None:
        self.bots ^= {player}
