"""How a power-up drops from a spider, waits for a gun and runs out. powers.py says what each kind does."""

from dataclasses import dataclass, field
from math import ceil

from engine import (
    Animated,
    Collided,
    Collider,
    Destroyed,
    EffectEnded,
    Entity,
    GameStarted,
    Grid,
    GridCell,
    Layer,
    Lifetime,
    Phase,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    Sprite,
    TimedEffect,
    Velocity,
    World,
    clamp,
    play_sound,
    show_sparks,
    show_text,
    start_effect,
)
from games.centipede.field import y_at
from games.centipede.settings import RushSettings
from games.centipede.spider import Spider

plugin = Plugin("power-up")

SECOND = 60  # ticks
TOSS, GRAVITY = Velocity(0.9, -1.2), 0.08
BLINKS_FROM = 90  # ticks before the end
BADGE = """
    ..+++++++.. ..wwwwwww..
    .+#######-. .w#######w.
    +#########- w#########w
    +#########- w#########w
    +#########- w#########w
    +#########- w#########w
    +#########- w#########w
    .+#######-. .w#######w.
    ..-------.. ..wwwwwww..
"""


@dataclass(slots=True)
class Loot:
    """It falls to the bottom row, where no mushroom can cover it, and waits there."""


@dataclass(slots=True)
class PowerUp:
    kind: str = "rapid"


@dataclass(slots=True)
class Power:
    """Marks the timed effect of a power that is on. The effect has the power's name, and serves every gun."""


@dataclass(frozen=True, slots=True)
class PowerKind:
    seconds: int
    letter: str
    colour: str
    sound: str


@dataclass(slots=True)
class PowerKinds:
    kinds: dict[str, PowerKind] = field(default_factory=dict)
    bag: list[str] = field(default_factory=list)  # those that must drop before any comes again, with the next one last


LOOT = Loot(), GridCell(), Velocity(), Collider(11, 9), Animated(8)
plugin.resource(PowerKinds())
plugin.prefab("power_up", PowerUp(), Sprite("rapid", Layer.TOP), *LOOT)


def power(
    name: str,
    *,
    seconds: int,
    about: str = "",
    letter: str = "",
    colour: str = "white",
    sound: str = "got_power",
    comes_first: bool = True,
) -> Plugin:
    """The plugin for a kind of power-up. While the power is on, `active_effect(world, name)` is its entity.

    Its `letter`, which is the name's first unless one is given, shows on its badge and stands for it on a map.
    If it `comes_first`, the game's first spider drops it.
    """
    rules, letter = Plugin(name, modes=["rush", "team"]), letter or name[:1].upper()
    if type(seconds) is not int or seconds < 1:
        raise PlayfieldError(f"The power {name!r} must last a whole number of seconds from 1 up, not {seconds!r}.")
    rules.claim(letter, name)
    rules.symbol(letter, "power_up", PowerUp(name))
    rules.sprite(name, glyph=letter, tile=f"+{letter}", colour=colour, pixels=BADGE, letter=letter)
    rules.describe(name, f"{about} It lasts {seconds} seconds.", group="Power-ups")

    @rules.on(GameStarted)
    def offer(world: World, _: GameStarted) -> None:
        world[PowerKinds].kinds[name] = PowerKind(seconds, letter, colour, sound)
        if comes_first:
            world[PowerKinds].bag.append(name)

    return rules


def is_blinked_out(ticks_left: float) -> bool:
    return ticks_left < BLINKS_FROM and ticks_left // 10 % 2 == 0


def toss(world: World, spider: Entity, prefab: str, *components: object) -> None:
    """Throws loot on, the way that the spider was going, so that the gun under it must move to catch it."""
    velocity = Velocity(TOSS.x * world.get(spider, Spider).way, TOSS.y)
    world.spawn(prefab, world.get(spider, Position), velocity, *components)
    play_sound(world, "drop")


@plugin.on(Destroyed, Spider)
def drop_power_up(world: World, destroyed: Destroyed) -> None:
    kinds = world[PowerKinds]
    kinds.bag = kinds.bag or world.random.sample(list(kinds.kinds), len(kinds.kinds))
    toss(world, destroyed.entity, "power_up", PowerUp(kinds.bag.pop()))


@plugin.on_change(PowerUp)
def show_its_kind(world: World, entity: Entity, _given: object) -> None:
    if power_up := world.maybe(entity, PowerUp):
        if power_up.kind not in (kinds := world[PowerKinds].kinds):
            raise PlayfieldError(f"There is no power-up {power_up.kind!r}. The kinds are {', '.join(kinds)}.")
        world.add(entity, Sprite(power_up.kind, Layer.TOP))


@plugin.system(Phase.THINK, needs=Loot)
def fall_and_wait(world: World) -> None:
    grid = world[Grid]
    margin, ground = grid.cell_width / 2 + 1, y_at(grid, 1)
    for loot, (_, at, velocity, sprite) in world.query(Loot, Position, Velocity, Sprite):
        at.x = clamp(at.x, margin, grid.width - margin)  # a spider can be shot while it is half off the playfield
        if lifetime := world.maybe(loot, Lifetime):
            sprite.alpha = 0.35 if is_blinked_out(lifetime.ticks) else 1
        elif at.y >= ground:
            world.add(loot, Velocity(), Lifetime(world[RushSettings].power_up_wait * SECOND))
        else:
            velocity.x *= 1 if margin <= at.x + velocity.x <= grid.width - margin else -1
            velocity.y = min(velocity.y + GRAVITY, ground - at.y)


@plugin.on(Collided, Player, PowerUp)
def catch_power_up(world: World, touch: Collided) -> None:
    kind, at = world.get(touch.second, PowerUp).kind, world.get(touch.second, Position)
    world.despawn(touch.second)
    start_effect(world, kind, world[PowerKinds].kinds[kind].seconds * SECOND, Power())
    show_text(world, f"{_title(kind)}!", Position(at.x, at.y - 12))
    show_sparks(world, kind, at, count=14)
    play_sound(world, world[PowerKinds].kinds[kind].sound)


@plugin.on(EffectEnded, Power)
def announce_the_end(world: World, ended: EffectEnded) -> None:
    if ended.ran_out:
        play_sound(world, "power_down")


@plugin.readout("Power")
def show_seconds_left(world: World) -> str:
    """There is room to name only the power that ends first. The others are counted."""
    left = {_title(each.name): ceil(each.ticks / SECOND) for _, (_, each) in world.query(Power, TimedEffect)}
    if not left:
        return "-"
    first, more = min(left, key=left.__getitem__), f" +{len(left) - 1}" if len(left) > 1 else ""
    return f"{first} {left[first]}s{more}"


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()
