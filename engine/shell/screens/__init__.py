"""The screens that the shell stacks: menus, the game in play, and the pages over it."""
