"""Monstrous Endeavors: muddle buttons, stamina, captives and the XP record."""

from collections.abc import Sequence

from tableside.games.humanity_blessed.dice.judge import Verdict
from tableside.games.humanity_blessed.model.abilities import on_sheet
from tableside.games.humanity_blessed.model.characters import Condition, Person
from tableside.games.humanity_blessed.model.endeavor import Button, Result, Token
from tableside.games.humanity_blessed.model.roll import Roll
from tableside.games.humanity_blessed.model.stages import Step
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules import blessings
from tableside.games.humanity_blessed.rules.endeavors import ending, movement, sharing
from tableside.games.humanity_blessed.rules.endeavors.agenda import Answers, Occasion, Routine, push
from tableside.games.humanity_blessed.rules.endeavors.events import (
    add_button,
    extra_check,
    report,
    take_out,
)
from tableside.games.humanity_blessed.rules.layers import Layer
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll.finish import follows
from tableside.plugin import Ask, Choice, Offer, Option, Text

CAPTURED, OVERCOME = "captured", "overcome"


def monstrosities(state: State) -> list[Person]:
    people = (state.character(token.who) for token in state.board.tokens.values() if token.foe)
    return [each for each in people if each.kind == "monstrosity"]


def party_total(state: State) -> int:
    return sum(token.position for token in state.board.on_line(foe=False))


def _presses_left(state: State, who: str) -> int:
    extra = sum(ability.more_buttons for ability, _ in on_sheet(state.character(who)))
    return 1 + extra - state.board.token(who).pressed.count("muddle")


class Monstrous(Layer):
    kind = "monstrous"
    reminder = (
        "Pass an M to Muddle its Monstrosity for a round. As a round ends, the party may give up "
        "a Monstrosity’s stamina in spaces to overcome it."
    )

    def admit(self, play: Play, token: Token) -> None:
        person = play.state.character(token.who)
        if person.kind == "monstrosity":
            for position in person.muddle_buttons if token.foe else ():
                add_button(play, kind="muddle", position=position, line=token.line, owner=person.id)
            blessings.gain(
                play, person, max(0, person.blessings - len(person.pool)), "as it enters"
            )

    def stakes(self, state: State, token: Token) -> str:
        if token.foe:
            return ""
        buttons = state.board.buttons_ahead("muddle", token)[:1]
        found = [f"Reach {it.position} to Muddle {state.name(it.owner)}." for it in buttons]
        standing = [each for each in monstrosities(state) if state.board.is_in(each.id)]
        for person in sorted(standing, key=lambda each: each.stamina)[:1]:
            if (left := person.stamina - party_total(state)) > 0:
                found.append(f"The party needs {left} more to overcome {person.name}.")
        return " ".join(found)

    def meets(self, state: State, token: Token, end: int) -> str:
        crossed = state.board.buttons_between("muddle", token, token.position, end)
        is_able = not token.foe and _presses_left(state, token.who) > 0
        return f"Muddles {state.name(crossed[0].owner)}" if crossed and is_able else ""

    def moved(self, play: Play, token: Token, aim: int, advantage: bool) -> list[Step]:
        crossed = play.state.board.buttons_between("muddle", token, token.came_from, token.position)
        ids = [button.id for button in crossed]
        return [Muddling.step(play, who=token.who, buttons=ids)] if ids and not token.foe else []

    def round_end(self, play: Play) -> list[Step]:
        board = play.state.board
        captives = [
            t for t in board.tokens.values() if t.out == CAPTURED and t.out_since < board.round
        ]
        for token in captives:
            if token.captor_stat and not play.state.roll_of(token.who):
                stat, target = token.captor_stat, token.captor_target
                extra_check(play, token.who, stat, target, "breaking free", purpose="escape")
        return [Overcoming.step(play)]

    def result(self, state: State) -> Result | None:
        beaten = [not state.board.is_in(each.id) for each in monstrosities(state)]
        return Result("Every Monstrosity is overcome.", True) if beaten and all(beaten) else None

    def tally(self, state: State) -> list[str]:
        standing = [each.id for each in monstrosities(state) if state.board.is_in(each.id)]
        return [f"Still standing: {state.names(standing)}."] if standing else []

    def finish(self, play: Play) -> None:
        state, board = play.state, play.state.board
        beaten = [each for each in monstrosities(state) if board.token(each.id).out]
        experience = sum(each.xp for each in beaten)
        if len(beaten) == len(monstrosities(state)) and experience > state.xp_record:
            board.spoils, state.xp_record = experience - state.xp_record, experience
            play.say(f"{experience} XP is a new record, by {board.spoils}.", rule="spoils")
        for person in beaten:
            ending.withdraw(state, person)


class Muddling(Routine):
    """One muddle button a round, or two for the ambidextrous. With more on the way, choose."""

    kind = "muddling"
    title = "Choose a muddle button"
    declined = "The nearest"

    def asks(self, state: State, step: Step) -> Sequence[str]:
        choice = len(state.board.named_buttons(step.buttons)) > _presses_left(state, step.who) > 0
        return [step.who] if choice else []

    def offer(self, view: State, step: Step, answers: Answers) -> Offer:
        buttons = view.board.named_buttons(step.buttons)
        options = [Option(b.id, view.name(b.owner), f"at {b.position}") for b in buttons]
        return Offer(self.title, [Choice("button", "Muddle", options, submits=True)])

    def answer(self, play: Play, step: Step, answers: Answers) -> None:
        (button,) = play.state.board.named_buttons([answers["button"]])
        push(
            play,
            _press(play, step.who, button),
            self.step(play, who=step.who, buttons=step.buttons),
        )

    def run(self, play: Play, step: Step) -> None:
        left = _presses_left(play.state, step.who)
        buttons = play.state.board.named_buttons(step.buttons)[:left]
        push(play, *[_press(play, step.who, button) for button in buttons])


def _press(play: Play, who: str, button: Button) -> Step:
    state, board = play.state, play.state.board
    board.buttons.remove(button)
    board.token(who).pressed.append("muddle")
    board.token(button.owner).muddles += 1
    state.character(button.owner).suffer(Condition(kind="muddled", since=board.round))
    report(play, f"{state.name(who)} Muddles {state.name(button.owner)}.", "monstrous")
    return Occasion.step(play, who=button.owner, topic="muddled", people=[who])


@follows("capture")
def _capture(play: Play, roll: Roll, verdict: Verdict) -> None:
    if not verdict.passed:
        token = play.state.board.token(roll.attack.lead)
        token.captor_target, token.captor_stat = roll.target or 0, roll.about
        take_out(play, token.who, CAPTURED)


@follows("escape")
def _escape(play: Play, roll: Roll, verdict: Verdict) -> None:
    if verdict.passed:
        play.state.board.token(roll.attack.lead).out = ""
        report(play, f"{play.state.name(roll.attack.lead)} is back.", "monstrous")


class Overcoming(Routine):
    """The party may give up a Monstrosity's stamina in spaces, to be rid of it."""

    kind = "overcoming"
    title = "Overcome a Monstrosity"
    declined = "Fight on"

    def _within_reach(self, state: State) -> list[Person]:
        standing = (each for each in monstrosities(state) if state.board.is_in(each.id))
        return [each for each in standing if each.stamina <= party_total(state)]

    def _most(self, state: State) -> dict[str, int]:
        return {t.who: t.position for t in state.board.on_line(foe=False) if t.position}

    def asks(self, state: State, step: Step) -> Sequence[str]:
        return list(self._most(state)) if self._within_reach(state) else []

    def offer(self, view: State, step: Step, answers: Answers) -> Offer:
        options = [Option(p.id, p.name, f"Stamina {p.stamina}") for p in self._within_reach(view)]
        target = view.character(str(answers.get("which", options[0].value)))
        dealt = sharing.deal(target.stamina, self._most(view), answers)
        asks: list[Ask] = [Choice("which", "Which", options, leads=True)]
        landings = (
            f"{view.name(w)} to {view.board.token(w).position - n}" for w, n in dealt.items()
        )
        asks.append(Text("how", "How do you do it?"))
        asks += sharing.ask(view, target.stamina, self._most(view), answers, "retreat")
        return Offer(
            self.title, asks, hint=f"Fall back: {', '.join(landings)}.", verb="Overcome it"
        )

    def answer(self, play: Play, step: Step, answers: Answers) -> None:
        state, board, target = play.state, play.state.board, play.state.character(answers["which"])
        if how := answers["how"]:
            play.say(f"“{how}”", change=f"“{how}”")
        take_out(play, target.id, OVERCOME)
        board.buttons = [button for button in board.buttons if button.owner != target.id]
        for who, spaces in sharing.deal(target.stamina, self._most(state), answers).items():
            movement.retreat(play, board.token(who), spaces)
        push(play, self.step(play))
