"""A mouse or a finger on a picture, as the shell's events. Places are in the picture's pixels."""

from engine.render.picture import Picture
from engine.shell.shell import Shell


def move_mouse(shell: Shell, picture: Picture, x: float, y: float) -> None:
    if button := picture.button_at(x, y):
        shell.hover(button.row)
    shell.point(picture.in_view(x, y))


def press_mouse(shell: Shell, picture: Picture, name: str, x: float, y: float) -> None:
    """`name` is the mouse button's, as in a Binding."""
    shell.point(picture.in_view(x, y))
    if name == "click" and (button := picture.button_at(x, y)):
        picture.buttons.clear()  # the page may change, and a second click must not hit the old one
        shell.click(button.row, button.step)
    else:
        shell.press(name)
