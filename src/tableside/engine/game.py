"""What a game declares about itself."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self

from tableside.dice.sources import Faces
from tableside.engine import cast, closed_sheets, disguises, foes, prep, scenes
from tableside.engine.bestiary import Bestiary
from tableside.engine.carrying import Carrier
from tableside.engine.corrections import Correct
from tableside.engine.game_files import read_toml
from tableside.engine.game_moves import for_game
from tableside.engine.hints import Hints
from tableside.engine.journal import Entry, Snapshot
from tableside.engine.model import Refused, require
from tableside.engine.moves import Move, Offer
from tableside.engine.offers import Payload
from tableside.engine.on_map import OnMap
from tableside.engine.on_stage import OnStage
from tableside.engine.play import Play
from tableside.engine.ready_made import ReadyCard, read_cards
from tableside.engine.recruiting import Recruit
from tableside.engine.reference import Topic, read_topics
from tableside.engine.roster import OPEN_SHEETS, Scene
from tableside.engine.seats import Role, Seat
from tableside.engine.stages import Stage, StageRules
from tableside.engine.state import S, State
from tableside.engine.story import Attempt
from tableside.engine.terms import Term, read_terms
from tableside.engine.waiting import Close, Pass


class HouseRule(NamedTuple):
    """A switch, off by default."""

    key: str
    title: str
    default: str  # how the game plays with the switch off
    switched: str


class StandingQuestion(NamedTuple):
    """Something that a seat may answer once and for all. The first answer is the default."""

    key: str
    label: str
    answers: Mapping[str, str]  # value: label


class Description(NamedTuple):
    """Free text on every sheet. It is kept outside the state, so a rewind leaves it alone."""

    key: str
    label: str
    gm_only: bool = False


NO_REAL_DICE = HouseRule(
    "no-real-dice", "Real dice", "Anyone may type in real dice.", "Only the table rolls."
)
_OPEN_SHEETS = HouseRule(
    OPEN_SHEETS,
    "Foes’ sheets",
    "Players see a foe’s face, name and how it is doing, and no more.",
    "Players can read every sheet.",
)


class _SeatMatters(Exception):
    pass


class _Anyone(NamedTuple):
    is_gm: bool
    played: set[str]  # by any player

    def plays(self, who: str) -> bool:
        if who in self.played:
            raise _SeatMatters
        return False

    def __getattr__(self, name: str) -> Any:
        raise _SeatMatters


class DemoTable(Protocol[S]):
    """The new table that `Game.demo` is given."""

    state: S
    seats: dict[str, Seat]
    dice: Faces

    @property
    def gm(self) -> Seat: ...

    def add_seat(self, name: str, role: Role = "player") -> Seat: ...

    def answering_seat(self, who: str) -> Seat | None: ...

    def play(self, seat: Seat, move: str, /, **fields: Any) -> Entry: ...

    def submit(self, seat: Seat, payload: Payload) -> Entry: ...


class Game(Generic[S]):
    """Subclass this in a package's `game` module, and make one instance called `GAME`."""

    key: ClassVar[str]
    title: ClassVar[str]
    tagline: ClassVar[str]
    credit: ClassVar[str]
    accent: ClassVar[tuple[str, str]] = ("#5b46c4", "#b3a4ff")  # on a light page, and on a dark
    gm_title: ClassVar[str] = "GM"
    state: type[S]
    moves: Sequence[type[Move[Any]]]
    stages: ClassVar[Mapping[type[Stage], type[StageRules[Any, Any]]]] = {}
    house_rules: Sequence[HouseRule] = ()
    standing_questions: Sequence[StandingQuestion] = ()
    descriptions: Sequence[Description] = (
        Description("about", "Pronouns, looks and backstory"),
        Description("secrets", "Secret notes", gm_only=True),
    )
    encounters: ClassVar[tuple[str, ...]] = ()  # the moves that can be kept ready in a scene
    recruits: ClassVar[tuple[str, ...]] = ()  # the moves that add NPCs, and ask if `hidden`
    carrier: Carrier[S] = Carrier()
    on_stage: OnStage[S] = OnStage()
    on_map: OnMap[S] = OnMap()
    bestiary: Bestiary[S] | None = None
    # Each takes a saved state's JSON from one version to the next, starting at version 1.
    migrations: Sequence[Callable[[dict[str, Any]], None]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for stage, rules in cls.stages.items():
            stage.rules = rules

    def demo(self, table: DemoTable[S]) -> None:
        """Seat a ready-made cast at a new table, by moves, and get a scene under way."""
        raise Refused(f"{self.title} has no demo table.")

    @property
    def has_demo(self) -> bool:
        return type(self).demo is not Game.demo

    def attempt(self, state: S, roll: str) -> Attempt | None:
        """The roll with this id, while it is open or still on show. Everyone may know it."""
        return None

    def round(self, state: S) -> str:
        """The title of the round under way, if any. Story folds its lines to what changed."""
        return ""

    def scene_opened(self, play: Play[S], scene: Scene) -> None: ...

    def scene_ended(self, play: Play[S], scene: Scene) -> None: ...

    def session_started(self, play: Play[S]) -> None: ...

    def session_ended(self, play: Play[S]) -> None: ...

    def view(self, state: S, seat: Seat) -> S:
        return state if seat.is_gm else state.seen_by(seat)

    def view_of_all(self, state: S, seats: Iterable[Seat], *, gms: bool) -> S | None:
        """The one view of every GM, or of everyone else. None if it depends on the seat."""
        played = {who for it in seats if not it.is_gm for who in (*it.characters, *it.borrowed)}
        try:
            return self.view(state, _Anyone(gms, played))  # type: ignore[arg-type]
        except _SeatMatters:
            return None

    def save(self, state: S) -> Snapshot:
        return Snapshot(len(self.migrations) + 1, state.__pydantic_serializer__.to_json(state))

    def load(self, snapshot: Snapshot) -> S:
        require(
            snapshot.version <= len(self.migrations) + 1,
            "This table was saved by a newer Tableside. Upgrade to open it.",
        )
        if not (due := self.migrations[snapshot.version - 1 :]):
            return self.state.model_validate_json(snapshot.json)
        saved = json.loads(snapshot.json)
        for migrate in due:
            migrate(saved)
        return self.state.model_validate(saved)

    @property
    def package(self) -> str:
        """Where `reference.md`, `templates/` and `game.css` are."""
        return type(self).__module__.rpartition(".")[0]

    @cached_property
    def reference(self) -> dict[str, Topic]:
        return read_topics(files(self.package).joinpath("reference.md").read_text("utf-8"))

    @cached_property
    def terms(self) -> list[Term]:
        return read_terms(self.package, self.reference)

    @cached_property
    def hints(self) -> Hints:
        return Hints.model_validate(read_toml(self.package, "hints.toml"))

    @cached_property
    def ready_made(self) -> list[ReadyCard]:
        return read_cards(self.package)

    @cached_property
    def switches(self) -> dict[str, HouseRule]:
        sheets = [_OPEN_SHEETS] if self.state.closes_sheets else []
        return {rule.key: rule for rule in (*self.house_rules, *sheets, NO_REAL_DICE)}

    @cached_property
    def default_answers(self) -> dict[str, str]:
        return {question.key: next(iter(question.answers)) for question in self.standing_questions}

    @cached_property
    def moves_by_slug(self) -> dict[str, type[Move[Any]]]:
        """A game's move replaces the engine's move of the same name."""
        moves: list[type[Move[Any]]] = [Pass, Close, *scenes.MOVES, *cast.MOVES, Correct]
        moves += disguises.MOVES
        if self.state.closes_sheets:
            moves += closed_sheets.MOVES
        if self.bestiary:
            moves += foes.MOVES
            moves += foes.KEEPING if self.bestiary.keeps == foes.KeepFoe.slug else ()
        if self.encounters:
            moves += prep.MOVES
        if self.recruits:
            moves.append(Recruit)
        moves += [_switch_move(self.switches), *self.moves]
        return {move.slug: for_game(self, move) for move in moves}


def _switch_move(switches: Mapping[str, HouseRule]) -> type[Move[Any]]:
    class SetHouseRule(Move[State[Any]]):
        gm_only = housekeeping = True
        rule: str
        on: bool

        @classmethod
        def candidates(cls, view: State[Any], seat: Seat) -> Iterable[Self]:
            return [cls(rule=key, on=not view.switched(key)) for key in switches]

        def offer(self, view: State[Any], seat: Seat) -> Offer:
            if self.rule not in switches:
                raise Refused(f"There is no house rule called {self.rule!r}.")
            require(self.on != view.switched(self.rule), "The table plays that way already.")
            rule = switches[self.rule]
            return Offer(rule.switched if self.on else rule.default)

        def apply(self, play: Play[State[Any]]) -> None:
            rule, chosen = switches[self.rule], set(play.state.house_rules)
            play.state.house_rules = sorted(chosen ^ {self.rule})
            play.say(f"House rule, {rule.title}: {rule.switched if self.on else rule.default}")

    return SetHouseRule
