"""One round of simultaneous actions, step by step."""

from collections.abc import Mapping, Sequence

from tableside.games.humanity_blessed.model.endeavor import Action, Endeavor
from tableside.games.humanity_blessed.model.roll import Roll
from tableside.games.humanity_blessed.model.stages import Step
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.rules.ability import offered, uses
from tableside.games.humanity_blessed.rules.endeavors import actions, ending, stealth
from tableside.games.humanity_blessed.rules.endeavors.agenda import Answers, Occasion, Routine, push
from tableside.games.humanity_blessed.rules.endeavors.events import report
from tableside.games.humanity_blessed.rules.endeavors.movement import Moving
from tableside.games.humanity_blessed.rules.layers import keeping, layers, second_thoughts
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll import finish, helping
from tableside.plugin import GM, Choice, Offer, Option


def open_round(play: Play) -> None:
    board = play.state.board
    board.round, board.in_round = board.round + 1, True
    board.actions, board.involved, board.news = [], [], []
    board.focal, play.state.last_roll = "", None
    for token in board.tokens.values():
        token.moves, token.halted, token.pressed = 0, False, []
        token.round_began_at = token.position
    order = (Declaring, Opening, Bidding, Adjusting, Focusing, Resolving, Acting, Hazards, Closing)
    board.agenda = [routine.step(play) for routine in order]
    if board.has_line:
        play.say(f"{board.title}: round {board.round}.", rule="rounds")


def usual_action(state: State, who: str, *, bidding: bool = True) -> Action:
    """What someone does when nobody says: a Check with their best Stat, or a monster's attack."""
    board, stats = state.board, actions.allowed_stats(state, who, bidding=bidding)
    action = Action(people=[who], stat=actions.best_stat(state, who, bidding=bidding))
    open_to = {option.value for option in actions.targets(state, who)}
    prey = [token for token in board.on_line(not board.token(who).foe) if token.who in open_to]
    if state.character(who).kind == "monstrosity" and prey and "hurt" in stats:
        action.stat, action.against = "hurt", max(prey, key=lambda token: token.position).who
    return action


def same_again(state: State, who: str, band: Sequence[str]) -> Action | None:
    """What they declared last round, if it can be declared now. A newcomer does the usual.

    Those of `band` who teamed up with them do so again.
    """
    board = state.board
    last = next((action for action in board.declared if who in action.members), None)
    if last is None:
        return usual_action(state, who)
    again = Action(people=[who], stat=last.stat, against=last.against, tags=list(last.tags))
    if not last.stat:
        return again if board.limits_on(who).sitting == "may" else None
    near = [it for it in band if it != who and board.can_reach(it, who)]
    again.people += [it for it in last.people if it in near]
    again.helpers = [it for it in last.helpers if it in near]
    is_allowed = last.stat in actions.allowed_stats(state, who, bidding=True)
    return again if who == last.lead and is_allowed and actions.is_possible(state, again) else None


def sitting_out(state: State, who: str) -> str:
    token = state.board.token(who)
    is_made = stealth.would_be_made(state, token, token.position)
    return "Sit out, and be made" if is_made else "Sit out"


class Declaring(Routine):
    kind = "declaring"
    title = "Everyone declares"

    def asks(self, state: State, step: Step) -> Sequence[str]:
        return state.board.undeclared

    def pass_label(self, view: State, step: Step, who: str) -> str:
        is_forced = view.board.limits_on(who).sitting == "never"
        return "Roll my best" if is_forced else sitting_out(view, who)

    def run(self, play: Play, step: Step) -> None:
        state, board, after = play.state, play.state.board, []
        for token in board.active:
            if not board.action_of(token.who):
                forced = board.limits_on(token.who).sitting == "never"
                board.actions.append(
                    usual_action(state, token.who) if forced else Action(people=[token.who])
                )
        board.declared = [Action(**dict(action)) for action in board.actions]
        for token in board.tokens.values():
            token.found_at = 0
        for action in board.actions:
            for layer in layers(state) if not action.stat else ():
                after += layer.sat_out(play, board.token(action.lead))
        push(play, *after)


class Opening(Routine):
    """Every bid goes on the table at once."""

    kind = "opening"

    def run(self, play: Play, step: Step) -> None:
        board = play.state.board
        for action in board.actions:
            if action.against in action.members:
                action.against = ""
            if action.stat and board.is_in(action.lead):
                actions.open_bid(play, action)


def _bids(state: State) -> list[Roll]:
    return [roll for roll in state.rolls.values() if roll.opening]


def friends_compete(board: Endeavor) -> bool:
    """Whether the party has only itself to beat."""
    pulling_together = board.kind in ("monstrous", "stealth", "discovery")
    return not (pulling_together or any(token.foe for token in board.active))


def _friend_leads(state: State, who: str) -> bool:
    leaders = (roll for roll in _bids(state) if roll.attack.total > state.best_other_bid(roll))
    return any(state.are_allies(who, roll.attack.lead) for roll in leaders)


class Bidding(Routine):
    """The bids are down, and can be Helped."""

    kind = "bidding"
    title = "Help the bids"

    def pass_label(self, view: State, step: Step, who: str) -> str:
        own = (keeping(view, roll, who) for roll in _bids(view) if who in roll.attack.rolling)
        return "".join(own) or "Let it stand"

    def _most_help(self, state: State, roll: Roll, who: str) -> int:
        solves = bool(offered(state, who, roll, "parked"))
        return max(
            [5 * solves, *helping.ways(state, roll, roll.attack, state.character(who)).values()]
        )

    def asks(self, state: State, step: Step) -> Sequence[str]:
        found = [who for roll in _bids(state) for who in second_thoughts(state, roll)]
        people = [state.character(token.who) for token in state.board.active]
        able: set[str] = set()
        for roll in _bids(state):
            left = [each for each in people if each.id not in able]
            able |= helping.helpers(state, roll, roll.attack, left)
            able |= {it.id for it in left if it.abilities and offered(state, it.id, roll, "parked")}
        found += [each.id for each in people if each.id in able]
        return list(dict.fromkeys(found))

    def wants_asking(self, state: State, step: Step, who: str, answers: Mapping[str, str]) -> bool:
        """By default, those who declared Help, and rollers who could take the lead alone.

        Nobody is asked to outbid a friend, unless the party has only itself to beat.
        """
        board, rivals = state.board, friends_compete(state.board)
        for roll in _bids(state):
            if who in roll.attack.helpers or who in second_thoughts(state, roll):
                return True
            if who not in roll.members:
                continue
            gap = state.best_other_bid(roll) + 1 - roll.attack.total
            if (
                0 < gap <= self._most_help(state, roll, who)
                and not board.is_on_autopilot(who)
                and (rivals or not _friend_leads(state, who))
            ):
                return True
        return answers["react"] == "always"

    def run(self, play: Play, step: Step) -> None:
        for action in play.state.board.actions:
            if roll := play.state.rolls.get(action.roll):
                action.kept, action.bid = roll, roll.attack.total
                actions.remember(play.state, roll)
                finish.put_away(play, roll)


class Adjusting(Routine):
    kind = "adjusting"
    title = "Change the bids"
    declined = "Leave them"

    def asks(self, state: State, step: Step) -> Sequence[str]:
        return [t.who for t in state.board.active if offered(state, t.who, None, "adjusting")]


def bidders(board: Endeavor) -> list[Action]:
    return [action for action in board.actions if action.bid is not None]


def highest(board: Endeavor) -> list[Action]:
    best = max((action.bid or 0 for action in bidders(board)), default=0)
    return [action for action in bidders(board) if action.bid == best]


class Focusing(Routine):
    """The highest bid is the Focal Action. The GM breaks a tie, which gives no advantage."""

    kind = "focusing"
    title = "A tie for the Focal Action"

    def pass_label(self, view: State, step: Step, who: str) -> str:
        return f"{view.names(highest(view.board)[0].people)}, who declared first"

    def asks(self, state: State, step: Step) -> Sequence[str]:
        return [GM] if len(highest(state.board)) > 1 else []

    def offer(self, view: State, step: Step, answers: Answers) -> Offer:
        options = [Option(a.lead, view.names(a.people), a.intent) for a in highest(view.board)]
        return Offer(self.title, [Choice("lead", "Whose is it?", options, submits=True)])

    def answer(self, play: Play, step: Step, answers: Answers) -> None:
        board = play.state.board
        action = board.action_of(answers["lead"])
        assert action and action.bid is not None
        board.focal, tied = action.lead, len(highest(board)) > 1
        how = "from a tie" if tied else f"with {action.bid}"
        whom = play.state.names(action.people)
        report(play, f"The Focal Action goes to {whom}, {how}.", "rounds", lasting=False)
        if board.has_line and not tied:
            push(play, *_advantage(play, action.members, max(0, action.bid)))

    def run(self, play: Play, step: Step) -> None:
        for action in highest(play.state.board)[:1]:
            self.answer(play, step, {"lead": action.lead})


def _advantage(play: Play, people: list[str], spaces: int) -> list[Step]:
    found = layers(play.state)
    for layer in found:
        if (instead := layer.advantage(play, people, spaces)) is not None:
            return instead
    steps = [Moving.step(play, people=people, amount=spaces, topic="advantage")]
    for token in map(play.state.board.token, people if spaces else ()):
        steps.append(Occasion.step(play, who=token.who, topic="advantage"))
        steps += [step for layer in found for step in layer.after_advantage(play, token)]
    return steps


class Resolving(Routine):
    kind = "resolving"

    def run(self, play: Play, step: Step) -> None:
        board = play.state.board
        action = board.action_of(board.focal)
        if not (action and board.is_in(action.lead)):
            return
        if action.against and not board.can_reach(action.lead, action.against):
            play.say(f"{play.state.name(action.against)} is out of reach, so nothing comes of it.")
            play.state.involve(action.members)
        else:
            actions.resume(play, action, "focal")


def still_to_act(board: Endeavor, passed: Sequence[str] = ()) -> list[Action]:
    """Sitters, then the lowest bid upward, then those who are holding."""
    done = {*board.involved, *passed, board.focal}
    left = [it for it in board.actions if it.people[0] not in done and board.is_in(it.lead)]
    return sorted(left, key=order)


def order(action: Action) -> tuple[bool, bool, int]:
    return action.held, action.bid is not None, action.bid or 0


class Acting(Routine):
    kind = "acting"
    title = "Side Actions"
    declined = "Do nothing"

    def asks(self, state: State, step: Step) -> Sequence[str]:
        return [action.lead for action in still_to_act(state.board, step.passed)[:1]]

    def answer_unasked(self, play: Play, step: Step, who: str) -> bool:
        """Those who were rolled all together carry on. The GM's may turn to whoever is left."""
        state, declared = play.state, play.state.board.action_of(who)
        if not (declared and declared.eager):
            return False
        possible = actions.is_possible(state, declared)
        if not (possible or state.is_the_gms(who)):
            return False
        action = declared if possible else usual_action(state, who, bidding=False)
        actions.follow_through(play, declared, action)
        return True


class Hazards(Routine):
    kind = "hazards"
    title = "Any hazards?"
    declined = "End the round"

    def asks(self, state: State, step: Step) -> Sequence[str]:
        return [GM] if state.board.hazards and state.board.active else []


class Closing(Routine):
    kind = "closing"

    def run(self, play: Play, step: Step) -> None:
        steps = [each for layer in layers(play.state) for each in layer.round_end(play)]
        push(play, *steps, Growing.step(play), Judging.step(play))


class Growing(Routine):
    """Abilities that act at the end of every round."""

    kind = "growing"

    def run(self, play: Play, step: Step) -> None:
        for token in play.state.board.active:
            for use in uses(play.state, token.who):
                use.ability.round_ended(play, use)


class Judging(Routine):
    kind = "judging"

    def run(self, play: Play, step: Step) -> None:
        ending.end_round(play)
