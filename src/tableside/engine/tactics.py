"""What a game may add for forecasts and practice: its encounters, and how its bots choose."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, ClassVar, Generic, NamedTuple
from unicodedata import normalize

from pydantic import Field

from tableside.engine.in_adventures import InAdventures
from tableside.engine.model import Refused
from tableside.engine.moves import Move
from tableside.engine.offers import Offers, Payload
from tableside.engine.rehearsal import Rehearsal
from tableside.engine.seats import Seat
from tableside.engine.state import S
from tableside.engine.windows import Window

Decision = Payload | Move[Any]


class Dial(NamedTuple):
    """One thing that Balance may turn."""

    key: str
    label: str
    settings: Mapping[int, str]  # in order, from the party's easiest to its hardest
    turn: Callable[[int], None]


class Encounter(Move[S]):
    """Something to forecast. Its `offer` is the GM's form, and it is never applied to a table."""

    gm_only = True
    title: ClassVar[str]
    assumes: ClassVar[str]  # how the bots play it, in a few sentences
    unit: ClassVar[str] = "round"
    longest: ClassVar[int] = 50  # units, after which a run is cut off
    fall: ClassVar[str] = "down"  # what `is_down` means: "Ana is … in 5% of runs"

    party: list[str] = Field(default_factory=list)
    foes: list[str] = Field(default_factory=list)
    spend: bool = True  # the party uses up what it has

    def stage(self, table: Rehearsal[S]) -> None:
        """Once, on a copy of the table: clear the way, and settle `party` and `foes`."""

    def dials(self, table: Rehearsal[S]) -> Iterable[Dial]:
        """Each turns the staged table, or this encounter's own answers."""
        return ()

    def begin(self, table: Rehearsal[S]) -> None:
        """For each run: the moves that start it."""

    def won(self, table: Rehearsal[S]) -> bool | None:
        """Whether the party has won; None while it goes on. Asked after every move."""
        raise NotImplementedError

    def length(self, table: Rehearsal[S]) -> int:
        raise NotImplementedError

    def is_down(self, state: S, who: str) -> bool:
        raise NotImplementedError

    def holdings(self, state: S, who: str) -> Mapping[str, int]:
        """What a character has to lose, by label. Every fall in one is counted as spent."""
        return {}


@dataclass
class Prompt(Generic[S]):
    """All that a bot knows when one of its characters (or GM) is due to act."""

    view: S
    seat: Seat
    offers: Offers[S]
    who: str
    terms: Encounter[S] | None = None  # None in practice
    window_id: str = ""  # of `window`, if the table knows it already

    @property
    def window(self) -> Window[Any] | None:
        """The oldest that waits for them."""
        for each in self.view.windows():
            if each.id == self.window_id if self.window_id else self.who in each.waiting(self.view):
                return each
        return None

    def may(self, move: Move[S]) -> bool:
        """Whether its guard allows one of this seat's `candidates`. No form is made for it."""
        try:
            move.offer(self.view, self.seat)
        except Refused:
            return False
        return True

    @property
    def may_spend(self) -> bool:
        return self.terms is None or self.terms.spend or self.seat.is_gm


class Tactics(Generic[S]):
    """Subclass this in a package's `tactics` module, and make one instance called `TACTICS`."""

    encounters: Sequence[type[Encounter[Any]]] = ()
    in_adventures: InAdventures[S] = InAdventures()
    # For encounter files: the offers whose labels are the catalogue, and the GM's moves that
    # make a character from a name and numbers, by kind.
    catalogue: ClassVar[Payload] = {"move": "take_ready_made"}
    makers: ClassVar[Mapping[str, Payload]] = {}
    # What players with no GM can ask for besides the usual encounter: a button's words, by kind.
    other_kinds: ClassVar[Mapping[str, str]] = {}
    # While a window is open, `due` starts with whoever the oldest waits for: so it is not asked.
    windows_first: ClassVar[bool] = False
    # Kinds of window in which a bot lets the people who are listed before it answer first.
    answered_in_order: ClassVar[tuple[type, ...]] = ()

    def due(self, state: S) -> Sequence[str]:
        """The characters (or GM) who could move an encounter on now, the most pressing first."""
        waiting = [who for window in state.windows() for who in window.waiting(state)]
        return waiting or list(state.awaiting())

    def choose(self, prompt: Prompt[S]) -> Decision | None:
        """A move that is on offer; None to pass, or take a window's default.

        A payload goes through its guard, which fills in what it leaves out. A `Move` that has
        every answer is quicker, because a forecast checks those only in some of its runs.
        """
        return None

    def practise(self, view: S, offers: Offers[S]) -> Payload | None:
        """The GM's next move toward a new encounter, asked for until someone is due."""
        return None

    def practise_other(self, view: S, offers: Offers[S], kind: str) -> Payload | None:
        """Likewise, toward one of `other_kinds`."""
        return None

    def for_scene(self, state: S, party: list[str], foes: list[str], cue: Payload) -> Payload:
        """The encounter to forecast beside a scene in Prep. `cue` is what is kept ready there,
        if anything, and its answers also serve for any ask of the same name."""
        return {"move": self.encounters[0].slug, "party": party, "foes": foes}

    def outfit(self, table: Rehearsal[S], who: str, key: str, value: Any) -> bool:
        """Apply a line of a character's entry in a file, and say whether the key was known."""
        return False


def _folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().replace("’", "'").replace("_", "-").split())


def look_up(name: object, known: Mapping[str, Any], what: str) -> Any:
    """By a name in any case. A miss is refused, with the nearest match."""
    folded = {_folded(each): each for each in reversed(list(known))}
    if (wanted := _folded(str(name))) in folded:
        return known[folded[wanted]]
    within = [each for each in reversed(folded) if len(wanted) > 2 and wanted in each]
    nearest = get_close_matches(wanted, folded, 1, 0.75) or within
    nearest = nearest or get_close_matches(wanted, folded, 1, 0.3)
    advice = f" Did you mean “{folded[nearest[0]]}”?" if nearest else ""
    advice = advice or (f" There are: {', '.join(known)}." if 0 < len(known) <= 12 else "")
    raise Refused(f"There is no {what} called “{str(name)[:200]}”.{advice}")
