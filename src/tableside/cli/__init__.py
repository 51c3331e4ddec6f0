"""The `tableside` command."""

import io
import os
import sys

from tableside.cli.dice import COMMANDS


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a label may not fit the terminal's encoding
    name, *words = sys.argv[1:] or [""]
    if name not in COMMANDS or "--help" in words:
        from tableside.cli.app import app

        app(prog_name="tableside")
        return
    try:
        COMMANDS[name].run(words)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `tableside odds 40d6 --csv | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(1) from None
