"""Rolls in words."""

from typing import TYPE_CHECKING

from tableside.engine import listed
from tableside.games.humanity_blessed import standing
from tableside.games.humanity_blessed.judge import SIZES

if TYPE_CHECKING:
    from tableside.games.humanity_blessed.roll import Roll, Roller, Side
    from tableside.games.humanity_blessed.state import State


def names(state: "State", side: "Side") -> str:
    return listed(state.name(who) for who in side.rolling)


def _does(state: "State", side: "Side", one: str, several: str) -> str:
    return f"{names(state, side)} {one if len(side.rolling) == 1 else several}"


def stat_names(state: "State", stats: list[str]) -> str:
    return listed(state.stat_name(stat) for stat in dict.fromkeys(stats))


def title(state: "State", roll: "Roll") -> str:
    if roll.defence is None:
        deed = (
            f"{_does(state, roll.attack, 'rolls', 'roll')} {stat_names(state, roll.attack.stats)}"
        )
    else:
        verbs = ("attacks", "attack") if roll.violent else ("contests", "contest")
        deed = f"{_does(state, roll.attack, *verbs)} {names(state, roll.defence)}"
    return f"{deed}: {roll.intent}" if roll.intent else deed


def signed(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'}{abs(amount)}"


def arithmetic(state: "State", roller: "Roller") -> str:
    """Where anyone might be Haunted, sums are never shown, or their absence would tell."""
    if not roller.flats or roller.natural is None or state.added_stat == "haunted":
        return str(roller.total)
    flats = ", ".join(f"{label} {signed(amount)}" for label, amount in roller.flats)
    return f"{roller.natural}, {flats}: {roller.total}"


def thrown(state: "State", roller: "Roller") -> str:
    who = listed(state.name(each) for each in roller.people)
    verb = ("Spark" if roller.sparked else "roll") + ("" if roller.partner else "s")
    return f"{who} {verb} {stat_names(state, roller.stats)}: {arithmetic(state, roller)}."


def score(state: "State", roll: "Roll") -> str:
    if roll.is_check:
        return f"{roll.attack.total}" + ("" if roll.target is None else f" v {roll.target}")
    attack = "History" if roll.uncommon else roll.attack.total
    return f"{attack} v {standing.defence_total(roll)}"


def so_far(state: "State", roll: "Roll") -> str:
    """How it stands while others may still react."""
    losers, winners = standing.losers(state, roll), standing.winners(state, roll)
    size = SIZES[standing.size(state, roll)]
    if roll.is_check:
        ending = (
            f"short by {standing.shortfall(state, roll, losers)}" if losers else f"a {size} success"
        )
    else:
        assert losers and winners
        ending = f"{_does(state, winners, 'leads', 'lead')}, {size}"
        if (short := standing.shortfall(state, roll, losers)) > 0 and not roll.decided:
            ending += f". {_does(state, losers, 'is', 'are')} short by {short}"
    return f"{score(state, roll)}: {ending}."


def outcome(state: "State", roll: "Roll") -> str:
    verdict, winners = standing.verdict(state, roll), standing.winners(state, roll)
    by = f" by {abs(verdict.margin)}" if verdict.margin and not roll.overruled else ""
    if winners is None:
        return f"{score(state, roll)}: {_does(state, roll.attack, 'fails', 'fail')}{by}."
    won = _does(state, winners, *(("succeeds", "succeed") if roll.is_check else ("wins", "win")))
    manner = ""
    if any(roller.natural is not None for roller in winners.rollers) and not roll.decided:
        manner = " on grit" if any(roller.bumps for roller in winners.rollers) else " on skill"
    size = SIZES[standing.size(state, roll)]
    return f"{score(state, roll)}: {won}{'' if roll.is_check else by}{manner}. {size} outcome."
