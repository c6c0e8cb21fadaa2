"""How the bot hunts: it takes the shortest route to an apple that does not leave the snake trapped."""

from dataclasses import replace
from itertools import islice

from engine import Heading
from games.snake.garden import steps_between
from games.snake.outlook import HORIZON, Outlook

APPLES_WEIGHED = 4


def forage(now: Outlook) -> Heading | None:
    """The next move, or None if every move is fatal."""
    wary = [replace(now, blocked=now.blocked | now.risky)] if now.risky else []
    for outlook in (*wary, now):
        if way := _toward_bonus(outlook) or _toward_goal(outlook) or _toward_goal(replace(outlook, winding=True)):
            return way

    def promise(way: Heading) -> tuple[int, bool, int]:
        then = now.after((way,))
        nearest = min((steps_between(then.snake[-1], goal) for goal in now.goals), default=0)
        return then.room(), then.snake[-1] not in now.risky, -nearest if restless else nearest

    # No apple is safe yet, so the bot stalls. Moving toward the apples and away by turns keeps it from looping.
    restless = now.move % 23 < 17
    return max((route[0] for _, route in islice(now.routes(), 3) if len(route) == 1), key=promise, default=None)


def _toward_goal(now: Outlook) -> Heading | None:
    # With only the last few goals left, a route may trap the snake, provided that it can still reach them all.
    ending = now.final and len(now.goals) <= APPLES_WEIGHED
    for route in islice(now.routes_to_goals(), APPLES_WEIGHED):
        then = now.after(route)
        if then.room() == HORIZON or (ending and then.can_reach_all()):
            return route[0]
    return None


def _toward_bonus(now: Outlook) -> Heading | None:
    for place, moves_left in now.bonuses:
        route = next((route for cell, route in now.routes() if cell == place), None)
        if route and len(route) < moves_left and now.after(route).room() == HORIZON:
            return route[0]
    return None
