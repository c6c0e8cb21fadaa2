"""The `duel` mode: two to four snakes on one lawn. The last that is left wins the round."""

from dataclasses import dataclass, field

from engine import (
    Controls,
    Entity,
    Grid,
    GridCell,
    Heading,
    Layer,
    LifeStarted,
    MapPlaced,
    Phase,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    Sprite,
    Text,
    Timer,
    World,
    award,
    end_game,
    new_round,
    play_sound,
    show_text,
)
from games.snake import waiting
from games.snake.apple import Eaten, top_up
from games.snake.art import skin
from games.snake.body import Body
from games.snake.head import HEADS_MET, Crashed, Head, Waiting, claim_body, see_stars, spawn_snake
from games.snake.notice import Announced, Notice
from games.snake.settings import DuelSettings

plugin = Plugin("duel")
arrival = Plugin("duel arrival")

COLOURS = {1: "#8be05a", 2: "#8fd3ff", 3: "#ffc46b", 4: "#e8a8ff"}
ROUND_POINTS = 200
COUNTDOWN = 75  # ticks before each round but the first, which waits for a key
OVERTIME = 60 * 60  # ticks into a round, from which the snakes never stop growing
SHOWDOWN = 15 * 60  # the most ticks from a snake's dropping out to overtime, so that its player soon plays again
FROM_SIDE, FROM_END = 5, 3  # where a head starts


@dataclass(slots=True)
class Rounds:
    winners: list[int] = field(default_factory=list)  # of each round so far, with 0 for a draw
    ticks: int = 0  # since the snakes set off in this one


@dataclass(frozen=True, slots=True)
class CountedDown:
    pass


plugin.resource(Rounds())


def _seats(world: World) -> range:
    return range(1, world[Controls].players + 1)


@arrival.on(LifeStarted)
def take_corners(world: World, _: LifeStarted) -> None:
    """The first two snakes start on the sides where their keys are."""
    grid = world[Grid]
    starts = {
        1: (GridCell(grid.cols - 1 - FROM_SIDE, FROM_END), Heading.DOWN),
        2: (GridCell(FROM_SIDE, grid.rows - 1 - FROM_END), Heading.UP),
        3: (GridCell(FROM_END, FROM_END), Heading.RIGHT),
        4: (GridCell(grid.cols - 1 - FROM_END, grid.rows - 1 - FROM_END), Heading.LEFT),
    }
    for player in _seats(world):
        cell, heading = starts[player]
        spawn_snake(world, cell, heading, player)
        label = Text(f"P{player}", COLOURS[player], layer=Layer.TOP)
        world.spawn(Notice(), label, grid.centre(cell.ahead(heading.turned_left, 2)))


@plugin.replace("head.claim_body")
def seat_in_reading_order(world: World, placed: MapPlaced) -> None:
    if (heads := world.count(Head)) != (players := world[Controls].players):
        raise PlayfieldError(f"A map holds a head for each of the duel's {players} players, and this one has {heads}.")
    for player, (head, (_, sprite)) in enumerate(world.query(Head, Sprite), 1):
        world.add(head, Player(player))
        sprite.name = skin("head", player)
    claim_body(world, placed)


@plugin.replace("waiting.ask_for_a_key")
def call_the_round(world: World, started: LifeStarted) -> None:
    if played := len(world[Rounds].winners):
        world.send(Announced(f"Round {played + 1}. Get ready"))
        world.spawn(Timer(COUNTDOWN, CountedDown()))
    else:
        waiting.ask_for_a_key(world, started)


@plugin.replace("waiting.listen")
def listen_in_the_first_round(world: World) -> None:
    if not world[Rounds].winners:
        waiting.listen(world)


@plugin.on(CountedDown)
def start_the_round(world: World, _: CountedDown) -> None:
    waiting.set_off(world)


@plugin.on(Eaten)
def replace_apple(world: World, _: Eaten) -> None:
    top_up(world)


@plugin.system(Phase.JUDGE)
def force_an_end(world: World) -> None:
    """Two careful snakes could chase their own tails for ever."""
    rounds = world[Rounds]
    rounds.ticks += not world.count(Waiting)
    if rounds.ticks == OVERTIME:
        show_text(world, "Overtime: tails stay put", Position(world[Grid].width / 2, world[Grid].height / 2), seconds=2)
        play_sound(world, "overtime")
    if rounds.ticks >= OVERTIME:
        for _, (head,) in world.query(Head):
            head.owed = max(head.owed, 1)


@plugin.on(Crashed)
def judge_the_round(world: World, crashed: Crashed) -> None:
    survivors = [player.number for head, (_, player) in world.query(Head, Player) if head not in crashed.heads]
    if len(survivors) > 1:
        for head in crashed.heads:
            _drop_out(world, head)
        return
    winner, winners = survivors[0] if survivors else 0, world[Rounds].winners
    winners.append(winner)
    world[Rounds].ticks = 0
    new_round(world)
    if not winner:
        crashes = "Both crashed." if len(crashed.heads) == 2 else "All crashed."
        world.send(Announced(f"{HEADS_MET if crashed.cause == HEADS_MET else crashes} A draw"))
        return
    award(world, ROUND_POINTS, winner)
    if (won := winners.count(winner)) >= world[DuelSettings].rounds:
        others = " to ".join(str(winners.count(player)) for player in _seats(world) if player != winner)
        end_game(world, f"Player {winner} wins\nRounds: {won} to {others}", winner)
    else:
        world.send(Announced(f"Player {winner} takes the round", COLOURS[winner]))
        play_sound(world, "round")


def _drop_out(world: World, head: Entity) -> None:
    """Takes a snake off the lawn, while the others play on."""
    see_stars(world, head)
    for segment, (body,) in world.query(Body):
        if body.player == world.get(head, Player).number:
            world.despawn(segment)
    world.despawn(head)
    world[Rounds].ticks = max(world[Rounds].ticks, OVERTIME - SHOWDOWN)


@plugin.readout("Rounds")
def tally(world: World) -> str:
    return "-".join(str(world[Rounds].winners.count(player)) for player in _seats(world))
