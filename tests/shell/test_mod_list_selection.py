from engine.loader.discovery import installed_game
from engine.shell import Shell


def test_the_selection_keeps_its_mod_when_a_file_arrives(home):
    shell = Shell([installed_game("centipede")])
    shell.press("enter")
    shell.hover([row.label for row in shell.view().page.rows].index("Mods and levels"))
    shell.press("enter")
    chosen = shell.screen.item.label
    (home / "mods").mkdir(parents=True)
    (home / "mods" / "aardvark.py").write_text("import games.centipede", "utf-8")
    assert shell.poll()
    assert (shell.view().page.rows[0].label, shell.screen.item.label) == ("Aardvark", chosen)
