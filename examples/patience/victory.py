"""The flourish: the cards leave the foundations one by one, and wheel around the player's statistics."""

from dataclasses import dataclass

import engine as pf

from .deal import Deal
from .klondike import DECK, rank, suit
from .layout import FLYING, GRID, Face, set_layer
from .records import Records

RADIUS, LENGTH = 88, 330  # of the wheel; of the flourish, in ticks
MIDDLE = pf.Position(GRID.width / 2, GRID.height / 2 - 7)
BELOW_BANNER = pf.Position(MIDDLE.x, MIDDLE.y + 18)


@dataclass
class Flourish:
    ticks: int = 0


plugin = pf.Plugin("victory")


@plugin.system(pf.Phase.JUDGE)
def notice_win(world: pf.World) -> None:
    if not world[Deal].table.is_won or world.count(Flourish) or world.count(Face, pf.Tweening):
        return
    world[Records].note_win(world[Deal].moves)
    for entity, _ in world.query(pf.Clickable, pf.Sprite):
        world.remove(entity, pf.Clickable)
        world.remove(entity, pf.Draggable)
        world.get(entity, pf.Sprite).tint = "white"
        if not world.has(entity, Face):
            pf.tween(world, entity, pf.Sprite, alpha=0, ticks=40)
    for _, (face,) in world.query(Face):
        if face.label:
            world.despawn(face.label)
            face.label = None
    words = world.spawn(Flourish(), pf.Text(world[Records].summary(), "gold", size=0), BELOW_BANNER)
    pf.tween(world, words, pf.Text, size=1, ticks=30, delay=110, ease="back")
    pf.play_music(world, None)
    pf.play_sound(world, "fanfare")


@plugin.system(pf.Phase.ANIMATE, needs=Flourish)
def wheel(world: pf.World) -> None:
    flourish = world.single(Flourish, Flourish)
    flourish.ticks += 1
    for entity, (face, at, sprite) in world.query(Face, pf.Position, pf.Sprite):
        turn = (12 - rank(face.card)) * 4 + suit(face.card)  # the kings go first
        if flourish.ticks > 2 * turn:
            angle = 1.5 * flourish.ticks - turn * 360 / len(DECK)
            dx, dy = pf.direction(angle)
            at.x += (MIDDLE.x + RADIUS * dx - at.x) / 8
            at.y += (MIDDLE.y + RADIUS * dy - at.y) / 8
            sprite.angle = angle + 80
            set_layer(world, entity, FLYING + turn)
    if flourish.ticks % 20 == 0:
        dx, dy = pf.direction(flourish.ticks * 7)
        pf.show_sparks(world, "icon", pf.Position(MIDDLE.x + 50 * dx, MIDDLE.y + 50 * dy), count=16)
    if flourish.ticks == LENGTH:
        pf.end_game(world, f"Won in {world[Deal].moves} moves", winner=1)
