"""SCRIPT on the stage."""

from collections.abc import Iterator, Sequence

from tableside.games.kit.aiming import settled
from tableside.games.script.model.characters import Actor, Hero
from tableside.games.script.model.duel import DUEL_LENGTHS, Duel
from tableside.games.script.model.fight import Fight
from tableside.games.script.model.state import State
from tableside.games.script.rules.conditions import tags
from tableside.games.script.rules.narration import planned
from tableside.games.script.rules.strategized import TIERS
from tableside.plugin import Lane, Offer, Offers, OnStage, Procedure, Scene, Status

# By a word in an enemy's name: SCRIPT's sheets do not say what kind of thing someone is.
EMBLEMS = {
    **dict.fromkeys(("wolf", "wolves", "hound", "dog"), "dog"),
    **dict.fromkeys(("bear", "beast", "boar", "lion"), "paw-print"),
    **dict.fromkeys(("horror", "skeleton", "zombie"), "skull"),
    **dict.fromkeys(("robot", "drone", "turret"), "bot"),
    "dragon": "flame",
    "ghost": "ghost",
    "rat": "rat",
    "spider": "bug",
}
_MOST_ENEMIES = 3  # that the GM is offered against one face; the rest attack from their own


class ScriptOnStage(OnStage[State]):
    def present(self, view: State, scene: Scene | None) -> Sequence[str]:
        """With no scene, an attack can reach the whole cast, so all who stand are on the stage."""
        if scene:
            return super().present(view, scene)
        standing = (each for each in view.cast if each.health or not each.is_npc)
        return [each.id for each in sorted(standing, key=lambda it: it.is_npc)]

    def emblem(self, character: Actor) -> str:
        words = character.name.lower().split() if character.is_npc else []
        return next((EMBLEMS[word] for word in words if word in EMBLEMS), "")

    def status(self, view: State, who: str) -> Status:
        actor = view.character(who)
        if not actor.health:
            return Status("Down", 0, fallen=True)
        left = actor.health / max(actor.health, actor.most_health)
        condition = "Exhausted" if actor.drained else next(iter(tags(view, actor).values()), "")
        words = (condition or actor.harm.capitalize(), "In cover" if actor.in_cover else "")
        return Status(" · ".join(filter(None, words)), left)

    def caption(self, view: State, who: str, mine: Sequence[str]) -> str:
        actor = view.character(who)
        if actor.withheld:
            return f"Risk {actor.risk}"
        return f"{actor.health}/{actor.most_health} health · Risk {actor.risk}"

    def procedures(self, view: State, mine: Sequence[str]) -> Sequence[Procedure]:
        duels = [_duel(view, key, duel) for key, duel in view.duels.items()]
        return [_fight(view, view.fight, mine), *duels] if view.fight else duels

    def aimed(
        self, view: State, offers: Offers[State], who: str, mine: Sequence[str]
    ) -> Sequence[Offer]:
        name = view.name(who)
        return [
            *_attacks(view, offers, who, mine),
            *settled(offers, offers.all("enemy_attacks"), "Attack them in one tap", target=who),
            *(
                offer
                for by in mine
                for offer in settled(
                    offers,
                    offers.all("lock_in", who=by),
                    f"Plan {view.name(by)}’s attack on them",
                    action="attack",
                    target=who,
                )
            ),
            *settled(offers, offers.all("name_next"), f"{name} goes next", next=who),
            *offers.all("lock_in", who=who),
            *offers.all("take_cover", who=who),
            *offers.all("change_side", who=who),
            *offers.all("copy_foe", who=who),
            *offers.all("keep_foe", who=who),
            *settled(offers, offers.all("call_check"), rollers=[who]),
            *(_best_skills(view, offers, who) if who in mine else ()),
            *(
                offer
                for move in ("attack", "breather", "hurt", "heal", "give_condition")
                for offer in offers.all(move, who=who)
            ),
            *offers.all("clear_condition", who=who),
            *settled(offers, offers.all("start_duel"), first=who),
        ]


def _fight(view: State, fight: Fight, mine: Sequence[str]) -> Procedure:
    fighters = view.fighters
    if fight.revealed and fight.tiers:
        lanes = [
            Lane([it.id for it in fighters if fight.tier_of(it.id) == tier], label)
            for tier, label in enumerate(TIERS)
        ]
    else:
        lanes = [
            Lane([it.id for it in fighters if it.is_enemy == is_enemy], label)
            for is_enemy, label in ((False, "The party"), (True, "Enemies"))
        ]
    return Procedure(
        fight.id,
        f"Round {fight.round}",
        [lane for lane in lanes if lane.whos],
        order=[who for who in fight.acted if view.is_fighting(who)],
        turn=[fight.turn] if fight.turn and fight.stage else [],
        notes={it.id: _note(view, fight, it, mine) for it in fighters},
    )


def _note(view: State, fight: Fight, actor: Actor, mine: Sequence[str]) -> str:
    who = actor.id
    if fight.style == "popcorn":
        has_acted = who in fight.acted and not (fight.stage and who == fight.turn)
        return fight.deeds.get(who) or ("Acted" if has_acted else "")
    # The GM could look, but plays fair by default: a player's plan shows once it is revealed.
    if who in fight.plans and (fight.revealed or actor.is_npc or who in mine):
        return planned(view, who, fight.plans[who])
    return "Ready" if not fight.revealed and fight.stage and who in fight.stage.passed else ""


def _duel(view: State, key: str, duel: Duel) -> Procedure:
    goal = duel.length + 1
    leads = {duel.second: -duel.marker, duel.first: duel.marker}
    return Procedure(
        key,
        f"{DUEL_LENGTHS[duel.length]} duel",
        [Lane([who], "Lead", (max(0, lead), goal)) for who, lead in leads.items()],
        turn=[who] if (who := view.next_in(duel)) else [],
        notes={who: f"needs {goal - lead}" for who, lead in leads.items()},
    )


def _attacks(view: State, offers: Offers[State], who: str, mine: Sequence[str]) -> Iterator[Offer]:
    """By whoever might attack them, of those whom this seat plays."""
    pairs = [(duel.first, duel.second) for duel in view.duels.values()]
    attackers = [*mine, *(each for pair in pairs if who in pair for each in pair)]
    if fight := view.fight_of(who):
        attackers.append(fight.turn)
    elif not view.character(who).is_enemy:
        scene = view.scene_of(who)
        near = (it for it in view.cast if not scene or it.id in scene.present)
        attackers += [it.id for it in near if it.is_enemy and it.health][:_MOST_ENEMIES]
    for by in dict.fromkeys(attackers):
        for attack in offers.all("attack", who=by):
            is_unarmed = not (attack.subject["weapon"] or view.character(by).is_npc)
            label = f"{attack.label} unarmed" if is_unarmed else ""
            yield from settled(offers, [attack], label, target=who)


def _best_skills(view: State, offers: Offers[State], who: str) -> Iterator[Offer]:
    if isinstance(hero := view.character(who), Hero):
        for skill in sorted(hero.skills, key=hero.level, reverse=True)[:3]:
            yield from offers.all("roll_skill", who=who, skill=skill)
