"""A mod with which the bot lasts as long as a benchmark needs."""

from engine import Phase, Plugin, Progress, World

plugin = Plugin("spare lives")


@plugin.system(Phase.THINK)
def keep_three_lives(world: World) -> None:
    world[Progress].lives = 3
