"""FAST on a map: a drop is a move, and a drag shows what it would cost."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from tableside.games.fast.model.catalogue import reach_in_metres
from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.measures import BANDS, CLOSE, METRES, SHORT, band_of
from tableside.games.fast.model.spots import heading, metres, step
from tableside.games.fast.model.state import State, the_fight
from tableside.games.fast.moves import common
from tableside.games.fast.moves.attacks import STREAM_WIDTH, Attack
from tableside.games.fast.moves.gear import UseItem
from tableside.games.fast.moves.places import Run
from tableside.games.fast.moves.powers import UsePower
from tableside.games.fast.rules import arms, movement, turns
from tableside.games.fast.rules.damage import BLAST
from tableside.games.fast.rules.odds import STRANGERS, by_dice_seen
from tableside.games.fast.rules.play import Play
from tableside.plugin import Band, Offers, OnMap, Payload, Refused, Seat, Shape, Sketch, Spot

_MOST_FOES = 12  # whose odds are shown during a drag: the nearest


class FastOnMap(OnMap[State]):
    unit = "m"
    cell = 1.5
    bands = tuple(map(Band, METRES, BANDS))

    def controls(self, view: State, seat: Seat, who: str) -> bool:
        return seat.is_gm or (who in view.characters and view.controls(seat, who))

    def places(self, view: State, ground: str) -> Mapping[str, Spot]:
        if not ((fight := view.fight) and fight.map and fight.map.id == ground):
            return {}
        spots = {who: fight.spot(who) for who in fight.across}
        spots |= {who: each.spot for who, each in fight.unseen.items()}
        return {who: spot for who, spot in spots.items() if view.characters[who].in_play}

    def follow(self, play: Play, uncovered: Sequence[str]) -> None:
        if play.state.fight:
            turns.follow_the_map(play, play.state.fight, uncovered)

    def drop(self, view: State, offers: Offers[State], spots: Mapping[str, Spot]) -> Payload:
        """The GM's drop is a run when it can be one and is not a hero's, and is otherwise free."""
        (who, spot), *others = spots.items()
        run = {"move": "run", "who": who, "to": spot}
        place = {"move": "place", "who": who, "to": dict(spots)}
        if not offers.seat.is_gm:
            return place if others else run
        with suppress(Refused):
            if not others and view.is_foe(who):
                offers.accept(run)
                return run
        return place

    def drag(self, view: State, offers: Offers[State], who: str, spot: Spot) -> Sketch:
        fight, figure = the_fight(view), view.character(who)
        if who not in fight.at:
            return Sketch("Under fog, and out of the fight until uncovered")
        rings, gone = [*_reach(view, figure)], f"{metres(fight.spot(who), spot):,} m"
        try:
            move = offers.accept(self.drop(view, offers, {who: spot})).move
        except Refused as refusal:
            return Sketch(f"{gone}. {refusal}", allowed=False, shapes=rings)
        dice = move.cost(view) if isinstance(move, Run) else 0
        then = _after_moving(view, figure, spot, dice)
        notes, is_guess = _odds(then, offers.on(then), then.character(who))
        told = f"{gone}, for {dice}d6." if dice else f"{gone}, placed at no cost."
        if notes:
            sorts = " / ".join(f"{it}d6" for it in STRANGERS.values())
            told += f" Odds are to hit a foe of {sorts}." if is_guess else " Odds are to hit."
        return Sketch(told, notes=notes, shapes=rings)

    def aim(self, view: State, offers: Offers[State], payload: Payload) -> Sketch:
        move = offers.preview(payload).move
        if not isinstance(move, Attack | UseItem | UsePower) or not view.is_fighting(move.who):
            return Sketch()
        caught = [] if isinstance(move, UsePower) else [*move.caught.values()]
        notes = {who: "caught" for each in caught for who in each}
        if isinstance(move, Attack):
            return Sketch(notes=notes, shapes=[*_attack(view, move)])
        return Sketch(notes=notes, shapes=[*_use(view, move)])


def _reach(view: State, figure: Figure) -> Iterator[Shape]:
    start, speed = the_fight(view).spot(figure.id), movement.speed(figure)
    most = movement.dice_to_move(view, figure, "swift") if view.has_turn(figure.id) else 0
    for dice in range(1, most + 1):
        yield Shape("range", start, dice * speed, label=f"{dice * speed} m · {dice}d6")


def _after_moving(view: State, figure: Figure, spot: Spot, dice: int) -> State:
    fight, moved = the_fight(view).model_copy(deep=True), figure.model_copy()
    movement.run(fight, moved, spot, dice)
    return view.model_copy(
        update={"fight": fight, "characters": view.characters | {moved.id: moved}}
    )


def _odds(view: State, offers: Offers[State], figure: Figure) -> tuple[dict[str, str], bool]:
    """Of the best attack on each foe, and whether any is a guess, against a closed sheet."""
    if not view.has_turn(figure.id):
        return {}, False
    others = common.foes_first(view, figure, view.around(figure))
    foes = [it for it in others if it.hit_points and not common.are_allies(view, figure, it)]
    notes, is_guess = {}, False
    for foe in foes[:_MOST_FOES]:
        attacks = [*_attacks_on(view, offers, figure, foe)]
        if best := max(attacks, key=lambda it: it.bouts(view)[0].actor.dice, default=None):
            chances = [it for name, it in best.odds(view).items() if name.startswith("Hit")]
            own, other = best.bouts(view)[0].sides
            versus = f" v {seen[0]}d6" if (seen := by_dice_seen(view, own, other)) else ""
            notes[foe.id] = f"{own.dice}d6{versus} · {' / '.join(map(_whole, chances))}%"
            is_guess |= len(chances) > 1
        else:
            notes[foe.id] = "out of reach"
    return notes, is_guess


def _attacks_on(
    view: State, offers: Offers[State], figure: Figure, foe: Figure
) -> Iterator[Attack]:
    for weapon in arms.weapons(view, figure):
        with suppress(Refused):
            payload = {"move": "attack", "who": figure.id, "weapon": weapon, "target": foe.id}
            if isinstance(attack := offers.accept(payload).move, Attack):
                yield attack


def _whole(chance: Fraction) -> str:
    whole = round(chance * 100)
    return "<1" if chance and not whole else ">99" if chance < 1 and whole == 100 else str(whole)


def _line(start: Spot, end: Spot) -> Shape:
    gap = metres(start, end)
    return Shape("line", start, end=end, label=f"{gap:,} m · {BANDS[band_of(gap)]}")


def _attack(view: State, move: Attack) -> Iterator[Shape]:
    fight, weapon = the_fight(view), arms.weapons(view, view.character(move.who))[move.weapon]
    start = move.place(view, weapon, view.character(move.target))
    target, reach = fight.spot(move.target), reach_in_metres(weapon)
    if start != fight.spot(move.who):
        yield Shape("line", fight.spot(move.who), end=start, label="moves")
    yield Shape("range", start, reach, label=f"{weapon.name} · {reach:,} m")
    if weapon.radius:
        yield Shape("blast", target, weapon.radius)
    if weapon.stream:
        end = step(start, heading(start, target), weapon.stream)
        yield Shape("line", start, STREAM_WIDTH, end)
    yield from (_line(start, fight.spot(who)) for who in (move.target, *move.also))


def _use(view: State, move: UseItem | UsePower) -> Iterator[Shape]:
    fight = the_fight(view)
    start = fight.spot(move.who)
    target = fight.spot(move.target) if move.target in fight.at else start
    if target != start:
        yield _line(start, target)
    if isinstance(move, UsePower):
        yield Shape("range", start, METRES[SHORT], label=BANDS[SHORT])
        return
    use = move.held(view)[2].use
    if use == "grenade":
        yield Shape("range", start, METRES[CLOSE], label=BANDS[CLOSE])
        yield Shape("blast", target, BLAST.radius)
    elif use in ("emp", "jam"):
        yield Shape("blast", start, METRES[CLOSE if use == "emp" else move.band])
