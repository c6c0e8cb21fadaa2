"""What the docs show is run."""

import re
from dataclasses import fields
from pathlib import Path

import engine
import engine.testing
from engine.loader.discovery import installed_game
from engine.shell.input.key_map import bindings_for
from engine.userdata import Preferences

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_readmes_test_passes():
    names = {}
    exec(blocks("README.md", "python")[1], names)
    names["test_a_centipede_turns_at_a_mushroom"]()


def test_the_readmes_creature_joins_the_game_and_changes_no_other_roll(tmp_path):
    (tmp_path / "wasp.py").write_text(blocks("README.md", "python")[0], "utf-8")
    plain, modded = engine.start("centipede", seed=3), engine.start("centipede", seed=3, mods=[tmp_path / "wasp.py"])
    for sim in (plain, modded):
        sim.step(ticks=340)
    assert modded.text().count("W") == len(modded.find("wasp")) == 1
    assert modded.cells("spider") == plain.cells("spider") != []


def test_the_example_level_loads(tmp_path):
    (tmp_path / "funnel.toml").write_text(blocks("docs/levels.md", "toml")[0], "utf-8")
    assert len(engine.start("centipede", level=tmp_path / "funnel.toml").find("mushroom")) == 6


def test_the_agents_page_plays_a_game_to_its_end():
    names = {}
    exec(blocks("docs/agents.md", "python")[0], names)
    assert names["score"] == names["env"].unwrapped.sim.score > 0


def test_the_players_page_shows_settings_that_work(tmp_path):
    (tmp_path / "settings.toml").write_text(blocks("docs/players.md", "toml")[0], "utf-8")
    preferences, game = Preferences(tmp_path / "settings.toml"), installed_game("centipede")
    preferences.load()
    assert ("h",) in [
        each.keys
        for each in bindings_for(game, game.mode("arcade"), preferences.keys)
        + bindings_for(game, game.mode("turns"), preferences.keys)
    ]


REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")


def test_the_reference_has_every_public_name():
    documented = set(re.findall(r"[`.](\w+)", REFERENCE))
    assert {*engine.__all__, *engine.testing.__all__} - documented == set()


def test_the_reference_explains_each_field_of_a_mode():
    table = REFERENCE.partition("| `Mode(...)` |")[2].partition("\n\n")[0]
    explained = {name for row in table.splitlines() for name in re.findall(r"`(\w+)`", row.split(" | ")[0])}
    assert explained == {each.name for each in fields(engine.Mode)} - {"name"}


def test_every_name_that_heads_a_row_of_the_reference_exists():
    sim, owners = engine.start("centipede"), [engine]
    for line in REFERENCE.splitlines():
        if heading := re.match(r"\| (`sim\.`|`world\.`|Name) \|", line):
            owners = {"`sim.`": [sim], "`world.`": [sim.world], "Name": [engine, engine.testing, engine.Plugin("any")]}[
                heading[1]
            ]
        elif line.startswith("| `Mode(...)`"):
            owners = [sim.setup.mode]
        elif line.startswith("| `") and not line.startswith("| `playfield "):
            for name in re.findall(r"`(?:@?plugin\.|engine\.testing\.|\.)?(\w+)[`(]", line.split(" | ")[0]):
                assert any(hasattr(owner, name) for owner in owners), name


def test_every_link_between_pages_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.md")]:
        for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_saving_pages_game_counts_a_death():
    exec(blocks("docs/saving.md", "python")[0], names := {"__name__": __name__})
    assert names["sim"].world[names["Record"]].deaths == 6


def test_the_readmes_creature_dives_at_the_nearer_gun_and_keeps_out_of_turns(tmp_path):
    (wasp := tmp_path / "wasp.py").write_text(blocks("README.md", "python")[0], "utf-8")
    sim = engine.start("centipede", "team", seed=3, mods=[wasp])
    first, second = (sim.world.get(gun, engine.Position).x for gun in sim.find("player"))
    between = sim.world.spawn("wasp", engine.Position((first + 3 * second) / 4, 50))
    sim.step()
    assert sim.world.get(between, engine.Velocity).x * (second - first) > 0
    assert engine.start("centipede", "turns", mods=[wasp]).setup.mods == ()


def test_the_example_challenge_loads(tmp_path):
    (tmp_path / "dash.toml").write_text(blocks("docs/levels.md", "toml")[1], "utf-8")
    (sim := engine.start("snake", level=tmp_path / "dash.toml")).autoplay(2000)
    assert sim.medal == "silver"
