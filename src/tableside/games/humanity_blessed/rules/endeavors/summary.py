"""What a round, and a whole Endeavor, came to."""

from collections.abc import Iterator

from tableside.games.humanity_blessed.model.endeavor import Token
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.layers import layers


def _progress(state: State, token: Token) -> str:
    return f"{state.name(token.who)} goes from {token.round_began_at} to {token.position}"


def _ground(state: State, foe: bool) -> str:
    """How one side has moved, its leader first."""
    tokens = sorted(state.board.on_line(foe), key=lambda token: -token.position)
    still = [token.who for token in tokens if token.position == token.round_began_at]
    parts = [_progress(state, token) for token in tokens if token.who not in still]
    if still:
        parts.append(f"{state.names(still)} {'stay' if still[1:] else 'stays'} put")
    return "; ".join(parts)


def of_round(state: State) -> list[str]:
    board = state.board
    sides = [_ground(state, foe) for foe in (False, True) if board.has_line]
    news = " ".join(board.news) or "Nobody bids."
    return [news, *(f"{side}." for side in sides if side)]


def lead(state: State) -> str:
    """Who is ahead, if anyone has moved this round."""
    tokens = sorted(state.board.on_line(), key=lambda token: -token.position)
    is_a_contest = state.board.has_line and state.board.kind != "discovery"
    if not is_a_contest or all(it.position == it.round_began_at for it in tokens):
        return ""
    first = [token.who for token in tokens if token.position == tokens[0].position]
    return f"{state.names(first)} {'lead' if first[1:] else 'leads'}, at {tokens[0].position}."


def _places(state: State) -> Iterator[str]:
    tokens = sorted(state.board.on_line(), key=lambda token: -token.position)
    if tokens[1:]:
        yield f"Places: {', '.join(f'{state.name(t.who)} {t.position}' for t in tokens)}."


def _losses(state: State) -> Iterator[str]:
    """A party that has won knows whom it has beaten."""
    board = state.board
    tokens = [
        t for t in board.tokens.values() if not (t.foe and board.won and board.kind == "monstrous")
    ]
    for why in dict.fromkeys(token.out for token in tokens if token.out):
        yield f"{why.capitalize()}: {state.names(t.who for t in tokens if t.out == why)}."


def of_endeavor(state: State) -> list[str]:
    places = _places(state) if state.board.kind in ("basic", "race") else ()
    counts = (line for layer in layers(state) for line in layer.tally(state))
    return [*places, *counts, *_losses(state)]
