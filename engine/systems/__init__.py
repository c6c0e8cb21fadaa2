"""What games share: one file for each concern, with its components, events and systems."""

from engine.systems import animation, bouncing, collision, damage, flow, grid, movement, scoring, timers

# A game's own plugins go between these. So in each phase it sees what the engine has moved or found,
# and has its say before the engine judges.
OPENING = (timers.plugin, movement.plugin, grid.plugin, collision.plugin, damage.plugin, scoring.plugin)
CLOSING = (bouncing.plugin, flow.plugin, animation.plugin)
