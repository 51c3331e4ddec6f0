"""Rules at their exact edges."""


def test_a_drought_stops_the_supply_for_the_session(table):
    table.run("set_awards", awards=[], supply=1, drought=True)
    table.next_session()
    assert table["Ana"].pool == []


def test_haze_grows_to_dc10_and_no_further(table):
    table.run("add_stat", stat="haze")
    table.correct("Ana", haze=9)
    for _ in range(2):
        table.check("Ana", "head", 4, 2, tags=["darkness"])
        assert table["Ana"].haze == 10


def test_it_is_too_late_to_spark_once_a_die_has_bumped(table):
    table.give("Ana", pool=[2, 2])
    table.check("Ana", "head", 6, 1)
    table.throw("Ana", 3)
    assert table.waiting_for == ["Ana"] and not table.can("Ana", "spark")


def test_a_medium_injury_is_not_grave(table):
    table.give("Ana", hurt=8)
    assert table.contest("Ana", "Vex", "hurt", [7], [2]) == (7, 2, "Medium")
    assert not table.offers(table.gm, "coup_de_grace")
    table.run("dismiss_fallout")
    table.new_scene()
    assert table.contest("Ana", "Vex", "hurt", [8], [2]) == (8, 2, "Major")
    assert table.offers(table.gm, "coup_de_grace")


def test_spaces_that_equal_its_stamina_overcome_a_monstrosity(play):
    play.monster(cap=2)
    play.start("monstrous", "Ana", "Grub")
    play.place(Ana=9)
    play.idle()
    assert play.step is None
    play.place(Ana=10)
    play.idle()
    assert play.step == "overcoming"


def test_a_roll_that_equals_a_glimmers_space_finds_it(play):
    play.start("basic", "Ana")
    play.run("add_button", kind="glimmer", position=4, label="Items")
    play.alone("Ana", "head", 4)
    play.answer(button=play.board.buttons[0].id)
    assert play.token("Ana").finds == ["a locked box at 4"]


def test_inspire_gives_three_at_most(play):
    play.monster("Grub", "inspire", cap=10)
    play.start("basic", "Ana", "Grub Vex", goal=0)
    play.alone("Grub", "hurry", 1, 1, 10)
    play.run("close", window=play.state.step.id)  # no capture
    play.use("Grub", "inspire", ally=play.id("Vex"))
    assert play.at("Grub") == [12 + 5] and play["Vex"].condition("inspired").level == 3
