"""Clicks and drags, where they meet menus, tweens and children."""

import pytest

from engine import (
    Box,
    ChildOf,
    Chosen,
    Clickable,
    Clicked,
    Collider,
    Draggable,
    Grid,
    GridCell,
    Menu,
    PlayfieldError,
    Plugin,
    Position,
    Text,
    Walker,
    active_effect,
    damage,
    start_effect,
    tween,
)


@pytest.mark.parametrize(("layer", "taker"), [(9, Clicked), (1, Chosen)])
def test_a_click_goes_to_a_menu_or_to_a_button_and_never_to_both(sandbox, layer, taker):
    plugin, heard = Plugin("closes"), []
    plugin.on(Chosen)(lambda world, choice: (heard.append(Chosen), world.despawn(choice.entity)))
    plugin.on(Clicked)(lambda world, _: heard.append(Clicked))
    sim = sandbox(plugin)
    sim.world.spawn(Menu(["Sell all"]), Position(50, 50))
    sim.world.spawn(Box(80, 40, "red", layer=layer), Clickable(), Position(50, 50))
    sim.click(50, 50)
    assert heard == [taker]


def test_a_buttons_text_does_not_lift_its_box_over_another(sandbox):
    sim = sandbox()
    sim.world.spawn(Box(60, 30, "red"), Text("A"), Clickable(), Position(50, 50))
    small = sim.world.spawn(Box(10, 10, "blue"), Clickable(), Position(72, 50))
    sim.step(pointer=(72, 50))
    assert sim.world.get(small, Clickable).hovered


def test_a_gliding_thing_can_be_dragged_and_remembers_where_it_was_going(sandbox):
    sim = sandbox()
    card = sim.world.spawn(Box(30, 30, "red"), Draggable(), Position(20, 20))
    tween(sim.world, card, Position, x=80, ticks=600)
    sim.drag((20, 20), (20, 70))
    sim.step(ticks=60)
    at = sim.world.get(card, Position)
    assert (round(at.x), at.y, sim.world.get(card, Draggable).origin) == (20, 70, (80, 20))


def test_moving_a_child_by_itself_is_refused(sandbox):
    sim = sandbox()
    child = sim.world.spawn(ChildOf(sim.world.spawn(Position(50, 50))), Box(20, 20, "red"), Draggable())
    with pytest.raises(PlayfieldError, match="ChildOf"):
        tween(sim.world, child, Position, x=0, ticks=5)
    with pytest.raises(PlayfieldError, match="cannot be dragged"):
        sim.drag((50, 50), (70, 70))


def test_a_child_follows_a_parent_that_is_placed_later(sandbox):
    sim = sandbox()
    child = sim.world.spawn(ChildOf(parent := sim.world.spawn(), 5, 0))
    sim.world.add(parent, Position(10, 10))
    sim.step()
    assert sim.world.get(child, Position) == Position(15, 10)


def test_a_tween_keeps_within_a_fields_limits_and_counts_in_whole_numbers(sandbox):
    sim = sandbox()
    thing = sim.world.spawn(GridCell(1, 1), Walker(1), Collider(40, 4), Text(0))
    tween(sim.world, thing, Walker, speed=0, ticks=20, ease="back")
    tween(sim.world, thing, Collider, width=1, ticks=20, ease="back")
    tween(sim.world, thing, Text, text=100, ticks=7)
    for _ in range(20):
        sim.step()
        assert sim.world.get(thing, Collider).width >= 0 <= sim.world.get(thing, Walker).speed
        assert isinstance(sim.world.get(thing, Text).text, int)


def test_each_entity_can_have_its_own_effect_which_goes_with_it(sandbox):
    world = (sim := sandbox()).world
    one, other = world.spawn(), world.spawn()
    slow = start_effect(world, "slow", 9, on=one)
    assert start_effect(world, "slow", 9, on=other) != slow == active_effect(world, "slow", on=one)
    world.despawn(one)
    sim.step()
    assert not world.alive(slow)
    assert active_effect(world, "slow", on=other)


def test_damage_does_not_take_an_amount(sandbox):
    world = sandbox().world
    with pytest.raises(PlayfieldError, match="give damage hits="):
        damage(world, world.spawn(), 3)


def test_the_pointer_has_a_cell():
    assert Grid(9, 9, 8, 8).cell_at((17.5, 5)) == GridCell(2, 0)
