"""A roll in words, with its arithmetic."""

from tableside.games.six_hs.dice import judge
from tableside.games.six_hs.model.parts import Bonus, Part
from tableside.games.six_hs.model.roll import Roll
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.rules.bonuses import source
from tableside.games.six_hs.rules.chases import point_to
from tableside.games.six_hs.rules.play import Play
from tableside.plugin import Attempt


def signed(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'}{abs(amount)}"


def _names(state: State, parts: list[Part]) -> str:
    return state.names(part.who for part in parts)


def _contest(roll: Roll) -> str:
    return f"a {'violent' if roll.violent else (roll.actors[0].stat or '').title()} Contest"


def _what(state: State, roll: Roll) -> str:
    first, actors = roll.actors[0], _names(state, roll.actors)
    if roll.is_contest:
        return f"{actors} v {_names(state, roll.defenders)}, {_contest(roll)}"
    return f"{actors}’s {source(first)} Check"


def title(state: State, roll: Roll) -> str:
    text = _what(state, roll)
    tending = roll.patient and f"tending {state.name(roll.patient)}"
    aim = ", ".join(filter(None, (roll.intent, tending)))
    return f"{text}: {aim}" if aim else text


def attempt(state: State, roll: Roll) -> Attempt:
    """The intent of a roll that the rules call for is theirs, and not the player's."""
    who = roll.actors[0].who
    chase = state.chases.get(roll.serves) if roll.purpose == "round" else None
    if chase and roll.intent == chase.title:
        return Attempt(id=roll.id, who=who, title=f"{chase.title}: {_contest(roll)}")
    if (roll.purpose or roll.patient) and not chase:
        return Attempt(id=roll.id, who=who, title=title(state, roll))
    return Attempt(id=roll.id, who=who, title=_what(state, roll), intent=roll.intent)


def _in_short(state: State, roll: Roll) -> str:
    if roll.is_contest and not roll.margin and roll.purpose != "round":
        return "A tie, and nothing comes of it."
    if roll.is_contest:
        return f"{_names(state, roll.winners)} {'win' if roll.winners[1:] else 'wins'}."
    size = judge.severity(max(part.margin for part in roll.actors))
    if roll.succeeds:
        return "Success, and a high." if size else "Success."
    return ("Failure.", "Failure, and a low.", "A disaster.")[size]


def terms(bonuses: list[Bonus]) -> str:
    return "".join(f" {signed(each.amount)} {each.label}" for each in bonuses)


def arithmetic(part: Part) -> str:
    added = terms([*part.bonuses, *part.changes])
    return f"{part.natural}{added} = {part.total}" if added else str(part.total)


def standing(state: State, roll: Roll) -> str:
    """How it stands while people may still react."""
    score, by = f"{roll.result} v {roll.against}", abs(roll.margin)
    if not roll.is_contest and roll.succeeds and not by:
        return f"{score}: only just succeeding."
    if not roll.is_contest:
        return f"{score}: {'succeeding' if roll.succeeds else 'failing'} by {by}."
    leaders = _names(state, roll.winners)
    return f"{score}: {leaders} ahead by {by}." if by else f"{score}: a tie favours {leaders}."


def verdict(state: State, roll: Roll, *, worked: bool = False, defending: bool = False) -> str:
    """How it landed. `worked` shows a lone roller's sum; `defending` puts the Defenders first."""
    side = roll.winners or roll.losers
    by, s = max(part.margin for part in side), "s" if len(side) == 1 else ""
    verb = "win" if roll.is_contest else "succeed" if roll.succeeds else "fail"
    own = arithmetic(roll.actors[0]) if worked else roll.result
    text = f"{roll.against} v {own}" if defending else f"{own} v {roll.against}"
    if roll.overruled is not None:
        text += ", overruled by the DM"
    elif roll.insured:
        text += ", saved by Medically Insured"
    for part in roll.losers:
        if part.protections:
            text += f", {state.name(part.who)} protected{terms(part.protections)}"
    if roll.purpose == "round" and not roll.margin:
        return f"{text}: a tie, which goes to {_names(state, side)}."
    if roll.is_contest and not roll.margin:
        return f"{text}: a tie, so {_names(state, side)} hold{s} and nothing comes of it."
    if roll.succeeds and not by:
        return f"{text}: {_names(state, side)} only just {verb}{s}."
    high = ", a high" if roll.winners and by >= judge.HIGH else ""
    return f"{text}: {_names(state, side)} {verb}{s} by {by}{high}."


def topic(roll: Roll) -> str:
    if len(roll.actors) > 1 or len(roll.defenders) > 1:
        return "groups"
    if roll.is_contest:
        return "violence" if roll.violent else "contests"
    if roll.purpose == "prepared":
        return "items"
    return "special-checks" if roll.is_luck or roll.actors[0].feat else "checks"


def tell(play: Play, roll: Roll) -> None:
    state, alone = play.state, len(roll.parts) == 1
    sums = [
        f"{state.name(part.who)}: {arithmetic(part)}."
        for part in roll.parts
        if not alone and (part.bonuses or part.changes or len(roll.parts) > 2)
    ]
    sides = (side for side in (roll.actors, roll.defenders) if side)
    heading = title(state, roll)
    heading += "" if heading.rstrip("”’")[-1:] in ".!?" else "."
    so = ["So"] if sums else []  # "2. 6 v 7" would read as one number
    play.say(
        " ".join([heading, *sums, *so, verdict(state, roll, worked=alone)]),
        kind="roll",
        dice=[[die for part in side for die in part.dice] for side in sides],
        rule=topic(roll),
        outcome=_in_short(state, roll),
    )
    if roll.outcome:
        chase = state.chases.get(roll.serves) if roll.purpose == "round" else None
        scorers = [part.who for part in roll.winners]
        lead = point_to(state, chase, scorers) if chase and not chase.winners else ""
        play.say(" ".join(roll.outcome), rule="highs-and-lows", change=lead)
