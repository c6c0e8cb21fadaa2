"""A whole game in one file: flap a bat through the gaps in a cave.

playfield play examples/flutter.py
"""

from dataclasses import dataclass

from engine import (
    Binding,
    Collider,
    Controls,
    Deadly,
    Died,
    Fleeting,
    Game,
    Grid,
    Input,
    Layer,
    LifeStarted,
    Mode,
    Phase,
    Player,
    Plugin,
    Position,
    Score,
    Sprite,
    Velocity,
    World,
    award,
    lose_life,
    play_sound,
    shake,
    show_sparks,
)

CAVE = Grid(30, 18, 8, 8)
GRAVITY, FLAP, SCROLL = 0.09, -1.85, -1.2  # in pixels and ticks
WIDEST_GAP, NARROWEST_GAP = 60, 40

BAT = """
    #....#.#....# .....#.#.....
    ##...###...## .....###.....
    #+#.#w#w#.#+# ....#w#w#....
    .#+#######+#. ..#########..
    ..#-#w#w#-#.. .#+-#w#w#-+#.
    .....###..... #+#..###..#+#
    .....-.-..... ##...-.-...##
    ............. #...........#
"""
TIP = ["..++++++++++##..", ".++##########--.", "+##############-", "+#-##-###-##-#--", ".--------------."]
SHAFT = [".+####-######--.", ".+####-##+###--.", ".+#+#####+###--.", ".+#+#######-#--.", ".+#########-#--."]
PILLAR = TIP + SHAFT * 20 + TIP[::-1]


@dataclass(slots=True)
class Gap:
    """Marks the opening between two pillars. It is despawned, for a point, once the bat has passed it."""


plugin = Plugin("flutter")
plugin.sprite("bat", glyph="V", colour="#ffb347", pixels=BAT)
plugin.sprite("pillar", glyph="#", colour="#5a7fa8", pixels="\n".join(PILLAR))
plugin.sprite("glimmer", glyph="", colour="#3a3566", pixels=".#.\n#+#\n.#.")
plugin.sound("flap", "triangle C4>G4 60ms 30% + noise 600 40ms 10%")
plugin.sound("through", "sine E5 50ms 40%, G5 130ms")
plugin.sound("crash", "noise 900>120 350ms 70% + triangle G3>C2 450ms 60%")
plugin.prefab("bat", Player(), Sprite("bat"), Position(56, CAVE.height / 2), Velocity(), Collider(8, 6))
plugin.prefab("pillar", Sprite("pillar", Layer.PLAYER), Velocity(SCROLL, 0), Collider(14, len(PILLAR)), Fleeting())
plugin.amend("pillar", Deadly("You hit a pillar."))


@plugin.on(LifeStarted)
def enter_the_cave(world: World, _: LifeStarted) -> None:
    world.spawn("bat")
    for x in range(8, CAVE.width, 16):
        world.spawn(Sprite("glimmer", Layer.GROUND), Position(x, world.random.between(4, CAVE.height - 4)))


@plugin.system(Phase.INPUT)
def flap(world: World) -> None:
    velocity = world.single(Player, Velocity)
    if "flap" in world[Controls].pressed:
        velocity.y = FLAP
        play_sound(world, "flap")
    elif velocity.y:  # the bat hovers until the first flap, which gives the player time to find the key
        velocity.y += GRAVITY
    world.single(Player, Sprite).frame = int(velocity.y < 0)


@plugin.system(Phase.THINK, every=80)
def raise_pillars(world: World) -> None:
    x, y = CAVE.width + 8, world.random.between(42, CAVE.height - 42)
    reach = (max(WIDEST_GAP - world[Score].points, NARROWEST_GAP) + len(PILLAR)) / 2
    world.spawn(Gap(), Position(x, y), Velocity(SCROLL, 0))
    world.spawn("pillar", Position(x, y - reach))
    world.spawn("pillar", Position(x, y + reach))


@plugin.system(Phase.JUDGE)
def judge_flight(world: World) -> None:
    bat = world.single(Player, Position)
    if not 0 < bat.y < CAVE.height:
        lose_life(world, "You hit the floor." if bat.y > 0 else "You hit the roof.")
    for gap, (_, at) in world.query(Gap, Position):
        if at.x < bat.x - 12:
            world.despawn(gap)
            award(world, 1)
            play_sound(world, "through")


@plugin.on(Died)
def crash(world: World, _: Died) -> None:
    play_sound(world, "crash")
    show_sparks(world, "bat", world.single(Player, Position), count=20)
    shake(world, 3)


def bot(world: World) -> Input:
    """Flaps to start, and then whenever the bat sinks to the lower part of the next gap."""
    goal = world.single(Gap, Position).y if world.count(Gap) else CAVE.height / 2
    low, hovering = world.single(Player, Position).y > goal + 9, not world.single(Player, Velocity).y
    return Input(("flap",) if low or hovering else ())


FLIGHT = Mode(
    "flight",
    summary="One life, and gaps that narrow.",
    instructions="Tap to flap, and fly through the gaps. Each is worth a point, and the next is narrower.",
    plugins=[plugin],
    grid=CAVE,
    bindings=[Binding("flap", "space up click", "Flap")],
    axes=[("flap",)],
    bot=bot,
    background="#120f26",
)

game = Game("flutter", summary="Flap a bat through the gaps in a cave.", modes=[FLIGHT])
