"""A game whose every seed is a random scene of the engine's own components. It finds what differs between machines."""

from dataclasses import dataclass

import engine as pf

plugin = pf.Plugin("medley")
plugin.sprite("dot", pixels="##\n##")
WIDTH, HEIGHT = 240, 160
EASES = ("linear", "in", "out", "in_out", "back")


@dataclass(slots=True)
class Tally:
    """Takes in every event's numbers, so that a difference in any reaches the checksum."""

    contacts: int = 0
    total: float = 0


plugin.resource(Tally())


def anywhere(dice):
    return pf.Position(dice.uniform(20, WIDTH - 20), dice.uniform(20, HEIGHT - 20))


def any_velocity(dice, fastest=3):
    x, y = pf.direction(dice.uniform(0, 360))
    return pf.Velocity(x * fastest, y * dice.uniform(0, fastest))


def any_collider(dice):
    width, height, angle = dice.uniform(3, 16), dice.uniform(3, 16), dice.uniform(0, 360)
    return dice.choice(
        [
            pf.Collider(width, height),
            pf.Collider(width, height, angle=angle),
            pf.Collider(width, height, x=1.3, round=True),
            pf.Collider.circle(width / 2),
            pf.Collider.polygon([(-width, height / 2), (width, height / 2), (width, -height / 2)], angle=angle),
        ]
    )


def any_nature(dice):
    return dice.choice(
        [
            (pf.Solid(), pf.Static()),
            (pf.Solid(platform=dice.chance(0.5)), any_velocity(dice, 0.5), pf.Wraps()),
            (pf.Body(dice.uniform(0, 0.3)), any_velocity(dice)),
            (pf.Body(0.2), pf.Pushable()),
            (pf.Bouncy(), any_velocity(dice, 6)),
            (any_velocity(dice), pf.Wraps(), pf.Lifetime(dice.between(20, 400))),
        ]
    )


@plugin.on(pf.LifeStarted)
def set_the_scene(world, _):
    dice = world.random
    world.spawn(pf.Position(WIDTH / 2, HEIGHT), pf.Collider(WIDTH * 9, 16), pf.Solid(), pf.Static())
    for _ in range(16):
        world.spawn(anywhere(dice), any_collider(dice), *any_nature(dice), pf.Sprite("dot"))
    world.spawn(pf.GridCell(3, 3), pf.Walker(0.7, pf.Heading.RIGHT), pf.Collider(6, 6))
    for number in (1, 2):
        parts = pf.Player(number), pf.Body(0.2), pf.Wraps(), pf.Collider(6, 8), pf.Sprite("dot")
        hero = world.spawn(anywhere(dice), *parts)
        world.spawn(pf.ChildOf(hero, 7.3, -2.1), pf.Collider(5, 2), pf.Sprite("dot"))


@plugin.system(pf.Phase.THINK)
def steer(world):
    for _, (player, velocity, sprite) in world.query(pf.Player, pf.Velocity, pf.Sprite):
        velocity.x = world[pf.Controls].of(player.number).axis("left", "right") * 1.3
        sprite.angle += 3.7


@plugin.system(pf.Phase.THINK, every=25)
def stir(world):
    dice, tally = world.random, world[Tally]
    spark = world.spawn(anywhere(dice), pf.Collider.circle(4), pf.Lifetime(40))
    pf.tween(world, spark, pf.Position, x=dice.uniform(0, WIDTH), ticks=30, ease=dice.choice(EASES))
    for _, (walker,) in world.query(pf.Walker):
        walker.turn = dice.choice(list(pf.Heading))
    if hit := pf.cast(world, anywhere(dice), any_collider(dice), dice.uniform(-90, 90), 90, pf.Solid):
        tally.total += hit.fraction + pf.bearing(*hit.normal)
    cell = pf.GridCell(dice.between(0, 29), dice.between(0, 17))
    tally.total += len(pf.path(world, cell, pf.GridCell(3, 3), pf.Solid, diagonal=True) or ())
    tally.total += len(pf.field_of_view(world, cell, 4, pf.Solid))


@plugin.on(pf.Collided)
def count_contact(world, contact):
    world[Tally].contacts = (world[Tally].contacts * 31 + contact.first * 7 + contact.second) % 10**9


@plugin.on(pf.Bumped)
def count_bump(world, bump):
    world[Tally].total += bump.normal[0]


def pace(world, player):
    return pf.Input(held=("left" if (world[pf.Clock].tick // 40 + player) % 2 else "right",))


bindings = [pf.Binding("left", "left", "Move"), pf.Binding("right", "right", "Move")]
grid, flow = pf.Grid(WIDTH // 8, HEIGHT // 8, 8, 8), pf.Flow(ready=0)
mode = pf.Mode("scene", plugins=[plugin], grid=grid, flow=flow, players=2, bindings=bindings, bot=pace)
game = pf.Game("medley", modes=[mode])


def checksums(seeds, ticks):
    sims = [pf.start(game, seed=seed) for seed in range(seeds)]
    for sim in sims:
        sim.autoplay(ticks)
    return [sim.checksum() for sim in sims]
