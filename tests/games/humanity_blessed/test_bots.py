"""A seeded bot plays each kind of Endeavor to its end, with every Ability on the table."""

from random import Random

import pytest

from tableside.forecast.bots import RandomBot
from tableside.games.humanity_blessed.rules.ability import ABILITIES
from tests.games.humanity_blessed.rounds import Endeavoring

KINDS = ("simultaneous", "basic", "clash", "discovery", "monstrous", "race", "stealth")
PLAYING = {
    *("declare", "sit_out", "team_up", "declare_for_npcs", "carry_on", "act", "hold", "answer"),
    *("pass", "throw", "spark", "help", "take_aid", "use_ability", "recharge", "join", "subtract"),
    *("set_target", "force_reroll", "succeed_by_history", "decide"),
}


def ready(kind, seed):
    play, random = Endeavoring(), Random(seed)
    for_sale = [key for key, each in ABILITIES.items() if each.for_sale]
    for name in ("Ana", "Bo", "Cy"):
        play.give(name, *random.sample(for_sale, 12), pool=random.choices(range(1, 7), k=6), head=8)
    powers = [key for key, each in ABILITIES.items() if not each.for_sale][2:]
    play.monster("Grub", *random.sample(powers, 5), cap=3)
    play.table.reseed(seed)
    people = {"party": play.ids("Ana Bo" if kind == "clash" else "Ana Bo Cy")}
    people["foes"] = play.ids("Grub" if kind == "monstrous" else "Vex")
    terms = {"goal": 10} if kind == "clash" else {}  # six tokens make for long rounds
    play.table.play(play.gm, "start_endeavor", kind=kind, terms=terms, **people)
    return play


def turn(bot, moves=PLAYING):
    """Only moves of the game itself: the GM neither steps in nor calls it off."""
    table, random = bot.table, bot.random
    for move in random.sample(sorted(moves), len(moves)):
        for seat in table.seats.values():
            offers = table.offers(seat)
            if found := [each for each in offers.all(move) if each.subject.get("at") != ""]:
                return table.submit(
                    seat, offers.sample(random.choice(found).payload, random).payload
                )
    raise AssertionError("The Endeavor is stuck.")


@pytest.mark.parametrize("kind", KINDS)
def test_a_bot_finishes_it_with_a_save_and_reload_after_every_move(kind):
    table = ready(kind, 1).table
    bot = RandomBot(table, 1)
    for _ in range(1500):
        turn(bot, PLAYING | {"bid", "do_the_same_again", "back_summon", "name_find"})
        saved = table.game.save(table.state)
        table.state = table.game.load(saved)
        assert table.game.save(table.state) == saved
        if table.state.board.result:
            break
    assert table.state.board.result and not list(table.state.windows())


def test_there_are_52_abilities_for_players_and_17_for_monstrosities():
    for_sale = [each for each in ABILITIES.values() if each.for_sale]
    assert (len(for_sale), len(ABILITIES) - len(for_sale) - 1) == (52, 17)  # one is the homebrew
    assert sum(each.starter for each in for_sale) == 13
    assert sum(bool(each.extends) for each in for_sale) == 38
