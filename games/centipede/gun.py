"""The player's gun. It glides, or in classic mode steps from cell to cell. For turns mode, see hopping.py."""

from engine import (
    Collider,
    Controls,
    Died,
    Grid,
    GridCell,
    Heading,
    Layer,
    LifeStarted,
    Phase,
    Player,
    Plugin,
    Position,
    Progress,
    Scored,
    Sprite,
    Velocity,
    World,
    clamp,
    play_sound,
    show_burst,
    show_text,
    sign,
    slide,
    take_step,
)
from games.centipede.field import row_at, y_at
from games.centipede.missile import Missile, launch
from games.centipede.mushroom import Mushroom
from games.centipede.settings import ArcadeSettings, ClassicSettings

plugin = Plugin("gun")
arrival = Plugin("gun arrival")
gliding = Plugin("gliding gun")
stepping = Plugin("stepping gun")
extra_lives = Plugin("extra lives")

GLIDING_ROWS = 6
ROAMING_ROWS = 4
POINTER_SPEED = 4
KEY_SPEED = 3
KEY_ACCELERATION = 0.5
MOST_LIVES = 7  # the life in play and six spare

plugin.prefab("player", Player(), Sprite("gun", Layer.PLAYER), GridCell())
plugin.symbol("A", "player")
gliding.amend("player", Velocity(), Collider(6, 6))
stepping.amend("player", Velocity(), Collider(12, 12))
plugin.describe("player", "Your gun. The touch of any bug destroys it.", group="You")


@arrival.on(LifeStarted)
def place_gun(world: World, _: LifeStarted) -> None:
    grid = world[Grid]
    world.spawn("player", GridCell(grid.cols // 2, grid.rows - 1))


@plugin.on(Died)
def wreck_gun(world: World, _: Died) -> None:
    for _gun, (_player, sprite, position) in world.query(Player, Sprite, Position):
        sprite.name = "wreck"
        show_burst(world, "explosion", position, sound="death")


@gliding.system(Phase.INPUT)
def glide(world: World) -> None:
    grid = world[Grid]
    for _, (player, at, velocity, size) in world.query(Player, Position, Velocity, Collider):
        controls = world[Controls].of(player.number)
        keys = controls.axis("left", "right"), controls.axis("up", "down")
        if controls.pointer and controls.pointer_used_last and not any(keys):
            dx = clamp(controls.pointer[0] - at.x, -POINTER_SPEED, POINTER_SPEED)
            dy = clamp(controls.pointer[1] - at.y, -POINTER_SPEED, POINTER_SPEED)
        else:
            dx, dy = _accelerate(velocity.x, keys[0]), _accelerate(velocity.y, keys[1])
        margin = grid.cell_width / 2
        dx = clamp(at.x + dx, margin, grid.width - margin) - at.x
        dy = clamp(at.y + dy, min(y_at(grid, GLIDING_ROWS), at.y), y_at(grid, 1)) - at.y
        velocity.x, velocity.y = slide(world, at, size, dx, dy, Mushroom) if dx or dy else (0.0, 0.0)


def _accelerate(speed: float, way: int) -> float:
    """Letting go, or turning back, stops the gun at once."""
    return way * clamp(speed * way + KEY_ACCELERATION, KEY_ACCELERATION, KEY_SPEED)


@gliding.system(Phase.INPUT)
def fire_while_held(world: World) -> None:
    if "fire" in world[Controls].held and not world.count(Missile):
        for _, (_, at, velocity) in world.query(Player, Position, Velocity):
            launch(world, Position(at.x + velocity.x, at.y + velocity.y))


@stepping.system(Phase.INPUT)
def step(world: World) -> None:
    grid, controls = world[Grid], world[Controls]
    top = row_at(grid, ROAMING_ROWS if world[ClassicSettings].roam else 1)
    for gun, (_, cell) in world.query(Player, GridCell):
        for heading in _wanted_steps(grid, controls, cell):
            if heading is not Heading.UP or cell.row > top:
                take_step(world, gun, heading, Mushroom)


def _wanted_steps(grid: Grid, controls: Controls, cell: GridCell) -> list[Heading]:
    ways = {way.action: way for way in Heading}
    if controls.pointer and controls.pointer_used_last and ways.keys().isdisjoint(controls.held):
        goal = grid.cell_at(Position(*controls.pointer))
        offsets = (sign(goal.col - cell.col), 0), (0, sign(goal.row - cell.row))
        return [Heading(offset) for offset in offsets if any(offset)]
    repeats = [each for each in ways if each not in controls.pressed and controls.repeats(each, delay=7, every=2)]
    return [ways[action] for action in (*controls.pressed, *repeats) if action in ways]


@stepping.system(Phase.INPUT)
def fire_on_each_press(world: World) -> None:
    for _ in range(world[Controls].pressed.count("fire")):
        if not (world[ClassicSettings].one_missile and world.count(Missile)):
            for _gun, (_player, at) in world.query(Player, Position):
                launch(world, at)


@extra_lives.on(Scored)
def grant_extra_life(world: World, scored: Scored) -> None:
    progress, every = world[Progress], world[ArcadeSettings].extra_life_every
    earned = scored.total // every - (scored.total - scored.points) // every
    if earned > 0 and progress.lives < MOST_LIVES:
        progress.lives = min(progress.lives + earned, MOST_LIVES)
        show_text(world, "Extra life!", Position(world[Grid].width / 2, y_at(world[Grid], 8)), seconds=1.5)
        play_sound(world, "extra_life")
