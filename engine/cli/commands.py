"""Every subcommand of `playfield`."""

from engine.cli import check, export, game_list, new, new_level, online, play, replay, run, scores
from engine.cli.options import new_app

app = new_app()
app.callback(invoke_without_command=True)(play.menu)
app.command()(play.play)
app.command()(online.host)
app.command()(online.join)
app.command()(online.relay)
app.command()(run.run)
app.command()(replay.replay)
app.command()(check.check)
app.command()(export.export)
new.app.command()(new_level.level)
app.add_typer(new.app, name="new")
app.command("list")(game_list.list_games)
app.command()(scores.scores)
