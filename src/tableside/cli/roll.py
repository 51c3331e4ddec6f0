"""`tableside roll`."""

from tableside import rolling
from tableside.cli.expressions import print_json, read_words, refusing
from tableside.dice.errors import DiceError
from tableside.dice.results import Die, Roll

MARKS = ("dropped", "rerolled", "exploded", "bumped", "passed")


def show_roll(
    words: list[str],
    game: str | None = None,
    faces: str | None = None,
    seed: int | None = None,
    as_json: bool = False,
) -> None:
    with refusing():
        text, options = read_words(words)
        given = None if faces is None else _read_faces(faces)
        roll = rolling.roll(text, game=game, faces=given, seed=seed, **options)
    if as_json:
        print_json(roll.to_json())
    else:
        print(*_lines(roll), sep="\n")


def _read_faces(faces: str) -> list[int]:
    try:
        return [int(face) for face in faces.replace(",", " ").split()]
    except ValueError:
        raise DiceError("--faces takes whole numbers.", fix="Try --faces 3,4.") from None


def _lines(roll: Roll) -> list[str]:
    result = roll.verdict or str(roll.total)
    return [
        f"{roll.label}: {result}" if roll.label else result,
        *(f"  {term.text}: {', '.join(map(_die, term.dice)) or 'no dice'}" for term in roll.terms),
        f"Read as {roll.reading}.",
    ]


def _die(die: Die) -> str:
    shown = "+".join(map(str, die.faces))
    notes = [f"counts {die.value}"] if die.value != sum(die.faces) else []
    notes += [mark for mark in MARKS if getattr(die, mark)]
    return f"{shown} ({', '.join(notes)})" if notes else shown
