"""Every encounter of every game, and how its bots play."""

from random import Random

import pytest

from bench.random_player import wins
from tableside import registry
from tableside.engine import Game, Refused
from tableside.forecast.bots import RandomBot
from tableside.forecast.plans import Plan, encounter_offers, stage
from tableside.forecast.players import decide, tactics_of
from tableside.forecast.reports import interval
from tableside.forecast.runs import play_batch, play_out
from tests.forecast.support import BRAWL, example, plan, report
from tests.support.casts import cast_table

KINDS = [(game.key, each.slug) for game in registry.games() for each in tactics_of(game).encounters]


def demo(key, seed=1):
    table = cast_table(key, seed=seed)
    if key == "fast":
        table.play(table.gm, "add", entry="Light Frigate", hidden=False)
        table.play(table.gm, "add", entry="Heavy Frigate", hidden=True)
    return table


def planned(table, kind, **answers):
    return Plan.of(table.game, table.state, {"move": kind, **answers})


def named(table, name):
    return next(each for each in table.state.characters.values() if each.name == name)


@pytest.mark.parametrize(
    ("key", "fell"),
    [
        ("fast", {"hit_points": 0}),
        ("script", {"health": 0}),
        ("six-hs", {"dead": True}),
        ("sapphics", {"overwhelmed_in": [""]}),
    ],
)
def test_nobody_who_has_fallen_is_ticked_for_a_forecast(key, fell):
    table = demo(key)
    kind = next(kind for game, kind in KINDS if game == key)

    def party():
        offers = encounter_offers(table.game, table.state)
        return offers.preview({"move": kind, "carry_on": False}).answers["party"]

    first, *rest = party()
    table.state.characters[first] = table.state.characters[first].model_copy(update=fell)
    assert party() == rest


@pytest.mark.parametrize(("key", "kind"), KINDS)
def test_each_encounter_plays_to_an_end_from_a_demo_table_and_leaves_it_alone(key, kind):
    table = demo(key)
    before = table.game.save(table.state)
    shorter = {"terms": {"goal": 6}} if kind == "clash" else {}
    found = report(planned(table, kind, **shorter), 2)
    assert (found.runs, found.cut_off) == (2, 0)
    assert found.length.median >= 1 and found.down and found.spent
    assert table.game.save(table.state) == before


@pytest.mark.parametrize(("key", "kind"), KINDS)
def test_every_dial_changes_what_is_played(key, kind):
    base = planned(demo(key), kind)
    assert stage(base).dials
    for dial in stage(base).dials:
        first, *_, last = dial.settings
        ends = [stage(base._replace(dial=dial.key, setting=each)) for each in (first, last)]
        assert len({(each.snapshot, each.encounter.model_dump_json()) for each in ends}) == 2


@pytest.mark.parametrize("key", registry.installed())
def test_any_answers_at_a_table_in_any_state_can_be_played_out(key):
    table, random, played = demo(key), Random(2), 0
    bot = RandomBot(table, 2)
    for _ in range(2):
        for _ in range(15):
            bot.move()
        offers = encounter_offers(table.game, table.state)
        kinds = [each for each in offers if each.move != "clash"]
        for offer in random.sample(kinds, min(2, len(kinds))):
            try:
                payload = offers.sample(offer.payload, random).payload
                staged = stage(Plan.of(table.game, table.state, payload))
            except Refused:
                continue
            run = play_out(staged, 0, 0, None)
            assert run.won is not None or run.length == staged.encounter.longest
            played += 1
    assert played


EDGES = {
    "fast": """
        party = [{ name = "Soldier", gear = "Rifle" }]
        foes = ["Medium Predator"]
    """,
    "humanity-blessed": """
        encounter = "basic"
        terms.goal = 10
        party = [{ name = "Pip", pool = [4, 4, 2] }]
        foes = [{ new = "npc", name = "Crake", odd_die = 6 }]
    """,
    "sapphics": """
        party = [{ name = "Marisol", drive = 2 }, "Wren"]
        dice = [10, 8]
        needed = 4
        rolls = 6
    """,
    "script": """
        party = ["Jessie"]
        foes = [{ new = "enemy", name = "Bandit", dice = [8, 6], damage = 4 }]
    """,
    "six-hs": """
        fleeing = false
        party = [{ name = "Dot", blessings = 3 }]
        foes = [{ new = "npc", name = "Pell", stats = { head = 4, hand = 10, heart = 8, home = 8, hurt = 6, hurry = 6 } }]
    """,  # noqa: E501
}


@pytest.mark.parametrize("key", EDGES)
def test_a_sensible_party_beats_a_random_one_by_more_than_both_intervals(key):
    edge = plan(f'game = "{key}"\n{EDGES[key]}')
    sensible, random = (interval(wins(edge, 50, at_random=it), 50) for it in (False, True))
    assert sensible[0] > random[1]


def test_a_players_bot_is_shown_no_secret():
    table, seen = demo("fast"), []
    staged = stage(planned(table, "fight"))

    def watched(prompt):
        seen.extend(each.name for each in prompt.view.characters.values())
        return decide(tactics_of(table.game), prompt)

    play_out(staged, 0, 0, None, watched)
    assert "Goon Squad" in seen and "Vampire Lord" not in seen


def test_characters_are_taken_as_they_stand_and_a_hidden_draft_can_be_the_foe():
    table = demo("fast")
    robin, lord = named(table, "Robin Hood"), named(table, "Vampire Lord")
    duel = {"carry_on": False, "party": [robin.id], "foes": [lord.id], "spend": False}
    frail = {"hit_points": 1, "abilities.combat": 0, "abilities.swift": 0}
    table.play(table.gm, "correct", subject=robin.id, values=frail)
    found = report(planned(table, "fight", **duel), 10)
    assert (found.win, found.spent) == (0, {"Hit points lost": 1, "Story tokens spent": 0})
    assert named(table, "Vampire Lord").hidden


def test_a_fight_under_way_is_carried_on_from_where_it_stands():
    table = demo("fast")
    for name in ("Goon Squad", "Young Vampire"):
        table.play(table.gm, "correct", subject=named(table, name).id, values={"hit_points": 1})
    found = report(planned(table, "fight"), 10)
    assert found.win == 1 and found.length.median <= 2
    assert found.spent["Story tokens spent"] <= 1


def test_a_fight_that_nobody_can_win_is_cut_off_and_said_to_be():
    ghosts = 'game = "fast"\nparty = ["Undead Spirit"]\nfoes = ["Undead Spirit"]'
    found = report(plan(ghosts), 2)
    assert (found.win, found.cut_off, found.length.median) == (0, 1, None)
    assert found.summary == "Neither side finishes this: every run found no end within 50 rounds."


@pytest.mark.parametrize(
    "text",
    [
        'game = "script"\nstyle = "strategized"\nparty = ["Jessie", "Finch"]\n'
        'foes = [{ new = "enemy", name = "Rat", dice = [4], health = 2, damage = 1, count = 2 }]',
        'game = "script"\nencounter = "duel"\n'
        'cast = ["Jessie", { new = "enemy", name = "Rat", dice = [4], damage = 0 }]',
        'game = "fast"\nencounter = "chase"\nshooting = true\nrunner = "Sports Car"\ncast = ['
        '{ name = "Soldier", gear = "Rifle" }, { name = "Sports Car", aboard = "Soldier" },'
        '"Goblin"]',
        'game = "fast"\nencounter = "battle"\nparty = "Light Cruiser"\nfoes = "Starfighter"',
        'game = "humanity-blessed"\nparty = ["Pip", "Bram", "Teo"]\ncap = 2',
        'game = "humanity-blessed"\nencounter = "stealth"\nparty = "Pip"\nbuttons = ""\n'
        'terms = { when_made = "story" }',
        'game = "humanity-blessed"\nencounter = "discovery"\nparty = ["Pip", "Bram"]\nfinds = 1',
    ],
)
def test_a_far_stronger_party_wins(text):
    assert report(plan(text), 5).win == 1


@pytest.mark.parametrize("kind", ["basic", "race", "simultaneous"])
def test_a_far_weaker_party_loses_an_endeavor(kind):
    text = f"""
    game = "humanity-blessed"
    encounter = "{kind}"
    party = [{{ new = "monstrosity", name = "Mite", cap = 2 }}]
    foes = [{{ new = "npc", name = "Giant", usual_die = 10, count = 2 }}]
    """
    assert report(plan(text), 5).win == 0


def test_a_party_told_not_to_spend_keeps_its_blessings():
    spending = example("humanity-blessed")
    keeping = spending._replace(answers=f'{spending.answers[:-1]}, "spend": false}}')
    assert report(spending, 2).spent["Blessing Dice spent"] > 0
    assert report(keeping, 2).spent["Blessing Dice spent"] == 0


def test_a_run_depends_only_on_its_seed_and_number():
    brawl = plan(BRAWL)
    runs = play_batch(brawl, 5, range(12), None)
    assert play_batch(brawl, 5, range(6, 12), None) == runs[6:]
    assert play_batch(brawl, 6, range(12), None) != runs


def test_runs_stop_at_a_deadline():
    assert play_batch(plan(BRAWL), 0, range(5), 1.0) == []


def test_a_game_with_no_tactics_has_no_encounters():
    class Plain(Game):
        package = "tableside.probability"  # any package with no `tactics`

    assert not tactics_of(Plain()).encounters


def test_a_forecasts_obstacle_is_not_ready_before_the_top_could_spend_drive(monkeypatch):
    staged, asked = stage(example("sapphics")), []
    kind = type(tactics_of(staged.game))
    choose = kind.choose

    def noting(tactics, prompt):
        if prompt.window and prompt.window.kind == "spending":
            asked.append(list(prompt.window.passed))
        return choose(tactics, prompt)

    monkeypatch.setattr(kind, "choose", noting)
    play_out(staged, 0, 0, None)
    assert asked[0] == []
