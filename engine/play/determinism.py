"""Plays, rolls back, plays again, and compares."""

from collections.abc import Iterator
from dataclasses import replace

from engine.ecs import Prefab, Snapshot
from engine.ecs.dice import Dice
from engine.errors import PlayfieldError
from engine.play.setup import Setup
from engine.play.simulation import Simulation
from engine.systems.controls import Input

# A prime, so that a counter outside the world is out of step on the second pass, whatever it counts to.
STRETCH = 97


def check(setup: Setup, ticks: int) -> None:
    """Plays so many ticks, over as many games as that takes. Raises at the first tick that does not repeat."""
    seed = setup.seed or 0
    while ticks > 0:
        sim, dice = Simulation(replace(setup, seed=seed)), Dice(seed, "tester")
        while ticks > 0 and sim.status == "playing":
            ticks -= _check_stretch(sim, dice, min(ticks, STRETCH))
        ticks, seed = ticks - (sim.tick == 0), seed + 1


def _check_stretch(sim: Simulation, dice: Dice, ticks: int) -> int:
    mode, start = sim.setup.mode, sim.snapshot()
    first_pass: list[tuple[Input, Snapshot]] = []
    while len(first_pass) < ticks and sim.status == "playing":
        # The bot gets far, and stray keys reach what it would never do.
        given = mode.bot(sim.world) if mode.bot and dice.chance(0.97) else Input(dice.choice(mode.combinations))
        sim.play(given)
        sim.heard(), sim.effects()  # either raises for a name that nothing declares
        first_pass.append((given, sim.snapshot()))
    sim.frame()
    sim.restore(start)
    for given, expected in first_pass:
        sim.play(given)
        if difference := next(_differences(expected, sim.snapshot()), None):
            raise PlayfieldError(
                f"The mode {mode.name!r} does not repeat itself at tick {sim.tick} of seed {sim.seed}: {difference}. "
                "Keep all state in the world, and take chance only from world.random."
            )
    return len(first_pass)


def _differences(first: Snapshot, second: Snapshot) -> Iterator[str]:
    if first == second:
        return
    for entity in sorted({*first.entities, *second.entities}):
        before, after = ({type(each): each for each in state.entities.get(entity, ())} for state in (first, second))
        prefab = before.get(Prefab) or after.get(Prefab)
        name = f"entity {entity}" + (f" ({prefab.name})" if isinstance(prefab, Prefab) else "")
        yield from (f"{name}, {each}" for each in _changes(before, after))
    yield from (f"the resource {each}" for each in _changes(first.resources, second.resources))
    for plugin in sorted({*first.rolls, *second.rolls}):
        if first.rolls.get(plugin) != second.rolls.get(plugin):
            yield f"the plugin {plugin!r} rolled its dice a different number of times"
    if first.next_entity != second.next_entity:
        yield "a different number of entities came and went"


def _changes(before: dict[type, object], after: dict[type, object]) -> Iterator[str]:
    for kind in sorted({*before, *after} - {Prefab}, key=lambda kind: kind.__name__):
        if before.get(kind) != after.get(kind):
            yield f"{kind.__name__} was {before.get(kind, 'absent')} and then {after.get(kind, 'absent')}"
