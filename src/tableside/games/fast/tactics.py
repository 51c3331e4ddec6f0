"""How FAST's bots play."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, cast

from tableside import engine
from tableside.engine import GM, Choice, Offer, Offers, Payload, Rehearsal, look_up
from tableside.games.fast import arms, encounters, pools
from tableside.games.fast.chasing import BANDS_GAINED, CRASH_DICE
from tableside.games.fast.encounters import is_foe, sides_standing
from tableside.games.fast.figures import Figure
from tableside.games.fast.forecast import Harm, forecast
from tableside.games.fast.moves.attacks import Attack
from tableside.games.fast.sides import Bout, Side
from tableside.games.fast.stages import Answering, Landing, Paying
from tableside.games.fast.state import State

Prompt = engine.Prompt[State]

_STUN, _BLIND = 0.6, 0.25  # as shares of putting someone down
_CAUTION = 0.5  # the weight of one's own harm: a fight is not won by hanging back
_SPARRING = ("Goon Squad", "Large Predator", "Young Vampire", "Adult Xenomorph")


def _values(offer: Offer, name: str) -> list[Any]:
    return next(
        (ask.values for ask in offer.asks if ask.name == name and isinstance(ask, Choice)), []
    )


def _share(view: State, harm: Harm, by: Side, to: Side) -> float:
    """How much of the way to putting someone down a blow goes, on average."""
    target, effect = view.character(to.who), by.weapon.effect if by.weapon else ""
    if not (harm.chance and target.hit_points):
        return 0
    if effect in ("stun", "blind"):
        afresh = not target.under("stunned", "blinded")
        return float(harm.chance) * afresh * (_STUN if effect == "stun" else _BLIND)
    return min(float(harm.chance), float(harm.damage) / (target.hit_points + target.shields))


def _harms(view: State, bout: Bout) -> tuple[float, float]:
    """To the target, and to the attacker."""
    ahead = forecast(view, bout)
    dealt = _share(view, ahead.dealt, bout.actor, bout.other)
    return dealt, _share(view, ahead.taken, bout.other, bout.actor)


def _attacks(prompt: Prompt, who: str, offer: Offer) -> Iterator[tuple[float, Payload]]:
    """Each attack that could tell, and its worth."""
    view, side, armed = prompt.view, is_foe(prompt.view, who), False
    for weapon in _values(offer, "weapon"):
        if armed and weapon == arms.UNARMED.name:
            continue
        aiming = Attack(who=who, weapon=weapon).offer(view, prompt.seat)
        for target in map(view.character, _values(aiming, "target")):
            spared = target.kind == "vehicle" and not view.chase
            if spared or not target.hit_points or is_foe(view, target.id) == side:
                continue
            attack = Attack(who=who, weapon=weapon, target=target.id)
            move = {"move": "attack", "who": who, "weapon": weapon, "target": target.id}
            if any(ask.name.startswith("caught.") for ask in aiming.asks):
                attack = cast("Attack", prompt.offers.preview(move).move)
            bouts = attack.bouts(view)
            harms = [_harms(view, bout) for bout in bouts]
            worth = sum(
                dealt * (-1 if is_foe(view, bout.other.who) == side else 1) - _CAUTION * taken
                for bout, (dealt, taken) in zip(bouts, harms, strict=True)
            )
            token = prompt.may_spend and pools.has_token(view, view.character(who))
            if token and forecast(view, bouts[0]).dealt.chance < 0.6 * bool(harms[0][0]):
                move["token"] = True
            if harms[0][0]:
                used = bouts[0].actor.weapon
                armed = armed or bool(used and not (used.effect or used.power or used.is_area))
                yield worth, move


def _preparation(prompt: Prompt, figure: Figure) -> Payload | None:
    """What costs no turn."""
    who, offers = figure.id, prompt.offers
    if figure.has("ward") and not figure.under("warded") and offers.one("ward", who=who):
        return {"move": "ward", "who": who, "target": who}
    fiercer = figure.other_form.get("combat", 0) > figure.abilities["combat"]
    for stance, wanted in (("changed", fiercer), ("cloaked", "cloak" in figure.systems)):
        if wanted and (offer := offers.one("switch", who=who, stance=stance, on=True)):
            return offer.payload
    return None


def _take_turn(prompt: Prompt, who: str) -> Payload | None:
    view, offers = prompt.view, prompt.offers
    figure = view.character(who)
    if move := _preparation(prompt, figure):
        return move
    if offer := offers.one("attack", who=who):
        best = max(_attacks(prompt, who, offer), key=lambda each: each[0], default=None)
        if best:
            return best[1]
    others = (it for it in view.around(figure) if it.hit_points and it.kind != "vehicle")
    foes = [it.id for it in others if is_foe(view, it.id) != is_foe(view, who)]
    nearest = min(foes, key=lambda foe: view.distance(who, foe) or 0, default="")
    apart = nearest and not view.chase and (view.distance(who, nearest) or 0) > 1
    if apart and (offer := offers.one("run", who=who)):
        return {**offer.payload, "toward": nearest, "dice": _values(offer, "dice")[-1]}
    offer = offers.one("end_turn")
    return offer.payload if offer else None


def _answer(prompt: Prompt, stage: Answering) -> Payload:
    view = prompt.view
    bout, side = next(it for it in stage.pending(view) if view.voice(it[1].who) == prompt.who)
    move: dict[str, Any] = {"move": "answer", "roll": stage.subject, "who": side.who}
    if view.roll(stage.subject).kind != "attack":
        return move
    harms = {
        way: _harms(view, bout.model_copy(update={"other": defence}))
        for way, defence in arms.defences(view, bout).items()
    }
    move["way"] = way = max(harms, key=lambda way: harms[way][1] - harms[way][0])
    if harms[way][0] > 0.4 and prompt.may_spend and pools.has_token(view, view.character(side.who)):
        move["token"] = True
    return move


def _push(prompt: Prompt, who: str) -> Payload | None:
    view, offers, figure = prompt.view, prompt.offers, prompt.view.character(who)
    if getattr(prompt.terms, "shooting", False) and (offer := offers.one("open_fire")):
        return offer.payload
    if (offer := offers.one("ram")) and offers.odds(offer.payload)["Hit"] > 0.5:
        return offer.payload
    if not (offer := offers.one("push", who=who)):
        return None
    move = {**offer.payload, **({"momentum": True} if figure.momentum else {})}
    odds = offers.odds(move)

    def worth(level: str) -> float:
        chance = float(odds[f"Pass {level.title()}"])
        crash = min(1, 3.5 * CRASH_DICE[level] / max(1, figure.hit_points))
        return chance * BANDS_GAINED[level] - (1 - chance) * crash * 4

    if prompt.may_spend and pools.has_token(view, figure):
        return {**move, "effort": "extreme", "token": True}
    return {**move, "effort": max(BANDS_GAINED, key=worth)}


def _is_over(state: State) -> bool:
    return bool(state.fight and not (state.chase or state.rolls) and len(sides_standing(state)) < 2)


class Tactics(engine.Tactics[State]):
    encounters = (encounters.Fight, encounters.Chase, encounters.Battle)
    catalogue: ClassVar = {"move": "add", "hidden": False}
    makers: ClassVar = {"quick-stats": {"move": "quick_stats"}}

    def due(self, state: State) -> Sequence[str]:
        if state.fight and not state.rolls and (not state.fight.turn or _is_over(state)):
            return [GM]
        return super().due(state) or ([state.voice(state.chase.pursuer)] if state.chase else [])

    def choose(self, prompt: Prompt) -> Payload | None:
        view, window = prompt.view, prompt.window
        if isinstance(window, Answering):
            return _answer(prompt, window)
        if isinstance(window, Landing):
            offer = prompt.offers.one("late_token", roll=window.subject)
            return offer.payload if offer and prompt.may_spend else None
        if isinstance(window, Paying):
            user = view.character(view.roll(window.subject).by)
            cost = "damage" if user.hit_points > 6 else "die"
            return {"move": "pay_for_power", "roll": window.subject, "cost": cost}
        if prompt.who == GM:
            return {"move": "end_fight" if _is_over(view) else "next_round"}
        if view.fight and not window:
            return _take_turn(prompt, view.fight.turn)
        chosen = view.chase.pushing.chosen if view.chase and view.chase.pushing else []
        for who in view.chase.sides if view.chase else ():
            if view.voice(who) == prompt.who and who not in chosen:
                return _push(prompt, who)
        return None

    def practise(self, view: State, offers: Offers[State]) -> Payload | None:
        here = [each for each in view.cast if not each.is_craft]
        for hero in (each for each in here if not each.npc and each.wounds):
            mended = {"dead": False, "hit_points": hero.most_hit_points}
            return {"move": "correct", "subject": hero.id, "values": mended}
        fit = [each for each in here if each.hit_points]
        if not any(each.npc for each in fit):
            entry = _SPARRING[len(view.characters) % len(_SPARRING)]
            return {"move": "add", "entry": entry, "hidden": False}
        offer = offers.one("start_fight")
        return offer.payload if offer else None

    def outfit(self, table: Rehearsal[State], who: str, key: str, value: Any) -> bool:
        names = value if isinstance(value, list) else [value]
        if key == "gear":
            known = {gear.name: key for key, gear in table.state.gear.items()}
            for name in names:
                table.play("take_gear", who=who, gear=look_up(name, known, "gear"))
        elif key == "aboard":
            people = {each.name: each.id for each in table.state.cast if not each.is_craft}
            aboard = [look_up(name, people, "character listed earlier") for name in names]
            for driver in aboard[:1]:
                table.play("board", who=who, driver=driver, riders=aboard[1:])
        return key in ("gear", "aboard")


TACTICS = Tactics()
