"""Carrying one character, or a table's set-up, to another table of the same game."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from tableside.engine.play import Play
from tableside.engine.state import S

V = TypeVar("V")


class Carrier(Generic[S]):
    """What a game's sheets and settings need in order to travel."""

    set_up_fields: ClassVar[tuple[str, ...]] = ()  # the state's homebrew and settings

    def set_up(self, state: S) -> dict[str, Any]:
        """The fields that a new campaign starts from."""
        fields = ("house_rules", "kept_foes", *self.set_up_fields)
        return {name: getattr(state, name) for name in fields}

    def allowed(self, sheet: Any) -> Mapping[str, Collection[Any]]:
        """What a file may hold, by dotted path with `*` for any part, where a correction's ask is
        no guide. Any other number must be from 0 to 9,999."""
        return {}

    def pack(self, view: S, sheet: Any) -> dict[str, Any]:
        """Cut a copy of a sheet loose from its table. Returns the state's fields that it needs."""
        return {}

    def unpack(self, play: Play[S], sheet: Any, packed: S) -> None:
        """Fit a sheet that has just joined, under a new id, to this table."""


def rekeyed(play: Play[Any], things: dict[str, V]) -> dict[str, V]:
    """Under new ids, so that two copies of a character share none."""
    return {play.new_id(): each for each in things.values()}
