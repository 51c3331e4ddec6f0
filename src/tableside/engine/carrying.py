"""Carrying one character, or a table's set-up, to another table of the same game."""

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from tableside.engine.model import clean_text, require
from tableside.engine.moves import Move
from tableside.engine.play import Play, opaque_id
from tableside.engine.seats import Seat
from tableside.engine.state import S, State
from tableside.engine.windows import settle

if TYPE_CHECKING:
    from tableside.engine.game import Game
    from tableside.engine.table import Table

V = TypeVar("V")


class Carrier(Generic[S]):
    """What a game's sheets and settings need in order to travel."""

    set_up_fields: ClassVar[tuple[str, ...]] = ()  # the state's homebrew and settings

    def set_up(self, state: S) -> dict[str, Any]:
        """The fields that a new campaign starts from."""
        return {name: getattr(state, name) for name in ("house_rules", *self.set_up_fields)}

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


def pack(game: "Game[S]", view: S, who: str) -> S:
    """A state that holds one character, and only what their sheet needs."""
    sheet = view.character(who).model_copy(deep=True, update={"retired": False})
    needs = game.carrier.pack(view, sheet)
    return game.load(game.save(view.showing(characters={who: sheet}, **needs)))


class Arrive(Move[State[Any]]):
    """Never offered, since its subject is a file."""

    who: str
    packed: dict[str, Any]

    def apply(self, play: Play[Any]) -> None:
        state, packed = play.state, play.game.state.model_validate(self.packed)
        (old,) = packed.characters.values()
        title = play.game.gm_title
        require(play.seat.role != "spectator", "Spectators watch; they bring in nobody.")
        require(play.seat.is_gm or not old.is_npc, f"Only the {title} can bring in an NPC.")
        name = clean_text(old.name, "Name", required=True)
        own = {"id": self.who, "name": name, "hidden": old.hidden and old.is_npc}
        state.add(sheet := old.model_copy(deep=True, update=own))
        play.claim(sheet.id)
        for scene in [] if sheet.hidden else state.open_scenes[-1:]:
            scene.present.append(sheet.id)
        play.say(f"{play.mover} brings in {sheet.name}, from a file.", about=[sheet.id])
        play.game.carrier.unpack(play, sheet, packed)


def arrive(
    table: "Table[Any]",
    seat: Seat,
    packed: State[Any],
    key: str = "",
    check: Callable[[str], None] = lambda _: None,
) -> str:
    """Add a packed character to a table, and return their new id.

    `check` is given that id before anything is kept, and may refuse.
    """
    with table.changing(seat, key or table.new_key()) as play:
        who = opaque_id("arrival", seat.id, play.key)
        if not table.repeated(seat, key):
            move = Arrive(who=who, packed=packed.model_dump(mode="json"))
            move.apply(play)
            settle(play)
            check(who)
            table.commit(play, "Bring in a character", move={"move": move.slug, **dict(move)})
        return who
