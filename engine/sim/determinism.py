"""Plays, rolls back, plays again, and compares."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum

from engine.ecs import Prefab, Snapshot
from engine.ecs.checksum import canonical_text
from engine.ecs.random_stream import RandomStream
from engine.ecs.rules import label_of
from engine.ecs.state import ATOMS, parts_of
from engine.errors import PlayfieldError
from engine.game.setup import Setup
from engine.input.inputs import Input, Inputs, stick_position
from engine.input.ui_actions import ACCEPT, CLICK, DOWN, UP
from engine.render.compose import compose, natural_size
from engine.render.view import View
from engine.sim.simulation import Simulation
from engine.ui.gestures import takes_clicks

# A prime, so that a counter outside the world is out of step on the second pass, whatever it counts to.
STRETCH = 97

ADVICE = "Keep all state in the world, and take chance only from world.random."

Stretch = tuple[Simulation, Iterator[Inputs]]


def check_rollback(setup: Setup, ticks: int) -> Iterator[Simulation]:
    """Raises at the first tick that does not repeat, or cannot be drawn or heard. Yields after each stretch."""
    for sim, inputs in stretches(setup, ticks):
        start, first_pass = sim.snapshot(), []
        for given in inputs:
            sim.play(given)
            first_pass.append((given, sim.snapshot()))
            _check_nothing_is_shared(sim)
            sim.frame(), sim.heard()  # each raises for what cannot be shown
        sim.world.audit()
        _draw(sim)
        sim.restore(start)
        for given, expected in first_pass:
            sim.play(given)
            if difference := next(_differences(expected, sim.snapshot()), None):
                raise PlayfieldError(f"{_where(sim, 'does not repeat itself')}: {difference}. {ADVICE}")
        yield sim


def stretches(setup: Setup, ticks: int) -> Iterator[Stretch]:
    """Yields games with their inputs, until `ticks` have been played in all. The caller plays the inputs."""
    seed = setup.seed or 0
    while ticks > 0:
        sim, dice = Simulation(replace(setup, seed=seed)), RandomStream(seed, "tester")
        while sim.tick < ticks and sim.status == "playing":
            yield sim, _inputs(sim, dice, min(sim.tick + STRETCH, ticks))
        ticks, seed = ticks - max(sim.tick, 1), seed + 1


def _inputs(sim: Simulation, dice: RandomStream, until: int) -> Iterator[Inputs]:
    """Mixes the bot's input, which gets far, with random keys, which do what the bot never would."""
    mode = sim.setup.mode
    while sim.tick < until and sim.status == "playing":
        if mode.bot and dice.chance(0.97):
            yield sim.bot()
        else:
            yield tuple(stray_input(sim, dice) for _ in mode.seats)


def stray_input(sim: Simulation, dice: RandomStream) -> Input:
    mode, (width, height) = sim.setup.mode, sim.size
    on_pages = [(dice.choice((UP, DOWN, ACCEPT, CLICK)),)] * len(mode.combinations) if takes_clicks(sim.world) else []
    return Input(
        dice.choice([*mode.combinations, *on_pages]),
        pointer=(dice.uniform(0, width), dice.uniform(0, height)) if mode.pointer or on_pages else None,
        sticks={name: stick_position(dice.uniform(-1, 1), dice.uniform(-1, 1)) for name in mode.sticks},
    )


def _where(sim: Simulation, fault: str) -> str:
    return f"The mode {sim.setup.mode.name!r} {fault} at tick {sim.tick} of seed {sim.seed}"


def _draw(sim: Simulation) -> None:
    view = View(frame := sim.frame(), frame.effects)
    compose(view, *natural_size(view))


def _check_nothing_is_shared(sim: Simulation) -> None:
    """A snapshot copies each component alone, so two components that share an object would stop sharing it."""
    world, holders = sim.world, dict[int, str]()
    owners = [(f"the resource {type(each).__name__}", each) for each in world.resources()]
    for entity in world.entities():
        name = label_of(entity, world.components(entity))
        owners += [(f"the {each.__class__.__name__} of {name}", each) for each in world.components(entity)]
    for owner, state in owners:
        for part in _changeable_parts(state):
            if id(part) in holders:
                raise PlayfieldError(
                    f"{_where(sim, 'would not repeat itself')}: one {part.__class__.__name__} is shared by "
                    f"{holders[id(part)]} and {owner}. Keep a copy, or keep the entity and look its component up."
                )
            holders[id(part)] = owner


def _changeable_parts(value: object) -> Iterator[object]:
    if type(value) in ATOMS or isinstance(value, Enum | frozenset):
        return
    options = getattr(value, "__dataclass_params__", None)
    if not (isinstance(value, tuple) or (options and (options.frozen or not parts_of(value)))):
        yield value
    for part in parts_of(value):
        yield from _changeable_parts(part)


def _differences(first: Snapshot, second: Snapshot) -> Iterator[str]:
    if first == second:
        return
    for entity in sorted({*first.entities, *second.entities}):
        before, after = (state.entities.get(entity, ()) for state in (first, second))
        yield from (f"{label_of(entity, before or after)}, {each}" for each in _changes(before, after))
    yield from (f"the resource {each}" for each in _changes(first.resources.values(), second.resources.values()))
    for plugin in sorted({*first.rolls, *second.rolls}):
        if first.rolls.get(plugin) != second.rolls.get(plugin):
            roller = f"the plugin {plugin!r}" if plugin else "a bot or a readout"
            yield f"{roller} rolled dice a different number of times"
    if first.next_entity != second.next_entity:
        yield "a different number of entities came and went"


def _changes(first: Iterable[object], second: Iterable[object]) -> Iterator[str]:
    before, after = ({type(each): each for each in state} for state in (first, second))
    for kind in sorted({*before, *after} - {Prefab}, key=lambda kind: kind.__name__):
        if canonical_text(before.get(kind)) != canonical_text(after.get(kind)):
            yield f"{kind.__name__} was {before.get(kind, 'absent')} and then {after.get(kind, 'absent')}"
