"""Backups, deleted and damaged tables, and a server that is killed."""

import os
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta
from random import Random

import httpx

from tableside.service import TableRegistry
from tableside.store import Database, migrating
from tests.support.commands import run
from tests.support.server import Server

ROUNDS = int(os.environ.get("CRASH_ROUNDS", "2"))


def test_a_backup_of_an_open_database_has_its_latest_move(served, tmp_path):
    top = served.start()
    for place in ("The pier", "The lake"):
        top.move("add_place", name=place)
        assert run("backup", tmp_path / "copy.db", "--db", served.path).exit_code == 0
    with closing(Database(tmp_path / "copy.db")) as copy:
        assert TableRegistry(copy).open(top.table).table.state == top.live.table.state


def test_a_backup_replaces_only_an_earlier_backup(served, tmp_path):
    (tmp_path / "novel.txt").write_text("Chapter one")
    for path in (tmp_path / "novel.txt", served.path, tmp_path, tmp_path / "no" / "copy.db"):
        result = run("backup", path, "--db", served.path)
        assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert (tmp_path / "novel.txt").read_text() == "Chapter one"


def test_the_database_is_backed_up_before_a_migration(served, tmp_path, monkeypatch):
    table = served.start().table
    served.close()
    later = shutil.copytree(migrating._MIGRATIONS, tmp_path / "migrations")
    (later / "versions" / "9000_later.py").write_text(
        "from alembic import op\n"
        f"revision, down_revision = '9000', '{migrating.known_revisions()[0]}'\n"
        "def upgrade(): op.execute('DELETE FROM tables')\n"
    )
    with monkeypatch.context() as patched:
        patched.setattr(migrating, "_MIGRATIONS", later)
        Database(served.path).close()
    assert table in run("tables", "--db", f"{served.path}.before-9000").stdout


def test_a_deleted_table_is_shut_and_its_gm_can_restore_it_for_30_days(served):
    top = served.start(name="Pines")
    ada = top.invite("Ada")
    tops, adas = top.browser(), ada.browser()
    assert "Only the Top" in ada.refused("DELETE", "")
    top.do("DELETE", "")
    assert "was deleted" in ada.refused("GET", "")
    assert ("Pines" in tops.get("/").text, "Pines" in adas.get("/").text) == (True, False)
    assert adas.post(f"/restore/{top.table}").status_code == 404
    tops.post(f"/restore/{top.table}")
    assert ada.get()["name"] == "Pines"

    top.do("DELETE", "")
    directory = served.site.tables.directory
    info = directory.table(top.table)
    for days, kept in ((29, True), (31, False)):
        directory.save_table(info._replace(deleted=info.deleted - timedelta(days=days)))
        served.site.tables.drop_old_deleted()
        assert (directory.table(top.table) is not None) == kept


def test_one_damaged_table_does_not_stop_the_others(served):
    damaged, sound = served.start(), served.start()
    served.close()
    with closing(sqlite3.connect(served.path)) as connection, connection:
        connection.execute("UPDATE snapshots SET data = x'00' WHERE table_id = ?", [damaged.table])
    served.restart()
    assert "damaged" in damaged.refused("GET", "/view")
    sound.move("add_place", name="Still here")


def test_a_full_disk_refuses_a_move_and_room_lets_it_in(served):
    top = served.start()

    def allow(pages):
        with served.database.reading() as connection:  # the one that the server uses next
            connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    allow(1)
    for made in range(100):
        fields = {"title": f"Scene {made}", "opening": os.urandom(4000).hex()}
        if not (answer := top.ask("POST", "/moves", move="start_scene", fields=fields)).is_success:
            break
    assert (answer.status_code, "disk is full" in answer.json()["error"]) == (503, True)
    assert top.get("/view")["scenes_opened"] == made
    allow(10**6)
    top.move("start_scene", **fields)
    served.restart()
    assert top.get("/view")["scenes_opened"] == made + 1


def test_sqlite_is_told_to_flush_the_drives_own_cache(served):
    with served.database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_second_server_on_one_file_is_refused(served):
    with served.database.serving():
        result = run("serve", "--port", 0, "--db", served.path, "--no-browser")
    assert (result.exit_code, "already serving" in result.stderr) == (2, True)


def award_until_killed(server, top, who, name):
    """The keys of the moves that were acknowledged."""
    done, headers = [], {"authorization": f"Bearer {top.token}"}
    with httpx.Client(headers=headers, trust_env=False) as client, suppress(httpx.TransportError):
        for number in range(2000):
            body = {"move": "award_drive", "fields": {"who": who}, "key": f"{name} {number}"}
            if client.post(f"{server.url}/api/tables/{top.table}/moves", json=body).is_success:
                done.append(body["key"])
    return done


def test_after_kill_9_every_acknowledged_move_is_there_once_and_none_is_half_made(served, tmp_path):
    tops = [served.demo()["gm"] for _ in range(3)]
    wren = tops[0].character("Wren")
    served.close()
    server, random = Server(tmp_path), Random(1)
    acknowledged = [set() for _ in tops]
    for crash in range(ROUNDS):
        server.start()
        with ThreadPoolExecutor(len(tops)) as pool:
            loads = [
                pool.submit(award_until_killed, server, top, wren["id"], crash) for top in tops
            ]
            time.sleep(random.uniform(0.5, 1.2))
            server.process.kill()
            server.process.wait()
        served.restart()
        for top, load, keys in zip(tops, loads, acknowledged, strict=True):
            keys.update(load.result())
            store = top.live.store
            awards = [e.key for e in store.latest(10**9) if e.move.get("move") == "award_drive"]
            told = [each for each in store.story(None, None) if "from the Top" in each.line.text]
            assert keys <= set(awards)
            assert top.character("Wren")["drive"] - wren["drive"] == len(awards) == len(told)
        served.close()
    print(f"{ROUNDS} crashes, {sum(map(len, acknowledged))} acknowledged moves, none lost")
