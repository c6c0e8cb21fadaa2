"""Playfield: a deterministic 2-D game engine. These are its public names; docs/reference.md explains them."""

from engine.ecs import EVERY_STAGE, Clock, Entity, Phase, Stage, World
from engine.errors import PlayfieldError
from engine.game.bindings import Binding
from engine.game.game import Game, Mode
from engine.game.levels import Level, MapPlaced, Solution, map_error, read_levels
from engine.game.settings import setting
from engine.plugin import Plugin
from engine.render.frame import Frame
from engine.sim.simulation import Simulation, start
from engine.space.arithmetic import clamp, sign
from engine.space.grid import Area, Cell, Grid, GridCell, Heading
from engine.space.position import Held, Position, Static, Velocity
from engine.space.shapes import Collider
from engine.systems.animation import Animated
from engine.systems.bouncing import Bounced, Bouncy
from engine.systems.cells import count_in_rows, found_at, is_open, occupants, open_cells, take_step
from engine.systems.collision import Collided
from engine.systems.controls import Controls, Input
from engine.systems.cues import play_sound, shake, show_burst, show_effect, show_sparks, show_text
from engine.systems.damage import Damaged, Deadly, Destroyed, Health, Player, damage
from engine.systems.leaving import Fleeting
from engine.systems.movement import GridAligned
from engine.systems.outcome import (
    Died,
    Flow,
    GameEnded,
    GameStarted,
    Lasts,
    LevelCleared,
    LevelStarted,
    LifeStarted,
    Progress,
    Target,
    clear_level,
    lose_life,
)
from engine.systems.probes import Hit, cast, clearance, overlapping, slide
from engine.systems.scoring import Bounty, Score, Scored, award
from engine.systems.solids import Solid
from engine.systems.sprites import Layer, Palette, Sprite
from engine.systems.timers import Timer

__all__ = [
    "EVERY_STAGE",
    "Animated",
    "Area",
    "Binding",
    "Bounced",
    "Bouncy",
    "Bounty",
    "Cell",
    "Clock",
    "Collided",
    "Collider",
    "Controls",
    "Damaged",
    "Deadly",
    "Destroyed",
    "Died",
    "Entity",
    "Fleeting",
    "Flow",
    "Frame",
    "Game",
    "GameEnded",
    "GameStarted",
    "Grid",
    "GridAligned",
    "GridCell",
    "Heading",
    "Health",
    "Held",
    "Hit",
    "Input",
    "Lasts",
    "Layer",
    "Level",
    "LevelCleared",
    "LevelStarted",
    "LifeStarted",
    "MapPlaced",
    "Mode",
    "Palette",
    "Phase",
    "Player",
    "PlayfieldError",
    "Plugin",
    "Position",
    "Progress",
    "Score",
    "Scored",
    "Simulation",
    "Solid",
    "Solution",
    "Sprite",
    "Stage",
    "Static",
    "Target",
    "Timer",
    "Velocity",
    "World",
    "award",
    "cast",
    "clamp",
    "clear_level",
    "clearance",
    "count_in_rows",
    "damage",
    "found_at",
    "is_open",
    "lose_life",
    "map_error",
    "occupants",
    "open_cells",
    "overlapping",
    "play_sound",
    "read_levels",
    "setting",
    "shake",
    "show_burst",
    "show_effect",
    "show_sparks",
    "show_text",
    "sign",
    "slide",
    "start",
    "take_step",
]
