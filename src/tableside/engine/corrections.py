"""The GM's last word: a validated edit of the state, recorded in the story."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Self

from pydantic import Field, ValidationError

from tableside.engine.asks import Ask, Later, Text
from tableside.engine.model import Clash, explain, require
from tableside.engine.moves import Move, Offer
from tableside.engine.play import Play
from tableside.engine.roster import TABLE
from tableside.engine.seats import GM, ONLOOKER, Seat
from tableside.engine.state import State

AnyState = State[Any]


class Correct(Move[AnyState]):
    """`was` holds the values that the editor saw, so that a clash is shown and not overwritten."""

    housekeeping = True
    unasked = ("was",)
    subject: str
    values: dict[str, Any] = Field(default_factory=dict)
    was: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def candidates(cls, view: AnyState, seat: Seat) -> Iterable[Self]:
        subjects = [TABLE, *view.scenes, *view.characters]
        return [cls(subject=each) for each in subjects if seat.speaks_for(each)]

    def _fields(self, view: AnyState, seat: Seat) -> Sequence[Ask]:
        if self.subject in view.scenes:
            scene = view.scenes[self.subject]
            return [
                Text("title", "Title", default=scene.title, required=True),
                Text("place", "Where", default=scene.place),
                Text("opening", "How it opens", default=scene.opening, long=True),
            ]
        if self.subject == TABLE:
            return view.correctable(TABLE, seat)
        name = Text("name", "Name", default=view.character(self.subject, seat).name, required=True)
        return [name, *view.correctable(self.subject, seat)]

    def offer(self, view: AnyState, seat: Seat) -> Offer:
        require(fields := self._fields(view, seat), "There is nothing here to correct.")
        asks = Later(replace(ask, name=f"values.{ask.name}") for ask in fields)
        return Offer("Correct" if seat.is_gm else "Reword", asks, verb="Make the changes")

    def apply(self, play: Play[AnyState]) -> None:
        for field in self._fields(play.game.view(play.state, play.seat), play.seat):
            now, new = field.preselected, self.values[field.name]
            was = self.was.get(field.name, now)
            if new in (now, was):
                continue
            if was != now:
                news = f"Someone has just changed {field.label} to {field.wording(now)}."
                raise Clash(f"{news} Send yours again to replace it.", f"values.{field.name}", now)
            self._change(play, field, new)

    def _change(self, play: Play[AnyState], field: Ask, new: Any) -> None:
        state = play.state
        if self.subject in state.scenes:
            owner, path = (
                f"the scene “{state.scenes[self.subject].title}”",
                f"scenes.{self.subject}",
            )
        elif self.subject in state.characters:
            owner, path = state.name(self.subject), f"characters.{self.subject}"
        else:
            owner, path = "the table", ""
        play.state = _with(state, f"{path}.{field.name}".lstrip("."), new)
        public = play.game.view(state, ONLOOKER) != play.game.view(play.state, ONLOOKER)
        change = f"{field.label} from {field.wording(field.preselected)} to {field.wording(new)}"
        deed = f"corrects {owner}: {change}"
        if field.name == "name" and self.subject in state.characters:
            deed = f"renames {owner} to {new}"
        sheet = state.characters.get(self.subject)
        if sheet and state.is_closed(sheet.id) and field.name not in ("name", sheet.described_by):
            public = False
        play.say(f"{play.mover} {deed}.", to=[] if public else [GM, play.seat.id])


def _with(state: AnyState, path: str, value: Any) -> AnyState:
    whole = place = state.model_dump()
    *steps, last = path.split(".")
    for step in steps:
        place = place[int(step)] if isinstance(place, list) else place[step]
    place[int(last) if isinstance(place, list) else last] = value
    try:
        return type(state).model_validate(whole)
    except ValidationError as error:
        raise explain(error) from None
