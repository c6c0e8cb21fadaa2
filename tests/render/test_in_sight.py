"""In every mode and view, the player and the targets can be seen."""

from dataclasses import replace

import pytest
from PIL import ImageChops

import engine
from engine import Player, Target
from engine.loader.discovery import installed_games
from engine.render.compose import compose
from engine.render.raster.image import render
from engine.render.view import View

MODES = [(game.name, mode.name) for game in installed_games() for mode in game.modes]


@pytest.mark.parametrize("tilted", [False, True], ids=["flat", "3-D"])
@pytest.mark.parametrize(("game", "mode"), MODES)
def test_the_picture_changes_without_the_player_or_without_the_targets(game, mode, tilted):
    sim = engine.start(game, mode, seed=1)
    sim.autoplay(1 if sim.setup.mode.turn_based else 40)
    frame = replace(sim.frame(), message=())

    def picture(without=()):
        things = frame.things.picked(at for at, entity in enumerate(frame.things.entities) if entity not in without)
        return render(compose(View(replace(frame, things=things)), 400, 320, tilted=tilted))

    whole, drawn = picture(), set(frame.things.entities)
    groups = [[entity for entity, _ in sim.world.query(kind)] for kind in (Player, Target)]
    groups += map(sim.find, sim.setup.mode.goals)
    groups = [group for each in groups if (group := drawn.intersection(each))]
    assert groups
    for group in groups:
        changed = ImageChops.difference(whole, picture(group)).convert("L").histogram()
        assert sum(changed[8:]) >= 6 * len(group)
