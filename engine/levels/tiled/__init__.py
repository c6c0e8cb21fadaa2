"""Maps from the Tiled editor, read into plain data. Nothing here knows a game or a world."""
