"""Playfield: a deterministic 2-D game engine. These are its public names; docs/reference.md explains them."""

from engine.ecs import EVERY_STAGE, Clock, Entity, Phase, Stage, World
from engine.errors import PlayfieldError
from engine.play.frame import Frame
from engine.play.game import Game, Mode
from engine.play.keys import Binding
from engine.play.levels import Level, MapPlaced, Solution, map_error, read_levels
from engine.play.plugin import Plugin
from engine.play.settings import setting
from engine.play.simulation import Simulation, start
from engine.systems.animation import Animated, Layer, Palette, Sprite
from engine.systems.bouncing import Bounced, Bouncy, Solid
from engine.systems.collision import Collided
from engine.systems.controls import Controls, Input
from engine.systems.cues import play_sound, shake, show_effect, show_sparks, show_text
from engine.systems.damage import Damaged, Deadly, Destroyed, Health, Player, damage
from engine.systems.flow import (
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
from engine.systems.grid import count_in_rows, found_at, occupants
from engine.systems.movement import Fleeting, GridAligned
from engine.systems.probing import clearance, overlapping, slide
from engine.systems.scoring import Bounty, Score, Scored, award
from engine.systems.space import (
    Area,
    Cell,
    Collider,
    Grid,
    GridCell,
    Heading,
    Held,
    Position,
    Static,
    Velocity,
    clamp,
    sign,
)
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
    "clamp",
    "clear_level",
    "clearance",
    "count_in_rows",
    "damage",
    "found_at",
    "lose_life",
    "map_error",
    "occupants",
    "overlapping",
    "play_sound",
    "read_levels",
    "setting",
    "shake",
    "show_effect",
    "show_sparks",
    "show_text",
    "sign",
    "slide",
    "start",
]
