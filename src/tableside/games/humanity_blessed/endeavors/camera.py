"""The Camera Rule: nobody has a part in two rolls of one round."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tableside.games.humanity_blessed.endeavors.board import Endeavor
    from tableside.games.humanity_blessed.roll import Roll
    from tableside.games.humanity_blessed.state import State


def obstacle(state: "State", who: str, roll: "Roll", helping: bool) -> str:
    """Why a character cannot Help, join or step into a roll of the round; empty if they can."""
    board, name, lead = state.board, state.name(who), roll.attack.lead
    if not board.is_in(who) or (board.is_in(lead) and not board.can_reach(who, lead)):
        return f"{name} is not within reach."
    if state.roll_of(who):
        return f"{name} is in another roll."
    if roll.part == "extra":
        return ""
    if who in board.involved:
        return f"{name} has had their part in this round."
    action = board.action_of(who)
    if action and (len(action.members) > 1 or (helping and action.stat)):
        return f"{name} is busy with another action."
    return ""


def enlist(board: "Endeavor", who: str, lead: str) -> None:
    """One who sat out has Helped, and stays with that group for the rest of the round."""
    board.actions = [action for action in board.actions if action.members != [who]]
    if action := board.action_of(lead):
        action.helpers.append(who)
