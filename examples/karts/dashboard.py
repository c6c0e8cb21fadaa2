"""Each player's place, lap and item, and the big words in the middle.

A player's own view shows only their dashboard. The shared view shows all four.
"""

from dataclasses import dataclass

import engine as pf

from .art import COLOURS, NAMES, OWN, PLACES, SHARED
from .items import Item
from .kart import Kart, angle_between
from .race import LAPS, SECOND, Race, lap_of
from .track import Track, TrackLaid

WIDTH, HEIGHT = 106, 16


@dataclass
class Standing:
    kart: pf.Entity


@dataclass
class ItemSlot:
    kart: pf.Entity


@dataclass
class Banner:
    kart: pf.Entity | None  # None in the shared view


plugin = pf.Plugin("dashboard")


@plugin.on(TrackLaid)
def fit_dashboards(world: pf.World, _: TrackLaid) -> None:
    SHARED.show(world, 0, 0, Banner(None), pf.Text("", size=6), pf.Box(0, 66, "#141826cc", layer=pf.Layer.TOP))
    for kart, (_kart, player) in world.query(Kart, pf.Player):
        own, colour = OWN[player.number - 1], COLOURS[player.number]
        own.show(world, 0, -64, Banner(kart), pf.Text("", colour, 2), pf.Box(0, 22, "#141826cc", layer=pf.Layer.TOP))
        for screen, column in [(own, 0), (SHARED, player.number - 1)]:
            scale = screen.scale
            x, y = 3 + column * (WIDTH + 6) - screen.width / scale / 2, HEIGHT / 2 - screen.height / scale / 2
            plate = pf.Box(WIDTH * scale, HEIGHT * scale, "#141826dd", layer=pf.Layer.TOP)
            screen.show(world, x + WIDTH / 2, y, plate, pf.Static())
            screen.show(world, x + 4, y, Standing(kart), pf.Text("", colour, scale, "left"))
            screen.show(world, x + WIDTH - 9, y, ItemSlot(kart), pf.Sprite("slot", pf.Layer.TOP, scale=scale))
    update_dashboards(world)


@plugin.system(pf.Phase.ANIMATE, every=6)
def update_dashboards(world: pf.World) -> None:
    for _, (standing, text) in world.query(Standing, pf.Text):
        kart = world.get(standing.kart, Kart)
        text.text = f"{PLACES[kart.place]}  Lap {lap_of(world, kart)}/{LAPS}"
    for _, (slot, sprite) in world.query(ItemSlot, pf.Sprite):
        item = world.maybe(slot.kart, Item)
        sprite.name = item.value if item else "slot"
    for _, (banner, text, plate) in world.query(Banner, pf.Text, pf.Box):
        if text.text != (words := _news(world, banner.kart)):
            text.text = words
            plate.width = pf.text_size(world, text)[0] + 8 * text.size if words else 0


def _news(world: pf.World, entity: pf.Entity | None) -> str:
    race, track = world[Race], world[Track]
    if race.clock < SECOND * 0.7:
        count = str(-(race.clock // SECOND)) if race.clock < 0 else "GO!"
        return f"You are {NAMES[world.get(entity, pf.Player).number]}: {count}" if entity and race.clock < 0 else count
    if entity is None or (race.ends_at and race.clock > race.ends_at - 12):
        return ""
    kart = world.get(entity, Kart)
    if not kart.running:
        return f"{PLACES[kart.place]} place!"
    if abs(angle_between(kart.heading, track.heading(kart.distance))) > 120:
        return "Wrong way"
    return "Last lap" if 0 < kart.distance - (LAPS - 1) * track.length < 200 else ""
