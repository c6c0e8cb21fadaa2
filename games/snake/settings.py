"""What players can change, and how those settings scale with the level."""

from dataclasses import dataclass

from engine import Progress, World, setting

PACES = (30, 20, 14, 10, 8, 6, 4, 3, 2)  # ticks per move by level; the last holds from there on


@dataclass(frozen=True)
class Settings:
    ticks_per_move: int = setting(
        PACES[0], "Ticks between moves on level 1, at 60 a second. Fewer is faster.", between=(1, 999), easy=40, hard=18
    )
    length: int = setting(5, "The snake's length at the start of level 1.", between=(1, 999))
    growth: int = setting(3, "The cells that an apple adds on level 1.", between=(0, 999), easy=2, hard=4)
    apples: int = setting(5, "The apples on level 1.", between=(1, 999))
    wrap: bool = setting(False, "The snake leaves at one edge and comes in at the other.")


@dataclass(frozen=True)
class EndlessSettings(Settings):
    ticks_per_move: int = setting(
        8, "Ticks between moves, at 60 a second. Fewer is faster.", between=(1, 999), easy=12, hard=5
    )
    length: int = setting(3, "The snake's length at the start.", between=(1, 999))
    growth: int = setting(1, "The cells that an apple adds.", between=(0, 999))
    apples: int = setting(1, "The apples that lie out at a time.", between=(1, 999))


def this_level(world: World) -> Settings:
    """The settings in force on the current level, worked out from the player's, which are for level 1."""
    first, passed = world[Settings], world[Progress].level - 1
    pace = PACES[min(passed, len(PACES) - 1)]
    return Settings(
        ticks_per_move=max(round(first.ticks_per_move * pace / PACES[0]), 1),
        length=first.length + 2 * passed,
        growth=first.growth + passed,
        apples=first.apples + 2 * passed,
        wrap=first.wrap,
    )
