"""The multiplier. Kills in quick succession raise it, and it falls again when they stop."""

from dataclasses import dataclass

from engine import (
    Bounty,
    Deadly,
    Destroyed,
    GameStarted,
    Lasts,
    Multiplier,
    Phase,
    Plugin,
    Position,
    World,
    multiplier,
    play_sound,
    show_text,
)

plugin = Plugin("combo")

HIGHEST = 9
KILLS_A_STEP = 4
WINDOW = 75  # ticks


@dataclass(slots=True)
class Streak:
    """Its entity holds the Multiplier."""

    kills: int = 0  # toward the next step
    idle: int = 0  # ticks since the latest kill or fall


plugin.amend("mushroom", Bounty(1, multiplied=False))


@plugin.on(GameStarted)
def start_streak(world: World, _: GameStarted) -> None:
    world.spawn(Streak(), Multiplier(1), Lasts.GAME)


def raise_multiplier(world: World, at: Position) -> None:
    world.single(Streak, Streak).kills = 0
    if (combo := world.single(Streak, Multiplier)).factor < HIGHEST:
        combo.factor += 1
        show_text(world, f"x{combo.factor}", Position(at.x, at.y - 10), seconds=0.7)
        play_sound(world, "combo_top" if combo.factor == HIGHEST else "combo_up")


@plugin.on(Destroyed, Deadly)
def count_kill(world: World, killed: Destroyed) -> None:
    streak = world.single(Streak, Streak)
    streak.kills, streak.idle = streak.kills + 1, 0
    if streak.kills >= KILLS_A_STEP:
        raise_multiplier(world, world.get(killed.entity, Position))


@plugin.system(Phase.JUDGE)
def cool_off(world: World) -> None:
    for _, (streak, combo) in world.query(Streak, Multiplier):
        streak.idle += 1
        if streak.idle > WINDOW:
            if combo.factor > 1:
                play_sound(world, "combo_down")
            streak.kills, streak.idle, combo.factor = 0, 0, max(combo.factor - 1, 1)


@plugin.readout("Combo")
def show_multiplier(world: World) -> str:
    return f"x{multiplier(world):g}"
