"""Rolling NPCs, and making Dolls."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from tableside.games.sapphics.model.catalogue import CATALOGUE, SUGGESTED_CAST
from tableside.games.sapphics.model.characters import STATS, Aspect, Person, Scenery, Stat
from tableside.games.sapphics.model.state import State
from tableside.games.sapphics.moves.bottoms import STAT_SLOTS
from tableside.games.sapphics.moves.subjects import Move
from tableside.games.sapphics.rules.narration import sentence
from tableside.games.sapphics.rules.play import Play
from tableside.plugin import ASK_HIDDEN, GM, Ask, Assign, Die, Offer, Seat, ShownDie, Text, require

DOLL_STATS = [10, 6, 6, 4]


def _roll_npc(play: Play) -> tuple[list[str], list[ShownDie]]:
    """One d8 for each column of the NPC table, left to right."""
    columns = CATALOGUE.npc
    faces = play.throw([Die(8, column.title()) for column in columns])
    words = [rows[face - 1] for rows, face in zip(columns.values(), faces, strict=True)]
    return words, [ShownDie(sides=8, face=f, label=w) for f, w in zip(faces, words, strict=True)]


def _describe(words: list[str]) -> str:
    return f"{words[0]}, {words[1]}, {words[2]} {words[3]}"


def _free_names(view: State) -> list[str]:
    taken = {each.name for each in view.characters.values()}
    return [name for name in CATALOGUE.npc_names if name not in taken]


def ask_identity(view: State) -> list[Ask]:
    return [
        Text("name", "Name", required=True, suggestions=_free_names(view)),
        Text("description", "In a few words", default=view.rolled_npc),
    ]


def _ask_doll(first: str = "", second: str = "") -> list[Ask]:
    helpful, harmful = CATALOGUE.aspects["skills"], CATALOGUE.aspects["insecurity"]
    return [
        Assign("stats", "Stats", STAT_SLOTS, DOLL_STATS),
        Text(
            "first",
            "d8 Aspect",
            default=first,
            required=True,
            suggestions=CATALOGUE.aspects["veil"],
        ),
        Text("second", "d6 Aspect", default=second, required=True, suggestions=helpful),
        Text("negative", "d6 negative Aspect", required=True, suggestions=harmful),
    ]


def introduce(play: Play, npc: Person | Scenery, dice: Iterable[ShownDie] = ()) -> None:
    play.state.add(npc)
    if npc.description == play.state.rolled_npc:
        play.state.rolled_npc = ""
    about = f": {npc.description}" if npc.description else ""
    rows = [row] if (row := list(dice)) else []
    play.say(sentence(f"New {npc.kind.title()}, {npc.name}{about}"), about=[npc.id], dice=rows)


class RollNpc(Move):
    gm_only = True

    def offer(self, view: State, seat: Seat) -> Offer:
        return Offer("Roll an NPC", throws=True)

    def apply(self, play: Play) -> None:
        words, dice = _roll_npc(play)
        play.state.rolled_npc = _describe(words)
        to = [GM] if play.state.set_up else []  # once play begins, it is the Top's own prep
        play.say(f"Rolled an NPC: {play.state.rolled_npc}.", dice=[dice], rule="npcs", to=to)


class _DollSheet(Move):
    gm_only = True
    stats: dict[Stat, int] = Field(default_factory=dict)
    first: str = ""
    second: str = ""
    negative: str = ""

    def doll(self, who: str, name: str, description: str, hidden: bool) -> Person:
        return Person(
            id=who,
            kind="doll",
            name=name,
            description=description,
            hidden=hidden,
            stats=self.stats,
            aspects={
                "first": Aspect(name=self.first, die=8),
                "second": Aspect(name=self.second, die=6),
            },
            negatives={"negative": Aspect(name=self.negative, die=6)},
        )


class AddDoll(_DollSheet):
    name: str = ""
    description: str = ""
    hidden: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        view.require_room()
        asks = [*ask_identity(view), *_ask_doll(), ASK_HIDDEN]
        return Offer("New Doll", asks, verb="Add the Doll", draft=True)

    def apply(self, play: Play) -> None:
        introduce(play, self.doll(play.new_id(), self.name, self.description, self.hidden))


class Promote(_DollSheet):
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(who=each.id) for each in view.of_kind("extra")]

    def offer(self, view: State, seat: Seat) -> Offer:
        extra = view.character(self.who)
        require(extra.kind == "extra", "Only an Extra can become a Doll.")
        require(not view.is_rolling(self.who), f"{extra.name} is in the middle of a roll.")
        known = [extra.description, *(aspect.name for aspect in extra.aspects.values())]
        return Offer("Make a Doll", _ask_doll(*known[:2]))

    def apply(self, play: Play) -> None:
        extra = play.state.character(self.who)
        doll = self.doll(extra.id, extra.name, extra.description, extra.hidden)
        doll.sheet_closed, doll.disguise_of = extra.sheet_closed, extra.disguise_of
        play.state.characters[self.who] = doll
        play.say(f"{doll.name} becomes a Doll.", about=[self.who], rule="npcs")


class RollCast(Move):
    """Fill the cast up to the suggested size from the NPC table, in one tap."""

    gm_only = True

    @staticmethod
    def _missing(state: State) -> list[str]:
        return [
            kind for kind, n in SUGGESTED_CAST.items() for _ in range(n - len(state.of_kind(kind)))
        ]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.set_up and self._missing(view), "The cast is big enough.")
        view.require_room(len(self._missing(view)))
        return Offer("Roll the rest of the cast", throws=True)

    def apply(self, play: Play) -> None:
        for kind in self._missing(play.state):
            words, dice = _roll_npc(play)
            introduce(play, _made_up(play, kind, words, [die.face for die in dice]), dice)


class AddDolls(Move):
    """The Top gives only names, and the NPC table does the rest."""

    gm_only = True
    names: str = ""
    hidden: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        view.require_room()
        hint = "With commas between. The rest is rolled, and you can correct it on their sheets."
        asks = [Text("names", "Names", required=True, hint=hint), ASK_HIDDEN]
        return Offer("Several Dolls", asks, verb="Roll them", throws=True)

    def apply(self, play: Play) -> None:
        names = list(dict.fromkeys(filter(None, map(str.strip, self.names.split(",")))))
        require(names, "Give at least one name.")
        play.state.require_room(len(names))
        for name in names:
            words, dice = _roll_npc(play)
            doll = _made_up(play, "doll", words, [die.face for die in dice])
            doll.name, doll.hidden = name, self.hidden
            introduce(play, doll, dice)


def _made_up(play: Play, kind: str, words: list[str], faces: list[int]) -> Person | Scenery:
    """The table's faces also vary what it has no column for: name, best Stat and flaw."""
    _, _, adjective, being = words
    names, flaws = _free_names(play.state) or [being], CATALOGUE.aspects["insecurity"]
    name, about = names[sum(faces) % len(names)], _describe(words)
    if kind == "extra":
        return Scenery(id=play.new_id(), kind="extra", name=name, description=about, dice=[8])
    turn = faces[0] % len(STATS)
    stats = dict(zip(STATS, DOLL_STATS[turn:] + DOLL_STATS[:turn], strict=True))
    flaw = flaws[faces[2] % len(flaws)]
    sheet = _DollSheet(stats=stats, first=being, second=adjective, negative=flaw)
    return sheet.doll(play.new_id(), name, about, hidden=False)


MOVES = (RollNpc, RollCast, AddDoll, AddDolls, Promote)
