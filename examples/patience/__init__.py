"""Klondike patience, by mouse, finger or keys. klondike.py has the rules, and mouse.py the dragging."""

import engine as pf

from . import buttons, deal, keys, layout, mouse, records, victory
from .bot import bot

__all__ = ["game"]

assets = pf.Plugin("assets").assets(".")

KLONDIKE = pf.Mode(
    "klondike",
    instructions="Build each suit up from its ace. In the columns, build down in alternating colours.",
    plugins=[assets, *(feature.plugin for feature in (records, deal, layout, mouse, keys, buttons, victory))],
    grid=layout.GRID,
    background="#17603f",
    score="hidden",
    status_line=False,
    rewind=False,
    pointer="Drag a card, or click it to send it",
    bindings=[
        *(pf.Binding(way, way, "Point") for way in ("left", "right", "up", "down")),
        pf.Binding("play", "space enter", "Pick up, put down"),
        pf.Binding("undo", "u backspace", "Undo"),
        pf.Binding("draw", "d", "Draw"),
        pf.Binding("hint", "h", "Hint"),
        pf.Binding("new", "n", "New deal"),
    ],
    bot=bot,
    music="parlour",
)
game = pf.Game("patience", summary="Klondike. Every deal can be won.", modes=[KLONDIKE], icon="icon", menu=False)
