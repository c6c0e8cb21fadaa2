"""A frame of Centipede in a window of 1080p, where the board's scale is not whole, beside one at a whole scale."""

import engine
from benchmarks.row import Row, timed
from engine.render.compose import compose
from engine.render.view import View


def rows():
    import arcade

    from engine.window.sprites import Painter

    window = arcade.Window(1920, 1080, antialiasing=False, vsync=False)
    sim, painter = engine.start("centipede", seed=1), Painter(window)
    sim.autoplay(300)

    def drawer(fit):
        def draw():
            painter.draw(compose(View(sim.frame()), 1920, 1080, fit=fit))
            window.ctx.finish()

        return timed(draw, 20, 1e3)

    yield Row(
        "A frame at 1080p with the board fitted", "ms", drawer(True), "at a whole scale", drawer(False), at_most=1.3
    )
    window.close()
