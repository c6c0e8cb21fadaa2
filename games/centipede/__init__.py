"""Centipede: shoot the centipede as it winds down through the mushrooms."""

from dataclasses import replace
from importlib.resources import files

from engine import Binding, Flow, Game, Grid, Level, Mode, Plugin, read_levels
from games.centipede import (
    bot,
    classic,
    combo,
    crawling,
    crew,
    fanfare,
    flea,
    gauges,
    glade,
    gun,
    gunner,
    heat,
    hopping,
    marching,
    missile,
    mushroom,
    power_up,
    powers,
    rush,
    scorpion,
    segment,
    spider,
    tactician,
    team,
    turns,
    volley,
    waves,
    winding,
)
from games.centipede.crew import Fired
from games.centipede.flea import Flea
from games.centipede.missile import Missile, Shootable, Shot
from games.centipede.mushroom import Mushroom, Poisoned
from games.centipede.power_up import PowerUp, power
from games.centipede.scorpion import Scorpion
from games.centipede.segment import SegmentState
from games.centipede.settings import ArcadeSettings, ClassicSettings, RushSettings, TeamSettings, TurnSettings
from games.centipede.spider import Spider
from games.centipede.turns import Step

__all__ = [
    "Fired",
    "Flea",
    "Missile",
    "Mushroom",
    "Poisoned",
    "PowerUp",
    "Scorpion",
    "SegmentState",
    "Shootable",
    "Shot",
    "Spider",
    "Step",
    "game",
    "power",
]

ASSETS = files("assets") / "centipede"

art = Plugin("art").assets(ASSETS)

BUGS = [segment.plugin, spider.plugin, flea.plugin, scorpion.plugin]
CAST = [art, gun.plugin, missile.plugin, mushroom.plugin, *BUGS, fanfare.plugin]
REAL_TIME = [*CAST, heat.plugin, missile.realtime, spider.realtime, flea.realtime, scorpion.realtime, fanfare.realtime]
BINDINGS = [
    Binding("up", "up w", "Move"),
    Binding("left", "left a", "Move"),
    Binding("down", "down s", "Move"),
    Binding("right", "right d", "Move"),
    Binding("fire", "space click", "Fire"),
]
AXES = [("left", "right"), ("up", "down"), ("fire",)]

ARCADE = Mode(
    "arcade",
    summary="The 1981 rules: three lives, and wave after wave.",
    instructions="Shoot every segment. Each hit splits the centipede and leaves a mushroom. "
    "Spiders pay most up close, fleas take two hits, and scorpions poison mushrooms. Hold fire to keep firing.",
    plugins=[*REAL_TIME, gun.gliding, gun.extra_lives, winding.plugin, waves.plugin, mushroom.restoration],
    opening=[gun.arrival, mushroom.scatter, waves.opening],
    settings=ArcadeSettings,
    grid=Grid(30, 30, 8, 8),
    flow=Flow(lives=3, dying=72, cleared=64, endless=True, seamless=True),
    levels=[Level()] * waves.ROUND,
    needs=["player"],
    bindings=BINDINGS,
    axes=AXES,
    pointer="Move",
    bot=bot.play_arcade,
    level_noun="Wave",
    life_sprite="gun",
)

CLASSIC = Mode(
    "classic",
    summary="One centipede, one life.",
    instructions="Shoot all twelve segments before one touches you. Each press fires one missile. "
    "A segment is worth 5 points and a mushroom 1.",
    plugins=[*REAL_TIME, gun.stepping, marching.plugin, classic.plugin],
    opening=[gun.arrival, mushroom.scatter, marching.opening],
    settings=ClassicSettings,
    grid=Grid(25, 32, 16, 16),
    needs=["player"],
    tick_rate=40,
    bindings=BINDINGS,
    axes=AXES,
    pointer="Move",
    bot=bot.play_classic,
    zoom=2,
    level_noun="Centipede",
    status_below=True,
)

TURNS = Mode(
    "turns",
    summary="One key, one turn. Nothing moves until you do.",
    instructions="Shoot every bug. Each press is a turn: bugs move one cell and missiles three, so aim ahead.",
    # The plugins' order settles the end of a turn: first missiles fly, then bugs act on whatever shares their cell, and
    # last the gun is checked for bugs.
    plugins=[
        *CAST,
        turns.plugin,
        volley.plugin,
        crawling.plugin,
        mushroom.turns,
        scorpion.turns,
        spider.turns,
        flea.turns,
        hopping.plugin,
        fanfare.turns,
    ],
    opening=[gun.arrival, mushroom.scatter, crawling.opening, spider.opening, scorpion.opening],
    settings=TurnSettings,
    grid=Grid(39, 21, 8, 8),
    needs=["player"],
    turn_based=True,
    tick_rate=8,
    bindings=[
        Binding("left", "left z", "Move"),
        Binding("right", "right /", "Move"),
        Binding("fire", "s", "Fire"),
        Binding("left fire", "x", "Move and fire"),
        Binding("right fire", ".", "Move and fire"),
        Binding("advance fire", "o", "Move on and fire"),
        Binding("jump", "j", "Jump 5 cells on"),
        Binding("jump fire", "u", "Jump and fire"),
        Binding("wait", "space", "Wait"),
    ],
    bot=tactician.play_turns,
    glide=0.1,
)

RUSH = Mode(
    "rush",
    summary="One life, power-ups, and a pace that keeps rising.",
    instructions="You have one life, and the waves only get faster. Quick kills raise your multiplier. Shoot spiders "
    "for power-ups: Rapid, Triple, Pierce, Blast, Shield, Frost (slows bugs) and Gold (lifts the multiplier).",
    # The rush sets a wave's speeds before the waves' plugin picks the wave.
    plugins=[
        *REAL_TIME,
        gun.gliding,
        winding.plugin,
        rush.plugin,
        waves.plugin,
        crew.plugin,
        combo.plugin,
        power_up.plugin,
        *powers.POWERS,
        glade.plugin,
        gauges.plugin,
    ],
    opening=[gun.arrival, mushroom.scatter, waves.opening, rush.opening],
    settings=RushSettings,
    grid=ARCADE.grid,
    flow=Flow(endless=True, seamless=True),
    needs=["player"],
    bindings=BINDINGS,
    axes=AXES,
    pointer="Move",
    bot=gunner.play_rush,
    background=glade.NIGHT,
    music="undergrowth",
    level_noun="Wave",
)

TEAM = replace(
    RUSH,
    name="team",
    summary="A rush for two, with one score.",
    instructions="Two guns share the score, the multiplier and every power-up that a shot spider drops. If your "
    "partner falls, shoot a spider and catch its heart. The game ends when both are down.",
    plugins=[*RUSH.plugins, team.plugin],
    opening=[*RUSH.opening, team.opening],
    settings=TeamSettings,
    players=2,
    score="shared",
    bindings=[
        *(Binding(way, way, "Move") for way in ("up", "left", "down", "right")),
        Binding("fire", "space / click", "Fire"),
        Binding("2:up", "w", "Move"),
        Binding("2:left", "a", "Move"),
        Binding("2:down", "s", "Move"),
        Binding("2:right", "d", "Move"),
        Binding("2:fire", "f tab", "Fire"),
    ],
)

game = Game(
    "centipede",
    summary="Shoot the centipede as it winds down through the mushrooms.",
    modes=[ARCADE, CLASSIC, TURNS, RUSH, TEAM],
    music="undergrowth",
    first_mode="rush",
    challenges=read_levels(ASSETS / "challenges"),
    creature_template=ASSETS / "new_creature",
    mod_templates={"power": ASSETS / "new_power"},
    featured=True,
)
