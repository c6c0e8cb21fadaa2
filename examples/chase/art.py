"""How it looks and sounds. Nothing here changes the course of a game."""

from dataclasses import dataclass

import engine as pf

BRICKS = ["#6b4a3a", "#3d5470", "#47705f", "#664670", "#8a4f3d"]  # for each level; the first is the sprite's own


@dataclass
class Coat:
    """A cat's usual sprite."""

    name: str


plugin = pf.Plugin("art").assets(".")


@plugin.on(pf.LevelStarted)
def paint_walls(world: pf.World, started: pf.LevelStarted) -> None:
    world.set(pf.Palette(((BRICKS[0], BRICKS[(started.level - 1) % len(BRICKS)]),)))


@plugin.system(pf.Phase.ANIMATE)
def face_forward(world: pf.World) -> None:
    for _, (_, walker, sprite) in world.query(pf.Player, pf.Walker, pf.Sprite):
        if walker.heading and walker.heading.dx:
            sprite.mirrored = walker.heading is pf.Heading.LEFT


def show_mood(world: pf.World, cat: pf.Entity, asleep: int, scared: int) -> None:
    """For its last two seconds, a mood flickers."""
    sprite, left = world.get(cat, pf.Sprite), asleep or scared
    if not world.has(cat, Coat):
        world.add(cat, Coat(sprite.name))
    is_itself = left < 120 and left // 10 % 2 == 0
    sprite.name = world.get(cat, Coat).name if is_itself else "asleep" if asleep else "scared"


def show_nip(world: pf.World, points: int) -> None:
    at = world.single(pf.Player, pf.Position)
    pf.show_effect(world, "puff", at)
    pf.show_text(world, points, at)
    pf.shake(world, 2)
    pf.play_sound(world, "nip")


@plugin.on(pf.Destroyed)
def munch(world: pf.World, eaten: pf.Destroyed) -> None:
    if world.get(eaten.entity, pf.Sprite).name == "pepper":
        pf.show_sparks(world, "pepper", world.get(eaten.entity, pf.Position), count=16)
        pf.play_sound(world, "pepper")
    else:
        pf.play_sound(world, "nibble" if world.count(pf.Target) % 2 else "gobble")


@plugin.on(pf.Died)
def vanish(world: pf.World, _: pf.Died) -> None:
    world.single(pf.Player, pf.Sprite).alpha = 0
    pf.show_burst(world, "puff", world.single(pf.Player, pf.Position), sparks="mouse", sound="caught")


@plugin.on(pf.LevelCleared)
def cheer(world: pf.World, _: pf.LevelCleared) -> None:
    pf.play_sound(world, "cleared")
