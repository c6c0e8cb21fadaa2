"""Karts: a cup of three races, for up to four. It shows turned colliders, Tiled shapes and a view for each player."""

import engine as pf

from . import art, cup, dashboard, items, kart, minimap, race, track
from .bot import Rivals, bot

KEYS = {
    1: {"left": "left", "right": "right", "brake": "down", "item": "up space"},
    2: {"left": "a", "right": "d", "brake": "s", "item": "w"},
    3: {"left": "j", "right": "l", "brake": "k", "item": "i"},
    4: {"left": "f", "right": "h", "brake": "g", "item": "t"},
}
HELP = {"left": "Steer", "right": "Steer", "brake": "Brake", "item": "Use item"}

CUP = pf.Mode(
    "cup",
    instructions="Your kart speeds up by itself. Hold a long turn until it sparks, and let go for a boost. "
    "Boxes hold a turbo, a puck or oil. Friends who join on this screen see the whole track.",
    plugins=[each.plugin for each in (track, kart, items, race, cup, art, minimap, dashboard)],
    settings=Rivals,
    grid=pf.Grid(*art.SHARED_VIEW, art.CELL, art.CELL),
    levels=pf.read_levels("tracks"),
    level_noun="Track",
    players=len(kart.PLAYERS),
    view=art.OWN_VIEW,
    own_views=True,
    shared_view=art.SHARED_VIEW,
    bindings=[
        pf.Binding(action if player == 1 else f"{player}:{action}", keys, HELP[action])
        for player, own in KEYS.items()
        for action, keys in own.items()
    ],
    axes=[("left", "right"), ("brake",), ("item",)],
    bot=bot,
    music="flat out",
)
game = pf.Game("karts", summary="Three races for a cup, against friends or bots.", modes=[CUP])

__all__ = ["game"]
