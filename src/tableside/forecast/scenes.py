"""The forecast beside a scene that is being prepared: what to play out, and a verdict in words."""

from fractions import Fraction
from typing import Any

from tableside.engine import Game, Rehearsal, Seat, State, require
from tableside.forecast.plans import Plan, encounter_offers
from tableside.forecast.players import tactics_of
from tableside.forecast.reports import Report

STAND_INS = 4  # ready-made heroes, while nobody has a character
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# The least chance of a win, and the greatest that anyone goes down.
_GRADES = (("Easy", 0.9, 0.1), ("Fair", 0.75, 0.25), ("Hard", 0.5, 1), ("Dire", 0.15, 1))


def _seat_stand_ins(table: Rehearsal[Any]) -> None:
    for card in table.game.ready_made[:STAND_INS]:
        seat = table.seats[card.name] = Seat(id=card.name, name=card.name)
        table.submit(seat, card.payload, table.offers(seat))


def plan_of_scene(game: Game[Any], state: State[Any], scene_id: str) -> tuple[Plan, str]:
    """The plan, and whom it takes the party to be. It changes the state, so give it a copy."""
    scene, whom = state.scene(scene_id), ""
    cast = [it for it in map(state.character, scene.present) if not it.retired]
    waiting = state.still_held(scene)
    foes = [each.id for each in cast if each.is_npc and each.id not in waiting]
    if not any(not each.is_npc for each in state.cast):
        _seat_stand_ins(table := Rehearsal(game, state, 0, "hero"))
        state, whom = table.state, f"With {_NUMBERS[STAND_INS]} ready-made characters."
    heroes = [each.id for each in state.cast if not each.is_npc]
    party = [who for who in heroes if who in scene.present] or heroes
    require(party, "The forecast begins once there is a hero.")
    cue = next((each.payload for each in scene.cues.values()), {})
    wanted = tactics_of(game).for_scene(state, party, foes, cue)
    filled = encounter_offers(game, state).preview({**cue, "carry_on": False, **wanted})
    return Plan.of(game, state, filled.payload), whom


def how_often(share: float) -> str:
    if share < 0.03 or share > 0.97:
        return "hardly ever" if share < 0.03 else "almost always"
    if share < 0.07 or share > 0.93:
        return "one time in twenty" if share < 0.07 else "nineteen times in twenty"
    near = min(
        (Fraction(round(share * n), n) for n in (2, 3, 4, 5, 10)), key=lambda it: abs(it - share)
    )
    times = "time" if near.numerator == 1 else "times"
    return f"{_NUMBERS[near.numerator]} {times} in {_NUMBERS[near.denominator]}"


def in_words(report: Report) -> str:
    if report.cut_off > 0.5:
        return "A stalemate: neither side can usually finish this."
    grades = (
        name for name, win, down in _GRADES if report.win >= win and report.anyone_down <= down
    )
    told = f"{next(grades, 'Hopeless')}: the party wins {how_often(report.win)}"
    if report.anyone_down >= 0.03:
        link = "but" if report.win >= 0.5 else "and"
        told += f", {link} someone is {report.down_means} {how_often(report.anyone_down)}"
    return f"{told}."
