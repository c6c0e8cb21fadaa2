"""How it looks and sounds. Nothing here changes the course of a game."""

import engine as pf

plugin = pf.Plugin("art").assets(".")


@plugin.on(pf.GameStarted)
def scatter_stars(world: pf.World, _: pf.GameStarted) -> None:
    sky, dice = world[pf.Grid], world.random
    world.spawn(pf.Sprite("planet", pf.Layer.GROUND), pf.Position(232, 132), pf.Lasts.GAME)
    for _star in range(50):
        star = pf.Box(1, 1, "#b8c8ff", layer=pf.Layer.GROUND, alpha=dice.choice((0.15, 0.15, 0.15, 0.4)))
        world.spawn(star, pf.Position(dice.between(0, sky.width), dice.between(0, sky.height)), pf.Lasts.GAME)


@plugin.on(pf.LevelStarted)
def announce(world: pf.World, wave: pf.LevelStarted) -> None:
    pf.show_text(world, f"WAVE {wave.level}", pf.Position(world[pf.Grid].width / 2, 56), seconds=1.5)


@plugin.system(pf.Phase.ANIMATE)
def dress_ship(world: pf.World) -> None:
    tick, is_thrusting = world[pf.Clock].tick, "thrust" in world[pf.Controls].held
    for ship, (_, sprite) in world.query(pf.Player, pf.Sprite):
        x, y = pf.direction(sprite.angle)  # a sight line, since a terminal has too few pixels to show the nose
        world.add(ship, pf.Line(26 * x, 26 * y, "#6fe3ff", layer=pf.Layer.SCENERY, alpha=0.3))
        sprite.frame = 1 + tick // 3 % 2 if is_thrusting else 0
        sprite.alpha = 1 if world.has(ship, pf.Collider) or tick // 6 % 2 else 0.4  # it blinks while it is safe
    if is_thrusting and tick % 8 == 0:
        pf.play_sound(world, "thrust")


@plugin.system(pf.Phase.ANIMATE, during=pf.EVERY_STAGE)
def tumble(world: pf.World) -> None:
    for _, (_, sprite, velocity) in world.query(pf.Target, pf.Sprite, pf.Velocity):
        sprite.angle += 2 * velocity.x


@plugin.on(pf.Destroyed)
def shatter(world: pf.World, wreck: pf.Destroyed) -> None:
    name, size = world.get(wreck.entity, pf.Sprite).name, world.get(wreck.entity, pf.Collider).width
    pf.show_sparks(world, name, world.get(wreck.entity, pf.Position), count=int(size))
    pf.shake(world, size / 16)
    pf.play_sound(world, name)


@plugin.on(pf.Died)
def explode(world: pf.World, _: pf.Died) -> None:
    for ship, (_player, sprite) in world.query(pf.Player, pf.Sprite):
        sprite.alpha = 0
        world.remove(ship, pf.Line)
    pf.show_burst(world, "blast", world.single(pf.Player, pf.Position), sparks="ship", sound="blast")


@plugin.on(pf.LevelCleared)
def cheer(world: pf.World, _: pf.LevelCleared) -> None:
    pf.play_sound(world, "cleared")
