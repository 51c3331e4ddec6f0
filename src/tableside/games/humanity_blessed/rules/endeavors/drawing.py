"""The number line as the stage draws it."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tableside.games.humanity_blessed.model.endeavor import Token
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.endeavors import actions, movement, sharing
from tableside.games.humanity_blessed.rules.roll import result
from tableside.plugin import fact

GLYPHS = {"glimmer": "?", "muddle": "M", "terrain": "T", "alarm": "!"}
_MARGIN = 5  # percent, at each end
_FACE = 9  # percent, from one face to the next; those on one space overlap a little


class Scale(NamedTuple):
    length: int

    def percent(self, position: int) -> float:
        return _MARGIN + (100 - 2 * _MARGIN) * min(position, self.length) / self.length

    def x(self, position: int) -> str:
        return f"{self.percent(position):.2f}%"

    @property
    def spaces(self) -> range:
        """Each one, while there is room to tell them apart."""
        return range(self.length + 1) if self.length <= 40 else self.ticks

    @property
    def ticks(self) -> range:
        return range(0, self.length + 1, 5 * -(-self.length // 40))


@fact
def landings(state: State) -> dict[str, int]:
    """Where each token would land if the rolls on the table stood as they are."""
    board, step = state.board, state.step
    people, spaces, advantage = list[str](), 0, False
    for roll in state.rolls.values() if board.has_line else ():
        if roll.opening and roll.attack.landed and roll.attack.total > state.best_other_bid(roll):
            summons = not board.token(roll.attack.lead).placed
            people = [] if summons else roll.attack.members
            spaces, advantage = roll.attack.total, True
        elif roll.purpose == "action" and roll.stage.kind in ("reacting", "answering"):
            winners = result.winners(state, roll)
            people, spaces = winners.members if winners else [], actions.spaces_earned(state, roll)
    if step and step.kind == "moving":
        people, spaces, advantage = step.people, step.amount, step.topic == "advantage"
    if step and step.kind == "escaping":
        people, spaces, advantage = [step.who], step.amount, True
    most = {token.who: spaces for token in movement.receivers(state, people)}
    return {
        who: movement.destination(state, board.token(who), share, advantage)
        for who, share in sharing.deal(spaces, most, {}).items()
        if share > 0
    }


@fact
def scale(state: State) -> Scale:
    board = state.board
    ends = [t.position for t in board.tokens.values()] + [b.position for b in board.buttons]
    return Scale(-(-max(15, board.goal, *ends, *landings(state).values()) // 5) * 5)


@fact
def in_order(state: State) -> list[Token]:
    """As they came in, but with each summon beside its summoner."""
    places = {who: place for place, who in enumerate(state.board.tokens)}
    return sorted(
        state.board.tokens.values(),
        key=lambda token: places.get(state.character(token.who).summoner, places[token.who]),
    )


def pins(state: State, line: int, foe: bool) -> list[tuple[Token, str]]:
    """One side's tokens, each with where its face goes: by its space, but clear of the others."""
    tokens = [t for t in in_order(state) if t.placed and (t.line, t.foe) == (line, foe)]
    tokens.sort(key=lambda token: token.position)
    gaps = [_FACE * 0.75 if a.position == b.position else _FACE for a, b in pairwise(tokens)]
    squeeze = min(1, (100 - 2 * _MARGIN) / max(1, sum(gaps)))
    xs = [scale(state).percent(token.position) for token in tokens]
    for place, gap in enumerate(gaps):
        xs[place + 1] = max(xs[place + 1], xs[place] + gap * squeeze)
    return [
        (token, f"{min(x, 100 - _MARGIN - squeeze * sum(gaps[place:])):.2f}%")
        for place, (token, x) in enumerate(zip(tokens, xs, strict=True))
    ]


def _first_word(name: str) -> str:
    words = (word for word in name.split() if word.lower() not in ("a", "an", "the"))
    return next(words, name).capitalize()


@fact
def initials(state: State) -> dict[str, str]:
    """Each token's first letter, or its first two if that letter is another summon's too."""
    summons = (who for who in state.board.tokens if state.character(who).summoner)
    words = {who: _first_word(state.name(who)) for who in summons}
    uses = Counter(word[:1] for word in words.values())
    return {who: word[: 1 + (uses[word[:1]] > 1)] for who, word in words.items()}
