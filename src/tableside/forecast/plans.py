"""What is to be forecast, as plain data for another process, and its staging."""

import json
from copy import copy
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tableside import registry
from tableside.engine import (
    GM,
    Dial,
    Encounter,
    Game,
    Offers,
    Payload,
    Refused,
    Rehearsal,
    Seat,
    Snapshot,
    State,
    require,
)
from tableside.forecast.players import tactics_of


class Plan(NamedTuple):
    game: str
    snapshot: Snapshot
    answers: str  # the encounter's payload, as JSON
    dial: str = ""
    setting: int = 0

    @classmethod
    def of(cls, game: Game[Any], state: State[Any], payload: Payload) -> "Plan":
        return cls(game.key, game.save(state), json.dumps(payload))


class Staged(NamedTuple):
    """A plan made ready. Each run starts from a copy."""

    game: Game[Any]
    snapshot: Snapshot
    encounter: Encounter[Any]
    names: list[str]  # of the party
    dials: list[Dial]


@cache
def _with_encounters(game: Game[Any]) -> Game[Any]:
    stand_in = copy(game)
    vars(stand_in)["moves_by_slug"] = {each.slug: each for each in tactics_of(game).encounters}
    return stand_in


def encounter_offers(game: Game[Any], state: State[Any]) -> Offers[Any]:
    """A game's encounters, offered to the GM and answered just as moves are."""
    return Offers(_with_encounters(game), state, Seat(id=GM, name=game.gm_title, role="gm"))


@lru_cache(maxsize=8)
def stage(plan: Plan) -> Staged:
    """Raises `Refused` if the plan's answers will not do."""
    game, payload = registry.game(plan.game), json.loads(plan.answers)
    kinds = [each.slug for each in tactics_of(game).encounters]
    require(kinds, f"{game.title} has no forecasts.")
    require(payload.get("move") in kinds, f"The encounters are: {', '.join(kinds)}.")
    table = Rehearsal(game, game.load(plan.snapshot), 0, "staged")
    encounter = encounter_offers(game, table.state).accept(payload).move
    assert isinstance(encounter, Encounter)
    encounter.stage(table)
    dials = list(encounter.dials(table))
    if plan.dial:
        dial_named(dials, plan.dial).turn(plan.setting)
    names = [table.state.name(who) for who in encounter.party]
    return Staged(game, game.save(table.state), encounter, names, dials)


def dial_named(dials: list[Dial], key: str) -> Dial:
    for dial in dials:
        if dial.key == key:
            return dial
    known = ", ".join(each.key for each in dials) or "none"
    raise Refused(f"This encounter has no such dial. It has: {known}.")
