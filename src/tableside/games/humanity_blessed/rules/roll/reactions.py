"""Who can do something about a roll whose dice are down, and who would want to be asked."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tableside.games.humanity_blessed.model.roll import Roll, Side
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.ability import offered, uses
from tableside.games.humanity_blessed.rules.blessings import can_pay
from tableside.games.humanity_blessed.rules.layers import second_thoughts
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll import helping, recipes, result, sparks, throw
from tableside.games.humanity_blessed.rules.roll.recipes import Aid
from tableside.plugin import GM

LUCKY_BUMPS = 3


class Force(NamedTuple):
    by: str
    who: str
    cause: str  # a condition


def _watchers(state: State, roll: Roll, who: str) -> list[str]:
    """The other side of a Contest, or any opponent who is near. The GM decides for NPCs."""
    if other := roll.other(roll.side_of(who)):
        return other.rolling
    near = (each for each in state.around(who) if not state.are_allies(each.id, who))
    return list(dict.fromkeys(GM if each.is_npc else each.id for each in near))


def forcings(state: State, roll: Roll) -> Iterator[Force]:
    """Each reroll that an opponent could still force."""
    for roller in roll.rollers:
        if roller.natural is None or not roller.landed or roller.watched:
            continue
        if recipes.wounded(state, roller, "vulnerability") and "vulnerability" not in roller.forced:
            for by in _watchers(state, roll, roller.who):
                yield Force(by, roller.who, "vulnerability")
        if recipes.afflictions(state, roller, "hexed"):
            yield Force(GM, roller.who, "hexed")


def aid_on_offer(state: State, roll: Roll, side: Side) -> list[Aid]:
    wanting = roll.aid_rule == "always" or not result.is_ahead(state, roll, side)
    return recipes.aids(state, roll, side) if wanting and not _is_settled(state, roll) else []


def _is_settled(state: State, roll: Roll) -> bool:
    return roll.decided is not None or result.is_repelled(state, roll)


def _can_spark(state: State, roll: Roll, who: str) -> bool:
    rollers = (each for each in roll.rollers if each.who == who)
    return any(sparks.can_afford(state, roll, roller) for roller in rollers)


def reactors(state: State, roll: Roll) -> list[str]:
    """Those in the roll first, so that aid comes before Help."""
    if _is_settled(state, roll):
        return []
    found = [side.lead for side in roll.sides if aid_on_offer(state, roll, side)]
    found += second_thoughts(state, roll)
    people = {who: state.character(who) for who in roll.members}
    people |= {each.id: each for each in state.around(roll.attack.lead)}
    able = {each.who for each in roll.rollers if sparks.can_afford(state, roll, each)}
    for side in roll.sides:
        able |= helping.helpers(state, roll, side, people.values())
    for who, person in people.items():
        for use in offered(state, who, roll, "reacting") if person.abilities else ():
            found.append(GM if use.ability.asks_gm(use) else who)
        if who in able:
            found.append(who)
    return list(dict.fromkeys(found))


def take_best_aid(
    play: Play, roll: Roll, who: str, answers: Mapping[str, str] | None = None
) -> bool:
    """Aid would close the door on a late Spark, so a standing answer leaves that choice alone."""
    for side in roll.sides:
        if side.lead == who and (aids := aid_on_offer(play.state, roll, side)):
            if answers and answers["spark"] != "never" and _can_spark(play.state, roll, who):
                return False
            throw.take_aid(play, roll, side, aids[0])
            return True
    return False


def _in_reach(state: State, roll: Roll, side: Side) -> bool:
    """Whether all the Help not yet declined, with some lucky bumps, could close the gap."""
    willing = (each for each in state.around(side.lead) if each.id not in roll.stage.passed)
    ways = (helping.ways(state, roll, side, each) for each in willing)
    return could_close(state, roll, side, [max(each.values(), default=0) for each in ways])


def could_close(state: State, roll: Roll, side: Side, caps: list[int]) -> bool:
    # A flat +1 cannot bump, though in a Contest it may still soften a loss.
    luck = 0 if roll.is_check and max(caps, default=0) <= 1 else LUCKY_BUMPS
    return result.shortfall(state, roll, side) <= sum(caps) + luck


def wants_asking(state: State, roll: Roll, who: str, answers: Mapping[str, str]) -> bool:
    """By default, only when they could do something for a friend who is behind."""
    losers = result.losers(state, roll)
    if any(side.lead == who and aid_on_offer(state, roll, side) for side in roll.sides):
        return True
    if answers["react"] == "always" or who in (GM, *second_thoughts(state, roll)):
        return True
    if who not in roll.members and answers["react"] == "never":
        return False
    if losers is None:  # a Check is succeeding: only its roller's foes could mind
        foe = not state.are_allies(who, roll.attack.lead)
        return foe and bool(offered(state, who, roll, "reacting"))
    if not (who in losers.members if who in roll.members else state.are_allies(who, losers.lead)):
        return who == roll.patient and bool(offered(state, who, roll, "reacting"))
    can_help = helping.can_help(state, roll, losers, state.character(who))
    return (
        (can_help and _in_reach(state, roll, losers))
        or bool(offered(state, who, roll, "reacting"))
        or (answers["spark"] != "never" and _can_spark(state, roll, who))
        or (who in losers.members and bool(rechargeable(state, who)))
    )


def onlooking_friends(state: State, roll: Roll, who: str) -> list[str]:
    """Those awaited only for the sake of this roller, who is behind and has no aid left."""
    side = roll.side_of(who)
    if result.losers(state, roll) is not side or aid_on_offer(state, roll, side):
        return []
    own_stake = {GM, roll.patient, *roll.members, *second_thoughts(state, roll)}
    onlookers = (each for each in roll.stage.waiting(state) if each not in own_stake)
    return [each for each in onlookers if state.are_allies(each, who)]


def rechargeable(state: State, who: str) -> list[str]:
    """Spent Abilities that could turn a result, and that their owner could pay for now."""
    return [
        use.key
        for use in uses(state, who)
        if use.owned.spent
        and "reacting" in use.ability.moments
        and (price := use.ability.price(use.owned))
        and can_pay(use.person, price)
    ]
