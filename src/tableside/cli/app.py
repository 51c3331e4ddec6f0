"""The Typer app. Commands import what they need when they run, so that each starts quickly."""

from typing import Annotated

import typer

from tableside.cli import dice, hosting

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tableside {version('tableside')}")
        raise typer.Exit


@app.callback()
def tableside(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """A table that knows the rules, and the exact odds of every choice."""


def _pass_through(command: dice.Command) -> None:
    @app.command(command.name, help=command.help, context_settings={"ignore_unknown_options": True})
    def run(words: Annotated[list[str], typer.Argument(metavar="EXPR")]) -> None:
        command.run(words)


_pass_through(dice.ROLL)
_pass_through(dice.ODDS)
for name, command in hosting.COMMANDS.items():
    app.command(name)(command)
