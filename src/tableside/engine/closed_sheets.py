"""Opening a foe's sheet to the players, whole or a line at a time."""

from collections.abc import Iterable
from typing import Any, Self

from tableside.engine.model import require
from tableside.engine.moves import Move, Offer
from tableside.engine.play import Play
from tableside.engine.roster import OPEN_SHEETS
from tableside.engine.seats import Seat
from tableside.engine.state import State

AnyState = State[Any]


class OpenSheet(Move[AnyState]):
    gm_only = housekeeping = True
    who: str
    on: bool

    @classmethod
    def candidates(cls, view: AnyState, seat: Seat) -> Iterable[Self]:
        return [cls(who=it.id, on=it.sheet_closed) for it in view.sheets_of(seat) if it.is_npc]

    def offer(self, view: AnyState, seat: Seat) -> Offer:
        character = view.character(self.who)
        require(not character.disguise_of, "A sheet stays closed until the disguise comes off.")
        require(not view.switched(OPEN_SHEETS), "A house rule has opened every sheet.")
        require(view.may_close(character), f"{character.name} is in a player’s hands.")
        return Offer("Open the whole sheet" if self.on else "Close the sheet")

    def apply(self, play: Play[AnyState]) -> None:
        character = play.state.character(self.who)
        character.sheet_closed, character.lines_open = not self.on, []
        play.showed_secret = self.on and not character.hidden
        told = f"{play.mover} {'opens' if self.on else 'closes'} {character.name}’s sheet."
        play.say(told, about=[self.who])


class OpenLine(Move[AnyState]):
    """Players then read that line as it stands from moment to moment."""

    gm_only = housekeeping = True
    who: str
    line: str
    on: bool

    @classmethod
    def candidates(cls, view: AnyState, seat: Seat) -> Iterable[Self]:
        return [
            cls(who=each.id, line=line, on=line not in each.lines_open)
            for each in view.sheets_of(seat)
            if view.is_closed(each.id)
            for line in view.sheet_lines(each)
        ]

    def offer(self, view: AnyState, seat: Seat) -> Offer:
        return Offer(f"{'Show' if self.on else 'Hide'} {self.line}")

    def apply(self, play: Play[AnyState]) -> None:
        character = play.state.character(self.who)
        character.lines_open = sorted({*character.lines_open} ^ {self.line})
        play.showed_secret = self.on and not character.hidden
        if self.on:
            text = play.state.sheet_lines(character)[self.line]
            play.say(f"{character.name}’s {self.line}: {text}.", about=[self.who])
        else:
            play.say(f"{character.name}’s {self.line} is hidden again.", sheet=[self.who])


MOVES = (OpenSheet, OpenLine)
