"""Foes in every game: made in seconds, closed to the players, disguised and kept offstage."""

import json
from dataclasses import asdict

import pytest

from tableside import registry
from tableside.engine.foes import read_count
from tableside.forecast.plans import stage
from tableside.forecast.runs import play_out
from tableside.forecast.scenes import how_often, plan_of_scene
from tests.support.playing import Playing

GAMES = ("fast", "humanity-blessed", "sapphics", "script", "six-hs")
# A correction that no player should ever read, in each game.
SECRET = {
    "fast": {"most_hit_points": 7919, "hit_points": 7919},
    "humanity-blessed": {"touchstones.0": "7919"},
    "sapphics": {"aspects.first.name": "7919"},
    "script": {"most_health": 791, "health": 791},
    "six-hs": {"blessings": 791},
}
READY = {
    "fast": "Goon Squad",
    "humanity-blessed": "Gatekeeper",
    "sapphics": "Vampire ex",
    "script": "Guard",
    "six-hs": "Night guard",
}


class WithFoes(Playing):
    def __init__(self, game):
        super().__init__(game)
        self.game, self.ana = game, self.table.add_seat("Ana")
        self.table.submit(self.ana, self.table.game.ready_made[0].payload)
        self.hero = self.ana.characters[0]
        self.gm_does("draft_scene", title="The yard")
        self.scene = next(iter(self.state.scenes))

    def gm_does(self, move, /, **fields):
        return self.table.play(self.gm, move, **fields)

    def add(self, name, **fields):
        self.gm_does("add_foe", scene=self.scene, name=name, like=READY[self.game], **fields)
        return list(self.state.characters)[-1]

    def start(self):
        self.gm_does("reveal_scene", scene=self.scene, alongside=False)

    def known(self):
        """All that Ana is sent."""
        offers = self.table.offers(self.ana)
        listed = [asdict(offer) | {"odds": offers.odds(offer.payload)} for offer in offers]
        story = [line.model_dump() for line in self.table.story(self.ana)]
        view = self.table.view(self.ana).model_dump(mode="json")
        return json.dumps([view, listed, story], default=str, ensure_ascii=False)


@pytest.fixture(params=GAMES)
def table(request):
    return WithFoes(request.param)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Guard ×3", ("Guard", 3)),
        ("Guard×3", ("Guard", 3)),
        ("Night guard X 12", ("Night guard", 12)),
        ("3x Guard", ("Guard", 3)),
        ("Rex 3", ("Rex 3", 1)),
        ("Unit X", ("Unit X", 1)),
    ],
)
def test_a_number_of_foes_is_read_as_people_type_it(typed, read):
    assert read_count(typed) == read


def test_a_typed_name_makes_numbered_drafts_and_copies_go_on_counting(table):
    table.gm_does("add_foe", scene=table.scene, name="Lackey ×3")
    table.gm_does("copy_foe", who=table.id("Lackey 2"), count=2)
    present = [table.state.name(who) for who in table.state.scene(table.scene).present]
    assert present[1:] == [f"Lackey {number}" for number in range(1, 6)]
    assert "Lackey" not in table.known()
    with table.refused("from 1 to 20"):
        table.gm_does("add_foe", scene=table.scene, name="Lackey ×2000")


def test_every_game_has_ten_ready_foes_that_can_be_added_and_edited(table):
    bestiary = table.table.game.bestiary
    ready = bestiary.listed(table.state)
    assert len(ready) >= 10
    assert {foe.source for foe in ready.values()} == {"book" if table.game == "fast" else "ours"}
    for name, foe in ready.items():
        table.gm_does("add_foe", scene=table.scene, name=name.upper())
        assert table.state.sheet_lines(table[name]) == table.state.sheet_lines(foe.sheet) != {}
        assert len(bestiary.stat_block(table.state, table.id(name), table.gm)) > 1
    table.start()
    assert {each.name for each in table.table.view(table.ana).cast} >= ready.keys()


def test_a_kept_foe_comes_back_with_its_numbers_and_is_the_gms_alone(table):
    who = table.add("Warden")
    table.gm_does("correct", subject=who, values=SECRET[table.game])
    sheet = table.state.sheet_lines(table["Warden"])
    table.gm_does(table.table.game.bestiary.keeps, who=who)
    table.gm_does("discard", who=who)
    table.gm_does("add_foe", scene=table.scene, name="warden")
    assert table.state.sheet_lines(table["Warden"]) == sheet
    assert "Warden" not in table.known()


def test_a_sheet_is_closed_until_a_line_or_the_whole_is_opened(table):
    who = table.add("Warden")
    table.start()
    table.gm_does("correct", subject=who, values=SECRET[table.game])
    assert "Warden" in table.known() and "791" not in table.known()
    lines = table.state.sheet_lines(table["Warden"])
    (line,) = (label for label, text in lines.items() if "791" in text.replace(",", ""))
    table.gm_does("open_line", who=who, line=line, on=True)
    assert table.table.view(table.ana).character(who).lines_known == {line: lines[line]}
    assert f"Warden’s {line}: {lines[line]}." in table.story(table.ana)
    table.gm_does("open_sheet", who=who, on=True)
    seen = table.table.view(table.ana)
    assert seen.sheet_lines(seen.character(who)) == lines


@pytest.mark.parametrize("way", ["house rule", "given", "stored before sheets closed"])
def test_other_ways_in_which_a_sheet_is_open(table, way):
    who = table.add("Warden")
    table.start()
    table.gm_does("correct", subject=who, values=SECRET[table.game])
    if way == "house rule":
        table.open_sheets()
    elif way == "given":
        table.ana.borrowed.append(who)
        assert not table.table.game.view_of_all(table.state, [table.ana], gms=False)
    else:
        saved = table.table.game.save(table.state)
        old = saved.json.replace(b'"sheet_closed":true,', b"")
        table.table.state = table.table.game.load(saved._replace(json=old))
    assert "791" in table.known()


def test_a_disguise_gives_nothing_away_until_it_comes_off(table):
    true = table.add("Countess Vex")
    table.gm_does("disguise", who=true, name="Old man", looks="Sells chestnuts")
    table.start()
    guise = table.id("Old man")
    table.open_sheets()
    table.gm_does("correct", subject=guise, values=SECRET[table.game])
    known = table.known()
    assert "Sells chestnuts" in known
    assert not any(secret in known for secret in ("Vex", true, "791"))
    table.gm_does("unmask", who=guise)
    assert "Old man is Countess Vex." in table.story(table.ana)
    assert table.state.scene(table.scene).present == [table.hero, true]
    assert table["Old man"].retired and "791" in table["Countess Vex"].model_dump_json()


def test_someone_whom_the_players_know_returns_in_disguise_as_a_stranger(table):
    true = table.add("Countess Vex")
    table.start()
    before = table.known()
    assert table.gm_does("disguise", who=true, name="Old man").secret
    assert table.known() == before
    table.gm_does("reveal", who=(guise := table.id("Old man")))
    assert table.table.view(table.ana).character(guise).disguise_of == ""
    table.gm_does("unmask", who=guise)
    assert [each.name for each in table.state.cast if each.is_npc] == ["Countess Vex"]
    assert table.id("Countess Vex") == true


def test_a_disguise_that_nobody_has_seen_can_be_dropped(table):
    true = table.add("Countess Vex")
    before = table.state.model_dump()
    table.gm_does("disguise", who=true, name="Old man", looks="Sells chestnuts")
    assert table.gm_does("unmask", who=table.id("Old man")).secret
    assert table.state.model_dump() == before


FIGHTS = {
    "fast": "start_fight",
    "script": "start_fight",
    "humanity-blessed": "start_endeavor basic",
}


@pytest.mark.parametrize("game", FIGHTS)
def test_a_fight_with_a_foe_held_back_is_a_fight_of_two_until_it_comes_on(game):
    def fight(*, ambush):
        table = WithFoes(game)
        table.table.play(table.gm, "add_foe", scene=table.scene, name="Guard ×2")
        if ambush:
            who = table.add("Lurker")
            table.gm_does("hold_back", scene=table.scene, who=who, on=True)
        table.gm_does("prepare", scene=table.scene, cue=FIGHTS[game])
        table.table.reseed(5)
        table.start()
        return table

    table = fight(ambush=True)
    assert table.known() == fight(ambush=False).known()
    table.gm_does("bring_on", who=(who := table.id("Lurker")))
    (procedure,) = table.table.game.on_stage.procedures(table.table.view(table.ana), [])
    assert who in {each for lane in procedure.lanes for each in lane.whos}


@pytest.mark.parametrize("key", GAMES)
def test_a_scene_is_forecast_with_ready_made_heroes_while_there_are_none(key):
    table = Playing(key)
    table.play(table.gm, "draft_scene", title="The yard")
    (scene,) = table.state.scenes
    table.play(table.gm, "add_foe", scene=scene, name=READY[key])
    plan, whom = plan_of_scene(registry.game(key), table.state, scene)
    staged = stage(plan)
    assert whom == "With four ready-made characters."
    assert len(staged.encounter.party) == 4 and staged.encounter.foes == [table.id(READY[key])]
    assert play_out(staged, 0, 0, None).won is not None


@pytest.mark.parametrize(
    ("share", "words"),
    [(0.01, "hardly ever"), (0.34, "one time in three"), (0.76, "three times in four")],
)
def test_a_chance_in_words(share, words):
    assert how_often(share) == words
