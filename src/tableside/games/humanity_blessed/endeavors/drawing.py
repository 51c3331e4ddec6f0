"""The board as the page draws it: one lane a token, and the same facts in words."""

from collections.abc import Collection
from typing import NamedTuple

from tableside.games.humanity_blessed import standing
from tableside.games.humanity_blessed.endeavors import actions, monstrous, movement, rounds
from tableside.games.humanity_blessed.endeavors.board import Action, Button, Token
from tableside.games.humanity_blessed.state import State

GLYPHS = {"glimmer": "?", "muddle": "M", "terrain": "T", "alarm": "!"}
_MARGIN = 5  # percent, at each end


class Scale(NamedTuple):
    length: int

    def x(self, position: int) -> str:
        return f"{_MARGIN + (100 - 2 * _MARGIN) * min(position, self.length) / self.length:.2f}%"

    @property
    def ticks(self) -> range:
        return range(0, self.length + 1, 5 * -(-self.length // 40))


def landings(state: State) -> dict[str, int]:
    """Where each token would land if the rolls on the table stood as they are."""
    board, step = state.board, state.step
    people, spaces, advantage = list[str](), 0, False
    for roll in state.rolls.values() if board.has_line else ():
        if roll.opening and roll.attack.landed and roll.attack.total > state.best_other_bid(roll):
            summons = not board.token(roll.attack.lead).placed
            people, spaces, advantage = roll.attack.members * (not summons), roll.attack.total, True
        elif roll.purpose == "action" and roll.stage.kind in ("reacting", "answering"):
            winners = standing.winners(state, roll)
            people, spaces = winners.members if winners else [], actions.spaces_earned(state, roll)
    if step and step.kind == "moving":
        people, spaces, advantage = step.people, step.amount, step.topic == "advantage"
    if step and step.kind == "escaping":
        people, spaces, advantage = [step.who], step.amount, True
    most = {token.who: spaces for token in movement.receivers(state, people)}
    return {
        who: movement.destination(state, board.token(who), share, advantage)
        for who, share in movement.shares(spaces, most, {})[0].items()
        if share > 0
    }


def scale(state: State) -> Scale:
    board = state.board
    ends = [t.position for t in board.tokens.values()] + [b.position for b in board.buttons]
    return Scale(-(-max(15, board.goal, *ends, *landings(state).values()) // 5) * 5)


def in_order(state: State) -> list[Token]:
    """As they came in, but with each summon beside its summoner."""
    places = {who: place for place, who in enumerate(state.board.tokens)}
    return sorted(
        state.board.tokens.values(),
        key=lambda token: places.get(state.character(token.who).summoner, places[token.who]),
    )


def lane_name(name: str) -> str:
    """Cut in the middle: it is the end that tells one summon from the next."""
    return name if len(name) <= 18 else f"{name[:9].rstrip()}…{name[-8:].lstrip()}"


def button_name(state: State, button: Button) -> str:
    about = state.name(button.owner) if button.kind == "muddle" else button.label
    limit = f"only {' or '.join(map(state.stat_name, button.stats))}" if button.stats else ""
    notes = ", ".join(filter(None, (about, limit)))
    return f"{button.kind.title()} at {button.position}" + (f" ({notes})" if notes else "")


def _plan(state: State, action: Action) -> str:
    against = f" against {state.name(action.against)}" if action.against else ""
    roll = state.rolls.get(action.roll)
    bid = roll.attack.total if roll and roll.opening and roll.attack.landed else action.bid
    return state.stat_name(action.stat) + against + ("" if bid is None else f", bid {bid}")


def status(state: State, token: Token) -> tuple[str, str]:
    """What a character is doing this round, and a word for where that stands."""
    board, step = state.board, state.step
    if token.out:
        return "", token.out
    if not (board.in_round and (action := board.action_of(token.who))):
        return "", "to declare" if board.in_round and step and token.who in step.asks(state) else ""
    if token.who != action.lead:
        verb = "Helping" if token.who in action.helpers else "Rolling with"
        return f"{verb} {state.name(action.lead)}", ""
    plan = _plan(state, action) if action.stat else "Sitting out"
    if token.who == board.focal:
        return plan, "Focal"
    if token.who in board.involved:
        return plan, "acted" if action.resolved else "interrupted"
    roll = state.roll_of(token.who)
    if roll and roll.defence and not roll.opening and token.who in roll.defence.members:
        return plan, "defending"
    acting = next((each for each in board.agenda if each.kind == "acting"), None)
    if not (board.focal or (step and step is acting)):
        return plan, "declared"
    left = rounds.still_to_act(board, acting.passed) if acting else []
    return plan, "holding" if action.held and left else "next" if action in left[:1] else ""


def awaited(state: State, mine: Collection[str]) -> list[str]:
    """The names of the others who have yet to declare. A summoner stands for their summons."""
    others = (who for who in state.board.undeclared if who not in mine)
    return [
        state.name(who) for who in dict.fromkeys(state.character(w).summoner or w for w in others)
    ]


def thwarted(state: State, who: str) -> str:
    """Why a declared attack cannot go ahead, if it cannot."""
    action = state.board.action_of(who)
    if not (action and action.against) or actions.is_possible(state, action):
        return ""
    near = state.board.can_reach(who, action.against)
    why = "has had their part in this round" if near else "is out of reach"
    return f"{state.name(action.against)} {why}, so that attack is off."


def lacks_a_monstrosity(state: State) -> bool:
    return state.board.kind == "monstrous" and not monstrous.monstrosities(state)


def progress(state: State) -> list[str]:
    """The figures that decide it."""
    board, found = state.board, []
    if board.goal:
        found.append(f"Goal {board.goal}")
    if board.kind == "monstrous":
        standing_now = (p for p in monstrous.monstrosities(state) if board.is_in(p.id))
        found.append(f"The party’s spaces total {monstrous.party_total(state)}")
        found += [f"{each.name}’s stamina is {each.stamina}" for each in standing_now]
    if board.kind == "clash":
        summoners = (token for token in board.tokens.values() if not token.placed)
        found += [f"Captures to win: {board.captures}"] * bool(board.captures)
        found += [f"{state.name(t.who)} has captured {t.captures}" for t in summoners if t.captures]
    if board.kind == "stealth" and board.when_made == "strikes":
        found.append(f"Made {board.strikes} of {board.strikes_allowed} times")
    return found
