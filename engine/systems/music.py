"""Which tune is playing. Unlike a sound it is state, so a rewind or a replay has the right one."""

from dataclasses import dataclass

from engine.ecs import World
from engine.errors import unknown
from engine.plugin import Plugin


@dataclass(frozen=True, slots=True)
class Music:
    name: str = ""  # empty for silence


def play_music(world: World, name: str | None) -> None:
    """Loops a tune in place of any other. If it is playing already, it goes on. None stops the music."""
    if name != world[Music].name:
        tunes = [tune for each in world.plugins if isinstance(each, Plugin) for tune in each.tunes]
        if name and name not in tunes:
            raise unknown("tune", name, tunes)
        world.set(Music(name or ""))
