"""What a bot rolls and spends."""

from collections.abc import Mapping
from fractions import Fraction

from tableside import plugin
from tableside.games.six_hs.model.characters import STATS, Stat
from tableside.games.six_hs.model.chase import Chase
from tableside.games.six_hs.model.roll import Roll
from tableside.games.six_hs.model.state import State
from tableside.games.six_hs.rules import odds
from tableside.games.six_hs.rules.roll.start import contest_parts
from tableside.plugin import Choice, Payload

Prompt = plugin.Prompt[State]


_WORTH_A_TOKEN = 0.3  # the chance of turning the result


def running_chases(state: State) -> list[tuple[Chase, list[str], list[str]]]:
    """Each undecided chase, with those on each side who can still run."""
    return [(it, *sides) for it in state.chases.values() if (sides := state.still_running(it))]


def next_round(prompt: Prompt) -> Payload:
    view = prompt.view
    chase, attackers, defenders = running_chases(view)[0]

    def chance(stat: Stat) -> Fraction:
        return odds.beating(view, *contest_parts(view, attackers, defenders, stat))

    stats = [stat for stat in STATS if stat != "hurt" or getattr(prompt.terms, "violent", True)]
    return {"move": "chase_round", "chase": chase.id, "stat": max(stats, key=chance)}


def _winning(chances: Mapping[str, Fraction]) -> Fraction:
    """Against a closed sheet there are only the chances of reaching each target."""
    return chances.get("Win", sum(chances.values(), Fraction(0)))


def choose_throw(prompt: Prompt, roll: Roll) -> Payload | None:
    offers = prompt.offers
    if not (offer := offers.one("throw", roll=roll.id, who=prompt.who)):
        return None
    asks = (ask for ask in offer.asks if ask.name == "stat" and isinstance(ask, Choice))
    ways = [{**offer.payload, "stat": stat} for ask in asks for stat in ask.values]
    return max(ways, key=lambda way: _winning(offers.odds(way)), default=offer.payload)


def choose_reaction(prompt: Prompt, roll: Roll) -> Payload | None:
    view, offers, who = prompt.view, prompt.offers, prompt.who
    losers = [part.who for part in roll.losers]
    kin = (view.character(each).npc == view.character(who).npc for each in losers)
    behind = who in losers if who in roll.rollers else any(kin)
    if not (behind and prompt.may_spend):
        return None
    spends = [it for it in offers.all("help", roll=roll.id, who=who) if it.subject["to"] in losers]
    spends += [
        it for move in ("curse", "try_luck") for it in offers.all(move, roll=roll.id, who=who)
    ]
    chances = [(offers.odds(it.payload).get(odds.TURNS_IT, 0), it.payload) for it in spends]
    chance, move = max(chances, key=lambda each: each[0], default=(0, None))
    return move if chance >= _WORTH_A_TOKEN else None
