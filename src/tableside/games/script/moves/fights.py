"""Starting and ending a fight."""

from pydantic import Field

from tableside.games.script.model.characters import Actor, Enemy
from tableside.games.script.model.fight import Fight, Style
from tableside.games.script.model.state import State
from tableside.games.script.moves.asks import named_options
from tableside.games.script.moves.subjects import Move, OnFight
from tableside.games.script.rules import popcorn, strategized
from tableside.games.script.rules.play import Play
from tableside.plugin import Ask, Choice, Choices, Flag, Offer, Option, Seat, listed, require


def _ask_fighters(view: State, default: list[str], *, leads: bool = False) -> Ask:
    options = named_options(view.cast)
    return Choices("fighters", "Who fights", options, least=2, default=default, leads=leads)


class StartFight(Move):
    gm_only = True
    style: Style = "popcorn"
    fighters: list[str] = Field(default_factory=list)
    aggressor: str = ""
    allies: list[str] = Field(default_factory=list)
    covered: list[str] = Field(default_factory=list)

    def _in_turns(self, state: State) -> bool:
        return self.style == "popcorn" or state.switched("mixed-intuit")

    def offer(self, view: State, seat: Seat) -> Offer:
        require(not view.has_fight, "A fight is under way.")
        standing = [each.id for each in view.cast if each.health]
        require(len(standing) > 1, "A fight needs two who are not down.")
        present = view.open_scenes[-1].present if view.open_scenes else []
        near = [who for who in standing if who in present]
        at_once = "In turns, by mixed intuit" if view.switched("mixed-intuit") else "All at once"
        styles = [
            Option("popcorn", "Popcorn", "Each names who is next"),
            Option("strategized", "Strategized", at_once),
        ]
        asks = [
            Choice("style", "Kind of combat", styles, leads=True),
            _ask_fighters(view, near if len(near) > 1 else standing, leads=True),
        ]
        fighters = [view.character(who) for who in self.fighters] or view.cast
        npcs = [each for each in fighters if each.is_npc]
        allies = [each.id for each in npcs if not each.is_enemy]
        covered = [each.id for each in fighters if each.in_cover]
        asks += [
            Choices("allies", "NPCs on the party’s side", named_options(npcs), default=allies),
            Choices("covered", "Who starts in cover", named_options(fighters), default=covered),
        ]
        if self._in_turns(view):
            able = named_options([each for each in fighters if each.health] or fighters)
            asks.append(Choice("aggressor", "The aggressor, who starts", able))
        return Offer("Start a fight", asks, verb="Fight")

    def apply(self, play: Play) -> None:
        style: Style = "popcorn" if self._in_turns(play.state) else "strategized"
        play.state.fight = Fight(id=play.new_id(), style=style, fighters=self.fighters)
        for actor in play.state.fighters:
            actor.in_cover = actor.id in self.covered
            if isinstance(actor, Enemy):
                actor.ally = actor.id in self.allies
        play.state.put_away_results()
        names = listed(map(play.state.name, self.fighters))
        if style == "popcorn":
            play.say(f"A fight begins: {names}.")
            popcorn.give_turn(play, self.aggressor)
        else:
            play.say(f"A fight begins: {names}. Lock in your actions.", rule="strategized")
            strategized.begin_planning(play)


class SetFighters(OnFight):
    gm_only = housekeeping = True
    fighters: list[str] = Field(default_factory=list)

    def offer(self, view: State, seat: Seat) -> Offer:
        require(len(view.cast) > 1, "A fight needs two.")
        now = [each.id for each in view.fighters]
        ask = _ask_fighters(view, now if len(now) > 1 else [each.id for each in view.cast])
        return Offer("Who fights", [ask], verb="Set")

    def apply(self, play: Play) -> None:
        play.state.the_fight().fighters = self.fighters
        play.say(f"In the fight now: {listed(map(play.state.name, self.fighters))}.")


class EndFight(OnFight):
    gm_only = housekeeping = True
    retire_fallen: bool = False

    @staticmethod
    def _fallen(state: State) -> list[Actor]:
        down = (it for it in state.fighters if it.is_enemy and not it.health)
        return [it for it in down if not (it.is_unkillable or state.is_rolling(it.id))]

    def offer(self, view: State, seat: Seat) -> Offer:
        view.the_fight()
        label = f"Retire the fallen: {listed(it.name for it in self._fallen(view))}"
        asks = [Flag("retire_fallen", label, default=True)] if self._fallen(view) else []
        hint = "Hits already rolled still land. Stunned, Pinned and cover end."
        return Offer("End the fight", asks, confirm=True, hint=hint)

    def apply(self, play: Play) -> None:
        state = play.state
        fallen = self._fallen(state) if self.retire_fallen else []
        strategized.land_blows(play)
        for roll in list(state.rolls.values()):
            if roll.in_tier and not roll.thrown:
                del state.rolls[roll.id]
            roll.in_tier = False
        for actor in state.fighters:
            actor.stunned = actor.pinned = actor.in_cover = False
        down = listed(each.name for each in state.fighters if not each.health)
        for enemy in fallen:
            enemy.retired = True
            state.leave_scenes(enemy.id)
        state.fight = None
        state.put_away_results()
        told = f"The fight is over. Down: {down}." if down else "The fight is over."
        play.sum_up(told)
        play.say(told)


MOVES = (StartFight, SetFighters, EndFight)
