"""The `tableside` command."""

import io
import sys


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a label may not fit the terminal's encoding
    command, *words = sys.argv[1:] or [""]
    if command == "roll" and words and not any(word.startswith("--") for word in words):
        # With no options there is nothing for Typer to do, and importing it would double the wait.
        from tableside.cli.roll import show_roll

        show_roll(words)
    else:
        from tableside.cli.app import app

        app(prog_name="tableside")
