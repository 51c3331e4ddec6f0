"""When a round lets a player spend Blessings, and why it did not ask them."""

from tableside.games.humanity_blessed.model.roll import Roll
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.endeavors import rounds
from tableside.games.humanity_blessed.rules.roll import helping, reactions, result


def on_a_bid(state: State, who: str) -> str:
    """For someone who is about to declare."""
    if state.character(who).summoner:
        return on_a_summon(state, who)
    board = state.board
    if not state.character(who).pool or state.switched("help-first"):
        return ""
    if any(token.foe for token in board.active):
        return "If a foe just outbids you, you can spend Blessings then."
    if board.active[1:] and rounds.friends_compete(board):
        return "If someone just outbids you, you can spend Blessings then."
    return ""


def on_a_summon(state: State, who: str) -> str:
    """Why a summon rolls without the Blessings that its player holds."""
    board, summoner = state.board, state.character(who).summoner
    if not (board.in_round and board.is_in(summoner) and state.character(summoner).pool):
        return ""
    action = board.action_of(summoner)
    if (action and who in action.members) or not (
        summoner in board.involved or (action and action.stat)
    ):
        return ""
    return f"{state.name(summoner)} has another part in this round, so cannot Help it."


def after_a_bid(state: State, who: str) -> str:
    """For someone who was outbid with Blessings in hand, and was not asked to spend them."""
    board, person = state.board, state.character(who)
    own, best = board.action_of(who), board.action_of(board.focal)
    if not (own and best and own.kept and person.pool) or own.people != [who]:
        return ""
    if own.kept.attack.helped_by(who) or state.switched("help-first"):
        return ""
    if state.are_allies(who, best.lead) and not rounds.friends_compete(board):
        return "You are not asked to spend Blessings to outbid a friend."
    most = helping.most(state, own.kept, own.kept.attack, person)[1]
    if most and (best.bid or 0) - (own.bid or 0) >= most:
        return "That was too far ahead for your Blessings."
    return ""


def after_a_roll(state: State, roll: Roll, who: str) -> str:
    """For a roller who has fallen short, and whose player still holds Blessings."""
    side, person = roll.side_of(who), state.character(who)
    payer = state.characters.get(person.summoner, person)
    if result.losers(state, roll) is not side or not payer.pool or side.helped_by(payer.id):
        return ""
    if roll.decided or state.switched("help-first"):
        return ""
    if person.summoner:
        return on_a_summon(state, who) if state.running and roll.part != "extra" else ""
    if side.rolling[1:]:
        return "Those who roll in a group cannot Help it."
    most = helping.most(state, roll, side, payer)[1]
    if most and not reactions.could_close(state, roll, side, [most]):
        return "The gap was too wide for your Blessings."
    return ""
