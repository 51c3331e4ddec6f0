"""What each choice in a round is likely to bring, for whoever is making it.

Worked out from a seat's view, so a closed sheet counts as its middling stand-in.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from tableside.games.humanity_blessed.dice import judge
from tableside.games.humanity_blessed.model.endeavor import SPACES, Action, Token
from tableside.games.humanity_blessed.model.roll import Roll
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.endeavors import actions, clash, movement, stealth
from tableside.games.humanity_blessed.rules.layers import layers
from tableside.games.humanity_blessed.rules.roll import odds, recipes, start
from tableside.plugin import fact
from tableside.plugin.odds import whole_percent

_NEGLIGIBLE = 1e-6


def _bid(state: State, people: Sequence[str], stat: str) -> odds.Prospect:
    return odds.unaided(state, start.draft(state, people, stat, part="focal", opening=True))


@fact
def _expected_bids(state: State) -> dict[str, odds.Prospect]:
    """By whose they are. Those who have yet to declare are expected to roll their best."""
    board, sitting = state.board, state.step.passed if state.step else []
    declared = board.actions if board.in_round else []
    found = {it.lead: _bid(state, it.people, it.stat) for it in declared if it.stat}
    for who in board.undeclared:
        if who not in sitting:
            found[who] = _bid(state, [who], actions.best_stat(state, who, bidding=True))
    return found


def _moves_on(state: State, check: Roll, totals: Mapping[int, float]) -> dict[int, float]:
    """The chance of each number of spaces. Aid comes only to a total that needs it."""
    caps = [aid.cap for aid in recipes.aids(state, check, check.attack)[:1]]
    dice = tuple(recipes.bonus_dice(state, check.attack, cap) for cap in caps)
    aid, found = odds.totals(odds.Prospect((0,), 0, dice)), defaultdict[int, float](float)
    for total, p in totals.items():
        is_aided = check.aid_rule == "always" or (
            check.aid_rule != "never" and not judge.check(total, check.target).passed
        )
        for more, q in aid.items() if is_aided else [(0, 1.0)]:
            if (verdict := judge.check(total + more, check.target)).passed:
                found[SPACES[verdict.size]] += p * q
    return found


def _after_the_leap(state: State, token: Token, bid: int, check: Roll) -> float:
    """The average of the leader's second move, which their Check makes on the same total."""
    end = movement.destination(state, token, bid, advantage=True)
    if end == movement.destination(state, token, max(0, bid - 1), advantage=True):
        return 0  # something held them up short of it
    landed = token.model_copy(update={"position": end})
    moves = _moves_on(state, check, {bid: 1}).items()
    return sum((movement.destination(state, landed, n, False) - end) * p for n, p in moves)


def _ground(
    state: State, who: str, moves: Mapping[int, float], *, advantage: bool, then: Roll | None = None
) -> list[str]:
    """The average gain if one of these moves comes, and the chance in all of being made."""
    token = state.board.token(who)
    moves = {max(0, spaces): p for spaces, p in moves.items() if p > _NEGLIGIBLE}
    if not (moves and state.board.has_line):
        return []
    ends = [(movement.destination(state, token, n, advantage), p) for n, p in moves.items()]
    gain = sum((end - token.position) * p for end, p in ends)
    if then:
        gain += sum(_after_the_leap(state, token, bid, then) * p for bid, p in moves.items())
    gain /= sum(moves.values())
    made = sum(
        p for end, p in ends if end > token.position and stealth.would_be_made(state, token, end)
    )
    unit = "or more" if advantage and not then else "space" if round(gain) == 1 else "spaces"
    return [f"+{gain:.0f}\N{NO-BREAK SPACE}{unit}", *([f"{whole_percent(made)} made"] * bool(made))]


def _focal_check(state: State, people: Sequence[str], stat: str) -> Roll | None:
    """The Check that follows a winning bid, if its target is known beforehand."""
    check = start.draft(state, people, stat, purpose="action", part="focal")
    actions.set_terms(state, check)
    return None if state.board.targets == "ask" else check


def of_bid(state: State, people: Sequence[str], stat: str, against: str = "") -> str:
    """As in "31% to lead, +7 spaces if so". Someone who bids alone is sure to lead."""
    rivals = tuple(it for who, it in _expected_bids(state).items() if who not in people)
    leads = odds.leading(_bid(state, people, stat), rivals)
    if not state.board.token(people[0]).placed:
        calls = sum(p for total, p in leads.items() if clash.BUILDS[judge.check_size(total)])
        return f"{whole_percent(calls)} to summon"
    check = None if against else _focal_check(state, people, stat)
    found = _ground(state, people[0], leads, advantage=True, then=check)
    if rivals:
        found[:1] = [f"{ground} if so" for ground in found[:1]]
        found.insert(0, f"{whole_percent(round(sum(leads.values()), 4))} to lead")
    elif check and not found:
        found.append(odds.hint(state, check, people[0]))
    return ", ".join(found)


def of_side_action(state: State, action: Action) -> str:
    """As in "75% to succeed, +2 spaces"."""
    roll = actions.draft(state, action)
    if not (roll.is_check or odds.can_be_known(state, roll)):
        guess = odds.chance(state, roll, roll.attack)
        return "" if guess is None else f"{odds.in_words(roll, guess)}, at a guess"
    found = [odds.hint(state, roll, action.lead)]
    if roll.is_check:
        moves = _moves_on(state, roll, odds.totals(odds.unaided(state, roll)))
        found += _ground(state, action.lead, moves, advantage=False)
    return ", ".join(filter(None, found))


def in_words(state: State, who: str, against: str = "") -> str:
    """What there is to gain or to fear, whichever Stat is rolled."""
    found = [layer.stakes(state, state.board.token(who)) for layer in layers(state)]
    if against:
        gains = ", and the winner moves" if state.board.has_line else ""
        found.insert(0, f"To defend costs {state.name(against)} their action{gains}.")
    return " ".join(filter(None, found))


def of_attack(state: State, who: str, against: str) -> str:
    """What losing may cost, and that an attack declared with a bid may never be made."""
    if not (against and state.board.has_line):
        return ""
    found = [clash.risk(state, who, against)]
    if not state.board.focal_is_known:
        found.append(f"If {state.name(against)} acts first, the attack is off.")
        found.append("After the leader, low bids act first.")
    return " ".join(filter(None, found))


def is_a_guess(state: State) -> bool:
    return any(map(state.is_withheld, _expected_bids(state)))
