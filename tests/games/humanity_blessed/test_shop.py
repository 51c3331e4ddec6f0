import pytest

rule = pytest.mark.rule


@pytest.fixture
def shop(table):
    table.run("end_session")
    return table


def next_shop(table):
    table.run("start_session")
    table.run("end_session")


def for_sale(table, name="Ana"):
    return table.options(name, "upgrade_ability", "ability")


@rule("hb.shop-free", "hb.shop-extra", "hb.upgrade.stat")
def test_one_upgrade_is_free_and_three_cost_eight_dice(table):
    table.give("Ana", pool=[6] * 14)
    assert not table.can("Ana", "upgrade_stat")
    assert "Shop opens" in table.offers(table.gm, "end_session")[0].hint
    table.run("end_session")
    for _ in range(3):
        table.act("Ana", "upgrade_stat", stat="head")
    assert (table["Ana"].stats["head"], len(table["Ana"].pool)) == (10, 6)
    assert not table.can("Ana", "upgrade_stat")
    next_shop(table)
    assert "head" not in table.options("Ana", "upgrade_stat", "stat")
    table.act("Ana", "upgrade_stat", stat="hand")
    table.act("Ana", "upgrade_stat", stat="hand")
    assert len(table["Ana"].pool) == 3


@rule("hb.upgrade.stat")
def test_stats_upgrade_ten_times(shop):
    for stat in ["head", "hand", "heart", "home", "hurt"] * 2:
        shop.act("Ana", "upgrade_stat", stat=stat)
        next_shop(shop)
    assert not shop.can("Ana", "upgrade_stat") and shop.can("Ana", "upgrade_item")


@rule("hb.shop-catch-up")
def test_whoever_is_behind_gets_one_more_free(shop):
    shop.give("Ana", pool=[2] * 8)
    shop.act("Bo", "upgrade_stat", stat="head")
    shop.act("Ana", "upgrade_stat", stat="head")
    assert not shop.can("Bo", "upgrade_stat")
    shop.act("Ana", "upgrade_stat", stat="head")
    shop.act("Ana", "upgrade_stat", stat="head")
    shop.act("Bo", "upgrade_stat", stat="head")
    assert shop["Bo"].stats["head"] == 8 and not shop.can("Bo", "upgrade_stat")


@rule("hb.upgrade.ability", "hb.shop-delay", "hb.ability-prerequisite")
@rule("hb.ability-extension-count")
def test_abilities_arrive_a_session_late_and_only_first_extensions_escape_the_limit(shop):
    shop.give("Ana", "armored-skin", "sharp-recall")
    assert "blessed-luck" not in for_sale(shop)
    shop.act("Ana", "upgrade_ability", ability="blessed-thorns")
    shop.run("start_session")
    assert "blessed-thorns" not in shop["Ana"].abilities
    assert "Ana receives Blessèd Thorns." in shop.offers(shop.gm, "end_session")[0].hint
    shop.run("end_session")
    assert "blessed-thorns" in shop["Ana"].abilities
    for counted in ("blessed-sentry", "efficiently-packed"):
        shop.act("Ana", "upgrade_ability", ability=counted)
        next_shop(shop)
    assert {"blessed-luck", "shower-thoughts"} <= set(for_sale(shop))
    assert "tactful-speech" not in for_sale(shop)
    shop.act("Ana", "upgrade_ability", ability="blessed-luck")
    next_shop(shop)
    assert "epic-fortitude" not in for_sale(shop)


@rule("hb.upgrade.free-ability-swap")
def test_a_new_ability_brings_a_swap_of_one_that_nothing_extends(shop):
    shop.give("Ana", "armored-skin", "sharp-recall")
    shop.act("Ana", "upgrade_ability", ability="blessed-thorns")
    assert not shop.can("Ana", "swap_ability")
    next_shop(shop)
    assert list(shop.options("Ana", "swap_ability", "old")) == ["sharp-recall", "blessed-thorns"]
    assert "shower-thoughts" not in shop.options("Ana", "swap_ability", "new", old="sharp-recall")
    shop.act("Ana", "swap_ability", old="sharp-recall", new="tactful-speech")
    assert "tactful-speech" in shop["Ana"].abilities and not shop.can("Ana", "swap_ability")


@rule("hb.upgrade.history")
def test_history_takes_two_changes_up_to_seven_touchstones(shop):
    for first, second in ("ab", "cd"):
        shop.act("Ana", "upgrade_history", texts={"first": first, "second": second})
        next_shop(shop)
    assert -1 not in shop.options("Ana", "upgrade_history", "places.first")
    texts, places = {"first": "x", "second": "y"}, {"first": 0, "second": 1}
    shop.act("Ana", "upgrade_history", texts=texts, places=places)
    assert shop["Ana"].touchstones == ["x", "y", "Being Ana", *"abcd"]


@rule("hb.upgrade.free-stat-shift", "hb.upgrade.free-history-edit")
def test_a_stat_upgrade_brings_a_shift_and_a_resized_history_an_edit(shop):
    shop.give("Ana", hand=6)
    assert not shop.can("Ana", "shift_stat")
    shop.act("Ana", "upgrade_stat", stat="head")
    assert not shop.can("Ana", "edit_history")
    shop.act("Ana", "shift_stat", down="hand", up="history")
    shop.act("Ana", "edit_history", texts={"first": "Rowing"})
    ana = shop["Ana"]
    assert (ana.stats["hand"], ana.stats["history"], ana.touchstones[-1]) == (4, 6, "Rowing")
    assert not shop.can("Ana", "shift_stat") and not shop.can("Ana", "edit_history")


@rule("hb.upgrade.item")
def test_a_mundane_item_gains_one_in_aid_at_once(shop):
    rope = shop.item("Ana", "Rope")
    shop.act("Ana", "upgrade_item", item=rope)
    assert shop.check("Ana", "hand", 4, 3, tags=[f"item:{rope}"]) == (4, "Minor")
    next_shop(shop)
    assert rope not in shop.options("Ana", "upgrade_item", "item")


LINES = {
    "carefree": {"blossomed": "heart hurry", "prodigious": "head hurt", "crafty": "hand home"},
    "eager": {"driven": "hand hurt", "chosen": "heart home", "wired": "head hurry"},
    "wisened": {"steadfast": "head home", "warry": "hand hurry", "compelling": "heart hurt"},
}


@rule("hb.upgrade.carefree", "hb.upgrade.eager", "hb.upgrade.wisened", "hb.upgrade.lost")
@rule("hb.lifestyle.blossomed", "hb.lifestyle.prodigious", "hb.lifestyle.crafty")
@rule("hb.lifestyle.driven", "hb.lifestyle.chosen", "hb.lifestyle.wired", "hb.lifestyle.lost")
@rule("hb.lifestyle.steadfast", "hb.lifestyle.warry", "hb.lifestyle.compelling")
@rule("hb.upgrade.from-lost")
@pytest.mark.parametrize("origin", LINES)
def test_a_lifestyle_grows_within_its_line_or_by_way_of_lost(table, origin):
    table.build("Di", lifestyle=origin)
    table.run("end_session")
    assert list(table.options("Di", "upgrade_lifestyle", "lifestyle")) == [*LINES[origin], "lost"]
    for lifestyle, stats in (LINES[origin] | {"lost": "history"}).items():
        table.act("Di", "upgrade_lifestyle", lifestyle=lifestyle, values="fate")
        assert table["Di"].lifestyle != lifestyle
        next_shop(table)
        assert (table["Di"].overcharges, table["Di"].values) == (stats.split(), "fate")
    assert len(table.options("Di", "upgrade_lifestyle", "lifestyle")) == 12


@rule("hb.custom-stat-lifestyle", "hb.campaign-value-system")
def test_the_setting_suggests_lifestyles_and_an_added_stat_may_take_an_overcharge(shop):
    shop.run("add_stat", stat="hex")
    shop.correct(None, values="fate")
    options = shop.options("Ana", "upgrade_lifestyle", "lifestyle")
    assert [key for key, each in options.items() if "Suits" in each.hint] == ["prodigious"]
    shop.act("Ana", "upgrade_lifestyle", lifestyle="prodigious", moved="hurt")
    next_shop(shop)
    assert shop["Ana"].overcharges == ["head", "hex"]
