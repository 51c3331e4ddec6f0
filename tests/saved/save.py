"""Saves a database, a backup and exports for later versions: `python -m tests.saved.save NAME`.

Run it whenever a format or a game's state changes shape. Never change what it has saved.
"""

import gzip
import json
import shutil
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tableside import registry
from tableside.files import write_character, write_table
from tableside.forecast.bots import RandomBot
from tableside.service.transfer.exports import export_character, export_table
from tests.games.test_foes import READY
from tests.support.adventures import start, take
from tests.support.hosting import Hosted
from tests.support.maps import MapOf
from tests.support.pictures import picture, sound


def play(gm, *, mid_roll):
    table = gm.live.table
    bot = RandomBot(table, 3)
    for _ in range(5 if mid_roll else 25):
        bot.move()
    while bool(list(table.state.windows())) != mid_roll:
        bot.move()


def furnish(gm, who):
    """Something of everything that lies beside the state."""
    gm.do("POST", "/chat", text="/roll 2d6")
    roll = gm.get("/story")[-1]["id"]
    gm.do("PUT", f"/stars/{roll}")
    gm.do("PUT", f"/rolls/{roll}/happened", text="It rains.", was="")
    gm.do("POST", "/notes", audience="gm", title="Plans", text="The lighthouse is lying.")
    gm.do("PUT", f"/characters/{who}/text/about", text="Tall.", was="")
    gm.do("POST", "/safety/boundaries", kind="veil", topic="Spiders")
    put(gm, f"/characters/{who}/picture", picture(size=(8, 8)))
    gm.do("PATCH", f"/characters/{who}/face", hue=7, crop={"x": 0, "y": 1, "zoom": 2})
    gm.do("POST", f"/characters/{who}/face/shuffle")
    put(gm, f"/scenes/{next(iter(gm.live.table.state.scenes))}/sound", sound())
    note = gm.do("POST", "/notes", audience="shared", title="Torn up", text="Never mind.")
    gm.do("DELETE", f"/notes/{note['id']}")
    for each in gm.live.table.state.characters.values():
        if each.is_npc and not each.retired:
            gm.do("POST", "/chat", text="Turn *back*.", **{"as": each.id})
    gm.do("POST", "/chat", text="/ooc Tea?")
    gm.do("PUT", f"/chat/{gm.get('/story')[-1]['id']}", text="Coffee?")
    gm.do("POST", "/chat", text="Wrong window")
    gm.do("DELETE", f"/chat/{gm.get('/story')[-1]['id']}")


def prepare(gm):
    """The GM's side: a page, aids, a map with fog, and a closed foe in disguise."""
    table = gm.live.table
    text = "See [[Plans]].\n\n> [!secret]\n> The keeper is dead."
    page = gm.do("POST", "/notes", audience="gm", title="A letter", text=text)
    gm.do("PUT", f"/notes/{page['id']}/handout", to=["everyone"])
    gm.do("POST", "/clocks", name="The tide", hidden=False)
    gm.do("POST", "/random-tables", name="Weather", text="Rain\nFog")
    gm.do("PUT", "/saved-rolls", name="Bow", roll="2d6")
    gm.do("POST", "/moves", move="draft_scene", fields={"title": "The lamp room"})
    drafted = MapOf(gm)
    drafted.upload(picture(size=(64, 64))).raise_for_status()
    drafted.hide((0, 0, 32, 32), "The stair")
    foe = {"scene": drafted.scene, "name": "The keeper", "like": READY[table.game.key]}
    gm.do("POST", "/moves", move="add_foe", fields=foe)
    keeper = next(it.id for it in table.state.characters.values() if it.name == "The keeper")
    drafted.put(keeper, 16, 16)
    gm.do("POST", "/moves", move="disguise", fields={"who": keeper, "name": "A gull"})


def put(gm, path, data):
    url, headers = f"/api/tables/{gm.table}{path}", {"authorization": f"Bearer {gm.token}"}
    gm.served.browser().put(url, content=data, headers=headers).raise_for_status()


def save(folder):
    folder.mkdir()

    def keep(name, data):
        (folder / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))

    with (
        TemporaryDirectory() as scratch,
        closing(Hosted(Path(scratch, "t.db"), backups=Path(scratch, "backups"))) as served,
    ):
        tokens = {}
        for game in registry.installed():
            for name, mid_roll in ((game, False), (f"{game}-mid-roll", True)):
                gm = served.demo(game)["gm"]
                play(gm, mid_roll=mid_roll)
                furnish(gm, who := gm.live.table.state.cast[0].id)
                prepare(gm)
                keep(f"{name}.table.json", write_table(export_table(gm.live)))
                tokens[name] = gm.token
            keep(f"{game}.character.json", write_character(export_character(gm.live, who)))
        gm = start(served, adventure="return-to-sender")
        gm.do("POST", "/adventure/heroes", name="Big Morag")
        take(gm, "The Dead Letter Office")
        take(gm, "Look the envelope over")
        keep("adventure.table.json", write_table(export_table(gm.live)))
        tokens["adventure"] = gm.token
        served.database.back_up(copy := Path(scratch, "copy.db"))
        keep("tableside.db", copy.read_bytes())
        served.site.chores.backups.make("asked")
        shutil.make_archive(folder / "backups", "gztar", Path(scratch, "backups"), owner="root")
        (folder / "gm-links.json").write_text(json.dumps(tokens, indent=2) + "\n")


if __name__ == "__main__":
    save(Path(__file__).with_name(sys.argv[1]))
