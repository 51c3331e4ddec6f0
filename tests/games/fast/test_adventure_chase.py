"""An adventure with no GM: its heroes, its chase and its fight."""

import re

import pytest

from tableside.files.adventures.library import installed_adventure
from tableside.games.fast.bots.adventures import Adventures
from tableside.games.fast.moves.tasks import CallTask
from tableside.service.adventures.loading import add_adventure
from tests.support.adventures import changed, read, start, take

FIGHT = '{ move = "start_fight", whos = ["@party", "@Rat"] }'
CHASE = '{ move = "start_chase", pursuer = "@Rat", pursued = "@hero", band = "Close", haven = %d }'


def in_the_chase(served):
    me = start(served, game="fast", adventure="return-to-sender", no_gm=True)
    me.do("POST", "/adventure/heroes", name="Tam Lacey")
    for way in ("Begin", "Take the letter and run for the van", "Put your foot down"):
        take(me, way)
    return me


@pytest.mark.parametrize("haven", [4, 1])
def test_a_catch_in_any_round_is_told_and_leaves_no_effort_to_choose(served, haven):
    me = start(served, game="fast", no_gm=True)
    with me.live.changing():
        adventure = read(changed("scenes/10 tower.toml", FIGHT, CHASE % haven))
        add_adventure(me.live, me.live.table.gm, adventure)
    me.do("POST", "/adventure/heroes", name="Zoë")
    for way in ("Begin", "Knock", "Climb"):
        take(me, way)
    page = me.browser().get(f"/t/{me.table}").text
    assert "How hard does" in page and f"Zoë is safe after round {haven}, unless caught." in page

    table = me.live.table
    with me.live.changing():
        chase = table.state.chase
        push = {"move": "push", "chase": chase.id}
        table.submit(table.gm, push | {"who": chase.pursuer, "effort": "extreme"})
    rat = table.state.character(chase.pursuer).abilities["swift"]
    zoe = table.state.character(chase.pursued).abilities["swift"]
    me.next_faces(*[6] * rat, *[1] * 6, *[2] * zoe, 1)
    me.move("push", chase=chase.id, who=chase.pursued, effort="easy")
    page = me.browser().get(f"/t/{me.table}").text
    assert "Zoë is caught" in page and 'id="go-on"' in page
    assert "How hard does" not in page and f"after round 1 of {haven}" in page
    assert "reaches safety" not in page and "The party has won" not in page
    assert "The chase: round 1" in page and "The chase: round 2" not in page


def test_outside_an_adventure_the_bot_ends_a_chase_whose_last_round_is_a_catch(served):
    me = start(served, game="fast", no_gm=True)
    table, first = me.live.table, me.live.game.ready_made[0].payload
    me.do("POST", "/moves", move=first["move"], fields=first)
    with me.live.changing():
        table.play(table.gm, "add", entry="Large Predator", hidden=False)
        hero, beast = table.state.cast
        table.play(table.gm, "start_chase", pursuer=beast.id, pursued=hero.id, haven=1, band=2)
        chase = table.state.chase.id
        table.play(table.gm, "push", chase=chase, who=beast.id, effort="extreme")
    me.next_faces(*[6] * beast.abilities["swift"], *[1] * 6, *[2] * hero.abilities["swift"], 1)
    me.move("push", chase=chase, who=hero.id, effort="easy")
    assert table.state.chase.is_caught_at_haven
    assert me.do("POST", "/no-gm/step")["moved"]
    assert not table.state.chase and me.live.no_gm.bots.can_set_up


def test_judith_is_on_her_feet_at_the_dam_whatever_befell_her_on_the_road(served):
    me = start(served, game="fast", adventure="return-to-sender", no_gm=True)
    me.do("POST", "/adventure/heroes", name="Tam Lacey")
    for way in ("Begin", "Take the letter and run for the van"):
        take(me, way)
    table = me.live.table
    (judith,) = (it.id for it in table.state.cast if it.name == "Judith Garrow")
    with me.live.changing():
        table.submit(table.gm, {"move": "correct", "subject": judith, "values": {"hit_points": 0}})
    assert table.state.character(judith).is_helpless
    take(me, "Pull over, and let her say her piece")
    after = me.live.table.state.character(judith)
    assert after.hit_points == after.most_hit_points


def test_judith_comes_round_to_be_questioned_if_she_is_knocked_out_at_the_dam(served):
    me = start(served, game="fast", adventure="return-to-sender", no_gm=True)
    me.do("POST", "/adventure/heroes", name="Tam Lacey")
    for way in ("Begin", "Take the letter and run for the van"):
        take(me, way)
    take(me, "Pull over, and let her say her piece")
    table = me.live.table
    (judith,) = (it.id for it in table.state.cast if it.name == "Judith Garrow")
    with me.live.changing():
        table.play(table.gm, "correct", subject=judith, values={"hit_points": 0})
    take(me, "Ask her what she is so afraid of")
    (roll,) = table.state.rolls.values()
    assert not table.state.character(judith).is_helpless and roll.bouts[0].other.dice == 3


def test_the_short_cut_says_whose_dice_it_rolls(served):
    me = start(served, game="fast", adventure="return-to-sender", no_gm=True)
    me.do("POST", "/adventure/heroes", name="Tam Lacey")
    table = me.live.table
    (tam,) = (it for it in table.state.cast if it.name == "Tam Lacey")
    call = CallTask(whos=[tam.id], ability="swift", against="hard", edge=1)
    rolled = f"Tam Lacey’s Swift {tam.rating('swift')}d6 +1d6 Advantage against 3d6"
    assert Adventures().outlook(table.state, call).rolled == rolled


def test_a_round_shows_the_rivals_momentum_and_leaves_a_mishap_to_the_table(served):
    me = in_the_chase(served)
    table = me.live.table
    with me.live.changing():
        chase = table.state.chase
        push = {"move": "push", "chase": chase.id}
        table.submit(table.gm, push | {"who": chase.pursuer, "effort": "easy"})
    car, van = (table.state.chase.efforts[chase.pursuer].actor.dice, 6)
    me.next_faces(*[2] * car, 1, *[1] * van, 6, 6, 6, 1, 1)
    me.move("push", chase=chase.id, who=chase.pursued, effort="hard")
    page = me.browser().get(f"/t/{me.table}").text
    assert f"The grey car has {2 * car - 1} momentum to add." in page
    told = re.sub(r"<[^>]+>", "", page)
    gains = f"The van gains nothing (Hard, 6 v 18). The grey car gains 1 (Easy, {2 * car} v 1)."
    assert f"The grey car closes to Adjacent. {gains}" in told
    assert "Last round: The van gained nothing. The grey car gained 1." in told
    emblems = [me.live.game.on_stage.emblem(table.state.character(it)) for it in chase.sides]
    assert emblems == ["car", "van"] and "rules:chase-shooting" in page
    results = page.partition('<ul class="results">')[2]
    assert results.index("<b>The van</b>") < results.index("<b>The grey car</b>")
    assert "for the table to describe" in page and "for the GM to describe" not in page


def test_the_bags_are_told_of_before_the_fight_and_mrs_pell_is_awake_after_it(served):
    me = in_the_chase(served)
    table = me.live.table
    chase = table.state.chase
    for _ in range(2):
        with me.live.changing():
            table.play(table.gm, "push", chase=chase.id, who=chase.pursuer, effort="extreme")
        me.next_faces(*[1] * 8, *[6] * 6, *[6] * 6, *[1] * 6, *[1] * 4)
        me.move("push", chase=chase.id, who=chase.pursued, effort="extreme")
    table.reseed(1)  # the given faces are used up
    me.do("POST", "/no-gm/step")
    take(me, "Walk up to the post office")
    take(me, "Put the letter on the counter, and ask for a signature")
    page = me.browser().get(f"/t/{me.table}").text
    assert page.rindex("We are not at home") < page.rindex("She brings down the date stamp")
    assert not table.state.fight

    take(me, "Stand and fight")
    foes = [who for who in table.state.fighters() if table.state.is_foe(who)]
    assert sorted(map(table.state.name, foes)) == ["Mailbag", "Mailbag 2", "Mrs Pell"]
    with me.live.changing():
        for who in foes:
            table.play(table.gm, "correct", subject=who, values={"hit_points": 0})
    me.do("POST", "/no-gm/step")
    (pell,) = (it for it in table.state.cast if it.name == "Mrs Pell")
    assert not pell.is_helpless


@pytest.mark.parametrize(
    "name", [it.name for it in installed_adventure("return-to-sender").outline.heroes]
)
def test_a_ready_made_hero_has_nothing_left_to_pick(served, name):
    me = start(served, game="fast", adventure="return-to-sender", no_gm=True)
    me.do("POST", "/adventure/heroes", name=name)
    (hero,) = (it for it in me.live.table.state.cast if it.name == name)
    assert not (hero.picks or hero.building)


@pytest.mark.parametrize("shoots", [True, False])
def test_a_bot_that_drives_leaves_its_rider_time_to_open_fire(served, shoots):
    me = start(served, game="fast", adventure="return-to-sender", no_gm=True)
    me.do("POST", "/adventure/heroes", name="Inspector Rao")
    me.do("POST", "/no-gm/companions", name="Bernie Okafor")
    for way in ("Begin", "Take the letter and run for the van", "Put your foot down"):
        take(me, way)
    table = me.live.table
    ids = {it.name: it.id for it in table.state.cast}
    rao = ids["Inspector Rao"]
    with me.live.changing():
        aboard = {"who": ids["The van"], "driver": ids["Bernie Okafor"], "riders": [rao]}
        table.submit(table.gm, {"move": "board", **aboard})
        for _ in range(4):
            me.live.no_gm.bots.step()
    chase = table.state.chase
    assert (chase.round, len(chase.pushing.chosen)) == (1, 2)
    page = me.browser().get(f"/t/{me.table}").text
    assert "Inspector Rao has time to shoot" in page and "Hold fire" in page

    if shoots:
        me.move("open_fire")
        assert table.state.fight.last_round and not table.state.chase.pushing
    else:
        me.move("hold_fire", who=rao)
        assert table.state.last_roll.title == "Chase round 1"


def test_a_bot_that_rides_holds_its_fire_when_the_driver_asks(served):
    me = start(served, game="fast", adventure="return-to-sender", no_gm=True)
    me.do("POST", "/adventure/heroes", name="Inspector Rao")
    me.do("POST", "/no-gm/companions", name="Bernie Okafor")
    for way in ("Begin", "Take the letter and run for the van", "Put your foot down"):
        take(me, way)
    chase = me.live.table.state.chase
    me.move("push", chase=chase.id, who=chase.pursued, effort="easy", wait=True)
    with me.live.changing():
        made = [me.live.no_gm.bots.step() for _ in range(2)]
    assert all(made) and me.live.table.state.last_roll.title == "Chase round 1"
