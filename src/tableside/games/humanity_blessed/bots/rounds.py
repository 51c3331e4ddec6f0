"""How the bots of Humanity, Blessed play an Endeavor's rounds."""

from functools import lru_cache

from tableside.games.humanity_blessed.bots import rolls
from tableside.games.humanity_blessed.bots.rolls import Prompt
from tableside.games.humanity_blessed.dice import judge
from tableside.games.humanity_blessed.model.endeavor import SPACES, Action
from tableside.games.humanity_blessed.model.stages import Step
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.endeavors import actions, rounds
from tableside.games.humanity_blessed.rules.roll import odds
from tableside.plugin import Payload


@lru_cache(maxsize=4096)
def _ground(prospects: tuple[odds.Prospect, ...], target: int | None) -> float:
    """The spaces that an action gains on average, less those that it hands to a Defender."""
    own, *other = map(odds.totals, prospects)
    if not other:
        verdicts = ((judge.check(total, target), chance) for total, chance in own.items())
        return sum(SPACES[it.size] * it.passed * chance for it, chance in verdicts)
    return sum(
        SPACES[(it := judge.contest(total, against)).size] * (1 if it.passed else -1) * chance * p
        for total, chance in own.items()
        for against, p in other[0].items()
    )


def _best_action(view: State, who: str, *, bidding: bool) -> Action:
    """A bid is worth as much as its total, so only the largest dice are weighed."""
    tops = {s: view.die(who, s).top for s in actions.allowed_stats(view, who, bidding=bidding)}
    top = max(tops.values())
    stats = [stat for stat in tops if tops[stat] == top][: 1 if view.character(who).cap else 2]
    reached = [str(option.value) for option in actions.targets(view, who)]
    foes = [other for other in reached if not view.are_allies(who, other)]
    # A Contest with no edge gains nothing on average, where a Check does.
    foes = [it for it in foes if any(view.die(it, s).top < top for s in ("hurry", *stats))][:3]
    ways = [Action(people=[who], stat=stat, against=it) for it in ("", *foes) for stat in stats]

    def worth(action: Action) -> float:
        roll = actions.draft(view, action)
        return _ground(odds.prospects(view, roll), roll.target)

    return max(ways, key=worth) if ways[1:] else ways[0]


def declare(prompt: Prompt) -> Payload:
    action = _best_action(prompt.view, prompt.who, bidding=True)
    move = {"move": "declare", "endeavor": prompt.view.board.id, "who": prompt.who}
    return {**move, "stat": action.stat, "against": action.against}


def _act(prompt: Prompt) -> Payload:
    view, move = prompt.view, {"endeavor": prompt.view.board.id, "who": prompt.who}
    action, declared = (
        _best_action(view, prompt.who, bidding=False),
        view.board.action_of(prompt.who),
    )
    if declared and (declared.stat, declared.against) == (action.stat, action.against):
        return {"move": "carry_on", **move}
    return {"move": "act", **move, "stat": action.stat, "against": action.against}


def in_step(prompt: Prompt, step: Step) -> Payload | None:
    answer = {"move": "answer", "step": step.id}
    match step.kind:
        case "declaring":
            return declare(prompt)
        case "acting":
            return _act(prompt)
        case "bidding":
            return rolls.help_a_bid(prompt)
        case "occasion":
            return rolls.on_occasion(prompt, step.subject)
        case "capturing":
            return rolls.capture(prompt, answer)
        case "overcoming" | "glimmering":
            return answer
        case "focusing":  # by the sum of the bids, which favours neither side
            tied = rounds.highest(prompt.view.board)
            bids = sum(action.bid or 0 for action in prompt.view.board.actions)
            lead = tied[bids % len(tied)].lead
            return {**answer, "answers.lead": lead}
    return None
