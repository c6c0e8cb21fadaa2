"""After a loss, a ring and two arrows mark what caught the player."""

from engine import Died, Grid, Layer, Player, Plugin, Position, Sprite, World

plugin = Plugin("killer")


@plugin.on(Died)
def mark_killer(world: World, _: Died) -> None:
    """The killer is on the player's tile. A terminal has no room for the ring, so the arrows stand beside that tile."""
    at, tile = world.single(Player, Position), world[Grid].cell_width
    world.spawn(Sprite("killer_ring", Layer.TOP), at)
    for side in (-1, 1):
        world.spawn(Sprite("killer_arrow", Layer.TOP, mirrored=side > 0), Position(at.x + side * tile, at.y))
