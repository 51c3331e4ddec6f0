"""FAST in the words of play."""

from tableside.games.fast import page
from tests.support.playing import Playing


def change_a_closed_sheet(figure):
    figure.abilities = {name: dice + 2 for name, dice in figure.abilities.items()}
    figure.hit_points, figure.most_hit_points = 7 * figure.hit_points, 7 * figure.most_hit_points
    figure.armor, figure.items, figure.traits, figure.powers = figure.armor + 5, [], ["guns"], []


def change_the_secrets(state):
    state.own_entries.clear()
    for key in state.unknown_homebrew():
        (state.own_gear | state.own_powers)[key].about = "Something else"
    if state.chase:
        state.chase.efforts.clear()


class Fast(Playing):
    def __init__(self, *, demo=False):
        super().__init__("fast", demo=demo)

    def hero(self, name, *gear, entry="", **values):
        """A player's character: 2d6 in everything and 6 hit points, unless told otherwise."""
        seat = self.table.add_seat(name)
        return self._add(seat, name, entry or "Guy In A Red Shirt", gear, values, blank=not entry)

    def npc(self, name, *gear, entry="", **values):
        return self._add(self.gm, name, entry or "Guy In A Red Shirt", gear, values, not entry)

    def creature(self, entry, *gear, faces=(), **values):
        return self._add(self.gm, entry, entry, gear, values, False, faces)

    def _add(self, seat, name, entry, gear, values, blank, faces=()):
        known = set(self.state.characters)
        self.play(seat, "add", faces, entry=entry, hidden=False)
        who = next(each for each in self.state.characters if each not in known)
        self.play(self.gm, "correct", subject=who, values={"name": name})
        self.set(name, **({"tech": 2} if blank else {}) | values)
        for key in gear:
            self.play(seat, "equip", gear=key, who=who)
        return name

    def set(self, name, hp=None, **values):
        if hp:
            values = {"most_hit_points": hp, "hit_points": hp} | values
        paths = {f"abilities__{k}" if k in page.ABILITIES else k: v for k, v in values.items()}
        self.correct(name, **paths)

    def ids(self, *names):
        return [self.id(name) for name in names]

    def hp(self, name):
        return self[name].hit_points

    def armor(self, name):
        return page.armor(self.state, self[name])

    def dice(self, name, ability):
        return page.side(self.state, self[name], ability).dice

    def effects(self, name):
        return {
            each.label: each.until - self.state.clock for each in self[name].effects if each.until
        }

    def gm_does(self, move, faces=(), **fields):
        return self.play(self.gm, move, faces, **fields)

    def stance(self, answer):
        """How the GM's NPCs defend from now on."""
        self.gm.answers["npc-defence"] = answer

    def task(self, name, ability, faces=(), **fields):
        return self.act(name, "task", faces, ability=ability, **fields)

    def attack(self, name, target, faces=(), **fields):
        return self.act(name, "attack", faces, target=self.id(target), **fields)

    def answer(self, name, faces=(), **fields):
        return self.act(name, "answer", faces, roll=self.window.subject, **fields)

    def cast(self, name, power, faces=(), target=None, against=None, **fields):
        who = self.id(target) if target else "it"
        fields |= {"target": who} if target else {}
        fields |= {"against": {who: against}} if against else {}
        return self.act(name, "use_power", faces, power=power, **fields)

    def item(self, name, gear):
        return next(each.id for each in self[name].items if each.gear == gear)

    def use(self, name, gear, faces=(), target=None, **fields):
        fields |= {"target": self.id(target)} if target else {}
        return self.act(name, "use_item", faces, item=self.item(name, gear), **fields)

    def switch(self, name, stance, on=True):
        return self.act(name, "switch", stance=stance, on=on)

    def wait(self, amount, unit, faces=()):
        return self.gm_does("pass_time", faces, amount=amount, unit=unit)

    def hazard(self, hazard, *names, faces=(), **fields):
        if listed := page.TABLES.hazards.get(hazard):
            fields |= {"sort": "survival" if listed.every else "elements", "hazard": hazard}
        else:
            fields |= {"sort": hazard}
        return self.gm_does("endanger", faces, whos=self.ids(*names), **fields)

    def fight(self, *names, band=0):
        """Start a fight in which the turns go in this order."""
        self.table.reseed(len(self.story()))
        if self[names[0]].is_ship:
            self.table.play(self.gm, "start_fight", in_space=True, ships=self.ids(*names))
        else:
            self.table.play(self.gm, "start_fight", whos=self.ids(*names), band=band)
        fight = self.state.fight
        fight.initiative = {who: [99 - at] for at, who in enumerate(self.ids(*names))}
        fight.turn = self.id(names[0])
        self.correct(names[0], role="First")  # commits the order

    def end_turn(self, faces=()):
        fight = self.state.fight
        return self.gm_does("end_turn", faces, who=fight.turn, round=fight.round)

    @property
    def turn(self):
        return self.state.name(self.state.fight.turn)

    def board(self, craft, driver, *riders):
        self.gm_does("board", who=self.id(craft), driver=self.id(driver), riders=self.ids(*riders))

    def chase(self, pursuer, pursued, **fields):
        self.gm_does("start_chase", pursuer=self.id(pursuer), pursued=self.id(pursued), **fields)

    def push(self, name, effort, faces=(), **fields):
        seat = self.table.answering_seat(self.state.voice(self.id(name)))
        chase = self.state.chase.id
        return self.play(
            seat, "push", faces, chase=chase, who=self.id(name), effort=effort, **fields
        )

    def preview(self, name, move, **fields):
        payload = {"move": move, "who": self.id(name), **fields}
        return self.table.offers(self.seat(name)).accept(payload)

    def options(self, name, move, ask, **fields):
        payload = {"move": move, "who": self.id(name), **fields}
        asks = self.table.offers(self.seat(name)).preview(payload).offer.asks
        return [option.label for each in asks if each.name == ask for option in each.options]

    def pool(self, name, target, **fields):
        """The dice that an attack would roll."""
        filled = self.preview(name, "attack", target=self.id(target), **fields)
        return filled.move.bouts(self.state)[0].actor.dice

    def warning(self, seat, move, **fields):
        return self.table.offers(seat).preview({"move": move, **fields}).offer.warning

    def end_effect(self, name, faces=()):
        effect = self[name].effects[-1].id
        return self.gm_does("end_effect", faces, who=self.id(name), effect=effect)

    def may(self, name, move, **subject):
        return bool(self.offers(self.seat(name), move, who=self.id(name), **subject))

    @property
    def told(self):
        """What the latest move added to the story."""
        return "\n".join(line.text for line in self.table.journal.latest(1)[0].lines)

    def dummy(self, name="Dummy", *gear, **values):
        """Someone who rolls no defence, so that the attacker's total is the margin."""
        return self.npc(name, *gear, **{"combat": 0, "swift": 0, "hp": 50} | values)
