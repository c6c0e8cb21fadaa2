"""Maps from the Tiled editor: reading their files, and turning them into a game's entities and scenery."""
