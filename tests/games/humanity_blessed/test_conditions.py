import pytest

rule = pytest.mark.rule


@rule("hb.condition.ache", "hb.condition.pain", "hb.condition.uncool", "hb.spark-inherits")
@rule("hb.ruling.ache-spark")
@pytest.mark.parametrize(("switched", "total"), [(False, 14), (True, 15)])
def test_a_spark_inherits_the_wounds_of_both_its_stats(table, switched, total):
    table.give("Ana", head=6, hand=6, pool=[2, 2])
    for kind, stat in (("ache", "head"), ("pain", "hand"), ("uncool", None)):
        table.inflict("Ana", kind, stat)
    if switched:
        table.switch_on("ache-one-die")
    table.call("Ana", "head", 3)
    table.spark("Ana", "head hand", 6, 1, 6, 6)
    assert table.result[0] == total


@rule("hb.condition.ache", "hb.condition.pain")
def test_an_ache_ends_with_the_scene_and_a_pain_with_rest_and_both_are_previewed(table):
    table.inflict("Ana", "ache", "head")
    table.inflict("Ana", "pain", "hand")
    assert [table.check("Ana", stat, 3, 4)[0] for stat in ("head", "hand", "home")] == [3, 3, 4]
    assert table.offers(table.gm, "end_scene")[0].hint == "Ana’s Ache (Head) ends."
    table.new_scene()
    assert (table.has("Ana", "ache"), table.has("Ana", "pain")) == (False, True)
    assert table.offers(table.gm, "rest")[0].hint == "Ana’s Pain (Hand) ends."
    table.run("rest")
    assert table["Ana"].conditions == []


@rule("hb.condition.weakness")
def test_a_weakness_bars_help_and_aid_until_it_is_treated(table):
    table.give("Ana", "survival-instinct")
    table.give("Bo", pool=[1, 2])
    table.inflict("Ana", "weakness", "hurry")
    assert table.check("Ana", "hurry", 12, 3) == (3, "fails") and table.roll is None
    table.play(table.seat("Cy"), "treat", who=table.id("Ana"), condition="weakness:hurry")
    table.set_target(4)
    table.throw("Cy", 4)
    assert table["Ana"].conditions == []


@rule("hb.condition.vulnerability")
def test_a_watching_opponent_forces_one_reroll_of_a_vulnerable_stat(table):
    table.inflict("Ana", "vulnerability", "head")
    assert table.check("Ana", "hand", 3, 4) and table.roll is None
    table.attack("Ana", "Bo", "head")
    table.throw("Ana", 4)
    assert table.waiting_for == ["Bo"]
    fields = {"roll": table.roll.id, "who": table.id("Ana"), "cause": "vulnerability"}
    table.play(table.seat("Bo"), "force_reroll", [2], **fields)
    table.throw("Bo", 3)
    assert table.result[:2] == (2, 3)


@rule("hb.condition.surprised")
def test_surprise_stops_one_roll_from_bumping_or_sparking(table):
    table.give("Ana", pool=[2, 2])
    table.inflict("Ana", "surprised")
    table.call("Ana", "hurry", 4)
    assert not table.can("Ana", "spark")
    table.throw("Ana", 1)
    table.help("Ana", 2, 1)
    assert table.result == (2, "fails")
    assert table.check("Ana", "hurry", 4, 1, 3) == (4, "Minor")


@rule("hb.condition.distracted")
def test_the_distracted_do_not_bump_until_the_cause_goes(table):
    table.inflict("Ana", "distracted")
    assert [table.check("Ana", "head", 3, 1)[0] for _ in range(2)] == [1, 1]
    assert not table.can("Ana", "lift")
    table.run("lift", who=table.id("Ana"), condition="distracted:")
    assert table.check("Ana", "head", 3, 1, 2)[0] == 3


@rule("hb.uncool-suggestion", "hb.uncool-recovery", "hb.condition.uncool")
def test_a_bad_miss_suggests_uncool_which_has_one_check_in_each_later_scene(table):
    table.check("Ana", "head", 8, 4)
    assert table.state.fallout == []
    table.check("Ana", "head", 8, 3)
    table.decide("uncool", effect="uncool")
    for face in (4, 4):
        assert not table.can("Ana", "regain_cool")
        table.new_scene()
        table.act("Ana", "regain_cool", stat="heart")
        table.set_target(4 if table.state.scenes_opened == 2 else 3)
        table.throw("Ana", face)
        assert table.result[0] == 3
    assert not table.has("Ana", "uncool")


@rule("hb.condition.agreeable")
def test_the_agreeable_lose_their_top_face_against_one_person_until_harmed(table):
    table.inflict("Ana", "agreeable", table.id("Vex"))
    assert table.contest("Vex", "Ana", "heart", [4], [4])[1] == 3
    assert table.contest("Bo", "Ana", "heart", [4], [4])[1] == 4
    assert table.contest("Ana", "Vex", "heart", [4], [4])[0] == 4
    assert table.contest("Vex", "Ana", "hurt", [4], [4])[1] == 4
    assert not table.has("Ana", "agreeable")


@rule("hb.condition.famous")
def test_fame_works_once_a_session_on_each_lesser_name_and_never_while_uncool(table):
    def could_awe(name):
        table.attack("Ana", name, "heart")
        able = table.can("Ana", "exert_fame")
        table.run("call_off", roll=table.roll.id)
        return able

    table.inflict("Ana", "famous", level=2)
    table.inflict("Cy", "famous", level=2)
    table.attack("Ana", "Bo", "heart")
    table.on_roll("Ana", "exert_fame")
    table.throw("Ana", 2, 4)
    table.throw("Bo", 3)
    assert table.result[:2] == (4, 3)
    assert [could_awe(name) for name in ("Bo", "Cy", "Vex")] == [False, False, True]
    table.next_session()
    assert could_awe("Bo")
    table.inflict("Ana", "uncool")
    assert not could_awe("Bo")


@rule("hb.condition.taxed")
def test_the_taxed_cannot_spark_until_they_pay(table):
    table.give("Ana", pool=[1, 2, 5, 5])
    table.inflict("Ana", "taxed")
    table.call("Ana", "head", 8)
    assert not table.can("Ana", "spark")
    table.act("Ana", "lift", condition="taxed:")
    assert table.can("Ana", "spark") and table["Ana"].pool == [5, 5]


@rule("hb.condition.disarmed")
def test_the_disarmed_can_still_go_too_far_with_words_and_can_rearm(table):
    table.inflict("Ana", "disarmed")
    huge = [*[1] * 10, 2]
    assert table.contest("Ana", "Vex", "heart", huge, [2])[2] == "Maximum"
    table.act("Ana", "lift", condition="disarmed:")
    assert table.contest("Ana", "Vex", "hurt", huge, [2])[2] == "Maximum"
