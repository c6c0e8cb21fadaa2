import pytest

import engine as pf
from engine.testing import check_determinism

from . import game
from .bells import Bell, Song
from .foes import Foe
from .hero import Hero
from .pack import FIRST_HEARTS, Pack
from .places import Exit, Gate
from .queen import HITS, Queen
from .stones import Stone
from .story import STORY
from .sword import Struck, Sword
from .talk import Talker, say
from .title import Record

ROOMS = [room.name for room in game.modes[0].rooms]


def begun(room="village", at="home", **items):
    sim = pf.start(game, seed=1)
    sim.choose("Begin")
    sim.choose("Coming!")
    sim.world[Pack].items.update(items)
    pf.enter_room(sim.world, room, at)
    sim.step()
    return sim


def test_every_speech_that_is_named_exists():
    named = {name for each in STORY.values() for name in (*each.choices.values(), each.if_short, *each.after.values())}
    assert named - {""} <= STORY.keys()


@pytest.mark.parametrize("room", ROOMS)
def test_a_rooms_exits_lead_somewhere_and_its_talkers_have_words(room):
    sim = begun(room, pf.GridCell(9, 7))
    assert {talker.speech for _, (talker,) in sim.world.query(Talker)} <= STORY.keys()
    for goal in [way.to for _, (way,) in sim.world.query(Exit)]:
        assert begun(goal, f"from {room}").room == goal


def test_the_key_that_ends_a_talk_does_not_begin_it_again():
    sim = begun(at=pf.GridCell(6, 7))
    sim.step("up")
    sim.step("act")
    for _ in range(2):
        sim.step("act", "ui_accept")
    assert (sim.overlay, sim.world[Pack].count("sword")) == (None, 1)


@pytest.mark.parametrize(("coins", "after"), [(4, (4, 0)), (6, (1, 1))])
def test_a_tonic_must_be_paid_for(coins, after):
    sim = begun(coin=coins)
    say(sim.world, "pim")
    sim.choose("Tonic, 5 coins")
    assert (sim.world[Pack].count("coin"), sim.world[Pack].count("tonic")) == after


def test_a_tonic_from_the_bag_heals():
    sim = begun(tonic=2)
    sim.world[Pack].hearts = 1
    sim.step("bag")
    sim.choose("Tonic x2")
    assert (sim.world[Pack].hearts, sim.world[Pack].count("tonic")) == (FIRST_HEARTS, 1)


def test_the_sword_stays_with_a_walking_hero_and_strikes_once():
    sim = begun(at=pf.GridCell(9, 6), sword=1)
    crab = sim.world.spawn("crab", pf.Position(176, 104))
    sim.step("right", "act", ticks=10)
    assert sim.world.single(Sword, pf.ChildOf).parent == sim.world.first(Hero)
    assert sim.world.get(crab, pf.Health).hits == 2


def test_a_faint_starts_the_fight_again_and_keeps_the_pack():
    sim = begun("roost", "from gallery", coin=7)
    sim.step(ticks=30)
    sim.choose("Give it back!")
    sim.world[Pack].hearts, sim.world.single(Queen, pf.Health).hits = 1, 3
    sim.world.spawn("spore", sim.world.single(Hero, pf.Position))
    sim.step(ticks=90)
    assert (sim.room, sim.world.single(Queen, pf.Health).hits) == ("roost", HITS)
    assert (sim.world[Pack].hearts, sim.world[Pack].count("coin")) == (FIRST_HEARTS, 7)


@pytest.mark.parametrize(("order", "chests"), [((0, 1, 2, 3), 1), ((0, 2, 1, 3), 0), ((0, 1, 0, 1, 1, 2, 3), 1)])
def test_only_the_song_brings_the_key(order, chests):
    sim = begun("woods", "from meadow")
    bells = {bell.colour: entity for entity, (bell,) in sim.world.query(Bell)}
    for place in order:
        sim.world.send(Struck(bells[sim.world[Song].colours[place]]))
    assert len(sim.find("chest")) == chests


def test_the_lever_puts_a_stone_back():
    sim = begun("cellar", pf.GridCell(13, 7), sword=1)
    before = sim.cells("stone")
    sim.step("up")
    sim.step("act", ticks=40)
    assert sim.cells("stone") != before
    say(sim.world, "lever")
    sim.choose("Pull it.")
    sim.choose("Go on")
    assert (sim.cells("stone"), sim.world.count(Stone), sim.world.count(Gate)) == (before, 2, 1)


def test_a_saved_game_opens_on_the_title_and_goes_on(tmp_path):
    begun("meadow", "from village").save(tmp_path / "kept")
    sim = pf.load_game(tmp_path / "kept", game)
    sim.step("ui_continue")
    assert sim.overlay == "title"
    sim.choose("Continue")
    assert (sim.overlay, sim.room, sim.world.count(Foe)) == (None, "meadow", 5)


def test_the_bot_reaches_an_ending_and_the_record_keeps_both():
    sim = pf.start(game, seed=1, saved=[Record(endings={"stern"})])
    sim.autoplay(8000)
    assert sim.status == "won"
    assert sim.world[Record] == Record(sim.world[Pack].ticks, {"kind", "stern"})


def test_it_plays_the_same_every_time():
    check_determinism(game, ticks=300)
