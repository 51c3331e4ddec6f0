"""One clear line on standard error, and no traceback."""

import sys
from typing import NoReturn


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def fail(message: str) -> NoReturn:
    print(f"tableside: {printable(message)}", file=sys.stderr)
    raise SystemExit(2)
