"""Playfield: a deterministic 2-D game engine. These are its public names; docs/reference.md explains them."""

from engine.ecs import EVERY_STAGE, Clock, Entity, Phase, Stage, World
from engine.errors import PlayfieldError
from engine.frame.frame import Frame
from engine.game.bindings import Binding
from engine.game.game import Game, Mode
from engine.game.settings import setting
from engine.graphics.animation import Animated, AnimationEnded, play_animation
from engine.graphics.drawings import Box, Disc, Line, Text
from engine.graphics.sprites import Layer, Palette, Sprite
from engine.input.controls import Controls
from engine.input.inputs import Input
from engine.input.players import Player
from engine.launcher import launch
from engine.levels.files import read_levels
from engine.levels.level import Extras, Level, MapPlaced, Solution, map_error
from engine.levels.markers import Marker, marker, markers
from engine.physics.bodies import Body, Bumped, Crushed
from engine.physics.bounces import Bounced, Bouncy
from engine.physics.cells import count_in_rows, found_at, is_open, occupants, open_cells, path, take_step
from engine.physics.collision import Collided
from engine.physics.queries import Hit, cast, clearance, overlapping, slide
from engine.physics.solids import Solid
from engine.physics.walkers import Arrived, Walker
from engine.plugin import Plugin
from engine.sim.simulation import Simulation
from engine.sim.start import load_game, start
from engine.space.angles import bearing, direction
from engine.space.arithmetic import clamp, sign
from engine.space.grid import Area, Cell, Grid, GridCell, Heading
from engine.space.position import Held, OnScreen, Position, Static, Velocity, Wraps
from engine.space.shapes import Collider
from engine.systems.camera import Camera
from engine.systems.cues import play_sound, shake, show_burst, show_effect, show_sparks, show_text
from engine.systems.damage import Damaged, Deadly, Destroyed, Health, damage
from engine.systems.fleeting import Fleeting
from engine.systems.movement import GridAligned
from engine.systems.music import play_music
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
    RoundEnded,
    Target,
    clear_level,
    end_game,
    lose_life,
    new_round,
)
from engine.systems.score import Bounty, Score, Scored, award
from engine.systems.timers import Lifetime, Timer

__all__ = [
    "EVERY_STAGE",
    "Animated",
    "AnimationEnded",
    "Area",
    "Arrived",
    "Binding",
    "Body",
    "Bounced",
    "Bouncy",
    "Bounty",
    "Box",
    "Bumped",
    "Camera",
    "Cell",
    "Clock",
    "Collided",
    "Collider",
    "Controls",
    "Crushed",
    "Damaged",
    "Deadly",
    "Destroyed",
    "Died",
    "Disc",
    "Entity",
    "Extras",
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
    "Lifetime",
    "Line",
    "MapPlaced",
    "Marker",
    "Mode",
    "OnScreen",
    "Palette",
    "Phase",
    "Player",
    "PlayfieldError",
    "Plugin",
    "Position",
    "Progress",
    "RoundEnded",
    "Score",
    "Scored",
    "Simulation",
    "Solid",
    "Solution",
    "Sprite",
    "Stage",
    "Static",
    "Target",
    "Text",
    "Timer",
    "Velocity",
    "Walker",
    "World",
    "Wraps",
    "award",
    "bearing",
    "cast",
    "clamp",
    "clear_level",
    "clearance",
    "count_in_rows",
    "damage",
    "direction",
    "end_game",
    "found_at",
    "is_open",
    "launch",
    "load_game",
    "lose_life",
    "map_error",
    "marker",
    "markers",
    "new_round",
    "occupants",
    "open_cells",
    "overlapping",
    "path",
    "play_animation",
    "play_music",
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
