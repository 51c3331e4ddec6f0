"""SCRIPT, played by name."""

from tableside.games.script.model.catalogue import CATALOGUE
from tests.support.playing import Playing


def change_a_closed_sheet(enemy):
    enemy.health, enemy.most_health = 7 * enemy.health, 7 * enemy.most_health
    enemy.dice, enemy.damage, enemy.immortal = [12], enemy.damage + 3, not enemy.immortal


def change_the_secrets(state):
    if state.fight and not state.fight.revealed:
        plans = state.fight.plans
        state.fight.plans = {k: v for k, v in plans.items() if not state.character(k).is_npc}


class Script(Playing):
    def __init__(self):
        super().__init__("script")

    @classmethod
    def at_the_bridge(cls):
        """Jessie has Reflex d8 as focus, Gunplay d6, 13 health, 11 focus, a Gun and a Dust bike."""
        table = cls()
        table.set_up(skills=", ".join([*CATALOGUE.skills, "Gunplay"]))
        for name in ("Jessie", "Brannoch"):
            table.play(table.table.add_seat(name), "take_ready_made", name=name)
        table.play(table.gm, "add_enemy", name="Bandit", health=20, risk=2, damage=3)
        return table

    def set_up(self, **settings):
        self.play(self.gm, "set_up", **settings)

    def build(self, name, **answers):
        seat = self.table.add_seat(f"Player {len(self.table.seats)}")
        self.play(seat, "build_character", name=name, **answers)
        return self[name]

    def gm_does(self, move, name, /, **fields):
        return self.play(self.gm, move, who=self.id(name), **fields)

    def key(self, name, item):
        return next(key for key, each in self[name].items.items() if each.name == item)

    def item(self, name, item):
        return self[name].items[self.key(name, item)]

    def give(self, name, item, **fields):
        self.gm_does("make_item", name, name=item, **fields)
        return self.key(name, item)

    @property
    def roll(self):
        """The newest open roll, or else the last to land."""
        return next(reversed(self.state.rolls.values()), self.state.last_roll)

    @property
    def stage(self):
        return self.roll.stage and self.roll.stage.kind

    def roll_of(self, name):
        return next(each for each in self.state.rolls.values() if each.who == self.id(name))

    def throws(self, check, faces, **fields):
        """Jessie rolls Reflex; with two faces or more, Gunplay; with three, the Gun."""
        fields.setdefault("misc", [self.key("Jessie", "Gun")] if faces[2:] else [])
        fields.setdefault("skill", "gunplay" if faces[1:] else "")
        self.act("Jessie", "roll_attribute", faces, attribute="reflex", check=check, **fields)

    def check(self, check, faces, **fields):
        self.throws(check, faces, **fields)
        return self.settle()

    def attacks(self, name, target, faces, weapon="", **fields):
        weapon = weapon and self.key(name, weapon)
        self.act(name, "attack", faces, weapon=weapon, target=self.id(target), **fields)

    def shoots(self, faces, weapon="Gun", **fields):
        self.attacks("Jessie", "Bandit", faces, weapon, skill="gunplay", **fields)

    def on_roll(self, move, faces=(), **fields):
        seat = self.table.answering_seat(self.roll.who)
        return self.play(seat, move, faces, roll=self.roll.id, **fields)

    def settle(self):
        """Nobody buys or pushes anything more. Gives the verdict."""
        while thrown := [each for each in self.state.rolls.values() if each.thrown]:
            self.play(self.gm, "close", window=thrown[0].stage.id)
        return self.state.last_roll.verdict

    def let_ones_stand(self):
        self.play(self.gm, "pass", window=self.roll.stage.id, who="gm")

    def fight(self, style, *names, **fields):
        fighters = [self.id(name) for name in names or ("Jessie", "Brannoch", "Bandit")]
        self.play(self.gm, "start_fight", style=style, fighters=fighters, **fields)

    def duel(self, **fields):
        self.play(
            self.gm, "start_duel", first=self.id("Jessie"), second=self.id("Bandit"), **fields
        )

    def names_next(self, name, other):
        fight = self.state.fight
        self.act(name, "name_next", fight=fight.id, round=fight.round, next=self.id(other))

    def locks_in(self, name, target="", **plan):
        plan |= {"action": "attack", "target": self.id(target)} if target else {}
        self.act(name, "lock_in", fight=self.state.fight.id, **{"action": "other", **plan})

    def reveal(self, **flags):
        flags = {flag: [self.id(name) for name in names] for flag, names in flags.items()}
        self.play(self.gm, "reveal_plans", fight=self.state.fight.id, **flags)

    def answers(self, name, faces, **fields):
        """Throw a roll that is waiting for this character."""
        self.play(self.seat(name), "throw", faces, roll=self.roll_of(name).id, **fields)

    @property
    def rolling(self):
        return [self.state.name(each.who) for each in self.state.rolls.values()]
