import pytest

import tableside
from tableside import registry
from tableside.adventures.demo import demo_adventure
from tableside.files.adventures.library import installed_adventure
from tableside.service.bots.bots import Bots


@pytest.mark.parametrize("game", registry.installed())
def test_a_demo_table_is_the_games_adventure_in_its_first_scene(served, game):
    outline = installed_adventure(demo_adventure(registry.game(game))).outline
    live = served.site.tables.start_demo(game)
    for table in (tableside.Table(game, seed=1, demo=True), live.table):
        _, *players = table.seats.values()
        played = [table.state.name(seat.characters[0]) for seat in players]
        assert played == [hero.name for hero in outline.heroes[:3]]
        assert [it.title for it in table.view(players[0]).scenes.values()] == [
            outline.scenes[0].title
        ]

    with live.changing():
        live.table.reseed(1)
        bots = Bots(live.table, live.table.seats)
        assert any(bots.step() is None for _ in range(30)) and live.practice.can_set_up
        live.practice.start(players[0])
        assert not live.practice.can_set_up
