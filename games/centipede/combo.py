"""The multiplier. Kills in quick succession raise it, and it falls again when they stop."""

from dataclasses import dataclass

from engine import Bounty, Deadly, Destroyed, Phase, Plugin, Position, World, award, play_sound, show_text

plugin = Plugin("combo")

HIGHEST = 9
KILLS_A_STEP = 4
WINDOW = 75  # ticks


@dataclass(slots=True)
class Streak:
    multiplier: int = 1
    kills: int = 0  # toward the next step
    idle: int = 0  # ticks since the latest kill or fall


plugin.resource(Streak())


def raise_multiplier(world: World, at: Position) -> None:
    combo = world[Streak]
    combo.kills = 0
    if combo.multiplier < HIGHEST:
        combo.multiplier += 1
        show_text(world, f"x{combo.multiplier}", Position(at.x, at.y - 10), seconds=0.7)
        play_sound(world, "combo_top" if combo.multiplier == HIGHEST else "combo_up")


@plugin.replace("scoring.pay_bounty")
def pay_multiplied(world: World, killed: Destroyed) -> None:
    """Only a bug's points are multiplied."""
    bounty = world.get(killed.entity, Bounty)
    points = bounty.points * (world[Streak].multiplier if world.has(killed.entity, Deadly) else 1)
    award(world, points, killed.player)
    if bounty.shown and (at := world.maybe(killed.entity, Position)):
        show_text(world, points, at)


@plugin.on(Destroyed, Deadly)
def count_kill(world: World, killed: Destroyed) -> None:
    combo = world[Streak]
    combo.kills, combo.idle = combo.kills + 1, 0
    if combo.kills >= KILLS_A_STEP:
        raise_multiplier(world, world.get(killed.entity, Position))


@plugin.system(Phase.JUDGE)
def cool_off(world: World) -> None:
    combo = world[Streak]
    combo.idle += 1
    if combo.idle > WINDOW:
        if combo.multiplier > 1:
            play_sound(world, "combo_down")
        world.set(Streak(max(combo.multiplier - 1, 1)))


@plugin.readout("Combo")
def show_multiplier(world: World) -> str:
    return f"x{world[Streak].multiplier}"
