"""What a game's own pages are made of: things to click, things to drag, and menus."""
