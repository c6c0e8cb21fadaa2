"""Maze: reach the flag, and touch no monster."""

from dataclasses import replace
from importlib.resources import files

from engine import Binding, Flow, Game, Grid, Mode, Plugin, read_levels
from games.maze import (
    alien,
    ball,
    bot,
    cactus,
    coin,
    crate,
    door,
    flag,
    ghost,
    goblin,
    hugger,
    killer,
    lock,
    monster,
    player,
    teleporter,
    terrain,
    tiles,
    turn,
    water,
)
from games.maze.door import Door
from games.maze.monster import Blocked, Monster
from games.maze.player import SteppedOn, Trigger, WalkedInto, move_player
from games.maze.settings import Settings
from games.maze.terrain import SafeZone, Wall
from games.maze.tiles import tile
from games.maze.turn import Turn

__all__ = [
    "Blocked",
    "Door",
    "Monster",
    "SafeZone",
    "SteppedOn",
    "Trigger",
    "Turn",
    "WalkedInto",
    "Wall",
    "game",
    "move_player",
    "tile",
]

ASSETS = files("assets") / "maze"

art = Plugin("art").assets(ASSETS)

# The order matters: the player moves, a monster on their new tile catches them, and only then does the flag count.
RULES = [turn.plugin, player.plugin, monster.plugin, flag.plugin, killer.plugin]
TILES = [terrain.plugin, coin.plugin, door.plugin, teleporter.plugin, crate.plugin, water.plugin, lock.plugin]
MONSTERS = [cactus.plugin, ghost.plugin, ball.plugin, alien.plugin, goblin.plugin, hugger.plugin]

GOAL = "Reach the flag, and touch no monster."
HINTS = (
    "Studded tiles keep monsters out, a button swaps every door, and a teleporter leads to its twin. "
    "Push crates to block monsters or to fill water. A key opens one lock."
)

TURNS = Mode(
    "turns",
    summary="The monsters move only when you do.",
    instructions=f"{GOAL} They move after each of your turns. {HINTS}",
    plugins=[art, *RULES, *TILES, *MONSTERS, tiles.plugin],
    opening=[tiles.scatter],
    settings=Settings,
    grid=Grid(20, 10, 16, 16),
    flow=Flow(checkpoints=True),
    levels=read_levels(ASSETS / "levels"),
    needs=["player"],
    turn_based=True,
    tick_rate=7,
    bindings=[
        Binding("up", "up w", "Move"),
        Binding("left", "left a", "Move"),
        Binding("down", "down s", "Move"),
        Binding("right", "right d", "Move"),
        Binding("wait", "space", "Wait"),
    ],
    axes=[("up", "left", "down", "right", "wait")],
    bot=bot.follow_solution,
    goals=["flag"],
    ground="floor",
    view=(20, 10),
    glide=0.1,
)

REALTIME = replace(
    TURNS,
    name="realtime",
    summary="The monsters wait for nobody.",
    instructions=f"{GOAL} They move three times a second, whatever you do. {HINTS}",
    plugins=[*TURNS.plugins, turn.on_the_clock],
    turn_based=False,
    tick_rate=60,
)

game = Game(
    "maze",
    summary="Outwit the monsters and reach the flag, one tile at a time.",
    modes=[TURNS, REALTIME],
    music="lantern",
    creature_template=ASSETS / "new_creature",
    mod_templates={"tile": ASSETS / "new_tile"},
)
