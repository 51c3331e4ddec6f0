"""What the templates work out from a view. They know this module as `show`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tableside.games.six_hs.model.abilities import Ability
from tableside.games.six_hs.model.catalogue import CATALOGUE
from tableside.games.six_hs.model.characters import STATS, Person, counted
from tableside.games.six_hs.model.chase import Chase
from tableside.games.six_hs.model.parts import Part
from tableside.games.six_hs.model.roll import Roll
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.rules import narration
from tableside.games.six_hs.rules.bonuses import bonuses, source, spec
from tableside.games.six_hs.rules.chases import NEWS, chase_news, chase_stakes, earned, latest_round
from tableside.games.six_hs.rules.narration import signed, standing, title, topic, verdict
from tableside.games.six_hs.rules.odds import MAKES_A_HIGH, before_dice, needs_another
from tableside.games.six_hs.rules.reactions import is_friendly, is_worth_helping
from tableside.games.six_hs.rules.tags import in_words as tags
from tableside.games.six_hs.rules.wounds import wound_stakes
from tableside.plugin import Die, Offer, Offers, Seat, fact

__all__ = [
    "STATS",
    "before_dice",
    "bonuses",
    "chase_news",
    "chase_stakes",
    "counted",
    "earned",
    "signed",
    "standing",
    "tags",
    "title",
    "topic",
    "verdict",
    "wound_stakes",
]

_FAINT = Fraction(1, 100)
_AFTERMATH = (
    *("mend_wounds", "give_status", "claim_high", "twist", "embarrass", "backlash", "kill"),
    *("setback", "set_witnesses"),
)


class Spend(NamedTuple):
    offer: Offer
    odds: Mapping[str, Fraction]
    likely: bool  # the rest are folded away
    opposes: bool  # it is Help for those whom the giver's side is up against


def dice(view: State, part: Part) -> list[Die]:
    return [Die(sides, source(part)) for sides in spec(view, part).sides]


def _worth_showing(offers: Offers[State], offer: Offer) -> Mapping[str, Fraction]:
    """A swap's odds wait for its form, and a faint hope of a high would only be noise."""
    odds = {} if offer.move == "swap" else dict(offers.odds(offer.payload))
    if len(odds) > 1 and odds[MAKES_A_HIGH] < _FAINT:
        del odds[MAKES_A_HIGH]
    return odds


def _is_likely(view: State, roll: Roll, giver: Person, part: Part) -> bool:
    if roll.rollers == [part.who] or is_worth_helping(view, roll, giver, part):
        return True
    if giver.id not in roll.rollers:
        return False
    # A side shares its high, and a teammate's better result is the shorter way to it.
    own = roll.part(giver.id)
    better = roll.defends(own) == roll.defends(part) and part.total > own.total
    return better and is_worth_helping(view, roll, giver, own)


def _why_not(roll: Roll, part: Part, odds: Mapping[str, Fraction]) -> str:
    """For Help that has no chance, by itself, of turning the result or making a high."""
    if roll.overruled is not None:
        return "The DM has ruled on this roll, so Help cannot turn it."
    if needs_another(roll, part):
        return "Not enough alone: someone else on this side must be raised too."
    if not roll.is_ahead(part):
        return "Not enough alone to turn the result."
    return "Already ahead, and this alone cannot make it a high." if odds else "Already a high."


def spends(view: State, offers: Offers[State], roll: Roll, who: str) -> list[Spend]:
    found, giver = [], view.character(who)
    for move in ("help", "try_luck", "pledge", "curse", "swap"):
        for offer in offers.all(move, roll=roll.id, who=who):
            part = roll.part(offer.subject["to"]) if move == "help" else None
            likely = not part or _is_likely(view, roll, giver, part)
            odds = _worth_showing(offers, offer)
            if part and not any(odds.values()):
                offer, odds = replace(offer, hint=_why_not(roll, part, odds)), {}
            elif part and part.who != who and max(odds.values()) < _FAINT:
                likely = False
            friends = [it for it in roll.parts if is_friendly(view, roll, giver, it)]
            opposes = bool(part and friends and part not in friends)
            found.append(Spend(offer, odds, likely, opposes))
    return found


def last_round(view: State, roll: Roll) -> Roll | None:
    """A chase's next round can open at once, and take the last one's result off the table."""
    return latest_round(view, roll.serves) if roll.purpose == "round" else None


def chase_of(view: State, roll: Roll) -> Chase | None:
    return view.chases.get(roll.serves) if roll.purpose == "round" else None


def consequences(view: State, roll: Roll) -> str:
    """A finished chase has a card of its own, which says how it ended."""
    chase = chase_of(view, roll)
    is_over = chase and chase.winners
    return " ".join(line for line in roll.outcome if not (is_over and line.startswith(NEWS)))


def defends(seat: Seat, roll: Roll) -> bool:
    return not seat.is_gm and any(seat.plays(part.who) for part in roll.defenders)


def is_behind(view: State, seat: Seat, everyone: Sequence[str], leaders: Sequence[str]) -> bool:
    """A player who is not among them sides with the party, and so does the DM."""
    own = [] if seat.is_gm else list(filter(seat.plays, everyone))
    side = own or [it.id for it in view.party if it.id in everyone]
    return bool(side) and set(side).isdisjoint(leaders)


def sharing(roll: Roll) -> str:
    """Which result a group goes by. Only Attackers can be made to take a mean."""
    if len(roll.actors) <= 2 and len(roll.defenders) <= 2:
        rule, higher = "", "Of two on a side, the higher result counts."
    else:
        rule, higher = "A group uses its middle result.", "Of two middle ones, the higher counts."
    if roll.mean_median and len(roll.actors) % 2 == 0:
        whose = "The Attackers" if roll.is_contest else "They"
        return f"{rule} {whose} use the mean of {'the middle' if rule else 'their'} two.".strip()
    is_even = any(side and len(side) % 2 == 0 for side in (roll.actors, roll.defenders))
    return f"{rule} {higher}".strip() if is_even else rule


def aftermath(offers: Offers[State], roll: Roll) -> list[Offer]:
    return [offer for move in _AFTERMATH for offer in offers.all(move, roll=roll.id)]


def latest(view: State, seat: Seat) -> list[Roll]:
    """The last roll to land and this seat's own from the same batch, until a new one is called."""
    fresh = [
        roll for roll in view.landed if not roll.stale and view.rolls.keys() <= set(roll.outran)
    ]
    last = fresh[-1:]
    own = [it for it in fresh if any(map(seat.plays, it.rollers)) and last[0].id in it.outran][-1:]
    wanted = {key for roll in last for key in (roll.id, roll.twin)} | {roll.id for roll in own}
    return [roll for roll in reversed(view.landed) if roll.id in wanted]


@fact
def is_busy(view: State) -> bool:
    return bool(view.rolls or view.chases)


@fact
def is_quiet(view: State) -> bool:
    """Nothing is under way, and no result is on show."""
    return not (is_busy(view) or any(not roll.stale for roll in view.landed))


def loose_ends(view: State, offers: Offers[State], shown: list[str]) -> list[Roll]:
    """Earlier rolls that could still be followed up, newest first."""
    return [it for it in reversed(view.landed) if it.id not in shown and aftermath(offers, it)]


def is_spent(view: State, person: Person, ability: Ability) -> str:
    if ability.key in person.used_in_session:
        return "paid this session"
    return "used this scene" if view.has_used(person, ability.key) else ""


def dm_notes(view: State, seat: Seat) -> dict[str, str]:
    notes = CATALOGUE.dm_notes.items()
    return {name: text for name, text in notes if seat.is_gm or name in view.shared_notes}


def arithmetic(part: Part) -> str:
    """A line never breaks between an amount and what it is for."""
    return re.sub(r"([+−]\d+) ", "\\1\N{NO-BREAK SPACE}", narration.arithmetic(part))
