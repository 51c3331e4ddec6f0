from fractions import Fraction

import pytest

from tableside.games.humanity_blessed.rules.roll import recipes

rule = pytest.mark.rule


def targets(table, **fields):
    payload = {"move": "call_check", "people": [table.id("Ana")], **fields}
    offer = table.table.offers(table.gm).preview(payload).offer
    return {option.value: option for option in offer.asks[-1].options}, offer


@rule("hb.check", "hb.bump", "hb.bump-flavor")
def test_a_one_is_thrown_again_and_meeting_the_target_succeeds(table):
    table.give("Ana", head=6)
    assert table.check("Ana", "head", 6, 1, 1, 4) == (6, "Minor")
    assert "on grit" in table.state.last_roll.outcome
    assert table.check("Ana", "head", 6, 5) == (5, "fails")
    table.check("Ana", "head", 6, 6)
    assert "on skill" in table.state.last_roll.outcome


@rule("hb.outcome-check")
def test_the_total_sets_a_checks_size(table):
    edges = {3: "Very Minor", 4: "Minor", 7: "Minor", 8: "Medium", 11: "Medium", 12: "Major"}
    edges |= {15: "Major", 16: "Very Major", 19: "Very Major", 20: "Maximum"}
    for total, size in edges.items():
        assert table.check("Ana", "head", 3, *[1] * (total - 2), 2) == (total, size)


@rule("hb.check-targets", "hb.check-surprise-discount")
def test_the_gm_sees_the_chance_beside_every_target(table):
    options, _ = targets(table)
    assert list(options) == [3, 4, 8, 12, 16, 20]
    assert (options[4].hint, options[8].hint) == ("43.8%", "0.17%")
    assert list(targets(table, discount=2)[0]) == [1, 2, 6, 10, 14, 18]


@rule("hb.magic-targets", "hb.magic-strain")
def test_magic_takes_its_target_from_the_largest_likeness_and_its_strains(table):
    table.run(
        "write_school",
        school="",
        name="Fire",
        examples={"1": "A candle", "3": "A bonfire", "5": "A sun"},
    )
    cells = ["1 Fire", "3 Fire"]
    assert next(iter(targets(table, magic=cells)[0].values())).label == "Major magic 12"
    strained = targets(table, magic=cells, strains=["reach", "untrained"])[0]
    assert next(iter(strained.values())).label == "Maximum magic 20"
    assert "quest" in targets(table, magic=["5 Fire"], strains=["forbidden"])[1].warning


@rule("hb.history-overlap")
def test_the_gm_may_leave_history_or_another_stat_to_the_player(table):
    table.give("Ana", history=8)
    table.call("Ana", "head", 8, or_history=True)
    assert list(table.options("Ana", "throw", "stat", roll=table.roll.id)) == ["head", "history"]
    assert table.throw("Ana", 8, stat="history").thrown == [(8, 8)]


@rule("hb.history-auto", "hb.history-auto-cost")
@pytest.mark.parametrize(
    ("die", "reach", "size"),
    [(4, 4, "Very Minor"), (6, 8, "Minor"), (8, 12, "Medium"), (10, 16, "Major")],
)
def test_history_passes_without_a_roll_one_rank_down_and_takes_no_help(table, die, reach, size):
    table.give("Ana", history=die, pool=[3])
    table.prefers("Ana", react="always")
    for target, fields in ((reach + 1, {}), (reach, {"must_roll": True})):
        table.call("Ana", "history", target, **fields)
        assert not table.can("Ana", "succeed_by_history")
        table.run("call_off", roll=table.roll.id)
    table.call("Ana", "history", reach)
    table.on_roll("Ana", "succeed_by_history")
    assert (table.roll, table.result) == (None, (reach, size))


@rule("hb.spark", "hb.balanced", "hb.bump-group")
def test_a_matched_pair_sparks_two_balanced_stats_as_a_group(table):
    table.give("Ana", head=6, hand=6, pool=[2, 3])
    table.call("Ana", "head", 12)
    assert not table.can("Ana", "spark")
    table.give("Ana", pool=[3, 3])
    assert list(table.options("Ana", "spark", "stats", roll=table.roll.id)) == ["head hand"]
    table.spark("Ana", "head hand", 1, 4, 3, 1, 2, 5)
    assert (table.result, table["Ana"].pool) == ((16, "Very Major"), [])


@rule("hb.spark-late")
def test_a_first_one_pauses_for_a_spark_with_the_odds_of_both_choices(table):
    table.give("Ana", head=6, hand=6, pool=[4, 4, 2])
    table.call("Ana", "head", 12)
    table.throw("Ana", 1)
    offers = table.table.offers(table.seat("Ana"))
    alone, sparked = (offers.odds(table.offer("Ana", m).payload) for m in ("throw", "spark"))
    assert alone["Success"] < Fraction(1, 1000) and sparked["Success"] > Fraction(2, 3)
    table.spark("Ana", "head hand", 5, 3, 4)
    assert (table.result, table["Ana"].pool) == ((13, "Major"), [2])


@rule("hb.spark-late")
def test_a_lone_face_that_falls_short_can_spark_until_something_is_added(table):
    table.give("Ana", "survival-instinct", pool=[4, 4])
    table.check("Ana", "hurry", 6, 3)
    assert table.can("Ana", "take_aid")
    table.spark("Ana", "hurry head", 4)
    assert table.result == (7, "Minor")
    table.give("Ana", pool=[4, 4])
    table.check("Ana", "hurry", 8, 3)
    table.on_roll("Ana", "take_aid", [2])
    assert not table.can("Ana", "spark")


def test_a_first_one_does_not_pause_when_no_spark_is_affordable(table):
    assert table.check("Ana", "head", 3, 1, 2) == (3, "Very Minor")


@rule("hb.help", "hb.help-table", "hb.capped-dice", "hb.bump-separate", "hb.group-lead")
def test_each_giver_helps_once_with_a_capped_die_that_bumps_alone(table):
    table.give("Ana", pool=[2])
    table.give("Bo", pool=[1, 2, 3, 4, 5, 6])
    table.give("Cy", pool=[1, 2])
    table.check("Ana", "head", 14, 3)
    assert table.waiting_for == ["Ana", "Bo", "Cy"]
    table.help("Ana", 1)
    table.help("Bo", 5, 6)
    assert table.result == (9, "fails") and not table.can("Bo", "help")
    table.help("Cy", 2, 1, 1, 4)
    assert (table.roll, table.result, table["Bo"].pool) == (None, (13, "fails"), [6])


@rule("hb.help-value-hint", "hb.help-table")
def test_each_way_to_help_shows_its_chance_of_turning_the_result(table):
    table.give("Bo", pool=[6] * 12)
    table.give("Cy", pool=[2, 3])
    table.check("Ana", "head", 6, 3)
    ways = table.options("Bo", "help", "dice", roll=table.roll.id, defending=False)
    assert list(ways) == list(range(1, 11))
    assert ways[1].hint.startswith("By itself, it is not enough to succeed.")
    assert [ways[n].hint.split("→ ")[1].split(".")[0] for n in (2, 3)] == ["25%", "75%"]
    assert ways[2].label == "Add a die that averages 2.3 (dc2)"
    assert "averages 3.0 (dc3)" in ways[3].label and "averages 3.3 (dc4)" in ways[4].label
    assert "Two friends" in table.offer("Bo", "help").hint
    table.help("Cy", 1)
    assert table.offer("Bo", "help").hint == ""  # nobody is left to share it with


@rule("hb.help-eligibility")
def test_only_those_near_and_free_are_asked_to_help(table):
    table.give("Bo", pool=[2])
    table.give("Cy", pool=[2])
    table.new_scene(present=["Ana", "Bo"])
    table.call("Bo", "hand", 4)
    table.call("Ana", "head", 4)
    table.throw("Ana", 3)
    assert table.state.last_roll.attack.lead == table.id("Ana")


def test_nobody_is_asked_to_help_a_roll_that_is_far_out_of_reach(table):
    table.give("Bo", pool=[2, 3])
    assert table.check("Ana", "head", 8, 2) and table.roll is None


def test_a_success_waits_only_for_those_who_ask_to_enlarge_it(table):
    table.give("Bo", pool=[2, 2])
    assert table.check("Ana", "head", 3, 3) and table.roll is None
    table.prefers("Bo", react="always")
    table.check("Ana", "head", 3, 3)
    table.help("Bo", 1)
    assert table.result == (4, "Minor")


@rule("hb.ruling.help-timing")
def test_help_comes_after_the_dice_unless_the_house_rule_puts_it_before(table):
    table.give("Bo", pool=[2, 3, 4])
    table.call("Ana", "head", 8)
    assert not table.can("Bo", "help")
    table.switch_on("help-first")
    table.help("Bo", 2)
    table.throw("Ana", 3, 4)
    assert (table.roll, table.result) == (None, (5, "fails"))


@rule("hb.aid", "hb.aid-once", "hb.ability.concerted-effort")
def test_one_aid_comes_first_and_help_follows(table):
    table.give("Ana", "survival-instinct", "careful-practice")
    table.give("Bo", "concerted-effort", pool=[1, 2])
    table.give("Cy", pool=[1, 2])
    assert table.check("Ana", "hurry", 12, 3, 1, 3, tags=["dangerous"]) == (6, "fails")
    assert not table.can("Ana", "take_aid")
    table.help("Bo", 2, 4)
    table.help("Cy", 2, 3)
    assert table.result == (12, "Major")


@rule("hb.overcharge", "hb.aid-once", "hb.spark-inherits")
def test_a_failing_spark_may_take_overcharge_in_place_of_other_aid(table):
    table.give("Ana", "survival-instinct", heart=6, hurry=6, pool=[2, 2])
    table.run("end_session")
    table.act("Ana", "upgrade_lifestyle", lifestyle="blossomed")
    table.run("start_session")
    table.next_session()
    table.prefers("Ana", aid="ask")
    table.call("Ana", "heart", 8)
    table.spark("Ana", "heart hurry", 2, 3)
    aids = table.options("Ana", "take_aid", "source", roll=table.roll.id)
    assert [each.label for each in aids.values()] == ["Overcharge +dc6", "Survival Instinct +dc2"]
    table.on_roll("Ana", "take_aid", [1, 4], source=next(iter(aids)))
    assert (table.roll, table.result) == (None, (10, "Medium"))
    assert table.check("Ana", "heart", 8, 2) == (2, "fails")


@rule("hb.group-median", "hb.group-roll-or-help", "hb.group-as-one")
def test_a_group_takes_its_median_shares_one_aid_and_is_helped_by_others_only(table):
    table.give("Bo", "survival-instinct", pool=[2])
    table.give("Cy", pool=[2])
    table.call("Ana", "hurry", 7)
    table.join("Bo")
    table.throw("Ana", 4)
    table.throw("Bo", 2, 2)
    assert table.result == (6, "fails") and table.waiting_for == ["Cy"]
    table.help("Cy", 1)
    assert table.result == (7, "Minor")
    table.call("Ana Cy Vex", "head", 3, together=True)
    for name, face in (("Ana", 4), ("Cy", 2), ("Vex", 3)):
        table.throw(name, face)
    assert table.result == (3, "Very Minor")


@rule("hb.stats-bump-mean", "hb.stats-spark-mean")
def test_the_means_of_the_dice_that_the_table_throws(table):
    def mean(*stats):
        roller = table.roll.attack.rollers[0].model_copy(update={"stats": list(stats)})
        return recipes.recipe(table.state, table.roll, roller).dice.distribution().mean

    table.give("Ana", "advanced-training", head=8, hand=6, home=6)
    table.call("Ana", "head", 8)
    assert (mean("head"), mean("hand", "home")) == (Fraction(37, 7), Fraction(252, 25))
    helps = [recipes.bonus_dice(table.state, table.roll.attack, cap) for cap in (2, 4)]
    assert [each.distribution().mean for each in helps] == [Fraction(7, 3), Fraction(10, 3)]
