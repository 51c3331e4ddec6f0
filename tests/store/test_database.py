import sqlite3
from contextlib import closing

import pytest

from tableside.engine.journal import SNAPSHOTS_KEPT
from tableside.forecast.bots import RandomBot
from tableside.service import TableRegistry
from tableside.store import Database, StoreError
from tests.support.casts import start_cast
from tests.support.schema import schema_differences


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a folder %s?" / "tableside.db"


def run_sql(path, statement):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_the_migrations_arrive_at_the_schema_that_the_code_expects(path):
    with closing(Database(path)) as database, database.reading() as connection:
        assert schema_differences(connection) == []


def test_a_newer_database_is_refused_untouched(path):
    Database(path).close()
    run_sql(path, "UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer Tableside"):
        Database(path)
    assert path.read_bytes() == before


def test_another_programs_database_is_refused_untouched(path):
    run_sql(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="some other program"):
        Database(path)
    assert path.read_bytes() == before


def test_a_long_game_reopens_as_it_was_and_keeps_recent_and_scene_snapshots(path):
    with closing(Database(path)) as database:
        live = start_cast(TableRegistry(database), "sapphics")
        live.table.reseed(1)
        bot, opening = RandomBot(live.table, 1), live.store.scene_openings()[0].number
        for _ in range(SNAPSHOTS_KEPT + 30):
            bot.move()
    with closing(Database(path)) as database:
        again = TableRegistry(database).open(live.info.id)
        head = again.table.head
        assert (again.table.state, again.table.seats) == (live.table.state, live.table.seats)
        assert len(again.store.latest(10_000)) == head + 1
        kept = {number for number in range(head + 1) if again.store.snapshot(number)}
        scenes = {entry.number for entry in again.store.scene_openings()}
        assert kept == scenes | set(range(head - SNAPSHOTS_KEPT, head + 1))
        again.table.undo.rewind(again.table.gm, opening)
        assert again.table.state.scenes_opened == 1
