"""The cactus stands still."""

from engine import Deadly, GridCell, Plugin, Sprite, Static
from games.maze.monster import Monster

plugin = Plugin("cactus")

plugin.prefab("cactus", Monster(), Deadly("You walked into a cactus."), Sprite("cactus"), GridCell(), Static())
plugin.symbol("C", "cactus")
plugin.describe("cactus", "Stands still.")
