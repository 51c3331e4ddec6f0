"""What the templates work out from a view. They know this module as `show`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tableside.games.sapphics.model import relationship_map
from tableside.games.sapphics.model.catalogue import CATALOGUE
from tableside.games.sapphics.model.characters import (
    NEGATIVE,
    POSITIVE,
    TRACK_OF,
    TRACKS,
    Person,
    Scenery,
)
from tableside.games.sapphics.model.house_rules import STANDING_QUESTIONS
from tableside.games.sapphics.model.roll import Roll, Side
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.rules.narration import (
    mid_sentence,
    outcome,
    scores,
    side_name,
    stress_preview,
)
from tableside.games.sapphics.rules.pools import (
    DIFFICULTIES,
    PoolDie,
    effect,
    odds,
    pool,
    relationship,
)
from tableside.games.sapphics.rules.races import Race, races
from tableside.games.sapphics.rules.roll.consequences import in_short, stress_causes
from tableside.games.sapphics.rules.roll.next_time import next_time
from tableside.games.sapphics.rules.roll.order import STAGES
from tableside.games.sapphics.rules.roll.start import roll_before
from tableside.plugin import Offer, Offers, aimed_at, fact, listed

__all__ = [
    "CATALOGUE",
    "NEGATIVE",
    "POSITIVE",
    "TRACK_OF",
    "odds",
    "outcome",
    "pool",
    "races",
    "relationship_map",
    "scores",
    "side_name",
    "stress_preview",
]

ANSWERS = {question.key: question.answers for question in STANDING_QUESTIONS}

_LESSER_GUESSES = ("Effect against Easy", "Effect against Dire", "Effort against Hard")
_MOST_RIVALS = 2  # that get a button; the rest are hindered from their faces

Boost = tuple[Offer, Mapping[str, Fraction]]


def standing_answers(view: State, roll: Roll, who: str) -> list[tuple[str, str]]:
    return STAGES[type(roll.stage)](roll.stage).standing_answers(view, who)


@fact
def has_rolled(view: State) -> bool:
    return bool(view.rolls or view.last_roll)


@fact
def all_overwhelmed(view: State, scene: str) -> bool:
    bottoms = [who for who in view.scenes[scene].present if view.is_bottom(who)]
    return bool(bottoms) and all(view.is_overwhelmed(who, scene) for who in bottoms)


def viewpoint(roll: Roll, mine: Callable[[list[str]], list[str]]) -> Side:
    """The side whose odds a seat is shown: its own, or else the Initiator's."""
    own = mine([side.who for side in roll.acting_sides])
    return roll.side(own[0]) if own else roll.initiator


def if_taken(view: State, roll: Roll, who: str) -> str:
    side = roll.side(who)
    lent = side.stress if side.stat and side.track == TRACK_OF[side.stat] else 0
    odds = next_time(view, roll, side, side, lent)
    grown = f"Take it, and the other side rolls your bigger {str(side.track).title()} die. "
    return odds and f"{grown if lent else 'If you take it: '}{odds}."


def hidden_pool(dice: Iterable[PoolDie]) -> str:
    """What a closed sheet has borrowed is known, and is in the odds."""
    lent = listed([f"d{die.sides} for “{die.label}”" for die in dice if die.borrowed])
    return f"Their own dice are hidden until thrown{lent and f'. They add {lent}'}."


def feelings(view: State, roll: Roll, side: Side) -> str:
    """The relationship die is not picked, so it would join the pool unannounced."""
    person, other = view.as_person(side.who), roll.other(side).who
    if not (person and relationship(view, person, other)):
        return ""
    return f"{person.name} also rolls a die for their relationship with {view.name(other)}."


def why_stress(roll: Roll, who: str) -> str:
    return listed([f"1 for {cause}" for cause in stress_causes(roll, roll.side(who))])


def in_brief(odds: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """A button has no room for every guess at a closed sheet."""
    return {name: it for name, it in odds.items() if name not in _LESSER_GUESSES}


def beaten(view: State) -> list[Person | Scenery]:
    return [each for each in view.of_kind("obstacle") if view.is_beaten(each.id)]


def runners(view: State, mine: Callable[[list[str]], list[str]]) -> list[Person]:
    """A seat's own, of those whom a race names. Of a crowd on one track, the first few."""
    prizes = (it for it in view.cast if isinstance(it, Scenery) and it.progress[1:])
    bottoms = [each.id for each in view.people if each.kind == "bottom"]
    whos = (who for it in prizes for track in it.progress for who in mine(track.by or bottoms)[:2])
    return [person for who in dict.fromkeys(whos) if (person := view.as_person(who))]


def tries(view: State, offers: Offers[State], who: str, race: Race) -> list[Offer]:
    """At the prize, which comes first, and then at a few rivals."""
    step = "One step if you win the Effect, or two if you win it by 5 or more."
    ways = [(race.prize.id, f"Go for {mid_sentence(view, race.prize.id)}", step)]
    for rival in race.rivals[:_MOST_RIVALS]:
        least = min(map(rival.to_overwhelm, TRACKS))
        hint = f"No step. It takes at least {least} stress to put them out."
        ways.append((rival.id, f"Hinder {rival.name}", hint))
    return [
        replace(offer, label=label, hint=hint)
        for target, label, hint in ways
        for offer in aimed_at(target, offers, offers.all("take_on", who=who))
    ]


def keeps_result(view: State, mine: Callable[[list[str]], list[str]]) -> bool:
    """Other people's open rolls do not take a seat's own result off its table."""

    def has_part(roll: Roll) -> bool:
        return bool(mine([side.who for side in roll.sides]))

    if not (view.last_roll and view.rolls):
        return view.last_roll is not None
    return has_part(view.last_roll) and not any(map(has_part, view.rolls.values()))


def recalled(view: State, roll: Roll) -> str:
    """The result that this roll's card replaced, if it was the same two or the same Obstacle."""
    last = view.last_roll
    if not last or last.scene != roll.scene:
        return ""
    same_aim = last.responder.who == roll.responder.who and view.as_scenery(roll.responder.who)
    if not (same_aim or roll_before(view, roll)):
        return ""
    return f"{outcome(view, last)} {in_short(view, last)}".strip()


def boosts(offers: Offers[State], roll: str, who: str) -> list[Boost]:
    """Every raise and invocation, best for the Effect first, with one invocation near the top."""
    found = offers.all("raise", roll=roll, who=who) + offers.all("invoke", roll=roll, who=who)
    ranked = [(offer, offers.odds(offer.payload)) for offer in found]
    ranked.sort(key=lambda boost: (effect(boost[1]), boost[1].get("Effort", 0)), reverse=True)
    first = next((at for at, (offer, _) in enumerate(ranked) if offer.move == "invoke"), 0)
    if first > 2:
        ranked.insert(2, ranked.pop(first))
    return ranked


def difficulties(offers: Offers[State], pick: Offer) -> Iterator[tuple[Offer, Fraction]]:
    """One-tap answers to the Top's pick, each with the other side's chance of the Effect."""
    ready = {"ready": True} if any(ask.name == "ready" for ask in pick.asks) else {}
    for name, dice in DIFFICULTIES.items():
        label = f"{name}: {len(dice) if dice[1:] else ''}d{dice[0]}"
        subject = {**pick.subject, "difficulty": dice, **ready}
        preset = replace(pick, label=label, asks=(), subject=subject)
        yield preset, 1 - offers.odds(preset.payload)["Effect"]


def cast_list(view: State, own: Sequence[Person | Scenery]) -> dict[str, list[Person | Scenery]]:
    """Everyone else, by heading. The NPCs in a scene come before those who wait off stage."""
    groups: dict[str, list[Person | Scenery]] = {"Bottoms": [], "In the scene": []}
    at_hand = {each.id for each in view.at_hand}
    for each in view.of_kind("bottom", "doll", "extra", "obstacle"):
        on_stage = each.is_npc and view.scene_id(each.id)
        heading = "In the scene" if on_stage else f"{each.kind.title()}s"
        if each not in own and each.id in at_hand and not view.is_beaten(each.id):
            groups.setdefault(heading, []).append(each)
    return {heading: members for heading, members in groups.items() if members}


def progress_stakes(view: State, roll: Roll, side: Side) -> str:
    """What moves the progress track that this side is up against."""
    scenery = view.as_scenery(roll.other(side).who)
    if not (scenery and (track := scenery.progress_of(side.who))):
        return ""
    left = track.left
    effort = "can add one" if view.switched("effort-progress") else "adds none"
    return (
        f"{left} step{'s' * (left != 1)} to go. Winning the Effect is one step, "
        f"or two if you win it by 5 or more. The Effort {effort}."
    )
