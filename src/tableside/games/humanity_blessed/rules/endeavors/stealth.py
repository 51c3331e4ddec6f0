"""Stealth Endeavors: alarms, being made, and alertness."""

from collections.abc import Sequence

from tableside.games.humanity_blessed.dice.judge import Verdict
from tableside.games.humanity_blessed.model.endeavor import FURTHEST, Token
from tableside.games.humanity_blessed.model.roll import Roll, Side
from tableside.games.humanity_blessed.model.stages import Step
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.endeavors import actions, ending
from tableside.games.humanity_blessed.rules.endeavors.agenda import Answers, Occasion, Routine
from tableside.games.humanity_blessed.rules.endeavors.events import add_button, extra_check, report
from tableside.games.humanity_blessed.rules.layers import Layer
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll import helping, result
from tableside.plugin import GM, Number, Offer, listed


def reversible(side: Side) -> list[int]:
    """The places of the Help and aid that could still be subtracted."""
    return [n for n, b in enumerate(side.bonuses) if b.kind != "other" and (b.amount or 0) > 0]


def _sneaks(state: State, who: str) -> bool:
    return who in state.board.tokens and not state.board.token(who).foe


def _spaces(state: State, roll: Roll, side: Side) -> int | None:
    """How far this side would move as the roll stands; None if it is behind."""
    if roll.opening:
        return side.total if side.total > state.best_other_bid(roll) else None
    return actions.spaces_earned(state, roll) if result.is_ahead(state, roll, side) else None


def would_be_made(state: State, token: Token, end: int) -> bool:
    """By a move to this space, or by sitting out if it is their own."""
    has_moved = state.board.in_round and token.moves
    return not (token.foe or has_moved) and bool(state.board.buttons_at("alarm", token, end))


def _meets_alarm(state: State, side: Side, spaces: int) -> bool:
    if spaces <= 0 or not _sneaks(state, side.lead):
        return False
    token = state.board.token(side.lead)
    return would_be_made(state, token, token.position + spaces)


def subtracted(roll: Roll, who: str, place: int) -> tuple[Roll, Side]:
    """A copy of the roll, and of this roller's side, with one bonus turned against it."""
    roll = roll.model_copy(deep=True)
    side = roll.side_of(who)
    side.bonuses[place].amount = -(side.bonuses[place].amount or 0)
    return roll, side


def _help_matters(state: State, roll: Roll, side: Side) -> bool:
    return any(
        _spaces(state, *subtracted(roll, side.lead, place)) != _spaces(state, roll, side)
        for place in reversible(side)
        if side.bonuses[place].kind == "help"
    )


def sets_off(state: State, roll: Roll, side: Side) -> str:
    """What would follow for this side if the roll stood as it is."""
    spaces, name = _spaces(state, roll, side), state.name(side.lead)
    if roll.part not in ("focal", "side") or side.lead not in state.board.tokens:
        return f"{name} {'falls short' if spaces is None else 'succeeds'}"
    if spaces is None and roll.opening:
        return f"{name} gains no advantage"
    if spaces is None:
        alerts = ", and alertness rises" if _sneaks(state, side.lead) else ""
        return f"{name} {'fails' if roll.is_check else 'loses'}{alerts}"
    end = min(FURTHEST, state.board.token(side.lead).position + spaces)
    made = ", and is made" if _meets_alarm(state, side, spaces) else ", unseen"
    if side.members[1:]:
        return f"the group shares {spaces}; with all of it, {name} moves to {end}{made}"
    return f"{name} moves to {end}{made}"


class Stealth(Layer):
    kind = "stealth"
    reminder = "End your first move of a round on a ! and you are made. They move between rounds."

    def stakes(self, state: State, token: Token) -> str:
        ends = dict.fromkeys(each.position for each in state.board.buttons_ahead("alarm", token))
        gaps = [str(end - token.position) for end in ends if would_be_made(state, token, end)]
        made = f"Move exactly {listed(gaps[:3], 'or')} and you are made. " if gaps else ""
        return "" if token.foe else f"{made}A failure adds an alarm."

    def meets(self, state: State, token: Token, end: int) -> str:
        return "made" if would_be_made(state, token, end) else ""

    def _on_alarm(self, play: Play, token: Token) -> list[Step]:
        if token.foe or not play.state.board.buttons_at("alarm", token, token.position):
            return []
        return [Occasion.step(play, who=token.who, topic="made"), Made.step(play, who=token.who)]

    def sat_out(self, play: Play, token: Token) -> list[Step]:
        return self._on_alarm(play, token)

    def moved(self, play: Play, token: Token, aim: int, advantage: bool) -> list[Step]:
        return self._on_alarm(play, token) if token.moves == 1 else []

    def resolved(self, play: Play, roll: Roll, verdict: Verdict) -> list[Step]:
        losers = result.losers(play.state, roll)
        return (
            [Alerting.step(play, who=losers.lead)]
            if losers and _sneaks(play.state, losers.lead)
            else []
        )

    def second_thoughts(self, state: State, roll: Roll) -> list[str]:
        """Those whose Help would matter if subtracted, and any about to land on an alarm."""
        if roll.part == "extra":
            return []
        sides = [roll.attack] if roll.opening else roll.sides
        found = [side.lead for side in sides if _help_matters(state, roll, side)]
        for side in sides:
            if _meets_alarm(state, side, _spaces(state, roll, side) or 0):
                if reversible(side):
                    found.append(side.lead)
                found += [
                    w for w in side.members if helping.ways(state, roll, side, state.character(w))
                ]
        return list(dict.fromkeys(found))

    def keeping(self, state: State, roll: Roll, who: str) -> str:
        side = roll.side_of(who)
        return f"Keep the Help: {sets_off(state, roll, side)}" if reversible(side) else ""

    def round_end(self, play: Play) -> list[Step]:
        board = play.state.board
        shift = board.pattern[(board.round - 1) % len(board.pattern)] if board.pattern else 0
        for button in board.buttons:
            if button.kind == "alarm":
                button.position = min(max(1, button.position + shift), FURTHEST)
        return []

    def tally(self, state: State) -> list[str]:
        made = state.board.strikes
        times = {1: "once", 2: "twice"}.get(made, f"{made} times")
        return [f"The party was made {times}." if made else "Nobody was made."]


class Made(Routine):
    kind = "made"

    def run(self, play: Play, step: Step) -> None:
        board, name = play.state.board, play.state.name(step.who)
        board.strikes += 1
        count = (
            f" That is {board.strikes} of {board.strikes_allowed}."
            if board.when_made == "strikes"
            else ""
        )
        report(play, f"{name} is made!{count}", "stealth")
        if board.when_made == "check":
            target, fields = board.token(step.who).position, {"purpose": "stay", "about": "caught"}
            extra_check(play, step.who, "hurry", target, "slipping away", **fields)
        elif board.when_made == "loss" or (count and board.strikes >= board.strikes_allowed):
            ending.finish(play, "The alarm is raised.")


class Alerting(Routine):
    """One more alarm, which the GM places."""

    kind = "alerting"
    title = "Alertness rises"

    def _usual(self, state: State, step: Step) -> int:
        token = state.board.token(step.who)
        ahead = range(token.position + 2, FURTHEST)
        return next(
            (at for at in ahead if not state.board.buttons_at("alarm", token, at)), FURTHEST
        )

    def asks(self, state: State, step: Step) -> Sequence[str]:
        return [GM]

    def pass_label(self, view: State, step: Step, who: str) -> str:
        return f"Put it at {self._usual(view, step)}"

    def offer(self, view: State, step: Step, answers: Answers) -> Offer:
        ask = Number("position", "A new alarm at", 1, FURTHEST, default=self._usual(view, step))
        return Offer(self.title, [ask], verb="Put it there")

    def answer(self, play: Play, step: Step, answers: Answers) -> None:
        line = play.state.board.token(step.who).line
        add_button(play, kind="alarm", position=answers["position"], line=line)
        report(play, f"Alertness rises: a new alarm at {answers['position']}.", "stealth")

    def run(self, play: Play, step: Step) -> None:
        self.answer(play, step, {"position": self._usual(play.state, step)})
