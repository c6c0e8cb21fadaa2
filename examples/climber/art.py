"""How it looks and sounds. Nothing here changes the course of a game."""

import engine as pf

SEA = pf.Box(1200, 240, "#2378c8", layer=pf.Layer.TOP, alpha=0.65)

plugin = pf.Plugin("art").assets(".")
for prefab, ticks in {"gull": 10, "crab": 10, "pearl": 24, "flag": 14}.items():
    plugin.amend(prefab, pf.Animated(ticks))


@plugin.on(pf.LifeStarted)
def raise_waves(world: pf.World, _: pf.LifeStarted) -> None:
    for _sea, (sea, at, velocity) in world.query(pf.Box, pf.Position, pf.Velocity):
        for x in range(6, world[pf.Grid].width, 12):
            wave = pf.Sprite("wave", pf.Layer.TOP)
            world.spawn(wave, pf.Animated(8), pf.Position(x, at.y - sea.height / 2), velocity)


@plugin.system(pf.Phase.ANIMATE)
def pose(world: pf.World) -> None:
    for climber, (_, body, velocity) in world.query(pf.Player, pf.Body, pf.Velocity):
        pf.play_animation(world, climber, "jump" if not body.grounded else "run" if velocity.x else "stand", every=5)
    for _, (_, sprite, velocity) in world.query(pf.Animated, pf.Sprite, pf.Velocity):
        if velocity.x:
            sprite.mirrored = velocity.x < 0


@plugin.on(pf.Destroyed)
def sparkle(world: pf.World, taken: pf.Destroyed) -> None:
    name = world.get(taken.entity, pf.Sprite).name
    pf.show_sparks(world, name, world.get(taken.entity, pf.Position))
    pf.play_sound(world, name)


@plugin.on(pf.Died)
def tumble(world: pf.World, _: pf.Died) -> None:
    world.single(pf.Player, pf.Sprite).turns = -1
    pf.show_sparks(world, "stand", world.single(pf.Player, pf.Position), count=20)
    pf.shake(world, 3)
    pf.play_sound(world, "ouch")


@plugin.on(pf.LevelCleared)
def cheer(world: pf.World, _: pf.LevelCleared) -> None:
    pf.show_sparks(world, "flag", world.single(pf.Player, pf.Position), count=30, seconds=1)
    pf.play_sound(world, "summit")
