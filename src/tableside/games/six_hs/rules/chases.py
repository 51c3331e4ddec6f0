"""How a chase stands, in words, and what its runners have settled."""

from collections.abc import Iterable
from itertools import dropwhile

from tableside.games.six_hs.model.chase import Chase
from tableside.games.six_hs.model.parts import Part
from tableside.games.six_hs.model.roll import Roll
from tableside.games.six_hs.model.state import State

NEWS = "The chase stands at"


def chase_news(state: State, chase: Chase) -> str:
    """Everyone reads it, so the first score is that of the side which it names."""
    least, most = sorted((chase.attackers_score, chase.defenders_score))
    score = f"{NEWS} {most} to {least}"
    if not chase.winners:
        lead = chase.attackers_score - chase.defenders_score
        leaders = state.names(chase.attackers if lead > 0 else chase.defenders)
        return f"{score}, with {leaders} ahead." if lead else f"{score}."
    return f"{score}: {chase_result(state, chase)}."


def point_to(state: State, chase: Chase, side: list[str]) -> str:
    own, other = chase.attackers_score, chase.defenders_score
    if side[0] in chase.defenders:
        own, other = other, own
    place = "ahead" if own > other else "behind" if own < other else "level at"
    return f"A point to {state.names(side)}, {place} {own} to {other}."


def chase_result(state: State, chase: Chase) -> str:
    caught = "caught by" if chase.winners == chase.attackers else "a clean escape for"
    return f"{'won by' if chase.race else caught} {state.names(chase.winners)}"


def chase_stakes(state: State, chase: Chase) -> str:
    def needs(side: list[str], score: int) -> str:
        return f"{state.names(side)} {'need' if side[1:] else 'needs'} {chase.goal - score} more"

    sides = (
        needs(chase.attackers, chase.attackers_score),
        needs(chase.defenders, chase.defenders_score),
    )
    ties = f"Ties go to {state.names(chase.defenders)}."
    return f"A round is 1 point. {sides[0]}; {sides[1]}. {ties}"


def latest_round(state: State, chase: str) -> Roll | None:
    rounds = (it for it in reversed(state.landed) if (it.purpose, it.serves) == ("round", chase))
    return next(rounds, None)


def earned(roll: Roll) -> list[str]:
    """The tokens that a round paid, which its outcome tells after the score."""
    return list(dropwhile(lambda line: not line.startswith(NEWS), roll.outcome))[1:]


def as_planned(state: State, chase: Chase, parts: Iterable[Part]) -> None:
    """With no plan, a Background holds for as long as the Stat is the same."""
    last = latest_round(state, chase.id)
    claimed = {(it.who, it.stat): it.background for it in last.parts} if last else {}
    for part in parts:
        plan = chase.plans.get(part.who)
        part.background = plan.background if plan else claimed.get((part.who, part.stat), 0)
