"""Reaction windows: who may answer, who has passed, and the GM's close."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, Self

from pydantic import Field

from tableside.engine.facts import fact
from tableside.engine.model import Model, Refused, require
from tableside.engine.moves import Move, Offer
from tableside.engine.play import Play
from tableside.engine.seats import Seat
from tableside.engine.state import S, State
from tableside.engine.story import listed

_MOST_STEPS = 10_000


class Staged(Protocol):
    id: str
    stage: Any


class Window(Model, Generic[S]):
    """A moment at which the table waits. A game's stages of a roll are its subclasses."""

    id: str
    subject: str  # the id of the roll, or whatever else is waiting
    passed: list[str] = Field(default_factory=list)

    optional: ClassVar[bool] = True  # if not, Pass is not offered and `skip` must answer
    throws: ClassVar[bool] = False  # closing it throws dice

    @classmethod
    def begin(cls, play: Play[Any], holder: Staged) -> None:
        """Make a new window of this kind the stage of a roll, or of whatever else waits."""
        holder.stage = cls(id=play.new_id(), subject=holder.id)

    def asks(self, state: S) -> Sequence[str]:
        """The characters (or GM) who have a real choice here. It closes when none is left."""
        raise NotImplementedError

    def close(self, play: Play[S]) -> None:
        """Land the consequences, and replace this window or remove it from the state."""
        raise NotImplementedError

    def skip(self, play: Play[S], who: str) -> None:
        """Answer for someone who is away, or whom the GM will not wait for."""
        self.passed.append(who)

    def answer_standing(self, play: Play[S], who: str, answers: Mapping[str, str]) -> bool:
        """Act on a standing answer, if one applies, and say whether it did."""
        return False

    def pass_label(self, view: S, who: str) -> str:
        return "Pass"

    def throws_on_pass(self, view: S, who: str) -> bool:
        """Whether this pass would throw the dice, so that real ones can be offered."""
        return self.throws and self.waiting(view) == [who]

    def asked(self, state: S) -> Sequence[str]:
        """As `asks`, but worked out once for all the pages being drawn."""
        return _asked(state, self)

    def waiting(self, state: S) -> list[str]:
        return [who for who in self.asked(state) if who not in self.passed]

    def reset(self, play: Play[S]) -> None:
        """Things have changed: ask everyone again, and refuse passes that are still on the way."""
        self.id, self.passed = play.new_id(), []


@fact
def _asked(state: S, window: Window[S]) -> Sequence[str]:
    return window.asks(state)


@fact
def waited_for(state: State[Any]) -> tuple[str, ...]:
    """The characters (or GM) for whom the table waits, in a window or not."""
    return *state.awaiting(), *(who for each in state.windows() for who in each.waiting(state))


def settle(play: Play[S]) -> bool:
    """Move every window on as far as it goes with nobody's answer. Says whether any did."""
    for steps in range(_MOST_STEPS):
        if not any(_step(play, window) for window in list(play.state.windows())):
            return steps > 0
    raise RuntimeError("A window neither waits nor closes.")


def _step(play: Play[S], window: Window[S]) -> bool:
    waiting = window.waiting(play.state)
    if not waiting:
        window.close(play)
        return True
    for who in waiting:
        if window.answer_standing(play, who, play.standing_answers(who)):
            return True
        if play.is_away(who):
            window.skip(play, who)
            return True
    return False


def _find(state: State[Any], window: str) -> Window[Any]:
    for each in state.windows():
        if each.id == window:
            return each
    raise Refused("The roll has moved on since you looked.")


class Pass(Move[State[Any]]):
    window: str
    who: str

    @classmethod
    def candidates(cls, view: State[Any], seat: Seat) -> Iterable[Self]:
        return [cls(window=it.id, who=who) for it in view.windows() for who in it.asked(view)]

    def offer(self, view: State[Any], seat: Seat) -> Offer:
        window = _find(view, self.window)
        waiting = window.waiting(view)
        require(seat.speaks_for(self.who), "That answer is not yours to give.")
        require(self.who in waiting, "Nobody is waiting for that answer.")
        require(window.optional, "This question needs an answer.")
        return Offer(
            window.pass_label(view, self.who), throws=window.throws_on_pass(view, self.who)
        )

    def apply(self, play: Play[State[Any]]) -> None:
        _find(play.state, self.window).passed.append(self.who)


class Close(Move[State[Any]]):
    """Stop waiting: those now awaited take the default. Whoever is asked next still answers."""

    gm_only = housekeeping = True
    window: str

    @classmethod
    def candidates(cls, view: State[Any], seat: Seat) -> Iterable[Self]:
        return [cls(window=each.id) for each in view.windows()]

    def offer(self, view: State[Any], seat: Seat) -> Offer:
        window = _find(view, self.window)
        waiting = listed(view.name(who) for who in window.waiting(view))
        return Offer(f"Go on without {waiting}", throws=window.throws)

    def apply(self, play: Play[State[Any]]) -> None:
        window = _find(play.state, self.window)
        go_on_without(play, window, window.waiting(play.state))


def go_on_without(play: Play[S], window: Window[S], whos: Iterable[str]) -> None:
    for who in whos:
        is_open = any(each is window for each in play.state.windows())
        if is_open and who in window.waiting(play.state):
            window.skip(play, who)
