import pytest

from engine import (
    Binding,
    Bounty,
    Collided,
    Collider,
    Controls,
    Deadly,
    Died,
    Game,
    Grid,
    Heading,
    Input,
    Lasts,
    Level,
    Mode,
    Phase,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    award,
    clear_level,
    damage,
    end_game,
    start,
)
from engine.testing import check_determinism

plugin = Plugin("race")


@plugin.system(Phase.INPUT)
def count_presses(world):
    for player in (1, 2, 3):
        award(world, world[Controls].of(player).pressed.count("go"), player=player)


def eager(world, player):
    return Input(("go",) * player)


def race(**fields):
    bindings = [Binding("go", "space", "Go"), Binding("2:go", "w", "Go"), Binding("left", "left", "Left")]
    fields = {
        "plugins": [plugin],
        "grid": Grid(20, 10, 8, 8),
        "players": 3,
        "bindings": bindings,
        "bot": eager,
    } | fields
    return Game("race", modes=[Mode("only", **fields)])


def test_each_player_has_controls_and_a_score_even_with_no_keys():
    sim = start(race())
    sim.step("1:go", "2:go", "2:go", "3:left", ticks=2)
    controls = sim.world[Controls]
    assert (sim.score, sim.scores, sim.winner) == (1, (1, 2, 0), None)
    assert [list(each.held) for each in (controls, controls.of(1), controls.of(3))] == [["go"], ["go"], ["left"]]
    assert [(each.label, each.value) for each in sim.frame().status] == [("P1", 1), ("P2", 2), ("P3", 0)]


@pytest.mark.parametrize("bot", [eager, lambda world: Input(("go", "2:go", "2:go", *["3:go"] * 3))])
def test_the_bot_takes_any_seats(bot):
    sim = start(race(bot=bot))
    sim.step(bots=[3])
    assert sim.scores == (0, 0, 3)
    sim.autoplay(1)
    assert sim.scores == (1, 2, 6)
    check_determinism(race(bot=bot), ticks=100)


@pytest.mark.parametrize(("score", "scores", "status"), [("shared", (6, 6, 6), ["Score"]), ("hidden", (1, 2, 3), [])])
def test_a_score_can_be_shared_or_hidden(score, scores, status):
    sim = start(race(score=score))
    sim.autoplay(1)
    assert (sim.scores, [each.label for each in sim.frame().status]) == (scores, status)


def test_a_bounty_goes_to_whoever_dealt_the_last_hit():
    sim = start(race())
    damage(sim.world, sim.world.spawn(Bounty(50)), player=3)
    assert sim.scores == (0, 0, 50)


@pytest.mark.parametrize(
    ("score", "winner", "status", "message"),
    [("each", 2, "won", ("Time!", "Final score: 0 to 0 to 0")), ("hidden", None, "lost", ("Time!",))],
)
def test_a_game_ends_in_its_own_words_and_only_once(score, winner, status, message):
    sim = start(race(score=score))
    end_game(sim.world, "Time!", winner)
    end_game(sim.world, "Too late.", 1)
    assert (sim.status, sim.winner, sim.frame().message) == (status, winner, message)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda sim: sim.step("4:go"), "Unknown action '4:go'"),
        (lambda sim: sim.world[Controls].of(0), "no player 0. This mode has players 1 to 3"),
        (lambda sim: sim.world[Controls].axis("2:left", "2:go"), r"Write of\(2\)"),
        (lambda sim: award(sim.world, 1, player=4), "no player 4"),
        (lambda sim: end_game(sim.world, "Done", winner="red"), "no player 'red'"),
        (lambda sim: sim.world.spawn(Player(5)), "from 1 to 4"),
        (lambda sim: race(players=5), "from 1 to 4"),
        (lambda sim: race(players=1), "'2:go': There is no player 2. Give the Mode players=2"),
    ],
)
def test_a_wrong_player_is_named(mistake, words):
    with pytest.raises(PlayfieldError, match=words):
        mistake(start(race()))


def test_the_heading_is_the_latest_direction_that_is_still_held(sandbox):
    sim = sandbox(bindings=[Binding(way.action, way.action, "Move") for way in Heading])
    headings = []
    for given in [Input(("up",)), Input(("left",), ("up",)), Input((), ("up", "left")), Input((), ("up",)), Input()]:
        sim.play((given,))
        headings.append(sim.world[Controls].heading)
    assert headings == [Heading.UP, Heading.LEFT, Heading.LEFT, Heading.UP, None]


@pytest.mark.parametrize("event", [(Died,), (Collided, Player, Deadly)])
def test_a_games_own_ending_overrides_the_last_life(event):
    (duel := Plugin("duel")).on(*event)(lambda world, _: end_game(world, "Blue wins", winner=2))
    sim = start(race(plugins=[duel]))
    for part in (Player(), Deadly()):
        sim.world.spawn(part, Position(), Collider(4, 4))
    sim.step()
    assert (sim.status, sim.winner, sim.frame().message[0]) == ("won", 2, "Blue wins")


@pytest.mark.parametrize("first_map", ["12.", "1.."])
def test_players_of_one_prefab_who_outlast_a_level_each_take_their_own_place_on_the_next(first_map):
    heroes = Plugin("heroes")
    heroes.prefab("hero", Player(), Lasts.GAME)
    heroes.symbol("1", "hero", Player(1))
    heroes.symbol("2", "hero", Player(2))
    levels = [Level(rows=(first_map,)), Level(rows=("2.1",))]
    sim = start(Game("pair", modes=[Mode("both", plugins=[heroes], grid=Grid(3, 1, 8, 8), levels=levels, players=2)]))
    clear_level(sim.world)
    sim.step()
    assert (sim.level, sim.text(), len(sim.find("hero"))) == (2, "2.1", 2)
