from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter


@dataclass
class Row:
    """`ours` and `peer` each run one round, and return its cost in `unit`."""

    work: str
    unit: str
    ours: Callable[[], float]
    peer_name: str
    peer: Callable[[], float]
    at_least: float = 0  # times as fast as the peer
    at_most: float = 0  # times the peer's cost
    rounds: int = 7
    warm_up: bool = True


def timed(step, times, scale):
    """A round of so many calls, as the time for each in seconds times `scale`."""

    def run():
        began = perf_counter()
        for _ in range(times):
            step()
        return (perf_counter() - began) / times * scale

    return run
