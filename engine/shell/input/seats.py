"""Each seat's share of a mode's bindings."""

from collections.abc import Sequence

from engine.game.bindings import Binding
from engine.input.players import of_player


def bindings_of(player: int, bindings: Sequence[Binding]) -> list[Binding]:
    """That player's bindings, with plain actions. A player with no keys gets the first player's, for a gamepad."""
    whose = player if any(each.player == player for each in bindings) else 1
    own = (each for each in bindings if each.player == whose)
    return [Binding(" ".join(of_player(whose, each.actions)), " ".join(each.keys), each.help) for each in own]
