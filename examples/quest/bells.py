"""The puzzle in the woods: four bells, to be struck in the order of a song that differs in each game."""

from dataclasses import dataclass, field

import engine as pf

from .places import BLOCK
from .sword import Struck
from .talk import Blanks, Talker

NOTES = {"red": "C5", "blue": "E5", "gold": "G5", "white": "C6"}


@dataclass
class Bell:
    colour: str = "red"


@dataclass
class Song:
    colours: list[str] = field(default_factory=list)
    rung: int = 0  # how many have been struck in the right order

    @property
    def is_sung(self) -> bool:
        return self.rung == len(self.colours)


plugin = pf.Plugin("bells")
plugin.resource(Song())
plugin.prefab("bell", Bell(), *BLOCK, pf.Sprite("red_bell", pf.Layer.SCENERY))
for colour, note in NOTES.items():
    plugin.sound(f"{colour} bell", f"sine {note} 900ms + triangle {note} 250ms 50%")


@plugin.on(pf.GameStarted)
def compose(world: pf.World, _: pf.GameStarted) -> None:
    world.set(Song(world.random.sample(list(NOTES), len(NOTES))))
    world[Blanks].words["song"] = ", ".join(world[Song].colours)


@plugin.on(Struck, Bell)
def ring(world: pf.World, struck: Struck) -> None:
    song, colour = world[Song], world.get(struck.entity, Bell).colour
    pf.play_sound(world, f"{colour} bell")
    world.get(struck.entity, pf.Sprite).angle = 20
    pf.tween(world, struck.entity, pf.Sprite, angle=0, ticks=30, ease="bounce")
    if song.is_sung or colour in song.colours[: song.rung][-1:]:  # striking a bell twice does no harm
        return
    song.rung = song.rung + 1 if colour == song.colours[song.rung] else int(colour == song.colours[0])
    pf.show_text(world, f"{song.rung} of 4" if song.rung else "Clang!", world.get(struck.entity, pf.Position))
    if song.is_sung:
        at = pf.marker(world, "reward").position
        world.spawn("chest", Talker("found key"), at)
        pf.show_burst(world, "puff", at, sparks="key", sound="solved")
