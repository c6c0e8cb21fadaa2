"""Talking. Each speech is an overlay with a Menu, so the world stands still while the player reads."""

from dataclasses import dataclass

import engine as pf

from .hero import Hero
from .pack import Pack
from .panels import CREAM, add_panel
from .places import BLOCK, GRID, MIDDLE, distance
from .story import STORY
from .sword import draw_sword

EARSHOT = 12  # pixels, from a spot just ahead of the hero


@dataclass
class Talker:
    speech: str = ""


@dataclass
class Answers:
    """On the Menu of the speech that is being said."""

    speech: str


@dataclass
class Blanks:
    """The words that fill the braces in a speech."""

    words: dict[str, str]


@dataclass(frozen=True)
class Addressed:
    entity: pf.Entity


@dataclass(frozen=True)
class Cued:
    """A Timer sends this to begin a speech later."""

    speech: str


@dataclass(frozen=True)
class Heard:
    """The player has answered a speech."""

    speech: str


plugin = pf.Plugin("talk")
plugin.resource(Blanks({}))
plugin.prefab("villager", Talker(), *BLOCK, pf.Sprite("oda", pf.Layer.SCENERY), pf.Animated(40))
plugin.prefab("sign", Talker(), *BLOCK, pf.Sprite("sign", pf.Layer.SCENERY))
plugin.prefab("doorway", Talker())


def talker_ahead(world: pf.World) -> pf.Entity | None:
    at, facing = world.single(Hero, pf.Position), world.single(Hero, Hero).facing
    ahead = pf.Position(at.x + 9 * facing.dx, at.y + 9 * facing.dy)
    return next((each for each, (_, to) in world.query(Talker, pf.Position) if distance(ahead, to) < EARSHOT), None)


@plugin.system(pf.Phase.INPUT)
def talk_or_swing(world: pf.World) -> None:
    if "act" in world[pf.Controls].pressed and (hero := world.first(Hero)):
        if talker := talker_ahead(world):
            say(world, world.get(talker, Talker).speech)
            world.send(Addressed(talker))
        else:
            draw_sword(world, hero)


@plugin.on(Cued)
def take_cue(world: pf.World, cue: Cued) -> None:
    say(world, cue.speech)


def say(world: pf.World, name: str) -> None:
    speech, pack = STORY[name], world[Pack]
    item, price = speech.costs
    if later := next((instead for heard, instead in speech.after.items() if heard in pack.heard), None):
        say(world, later)
    elif pack.count(item) < price:
        say(world, speech.if_short)
    else:
        pack.heard.add(name)
        pack.add(item, -price)
        if speech.gives:
            pack.add(speech.gives)
        _show(world, name)


def _show(world: pf.World, name: str) -> None:
    """The panel keeps to the half of the screen that the hero is not in."""
    speech, hero = STORY[name], world.single(Hero, pf.Position)
    y = 52 if hero.y > MIDDLE.y + 16 else GRID.height - 36
    pf.open_overlay(world, "talk")
    add_panel(world, pf.Position(MIDDLE.x, y), GRID.width - 8, 64)
    world.spawn(pf.Text(speech.speaker, "gold", align="left"), pf.Position(12, y - 22))
    words = speech.text.format(**world[Blanks].words)
    world.spawn(pf.Text(words, CREAM, align="left", width=176), pf.Position(12, y + 6))
    world.spawn(Answers(name), pf.Menu(list(speech.choices), colour=CREAM, gap=6), pf.Position(GRID.width - 60, y))
    pf.play_sound(world, "treasure" if speech.gives else "talk")
    if speech.gives:
        prize = world.spawn(pf.Sprite(speech.gives), hero)
        pf.tween(world, prize, pf.Position, y=hero.y - 16, ticks=20, ease="back")


@plugin.on(pf.Chosen, Answers)
def answer(world: pf.World, chosen: pf.Chosen) -> None:
    name = world.get(chosen.entity, Answers).speech
    pf.close_overlay(world)
    world.send(Heard(name))
    if following := STORY[name].choices[chosen.option]:
        say(world, following)
