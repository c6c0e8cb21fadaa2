"""Every shipped sound is both declared and played, and is fit to be heard."""

import ast
import re
import tomllib
import wave
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

import engine
from engine.media.sound import RATE, Sound
from engine.media.synth import PEAK, wav_of

ROOT = Path(__file__).parent.parent
GAMES = ["bricks", "centipede", "maze", "snake"]
SAMPLES = [
    *sorted(ROOT.glob("examples/*.py")),
    *sorted(ROOT.glob("assets/**/newcomer.py.template")),
    ROOT / "docs/how-to/add-a-creature.md",
    ROOT / "docs/how-to/make-a-game.md",
]
# What can come several times a second, and would wear if it were long or loud.
FREQUENT = re.compile(r"left_foot|right_foot|shot|hit|restore|turn|step|wait|edge|steel|break_\d|flap")


def label(path):
    return path.relative_to(ROOT).as_posix()


def tree_of(path):
    text = path.read_text("utf-8")
    return ast.parse("".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)) if path.suffix == ".md" else text)


def calls(tree, function):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and ast.unparse(node.func) == function]


def played_in(path):
    tree = tree_of(path)
    constants = {ast.unparse(node.targets[0]): node.value for node in tree.body if isinstance(node, ast.Assign)}

    def names(node):
        match node:
            case ast.IfExp():
                return names(node.body) | names(node.orelse)
            case ast.Attribute(attr="sound"):  # a power's, which its declaration names
                return set(
                    re.findall(r'"(got_\w+)"', "".join(file.read_text("utf-8") for file in path.parent.glob("*.py")))
                )
            case ast.Subscript():
                return set(ast.literal_eval(constants[node.value.id]))
        return {ast.literal_eval(node)}  # which refuses a name that this scan cannot know

    bursts = [each.value for call in calls(tree, "show_burst") for each in call.keywords if each.arg == "sound"]
    return {name for node in [*(call.args[1] for call in calls(tree, "play_sound")), *bursts] for name in names(node)}


def declared_in(path):
    if path.suffix == ".toml":
        return tomllib.loads(path.read_text("utf-8"))
    return dict(map(ast.literal_eval, call.args) for call in calls(tree_of(path), "plugin.sound"))


@pytest.mark.parametrize("game", GAMES)
def test_each_mode_declares_just_the_sounds_that_its_game_plays(game):
    played = {name for path in (ROOT / "games" / game).rglob("*.py") for name in played_in(path)}
    for mode in engine.start(game).setup.game.modes:
        assert set(engine.start(game, mode.name).assets.sounds) == played | {"win", "lose"}


@pytest.mark.parametrize("path", SAMPLES, ids=label)
def test_each_example_template_and_page_declares_just_the_sounds_that_it_plays(path):
    assert set(declared_in(path)) == played_in(path)
    is_of_a_games_kind = re.search(
        r"\b(power|declare|fruit|tile)\(", path.read_text("utf-8")
    )  # the game has its sounds
    assert played_in(path) or is_of_a_games_kind or path.name in ("swarm.py", "snake_agent.py")  # those are no games


@pytest.mark.parametrize(
    ("name", "recipe"),
    [
        pytest.param(name, recipe, id=f"{label(path)}:{name}")
        for path in [*sorted(ROOT.glob("*/*/sounds.toml")), *SAMPLES]
        for name, recipe in declared_in(path).items()
    ],
)
def test_a_sound_is_brief_and_audible_and_neither_clips_clicks_nor_shrieks(name, recipe):
    with wave.open(BytesIO(wav_of(Sound(name, recipe)))) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
    longest, loudest = (0.125, 0.6 * PEAK) if FREQUENT.fullmatch(name) else (3 if name in ("win", "lose") else 1, PEAK)
    assert 0.025 <= len(samples) / RATE <= longest
    assert 0.03 <= np.abs(samples).max() <= loudest < 1
    assert abs(samples.mean()) < 0.005  # of full scale

    assert samples[0] == samples[-1] == 0
    assert np.abs([samples[:5], samples[-5:]]).max() < 0.02  # it fades in and out

    power = np.abs(np.fft.rfft(samples)) ** 2
    assert power[np.fft.rfftfreq(len(samples), 1 / RATE) > 4000].sum() < 0.1 * power.sum()
