"""Moving along the line, alone or as a group."""

from collections.abc import Sequence

from tableside.games.humanity_blessed.model.endeavor import FURTHEST, Token
from tableside.games.humanity_blessed.model.stages import Step
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.endeavors import sharing
from tableside.games.humanity_blessed.rules.endeavors.agenda import Answers, Routine, push
from tableside.games.humanity_blessed.rules.layers import layers
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll.story import run_on
from tableside.plugin import Choice, Offer, Option


def destination(state: State, token: Token, spaces: int, advantage: bool) -> int:
    end = min(FURTHEST, token.position + spaces)
    for layer in layers(state) if spaces else ():
        end = layer.destination(state, token, end, advantage)
    return end


def advance(play: Play, token: Token, spaces: int, advantage: bool = False) -> list[Step]:
    """Move forward, and return whatever steps the buttons on the way call for."""
    state = play.state
    end = destination(state, token, spaces, advantage)
    token.came_from, token.position = token.position, end
    if end == token.came_from:
        if token.halted and spaces:
            run_on(play, f"{state.name(token.who)} is still held up, and gains no ground.", "race")
        return []
    token.moves += 1
    why = " on advantage" if advantage else ""
    gained = end - token.came_from
    run_on(play, f"{state.name(token.who)} moves {gained}{why}, to {end}.", "endeavors")
    aim = token.came_from + spaces
    return [step for layer in layers(state) for step in layer.moved(play, token, aim, advantage)]


def retreat(play: Play, token: Token, spaces: int) -> None:
    if spaces := min(spaces, token.position):
        token.position -= spaces
        name = play.state.name(token.who)
        run_on(play, f"{name} falls back {spaces}, to {token.position}.", "endeavors")


def receivers(state: State, people: Sequence[str]) -> list[Token]:
    """The tokens among which these people's movement may be shared."""
    found: dict[str, Token] = {}
    for token in (state.board.token(who) for who in people if state.board.is_in(who)):
        others = (layer.receivers(state, token) for layer in layers(state))
        found |= {t.who: t for t in next((it for it in others if it is not None), [token])}
    return list(found.values())


class Moving(Routine):
    """`people` have earned `amount` spaces. A group says how to share them."""

    kind = "moving"
    title = "Share the movement"
    declined = "Share it evenly"

    def _most(self, state: State, step: Step) -> dict[str, int]:
        return {token.who: step.amount for token in receivers(state, step.people)}

    def asks(self, state: State, step: Step) -> Sequence[str]:
        return step.people[:1] if step.amount and len(self._most(state, step)) > 1 else []

    def answer_unasked(self, play: Play, step: Step, who: str) -> bool:
        """A summoner who was rolled with their summons sends the leading one on."""
        board = play.state.board
        if step.people[1:] or not board.is_on_autopilot(who):
            return False
        leader = max(receivers(play.state, step.people), key=lambda token: token.position)
        play.state.board.drop(step)
        self.answer(play, step, {"all": leader.who})
        return True

    def _landing(self, view: State, step: Step, who: str, spaces: int) -> str:
        token = view.board.token(who)
        end = destination(view, token, spaces, step.topic == "advantage")
        met = [it.meets(view, token, end) for it in layers(view) if end > token.position]
        notes = ", ".join(filter(None, met))
        return f"{view.name(who)} to {end}" + (f" ({notes})" if notes else "")

    def offer(self, view: State, step: Step, answers: Answers) -> Offer:
        most = self._most(view, step)
        dealt = sharing.deal(step.amount, most, answers)
        shares = [share for share in dealt.items() if share[1]]
        landings = ", ".join(self._landing(view, step, *share) for share in shares)
        # With all of it dealt to one, this would repeat one of the options that follow.
        options = [Option("", "Share it out", landings, rare=not shares[1:])]
        options += [
            Option(who, f"All to {view.name(who)}", self._landing(view, step, who, step.amount))
            for who in dealt
        ]
        spaces = "1 space" if step.amount == 1 else f"{step.amount} spaces"
        why = "for the highest bid" if step.topic == "advantage" else "to share"
        choice = Choice("all", f"{spaces} {why}", options, submits=True)
        return Offer(self.title, [*sharing.ask(view, step.amount, most, answers, "share"), choice])

    def answer(self, play: Play, step: Step, answers: Answers) -> None:
        dealt = sharing.deal(step.amount, self._most(play.state, step), answers)
        if whole := answers.get("all"):
            dealt = {who: step.amount * (who == whole) for who in dealt}
        advantage, after = step.topic == "advantage", []
        for who, spaces in dealt.items():
            token = play.state.board.token(who)
            first = (it.before_moving(play, token, spaces, advantage) for it in layers(play.state))
            after += list(filter(None, first)) or advance(play, token, spaces, advantage)
        push(play, *after)

    def run(self, play: Play, step: Step) -> None:
        self.answer(play, step, {})
