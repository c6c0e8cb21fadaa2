"""What must be true of each game after every tick, through public names only."""

from itertools import pairwise
from math import hypot, isfinite

from engine import Body, Collider, Deadly, GridCell, Player, Position, Solid, Velocity, overlapping
from games.bricks import Brick
from games.maze import Monster
from games.snake import Body as Segment


def place(sim, entity):
    at = sim.world.get(entity, Position)
    assert isfinite(at.x + at.y)
    return at


def distinct(cells):
    return len(set(cells)) == len(cells)


def centipede(sim):
    cols, rows = sim.setup.mode.grid.cols, sim.setup.mode.grid.rows
    mode, segments, mushrooms = sim.setup.mode.name.replace("team", "rush"), sim.cells("segment"), sim.cells("mushroom")
    for col, row in segments:
        assert 0 <= row < rows, "a segment is off the playfield"
        doors = {"arcade": [rows - 8], "rush": [*range(2, 14, 2), rows - 8]}.get(mode, [])
        assert 0 <= col < cols or row in doors, "a segment is beside the playfield"
    assert distinct(mushrooms), "two mushrooms share a cell"
    assert all(0 <= col < cols and 0 <= row < rows - 1 for col, row in mushrooms), "a mushroom is out of place"
    guns = sim.cells("player")
    assert 1 <= len(guns) <= sim.setup.mode.players
    for col, row in guns:
        assert 0 <= col < cols
        assert rows - {"arcade": 6, "rush": 6, "classic": 4, "turns": 1}[mode] <= row < rows
    assert len(sim.find("flea")) <= 1
    if mode != "turns":
        assert max(len(sim.find("spider")), len(sim.find("scorpion"))) <= 1
        assert len(segments) <= (48 if mode == "rush" else 12)
    if mode == "rush":
        assert all(-1 <= col <= cols and row < rows for col, row in sim.cells("power_up")), "a power-up is out of reach"
    if mode == "arcade":
        assert len(sim.find("missile")) <= 1
        assert sim.lives <= 7


def snake(sim):
    world, (cols, rows) = sim.world, (side // 16 for side in sim.size)
    chains = {player.number: [] for _, (player,) in world.query(Player)}
    for _, (body, cell) in world.query(Segment, GridCell):
        chains[body.player].append(cell.pair)
    for _, (player, cell) in world.query(Player, GridCell):
        chains[player.number].append(cell.pair)
    snakes = [cell for chain in chains.values() for cell in chain]
    lying = [cell for name in ("apple", "bonus", "toadstool") if name in world.prefabs for cell in sim.cells(name)]
    assert distinct(snakes + lying), "a snake is on a snake, or an apple is on something"
    for _, (_, cell) in world.query(Deadly, GridCell, without=(Segment,)):
        assert cell.pair not in snakes, "a snake is in something deadly"
    exits = {cell for name in ("burrow", "ripple") if name in world.prefabs for cell in sim.cells(name)}
    for (col, row), (next_col, next_row) in (pair for chain in chains.values() for pair in pairwise(chain)):
        step = abs(col - next_col), abs(row - next_row)
        assert step in ((1, 0), (0, 1), (cols - 1, 0), (0, rows - 1)) or (next_col, next_row) in exits, "a snake is cut"


def bricks(sim):
    world, (width, _) = sim.world, sim.size
    (paddle,), slowest = sim.find("paddle"), 1.6 if sim.setup.mode.name == "pickups" else 2
    assert abs(place(sim, paddle).x - width / 2) <= (width - world.get(paddle, Collider).width) / 2
    for ball in sim.find("ball"):
        at, velocity = place(sim, ball), world.get(ball, Velocity)
        assert min(at.x, at.y, width - at.x) >= 3 - 1e-6, "a ball is outside an edge"
        assert slowest < hypot(velocity.x, velocity.y) < 20, "a ball's speed has drifted"
        assert abs(velocity.y) >= 0.2588 * hypot(velocity.x, velocity.y), "a ball is almost level"
        for _, (_, _, brick) in world.query(Brick, Solid, Position):
            assert abs(brick.x - at.x) > 19 - 1e-6 or abs(brick.y - at.y) > 11 - 1e-6, "a ball is inside a brick"


def maze(sim):
    monsters = [(at.x // 16, at.y // 16) for _, (_, at) in sim.world.query(Monster, Position)]
    crates, water, player = sim.cells("crate"), sim.cells("water"), sim.cells("player")
    fixed = {*sim.cells("wall"), *sim.cells("lock")}
    walls = fixed.union(crates)
    assert distinct(monsters), "two monsters share a tile"
    assert distinct(crates), "two crates share a tile"
    assert fixed.union(water).isdisjoint(crates), "a crate is in a wall, a lock or water"
    assert walls.union(sim.cells("safe_zone"), water).isdisjoint(monsters), "a monster is where none may go"
    assert walls.isdisjoint(player), "the player is in a wall"
    assert all(0 <= col * 16 < sim.size[0] and 0 <= row * 16 < sim.size[1] for col, row in monsters + player)
    assert (player[0] in monsters + water) == (sim.status == "lost"), "a touch and a loss do not go together"


def any_game(sim):
    world = sim.world
    for player, _ in world.query(Player, Position):
        assert -16 <= place(sim, player).x <= sim.size[0] + 16, "a player is off the playfield"
    for body, (_, at, size) in world.query(Body, Position, Collider):
        around = set(overlapping(world, at, size, Solid)) - {body}
        assert all(world.get(solid, Solid).platform for solid in around), "a body is inside a solid"


BY_GAME = {check.__name__: check for check in (centipede, snake, bricks, maze)}
