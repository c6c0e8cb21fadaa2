"""What games share: one file for each concern, with its components, events and systems."""

from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.systems import (
    animation,
    bodies,
    bouncing,
    camera,
    collision,
    conflicts,
    controls,
    damage,
    leaving,
    movement,
    music,
    outcome,
    placement,
    scoring,
    solids,
    sprites,
    timers,
    walking,
    wrapping,
)

_defaults = Plugin("engine defaults")
_defaults.resource(
    Grid(30, 30, 8, 8),
    camera.Camera(),
    music.Music(),
    controls.Controls(),
    sprites.Palette(),
    outcome.Flow(),
    outcome.Progress(),
    scoring.Score(),
)

# A game's own plugins go between these. So in each phase it sees what the engine has moved or found,
# and has its say before the engine judges.
OPENING = (
    _defaults,
    conflicts.plugin,
    placement.plugin,
    collision.plugin,
    animation.plugin,
    timers.plugin,
    movement.plugin,
    leaving.plugin,
    damage.plugin,
    scoring.plugin,
)
CLOSING = (solids.plugin, walking.plugin, bodies.plugin, bouncing.plugin, wrapping.plugin, outcome.plugin)
