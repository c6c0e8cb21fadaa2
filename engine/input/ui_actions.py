"""The actions that every mode has without binding them. They work a game's own menus and buttons."""

UP, DOWN, LEFT, RIGHT, ACCEPT = "ui_up", "ui_down", "ui_left", "ui_right", "ui_accept"
CLICK = "ui_click"  # the mouse's left button, or a finger
CONTINUE = "ui_continue"  # pressed on the first tick after a kept game is opened

UI_ACTIONS = (UP, DOWN, LEFT, RIGHT, ACCEPT, CLICK, CONTINUE)
