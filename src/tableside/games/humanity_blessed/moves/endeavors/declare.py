"""The top of a round: declaring, teaming up, sitting out and changing line."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from tableside.games.humanity_blessed.dice.judge import Verdict
from tableside.games.humanity_blessed.model.endeavor import Action
from tableside.games.humanity_blessed.model.roll import Roll
from tableside.games.humanity_blessed.model.state import State
from tableside.games.humanity_blessed.moves.bases import Move
from tableside.games.humanity_blessed.rules.endeavors import (
    actions,
    movement,
    rounds,
    spending,
    stakes,
    wording,
)
from tableside.games.humanity_blessed.rules.endeavors.events import extra_check
from tableside.games.humanity_blessed.rules.play import Play
from tableside.games.humanity_blessed.rules.roll import start
from tableside.games.humanity_blessed.rules.roll.finish import follows
from tableside.plugin import (
    Ask,
    Choice,
    Flag,
    Later,
    Offer,
    Option,
    Seat,
    Text,
    clean_text,
    fact,
    listed,
    require,
)


@fact
def may_declare(state: State) -> bool:
    """Between rounds, the first declaration opens the next one."""
    if not (board := state.running):
        return False
    if board.agenda:
        return state.step is not None and state.step.kind == "declaring"
    return not any(state.roll_of(who) for who in board.tokens)


def _open(play: Play) -> None:
    if not play.state.board.agenda:
        rounds.open_round(play)


def _roll_as_usual(play: Play, people: list[str], intent: str = "") -> None:
    _open(play)
    for who in people:
        action = rounds.usual_action(play.state, who)
        action.eager, action.intent = True, intent if who == people[0] else ""
        play.state.board.actions.append(action)


def _band(state: State, who: str) -> list[str]:
    """Those of a character and their summons who have not declared."""
    return [it for it in state.board.undeclared if who in (it, state.character(it).summoner)]


def _summoner_of(state: State, who: Any) -> str:
    """Or they themselves, if they are no summon."""
    return state.character(who).summoner or str(who)


class OnToken(Move):
    endeavor: str
    who: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        board = view.running
        own = [token.who for token in board.active if seat.speaks_for(token.who)] if board else []
        return [cls(endeavor=view.board.id, who=who) for who in own]

    def require_undeclared(self, view: State) -> None:
        require(may_declare(view), "This is not the moment to declare.")
        board = view.board
        require(not (board.in_round and board.action_of(self.who)), "They have declared already.")
        require(board.limits_on(self.who).sitting != "must", "The GM has them sit this round out.")

    def declare(self, play: Play, action: Action) -> None:
        _open(play)
        play.state.board.actions.append(action)


class Choosing(OnToken):
    against: str = ""
    intent: str = ""
    tags: list[str] = Field(default_factory=list)
    stat: str = ""

    def action(self, stat: str = "") -> Action:
        fields = self.model_dump(include={"against", "intent", "tags"})
        return Action(people=[self.who], stat=stat or self.stat, **fields)

    def ask_what(self, view: State) -> Iterator[Ask]:
        """All but the Stat."""
        usual = view.board.targets == "usual"
        check = f"A target of {view.board.usual_target}" if usual else "Nobody: a Check"
        own = _summoner_of(view, self.who)
        others = actions.targets(view, self.who)
        against = [Option("", check), *(it for it in others if _summoner_of(view, it.value) != own)]
        friendly = all(view.are_allies(self.who, str(each.value)) for each in against[1:])
        risk = stakes.of_attack(view, self.who, self.against)
        yield Choice("against", "Against", against, leads=True, rare=friendly, hint=risk)
        yield Text("intent", f"{view.name(self.who)} tries to")
        defenders = [self.against] if self.against else []
        yield from start.ask_tags(view, start.draft(view, [self.who], "head", defenders))

    def stat_options(
        self, view: State, hint: Callable[[str], str], *, bidding: bool
    ) -> list[Option]:
        stats = actions.allowed_stats(view, self.who, bidding=bidding)
        first, *rest = options = [
            replace(it, hint=hint(str(it.value)))
            for it in start.stats_with_dice(view, self.who, stats)
        ]
        are_alike = all((it.die, it.hint) == (first.die, first.hint) for it in rest)
        if are_alike and view.character(self.who).summoner:
            return [first, *(replace(it, rare=True) for it in rest)]
        return options


class Declare(Choosing):
    """The bid then waits to be thrown."""

    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_undeclared(view)
        return Offer("Declare, and throw the bid later", Later(self._asks(view), form=True))

    def _asks(self, view: State) -> Iterator[Ask]:
        yield from self.ask_what(view)
        stats = actions.allowed_stats(view, self.who, bidding=True)
        yield Choice("stat", "Roll", start.stats_with_dice(view, self.who, stats), submits=True)

    def apply(self, play: Play) -> None:
        self.declare(play, self.action())


class Bid(Choosing):
    """Declare, with the odds in sight, and have the bid thrown as soon as everyone has."""

    real_dice: bool = False

    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_undeclared(view)
        return Offer(f"{view.name(self.who)} acts", Later(self._asks(view), form=True))

    def _asks(self, view: State) -> Iterator[Ask]:
        yield from self.ask_what(view)
        waits = view.board.token(self.who).real_dice
        yield Flag("real_dice", "Wait for my real dice", default=waits, rare=not waits)
        options = self.stat_options(
            view, lambda stat: stakes.of_bid(view, [self.who], stat, self.against), bidding=True
        )
        guess = " Odds are a guess, as their dice are secret." if stakes.is_a_guess(view) else ""
        hint = stakes.in_words(view, self.who, self.against) + guess
        if options[-1].rare:
            hint = f"{hint} Every Stat has the same odds."
        hint = f"{hint} {spending.on_a_bid(view, self.who)}"
        yield Choice("stat", "Bid with", options, submits=True, hint=hint.strip())

    def apply(self, play: Play) -> None:
        play.state.board.token(self.who).real_dice = self.real_dice
        action = self.action()
        action.at_once = not self.real_dice
        self.declare(play, action)


class SitOut(OnToken):
    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_undeclared(view)
        require(view.board.limits_on(self.who).sitting == "may", "Nobody can sit this round out.")
        hint = "Make no bid, and take the first Side Action."
        return Offer(rounds.sitting_out(view, self.who), hint=hint)

    def apply(self, play: Play) -> None:
        self.declare(play, Action(people=[self.who]))


class TeamUp(OnToken):
    """Join an ally's declared action, to roll with them or to Help them."""

    role: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_undeclared(view)
        board = view.board
        friends = [
            action
            for action in (board.actions if board.in_round else ())
            if action.stat
            and view.are_allies(self.who, action.lead)
            and board.can_reach(self.who, action.lead)
        ]
        require(friends, "No ally has declared an action yet.")
        return Offer("Team up", Later(self._asks(view, friends), form=True))

    def _asks(self, view: State, friends: list[Action]) -> Iterator[Ask]:
        options, is_poor = [], not view.character(self.who).pool
        means = "You have no Blessings to spend" if is_poor else "With your Blessings"
        for action in friends:
            names, people = view.names(action.people), [*action.people, self.who]
            prospect = stakes.of_bid(view, people, action.stat, action.against)
            together = ": ".join(filter(None, (view.stat_name(action.stat), prospect)))
            options.append(Option(f"help {action.lead}", f"Help {names}", means, rare=is_poor))
            options.append(Option(f"roll {action.lead}", f"Roll with {names}", together))
        hint = "Those who roll together cannot Help that roll with their own Blessings."
        yield Choice("role", "Team up", options, submits=True, hint=hint)

    def apply(self, play: Play) -> None:
        role, lead = self.role.split()
        action = play.state.board.action_of(lead)
        assert action
        (action.helpers if role == "help" else action.people).append(self.who)


class BackSummon(OnToken):
    """A summoner is asked before their summons, so there is no action of theirs to join yet."""

    summon: str = ""

    def offer(self, view: State, seat: Seat) -> Offer:
        self.require_undeclared(view)
        band = [who for who in _band(view, self.who) if who != self.who]
        summons = [who for who in band if view.board.limits_on(who).sitting != "must"]
        require(summons, "No summon of theirs has yet to declare.")
        require(view.character(self.who).pool, "They have no Blessings to spend.")
        options = [
            Option(it, view.name(it), f"At {view.board.token(it).position}") for it in summons
        ]
        ask = Choice("summon", "It makes a Check, with your Help", options, submits=True)
        hint = "Make no bid yourself, and you can spend Blessings on its bid and its roll."
        return Offer("Help a summon", [ask], hint=hint)

    def apply(self, play: Play) -> None:
        action = rounds.usual_action(play.state, self.summon)
        action.helpers, action.at_once = [self.who], not play.state.board.token(self.who).real_dice
        self.declare(play, action)


class DeclareForNpcs(Move):
    """One tap: every NPC who has not declared does the usual thing, and rolls when bids open."""

    gm_only = True
    endeavor: str

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        return [cls(endeavor=view.board.id)] if may_declare(view) else []

    def _npcs(self, state: State) -> list[str]:
        return [who for who in state.board.undeclared if state.is_the_gms(who)]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(self._npcs(view), "Every NPC has declared.")
        kinds = {view.character(who).kind for who in self._npcs(view)}
        hint = "Monstrosities attack whoever leads. " if "monstrosity" in kinds else ""
        if kinds != {"monstrosity"}:
            hint += "NPCs make a Check with their best Stat."
        return Offer("Roll all the opponents", hint=hint.strip())

    def apply(self, play: Play) -> None:
        _roll_as_usual(play, self._npcs(play.state))


class Shortcut(OnToken):
    """It asks nothing, but keeps any words that had been typed for the longer way."""

    unasked = recorded = ("intent",)
    intent: str = ""

    @property
    def words(self) -> str:
        return clean_text(self.intent, "What they try")


class DeclareForSummons(Shortcut):
    """The same tap for a player's summoner, and those of their summons who have not declared."""

    def offer(self, view: State, seat: Seat) -> Offer:
        require(may_declare(view), "This is not the moment to declare.")
        require(not view.is_the_gms(self.who), "They roll with all the opponents.")
        band = _band(view, self.who)
        summons = len([who for who in band if who != self.who])
        require(summons, "No summon of theirs has yet to declare.")
        whom = [view.name(self.who)] if self.who in band else []
        whom.append(f"{summons} summons" if summons > 1 else view.name(band[-1]))
        hint = "Each makes a Check with their best Stat." if band[1:] else "It makes a Check."
        if self.who in band:
            hint += " The leading summon takes your movement."
        return Offer(f"Roll {listed(whom)}", hint=hint)

    def apply(self, play: Play) -> None:
        _roll_as_usual(play, _band(play.state, self.who), self.words)


class DoTheSameAgain(Shortcut):
    """One tap plays a character's round, and their summons', as they declared the last."""

    def _actions(self, state: State) -> list[Action]:
        band = _band(state, self.who)
        found = (rounds.same_again(state, who, band) for who in band)
        return [action for action in found if action]

    def offer(self, view: State, seat: Seat) -> Offer:
        require(may_declare(view), "This is not the moment to declare.")
        require(not view.is_the_gms(self.who), "They roll with all the opponents.")
        again, known = self._actions(view), [it.lead for it in view.board.declared if it.stat]
        require(any(it.lead in known for it in again), "There is no action to repeat.")
        plans = [wording.plan_of(view, it) if it.stat else "sitting out" for it in again]
        if [it.members for it in again] != [[self.who]]:
            teams = [view.names(it.members) for it in again]
            plans = [f"{team}: {plan}" for team, plan in zip(teams, plans, strict=True)]
        hint = " · ".join(plans) + "."
        if view.character(self.who).pool and not view.board.token(self.who).real_dice:
            hint += " It plays your whole round"
            hint += "." if any(it.helpers for it in again) else ", and spends nothing on the bid."
        if any(it.people == [self.who] for it in again) and not view.board.token(self.who).placed:
            hint += " The leading summon takes your movement."
        return Offer("Do the same again", hint=hint)

    def apply(self, play: Play) -> None:
        again = self._actions(play.state)
        again[0].intent = self.words or again[0].intent
        for action in again:
            action.eager = not any(play.state.board.token(it).real_dice for it in action.people)
            self.declare(play, action)


class NextRound(Move):
    """Needed only where nobody may declare, or to have the table wait for everyone."""

    gm_only = housekeeping = True

    def offer(self, view: State, seat: Seat) -> Offer:
        require(may_declare(view) and not view.board.agenda, "No round is waiting to begin.")
        return Offer("Ask everyone to declare")

    def apply(self, play: Play) -> None:
        rounds.open_round(play)


class ChangeLine(Move):
    who: str
    line: int = 0

    @classmethod
    def candidates(cls, view: State, seat: Seat) -> Iterable[Self]:
        tokens = view.board.on_line() if may_declare(view) and view.board.lines[1:] else []
        return [cls(who=token.who) for token in tokens if seat.speaks_for(token.who)]

    def offer(self, view: State, seat: Seat) -> Offer:
        board, token = view.board, view.board.token(self.who)
        require(board.crossing != "gm", "Here only the GM can move someone between lines.")
        require(not (board.in_round and board.action_of(self.who)), "They have declared already.")
        require("line" not in token.pressed, "They have tried that this round.")
        require(
            board.crossing != "cost" or token.position >= board.crossing_price, "Too few spaces."
        )
        others = [each for each in board.line_options() if each.value != token.line]
        ask = Choice("line", "To", others, submits=True)
        costs = {
            "cost": f"{board.crossing_price} spaces",
            "check": f"a Check of {board.crossing_price}",
        }
        return Offer("Change line", [ask], cost=costs.get(board.crossing, ""))

    def apply(self, play: Play) -> None:
        board, token = play.state.board, play.state.board.token(self.who)
        if board.crossing == "check":
            _open(play)
            token.pressed.append("line")
            fields = {"purpose": "line", "about": str(self.line)}
            extra_check(play, self.who, "hand", board.crossing_price, "getting across", **fields)
            return
        movement.retreat(play, token, board.crossing_price * (board.crossing == "cost"))
        _cross(play, self.who, self.line)


def _cross(play: Play, who: str, line: int) -> None:
    play.state.board.token(who).line = line
    name = play.state.board.line_name(line)
    play.say(f"{play.state.name(who)} crosses to {name}.", rule="endeavors")


@follows("line")
def _get_across(play: Play, roll: Roll, verdict: Verdict) -> None:
    if verdict.passed:
        _cross(play, roll.attack.lead, int(roll.about))


MOVES = (
    *(Bid, Declare, SitOut, TeamUp, BackSummon),
    *(DeclareForNpcs, DeclareForSummons, DoTheSameAgain, NextRound, ChangeLine),
)
