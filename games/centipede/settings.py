"""What players can change."""

from dataclasses import dataclass

from engine import setting


def _has_creatures(settings: "Settings | TurnSettings") -> bool:
    return settings.creatures


@dataclass(frozen=True)
class Settings:
    """The settings that the real-time modes share, which control spiders, fleas and scorpions."""

    creatures: bool = setting(True, "Spiders, fleas and scorpions enter.", label="Other bugs")
    fast_spider_from: int = setting(
        5_000,
        "The score from which spiders are fast.",
        label="Score for fast spiders",
        when=_has_creatures,
        step=1_000,
        easy=15_000,
        hard=1_000,
    )
    spider_reversal: int = setting(
        75,
        "The chance, in percent, that a spider turns back early. With a low chance it comes further down.",
        label="Spider shyness (%)",
        when=_has_creatures,
        between=(0, 100),
        step=5,
        hard=50,
    )


@dataclass(frozen=True)
class ArcadeSettings(Settings):
    extra_life_every: int = setting(
        12_000,
        "The points that earn a life.",
        label="Points for an extra life",
        between=(1_000, 100_000),
        step=1_000,
        easy=8_000,
        hard=15_000,
    )


@dataclass(frozen=True)
class RushSettings(Settings):
    # Declared again, so that the menu lists it above the options that it hides.
    creatures: bool = setting(True, "Spiders, fleas and scorpions enter.", label="Other bugs")
    pace: int = setting(4, "How quickly the game gets harder.", label="Rise in pace", between=(1, 20), easy=3, hard=7)
    power_up_wait: int = setting(
        5,
        "The seconds that a power-up lies on the ground.",
        label="Seconds to get a power-up",
        when=_has_creatures,
        between=(1, 20),
        easy=7,
        hard=4,
    )
    fast_spider_from: int = setting(
        40_000,
        "Spiders are fast once the ticks played, times the pace, come to this.",
        when=lambda _: False,  # the menu offers `pace`, which says the same more plainly
        step=1_000,
    )


@dataclass(frozen=True)
class TeamSettings(RushSettings):
    pace: int = setting(7, "How quickly the game gets harder.", label="Rise in pace", between=(1, 20), easy=5, hard=10)


@dataclass(frozen=True)
class ClassicSettings(Settings):
    creatures: bool = setting(False, "Spiders, fleas and scorpions enter.", label="Other bugs")
    speed: int = setting(
        4, "The pixels that a segment moves in a tick.", label="Centipede's speed", between=(1, 8), easy=3, hard=6
    )
    one_missile: bool = setting(False, "Only one missile flies at a time.", label="One missile at a time")
    mushroom_hits: int = setting(1, "The hits that a mushroom takes.", label="Hits to clear a mushroom", between=(1, 9))
    reincarnate: bool = setting(False, "A new centipede comes, instead of a win.", label="Endless centipedes")
    roam: bool = setting(
        False, "The gun has the lowest four rows, and segments climb back up.", label="Gun moves up and down"
    )


@dataclass(frozen=True)
class TurnSettings:
    creatures: bool = setting(True, "There are spiders, fleas and scorpions.", label="Other bugs")
    mushrooms: int = setting(45, "The mushrooms at the start.", between=(0, 600), step=5, easy=30, hard=60)
    segments: int = setting(
        10, "The length of the centipede.", label="Centipede's length", between=(0, 39), easy=6, hard=18
    )
    spiders: int = setting(1, "The spiders at the start.", when=_has_creatures, between=(0, 20), hard=3)
    scorpions: int = setting(1, "The scorpions at the start.", when=_has_creatures, between=(0, 20), hard=2)
    flea_below: int = setting(
        20,
        "A flea drops while there are fewer mushrooms than this.",
        label="Mushrooms that keep fleas off",
        when=_has_creatures,
        between=(0, 600),
        step=5,
        easy=10,
        hard=50,
    )
    range: int = setting(
        15, "The cells that a missile flies.", label="Missile's range", between=(1, 255), easy=20, hard=9
    )
