"""A mouse on a picture, as the shell's events. Places are in the picture's pixels."""

from engine.render.picture import Button, Picture
from engine.shell.shell import Shell

NOTCHES_TO_A_SCREEN = 6


def move_mouse(shell: Shell, picture: Picture, x: float, y: float) -> None:
    shell.notice_mouse()
    if (button := picture.button_at(x, y)) and not button.key:
        shell.slide(picture.scroll.offset)  # or the page would follow the selection, and slide under the pointer
        shell.hover(button.row)
    shell.point(picture.in_view(x, y))


def press_mouse(shell: Shell, picture: Picture, name: str, x: float, y: float) -> None:
    """`name` is the mouse button's, as in a Binding."""
    shell.point(picture.in_view(x, y))
    if name == "click" and (button := picture.button_at(x, y)):
        picture.buttons.clear()  # the page may change, and a second click must not hit the old one
        shell.slide(picture.scroll.offset)
        click_button(shell, button)
    else:
        shell.press(name)
    shell.notice_mouse()


def turn_wheel(shell: Shell, picture: Picture, notches: int) -> None:
    """Scrolls a page that is longer than the screen. Anywhere else, the screen in use gets the notches."""
    if most := picture.scroll.most:
        offset = min(max(picture.scroll.offset + notches * picture.height // NOTCHES_TO_A_SCREEN, 0), most)
        picture.scroll = picture.scroll._replace(offset=offset)
        shell.slide(offset)
    else:
        shell.scroll(notches)


def click_button(shell: Shell, button: Button) -> None:
    if not button.key:
        shell.click(button.row, button.step)
    elif shell.screen and not shell.screen.context.is_stray_press():
        shell.press(button.key)
        shell.release(button.key)
