"""The GM sets an Endeavor up from a preset, and changes its terms."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal, Self

from pydantic import Field

from tableside.engine import (
    GM,
    Ask,
    Choice,
    Choices,
    Flag,
    Number,
    Offer,
    Option,
    Seat,
    Text,
    listed,
    require,
)
from tableside.games.humanity_blessed.endeavors import discovery
from tableside.games.humanity_blessed.endeavors.board import (
    FURTHEST,
    MOST_TOKENS,
    Endeavor,
    Kind,
    Limits,
    Token,
)
from tableside.games.humanity_blessed.endeavors.layers import add_button, layers
from tableside.games.humanity_blessed.state import Move, Play, State

MOST_AT_START = 12
KINDS: dict[Kind, tuple[str, str]] = {
    "basic": ("An Endeavor", "First to the goal"),
    "monstrous": ("A Monstrous Endeavor", "Wear down a Monstrosity"),
    "race": ("A Race", "Terrain and endurance"),
    "stealth": ("A Stealth Endeavor", "Past the alarms"),
    "discovery": ("A Discovery", "Explore for glimmers"),
    "clash": ("A Clash", "Summons against summons"),
    "simultaneous": ("All at once", "One round, with no number line"),
}
PRESETS: dict[Kind, dict[str, Any]] = {
    "basic": {"goal": 20},
    "race": {"goal": 20},
    "stealth": {"goal": 20, "pattern": [2, -1]},
    "discovery": {"rounds": 4, "exploring": True},
    "clash": {"goal": 20, "captures": 3},
}
BUTTONS = {"race": ("terrain", "5 11 16"), "stealth": ("alarm", "3 7 12 17")}
_TARGETS = {
    "usual": "One usual target",
    "ask": "I set each one",
    "aid": "No targets; aid always",
    "no-aid": "No targets; never aid",
}
_WHEN_MADE = {
    "check": "A Check against the space, or be caught",
    "strikes": "The party loses after so many",
    "loss": "The party loses at once",
    "story": "I will say",
}


def _options(labels: dict[str, str]) -> list[Option]:
    return [Option(*each) for each in labels.items()]


def _numbers(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"-?[0-9]{1,3}", text.replace("−", "-"))]


def ask_terms(board: Endeavor) -> Iterator[Ask]:
    if board.has_line:
        yield Number("terms.goal", "Won at space (0 for none)", 0, FURTHEST, default=board.goal)
        yield Number(
            "terms.rounds", "Over after round (0 for none)", 0, 99, default=board.rounds, rare=True
        )
        yield Flag(
            "terms.hazards", "Pause for hazards each round", default=board.hazards, rare=True
        )
    yield Text("terms.stakes", "What winning and losing mean", default=board.stakes, rare=True)
    yield Choice("terms.targets", "Checks", _options(_TARGETS), default=board.targets, rare=True)
    yield Number(
        "terms.usual_target", "The usual target", 1, 99, default=board.usual_target, rare=True
    )
    if board.kind == "clash":
        yield Number("terms.captures", "Or won with captures", 0, 99, default=board.captures)
    if board.kind == "stealth":
        yield Choice(
            "terms.when_made", "When someone is made", _options(_WHEN_MADE), default=board.when_made
        )
        yield Number(
            "terms.strikes_allowed", "So many", 1, 99, default=board.strikes_allowed, rare=True
        )
        pattern, hint = " ".join(f"{n:+}" for n in board.pattern), "Spaces each round, repeating."
        yield Text("terms.pattern", "How alarms move (secret)", default=pattern, hint=hint)


def _set_terms(board: Endeavor, terms: dict[str, Any]) -> None:
    for name, value in terms.items():
        setattr(board, name, _numbers(value) if name == "pattern" else value)


def admit(play: Play, who: str, foe: bool) -> None:
    state, person = play.state, play.state.character(who)
    if person.hidden:
        person.hidden, play.showed_secret = False, True
    first = next(iter(state.board.tokens), who)
    if (scene := state.scene_of(first)) and who not in scene.present:
        scene.present.append(who)
    token = Token(who=who, foe=foe, spent_before=person.dice_spent, spent_checked=person.dice_spent)
    state.board.tokens[who] = token
    for layer in layers(state):
        layer.admit(play, token)


class StartEndeavor(Move):
    gm_only = True
    kind: Kind
    title: str = ""
    party: list[str] = Field(default_factory=list)
    foes: list[str] = Field(default_factory=list)
    buttons: str = ""
    terms: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(kind=kind) for kind in KINDS]

    def _preset(self, key: str = "") -> Endeavor:
        title = self.title or KINDS[self.kind][0]
        return Endeavor(id=key, kind=self.kind, title=title, **PRESETS.get(self.kind, {}))

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.running, "An Endeavor is under way.")
        people = [p for p in view.characters.values() if not p.retired and p.kind != "summon"]
        require(people, "There is nobody to take part.")
        here = {who for scene in view.open_scenes[-1:] for who in scene.present} or set(
            view.characters
        )
        party = [p.id for p in people if not p.is_npc and p.id in here][:MOST_AT_START] or [
            people[0].id
        ]
        kind = "monstrosity" if self.kind == "monstrous" else "npc"
        foes = [p.id for p in people if p.kind == kind and p.id in here and not p.hidden]
        options = [Option(p.id, p.name, "hidden" * p.hidden) for p in people]
        others = [each for each in options if each.value not in (self.party or party)]
        foes = [] if self.kind in ("discovery", "stealth") else foes[:MOST_AT_START]
        asks: list[Ask] = [
            Text("title", "Call it", rare=True),
            Choices(
                "party",
                "The party",
                options,
                default=party,
                least=1,
                most=MOST_AT_START,
                leads=True,
            ),
            Choices("foes", "Against", others, default=foes, most=MOST_AT_START),
            *ask_terms(self._preset()),
        ]
        if self.kind in BUTTONS:
            button, spaces = BUTTONS[self.kind]
            asks.append(Text("buttons", f"{button.title()} buttons at", default=spaces))
        hint = KINDS[self.kind][1]
        return Offer(
            KINDS[self.kind][0], asks, verb="Begin", hint=hint, throws=self.kind == "discovery"
        )

    def apply(self, play: Play) -> None:
        board = play.state.endeavor = self._preset(play.new_id())
        play.state.last_roll = None
        _set_terms(board, self.terms)
        play.say(board.title, kind="heading")
        if board.stakes:
            play.say(board.stakes)
        for who in (*self.party, *self.foes):
            admit(play, who, who in self.foes)
        for position in _numbers(self.buttons):
            add_button(play, kind=BUTTONS[self.kind][0], position=max(1, position))
        if board.exploring:
            discovery.lay_out(
                play, 0, {"Items": "uncommon", "Information": "common", "People": "rare"}
            )


class SetTerms(Move):
    gm_only = housekeeping = True
    terms: dict[str, Any] = Field(default_factory=dict)

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.running, "No Endeavor is under way.")
        board, asks = view.board, list(ask_terms(view.board))
        if len(board.lines) > 1:
            ways = {
                "free": "Freely",
                "check": "With a Check",
                "cost": "For spaces",
                "gm": "When I say",
            }
            asks.append(
                Choice("terms.crossing", "Changing line", _options(ways), default=board.crossing)
            )
            asks.append(
                Number(
                    "terms.crossing_price",
                    "Its target or cost",
                    1,
                    99,
                    default=board.crossing_price,
                )
            )
        return Offer("Change the terms", asks, verb="Set")

    def apply(self, play: Play) -> None:
        board = play.state.board
        before = board.public()
        _set_terms(board, self.terms)
        play.say(
            "The GM changes the Endeavor’s terms.", to=[GM] if board.public() == before else []
        )


class LimitBids(Move):
    gm_only = housekeeping = True
    side: Literal["party", "foes"]
    stats: list[str] = Field(default_factory=list)
    sitting: Literal["may", "must", "never"] = "may"

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(side="party"), cls(side="foes")]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.running, "No Endeavor is under way.")
        now = view.board.limits.get(self.side, Limits())
        stats = [Option(stat, view.stat_name(stat)) for stat in view.stats]
        sitting = _options({"may": "Allowed", "never": "Forbidden", "must": "Required"})
        asks = [
            Choices("stats", "Only these Stats", stats, default=now.stats, hint="None for any."),
            Choice("sitting", "Sitting out", sitting, default=now.sitting),
        ]
        return Offer(
            "Limit the party’s bids" if self.side == "party" else "Limit the foes’ bids",
            asks,
            verb="Set",
        )

    def apply(self, play: Play) -> None:
        play.state.board.limits[self.side] = Limits(stats=self.stats, sitting=self.sitting)
        stats = listed(map(play.state.stat_name, self.stats), "or") or "any Stat"
        sitting = {"may": "may sit out", "never": "cannot sit out", "must": "must sit out"}
        play.say(f"The {self.side} bid with {stats}, and {sitting[self.sitting]}.", rule="rounds")


class Admit(Move):
    gm_only = housekeeping = True
    who: str = ""
    foe: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        require(view.running, "No Endeavor is under way.")
        require(len(view.board.tokens) < MOST_TOKENS, f"An Endeavor holds {MOST_TOKENS} at most.")
        people = (p for p in view.characters.values() if not p.retired and p.kind != "summon")
        options = [Option(p.id, p.name) for p in people if p.id not in view.board.tokens]
        require(options, "Everyone is in it.")
        asks = [Choice("who", "Who", options), Flag("foe", "Against the party", default=True)]
        return Offer("Bring someone in", asks, verb="Bring them in")

    def apply(self, play: Play) -> None:
        admit(play, self.who, self.foe)
        play.say(f"{play.state.name(self.who)} joins the Endeavor.")


MOVES = (StartEndeavor, SetTerms, LimitBids, Admit)
