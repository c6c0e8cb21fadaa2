"""All that the hero has and has done. It is a resource, so it goes from room to room and outlasts a faint."""

from dataclasses import dataclass, field

import engine as pf

FIRST_HEARTS = 4


@dataclass
class Pack:
    items: dict[str, int] = field(default_factory=dict)  # how many of each, by the name of its sprite
    heard: set[str] = field(default_factory=set)  # the names of speeches
    hearts: int = FIRST_HEARTS
    ticks: int = 0  # of play, without the time spent reading

    @property
    def most_hearts(self) -> int:
        return FIRST_HEARTS + self.count("heart")

    def count(self, item: str) -> int:
        return self.items.get(item, 0)

    def add(self, item: str, count: int = 1) -> None:
        self.items[item] = self.count(item) + count
        if item == "heart":
            self.heal(self.most_hearts)

    def heal(self, hearts: int) -> None:
        self.hearts = min(self.hearts + hearts, self.most_hearts)


plugin = pf.Plugin("pack")
plugin.resource(Pack())


@plugin.system(pf.Phase.JUDGE)
def keep_time(world: pf.World) -> None:
    world[Pack].ticks += 1
