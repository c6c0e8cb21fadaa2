"""A game's challenges, each with its goal, its terms and the medal that the player has won."""

from functools import partial

from engine.game.game import Game
from engine.levels.level import Level
from engine.loader.choices import choose
from engine.media.art import Art, frames_from_text
from engine.media.colours import rgb
from engine.render.view import View
from engine.shell.medals import count_medals, medal_won
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.openings import first_screen
from engine.shell.screens.screen import Context

_MEDAL = """
    rr.....rr
    .rr...rr.
    ..rr.rr..
    ...###...
    ..#++##..
    .#+####-.
    .#+####-.
    .######-.
    ..###--..
    ...---...
"""


def _medal(colour: str, ribbon: str, glyph: str, tile: str) -> Art:
    return Art("medal", glyph, (tile,), rgb(colour), frames_from_text(_MEDAL, colour, {"r": ribbon}))


_NO_MEDAL = _medal("#3a3f66", "#2c3052", ".", "○")
_MEDALS = {
    name: _medal(colour, "#e5484d", name[0].upper(), "●")
    for name, colour in (("bronze", "#c9773a"), ("silver", "#c3cad9"), ("gold", "#ffd440"))
}


class ChallengeList(Menu):
    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context)
        self._game = game

    @property
    def title(self) -> str:
        return self._game.title

    def subtitle(self) -> str:
        return f"Challenges: {count_medals(self.context.scores, self._game)} of {len(self._game.challenges)}"

    def text(self) -> tuple[str, ...]:
        return ("Challenges are played without your mods.",) if self.context.mods.switched_on(self._game) else ()

    def items(self) -> list[Item]:
        return [*map(self._item, self._game.challenges), Item("Back", self.close)]

    def _item(self, level: Level) -> Item:
        assert level.challenge
        medal, best = medal_won(self.context.scores, self._game, level)
        return Item(
            level.name,
            partial(self._play, level),
            detail=f"{medal.title()}, {best}" if medal else "",
            lines=(level.challenge.goal, level.challenge.terms),
            picture=_MEDALS.get(medal, _NO_MEDAL),
        )

    def _play(self, level: Level) -> None:
        with self.context.reporting():
            self.open(first_screen(self.context, choose(self._game, level=level), offer=True))

    def backdrop(self) -> View:
        return View(preview=True)
