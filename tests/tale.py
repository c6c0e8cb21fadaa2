"""A small game with rooms, overlays, a font and a saved resource, which tests write to a folder."""

import shutil
from importlib.util import find_spec
from pathlib import Path

FONTS = Path(find_spec("arcade").origin).parent / "resources" / "system" / "fonts" / "ttf"
SERIF, PIXEL = FONTS / "Liberation" / "Liberation_Serif_Italic.ttf", FONTS / "Kenney" / "Kenney_Pixel.ttf"

TALE = """
from dataclasses import dataclass
from pathlib import Path
from engine import *

plugin = Plugin("tale")
plugin.font("serif", ttf="serif.ttf", size=14)
plugin.sprite("hero", glyph="@", colour="lime", pixels="####")
plugin.prefab("hero", Sprite("hero", Layer.PLAYER), Player(), GridCell())
plugin.prefab("rock", Sprite("hero", tint="red"), GridCell(), Lasts.LEVEL)
plugin.symbol("@", "hero")
plugin.symbol("#", "rock")

@dataclass
class Purse:
    gold: int = 0

plugin.saved(Purse())

@plugin.on(RoomEntered)
def arrive(world, event):
    world[Purse].gold += 1
    if event.name == "hall" and event.first:
        world.spawn(ChildOf(world.first(Player), 0, -6), Position(), Disc(2))
        world.spawn(Position(90, 10), Box(30, 6, "blue"), Parallax(0.5, 0.5), Clickable())
    if event.name == "vault":
        Path(__file__).with_name("vault.txt").read_text("utf-8")

@plugin.system(Phase.THINK)
def act(world):
    if "go" in world[Controls].pressed:
        world.single(Player, GridCell).col += 8
    if "talk" in world[Controls].pressed:
        open_overlay(world, "talk")
    if "down" in world[Controls].pressed:
        enter_room(world, "cave")

@plugin.on(OverlayOpened)
def talk(world, _):
    panel = world.spawn(Position(80, 40), Box(150, 70, "navy"), OnScreen())
    words = Text("Which way, fjörd-finder? Ω", font="serif", width=100)
    world.spawn(Position(), words, OnScreen(), ChildOf(panel, 0, -14))
    world.spawn(Position(80, 80), Menu(["Stay", "Cave"], font="serif"), OnScreen())
    tween(world, panel, Position, y=48, ticks=8)

@plugin.on(Chosen)
def answer(world, event):
    close_overlay(world)
    if event.option == "Cave":
        enter_room(world, "cave")

def room(name, row):
    return Level(name, rows=["." * 30] * 3 + [row.ljust(30, ".")] + ["." * 30] * 8)

rooms = [room("hall", "......@.#"), room("cave", "..#.#"), room("vault", "#")]
keys = [Binding("go", "right", "Go"), Binding("talk", "t", "Talk"), Binding("down", "down", "Go down")]
mode = Mode("only", plugins=[plugin], grid=Grid(30, 12, 8, 8), view=(20, 12), rooms=rooms, needs=["hero"],
            bindings=keys, flow=Flow(ready=0), status_line=False, bot=lambda world: Input())
game = Game("tale", title="Tom's Tale", icon="hero", menu=False, modes=[mode])
"""


def write_tale(folder, source=TALE):
    shutil.copy(SERIF, folder / "serif.ttf")
    (folder / "vault.txt").write_text("Gold", "utf-8")
    (folder / "tale.py").write_text(source, "utf-8")
    return folder / "tale.py"
