"""The components that a Tiled tile or object overrides in its prefab, by its properties and its pose."""

from dataclasses import replace

from engine.ecs import Components
from engine.errors import match
from engine.graphics.drawings import DRAWINGS
from engine.graphics.sprites import Layer, Sprite
from engine.input.players import Player
from engine.levels import maps
from engine.levels.tiled.fields import field_keys, with_properties
from engine.levels.tiled.layers import MapLayer, MapObject
from engine.levels.tiled.properties import Properties, is_set, lookup
from engine.levels.tiled.tilesets import orientation_of
from engine.media.colours import WHITE, rgb, rgba, tinted
from engine.physics.solids import Solid
from engine.space.colliders import Collider
from engine.space.grid import Area

_RESERVED = {"solid", "platform", "symbol", "glyph"}  # these set no field, unless a component has a field of that name


def overrides_of(own: Components, symbols: maps.Legend, properties: Properties, fitted: Components) -> Components:
    """The components that replace a prefab's `own`.

    `symbols` are the prefab's map characters, and `fitted` holds the Area or the Collider that the map's shape gives.
    """
    reserved = _reserved(properties, own | {type(part): part for each in symbols.values() for part in each.components})
    parts = _start(symbols, lookup(reserved, "symbol")) | fitted
    if solid := solid_of(reserved):
        parts[Solid] = Solid(solid.platform or getattr(own.get(Solid), "platform", False))
    return parts | with_properties(own | parts, {key: each for key, each in properties.items() if key not in reserved})


def _start(symbols: maps.Legend, chosen: object) -> Components:
    """The components of the chosen map character, or else of the prefab's first character."""
    symbol = next(iter(symbols.values()), None) if chosen is None else symbols[match("symbol", str(chosen), symbols)]
    return {type(each): each for each in symbol.components} if symbol else {}


def solid_of(properties: Properties) -> Solid | None:
    if is_set(properties, "platform"):
        return Solid(platform=True)
    return Solid() if is_set(properties, "solid") else None


def takes_a_shape(own: Components, properties: Properties) -> bool:
    """Whether the map decides a prefab's collider: it has a Collider and no picture, or is Solid with no Collider."""
    if Collider in own:
        return not is_drawn(own)
    return Solid in own or bool(solid_of(_reserved(properties, own)))


def _reserved(properties: Properties, parts: Components) -> Properties:
    names = _RESERVED - field_keys(parts).keys()
    return {key: value for key, value in properties.items() if key.lower() in names}


def is_drawn(parts: Components) -> bool:
    """Whether the components include a Sprite, a Text or a shape to draw."""
    return any(kind in parts for kind in (Sprite, *DRAWINGS))


def depth_of(parts: Components) -> Layer:
    depths = [part.layer for part in parts.values() if isinstance(part, (Sprite, *DRAWINGS))]
    depth = min(depths, default=Layer.PLAYER if Player in parts else Layer.SCENERY)
    return Layer(min(max(depth, Layer.GROUND), Layer.TOP))


def posed(parts: Components, layer: MapLayer, gid: int, thing: MapObject | None) -> Components:
    """A new Sprite that is flipped, turned, sized, tinted and faded as the tile is, or nothing if none is needed."""
    old = parts.get(Sprite)
    if not isinstance(old, Sprite):
        return {}
    mirrored, turns = orientation_of(gid)
    new = replace(old, mirrored=old.mirrored != mirrored, turns=turns + (-old.turns if mirrored else old.turns))
    new.alpha *= min(layer.opacity, 1) * layer.tint[3] / 255
    if layer.tint[:3] != WHITE[:3]:
        new.tint = f"#{bytes(tinted(rgb(old.tint), layer.tint)).hex()}"
        new.alpha *= rgba(old.tint)[3] / 255
    if thing and thing.tile:
        new.angle += thing.part.rotation
        new.alpha *= min(thing.part.opacity, 1)
        new.scale *= 1 if Area in parts else thing.size[0] / thing.tile.size[0]
    return {} if new == old else {Sprite: new}
