"""The Typer app. Commands import what they need when they run, so that each starts quickly."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from tableside.cli import adventures, dice, hosting

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)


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


class _DiceCommand(TyperCommand):
    """Typer does not read these commands' options, so it must be told of them to complete them."""

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        (asking,) = super().shell_complete(ctx, "--help")
        item = type(asking)  # its module differs between versions of Typer
        options = dice.COMMANDS[ctx.info_name].options
        found = [asking, *(item(f"--{each.name}", help=each.help) for each in options)]
        return [each for each in found if each.value.startswith(incomplete)]


def _next_words(ctx: typer.Context) -> list[str]:
    *_, last = ctx.params.get("words") or [""]
    return hosting.game_keys() if last == "--game" else []


def _pass_through(command: dice.Command) -> None:
    settings = {"ignore_unknown_options": True}

    @app.command(command.name, cls=_DiceCommand, help=command.help, context_settings=settings)
    def run(
        words: Annotated[list[str], typer.Argument(metavar="EXPR", autocompletion=_next_words)],
    ) -> None:
        command.run(words)


_pass_through(dice.ROLL)
_pass_through(dice.ODDS)
for name, command in hosting.COMMANDS.items():
    app.command(name)(command)
app.add_typer(adventures.app, name="adventure")
