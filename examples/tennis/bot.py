"""Runs to where the ball is heading. It cannot read a curve, and it wakes up as its opponent's score grows."""

import engine as pf

FENCE = 11  # the nearest that the ball's centre comes to the top or the bottom


def bot(world: pf.World, player: int) -> pf.Input:
    court, against = world[pf.Grid], world[pf.Score].of(3 - player)
    bat = next(at for _, (each, at) in world.query(pf.Player, pf.Position) if each.number == player)
    goal, sight = court.height / 2, min(70 + 8 * against, 120)  # how near the ball must be for it to stir
    for _, (_, ball, velocity) in world.query(pf.Bouncy, pf.Position, pf.Velocity):
        if (bat.x - ball.x) * velocity.x > 0 and abs(bat.x - ball.x) < sight:
            ticks = (abs(bat.x - ball.x) - 6) / abs(velocity.x)
            goal = after_bounces(ball.y + velocity.y * ticks, FENCE, court.height - FENCE)
            goal += 7 if ball.y < court.height / 2 else -7  # off centre, for an angle
    return pf.Input(held=("up",) if goal < bat.y - 2 else ("down",) if goal > bat.y + 2 else ())


def after_bounces(y: float, top: float, bottom: float) -> float:
    """Folds a straight flight back between the fences."""
    return bottom - abs((y - top) % (2 * (bottom - top)) - (bottom - top))
