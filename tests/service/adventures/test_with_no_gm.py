import re
from itertools import pairwise
from random import Random

import pytest

from tableside import registry
from tableside.files.adventures.library import folders
from tableside.service.adventures import solo
from tableside.service.adventures.casting import LiveCasting
from tableside.service.adventures.directing import Director
from tableside.service.adventures.guide import Guide, settled_step
from tableside.service.adventures.loading import add_adventure
from tableside.service.bots.bots import Bots
from tests.support.adventures import SMALL, read, start, steps, take
from tests.support.journal import all_that_is_sent


@pytest.fixture
def me(served):
    me = start(served, game="fast", no_gm=True)
    with me.live.changing():
        add_adventure(me.live, me.live.table.gm, read(SMALL))
    me.do("POST", "/adventure/heroes", name="Zoë")
    return me


def page_of(seat):
    return seat.browser().get(f"/t/{seat.table}").text


def let_bots_move(seat):
    for _ in range(50):
        if not seat.do("POST", "/no-gm/step")["moved"]:
            return


def test_the_dice_and_the_clocks_decide_and_the_story_keeps_the_players_words(me):
    take(me, "Begin")
    assert [(it["label"], it["note"]) for it in steps(me).values()] == [
        ("Pick the lock", ""),
        ("Knock", ""),
    ]
    take(me, "Pick the lock", words="I try my hairpin.")
    let_bots_move(me)
    assert not steps(me) and "Abbot" not in all_that_is_sent(me)
    me.next_faces(1, 1, 1, 1, 6)
    me.move("answer", **me.offer("answer")["subject"])
    me.do("PUT", "/safety/signals/x-card")
    assert not me.do("POST", "/no-gm/step")["moved"]
    me.do("DELETE", "/safety/signals/x-card")
    assert not me.do("POST", "/no-gm/step?pause=true")["moved"]
    assert "Allow me." not in me.story() and ">Go on<" in page_of(me)
    let_bots_move(me)
    me.live.table.reseed(1)
    take(me, "Knock")
    take(me, "Climb")
    take(me, "Give in")
    told = [
        "I try my hairpin.",
        "Allow me.",
        "The sun is up.",
        "chooses: Knock.",
        "Everybody saw.",
    ]
    assert [line for line in me.story() if line in told] == told
    assert me.get("/adventure")["ending"] == "Silence"


def test_a_party_that_has_fallen_does_not_win_the_fight_that_it_cannot_begin(me):
    for label in ("Begin", "Knock"):
        take(me, label)
    table = me.live.table
    zoe = next(each for each in table.state.cast if not each.is_npc)
    table.play(table.gm, "start_fight")
    table.play(table.gm, "correct", subject=zoe.id, values={"hit_points": 0})
    with me.live.changing():
        director = Director(me.live)
        director.take(director.step(me.live.adventure.steps[0].id))
    assert not me.live.adventure.mark.begun
    assert settled_step(me.live).kind == "lost"


def test_nobody_is_asked_to_make_a_world_that_the_adventure_has_made(served):
    me = start(served, game="sapphics", no_gm=True)
    assert "The Top makes these" in page_of(me)
    me = start(served, adventure="everyone-here-has-dated-ilinca", no_gm=True)
    sent = page_of(me)
    assert "The outside staircase" in sent
    assert not any(it in sent for it in ("The Top makes these", "of 2 Dolls", "Still to name"))


def test_a_player_cannot_choose_a_result_or_read_the_outline(me):
    take(me, "Begin")
    take(me, "Pick the lock")
    assert "moved on" in me.refused("POST", "/adventure/steps", step="scenes-0-ways-0-success")
    assert me.get("/export")["adventure"] is None


def test_whoever_started_the_table_can_become_its_gm(me):
    me.do("POST", "/no-gm/companions", name="Bo")
    assert "Only whoever started" in me.invite("Ana").refused("DELETE", "/no-gm")
    me.do("DELETE", "/no-gm")
    assert [(it["name"], it["role"]) for it in me.get()["seats"]] == [
        ("Player", "gm"),
        ("Ana", "player"),
    ]
    assert list(steps(me)) == ["The gate"]


@pytest.mark.parametrize(
    ("odds", "faces", "told"),
    [
        ("even", (10, 3, 2), "Yes."),
        ("even", (11, 3, 2), "No."),
        ("likely", (15, 1, 2), "Yes, but there is a catch."),
        (
            "unlikely",
            (6, 6, 1, 4),
            "No, and far from it. And a twist: the way that you came in is gone.",
        ),
    ],
)
def test_the_oracle_answers_at_the_chosen_odds(served, odds, faces, told):
    me = start(served, game="six-hs", no_gm=True)
    me.next_faces(*faces)
    for _ in range(2):
        assert (
            me.do("POST", "/oracle", question="Is it locked?", odds=odds, key="a")["text"] == told
        )
    assert me.story() == [f"asks the oracle ({odds}): Is it locked?", told]


def test_with_a_gm_the_oracle_is_the_gms_secret(served):
    gm = served.start("script")
    ana = gm.invite("Ana")
    gm.next_faces(1, 1, 1)
    assert gm.do("POST", "/oracle", prompt="spark")["text"] == "A spark: bury a promise."
    assert "ask the GM" in ana.refused("POST", "/oracle", prompt="spark")
    assert "spark" not in all_that_is_sent(ana)


def play_on(live, seat):
    """One move. A bot answers for the player too."""
    return solo.carry_on(live, seat) or Bots(live.table, live.table.seats).step()


@pytest.mark.parametrize("key", folders())
def test_an_installed_adventure_is_played_to_an_ending_with_no_gm(served, key):
    live, seat = served.site.tables.start("", "", key, no_gm=True)
    live.table.reseed(2)
    random = Random(2)
    with live.changing():
        first, second, *_ = Guide(live, seat).companions
        LiveCasting(live).take_hero(seat, first.name)
        solo.add_companion(live, seat, second.name, "")
    for _ in range(2000):
        with live.changing():
            if (guide := Guide(live, seat)).ending:
                break
            if not play_on(live, seat):
                ways = [it.id for it in guide.choices if it.kind != "lost"]
                assert ways, f"Nobody can move in {guide.waiting_on or 'the scene'}."
                solo.choose(live, seat, random.choice(ways), "", "", "")
    assert Guide(live, seat).ending
    told = [it.line.text for it in live.store.story(seat, 5000)]
    slips = rf"\b[Tt]he {live.game.gm_title}\b(?! point)|[.!?]”\.|The \w+s joins"
    assert [text for text in told if re.search(slips, text)] == []
    assert [a for a, b in pairwise(told) if a == b and a.startswith("Everyone")] == []


@pytest.mark.parametrize("game", registry.installed())
def test_an_empty_table_is_played_with_no_gm(served, game):
    me = start(served, game=game, no_gm=True)
    first, second, *_ = me.live.game.ready_made
    me.do("POST", "/moves", move=first.payload["move"], fields=first.payload)
    me.do("POST", "/no-gm/companions", name=second.name)
    assert "The oracle, scenes and foes" in me.browser().get(f"/t/{me.table}").text
    me.do("POST", "/no-gm/scenes", title="A crossroads")
    me.do("POST", "/no-gm/npcs", name="A tinker")
    me.do("POST", "/no-gm/encounters")
    assert "A tinker joins the story." in me.story()
    with me.live.changing():
        assert all(play_on(me.live, me.live.table.seats[me.id]) for _ in range(3))


def test_the_bot_sets_an_easy_target_for_a_check_of_the_players_own(served):
    me = start(served, game="humanity-blessed", no_gm=True)
    me.move("take_ready_made", name="Pip")
    me.move("start_check", who=me.character("Pip")["id"], stat="head")
    let_bots_move(me)
    assert [roll["target"] for roll in me.get("/view")["rolls"].values()] == [4]


def test_the_button_that_ends_an_encounter_says_who_has_won(me):
    for label in ("Begin", "Knock", "Climb"):
        take(me, label)
    table = me.live.table
    zoe = next(each for each in table.state.cast if not each.is_npc)
    with me.live.changing():
        table.play(table.gm, "correct", subject=zoe.id, values={"hit_points": 0})
    assert ">The party has lost. Go on<" in page_of(me)


@pytest.mark.parametrize("game", ["fast", "humanity-blessed", "script"])
def test_each_kind_of_encounter_can_be_asked_for_and_played_to_its_end(served, game):
    me = start(served, game=game, no_gm=True)
    live, first = me.live, me.live.game.ready_made[0]
    live.table.reseed(1)
    me.do("POST", "/moves", move=first.payload["move"], fields=first.payload)
    assert "'brawl' is no other kind" in me.refused("POST", "/no-gm/encounters?kind=brawl")
    assert live.no_gm.bots.other_kinds
    for kind in live.no_gm.bots.other_kinds:
        told = len(live.store.story(live.table.gm, 5000))
        me.do("POST", f"/no-gm/encounters?kind={kind}")
        news = live.store.story(live.table.gm, 5000)[told:]
        assert kind in " ".join(it.line.text for it in news).lower()
        with live.changing():
            assert not live.no_gm.bots.is_quiet
            assert not all(play_on(live, live.table.seats[me.id]) for _ in range(2000))
        assert live.no_gm.bots.can_set_up


def test_a_way_that_turns_a_clock_or_ends_the_story_says_so(served):
    gate = SMALL["scenes/2 gate.toml"] + '\n[[ways]]\ndo = "Go home"\nend = "Silence"\n'
    gate += '[[ways]]\ndo = "Wait"\nturn = { Dawn = 1 }\n'
    me = start(served, game="fast", no_gm=True)
    with me.live.changing():
        add_adventure(me.live, me.live.table.gm, read(SMALL | {"scenes/2 gate.toml": gate}))
    me.do("POST", "/adventure/heroes", name="Zoë")
    take(me, "Begin")
    warnings = {label: it["warning"] for label, it in steps(me).items() if it["warning"]}
    assert warnings == {"Go home": "This ends the story.", "Wait": "Dawn +1"}
    assert page_of(me).count("This ends the story.") == 1


def test_a_script_hero_who_is_down_is_mended_for_a_duel(served):
    me = start(served, game="script", no_gm=True)
    table, first = me.live.table, me.live.game.ready_made[0].payload
    me.do("POST", "/moves", move=first["move"], fields=first)
    (hero,) = table.state.cast
    with me.live.changing():
        table.play(table.gm, "add_foe", scene="", name="Guard", hidden=False)
        table.play(table.gm, "correct", subject=hero.id, values={"health": 0})
    me.do("POST", "/no-gm/encounters?kind=duel")
    (duel,) = table.state.duels.values()
    assert duel.first == hero.id


def test_a_companion_helps_only_after_the_roller_has_chosen(served):
    me = start(served, game="six-hs", adventure="the-butter-cow-is-out", no_gm=True)
    live, table = me.live, me.live.table
    with live.changing():
        seat = table.seats[me.id]
        first, second, *_ = Guide(live, seat).companions
        LiveCasting(live).take_hero(seat, first.name)
        solo.add_companion(live, seat, second.name, "")
        hero, friend = (it.id for it in table.state.party)
        for who in (hero, friend):
            table.play(table.gm, "correct", subject=who, values={"blessings": 3})
        table.play(seat, "start_check", who=hero, stat="head")
        (roll,) = table.state.rolls
        table.play(table.gm, "set_target", roll=roll, exact=6)
    me.next_faces(4, 3)
    me.move("throw", roll=roll, who=hero)
    (window,) = table.state.windows()
    assert window.waiting(table.state) == [hero, friend]
    assert not me.do("POST", "/no-gm/step")["moved"]
    me.move("pass", window=window.id, who=hero)
    assert me.do("POST", "/no-gm/step")["moved"]
    assert table.state.character(friend).blessings == 2
