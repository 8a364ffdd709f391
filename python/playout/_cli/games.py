"""`playout games` and `playout rules`."""

from pathlib import Path
from typing import Any

import typer

import playout
from playout import _core
from playout._cli.options import GameSpec, Json
from playout._cli.output import print_json
from playout._display.text import text_table

_MANUAL = Path(_core.__file__).with_name("manual")


def games(as_json: Json = False) -> None:
    """List the games, with their options."""
    described = [_describe(playout.load(name)) for name in playout.games()]
    if as_json:
        print_json(described)
        return
    for game in described:
        print(f"{game['name']}: {game['summary']}")
        rows = [[f"  {o['name']}={_spelled(o['default'])}", o["range"], o["help"]] for o in game["options"]]
        short = [row for row in rows if row[1] != "text"]
        lines = [f"{row[0]}\n      {row[2]}" for row in rows if row not in short]
        print("\n".join(lines + ([text_table(short, left=3)] if short else [])) or "  no options", end="\n\n")


def rules(game: GameSpec, as_json: Json = False) -> None:
    """Explain a game's rules in plain English, for the options given."""
    loaded = playout.load(game)
    name, text = loaded.name, _page(loaded.name).partition("\n## Actions")[0].strip()
    if loaded.spec != name:  # the page is written for the default options
        listed = "\n".join(f"{number}. {paragraph}" for number, paragraph in enumerate(loaded.rules(), 1))
        example = "".join(f"A move is written like `{move}`. " for move in loaded.new_state(0).legal_moves()[:1])
        text = (
            f"# {loaded.spec}\n\n{listed}\n\n{example}`playout rules {name}` has the other options, and the notation."
        )
    if as_json:
        print_json({"game": name, "rules": text})
        return

    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print(Markdown(text, hyperlinks=False), width=min(console.width, 100))


def _page(name: str) -> str:
    """A game's page of the manual: a title, a one-line summary, the rules and notation, then `## Actions`."""
    return (_MANUAL / f"{name}.md").read_text(encoding="utf-8")


def _describe(game: playout.Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "summary": " ".join(_page(game.name).split("\n\n")[1].split()),
        "players": game.num_players,
        "actions": game.num_actions,
        "observation_shape": list(game.observation_shape),
        "options": [
            {key: value for key, value in option.to_dict().items() if key != "value"} for option in game.option_details
        ],
    }


def _spelled(value: object) -> str:
    return str(value).lower()


def register(app: typer.Typer) -> None:
    app.command()(games)
    app.command()(rules)
