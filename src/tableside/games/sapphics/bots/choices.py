"""How a bot weighs its choices in a roll."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from tableside import plugin
from tableside.games.sapphics.model.characters import STATS, TRACK_OF, TRACKS, Person, Scenery, Stat
from tableside.games.sapphics.model.roll import Roll, Side
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.rules import pools
from tableside.plugin import GM, Payload

Prompt = plugin.Prompt[State]

_WORTH_A_DRIVE = 0.12  # in steps of progress


def _progress(odds: Mapping[str, Fraction]) -> float:
    return float(pools.effect(odds) + odds.get("Resounding", 0)) if odds else 0


def next_roll(state: State) -> tuple[str, str] | None:
    """Who is next to try an unfinished track, and what it is on. The sides take turns."""
    for scenery in reversed(state.cast):
        if not (isinstance(scenery, Scenery) and scenery.progress) or scenery.settled:
            continue
        bottoms = [each.id for each in state.people if each.kind == "bottom"]
        sides = [track.by or bottoms for track in scenery.progress]
        order = list(dict.fromkeys(who for row in zip_longest(*sides) for who in row if who))
        last = state.last_roll.initiator.who if state.last_roll else ""
        start = order.index(last) + 1 if last in order else 0
        for who in order[start:] + order[:start]:
            scene = state.shared_scene(who, scenery.id)
            if state.character(who).in_play and not (scene is None or state.is_overwhelmed(who)):
                return who, scenery.id
    return None


def pick(prompt: Prompt, roll: Roll, side: Side) -> Payload:
    view, move = prompt.view, dict[str, Any](move="pick_pool", roll=roll.id, who=side.who)
    if side.who == GM:
        return move
    aspects = view.character(side.who).aspects
    if aspects:
        best_first = sorted(aspects, key=lambda key: -aspects[key].die)
        move["aspects"] = best_first[: getattr(prompt.terms, "aspects", 1)]
    if not (person := view.as_person(side.who)):
        return move

    def worth(stat: Stat) -> float:
        odds = prompt.offers.odds({**move, "stat": stat})
        if not odds:  # the other side has yet to pick
            return person.stats[stat] - person.stress[TRACK_OF[stat]] / 2
        dread = 1.0 if person.overflows(TRACK_OF[stat], 2) else 0.2
        effect = pools.effect(odds)
        return _progress(odds) - dread * float(2 - effect - odds.get("Effort", effect))

    return {**move, "stat": getattr(prompt.terms, "stat", "") or max(STATS, key=worth)}


def spend(prompt: Prompt, roll: Roll, side: Side) -> Payload | None:
    """The Top helps no Obstacle against their own Doll."""
    view, offers = prompt.view, prompt.offers
    wanted = view.as_person(side.who) or view.is_bottom(roll.other(side).who)
    if side.drive_spent or not (wanted and view.can_spend(side.who, roll.scene)):
        return None
    boosts = [
        it for move in ("raise", "invoke") for it in offers.all(move, roll=roll.id, who=side.who)
    ]
    now = _progress(pools.odds(view, roll, side))
    gains = [(_progress(offers.odds(each.payload)) - now, each.payload) for each in boosts]
    gain, move = max(gains, key=lambda each: each[0], default=(0, None))
    return move if gain >= _WORTH_A_DRIVE / (1 + (view.drive_of(side.who) > 1)) else None


def redirect(person: Person, roll: Roll, side: Side) -> Payload | None:
    calmest = min(TRACKS, key=person.stress.__getitem__)
    danger = [person.overflows(track, side.stress) for track in (side.track, calmest)]
    move = {"move": "redirect", "roll": roll.id, "who": side.who, "track": calmest}
    return move if danger == [True, False] else None
