"""Where a fight's people stand on a map, and which of them its fog hides."""

from itertools import product
from math import dist, isqrt

from tableside.games.fast.model.spots import metres
from tableside.games.fast.model.tracks import Fight, FightMap, Unseen
from tableside.games.fast.rules.play import Play
from tableside.plugin import GM, Ground, Spot


def ground_of(play: Play, fight: Fight) -> Ground | None:
    """A chase keeps its own range, and ships have no place among people."""
    state = play.state
    walkers = [who for who in (*fight.at, *fight.unseen) if not state.character(who).is_ship]
    if fight.last_round or not walkers or not play.grounds:
        return None
    scene = next(filter(None, map(state.scene_of, walkers)), None)
    return play.grounds.get(scene.id) if scene else None


def lay_out(play: Play, fight: Fight) -> Ground | None:
    """Give everyone a place on the map, or on the line again if the map has gone."""
    ground, old = ground_of(play, fight), fight.map
    if old and not (ground and ground.id == old.id):
        _onto_the_line(fight)
    if not ground:
        return None
    fight.map = FightMap(id=ground.id, scale=ground.scale, size=ground.size, cell=ground.cell)
    if old and old.scale != ground.scale:
        _stretch(fight, ground.scale / old.scale)
    _place_newcomers(play, fight, ground)
    return ground


def _onto_the_line(fight: Fight) -> None:
    """Each keeps their distance from the first."""
    for who in list(fight.unseen):
        bring_back(fight, who)
    spots = {who: fight.spot(who) for who in fight.across}
    first = next(iter(spots.values()), (0, 0))
    fight.at |= {who: metres(first, at) * (-1 if at < first else 1) for who, at in spots.items()}
    fight.map, fight.across = None, {}


def _stretch(fight: Fight, times: float) -> None:
    for who in fight.across:
        x, y = fight.spot(who)
        fight.put(who, (x * times, y * times))
    for each in fight.unseen.values():
        each.spot = each.spot[0] * times, each.spot[1] * times


def _place_newcomers(play: Play, fight: Fight, ground: Ground) -> None:
    """At their tokens. One with none goes by an ally, or else keeps their range from the rest."""
    state, line = play.state, dict(fight.at)
    new = [who for who in line if who not in fight.across and not state.character(who).is_ship]
    for who in new:
        if spot := ground.spot(who):
            fight.put(who, spot)
    for who in (it for it in new if it not in fight.across):
        seen = [it for it in fight.across if not ground.is_hidden(fight.spot(it))]
        allies = [it for it in seen if state.is_foe(it) == state.is_foe(who)]
        if other := next(iter(allies or seen), None):
            (x, y), gap = fight.spot(other), line[who] - line[other] if other in new else 0
        else:
            middle = (min(line[it] for it in new) + max(line[it] for it in new)) / 2
            (x, y), gap = (ground.size[0] / 2, ground.size[1] / 2), line[who] - middle
        fight.put(who, free_spot(fight, (x + gap, y), ground))
    for craft in map(state.character, new):
        for rider in (it for it in craft.aboard if it in new and not ground.spot(it)):
            fight.put(rider, fight.spot(craft.id))


def free_spot(fight: Fight, wanted: Spot, ground: Ground | None = None) -> Spot:
    """The nearest that is a cell from everyone else, and in sight if any is."""
    assert fight.map
    cell, (x, y), reach = fight.map.cell, fight.inside(wanted), isqrt(len(fight.across)) + 1
    taken, around = list(map(fight.spot, fight.across)), range(-reach, reach + 1)
    steps = sorted(product(around, around), key=lambda it: (dist(it, (0, 0)), abs(it[0])))
    spots = (fight.inside((x + right * cell, y + down * cell)) for right, down in steps)
    free = (it for it in spots if all(dist(it, other) > 0.9 * cell for other in taken))
    return next((it for it in free if not (ground and ground.is_hidden(it))), (x, y))


def hidden_foes(play: Play, fight: Fight, ground: Ground) -> list[str]:
    """Those under fog who are not in the middle of a roll."""
    state = play.state
    foes = (it for it in map(state.character, fight.across) if it.npc and state.is_foe(it.id))
    covered = (it.id for it in foes if ground.is_hidden(fight.spot(it.id)))
    return [who for who in covered if not state.is_rolling(who)]


def take_out_of_sight(play: Play, fight: Fight, who: str) -> None:
    """They leave all of the fight that players are sent, and keep their place and initiative."""
    initiative = fight.initiative.get(who)
    fight.unseen[who] = Unseen(spot=fight.spot(who), initiative=initiative)
    fight.remove(who)
    name = play.state.name(who)
    play.say(f"{name} is under fog, and out of the fight until uncovered.", to=[GM])


def bring_back(fight: Fight, who: str) -> None:
    unseen = fight.unseen.pop(who)
    fight.put(who, unseen.spot)
    if unseen.initiative:
        fight.initiative[who] = unseen.initiative
