"""From keys and buttons to a game's actions."""
