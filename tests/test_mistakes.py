"""A creator's mistake raises an error that names it."""

from dataclasses import dataclass
from math import nan

import pytest

from engine import (
    Animated,
    Area,
    Bouncy,
    Collided,
    Collider,
    GameEnded,
    GridAligned,
    GridCell,
    Heading,
    Phase,
    PlayfieldError,
    Plugin,
    Position,
    Progress,
    Scored,
    Solid,
    Sprite,
    Timer,
    Velocity,
    award,
    cast,
    found_at,
    is_open,
    lose_life,
    overlapping,
    play_sound,
    show_text,
    take_step,
)


@dataclass
class Rang:
    pass


IN_PLAY = [
    (lambda world: world.random.between(0.5, 1.0), "world.random.uniform"),
    (lambda world: world.random.between(5, 1), "lower one first"),
    (lambda world: world.random.choice([]), "nothing to choose from"),
    (lambda world: world.random.chance(30), "write 0.3"),
    (lambda world: world.spawn(Sprite("any", alpha=128)), "Sprite.alpha"),
    (lambda world: take_step(world, world.spawn(GridCell()), "up"), "takes a Heading"),
    (lambda world: is_open(world, GridCell(1.5, 1)), "in whole numbers"),
    (lambda world: cast(world, Position(), Collider(1, 1), nan, 0, Rang), "a finite move"),
    (lambda world: overlapping(world, GridCell(), Collider(1, 1), Rang), "Give a Position"),
    (lambda world: award(world, 0.5), "points of an award must be a whole number"),
    (lambda world: world.send(Rang), r"Write Rang\(\)"),
    (lambda world: world.send("rang"), "An event must be an instance of a dataclass"),
    (lambda world: world.spawn([Position(), Rang()]), r"put a \* before the list"),
    (lambda world: world.spawn(Rang), r"Write Rang\(\)"),
    (lambda world: world.spawn(Position(), "rang"), "name can only come first"),
    (lambda world: world.spawn(Position(nan, 0)), "Position.x must be a number"),
    (lambda world: world.spawn(Position((1, 2))), "Position.x must be a number"),
    (lambda world: world.spawn(GridCell(1.5, 0)), "GridCell.col must be a whole number"),
    (lambda world: world.spawn(Collider(-1, 1)), "Collider.width must be a number from 0 up"),
    (lambda world: world.spawn(Area(0, 1)), "Area.cols"),
    (lambda world: world.spawn(Animated(0)), "Animated.every"),
    (lambda world: world.spawn(Sprite("any", frame=1.5)), "Sprite.frame"),
    (lambda world: world.spawn(Sprite("any", tint="rde")), "'rde'"),
    (lambda world: world.spawn(Bouncy(Heading.DOWN)), "Bouncy.open must be a tuple"),
    (lambda world: world.spawn(Bouncy(), GridAligned()), "both Bouncy and GridAligned"),
    (lambda world: world.spawn(Position(), Solid()), "A Solid needs a Collider"),
    (lambda world: world.spawn(Timer(5, Rang)), "Timer.event holds a class"),
    (lambda world: world.get(world.spawn(Rang()), Rang()), "Give a component's class"),
    (lambda world: world.has(Rang(), Rang), "Give an entity"),
    (lambda world: world.despawn((1, ())), "Give an entity"),
    (lambda world: list(world.query(Rang, without=Position)), r"without=\(C,\)"),
    (lambda world: world.tick(), "cannot start a tick"),
    (lambda world: found_at(world, Position(), Rang), "Grid.cell_at"),
    (lambda world: show_text(world, "hi", GridCell()), "Grid.centre"),
    (lambda world: play_sound(world, None), "the name of a sound"),
    (lambda world: lose_life(world, 3), "cause of a death"),
    (lambda world: setattr(world.get(world.spawn(Position(), Velocity()), Velocity), "x", None), "Velocity.x must"),
]


@pytest.mark.parametrize(("mistake", "message"), IN_PLAY, ids=range(len(IN_PLAY)))
def test_in_a_system(sandbox, mistake, message):
    plugin = Plugin("mine")
    plugin.system(Phase.THINK)(mistake)
    with pytest.raises(PlayfieldError, match=message):
        sandbox(plugin).step()


def generator(world):
    yield


DECLARED = [
    (lambda plugin: plugin.system(lambda world: None), "needs a phase"),
    (lambda plugin: plugin.system(Phase.THINK)(lambda: None), r"a function of \(world\)"),
    (lambda plugin: plugin.system(Phase.THINK)(generator), "cannot yield"),
    (lambda plugin: plugin.on(Rang)(lambda world: None), r"a function of \(world, event\)"),
    (lambda plugin: plugin.on(Rang()), "needs a dataclass as its event"),
    (lambda plugin: plugin.on(Scored, Rang), "does not begin with an entity"),
    (lambda plugin: plugin.on(Collided, Rang, Rang, Rang), "does not begin with 3 entities"),
    (lambda plugin: plugin.on(Collided, Rang()), "Give a component's class"),
    (lambda plugin: plugin.on(GameEnded, Rang), "does not begin with an entity"),
    (lambda plugin: plugin.replace("movement.move")(lambda world, event: None), r"a function of \(world\)"),
    (lambda plugin: plugin.prefab(Rang()), "needs a name"),
    (lambda plugin: plugin.resource(Progress(lives=9)), r"Give Flow\(lives"),
    (lambda plugin: plugin.prefab("bell", Sprite("bel")), "Unknown sprite 'bel'"),
]


@pytest.mark.parametrize(("mistake", "message"), DECLARED, ids=range(len(DECLARED)))
def test_in_a_declaration(sandbox, mistake, message):
    def declare_and_start():
        mistake(plugin := Plugin("mine"))
        sandbox(plugin)

    with pytest.raises(PlayfieldError, match=message):
        declare_and_start()


@pytest.mark.parametrize(("awards", "delivers"), [(1, False), (2, False), (1, True)])
def test_a_handler_that_always_causes_its_own_event_is_named(sandbox, awards, delivers):
    plugin = Plugin("mine")

    @plugin.on(Scored)
    def double(world, scored):
        for _ in range(awards):
            award(world, scored.points)
        if delivers:
            world.deliver()

    with pytest.raises(PlayfieldError, match=r"mine\.double of Scored sends events without end"):
        award(sandbox(plugin).world, 1)


def test_whole_points_may_be_given_as_a_float(sandbox):
    award((sim := sandbox()).world, 100 / 2)
    assert repr(sim.score) == "50"
