"""The Last Light: an adventure in eight rooms. story.py has its words, and the folder `rooms` its maps."""

import engine as pf

from . import bag, bells, foes, hero, hud, loot, pack, places, queen, stones, sword, talk, title
from .bot import bot

__all__ = ["game"]

FEATURES = (pack, places, hero, sword, talk, loot, foes, bells, stones, queen, hud, bag, title)

ADVENTURE = pf.Mode(
    "adventure",
    instructions="Bring the flame back to the lighthouse.",
    plugins=[pf.Plugin("assets").assets("."), *(feature.plugin for feature in FEATURES)],
    grid=places.GRID,
    rooms=pf.read_levels("rooms"),
    flow=pf.Flow(dying=80),
    score="hidden",
    status_line=False,
    rewind=False,
    sticks=["walk"],
    bindings=[pf.Binding("act", "space x", "Talk, or swing the sword"), pf.Binding("bag", "i tab", "Open the bag")],
    bot=bot,
)
game = pf.Game("quest", title="The Last Light", summary="An adventure.", modes=[ADVENTURE], icon="flame", menu=False)
