"""Takes the players from room to room. The room that they leave is put away, and costs a tick nothing."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from engine.ecs import ALWAYS, ChildOf, Entity, InOverlay, Phase, World
from engine.ecs.hierarchy import root_of
from engine.ecs.prefab_index import ByPrefab
from engine.errors import PlayfieldError, blame, unknown
from engine.input.players import Player
from engine.levels import maps
from engine.levels.level import MapPlaced
from engine.levels.markers import markers
from engine.plugin import Plugin
from engine.sim.maps_in_play import MapsInPlay
from engine.space.grid import Grid, GridCell
from engine.space.position import OnScreen, Position
from engine.systems.outcome import Lasts, LevelStarted, LifeStarted, Progress, Target
from engine.systems.rooms import Entrance, RoomEntered, Rooms
from engine.systems.timed_effects import TimedEffect


@dataclass(frozen=True, slots=True)
class LifeSetUp:
    """Follows all the handlers of LifeStarted, so the players exist even if the game spawns them itself."""


class RoomChanges:
    def __init__(self, in_play: MapsInPlay) -> None:
        self._maps, self._setup = in_play, in_play.setup
        self._names = [room.name for room in self._setup.rooms]
        self.opening, self.closing = Plugin("engine rooms"), Plugin("engine room changes")
        self.opening.resource(Rooms(self._names[0]))
        self.opening.on(LevelStarted)(self.start_in_the_first_room)
        self.opening.on(LifeStarted)(self.place_the_living)
        self.opening.on(LifeSetUp)(self.go_to_the_entrance)
        self.closing.system(Phase.ANIMATE, during=ALWAYS)(self.change_room)

    def start_in_the_first_room(self, world: World, _: LevelStarted) -> None:
        world.dormant = {}
        world.set(Rooms(self._names[0]))
        self._lay_out(world, 1, self._maps.pieces(world, 1))

    def place_the_living(self, world: World, _: LifeStarted) -> None:
        """The players come from the first room's map, whichever room they are in."""
        number = world[Rooms].number
        pieces = self._maps.pieces(world, 1)
        if number != 1:
            pieces = [each for each in pieces if _is_a_player(world, each)] + self._scenery(world, number)
        maps.place(world, pieces, self._setup.mode.needs, lasting=False)
        world.send(LifeSetUp())

    def go_to_the_entrance(self, world: World, _: LifeSetUp) -> None:
        rooms = world[Rooms]
        for player, _parts in world.query(Player, Position) if rooms.entrance else ():
            world.add(player, rooms.entrance)
        self._count_targets(world)
        if self._setup.level(rooms.number).size:
            world.send(MapPlaced())
        if not rooms.announced:
            rooms.announced = True
            self._send_entered(world, first=True)

    def change_room(self, world: World) -> None:
        rooms = world[Rooms]
        if rooms.bound_for:
            (name, at), rooms.bound_for = rooms.bound_for, None
            with world.beneath_overlays():
                self._enter(world, self._name_meant(world, name), at)

    def _name_meant(self, world: World, name: str) -> str:
        """An unknown name makes a room up, unless it looks like a slip. "floor 2" is no slip for "floor 1"."""
        known = {each.lower(): each for each in (*world.dormant, world[Rooms].name, *self._names)}
        if meant := known.get(name.strip().lower()):
            return meant
        lookalikes = get_close_matches(name.lower(), map(str.lower, self._names), cutoff=0.8)
        if not world.handlers(RoomEntered) or (lookalikes and not re.search(r"\d", name)):
            raise unknown("room", name, self._names)
        return name

    def _enter(self, world: World, name: str, at: Entrance) -> None:
        rooms = world[Rooms]
        travellers = [each for each in world.entities() if _travels(world, each)]
        world.put_away(rooms.name, sorted({*world.entities()} - {*travellers}))
        rooms.grids[rooms.name] = world[Grid]
        rooms.name, rooms.number = name, [*self._names, name].index(name) + 1
        if first := name not in world.dormant:
            self._lay_out(world, rooms.number, pieces := self._scenery(world, rooms.number))
            maps.place(world, pieces, (), lasting=False)
        else:
            self._maps.set_resources(world, rooms.number)
            world.set(rooms.grids[name])
            world.bring_back(name)
        self._announce(world, travellers, at, first=first)

    def _announce(self, world: World, travellers: list[Entity], at: Entrance, *, first: bool) -> None:
        """A room that is made up gets its markers from a handler, so its entrance may be known only afterwards."""
        rooms, spawned, is_placed = world[Rooms], world.spawned, self._move_in(world, travellers, at)
        if first and self._setup.level(rooms.number).size:
            world.send(MapPlaced())
        self._send_entered(world, first=first)
        if first and rooms.name not in self._names and world.spawned == spawned:
            problem = unknown("room", rooms.name, self._names)
            raise PlayfieldError(f"{problem} To make a room up, fill it when RoomEntered is sent.")
        if not (is_placed or self._move_in(world, travellers, at)):
            with blame(f"The room {rooms.name!r}"):
                prefabs = (name for name, entities in world.index(ByPrefab).entities.items() if entities)
                raise unknown("marker or prefab", at, dict.fromkeys([*(it.name for it in markers(world)), *prefabs]))
        if isinstance(at, GridCell) and not world[Grid].contains(at):
            raise PlayfieldError(f"The room {rooms.name!r} has no cell ({at.col}, {at.row}) to enter at.")
        players = (at for _, (_, at) in world.query(Player, Position))
        rooms.entrance = next((Position(at.x, at.y) for at in players), None)
        self._count_targets(world)

    def _send_entered(self, world: World, *, first: bool) -> None:
        """A room with no map is not laid out again after a death, so what fills it must outlive one."""
        rooms, spawned = world[Rooms], world.spawned
        world.send(RoomEntered(rooms.name, first))
        world.deliver()
        if first and not self._setup.level(rooms.number).size:
            for entity in filter(world.alive, map(Entity, range(spawned + 1, world.spawned + 1))):
                if not any(world.has(entity, kind) for kind in (Lasts, ChildOf, InOverlay, TimedEffect)):
                    world.add(entity, Lasts.LEVEL)

    def _lay_out(self, world: World, number: int, pieces: list[maps.Piece]) -> None:
        level = self._setup.level(number)
        with blame(level.source if number != 1 else ""):  # Simulation names the first room's file
            self._maps.set_resources(world, number)
            world.set(self._setup.grid_for(level))
            self._maps.lay_ground(world, number)
            maps.place(world, pieces, self._setup.needs_of(number), lasting=True)

    def _scenery(self, world: World, number: int) -> list[maps.Piece]:
        """A room's pieces, without its players."""
        with blame(self._setup.level(number).source or f"The room {self._setup.level(number).name!r}"):
            return [each for each in self._maps.pieces(world, number) if not _is_a_player(world, each)]

    def _move_in(self, world: World, travellers: list[Entity], at: Entrance) -> bool:
        """False if `at` is a name that nothing in the room has. With no `at`, a player on the map marks the way in."""
        if at is None:
            pieces = self._maps.pieces(world, world[Rooms].number)
            at = next((each.place[-1] for each in pieces if _is_a_player(world, each)), None)
        elif isinstance(at, str) and not (at := _place_called(world, at, travellers)):
            return False
        place = world[Grid].centre(at) if isinstance(at, GridCell) else at
        for entity in travellers if place else ():
            if world.has(entity, Position) and not any(world.has(entity, it) for it in (OnScreen, InOverlay, ChildOf)):
                world.add(entity, place)
        return True

    def _count_targets(self, world: World) -> None:
        """The level is cleared when the last Target of all the rooms goes."""
        unseen = (
            number for number, name in enumerate(self._names, 1) if name not in (*world.dormant, world[Rooms].name)
        )
        waiting = (part for room in world.dormant.values() for parts in room.entities.values() for part in parts)
        if world.count(Target) or world[Progress].had_targets:
            world[Progress].targets_elsewhere = any(type(part) is Target for part in waiting) or any(
                Target in maps.components_of(world, piece.prefab, piece.components)
                for number in unseen
                for piece in self._scenery(world, number)
            )


def _is_a_player(world: World, piece: maps.Piece) -> bool:
    return Player in maps.components_of(world, piece.prefab, piece.components)


def _travels(world: World, entity: Entity) -> bool:
    root = root_of(world, entity)
    return world.maybe(root, Lasts) is Lasts.GAME or any(world.has(root, it) for it in (Player, InOverlay, TimedEffect))


def _place_called(world: World, name: str, travellers: list[Entity]) -> Position | None:
    """The first marker with this name or class, or else the room's own first entity of this prefab."""
    residents = sorted({*world.index(ByPrefab).entities[name]} - {*travellers})
    of_the_prefab = (world.maybe(each, Position) for each in residents)
    return next(filter(None, [*(each.position for each in markers(world, name)), *of_the_prefab]), None)
