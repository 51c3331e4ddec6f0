import pytest

rule = pytest.mark.rule


@rule("hb.contest", "hb.outcome-contest")
def test_the_attacker_must_get_more_and_the_margin_sets_the_size(table):
    table.give("Bo", heart=6)
    table.attack("Ana", "Bo", "heart")
    table.throw("Ana", 4)
    assert table.throw("Bo", 4).thrown == [(6, 4)]
    assert table.result == (4, 4, "loses, Very Minor")
    edges = {1: "Very Minor", 2: "Minor", 3: "Minor", 4: "Medium", 5: "Medium", 6: "Major"}
    edges |= {7: "Major", 8: "Very Major", 9: "Very Major", 10: "Maximum"}
    for margin, size in edges.items():
        assert table.contest("Ana", "Bo", "heart", [*[1] * margin, 2], [2])[2] == size


@rule("hb.contest-violent", "hb.stat.hurt", "hb.contest-continued", "hb.violence-narration")
def test_hurt_is_met_with_hurry_and_then_with_anything(table):
    table.give("Bo", hurry=6, heart=10)
    table.attack("Ana", "Bo", "hurt", intent="the key")
    table.throw("Ana", 4)
    assert not table.offer("Bo", "throw").asks
    assert table.throw("Bo", 2).thrown == [(6, 2)]
    assert table.harms() == [("Bo", "Minor")] and "The key. " in table.story()
    table.attack("Ana", "Bo", "hurt")
    table.throw("Ana", 4)
    assert table.throw("Bo", 9, stat="heart").thrown == [(10, 9)]
    table.new_scene()
    table.attack("Ana", "Bo", "hurt")
    table.throw("Ana", 4)
    assert not table.offer("Bo", "throw").asks


@rule("hb.contest-defender-spark", "hb.ruling.defender-spark")
def test_a_defender_may_spark_and_by_house_rule_only_against_a_spark(table):
    table.give("Ana", head=6, hand=6, pool=[3, 3])
    table.give("Bo", pool=[2, 2])
    table.attack("Ana", "Bo", "head")
    table.throw("Ana", 4)
    assert table.can("Bo", "spark")
    table.switch_on("spark-for-spark")
    assert not table.can("Bo", "spark")
    table.run("call_off", roll=table.roll.id)
    table.attack("Ana", "Bo", "head")
    table.spark("Ana", "head hand", 2, 3)
    assert list(table.options("Bo", "throw", "stat", roll=table.roll.id)) == ["head", "hand"]
    table.spark("Bo", "hand home", 4, 4)
    assert (table.result, table["Bo"].pool) == ((5, 8, "loses, Minor"), [])


@rule("hb.complex-attack")
def test_a_complex_attack_must_beat_the_target_too(table):
    table.give("Ana", hand=10)
    for face, result in ((8, "loses, Very Minor"), (10, "Minor")):
        table.attack("Ana", "Bo", "hand")
        table.run("set_floor", roll=table.roll.id, target=8)
        table.throw("Ana", face)
        table.throw("Bo", 3)
        assert table.result[2] == result


@rule("hb.group-no-forced-defence", "hb.group-as-one")
def test_defenders_group_by_their_own_choice_and_share_the_harm(table):
    table.attack("Ana", "Bo", "hurt")
    with table.refused("Nobody of yours"):
        table.play(
            table.seat("Ana"), "join", roll=table.roll.id, defending=True, who=table.id("Cy")
        )
    table.join("Cy", defending=True)
    for name, face in (("Ana", 4), ("Bo", 2), ("Cy", 3)):
        table.throw(name, face)
    assert table.harms() == [("Bo", "Very Minor"), ("Cy", "Very Minor")]


def test_aid_goes_to_whichever_side_falls_behind(table):
    table.give("Ana", "tactful-speech")
    table.give("Bo", "survival-instinct")
    assert table.contest("Ana", "Bo", "hurry", [3], [3, 2, 2], tags=["persuading"])[:2] == (5, 5)


@rule("hb.contest-effects", "hb.wounds")
@pytest.mark.parametrize(
    ("bumps", "wounds"),
    [(2, ["ache"]), (4, ["ache", "pain"]), (6, ["weakness", "vulnerability"])],
)
def test_the_size_of_an_injury_suggests_its_wound(table, bumps, wounds):
    table.contest("Vex", "Ana", "hurt", [*[1] * bumps, 2], [2])
    offer = table.offers(table.gm, "decide")[0]
    assert [option.value for option in offer.asks[-1].options] == [*wounds, ""]
    table.decide("injury", effect=wounds[-1], stats=["hand"], note="a split knuckle")
    assert table["Ana"].condition(wounds[-1], "hand").note == "a split knuckle"


@rule("hb.ability.armored-skin", "hb.condition.disarmed", "hb.ability.fearless-resolve")
@rule("hb.ability.blessed-thorns", "hb.violence-mitigate")
def test_the_worked_case_of_violence(table):
    table.give("Vex", hurt=10)
    table.inflict("Vex", "disarmed")
    table.give("Ana", "armored-skin", "fearless-resolve", "blessed-thorns")
    assert table.contest("Vex", "Ana", "hurt", [1, 1, 1, 1, 10], [2, 3]) == (14, 4, "Very Major")
    table.use("Ana", "fearless-resolve", 4)
    table.use("Ana", "blessed-thorns")
    assert table.harms() == [("Ana", "Major"), ("Vex", "Medium")] and table["Ana"].pool == [4]
    table.give("Ana", pool=[])
    wound = table.state.fallout[0].id
    assert table.offers(table.seat("Bo"), "mitigate")[0].label == "Tend Ana: Home 18"
    for name, total, size in (("Bo", 17, "Major"), ("Cy", 18, "Medium")):
        table.act(name, "mitigate", fallout=wound)
        table.throw(name, *[1] * (total - 2), 2)
        assert table.harms()[0] == ("Ana", size)


@rule("hb.violence-coup-de-grace")
def test_a_hurt_check_of_eight_before_treatment_allows_a_finishing_blow(table):
    table.give("Vex", hurt=10)
    table.contest("Vex", "Ana", "hurt", [5], [2])
    assert not table.offers(table.gm, "coup_de_grace")
    table.contest("Vex", "Bo", "hurt", [9], [2])
    table.run("coup_de_grace", **table.offers(table.gm, "coup_de_grace")[0].subject)
    table.throw("Vex", 8)
    assert "may deal Bo a coup de grâce" in table.story()
    assert not table.offers(table.seat("Cy"), "mitigate")
