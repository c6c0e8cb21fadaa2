"""The rules that games share, a file for each, and the order in which all the engine's plugins run."""

from engine.graphics import animation, extents, sprites
from engine.input import controls
from engine.physics import bodies, body_moves, bounces, collision, placement, separation, solids, walkers, wraparound
from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.systems import (
    camera,
    conflicts,
    damage,
    fleeting,
    movement,
    music,
    outcome,
    overlays,
    parents,
    score,
    timed_effects,
    timers,
    tweens,
)
from engine.ui import menus, pointer

_defaults = Plugin("engine defaults")
_defaults.resource(
    Grid(30, 30, 8, 8),
    camera.Camera(),
    music.Music(),
    controls.Controls(),
    sprites.Palette(),
    extents.Zoom(),
    outcome.Flow(),
    outcome.Progress(),
    score.Score(),
)

# A game's own plugins go between these. So in each phase a game sees what the engine has moved or found,
# and acts before the engine judges.
OPENING = (
    _defaults,
    conflicts.plugin,
    placement.plugin,
    overlays.plugin,
    parents.opening,
    collision.plugin,
    menus.plugin,
    pointer.plugin,
    animation.plugin,
    timers.plugin,
    timed_effects.plugin,
    movement.plugin,
    tweens.plugin,
    separation.plugin,
    fleeting.plugin,
    damage.plugin,
    score.plugin,
)
CLOSING = (
    solids.plugin,
    walkers.plugin,
    bounces.solids_plugin,
    bodies.plugin,
    body_moves.plugin,
    bounces.plugin,
    wraparound.plugin,
    outcome.plugin,
)
LAST = (parents.closing,)  # after any change of room
