"""Rolling and starting up, against d20, which runs in a venv of its own."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from bench.timing import duration, print_heading, print_row, race, timed

PEER = Path(".venv-d20/bin/python")
ROLLS = 5000

LOOP = """
import timeit
{setup}
print(min(timeit.repeat({call!r}, number={rolls}, repeat=5, globals=globals())) / {rolls})
"""
OURS = (
    "from tableside import roll; from tableside.dice.sources import RandomFaces; f = RandomFaces(1)"
)
THEIRS = "import random, d20; from d20 import roll"
SOURCES = {
    "Mersenne Twister": (", faces=f", ""),
    "the system's randomness": ("", "; d20.expression.random = random.SystemRandom()"),
}


def per_roll(python: Path | str, setup: str, call: str) -> float:
    code = LOOP.format(setup=setup, call=call, rolls=ROLLS)
    return float(subprocess.check_output([python, "-c", code]))


def process(*command: Path | str) -> float:
    return timed(partial(subprocess.check_output, command))


def main() -> None:
    print_heading("Rolls, parse cached (goal 3×)", "d20")
    for source, (argument, patch) in SOURCES.items():
        for text in ("1d20+5", "4d6kh3", "10d6"):
            ours = partial(per_roll, sys.executable, OURS, f"roll({text!r}{argument}).total")
            peer = partial(per_roll, PEER, THEIRS + patch, f"roll({text!r}).total")
            print_row(f"{text}, {source}", *race(ours, peer, 3))
    command = Path(sys.executable).with_name("tableside")
    whole, imported = race(
        partial(process, command, "roll", "2d6"), partial(process, PEER, "-c", "import d20"), 20
    )
    print(
        f"\n`tableside roll 2d6` takes {duration(whole)} and `import d20` {duration(imported)}:"
        f" {whole / imported:.2f} times as long (goal 1.5 at most)"
    )


if __name__ == "__main__":
    main()
