"""Six H's on the stage."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tableside.games.six_hs.model.characters import WOUNDS, counted
from tableside.games.six_hs.model.chase import Chase
from tableside.games.six_hs.model.state import State
from tableside.plugin import Lane, Offer, Offers, OnStage, Procedure, Status

_MOST_RIVALS = 4  # that are offered against one face; the rest start from their own
_LEFT = (0.7, 0.34, 0.1)  # of the bar, by the worst wound: the book counts no hit points


class SixHsOnStage(OnStage[State]):
    def status(self, view: State, who: str) -> Status:
        person = view.character(who)
        if person.dead:
            return Status("Dead", 0, fallen=True)
        worst = max((each.severity for each in person.wounds.values()), default=None)
        words = [] if worst is None else [f"{WOUNDS[worst].title()} wound"]
        if person.uncool:
            words.append("Uncool")
        words += [each.text for each in person.statuses.values()]
        word = f"{words[0]} +{len(words) - 1}" if words[1:] else "".join(words)
        return Status(word, 1 if worst is None else _LEFT[worst])

    def caption(self, view: State, who: str, mine: Sequence[str]) -> str:
        person = view.character(who)
        tokens = {"Blessing": person.blessings, "Inspiration": person.inspirations}
        return " · ".join(counted(count, name) for name, count in tokens.items() if count)

    def procedures(self, view: State, mine: Sequence[str]) -> Sequence[Procedure]:
        return [_chase(view, chase, mine) for chase in view.chases.values()]

    def aimed(
        self, view: State, offers: Offers[State], who: str, mine: Sequence[str]
    ) -> Sequence[Offer]:
        if not view.character(who).can_act:
            return ()
        return [
            *(offers.answered(it, rollers=[who]) for it in offers.all("call_check")),
            *islice(_contests(view, offers, who, mine), _MOST_RIVALS),
            *offers.all("tend", patient=who),
            *offers.all("regain_cool", who=who),
            *offers.all("start_contest", who=who),
            *offers.all("start_luck", who=who),
            *offers.all("feat", who=who),
            *offers.all("use_ability", who=who),
            *offers.all("grant", who=who, token="blessings"),
            *offers.all("grant", who=who, token="inspirations"),
        ]


def _contests(view: State, offers: Offers[State], who: str, mine: Sequence[str]) -> Iterator[Offer]:
    """By the seat's own characters, and for the DM by the NPCs in the same scene."""
    scene = view.scene_id(who)
    npcs = (it.id for it in view.living if it.npc and view.scene_id(it.id) == scene)
    for rival in dict.fromkeys([*mine, *npcs]):
        if rival != who and (offer := offers.one("start_contest", who=rival)):
            yield offers.answered(offer, against=who)


def _chase(view: State, chase: Chase, mine: Sequence[str]) -> Procedure:
    ahead, behind = ("The other side", "One side") if chase.race else ("Fleeing", "Chasing")
    chasing, fleeing = (any(who in mine for who in it) for it in (chase.attackers, chase.defenders))
    if chasing and not fleeing:
        behind = "Your side" if chase.race else "You are chasing"
    elif fleeing and not chasing:
        ahead, behind = ("Your side", ahead) if chase.race else ("You are fleeing", behind)
    lanes = [
        Lane(chase.attackers, behind, (chase.attackers_score, chase.goal)),
        Lane(chase.defenders, ahead, (chase.defenders_score, chase.goal)),
    ]
    rolls = [roll for roll in view.rolls.values() if roll.serves == chase.id]
    throwing = [part.who for roll in rolls for part in roll.actors if not part.thrown] or [
        part.who for roll in rolls for part in roll.defenders if not part.thrown
    ]
    picking = () if chase.winners else chase.attackers
    return Procedure(chase.id, chase.title, lanes, turn=throwing if rolls else picking)
