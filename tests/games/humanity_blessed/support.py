"""The game by characters' names. Ana, Bo and Cy have d4s and nothing else; Vex is an NPC."""

from collections import Counter

from tableside.games.humanity_blessed.dice.judge import SIZES
from tableside.games.humanity_blessed.rules.roll import result
from tests.support.playing import Playing

STATS = ("head", "hand", "heart", "home", "hurt", "hurry", "history")


def change_a_closed_sheet(npc):
    npc.stats, npc.usual_die, npc.cap = {}, 12, npc.cap and 9
    npc.abilities, npc.items, npc.pool, npc.xp = {}, {}, [6, 6], 77


def change_the_secrets(state):
    state.boon_tiers += "!"
    for person in state.characters.values():
        person.motive, person.ties = "changed", "changed"
        person.haunt_present = not person.haunt_present
    if state.endeavor:
        state.endeavor.pattern = [7]


class Blessed(Playing):
    def __init__(self):
        super().__init__("humanity-blessed")
        self.run("set_awards", awards=[])
        for name in ("Ana", "Bo", "Cy"):
            self.build(name)
            self[name].abilities.clear()
            self.correct(name, **{f"stats__{stat}": 4 for stat in STATS})
        self.run("add_npc", name="Vex", usual_die=4, odd_die=4, history_die=4)
        self.new_scene()

    def run(self, move, /, faces=(), **fields):
        """A move of the GM's."""
        return self.play(self.gm, move, faces, **fields)

    def build(self, name, **choices):
        sheet = {
            "touchstones": {"0": "Knots", "1": "Latin", "2": f"Being {name}"},
            "items": {"0": "Rope", "1": "Lamp", "2": "Spoon"},
        }
        self.play(
            self.table.add_seat(f"Player {len(self.table.seats)}"),
            "build_character",
            name=name,
            **sheet | choices,
        )
        return self[name]

    def new_scene(self, faces=(), present=None):
        present = [self.id(n) for n in present] if present else list(self.state.characters)
        self.run("start_scene", faces, title="Next", present=present)

    def next_session(self, faces=()):
        self.run("end_session")
        self.run("start_session", faces)

    def give(self, name, *abilities, pool=None, **stats):
        for ability in abilities:
            self.run("grant_ability", who=self.id(name), ability=ability)
        if pool is not None:
            counts = Counter(pool)
            self.run(
                "correct_pool", who=self.id(name), counts={str(n): counts[n] for n in range(1, 7)}
            )
        if stats:
            self.correct(name, **{f"stats__{stat}": die for stat, die in stats.items()})

    def inflict(self, name, kind, about=None, **fields):
        fields |= {"about": about} if about else {}
        self.run("inflict", who=self.id(name), kind=kind, **fields)

    def has(self, name, kind):
        return self[name].condition(kind) is not None

    def prefers(self, name, **answers):
        self.seat(name).answers |= answers

    def item(self, name, item):
        return next(key for key, each in self[name].items.items() if each.name == item)

    @property
    def roll(self):
        """The newest open roll."""
        return next(reversed(self.state.rolls.values()), None)

    def roll_of(self, name):
        return self.state.roll_of(self.id(name)) or self.roll

    def on_roll(self, name, move, /, faces=(), **fields):
        return self.act(name, move, faces, roll=self.roll_of(name).id, **fields)

    def can(self, name, move, /, **subject):
        return bool(self.offer(name, move, **subject))

    def offer(self, name, move, /, **subject):
        return self.table.offers(self.seat(name)).one(move, who=self.id(name), **subject)

    def options(self, name, move, ask, /, **fields):
        """What an ask offers, by value, given earlier answers."""
        payload = {"move": move, "who": self.id(name), **fields}
        asks = self.table.offers(self.seat(name)).preview(payload).offer.asks
        return {o.value: o for each in asks if each.name == ask for o in each.options}

    def call(self, names, stat, target, **fields):
        people = [self.id(name) for name in names.split()]
        self.run("call_check", people=people, stat=stat, exact=target, target=target, **fields)

    def set_target(self, target, faces=(), **fields):
        self.run("set_target", faces, roll=self.roll.id, exact=target, target=target, **fields)

    def throw(self, name, *faces, **fields):
        return self.on_roll(name, "throw", faces, **fields)

    def check(self, name, stat, target, *faces, **fields):
        self.call(name, stat, target, **fields)
        self.throw(name, *faces)
        return self.result

    def attack(self, name, against, stat, **fields):
        self.act(name, "start_contest", against=self.id(against), stat=stat, **fields)

    def contest(self, name, against, stat, attack, defence, **fields):
        self.attack(name, against, stat, **fields)
        self.throw(name, *attack)
        self.throw(against, *defence)
        return self.result

    def spark(self, name, stats, *faces, **fields):
        self.on_roll(name, "spark", faces, stats=stats, **fields)

    def help(self, name, dice, *faces, defending=False, **fields):
        self.on_roll(name, "help", faces, defending=defending, dice=dice, **fields)

    def join(self, name, defending=False):
        self.act(name, "join", roll=self.roll.id, defending=defending)

    def use(self, name, ability, *faces, at=None, **answers):
        at = self.offer(name, "use_ability", ability=ability).subject["at"] if at is None else at
        fields = {"answers": answers} if answers else {}
        self.act(name, "use_ability", faces, ability=ability, at=at, **fields)

    def can_use(self, name, ability, **subject):
        return self.can(name, "use_ability", ability=ability, **subject)

    def finish(self, *faces):
        """The GM stops waiting for the newest roll."""
        roll = self.roll
        while roll and roll.id in self.state.rolls:
            self.run("close", faces, window=roll.stage.id)
            faces = ()
        return self.result

    @property
    def result(self):
        """Of the newest open roll, or else the last: its totals, and a size or "fails"/"loses"."""
        roll = self.roll or self.state.last_roll
        if not all(side.landed for side in roll.sides):
            return None
        passed = result.verdict(self.state, roll).passed
        size = SIZES[result.size(self.state, roll)]
        if not self.roll:
            size = roll.outcome.removesuffix(" outcome.").rpartition(". ")[2]
        word = size if passed else "fails" if roll.is_check else f"loses, {size}"
        return (*(side.total for side in roll.sides), word)

    def decide(self, kind, **fields):
        fallout = next(each for each in reversed(self.state.fallout) if each.kind == kind)
        self.run("decide", fallout=fallout.id, **fields)

    def harms(self):
        found = (each for each in self.state.fallout if each.kind in ("injury", "effect"))
        return [(self.state.name(each.who), SIZES[each.size]) for each in found]

    def reference(self, topic):
        return " ".join(self.table.game.reference[topic].markdown.split())
