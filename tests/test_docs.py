"""What the docs show is run."""

import re
from pathlib import Path

import engine

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_readmes_test_passes():
    names = {}
    exec(blocks("README.md", "python")[0], names)
    assert names["sim"].tick == 4


def test_the_readmes_creature_joins_the_game_and_changes_no_other_roll(tmp_path):
    (tmp_path / "wasp.py").write_text(blocks("README.md", "python")[1])
    plain, modded = engine.start("centipede", seed=3), engine.start("centipede", seed=3, mods=[tmp_path / "wasp.py"])
    for sim in (plain, modded):
        sim.step(ticks=340)
    assert modded.text().count("W") == len(modded.find("wasp")) == 1
    assert modded.cells("spider") == plain.cells("spider") != []


def test_the_example_level_loads(tmp_path):
    (tmp_path / "funnel.toml").write_text(blocks("docs/levels.md", "toml")[0])
    assert len(engine.start("centipede", level=tmp_path / "funnel.toml").find("mushroom")) == 6


def test_the_reference_has_every_public_name():
    documented = set(re.findall(r"`(\w+)", (ROOT / "docs" / "reference.md").read_text("utf-8")))
    assert set(engine.__all__) - documented == set()
