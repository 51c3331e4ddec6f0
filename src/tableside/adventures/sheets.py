"""Making an adventure's character with the game's own moves, away from any table."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from tableside.engine import (
    Game,
    Payload,
    Refused,
    Rehearsal,
    Seat,
    Snapshot,
    State,
    look_up,
    require,
)
from tableside.engine.arrivals import arrival, pack
from tableside.files import read_character
from tableside.files.adventures.format import (
    BY_PLAYERS,
    USUAL_PARTY,
    Fault,
    Hero,
    Person,
    Place,
    for_party,
)
from tableside.forecast.encounter_file import adjust, answered
from tableside.forecast.players import tactics_of


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """A refusal within is a fault at this place of the outline, unless it has a place already."""
    try:
        yield
    except Fault:
        raise
    except Refused as refusal:
        raise Fault(place, str(refusal)) from None


def make_sheet(
    game: Game[Any], state: State[Any], place: Place, person: Person, party: int
) -> State[Any]:
    """Packed, as a character who arrives from a file is. `state` gives the table's set-up."""
    castless = state.model_copy(update={"characters": {}})
    set_up = game.save(state.showing(**game.carrier.set_up(castless)))
    written = person.model_dump_json()
    size = party if BY_PLAYERS in written else USUAL_PARTY
    made: State[Any] = game.load(_made(game, set_up, place, type(person), written, size))
    return made


@lru_cache(maxsize=128)  # a hero is made to check them, and again when they are taken
def _made(
    game: Game[Any], set_up: Snapshot, place: Place, kind: type[Person], written: str, party: int
) -> Snapshot:
    table, person = Rehearsal(game, game.load(set_up), 0, "s"), kind.model_validate_json(written)
    seat = table.gm
    if isinstance(person, Hero):
        seat = table.seats["player"] = Seat(id="player", name=person.name)
    source = next((it for it in ("export", "new", "like") if getattr(person, it)), "name")
    with at(*place, "answers" if person.answers else source):
        _begin(table, seat, person, party)
        require(table.state.characters, "That makes no character.")
    sheet = next(iter(table.state.characters.values()))
    sheet.name = person.name
    if person.concept and sheet.described_by:
        setattr(sheet, sheet.described_by, person.concept)
    with at(*place, "sheet"):
        adjust(table, sheet.id, for_party(person.sheet, party))
    with at(*place, source):
        is_npc = table.state.character(sheet.id).is_npc
        require(is_npc != isinstance(person, Hero), f"That is {'an NPC' if is_npc else 'a hero'}.")
    packed: State[Any] = pack(game, table.state, sheet.id)
    packed.character(sheet.id).hidden = is_npc
    return game.save(packed)


def _begin(table: Rehearsal[Any], seat: Seat, person: Person, party: int) -> None:
    game, offers = table.game, table.offers(seat)
    if person.export:
        read = read_character(json.dumps(person.export).encode())
        read.require_game(game)
        table.apply(seat, arrival(game, "sheet", read.packed.model_dump(mode="json")))
        return
    answers: dict[str, Any] = {}
    if person.new:
        move = look_up(person.new, _makers(game, seat), "kind of new character")
        answers = {"name": person.name, **for_party(person.answers, party)}
    elif seat.is_gm:
        require(game.bestiary, f"{game.title} has no ready foes. Give `new` or `export`.")
        foes = {name: name for name in game.bestiary.listed(table.state)} if game.bestiary else {}
        like = look_up(person.like, foes, "ready foe") if person.like else ""
        move = {"move": "add_foe", "scene": "", "name": "?", "like": like}
    else:
        subject = dict(tactics_of(game).catalogue)
        ready = {it.label: it.payload for it in offers.all(subject.pop("move"), **subject)}
        move = look_up(person.like, ready, "ready-made character")
    table.apply(seat, offers.accept(answered(offers, move, answers)).move)


def _makers(game: Game[Any], seat: Seat) -> Mapping[str, Payload]:
    tactics = tactics_of(game)
    builder = tactics.in_adventures.builder
    return tactics.makers if seat.is_gm else {"character": {"move": builder}} if builder else {}
