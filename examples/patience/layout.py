"""Shows the table. Each card is an entity, which glides to wherever the table says that it lies."""

from dataclasses import dataclass

import engine as pf

from .deal import Deal, TableChanged
from .klondike import COLUMNS, DECK, FOUNDATIONS, STOCK, WASTE, Card, Table, is_red, name

GRID = pf.Grid(7, 15, 36, 16)
CARD_WIDTH, CARD_HEIGHT = 31, 43
TOP_ROW, COLUMN_TOP, COLUMN_BOTTOM = 25, 75, 204  # where the middles of cards lie
FACE_UP_STEP, FACE_DOWN_STEP, FAN_STEP = 13, 4, 19
RESTING, FLYING, CARRIED, OVER_CARDS = 10, 100, 200, 300  # layers. A card adds its height in its pile
GLIDE = 12  # ticks


@dataclass
class Face:
    card: Card
    label: pf.Entity | None = None  # its rank and suit, as a Text, so that a terminal can show them too


@dataclass
class Slot:
    """The outline that a pile lies on."""

    pile: int


plugin = pf.Plugin("layout")
plugin.prefab("card", pf.Sprite("back", RESTING), pf.Clickable(), pf.Draggable())


def slot_place(pile: int) -> pf.Position:
    if pile in COLUMNS:
        return pf.Position((COLUMNS.index(pile) + 0.5) * GRID.cell_width, COLUMN_TOP)
    gap = 1 if pile in FOUNDATIONS else 0  # the waste fans out into it
    return pf.Position((pile + gap + 0.5) * GRID.cell_width, TOP_ROW)


def card_place(table: Table, pile: int, height: int) -> pf.Position:
    """Where the card lies that has `height` cards beneath it."""
    at, size, hidden = slot_place(pile), len(table.piles[pile]), table.hidden[pile]
    if pile == WASTE:
        at.x += FAN_STEP * max(height - max(size - table.draw, 0), 0)
    elif pile in COLUMNS:
        room = COLUMN_BOTTOM - COLUMN_TOP - hidden * FACE_DOWN_STEP
        step = min(FACE_UP_STEP, room // max(size - hidden - 1, 1))  # a long column closes up
        at.y += min(height, hidden) * FACE_DOWN_STEP + max(height - hidden, 0) * step
    return at


def top_place(table: Table, pile: int, count: int = 1) -> pf.Position:
    """Where the lowest of a pile's top `count` cards lies, or else its slot."""
    return card_place(table, pile, max(len(table.piles[pile]) - count, 0))


def card_entities(world: pf.World) -> dict[Card, pf.Entity]:
    return {face.card: entity for entity, (face,) in world.query(Face)}


def set_layer(world: pf.World, entity: pf.Entity, layer: int) -> None:
    world.get(entity, pf.Sprite).layer = layer
    if label := world.get(entity, Face).label:
        world.get(label, pf.Text).layer = layer


@plugin.on(pf.LifeStarted)
def lay_out(world: pf.World, _: pf.LifeStarted) -> None:
    world.spawn(pf.Sprite("felt", pf.Layer.GROUND), pf.Position(GRID.width / 2, GRID.height / 2))
    for pile in range(len(world[Deal].table.piles)):
        outline = pf.Sprite("slots", pf.Layer.SCENERY, frame=min(pile, COLUMNS.start))
        world.spawn(Slot(pile), outline, slot_place(pile), pf.Clickable())
    for card in DECK:
        world.spawn("card", Face(card), slot_place(STOCK))
    arrange(world, stagger=1)
    pf.play_sound(world, "shuffle")


@plugin.on(TableChanged)
def follow_table(world: pf.World, _: TableChanged) -> None:
    arrange(world)


def arrange(world: pf.World, stagger: int = 0) -> None:
    """Sends every card to its place. With `stagger`, each sets off so many ticks after the one before."""
    table, entities, delay = world[Deal].table, card_entities(world), 0
    for pile, cards in enumerate(table.piles):
        for height, card in enumerate(cards):
            entity, goal = entities[card], card_place(table, pile, height)
            world.remove(entity, pf.ChildOf)
            _turn(world, entity, is_up=card in table.face_up(pile))
            if card in table.movable(pile):
                world.add(entity, pf.Draggable())
            else:
                world.remove(entity, pf.Draggable)
            if world.has(entity, pf.Tweening) or world.get(entity, pf.Position) != goal:
                pf.tween(world, entity, pf.Position, x=goal.x, y=goal.y, ticks=GLIDE, ease="out", delay=delay)
                set_layer(world, entity, FLYING + height)
                delay += stagger
            else:
                set_layer(world, entity, RESTING + height)


@plugin.on(pf.TweenEnded, Face)
def land(world: pf.World, ended: pf.TweenEnded) -> None:
    table, card = world[Deal].table, world.get(ended.entity, Face).card
    pile, _ = table.find(card)
    set_layer(world, ended.entity, RESTING + table.piles[pile].index(card))


def _turn(world: pf.World, entity: pf.Entity, *, is_up: bool) -> None:
    face, sprite = world.get(entity, Face), world.get(entity, pf.Sprite)
    sprite.name, sprite.frame = ("faces", face.card) if is_up else ("back", 0)
    if is_up and not face.label:
        text = pf.Text(name(face.card), "#c8202f" if is_red(face.card) else "#1c1b2e", align="left")
        face.label = world.spawn(text, pf.ChildOf(entity, -13.5, -15))
    elif face.label and not is_up:
        world.despawn(face.label)
        face.label = None


def highlight(world: pf.World, pile: int, count: int) -> None:
    """Lights up the top `count` cards of a pile for this tick, or its slot if it is empty."""
    cards = world[Deal].table.piles[pile][-count:]
    for _, (face, sprite) in world.query(Face, pf.Sprite):
        if face.card in cards:
            sprite.tint = "#ffe27a"
    for _, (slot, sprite) in world.query(Slot, pf.Sprite):
        if slot.pile == pile and not cards:
            sprite.tint = "#ffe27a"


@plugin.system(pf.Phase.THINK)
def clear_highlights(world: pf.World) -> None:
    for _, (_, sprite) in world.query(pf.Clickable, pf.Sprite):
        sprite.tint = "white"
