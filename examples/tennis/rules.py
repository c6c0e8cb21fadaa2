"""Tennis: two players, or one and the bot. It shows seats, scores, bouncing, and an ending with a winner."""

from dataclasses import dataclass

import engine as pf

from . import art
from .bot import bot

COURT = pf.Grid(36, 22, 8, 8)
MIDDLE = pf.Position(COURT.width / 2, COURT.height / 2)
MATCH = 7  # points
RUN, SERVE, FASTEST = 2.6, 2.2, 8  # pixels in a tick


@dataclass
class Ball:
    returns: int = 0
    curve: float = 0  # added to its speed downward on each tick


@dataclass
class Served:
    angle: float


plugin = pf.Plugin("rules")
plugin.prefab("bat", pf.Collider(6, 28), pf.Solid(), pf.Body())  # as a Body, it stops at the fences
plugin.prefab("fence", pf.Collider(COURT.width, 8), pf.Solid(), pf.Static())
plugin.prefab("post", pf.Sprite("post"), pf.Collider.circle(7), pf.Solid())
plugin.prefab("ball", Ball(), pf.Sprite("ball"), MIDDLE, pf.Velocity(), pf.Collider.circle(3))
plugin.amend("ball", pf.Bouncy(open=(pf.Heading.LEFT, pf.Heading.RIGHT)))


@plugin.on(pf.GameStarted)
def walk_on(world: pf.World, _: pf.GameStarted) -> None:
    world.spawn("bat", pf.Player(1), pf.Sprite("gold"), pf.Position(COURT.width - 14, MIDDLE.y))
    world.spawn("bat", pf.Player(2), pf.Sprite("pink"), pf.Position(14, MIDDLE.y))
    world.spawn("fence", pf.Position(MIDDLE.x, 4))
    world.spawn("fence", pf.Position(MIDDLE.x, COURT.height - 4))
    new_ball(world, receiver=1)


def new_ball(world: pf.World, receiver: int) -> None:
    world.spawn("ball")
    world.spawn(pf.Timer(70, Served(world.random.uniform(-25, 25) + (0 if receiver == 1 else 180))))


@plugin.on(Served)
def serve(world: pf.World, served: Served) -> None:
    velocity, (x, y) = world.single(Ball, pf.Velocity), pf.direction(served.angle)
    velocity.x, velocity.y = SERVE * x, SERVE * y
    pf.play_sound(world, "serve")


@plugin.system(pf.Phase.INPUT)
def move(world: pf.World) -> None:
    for _, (player, velocity) in world.query(pf.Player, pf.Velocity):
        velocity.y = RUN * world[pf.Controls].of(player.number).axis("up", "down")
    for _, (ball, velocity) in world.query(Ball, pf.Velocity):
        velocity.y += ball.curve
        ball.curve *= 0.98
        if 0 < abs(velocity.x) < 1.5:  # a post has knocked it sideways, and it would dawdle
            velocity.x *= 1.05


@plugin.on(pf.Bounced, Ball, pf.Player)
def hit_back(world: pf.World, bounce: pf.Bounced) -> None:
    """The end of a bat sends it wide, and a moving bat makes it curve."""
    assert bounce.off
    ball, at, bat = world.single(Ball, Ball), world.single(Ball, pf.Position), world.get(bounce.off, pf.Position)
    ball.returns, ball.curve = ball.returns + 1, 0.012 * world.get(bounce.off, pf.Velocity).y
    (x, y), speed = pf.direction(3 * (at.y - bat.y)), min(SERVE + 0.5 + 0.22 * ball.returns, FASTEST)
    world.add(bounce.entity, pf.Velocity(speed * x * pf.sign(MIDDLE.x - bat.x), speed * y))


@plugin.system(pf.Phase.JUDGE)
def call_out(world: pf.World) -> None:
    for ball, (_, at) in world.query(Ball, pf.Position):
        if not 0 < at.x < COURT.width:
            world.despawn(ball)
            pf.award(world, 1, player=1 if at.x < MIDDLE.x else 2)


@plugin.on(pf.Scored)
def play_on(world: pf.World, point: pf.Scored) -> None:
    loser = 3 - point.player
    theirs = world[pf.Score].of(loser)
    if point.total >= max(MATCH, theirs + 2):
        pf.end_game(world, f"{art.NAMES[point.player]} wins {point.total}-{theirs}", winner=point.player)
        return
    if point.total + theirs in (3, 6, 9):  # the court grows trickier
        x, y = world.random.between(-40, 40), world.random.between(30, 55) * world.random.choice((-1, 1))
        world.spawn("post", pf.Position(MIDDLE.x + x, MIDDLE.y + y))
    new_ball(world, receiver=loser)


@plugin.readout("Rally")
def rally(world: pf.World) -> int:
    return sum(ball.returns for _, (ball,) in world.query(Ball))


SINGLES = pf.Mode(
    "singles",
    instructions=f"First to {MATCH}, by two. You are Gold. The bot is Pink, until a friend presses W or S. "
    "Hit with the end of the bat for an angle, and on the move for a curve.",
    plugins=[art.plugin, plugin],
    grid=COURT,
    players=2,
    score="hidden",  # the court shows it
    bindings=[
        *(pf.Binding("up", "up", "Move"), pf.Binding("down", "down", "Move")),
        *(pf.Binding("2:up", "w", "Move"), pf.Binding("2:down", "s", "Move")),
    ],
    bot=bot,
    background="#14405c",
)
game = pf.Game("tennis", summary="Two bats and a ball that curves, for one player or two.", modes=[SINGLES])
