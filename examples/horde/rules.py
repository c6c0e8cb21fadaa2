"""Horde: keep a small submarine whole until its ship comes back. Each feature is a plugin in a file of its own.

sea.py        the playfield, and the scenery that scrolls by at several depths
sub.py        steering, dashing and taking hits
gun.py        aiming by stick, by mouse or by itself
creatures.py  what chases the sub
waves.py      when the creatures come, and the end
upgrades.py   pearls, and the choice that they buy
gadgets.py    drones and sonar
power_ups.py  crates, and their timed effects
dock.py       the choice of sub, and the logbook that unlocks more
pages.py      the panel that both choices are shown on
hud.py        the bars and the clock
"""

import engine as pf

from . import creatures, dock, gadgets, gun, hud, power_ups, sea, sub, upgrades, waves
from .bot import bot

FEATURES = (sea, sub, gun, creatures, waves, upgrades, gadgets, power_ups, dock, hud)

DIVE = pf.Mode(
    "dive",
    instructions="Hold out until the ship comes back. Pearls buy upgrades. The gun fires by itself, "
    "at the nearest creature unless you aim.",
    plugins=[feature.plugin for feature in FEATURES],
    settings=waves.Settings,
    grid=sea.SEA,
    view=sea.VIEW,
    flow=pf.Flow(lives=1, ready=0, dying=90),
    sticks=["move", "aim"],
    pointer="Aim",
    bindings=[pf.Binding("dash", "space rightclick", "Dash"), pf.Binding("hold_aim", "click", "Keep aiming")],
    bot=bot,
    background="#0a2238",
    music="undertow",
    status_line=False,
    rewind=False,
)
game = pf.Game("horde", summary="One small submarine, and every fish in the sea.", icon="minnow", modes=[DIVE])
