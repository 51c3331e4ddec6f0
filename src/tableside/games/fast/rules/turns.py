"""Initiative, turns and rounds."""

from collections import Counter
from collections.abc import Sequence

from tableside.games.fast.model.figures import Figure
from tableside.games.fast.model.state import State
from tableside.games.fast.model.tracks import Fight
from tableside.games.fast.rules import clock, maps, pools
from tableside.games.fast.rules.damage import join
from tableside.games.fast.rules.dice import marking_real_dice, total
from tableside.games.fast.rules.play import Play
from tableside.plugin import listed


def initiative_dice(state: State, figure: Figure) -> int:
    return pools.best_side(state, figure, ("awareness", "combat", "swift")).dice


def _scores(play: Play, dice: dict[str, int]) -> dict[str, list[int]]:
    """Those who tie roll off among themselves."""
    scores: dict[str, list[int]] = {who: [] for who in dice}
    rolling = list(dice)
    while rolling:
        for who in rolling:
            scores[who].append(total(play, f"{play.state.name(who)}’s initiative", dice[who]))
        shared = Counter(tuple(score) for score in scores.values())
        rolling = [who for who in rolling if dice[who] and shared[tuple(scores[who])] > 1]
    return scores


def roll_initiative(play: Play, fight: Fight, whos: list[str]) -> None:
    """A latecomer who ties goes after."""
    state = play.state
    figures = [each for who in whos if (each := state.character(who)).kind != "vehicle"]
    with marking_real_dice(play):
        scores = _scores(play, {each.id: initiative_dice(state, each) for each in figures})
        fight.initiative |= scores
        order = [f"{state.name(who)} ({scores[who][0]})" for who in fight.order if who in scores]
        if order:
            play.say(f"Initiative: {listed(order)}.", rule="combat")


def begin(play: Play, fight: Fight) -> None:
    play.state.fight, play.state.last_roll = fight, None
    join_in(play, fight, list(fight.at))
    _find_turn(play, fight, fight.order)


def join_in(play: Play, fight: Fight, whos: list[str]) -> None:
    """Of those in `fight.at`. A foe whom fog hides does not roll until uncovered."""
    if ground := maps.lay_out(play, fight):
        for who in (it for it in maps.hidden_foes(play, fight, ground) if it in whos):
            maps.take_out_of_sight(play, fight, who)
    roll_initiative(play, fight, [who for who in whos if who in fight.at])


def give_up_turn(play: Play, fight: Fight, who: str) -> None:
    """Of someone who is about to leave the fight."""
    if fight.turn == who:
        end_turn(play, fight)
    if play.state.fight and fight.turn == who:  # they were the only one standing
        fight.turn = ""


def follow_the_map(play: Play, fight: Fight, uncovered: Sequence[str]) -> None:
    """Foes leave the fight under fog, and are in it again once uncovered."""
    if not (fight.map or play.grounds):
        return
    state, were_unseen = play.state, list(fight.unseen)
    if ground := maps.lay_out(play, fight):
        for who in were_unseen:
            if who in fight.unseen and not ground.is_hidden(fight.unseen[who].spot):
                maps.bring_back(fight, who)
        for who in maps.hidden_foes(play, fight, ground):
            give_up_turn(play, fight, who)
            maps.take_out_of_sight(play, fight, who)
    new = [who for who in uncovered if ground and play.grounds.get(state.scene_id(who)) is ground]
    fight.at |= {who: 0 for who in new if not state.character(who).is_ship}
    if back := [who for who in (*were_unseen, *new) if who in fight.at]:
        play.showed_secret = True
        told = f"In sight: {listed(map(state.name, back))}."
        play.say(told, about=back, change=told)
        join_in(play, fight, [who for who in back if who not in fight.initiative])
        if not fight.turn:
            _find_turn(play, fight, fight.order)


def give_turn(state: State, fight: Fight, who: str) -> None:
    """Dice set aside come back, to a driver's vehicle too."""
    fight.turn, fight.moved = who, 0
    for figure in map(state.character, fight.at):
        if figure.set_aside and (figure.id == who or state.has_turn(figure.id)):
            figure.set_aside = 0


def start_turn(play: Play, fight: Fight, figure: Figure) -> None:
    give_turn(play.state, fight, figure.id)
    figure.effects = [each for each in figure.effects if each.kind != "diverted"]
    healed = figure.has("regeneration") and figure.heal(1)
    regenerated = f"{figure.name} regenerates 1." if healed else ""
    with marking_real_dice(play):
        if told := join(regenerated, clock.rise_again(play, figure)):
            play.say(told, rule="combat")


def _find_turn(play: Play, fight: Fight, waiting: list[str]) -> bool:
    for figure in map(play.state.character, waiting):
        if figure.in_play:
            start_turn(play, fight, figure)
            if not figure.is_helpless:
                return True
    fight.turn = ""
    return False


def end_turn(play: Play, fight: Fight) -> None:
    state, order = play.state, fight.order
    for figure in state.cast:
        for effect in list(figure.effects):
            due = effect.until is not None and effect.until <= state.after(1)
            if effect.ends_with_turn and effect.by == fight.turn and due:
                play.say(clock.expire(play, figure, effect), rule="powers")
    waiting = order[order.index(fight.turn) + 1 :] if fight.turn in order else []
    if not _find_turn(play, fight, waiting):
        end_round(play, fight)


def end_round(play: Play, fight: Fight) -> None:
    with marking_real_dice(play):
        told = clock.advance(play, fight.round_length)
        if fight.round == fight.last_round:
            play.say(join(*told, "The chance to shoot has passed."), rule="chases")
            end_fight(play.state)
            return
        fight.round += 1
        play.say(
            join(f"Round {fight.round}.", *told), rule="time" if told else "", change=join(*told)
        )
    if play.state.switched("initiative-each-round"):
        roll_initiative(play, fight, list(fight.at))
    _find_turn(play, fight, fight.order)


def end_fight(state: State) -> None:
    state.fight = None
    for figure in state.characters.values():
        figure.adapted = figure.set_aside = 0


def use_turn(play: Play, who: str) -> None:
    """One task is a whole turn."""
    if who and play.state.fight and play.state.has_turn(who):
        end_turn(play, play.state.fight)
