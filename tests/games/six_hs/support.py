"""Six H's in the words of the table."""

from tableside.games.six_hs.model.characters import Person
from tests.support.playing import Playing

STATS = {"head": 8, "hand": 8, "heart": 6, "home": 6, "hurt": 10, "hurry": 4}


def change_a_closed_sheet(npc):
    npc.stats, npc.blessings = dict.fromkeys(npc.stats, 12), npc.blessings + 3
    npc.abilities, npc.items, npc.skills = {"armored-skin": 4}, {}, ["Other"]


def change_the_secrets(state):
    state.characters["draft"] = Person(id="draft", name="Dot", npc=True, hidden=True, stats=STATS)


class SixHs(Playing):
    def __init__(self, **options):
        super().__init__("six-hs", **options)

    @classmethod
    def in_a_scene(cls):
        """Ana, Bo and Cy, with no Lifestyle bonus, Abilities or tokens, and the NPC Ogre."""
        table = cls()
        for name in ("Ana", "Bo", "Cy"):
            table.build(name)
            table.correct(name, lifestyles__carefree=0)
            table.give(name)
        table.play(table.gm, "add_npc", name="Ogre", stats=STATS)
        table.new_scene()
        return table

    def build(self, name, **answers):
        usual = {
            "stats": STATS,
            "skills": {"1": "Maps", "2": "Knots", "3": "Tea"},
            "hero": "Gran",
            "items": {"1": "Rope", "2": "Lamp", "3": "Cup"},
        }
        self.play(self.table.add_seat(name), "build_character", name=name, **usual | answers)
        return self[name]

    def ids(self, *names):
        return [self.id(name) for name in names]

    def dm(self, move, name=None, /, **fields):
        return self.play(self.gm, move, **({"who": self.id(name)} if name else {}), **fields)

    def give(self, name, *abilities, **values):
        self.dm("set_abilities", name, abilities=list(abilities))
        if values:
            self.correct(name, **values)

    def new_scene(self, *names):
        present = self.ids(*names) or list(self.state.characters)
        self.dm("start_scene", title="Next", present=present)

    def new_session(self):
        self.dm("end_session")
        self.dm("start_session")

    def always_asked(self, name):
        self.seat(name).answers["help"] = "always"

    @property
    def roll(self):
        """The newest roll that is being waited on."""
        return self.state.rolls[self.window.subject]

    @property
    def last(self):
        return self.state.landed[-1]

    @property
    def margin(self):
        """The last roll's, for its first roller, after protection."""
        return self.last.actors[0].margin * (1 if self.last.succeeds else -1)

    def offered(self, name, move, **subject):
        return self.offers(self.seat(name), move, who=self.id(name), **subject)

    def odds(self, name, move, **fields):
        payload = {"move": move, "who": self.id(name), "roll": self.roll.id, **fields}
        return self.table.offers(self.seat(name)).odds(payload)

    def options(self, seat, ask, **payload):
        asks = self.table.offers(seat).preview(payload).offer.asks
        return next((each.options for each in asks if each.name == ask), [])

    def on_roll(self, name, move, faces=(), **fields):
        return self.act(name, move, faces, roll=self.roll.id, **fields)

    def throw(self, name, faces, **answers):
        self.on_roll(name, "throw", faces, **answers)

    def set_target(self, target, **answers):
        self.dm("set_target", roll=self.roll.id, exact=target, **answers)

    def start(self, name, stat, target, faces, **answers):
        """A Check, as far as the dice."""
        self.act(name, "start_check", stat=stat)
        self.set_target(target)
        self.throw(name, faces, **answers)

    def check(self, *args, **answers):
        self.start(*args, **answers)
        return self.finish()

    def attack(self, name, other, stat, faces, defence, **answers):
        """A Contest, as far as the dice."""
        self.act(name, "start_contest", against=self.id(other), stat=stat)
        self.throw(name, faces, **answers)
        self.throw(other, defence)

    def contest(self, *args, **answers):
        self.attack(*args, **answers)
        return self.finish()

    def group_contest(self, attackers, defenders, stat="head"):
        """Each side maps names to faces."""
        (first, *allies), (against, *others) = attackers, defenders
        sides = {"kind": "group", "allies": self.ids(*allies), "others": self.ids(*others)}
        self.act(first, "start_contest", against=self.id(against), stat=stat, **sides)
        for name, faces in (attackers | defenders).items():
            self.throw(name, faces)

    def help(self, name, to, faces, way="blessing"):
        self.on_roll(name, "help", faces, to=self.id(to), way=way)

    def finish(self):
        while self.window:
            self.dm("close", window=self.window.id)
        return self.margin

    def follow(self, move, name, **fields):
        self.dm(move, name, roll=self.last.id, **fields)

    def follow_ups(self, move):
        return [offer.label for offer in self.offers(self.gm, move, roll=self.last.id)]

    def wounds(self, name):
        return [wound.title.split()[0] for wound in self[name].wounds.values()]

    def tokens(self, name):
        return self[name].blessings, self[name].inspirations
