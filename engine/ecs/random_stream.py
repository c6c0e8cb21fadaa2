"""Seeded randomness that is the same on every Python, and whose whole state is a count."""

from collections.abc import Iterable, Sequence, Set
from hashlib import sha256
from typing import TypeVar

from engine.ecs.sorted_set import SortedSet
from engine.ecs.validation import whole_number
from engine.errors import PlayfieldError

T = TypeVar("T")

_SPAN = 1 << 64
_MASK = _SPAN - 1


class RandomStream:
    """One plugin's random stream: SplitMix64, keyed by the seed and the plugin's name."""

    def __init__(self, seed: int, name: str, rolls: int = 0) -> None:
        self._key = int.from_bytes(sha256(f"{seed} {name}".encode()).digest()[:8])
        self.rolls = rolls

    def _roll(self) -> int:
        self.rolls += 1
        bits = (self._key + self.rolls * 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return bits ^ bits >> 31

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        if low % 1 or high % 1:
            raise PlayfieldError(
                f"between({low}, {high}) takes whole numbers. For a fraction, use world.random.uniform."
            )
        if high < low:
            raise PlayfieldError(f"No number lies between {low} and {high}. Give the lower one first.")
        return int(low) + self._roll() * (int(high) - int(low) + 1) // _SPAN

    def uniform(self, low: float, high: float) -> float:
        """Any number from `low` to `high`."""
        return low + (high - low) * (self._roll() / _SPAN)

    def chance(self, probability: float) -> bool:
        """True with the given probability, from 0 to 1."""
        if type(probability) is int and probability > 1:
            raise PlayfieldError(
                f"chance takes a probability from 0 to 1. For {probability}%, write {probability / 100}."
            )
        return self._roll() < probability * _SPAN

    def choice(self, options: Iterable[T]) -> T:
        pool = options if isinstance(options, Sequence) else _listed(options)
        if not pool:
            raise PlayfieldError("world.random.choice was given nothing to choose from.")
        chosen: T = pool[self.between(0, len(pool) - 1)]
        return chosen

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """`count` different options in random order, or all of them if there are fewer."""
        pool, count = _listed(options), whole_number(count, "The size of a sample", least=0)
        for place in range(min(count, len(pool))):
            other = self.between(place, len(pool) - 1)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]


def _listed(options: Iterable[T]) -> list[T]:
    return list(SortedSet(options) if isinstance(options, Set) else options)
