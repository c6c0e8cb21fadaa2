"""What the window itself does, and with which keys, as the instructions list them."""

OWN_KEYS = {"3-D view": "F5", "Full screen": "F11, Alt-Enter"}
