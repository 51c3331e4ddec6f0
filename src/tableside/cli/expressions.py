"""What `roll` and `odds` share: reading their words, and refusing bad ones."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tableside.dice.errors import DiceError


def read_words(words: list[str]) -> tuple[str, dict[str, Any]]:
    """The expression, and a game's own options such as `--hp 12,12`."""
    text, options, rest = [], {}, iter(words)
    for word in rest:
        if not (option := re.fullmatch(r"--(?!df)([a-z][a-z-]+)(?:=(.*))?", word)):
            text.append(word)
            continue
        value = option[2] or next(rest, None)
        if value is None or option[1] == "text":
            raise DiceError(f"--{option[1]} is not an option, or needs a value.", fix="See --help.")
        options[option[1].replace("-", "_")] = value
    return " ".join(text), options


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except DiceError as error:
        print(*filter(None, [error.marked(), error.cause, error.fix]), sep="\n", file=sys.stderr)
        raise SystemExit(2) from None


def print_json(data: object) -> None:
    import json

    print(json.dumps(data))
