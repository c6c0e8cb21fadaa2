"""One race: the starting grid, the countdown, laps and places, and the flag."""

from dataclasses import dataclass, field

import engine as pf

from .kart import PLAYERS, Kart
from .track import Track, TrackLaid

LAPS, SECOND = 3, 60
COUNTDOWN, GRACE = 3 * SECOND, 12 * SECOND  # before the start; for the rest to finish after the winner
LOST = 110  # a kart this far from its part of the road is put back


@dataclass
class Race:
    clock: int = -COUNTDOWN
    times: dict[int, int] = field(default_factory=dict)  # of the players who have finished, in their order
    ends_at: int | None = None


@dataclass(frozen=True)
class RaceEnded:
    pass


plugin = pf.Plugin("race")


def lap_of(world: pf.World, kart: Kart) -> int:
    return int(pf.clamp(kart.distance // world[Track].length + 1, 1, LAPS))


@plugin.on(TrackLaid)
def line_up(world: pf.World, _: TrackLaid) -> None:
    """Whoever leads the cup starts at the back."""
    track = world[Track]
    world.set(Race())
    for slot, player in enumerate(sorted(PLAYERS, key=lambda each: (world[pf.Score].of(each), -each))):
        distance = -22 - 14 * slot
        kart = Kart(track.heading(distance), distance, place=slot + 1)
        world.spawn("kart", kart, pf.Player(player), track.place(distance, 13 if slot % 2 else -13))


@plugin.system(pf.Phase.JUDGE)
def keep_time(world: pf.World) -> None:
    race = world[Race]
    if race.clock <= 0 and race.clock % SECOND == 0:
        pf.play_sound(world, "count" if race.clock else "go")
        for _, (kart,) in world.query(Kart):
            kart.running = race.clock == 0
    if race.clock == race.ends_at:
        world.send(RaceEnded())
    race.clock += 1


@plugin.system(pf.Phase.JUDGE)
def follow_karts(world: pf.World) -> None:
    track, race, order = world[Track], world[Race], []
    for entity, (kart, player, at) in world.query(Kart, pf.Player, pf.Position):
        kart.gap, kart.distance = track.locate(at, kart.distance)
        if kart.gap > LOST:
            kart.heading = track.heading(kart.distance)
            world.add(entity, track.place(kart.distance), pf.Velocity())
        if kart.running and kart.distance >= LAPS * track.length:
            kart.running, race.times[player.number] = False, race.clock
            deadline = race.clock + (SECOND if len(race.times) == len(PLAYERS) else GRACE)
            race.ends_at = min(deadline, race.ends_at or deadline)
            pf.play_sound(world, "flag")
        finished = list(race.times).index(player.number) if player.number in race.times else len(PLAYERS)
        order.append((finished, -kart.distance, entity))
    for place, (*_, entity) in enumerate(sorted(order), 1):
        world.get(entity, Kart).place = place
