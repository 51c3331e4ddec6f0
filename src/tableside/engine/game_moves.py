"""The engine's moves that must know the game that they are part of."""

from functools import cache
from typing import Any, ClassVar, Protocol

from tableside.engine.bestiary import Bestiary
from tableside.engine.carrying import Carrier
from tableside.engine.moves import Move
from tableside.engine.offers import MoveList
from tableside.engine.state import State


class PreparedGame(MoveList, Protocol):
    """What Prep and arriving characters need of a game."""

    @property
    def state(self) -> type[State[Any]]: ...

    @property
    def encounters(self) -> tuple[str, ...]: ...

    @property
    def recruits(self) -> tuple[str, ...]: ...

    @property
    def carrier(self) -> Carrier[Any]: ...

    @property
    def bestiary(self) -> Bestiary[Any] | None: ...


class GameMove(Move[State[Any]]):
    game: ClassVar[PreparedGame]


@cache
def for_game(game: PreparedGame, kind: type[Move[Any]]) -> type[Move[Any]]:
    """Guards are shown no game, so each game gets subclasses that know it."""
    if not issubclass(kind, GameMove):
        return kind
    return type(kind.__name__, (kind,), {"game": game, "__module__": kind.__module__})
