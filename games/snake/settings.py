"""What players can change, and how those settings scale with the level."""

from dataclasses import dataclass

from engine import Progress, World, setting

PACES = (30, 20, 14, 10, 8, 6, 4, 3, 2)  # ticks per move by level; the last holds from there on
SLOWNESS = "The time that a move takes, in sixtieths of a second. Lower is faster."
ANY = (1, 999)


def _slowness(normal: int, *, easy: int, hard: int, help: str = SLOWNESS) -> int:
    return setting(normal, help, label="Time for a move", between=ANY, easy=easy, hard=hard)


def _growth(cells: int) -> int:
    return setting(cells, "The cells that an apple adds.", label="Growth per apple", between=(0, 999))


def _length(cells: int) -> int:
    return setting(cells, "The snake's length at the start.", label="Starting length", between=ANY)


def _apples(count: int) -> int:
    return setting(count, "The apples that lie out at a time.", label="Apples at once", between=ANY)


def _never(_settings: object) -> bool:
    return False


@dataclass(frozen=True)
class Settings:
    ticks_per_move: int = _slowness(
        PACES[0], easy=40, hard=18, help="The time that a move takes on level 1, in sixtieths of a second."
    )
    length: int = setting(5, "The snake's length at the start of level 1.", label="Starting length", between=ANY)
    growth: int = setting(
        3, "The cells that an apple adds on level 1.", label="Growth per apple", between=(0, 999), easy=2, hard=4
    )
    apples: int = setting(5, "The apples on level 1.", label="Apples to eat", between=ANY)
    wrap: bool = setting(False, "The snake leaves at one edge and comes in at the other.", label="Open edges")

    def on_level(self, level: int) -> "Settings":
        passed = level - 1
        pace = PACES[min(passed, len(PACES) - 1)]
        return Settings(
            ticks_per_move=max(round(self.ticks_per_move * pace / PACES[0]), 1),
            length=self.length + 2 * passed,
            growth=self.growth + passed,
            apples=self.apples + 2 * passed,
            wrap=self.wrap,
        )


@dataclass(frozen=True)
class EndlessSettings(Settings):
    ticks_per_move: int = _slowness(8, easy=12, hard=5)
    length: int = _length(3)
    growth: int = _growth(1)
    apples: int = _apples(1)


@dataclass(frozen=True)
class BonusSettings(EndlessSettings):
    bonus_seconds: int = setting(
        6, "How long a bonus pear stays. At 0 none comes.", label="Seconds for a pear", between=(0, 60), easy=8, hard=4
    )


@dataclass(frozen=True)
class PortalSettings(BonusSettings):
    ticks_per_move: int = _slowness(9, easy=12, hard=6)
    apples: int = setting(1, "The pairs of apples that lie out at a time.", label="Pairs at once", between=(1, 3))


@dataclass(frozen=True)
class PoisonSettings(BonusSettings):
    toadstools: int = setting(
        20, "Past this many, the oldest toadstool wilts.", label="Most toadstools", between=ANY, easy=10, hard=30
    )


@dataclass(frozen=True)
class GardenSettings(BonusSettings):
    """Each garden's file gives those that the options page hides."""

    ticks_per_move: int = _slowness(10, easy=14, hard=7)
    quota: int = setting(8, "The apples that open the gate.", label="Apples to eat", between=ANY, when=_never)
    length: int = setting(3, "A garden's map draws the snake.", label="Starting length", between=ANY, when=_never)
    growth: int = setting(2, "The cells that an apple adds.", label="Growth per apple", between=(0, 999), when=_never)
    apples: int = setting(1, "The apples that lie out at a time.", label="Apples at once", between=ANY, when=_never)
    wrap: bool = setting(False, "Gaps in the hedge lead to the far side.", label="Open edges", when=_never)

    def on_level(self, level: int) -> Settings:
        return self


@dataclass(frozen=True)
class DuelSettings(BonusSettings):
    ticks_per_move: int = _slowness(9, easy=12, hard=6)
    players: int = setting(2, "The bot plays each snake that no person does.", label="Snakes", between=(2, 4))
    rounds: int = setting(3, "The rounds that win the duel.", label="Rounds to win", between=(1, 9))
    foresight: int = setting(
        10,
        "How many free cells the bot looks for before it goes in. With few, it is easily trapped.",
        label="Bot's caution",
        between=(1, 300),
        easy=2,
        hard=100,
    )
    length: int = _length(4)
    growth: int = _growth(4)
    apples: int = _apples(2)


def this_level(world: World) -> Settings:
    """The settings in force on the current level, worked out from the player's, which are for level 1."""
    return world[Settings].on_level(world[Progress].level)
