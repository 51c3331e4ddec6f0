"""The options of `roll` and `odds`."""

from typing import Annotated

import typer

# An expression may begin with a minus sign, and a game may have options of its own.
FREE_TEXT = {"ignore_unknown_options": True}

Words = Annotated[
    list[str], typer.Argument(metavar="EXPR", help="Dice, such as 4d6kh3 or 'd20+5>=15'.")
]
Game = Annotated[
    str | None, typer.Option(metavar="KEY", help="Also read this game's shorthand and options.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def roll(
    words: Words,
    game: Game = None,
    faces: Annotated[
        str | None, typer.Option(metavar="3,4", help="Use these faces, left to right.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Make it repeatable.")] = None,
    as_json: Json = False,
) -> None:
    """Roll dice."""
    from tableside.cli.roll import show_roll

    show_roll(words, game=game, faces=faces, seed=seed, as_json=as_json)


def odds(
    words: Words,
    game: Game = None,
    at_least: Annotated[
        int | None, typer.Option(metavar="N", help="Give the chance of N or more.")
    ] = None,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the table as CSV.")] = False,
) -> None:
    """Show the exact odds of a roll."""
    from tableside.cli.odds import show_odds

    show_odds(words, game=game, at_least=at_least, as_json=as_json, as_csv=as_csv)
