"""A table of Supernatural Sapphics, played by names."""

from typing import NamedTuple

from tableside.engine import GM
from tableside.games.sapphics.rules.pools import pool
from tests.support.playing import Playing

STATS = {
    "Marisol": {"strong": 8, "smooth": 10, "smart": 6, "spirit": 4},
    "Vesper": {"strong": 4, "smooth": 6, "smart": 8, "spirit": 10},
    "Wren": {"strong": 10, "smooth": 4, "smart": 6, "spirit": 8},
}
FEELINGS = {
    "Marisol": {"Wren": 10, "Vesper": 8, "Odile": 4},
    "Vesper": {"Odile": 10, "Marisol": 8, "Wren": 4},
    "Wren": {"Marisol": 10, "Vesper": 8, "Odile": 4},
}
SHEET = {
    "aspects": {"vibe": "Femme", "skills": "Astrology", "veil": "Witch", "goals": "Fame"},
    "aspects_dice": {"vibe": 8, "skills": 6, "veil": 6, "goals": 4},
    "negatives": {"type": "Butches", "peeve": "Lateness", "insecurity": "That laugh"},
    "negatives_dice": {"type": 6, "peeve": 6, "insecurity": 8},
}
DOLL = {
    "stats": {"strong": 4, "smooth": 6, "smart": 10, "spirit": 6},
    "first": "Hunter",
    "second": "Rich",
    "negative": "Vain",
}
TOP = "the Top"  # also stands for a bare difficulty


def change_a_closed_sheet(npc):
    npc.aspects = {key: it.model_copy(update={"name": "Other"}) for key, it in npc.aspects.items()}
    if npc.kind == "doll":
        npc.stats, npc.relationships = dict.fromkeys(npc.stats, 12), {}
    else:
        npc.dice = [12, 4]


def change_the_secrets(state):
    state.rolled_npc += "!"


class Result(NamedTuple):
    effect_winner: str
    resounding: bool
    effort_winner: str


class Sapphics(Playing):
    def __init__(self):
        super().__init__("sapphics")

    @classmethod
    def at_the_diner(cls):
        """Three Bottoms, a Doll, an Extra and an Obstacle in a scene. Nobody has any Drive."""
        self = cls()
        for name in STATS:
            self.build(name)
        self.add_doll("Odile")
        self.add_scenery("extra", "Birdie")
        self.add_scenery("obstacle", "The door")
        self.top("finish_setup")
        for name, dice in FEELINGS.items():
            self.relate(name, **dice)
        self.open_scene("The diner", *STATS, "Odile", "Birdie", "The door")
        self.give_drive(Marisol=0, Vesper=0, Wren=0, Top=0)
        return self

    def id(self, name):
        return GM if name == TOP else super().id(name)

    def top(self, move, /, faces=(), **fields):
        return self.play(self.gm, move, faces, **fields)

    def build(self, name, seat=None, **changes):
        sheet = {"name": name, "stats": STATS.get(name, STATS["Wren"]), **SHEET, **changes}
        return self.play(seat or self.table.add_seat(f"{name}’s player"), "build_bottom", **sheet)

    def add_doll(self, name, **changes):
        return self.top("add_doll", name=name, **DOLL | changes)

    def add_scenery(self, kind, name, scene="", **fields):
        return self.top("add_scenery", kind=kind, name=name, scene=scene, **fields)

    def relate(self, name, **dice):
        statements = {self.id(other): f"I need {other}" for other in dice}
        dice = {self.id(other): die for other, die in dice.items()}
        self.act(name, "set_relationships", dice=dice, statements=statements)

    def open_scene(self, title, *present, **fields):
        return self.top("start_scene", title=title, present=[*map(self.id, present)], **fields)

    def scene(self, title="The diner"):
        return next(scene for scene in self.state.scenes.values() if scene.title == title)

    def present(self, title="The diner"):
        return [self.state.name(who) for who in self.scene(title).present]

    def give_drive(self, **drive):
        for name, amount in drive.items():
            if name == "Top":
                self.correct(None, top_drive=amount)
            else:
                self.correct(name, drive=amount)

    def drive(self, *names):
        return tuple(self.state.top_drive if n == "Top" else self[n].drive for n in names)

    def stress(self, name):
        """The tracks above d4."""
        return {track: die for track, die in self[name].stress.items() if die > 4}

    def feels(self, name, other):
        link = self[name].relationships[self.id(other)]
        return link.die, link.statement

    def set_feeling(self, name, other, die):
        self.correct(name, **{f"relationships__{self.id(other)}__die": die})

    def is_overwhelmed(self, name):
        return self.state.is_overwhelmed(self.id(name))

    def ask(self, seat, move, name, /, **fields):
        """One ask of an offer, as it stands with these answers."""
        asks = self.table.offers(seat).preview({"move": move, **fields}).offer.asks
        return next(ask for ask in asks if ask.name == name)

    # A roll, step by step. Each step acts on the newest open roll unless it is given another.

    @property
    def roll(self):
        return next(reversed(self.state.rolls.values()))

    def in_roll(self, name, move, /, roll=None, **fields):
        return self.act(name, move, roll=roll or self.roll.id, **fields)

    def start(self, name, against, stat="smooth", **pool):
        self.act(name, "start_roll", stat=stat, against=self.id(against), **pool)
        return self.roll.id

    def face_off(self, name="Marisol", against="Vesper", stat="smooth", answer="smart", **pool):
        """Pick both pools. Left as they are: d10 d8 d4 against d8 d8 d4."""
        roll = self.start(name, against, stat, **pool)
        if self.roll.stage.kind == "picking":
            has_stats = self.state.as_person(self.id(against))
            self.in_roll(against, "pick_pool", **{"stat": answer} if has_stats else {})
        return roll

    def offer_support(self, name, friend, track, stat="smooth", **pool):
        self.act(name, "support", friend=self.id(friend), track=track)
        self.in_roll(name, "pick_pool", stat=stat, **pool)

    def pool(self, name, roll=None):
        """A side's die sizes, largest first."""
        roll = self.state.roll(roll or self.roll.id)
        side = next(side for side in roll.sides if side.who == self.id(name))
        return sorted((die.sides for die in pool(self.state, roll, side)), reverse=True)

    def raises(self, name, die, sides, roll=None):
        return self.in_roll(name, "raise", roll, die=die, sides=sides)

    def waiting_in(self, roll):
        found = self.state.rolls.get(roll)
        return [self.state.name(who) for who in found.stage.waiting(self.state)] if found else []

    def throw(self, first, second, roll=None):
        """Both sides are ready, and the dice show these faces."""
        roll = roll or self.roll.id
        while (stage := self.state.roll(roll).stage).kind == "spending":
            (name,) = self.waiting_in(roll)
            throws = stage.throws_on_pass(self.state, self.id(name))
            self.act(name, "pass", [*first, *second] if throws else (), window=stage.id)
            if throws:
                break
        return self.result(roll)

    def result(self, roll):
        landed = self.state.rolls.get(roll) or self.state.last_roll
        first, second = (self.state.name(side.who) for side in landed.sides)
        effect, resounding, effort = landed.verdict
        return Result(first if effect else second, resounding, first if effort else second)

    def choose(self, roll=None, **choices):
        """Each winner takes the story's reward, but for the choices given."""
        roll, choices = roll or self.roll.id, {"effort": "story", "resounding": "story"} | choices
        while roll in self.state.rolls and self.state.roll(roll).stage.kind == "choosing":
            (name,) = self.waiting_in(roll)
            (offer,) = self.offers(self.seat(name), "choose", roll=roll, who=self.id(name))
            asked = {ask.name: choices[ask.name] for ask in offer.asks if ask.name in choices}
            self.in_roll(name, "choose", roll, **asked)

    def land(self, first, second, roll=None, **choices):
        """Throw and choose. Anyone who could redirect or ease a track is still to answer."""
        roll = roll or self.roll.id
        result = self.throw(first, second, roll)
        self.choose(roll, **choices)
        return result

    def contest(
        self, name="Marisol", against="Vesper", *, faces, stat="smooth", answer="smart", **choices
    ):
        """A whole roll, in which nobody spends anything."""
        roll = self.face_off(name, against, stat, answer)
        result = self.land(*faces, **choices)
        while roll in self.state.rolls:
            self.passes(self.waiting_for[0])
        return result

    def overwhelm_marisol(self):
        self.correct("Marisol", stress__alone=12)
        self.contest(faces=([2, 2, 2], [5, 1, 1]))

    def reevaluate(self, name, toward, roll="", **fields):
        fields = {"toward": self.id(toward), "statement": "It is over", **fields}
        return self.act(name, "reevaluate", roll=roll, **fields)
