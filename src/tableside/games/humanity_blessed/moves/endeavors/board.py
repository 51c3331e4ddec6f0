"""The GM's hand on the board: tokens, buttons, lines and hazards."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from tableside.games.humanity_blessed.model.endeavor import FURTHEST, MOST_BUTTONS, Button, Line
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.moves.bases import Move
from tableside.games.humanity_blessed.moves.endeavors.declare import may_declare
from tableside.games.humanity_blessed.rules.endeavors import discovery, monstrous, summary
from tableside.games.humanity_blessed.rules.endeavors.events import add_button, extra_check
from tableside.games.humanity_blessed.rules.play import Play
from tableside.plugin import Ask, Choice, Choices, Flag, Number, Offer, Option, Seat, Text, require

USUAL_LINES, MOST_LINES = 3, 12


def _require_line(view: State) -> None:
    require(view.running and view.board.has_line, "There is no number line in play.")


def _ask_place(view: State, position: int, line: int, least: int = 1) -> list[Ask]:
    lines = view.board.line_options()
    asks: list[Ask] = [Number("position", "Space", least, FURTHEST, default=position)]
    return [*asks, Choice("line", "Line", lines, default=line)] if len(lines) > 1 else asks


def _ask_name(name: str) -> Ask:
    return Text("name", "What they see", default=name)


class PlaceToken(Move):
    gm_only = housekeeping = True
    who: str
    position: int = 0
    line: int = 0
    out: bool = False

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=who) for who in view.board.tokens] if view.running else []

    def offer(self, view: State, seat: Seat) -> Offer:
        _require_line(view)
        token = view.board.token(self.who)
        asks = _ask_place(view, token.position, token.line, 0) if token.placed else []
        asks.append(Flag("out", "Out of the Endeavor", default=bool(token.out)))
        return Offer(f"Move {view.name(self.who)}", asks, verb="Move")

    def apply(self, play: Play) -> None:
        token = play.state.board.token(self.who)
        token.position, token.line = self.position, self.line
        token.out = (token.out or "out") if self.out else ""
        where = "out of the Endeavor" if self.out else f"at {self.position}"
        play.say(f"The GM puts {play.state.name(self.who)} {where}.")


class AddButton(Move):
    gm_only = housekeeping = True
    kind: Literal["", "glimmer", "muddle", "terrain", "alarm"] = ""
    position: int = 1
    line: int = 0
    label: str = ""
    name: str = ""
    owner: str = ""
    stats: list[str] = Field(default_factory=list)

    def offer(self, view: State, seat: Seat) -> Offer:
        _require_line(view)
        board = view.board
        require(len(board.buttons) < MOST_BUTTONS, f"A board holds {MOST_BUTTONS} buttons.")
        owners = [Option(p.id, p.name) for p in monstrous.monstrosities(view) if board.is_in(p.id)]
        own = {"race": "terrain", "stealth": "alarm", "monstrous": "muddle" if owners else ""}
        kinds = list(filter(None, (own.get(board.kind), "glimmer")))
        kind = self.kind or kinds[0]
        asks: list[Ask] = [
            Choice("kind", "Button", [Option(k, k.title()) for k in kinds], leads=True)
        ]
        asks += _ask_place(view, 5, 0)
        if kind == "muddle":
            asks.append(Choice("owner", "Whose", owners))
        if kind == "glimmer":
            asks += [Text("label", "Its type", suggestions=discovery.TYPES), _ask_name("")]
        if kind == "terrain":
            asks.append(Text("label", "What it is"))
            stats = view.stat_options()
            asks.append(Choices("stats", "From here, roll only", stats, hint="None for any."))
        return Offer("Add a button", asks, verb="Add")

    def apply(self, play: Play) -> None:
        button = add_button(play, **self.model_dump())
        if self.kind == "glimmer" and not self.name:
            button.name = discovery.fresh_name(play.state, self.label)
        play.state.board.exploring |= self.kind == "glimmer"
        play.say(f"The GM adds a button: {self.kind}, at {self.position}.")


class PlaceButton(Move):
    gm_only = housekeeping = True
    button: str
    position: int = 1
    line: int = 0
    name: str = ""
    gone: bool = False

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(button=each.id) for each in view.board.buttons] if view.running else []

    def _button(self, state: State) -> Button:
        found = state.board.named_buttons([self.button])
        require(found, "That button is gone.")
        return found[0]

    def offer(self, view: State, seat: Seat) -> Offer:
        button = self._button(view)
        asks = [*_ask_place(view, button.position, button.line), Flag("gone", "Remove it")]
        if button.kind == "glimmer":
            asks.insert(0, _ask_name(button.name))
        return Offer(f"Change the {button.kind} button at {button.position}", asks, verb="Set")

    def apply(self, play: Play) -> None:
        button = self._button(play.state)
        deed = "is removed" if self.gone else f"moves to {self.position}"
        if self.name not in ("", button.name) and not self.gone:
            stays = self.position == button.position
            deed = f"is {self.name}" if stays else f"{deed}, and is {self.name}"
        play.say(f"The {button.kind} button at {button.position} {deed}.")
        button.position, button.line, button.name = self.position, self.line, self.name
        if self.gone:
            play.state.board.buttons.remove(button)


class NameFind(Move):
    """The GM says what a glimmer has turned out to be. Nobody waits for it."""

    gm_only = housekeeping = True
    who: str
    name: str = ""

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        tokens = view.board.tokens.values() if view.endeavor else ()
        return [cls(who=token.who) for token in tokens if token.found_at]

    def offer(self, view: State, seat: Seat) -> Offer:
        token = view.board.token(self.who)
        require(token.found_at, "They have found nothing since the last bids.")
        label = f"{view.name(self.who)} found {token.finds[-1]}. What is it?"
        return Offer("Name the find", [Text("name", label, required=True)], verb="Name it")

    def apply(self, play: Play) -> None:
        board, token = play.state.board, play.state.board.token(self.who)
        told = f"{play.state.name(self.who)} has found {self.name}."
        play.say(told, change=told, rule="discovery")
        token.finds[-1], token.found_at = f"{self.name} at {token.found_at}", 0
        if board.result:
            board.tally = summary.of_endeavor(play.state)


class AddLine(Move):
    """Another number line. With glimmers on it, it is an area to explore."""

    gm_only = housekeeping = True
    line: int  # -1 for a new one
    name: str = ""
    about: str = ""
    rarities: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(line=n) for n in range(-1, len(view.board.lines))] if view.running else []

    def offer(self, view: State, seat: Seat) -> Offer:
        _require_line(view)
        board = view.board
        most = MOST_LINES if board.exploring else USUAL_LINES
        require(self.line >= 0 or len(board.lines) < most, f"This Endeavor holds {most} lines.")
        old = board.lines[self.line] if 0 <= self.line < len(board.lines) else Line()
        rarities = [
            Option("", "None"),
            *(Option(key, key.capitalize()) for key in discovery.RARITIES),
        ]
        asks = [
            Text("name", "Name", default=old.name),
            Text("about", "The lay of the land", default=old.about, long=True),
            *(
                Choice(f"rarities.{it}", f"Glimmers of {it.lower()}", rarities, rare=True)
                for it in discovery.TYPES
            ),
        ]
        crowded = self.line < 0 and len(board.lines) >= USUAL_LINES and board.exploring
        warning = "More than three lines are hard to follow." if crowded else ""
        label = f"Describe {board.line_name(self.line)}" if self.line >= 0 else "Add a line or area"
        return Offer(label, asks, verb="Lay it out", warning=warning, throws=True)

    def apply(self, play: Play) -> None:
        board = play.state.board
        place = len(board.lines) if self.line < 0 else self.line
        board.lines[place : place + 1] = [Line(name=self.name, about=self.about)]
        play.say(f"{board.line_name(place)}. {self.about}".strip(), rule="endeavors")
        if rarities := {label: rarity for label, rarity in self.rarities.items() if rarity}:
            board.exploring = True
            discovery.lay_out(play, place, rarities)


class CallHazard(Move):
    gm_only = housekeeping = True
    people: list[str] = Field(default_factory=list)
    what: str = ""
    stat: str = "hurry"
    target: int = 4
    removes: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        _require_line(view)
        board, tokens = view.board, view.board.on_line()
        paused = view.step is not None and view.step.kind == "hazards"
        require(
            tokens and (paused or (may_declare(view) and not board.in_round)),
            "Hazards end a round.",
        )
        options = [Option(t.who, view.name(t.who), f"at {t.position}") for t in tokens]
        leaders = [t.who for t in tokens if t.position == max(each.position for each in tokens)]
        asks = [
            Text("what", "The hazard"),
            Choices("people", "Who faces it", options, default=leaders, least=1),
            Choice("stat", "Stat", view.stat_options(), default="hurry"),
            Number("target", "Target", 1, 99, default=4),
            Flag("removes", "Whoever fails is out"),
        ]
        return Offer("A hazard", asks, verb="Call for Checks")

    def apply(self, play: Play) -> None:
        fields = {"purpose": "stay", "about": "knocked out of it"} if self.removes else {}
        for who in self.people:
            extra_check(play, who, self.stat, self.target, self.what or "a hazard", **fields)


MOVES = (PlaceToken, AddButton, PlaceButton, NameFind, AddLine, CallHazard)
