"""The board in words: its buttons, what everyone is doing, and the figures that decide it."""

from collections.abc import Collection, Iterable

from tableside.games.humanity_blessed.model.endeavor import Action, Button, Token
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.endeavors import (
    actions,
    discovery,
    drawing,
    monstrous,
    rounds,
    spending,
)
from tableside.games.humanity_blessed.rules.layers import layers
from tableside.plugin import fact


def button_name(state: State, button: Button) -> str:
    about = state.name(button.owner) if button.kind == "muddle" else button.label
    about = ": ".join(filter(None, (about, button.name)))
    limit = f"only {' or '.join(map(state.stat_name, button.stats))}" if button.stats else ""
    notes = ", ".join(filter(None, (about, limit)))
    return f"{button.kind.title()} at {button.position}" + (f" ({notes})" if notes else "")


def buttons(state: State) -> list[str]:
    """Where the buttons of each kind are."""
    found: dict[str, list[str]] = {}
    for button in sorted(state.board.buttons, key=lambda button: button.position):
        found.setdefault(button.kind.title(), []).append(str(button.position))
    return [f"{kind} at {', '.join(spaces)}" for kind, spaces in found.items()]


def _bid(state: State, action: Action) -> int | None:
    roll = state.rolls.get(action.roll)
    return roll.attack.total if roll and roll.opening and roll.attack.landed else action.bid


@fact
def bids(state: State) -> str:
    """Highest first."""
    made = [(bid, it.lead) for it in state.board.actions if (bid := _bid(state, it)) is not None]
    made.sort(key=lambda each: -each[0])
    return " · ".join(f"{state.name(who)} {bid}" for bid, who in made)


def how_the_bid_went(state: State, who: str) -> str:
    """For the cards that follow the bids, which are thrown and gone in a moment."""
    board = state.board
    own, best = board.action_of(who), board.action_of(board.focal)
    if not (board.in_round and own and best) or own.bid is None or best.bid is None:
        return ""
    first = f"{state.name(best.lead)} went first, with a bid of {best.bid}."
    if board.has_line and rounds.highest(board)[1:]:
        first += " That was a tie, which earns no advantage."
    if own is not best:
        unasked = spending.after_a_bid(state, who)
        return f"{state.name(own.lead)} bid {own.bid}. {first} {unasked}".strip()
    token = board.token(who)
    if not token.placed and not rounds.highest(board)[1:]:
        return f"{first} A summoner’s bid calls a summon, and only their success gains spaces."
    if token.moves != 2:
        return first
    leap = f"The bid took them from {token.round_began_at} to {token.came_from}"
    return f"{first} {leap}, and their success on to {token.position}."


def plan_of(state: State, action: Action) -> str:
    against = f" against {state.name(action.against)}" if action.against else ""
    bid = _bid(state, action)
    return state.stat_name(action.stat) + against + ("" if bid is None else f", bid {bid}")


def status(state: State, token: Token) -> tuple[str, str]:
    """What a character is doing this round, and a word for where that stands."""
    board, step = state.board, state.step
    if token.out:
        return "", token.out
    if not (board.in_round and (action := board.action_of(token.who))):
        return "", "to declare" if board.in_round and step and token.who in step.asked(
            state
        ) else ""
    if token.who != action.lead:
        verb = "Helping" if token.who in action.helpers else "Rolling with"
        return f"{verb} {state.name(action.lead)}", ""
    plan = plan_of(state, action) if action.stat else "Sitting out"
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


@fact
def roster_line(state: State, who: str) -> tuple[str, str, str]:
    """Where someone is, their plan, and a word for where that stands."""
    board, place = state.board, ""
    if (token := board.token(who)).placed and board.has_line:
        place = f"at {token.position}"
        place += f" on {board.line_name(token.line)}" if len(board.lines) > 1 else ""
        if (landing := drawing.landings(state).get(who)) is not None:
            place += f", heading for {landing}"
    return place, *status(state, token)


def awaited(state: State, free: Iterable[str], mine: Collection[str]) -> list[str]:
    """The names of the others who have yet to declare. A summoner stands for their summons."""
    others = (who for who in free if who not in mine)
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


@fact
def progress(state: State) -> list[str]:
    """The round, and the figures that decide it."""
    board, found = state.board, []
    if board.has_line:
        limit = f" of {board.rounds}" if board.rounds else ""
        found.append(f"Round {board.round + (not board.in_round)}{limit}")
    if board.goal:
        found.append(f"Goal {board.goal}")
    if board.kind == "monstrous":
        standing_now = (p for p in monstrous.monstrosities(state) if board.is_in(p.id))
        found.append(f"The party’s spaces total {monstrous.party_total(state)}")
        found += [f"{each.name}’s stamina is {each.stamina}" for each in standing_now]
    if board.kind == "clash":
        summoners = (token for token in board.tokens.values() if not token.placed)
        if board.captures:
            found.append(f"Captures to win: {board.captures}")
        found += [f"{state.name(t.who)} has captured {t.captures}" for t in summoners if t.captures]
    if board.kind == "stealth" and board.when_made == "strikes":
        found.append(f"Made {board.strikes} of {board.strikes_allowed} times")
    return found


@fact
def reminders(state: State) -> list[str]:
    return [layer.reminder for layer in layers(state)]


def aim(state: State, has_no_gm: bool = False) -> str:
    """What a Clash or a Discovery is for, and when it ends."""
    board = state.board
    if board.kind == "clash":
        ways = (
            [f"end a round with the furthest summon at {board.goal} or beyond (a tie is no win)"]
            if board.goal
            else []
        )
        ways += [f"capture {board.captures} of their summons"] if board.captures else []
        return f"To win, {' or '.join(ways)}." if ways else ""
    if board.kind == "discovery":
        end = f" up to round {board.rounds}" if board.rounds else ""
        found = discovery.discoveries(state)
        if discovery.has_run_dry(state):
            return f"No glimmers are left ahead, so moving on will find nothing. Found: {found}."
        how = "To open one, roll its number or more: far ones take Blessings."
        what = f"Each round{end}, roll to move, and look into one glimmer that you pass."
        if has_no_gm and board.rounds and discovery.can_run_dry(state):
            what += " It ends early once you are all past the last one."
        return f"{what} {how} Found: {found}."
    return ""
