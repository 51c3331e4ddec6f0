"""Bots at a served table. A page asks for each move, so they rest when nobody is there."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Any

from tableside.engine import Entry, Offers, Prompt, Refused, Table, listed, require
from tableside.forecast.players import decide, payload_of, tactics_of

_MOST_SET_UP = 40  # moves


class Bots:
    def __init__(self, table: Table[Any], seats: Collection[str]) -> None:
        self._table, self._seats, self._tactics = table, seats, tactics_of(table.game)

    @property
    def is_quiet(self) -> bool:
        return not self._tactics.due(self._table.state)

    @property
    def can_set_up(self) -> bool:
        """Nothing is under way, and the game has something to begin."""
        return bool(self._tactics.encounters) and self.is_quiet

    @property
    def other_kinds(self) -> Mapping[str, str]:
        return self._tactics.other_kinds

    def set_up(self, kind: str = "") -> None:
        """Begin an encounter, with the GM's moves. With no kind, it is the game's usual one."""
        table, tactics = self._table, self._tactics
        known = listed(self.other_kinds) or "none"
        require(
            kind in ("", *self.other_kinds), f"{kind!r} is no other kind. This game has {known}."
        )
        for _ in range(_MOST_SET_UP):
            if not self.can_set_up:
                return
            seen = table.view(table.gm), table.offers(table.gm)
            move = tactics.practise_other(*seen, kind) if kind else tactics.practise(*seen)
            require(move, "The bots can begin no encounter with this cast.")
            table.submit(table.gm, move or {})

    def step(self) -> Entry | None:
        """One move by a bot, if any is due."""
        for who in self._tactics.due(self._table.state):
            with suppress(Refused):  # people can make situations that no bot foresees
                if entry := self._move_for(who):
                    return entry
        return None

    def _plays(self, who: str) -> bool:
        seat = self._table.answering_seat(who)
        return seat is not None and seat.id in self._seats

    def _gives_way(self, prompt: Prompt[Any]) -> bool:
        """Or its Help would settle a roll while the roller is still choosing."""
        window = prompt.window
        if not (window and isinstance(window, self._tactics.answered_in_order)):
            return False
        before = takewhile(lambda who: who != prompt.who, window.waiting(prompt.view))
        return not all(map(self._plays, before))

    def _move_for(self, who: str) -> Entry | None:
        table = self._table
        if not (self._plays(who) and (seat := table.answering_seat(who))):
            return None
        view = table.view(seat)
        prompt = Prompt(view, seat, Offers(table.game, view, seat), who)
        if self._gives_way(prompt):
            return None
        with suppress(Refused):
            if move := decide(self._tactics, prompt):
                return table.submit(seat, payload_of(move, prompt.offers))
        if (window := prompt.window) and all(map(self._plays, window.waiting(view))):
            return table.play(table.gm, "close", window=window.id)
        return None
