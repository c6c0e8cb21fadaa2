"""Playfield: a deterministic 2-D game engine. These are its public names; docs/reference.md explains them."""

from engine.ecs import ALWAYS, EVERY_STAGE, ChildOf, Clock, Entity, InOverlay, Phase, Stage, World
from engine.errors import PlayfieldError
from engine.frame.frame import Frame
from engine.game.bindings import Binding
from engine.game.game import Game, Mode
from engine.game.guide import GuideEntry, guide
from engine.game.settings import setting
from engine.graphics.animation import Animated, AnimationEnded, play_animation
from engine.graphics.drawings import Box, Disc, Line, Polygon, Text
from engine.graphics.extents import text_size
from engine.graphics.sprites import Layer, Palette, Sprite
from engine.input.controls import Controls
from engine.input.inputs import Input
from engine.input.players import Player
from engine.launcher import launch
from engine.levels.challenge import Challenge
from engine.levels.files import read_levels
from engine.levels.level import Extras, Level, MapPlaced, Solution, map_error
from engine.levels.markers import Marker, marker, markers
from engine.physics.bodies import Body, Bumped, Crushed, Pushable
from engine.physics.bounces import Bounced, Bouncy
from engine.physics.cells import count_in_rows, found_at, is_open, occupants, open_cells, take_step
from engine.physics.collision import Collided
from engine.physics.queries import Hit, cast, clearance, overlapping, slide
from engine.physics.routes import distances, field_of_view, path
from engine.physics.separation import Crowded
from engine.physics.solids import Solid
from engine.physics.walkers import Arrived, Walker
from engine.plugin import Plugin
from engine.sim.simulation import Simulation
from engine.sim.start import load_game, start
from engine.space.angles import bearing, direction
from engine.space.arithmetic import clamp, sign
from engine.space.colliders import Collider
from engine.space.grid import Area, Cell, Grid, GridCell, Heading
from engine.space.position import Held, OnScreen, Parallax, Position, Static, Velocity, Wraps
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
from engine.systems.overlays import OverlayClosed, OverlayOpened, close_overlay, open_overlay
from engine.systems.requests import GameContinued, quit_game, restart_game, save_game
from engine.systems.rooms import RoomEntered, Rooms, enter_room
from engine.systems.score import Bounty, Multiplier, Score, Scored, award, multiplier
from engine.systems.timed_effects import (
    EffectEnded,
    EffectStarted,
    TimedEffect,
    active_effect,
    end_effect,
    start_effect,
)
from engine.systems.timers import Lifetime, Timer
from engine.systems.tweens import TweenEnded, Tweening, tween
from engine.ui.gestures import keys_to_choose
from engine.ui.menus import Chosen, Menu
from engine.ui.pointer import Clickable, Clicked, Draggable, Dropped, Grabbed

__all__ = [
    "ALWAYS",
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
    "Challenge",
    "ChildOf",
    "Chosen",
    "Clickable",
    "Clicked",
    "Clock",
    "Collided",
    "Collider",
    "Controls",
    "Crowded",
    "Crushed",
    "Damaged",
    "Deadly",
    "Destroyed",
    "Died",
    "Disc",
    "Draggable",
    "Dropped",
    "EffectEnded",
    "EffectStarted",
    "Entity",
    "Extras",
    "Fleeting",
    "Flow",
    "Frame",
    "Game",
    "GameContinued",
    "GameEnded",
    "GameStarted",
    "Grabbed",
    "Grid",
    "GridAligned",
    "GridCell",
    "GuideEntry",
    "Heading",
    "Health",
    "Held",
    "Hit",
    "InOverlay",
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
    "Menu",
    "Mode",
    "Multiplier",
    "OnScreen",
    "OverlayClosed",
    "OverlayOpened",
    "Palette",
    "Parallax",
    "Phase",
    "Player",
    "PlayfieldError",
    "Plugin",
    "Polygon",
    "Position",
    "Progress",
    "Pushable",
    "RoomEntered",
    "Rooms",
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
    "TimedEffect",
    "Timer",
    "TweenEnded",
    "Tweening",
    "Velocity",
    "Walker",
    "World",
    "Wraps",
    "active_effect",
    "award",
    "bearing",
    "cast",
    "clamp",
    "clear_level",
    "clearance",
    "close_overlay",
    "count_in_rows",
    "damage",
    "direction",
    "distances",
    "end_effect",
    "end_game",
    "enter_room",
    "field_of_view",
    "found_at",
    "guide",
    "is_open",
    "keys_to_choose",
    "launch",
    "load_game",
    "lose_life",
    "map_error",
    "marker",
    "markers",
    "multiplier",
    "new_round",
    "occupants",
    "open_cells",
    "open_overlay",
    "overlapping",
    "path",
    "play_animation",
    "play_music",
    "play_sound",
    "quit_game",
    "read_levels",
    "restart_game",
    "save_game",
    "setting",
    "shake",
    "show_burst",
    "show_effect",
    "show_sparks",
    "show_text",
    "sign",
    "slide",
    "start",
    "start_effect",
    "take_step",
    "text_size",
    "tween",
]
