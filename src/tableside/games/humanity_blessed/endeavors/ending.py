"""The end of a round, and of an Endeavor."""

from tableside.engine import listed
from tableside.games.humanity_blessed import expiry
from tableside.games.humanity_blessed.characters import Person
from tableside.games.humanity_blessed.endeavors.board import FURTHEST, Result
from tableside.games.humanity_blessed.endeavors.layers import layers
from tableside.games.humanity_blessed.state import Play, State


def _wear_off(person: Person, round_number: int) -> None:
    person.conditions = [c for c in person.conditions if not 0 < c.until <= round_number]
    person.abilities = {
        k: v for k, v in person.abilities.items() if not 0 < v.until <= round_number
    }


def end_round(play: Play) -> None:
    state, board = play.state, play.state.board
    board.in_round = False
    for token in board.tokens.values():
        person = state.character(token.who)
        token.spent_checked = person.dice_spent
        _wear_off(person, board.round)
    if result := _result(state):
        board.won = result.won
        finish(play, result.text)


def _result(state: State) -> Result | None:
    board = state.board
    if not board.has_line:
        return Result("The moment has passed.")
    if special := next(filter(None, (layer.result(state) for layer in layers(state))), None):
        return special
    for foe, result in (
        (False, "The party is out of it."),
        (True, "The party stands alone, and wins."),
    ):
        side = [token for token in board.tokens.values() if token.foe == foe]
        if side and all(token.out for token in side):
            return Result(result, foe)
    # An alarm or a guard does not win by getting to the vault first.
    racers = board.on_line(False if board.kind == "stealth" else None)
    furthest = max((token.position for token in racers), default=0)
    if 0 < board.goal <= furthest or 0 < board.rounds <= board.round:
        if board.kind in ("monstrous", "stealth", "discovery") and not 0 < board.goal <= furthest:
            return Result("Time runs out.")
        leaders = [state.character(token.who) for token in racers if token.position == furthest]
        winners = list(dict.fromkeys(state.name(each.summoner or each.id) for each in leaders))
        if not winners:
            return Result("It is a draw.")
        how = "wins" if len(winners) == 1 else "finish level"
        won = not any(board.token(each.id).foe for each in leaders)
        return Result(f"{listed(winners)} {how}, at {furthest}.", won)
    return None


def finish(play: Play, result: str) -> None:
    state, board = play.state, play.state.board
    board.result, board.agenda, board.in_round = result, [], False
    state.rolls = {key: roll for key, roll in state.rolls.items() if not roll.part}
    play.say(f"{board.title} is over. {result}", rule="endeavors")
    people = [state.character(who) for who in board.tokens]
    expiry.expire(play, people, "Endeavor")
    for person in people:
        _wear_off(person, FURTHEST * FURTHEST)
        for condition in person.conditions:
            condition.since = 0
    for layer in layers(state):
        layer.finish(play)


def withdraw(state: State, person: Person) -> None:
    """A summon or a beaten Monstrosity leaves play. The GM can bring it back."""
    if not state.roll_of(person.id):
        person.retired = True
        state.leave_scenes(person.id)
