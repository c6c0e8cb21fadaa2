"""The sounds and the tune that the shell plays, and the switch for all sound."""

from engine.media.sound import Sound
from engine.shell.input.devices import Device
from engine.shell.screens.play import Playing
from engine.shell.screens.replay_viewer import Watching
from engine.shell.screens.screen import Context
from engine.shell.screens.showcase import Showcase


def take_sounds(context: Context) -> tuple[list[Sound], float]:
    sounds, choices = list(context.sounds), context.preferences.choices
    context.sounds.clear()
    return sounds, 0 if choices.muted else choices.volume / 100


def music_of(context: Context) -> tuple[Sound | None, float]:
    choices = context.preferences.choices
    for screen in reversed(context.stack):
        if isinstance(screen, Playing | Watching | Showcase):
            is_covered = isinstance(screen, Playing) and screen is not context.stack[-1]
            is_silent = choices.muted or is_covered or (isinstance(screen, Watching) and screen.waiting)
            tune = screen.tune()
            return tune, 0 if is_silent or not tune else choices.volume * choices.music / 10_000 * tune.volume
    return None, 0


def switch_sound(context: Context) -> None:
    muted = not context.preferences.choices.muted
    has_key = context.device is Device.KEYBOARD and not any("m" in screen.bound for screen in context.stack[-1:])
    context.tell(("Sound off. M turns it on." if has_key else "Sound off.") if muted else "Sound on.", 2)
    with context.reporting():
        context.preferences.change("muted", muted)
