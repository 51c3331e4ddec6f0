"""Who can do what once the dice are down. The window and the moves both ask here."""

from collections.abc import Mapping

from tableside.games.six_hs.dice import judge
from tableside.games.six_hs.model.abilities import (
    ACTION,
    CIRCUMSTANCE,
    CURSE,
    FRIENDSHIP,
    INSURED,
    LUCK,
    ROUSE,
)
from tableside.games.six_hs.model.characters import Person
from tableside.games.six_hs.model.parts import Part
from tableside.games.six_hs.model.roll import Roll
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.rules.bonuses import is_bare

BLESSING, INSPIRATION = "blessing", "inspiration"


def _is_fixed(state: State, roll: Roll, part: Part) -> bool:
    return roll.insured or part.rescued or is_bare(state, part)


def ways_to_help(state: State, roll: Roll, giver: Person, part: Part) -> list[str]:
    """A token, or the key of the Ability through which a Blessing would be given."""
    if giver.id in part.helpers or _is_fixed(state, roll, part):
        return []
    if giver.id != part.who and not state.is_near(giver.id, roll):
        return [FRIENDSHIP.key] if giver.blessings and state.can_use(giver, FRIENDSHIP) else []
    simple = [
        each.key
        for each in (state.abilities_of(giver) if roll.tags else ())
        if each.simplifies and each.tag in roll.tags and state.can_use(giver, each)
    ]
    ways = [BLESSING, *simple] if giver.blessings else []
    return [*ways, INSPIRATION] if giver.inspirations else ways


def can_curse(state: State, roll: Roll, curser: Person, part: Part) -> bool:
    fresh = curser.id != part.who and curser.id not in part.cursers
    able = fresh and state.can_use(curser, CURSE)
    return able and roll.is_ahead(part) and not _is_fixed(state, roll, part)


def can_swap(state: State, roll: Roll, person: Person) -> bool:
    crowded = roll.is_contest and len(roll.parts) >= 3 and not roll.insured
    return crowded and person.id not in roll.swappers and state.can_use(person, CIRCUMSTANCE)


def can_try_luck(state: State, roll: Roll, person: Person) -> bool:
    if roll.is_contest or roll.succeeds or person.id not in roll.rollers:
        return False
    return roll.part(person.id).total < roll.against and state.can_use(person, LUCK)


def insurance_due(state: State, roll: Roll) -> int:
    """The Blessings that would still save a failed treatment; 0 if it cannot be saved."""
    if not roll.patient or roll.succeeds:
        return 0
    patient = state.character(roll.patient)
    due = max(1, patient.insurance_price - sum(roll.pledges.values()))
    affordable = sum(each.blessings for each in state.living) >= due
    return due if affordable and state.can_use(patient, INSURED) else 0


def able(state: State, roll: Roll) -> list[str]:
    """Everyone with something to spend on this roll, its rollers first."""
    insurable = insurance_due(state, roll)
    found = [
        person.id
        for person in state.living
        if (person.blessings or person.inspirations)
        and (
            _has_rescue(state, roll, person, insurable)
            or can_swap(state, roll, person)
            or any(ways_to_help(state, roll, person, part) for part in roll.parts)
            or any(can_curse(state, roll, person, part) for part in roll.parts)
        )
    ]
    return sorted(found, key=lambda who: who not in roll.rollers)


def _has_rescue(state: State, roll: Roll, person: Person, insurable: int) -> bool:
    pledges = bool(insurable and person.blessings)
    return pledges or can_try_luck(state, roll, person)


def is_friendly(state: State, roll: Roll, giver: Person, part: Part) -> bool:
    if giver.id in roll.rollers:
        return roll.defends(roll.part(giver.id)) == roll.defends(part)
    return state.character(part.who).npc == giver.npc


def is_worth_helping(state: State, roll: Roll, giver: Person, part: Part) -> bool:
    """Whether it is the giver's own side or a friend, and could do with it."""
    if not is_friendly(state, roll, giver, part):
        return False
    wants_high = giver.id == part.who or giver.has(ROUSE.key)
    return (wants_high and abs(roll.margin) < judge.HIGH) or not roll.is_ahead(part)


def _is_enough(state: State, roll: Roll, giver: Person, part: Part) -> bool:
    """They are ahead, and a wider lead would earn no token and deepen no wound."""
    inspires = not roll.is_contest and state.character(part.who).has(ACTION.key)
    pays = part.claims or inspires or giver.has(ROUSE.key)
    # A Defender's lead wounds nobody, unless a reckless attack rebounds.
    wounds = any(each.reckless for each in roll.actors) if roll.defends(part) else roll.violent
    return not (pays or wounds) and roll.is_ahead(part)


def _fortune(roll: Roll, part: Part) -> int:
    """From -3, a disaster for this part's side, to 3, a disaster for the other."""
    return (1 + judge.severity(abs(roll.margin))) * (1 if roll.is_ahead(part) else -1)


def _swap_would_help(roll: Roll, part: Part) -> bool:
    swaps = (roll.with_swap(one, other) for one in roll.actors for other in roll.defenders)
    return any(_fortune(swapped, part) > _fortune(roll, part) for swapped in swaps)


def _wants_swap(state: State, roll: Roll, person: Person, answer: str) -> bool:
    """Only a swap that betters the outcome for their own side, or a friend's, is waited for."""
    if not can_swap(state, roll, person):
        return False
    if answer == "always":
        return True
    if answer in ("own", "never") and person.id not in roll.rollers:
        return False
    return any(
        is_worth_helping(state, roll, person, part)
        and (answer == "high" or not _is_enough(state, roll, person, part))
        and _swap_would_help(roll, part)
        for part in roll.parts
    )


def wants_asking(state: State, roll: Roll, person: Person, answers: Mapping[str, str]) -> bool:
    """By their standing answers. Whoever is not waited for may still act while it is open."""
    if _has_rescue(state, roll, person, insurance_due(state, roll)):
        return True
    if _wants_swap(state, roll, person, answers["help"]):
        return True
    for part in roll.parts:
        worth, npc = is_worth_helping(state, roll, person, part), state.character(part.who).npc
        needed = worth and not _is_enough(state, roll, person, part)
        own = needed and part.who == person.id
        helps = {"always": True, "high": worth, "needed": needed, "own": own}
        if helps.get(answers["help"]) and ways_to_help(state, roll, person, part):
            return True
        curses = {"always": True, "foes": npc}
        if curses.get(answers["curse"]) and can_curse(state, roll, person, part):
            return True
    return False


def onlooking_friends(state: State, roll: Roll, who: str) -> list[str]:
    """Those awaited only for the sake of this roller, who is behind. A patient has a stake too."""
    if roll.is_ahead(roll.part(who)) or insurance_due(state, roll):
        return []
    onlookers = (each for each in roll.stage.waiting(state) if each not in roll.rollers)
    return [each for each in onlookers if state.character(each).npc == state.character(who).npc]


def teammates_awaited(state: State, roll: Roll, who: str) -> list[str]:
    """Others of a side that is behind, who may yet turn the result."""
    own = roll.part(who)
    side = {part.who for part in roll.parts if roll.defends(part) == roll.defends(own)} - {who}
    return [] if roll.is_ahead(own) else [it for it in roll.stage.waiting(state) if it in side]


def return_pledges(state: State, roll: Roll) -> None:
    for who, blessings in roll.pledges.items():
        state.character(who).blessings += blessings
    roll.pledges = {}
