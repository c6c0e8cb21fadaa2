"""What a game's plugins declare between them, apart from rules."""

from collections.abc import Mapping, Sequence
from itertools import chain

from engine.ecs import Components
from engine.errors import PlayfieldError, blame, unknown
from engine.game.game import Mode
from engine.graphics.drawings import Text, font_named
from engine.graphics.sprites import Sprite
from engine.media.art import Art
from engine.media.sound import Sound
from engine.plugin import ON_MAPS, Claim, Plugin
from engine.ui.menus import Menu


class Assets:
    """All that the plugins declare to be seen or heard. A later declaration replaces one of the same name."""

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        self.art = {name: art for plugin in plugins for name, art in plugin.art.items()}
        self.fonts = {name: font for plugin in plugins for name, font in plugin.fonts.items()}
        self.sounds = {name: sound for plugin in plugins for name, sound in plugin.audio.items()}
        self.tunes = {name: tune for plugin in plugins for name, tune in plugin.tunes.items()}
        self.symbols = {character: each for plugin in plugins for character, each in plugin.symbols.items()}
        self.readouts = {label: read for plugin in plugins for label, read in plugin.readouts.items()}
        self.results = {label: is_one for plugin in plugins for label, is_one in plugin.results.items()}
        self.descriptions = {name: each for plugin in plugins for name, each in plugin.descriptions.items()}
        _check_claims(plugins)

    def sprite(self, name: str) -> Art:
        if name not in self.art:
            raise unknown("sprite", name, self.art)
        return self.art[name]

    def sound(self, name: str) -> Sound:
        if name not in self.sounds:
            raise unknown("sound", name, self.sounds)
        return self.sounds[name]

    def picture_of(self, name: str, prefabs: Mapping[str, Components]) -> Art:
        """The picture for a thing's line in the guide."""
        chosen = self.descriptions[name].sprite if name in self.descriptions else ""
        with blame(f"The description of {name!r}"):
            return self.sprite(chosen or prefabs.get(name, {}).get(Sprite, Sprite(name)).name)

    def check_names(self, mode: Mode, prefabs: Mapping[str, Components]) -> None:
        """Finds a misspelt sprite, font or prefab at the start, and not when it is first needed."""
        components = [
            *chain(*map(dict.values, prefabs.values()), *(symbol.components for symbol in self.symbols.values()))
        ]
        for each in components:
            if isinstance(each, Text | Menu):
                font_named(each.font, self.fonts)
        for name in (*(each.name for each in components if isinstance(each, Sprite)), mode.ground, mode.life_sprite):
            if name:
                self.sprite(name)
        for name in (*mode.needs, *mode.goals, *(symbol.prefab for symbol in self.symbols.values())):
            if name not in prefabs:
                raise unknown("prefab", name, prefabs)
        for name in self.descriptions:
            self.picture_of(name, prefabs)


def letters_in_use(plugins: Sequence[Plugin]) -> list[Claim]:
    """The claims, and every map character of a plugin that does not claim it."""
    claims = [claim for plugin in plugins for claim in plugin.claims]
    for plugin in plugins:
        claimed = {claim.letter for claim in plugin.claims if claim.among == ON_MAPS}
        claims += [Claim(ON_MAPS, key, each.prefab) for key, each in plugin.symbols.items() if key not in claimed]
    return claims


def _check_claims(plugins: Sequence[Plugin]) -> None:
    owners: dict[tuple[str, str], list[str]] = {}
    for each in letters_in_use(plugins):
        owners.setdefault((each.among, each.letter), []).append(each.owner)
    for claim in reversed(
        [claim for plugin in plugins for claim in plugin.claims]
    ):  # so that a mod is the one to blame
        if rivals := [owner for owner in owners[claim.among, claim.letter] if owner != claim.owner]:
            raise PlayfieldError(
                f"{claim.owner!r} cannot have the letter {claim.letter!r}, which is in use by {rivals[0]!r} "
                f"among the {claim.among}. Give it another."
            )
