"""The rows that a game's menu has beside its modes: its challenges, its guide, and its mods and levels."""

from collections.abc import Iterator

from engine.game.game import Game
from engine.shell.medals import count_medals
from engine.shell.screens.challenge_list import ChallengeList
from engine.shell.screens.guide_page import GuidePage, has_guide
from engine.shell.screens.menu import Item
from engine.shell.screens.mod_list import KINDS, ModList
from engine.shell.screens.screen import Context
from engine.userdata.collection import files_in, folder_for


def extra_items(context: Context, game: Game) -> Iterator[Item]:
    show = context.stack.append
    if game.challenges:
        won = f"{count_medals(context.scores, game)}/{len(game.challenges)}"
        note = "Short trials, for bronze, silver and gold."
        yield Item("Challenges", lambda: show(ChallengeList(context, game)), note, detail=won)
    if has_guide(context, game):
        yield Item("Guide", lambda: show(GuidePage(context, game)), "What each thing in the game does.")
    if _offers_mods(context, game):
        on = len(context.mods.switched_on(game))
        note = "Switch mods on, and play your own levels."
        yield Item("Mods and levels", lambda: show(ModList(context, game)), note, detail=f"{on} on" if on else "")


def _offers_mods(context: Context, game: Game) -> bool:
    """An exported game that was not made for mods has the row only once its player has added something."""
    if game.mod_templates or not context.mods.is_release:
        return True
    return any(files_in(folder_for(kind, game.name)) for kind in KINDS)
