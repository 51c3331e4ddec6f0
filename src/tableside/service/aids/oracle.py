"""The oracle: the table's own aid for when nobody knows what is true. It is in no game's book."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from tableside.engine import GM, Line, Seat, clean_text, look_up, require
from tableside.engine.play import opaque_id
from tableside.files.format import RandomTable
from tableside.service.aids.random_tables import Throw, ready_made
from tableside.service.story.telling import tell
from tableside.service.tables.live import LiveTable

ORACLE = "The oracle"
Odds = Literal["almost certain", "likely", "even", "unlikely", "almost impossible"]
YES_ON_A_D20: dict[Odds, int] = {
    "almost certain": 18,
    "likely": 15,
    "even": 10,
    "unlikely": 5,
    "almost impossible": 2,
}
PROMPTS = {
    "spark": "A spark",
    "twist": "A twist",
    "motive": "A motive",
    "a-stranger": "A stranger",
    "places": "A place",
    "complications": "A complication",
}
_SHADES = {
    (True, 1): "Yes, but there is a catch.",
    (True, 6): "Yes, and more than you thought.",
    (False, 1): "No, but not quite.",
    (False, 6): "No, and far from it.",
}


@cache
def _tables() -> dict[str, RandomTable]:
    saved = tomllib.loads(files(__package__).joinpath("oracle.toml").read_text("utf-8"))
    return ready_made() | {key: RandomTable(id=key, **fields) for key, fields in saved.items()}


def _drawn(live: LiveTable, table: str) -> str:
    return Throw(_tables().values(), live.table.dice).on(_tables()[table])[1].rstrip(".")


def answer(live: LiveTable, seat: Seat, question: str, odds: Odds, key: str) -> Line:
    """A d20 says yes or no, a d6 may shade it, and a 1 on a d8 brings a twist."""
    question = clean_text(question, "The question", required=True, limit=500)
    if said := _already(live, seat, key):
        return said
    d20, d6, d8 = (live.table.dice.face(sides) for sides in (20, 6, 8))
    is_yes = d20 <= YES_ON_A_D20[odds]
    told = _SHADES.get((is_yes, d6), "Yes." if is_yes else "No.")
    twist = f" And a twist: {_drawn(live, 'twist')}." if d8 == 1 else ""
    return _say(live, seat, key, f"asks the oracle ({odds}): {question}", told + twist)


def prompt(live: LiveTable, seat: Seat, kind: str, key: str) -> Line:
    kind = look_up(kind, {each: each for each in PROMPTS}, "prompt")
    return _already(live, seat, key) or _say(
        live, seat, key, "", f"{PROMPTS[kind]}: {_drawn(live, kind)}."
    )


def _line_id(seat: Seat, key: str) -> str:
    return opaque_id("oracle", seat.id, key)


def _already(live: LiveTable, seat: Seat, key: str) -> Line | None:
    title = live.game.gm_title
    require(seat.is_gm or live.no_gm.is_led_by(seat), f"At this table, ask the {title}.")
    at = live.store.position_of(_line_id(seat, key)) if key else None
    return live.store.story(seat, 1, after=at - 1, before=at + 1)[0].line if at else None


def _say(live: LiveTable, seat: Seat, key: str, asked: str, told: str) -> Line:
    """A GM's questions are the GM's alone."""
    audience, line = (GM,) if seat.is_gm else (), _line_id(seat, key or live.table.new_key())
    lines = [Line(id=line, kind="chat", text=told, speaker=ORACLE, audience=audience)]
    if asked:
        asking = {"id": opaque_id(line), "text": asked, "speaker": seat.name, "manner": "action"}
        lines.insert(0, lines[0].model_copy(update=asking))
    tell(live.table, live.store, *lines, about=seat.characters)
    return lines[-1]
