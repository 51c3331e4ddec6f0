import pytest

rule = pytest.mark.rule


def fight(play, *abilities, ally=False, **fields):
    """Ana against Grub, whose stamina is 40 and whose button is at 13."""
    play.monster("Grub", *abilities, **fields)
    if ally:
        play.monster("Mite", cap=4)
    play.start("monstrous", "Ana", "Grub Mite" if ally else "Grub")


def grub(play, plan, face, defence=None, using=None):
    """Grub takes the Focal Action, and does not try a capture."""
    others = [play.state.name(t.who) for t in play.board.active if t.who != play.id("Grub")]
    play.declare(Grub=plan, **dict.fromkeys(others, "sit"))
    if using:
        play.use("Grub", using)
    play.throw("Grub", face)
    play.passes("Grub")
    if defence:
        play.throw("Ana", defence)


@rule("hb.monstrous-stats", "hb.monstrous-build-dice", "hb.monstrous-build-stamina")
@rule("hb.monstrous-build-buttons")
@pytest.mark.parametrize(
    ("choices", "stamina", "buttons"),
    [
        ({}, 25, [8]),
        ({"build": "squishy", "guard": 5}, 15, [3]),
        ({"build": "tanky", "guard": 2}, 40, [20]),
        ({"guard": 2}, 25, [13]),
        ({"build": "boss", "blessings": 1}, 30, [5, 10, 15]),
    ],
)
def test_the_builder_balances_stamina_and_buttons(play, choices, stamina, buttons):
    play.monster(cap=5, **choices)
    play.start("monstrous", "Ana", "Grub", faces=[3] * choices.get("blessings", 0))
    assert (play["Grub"].stamina, play.buttons("muddle")) == (stamina, buttons)
    assert len(play["Grub"].pool) == choices.get("blessings", 0)
    assert play.check("Grub", "heart", 3, 6) == (5, "Minor")
    for wrong in ({"cap": 11}, {"blessings": 21}):
        with play.refused("whole number"):
            play.monster("Mite", **wrong)


@rule("hb.endeavor.monstrous", "hb.monstrous-muddle", "hb.monstrous-muddle-count")
def test_crossing_a_button_muddles_its_owner_for_the_next_round(play):
    fight(play)
    play.place(Ana=10)
    play.declare(Ana="head", Grub="head")
    play.bid(Ana=4, Grub=3)
    assert (play.buttons("muddle"), play.token("Grub").muddles) == ([], 1)
    play.in_round("Grub", "carry_on", [5])
    assert play.result[0] == 5
    play.alone("Grub", "head", 5)
    assert play.at("Grub") == [5] and not play.has("Grub", "muddled")


@rule("hb.monstrous-muddle-limit", "hb.ability.ambidexterity")
@pytest.mark.parametrize(("abilities", "left"), [((), [1, 2, 5]), (("ambidexterity",), [1, 5])])
def test_one_button_a_round_or_two_for_the_ambidextrous(play, abilities, left):
    play.give("Ana", *abilities)
    fight(play)
    play.run("place_button", button=play.board.buttons[0].id, position=5)
    for position in (1, 2, 3):
        play.run("add_button", kind="muddle", position=position)
    play.alone("Ana", "head", 4)
    for _ in range(1 + len(abilities)):
        play.answer(button=play.board.buttons[-1].id)
    assert play.buttons("muddle") == left and play.step == "acting"


@rule("hb.monstrous.capture", "hb.monstrous.unrelenting", "hb.monstrous-capture-return")
def test_the_worked_case_of_a_capture(play):
    play.monster("Grub", "unrelenting", build="squishy")
    play.give("Ana", hurry=6)
    play.start("monstrous", "Ana Bo Cy", "Grub")
    play.place(Grub=3, Ana=5, Bo=12, Cy=9)
    play.token("Grub").muddles = 2
    play.alone("Grub", "hurt > Bo", 7)
    play.use("Grub", "capture", spaces=8, prey=play.id("Ana"))
    play.throw("Ana", 6)
    assert play.token("Ana").out and play.at("Grub Bo") == [4, 12] and play.window is None
    play.idle()
    assert (play.waiting_for, play.roll.target) == (["Ana"], 8)
    play.throw("Ana", 1, 1, 6)
    assert play.at("Ana") == [5] and play.step == "overcoming"


@rule("hb.monstrous-stamina", "hb.monstrous-xp", "hb.monstrous-xp-record", "hb.monstrous-spoils")
def test_each_monstrosity_is_paid_for_in_spaces_and_a_new_xp_record_in_blessings(play):
    play.correct(None, xp_record=3)
    play.monster(cap=2, xp_halves=4)
    play.monster("Mite", cap=3, xp_halves=1)
    play.start("monstrous", "Ana Bo", "Grub Mite")
    play.place(Ana=20, Bo=6)
    play.idle()
    play.answer(which=play.id("Grub"), **{play.id("Ana"): 9})
    assert play.at("Ana Bo") == [11, 5]
    play.answer()
    assert play.board.result == "Every Monstrosity is overcome." and play["Grub"].retired
    assert play.upshots == ["Every Monstrosity is overcome."]
    assert (play.state.xp_record, play.board.spoils) == (6, 3)
    play.run("share_spoils", [2, 3, 4])
    assert (play["Ana"].pool, play["Bo"].pool) == ([2, 3], [4]) and play.can("Bo", "seek")


@rule("hb.monstrous.resistance", "hb.monstrous.immunity")
def test_resistance_and_immunity_ward_off_a_stat_or_a_tag_and_nothing_else(play):
    play.open_sheets()
    play.monster("Grub", "resistance", "immunity", x={"resistance": "hurt", "immunity": "Fire"})
    assert play.contest("Ana", "Grub", "hurt", [4], [2, 2])[1] == 4
    assert play.contest("Ana", "Grub", "head", [4], [2]) == (4, 2, "Minor")
    assert play.contest("Ana", "Grub", "head", [4], [2], tags=["x:fire"])[2] == "loses, Very Minor"


@rule("hb.monstrous.revenge")
def test_revenge_strikes_at_once_and_the_focal_action_still_resolves(play):
    fight(play, "revenge")
    play.place(Ana=10)
    play.alone("Ana", "head", 4)
    play.use("Grub", "revenge")
    play.bid(Grub=6, Ana=2)
    assert play.at("Ana Grub") == [16, 3] and play.window is None
    play.alone("Ana", "head", 4)
    assert play.step == "acting"


@rule("hb.monstrous.shield", "hb.monstrous.mirror", "hb.monstrous.fervor", "hb.monstrous.empower")
@pytest.mark.parametrize(
    ("ability", "stat", "has"),
    [
        ("shield:hurt", "home", lambda p: "resistance:hurt" in p.abilities),
        ("mirror:hurt", "home", lambda p: "immunity:hurt" in p.abilities),
        ("fervor", "heart", lambda p: "revenge" in p.abilities),
        ("empower", "home", lambda p: bool(p.condition("empowered"))),
    ],
)
def test_a_success_shields_its_side_for_a_round_a_space(play, ability, stat, has):
    fight(play, ability.partition(":")[0], ally=True)
    grub(play, "head", 5)
    assert play.step == "acting"
    play.end_round()
    grub(play, stat, 5)
    play.use("Grub", ability)
    assert not has(play["Ana"]) and play["Grub"].abilities[ability].spent
    assert play.state.die(play.id("Mite"), "head").top == 4 + (ability == "empower")
    play.end_round()
    for _ in range(2):
        assert has(play["Grub"]) and has(play["Mite"])
        play.idle()
    assert not has(play["Mite"])


@rule("hb.monstrous.flatten")
def test_flatten_pushes_back_after_a_hand_contest_only(play):
    fight(play, "flatten")
    play.place(Ana=9)
    grub(play, "head > Ana", 6, 2)
    assert play.window is None
    grub(play, "hand > Ana", 6, 2)
    play.use("Grub", "flatten")
    assert play.at("Ana") == [6]


@rule("hb.monstrous.clarity", "hb.monstrous.inspire")
def test_clarity_moves_allies_buttons_and_inspire_lifts_an_allys_next_bid(play):
    fight(play, "clarity", "inspire", ally=True)
    grub(play, "home", 5)
    assert not play.can_use("Grub", "inspire")
    play.use("Grub", "clarity")
    assert play.buttons("muddle") == [9, 13]
    play.end_round()
    grub(play, "hurry", 5)
    play.use("Grub", "inspire")
    play.end_round()
    play.alone("Mite", "head", 3)
    assert play.at("Mite") == [5]


def test_clarity_is_not_offered_without_an_allys_button_to_move(play):
    fight(play, "clarity", "empower")
    grub(play, "home", 5)
    assert play.can_use("Grub", "empower")
    assert not play.can_use("Grub", "clarity")


def test_flatten_is_not_offered_against_someone_at_the_start(play):
    fight(play, "flatten")
    grub(play, "hand > Ana", 6, 2)
    assert play.at("Grub") > play.at("Ana") == [0]
    assert not play.can_use("Grub", "flatten")


@rule("hb.monstrous.debilitate")
@pytest.mark.parametrize(("defence", "total"), [(2, 3), (4, 4)])
def test_debilitate_needs_a_win_and_is_spent_regardless(play, defence, total):
    fight(play, "debilitate", x={"debilitate": "hand"})
    grub(play, "hand > Ana", 3, defence, using="debilitate:hand")
    assert play["Grub"].abilities["debilitate:hand"].spent
    assert play.check("Ana", "hand", 3, 4)[0] == total
    play.idle()
    assert play.check("Ana", "hand", 3, 4)[0] == 4


@rule("hb.monstrous.curse")
def test_a_curse_forces_one_reroll_and_leaves_the_pool_alone(play):
    fight(play, "curse")
    play.give("Ana", pool=[3])
    play.prefers("Ana", react="never")
    grub(play, "head > Ana", 8, 2, using="curse")
    play.finish()
    assert play["Ana"].worths == [3]
    play.check("Ana", "hand", 2, 4)
    play.run("force_reroll", [2], roll=play.roll.id, who=play.id("Ana"), cause="hexed")
    assert play.result[0] == 2 and play.check("Ana", "hand", 2, 4) and play.roll is None


@rule("hb.monstrous.propel")
def test_propel_trades_bids_with_a_lower_ally(play):
    fight(play, "propel", ally=True)
    play.declare(Grub="head", Mite="head", Ana="sit")
    play.bid(Grub=7, Mite=2)
    play.use("Grub", "propel")
    assert play.at("Grub Mite") == [0, 7]


def test_propel_is_not_offered_to_the_lower_bid_and_the_unmuddled_do_not_creep(play):
    fight(play, "propel", "unrelenting", ally=True)
    play.declare(Grub="head", Mite="head", Ana="sit")
    play.bid(Grub=2, Mite=3)
    assert play.step == "occasion"
    play.end_round()
    assert play.at("Grub") == [0] and not play.board.in_round


@rule("hb.monstrous.spark-rush", "hb.ruling.spark-rush")
def test_a_spark_rush_is_free_unless_the_house_rule_says_otherwise(play):
    fight(play, "spark-rush", x={"spark-rush": "5"})
    grub(play, "head", 5, using="spark-rush:5")
    play.end_round()
    play.call("Grub", "head", 8)
    play.spark("Grub", "head head", 6, 4)
    assert play.result[0] == 9
    play.switch_on("rush-costs")
    play.call("Grub", "head", 8)
    assert not play.can("Grub", "spark")
    form = {"move": "add_monstrosity", "abilities": ["spark-rush"], "x": {"spark-rush": "7"}}
    assert "No Blessing Die" in play.table.offers(play.gm).preview(form).offer.warning


@rule("hb.monstrous.merciless")
def test_the_merciless_gain_a_blessing_a_round_for_each_muddle(play):
    fight(play, "merciless")
    play.idle()
    play.place(Ana=10)
    play.alone("Ana", "head", 4)
    play.end_round(5)
    play.idle(2)
    assert play["Grub"].pool == [2, 5]


@rule("hb.monstrous-own-ability")
def test_the_gm_writes_an_ability_of_their_own(play):
    fight(play)
    play.run("grant_ability", who=play.id("Grub"), name="Wail", text="Glass breaks", recharge=2)
    play.use("Grub", "homebrew:wail", what="The windows go")
    assert "Grub uses Wail: The windows go." in play.story()
    assert not play.can_use("Grub", "homebrew:wail")
