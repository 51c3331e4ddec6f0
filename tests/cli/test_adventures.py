import json

from typer.testing import CliRunner

from tableside.cli.app import app
from tests.support.adventures import SMALL, changed
from tests.support.journal import zipped


def run(*words):
    return CliRunner().invoke(app, ["adventure", *map(str, words)])


def test_list_gives_each_key_game_and_title():
    listed = json.loads(run("list", "--json").stdout)
    assert {"key": "return-to-sender", "game": "fast", "title": "Return to Sender"} in listed


def test_check_plays_a_folder_and_names_a_move_that_fails_in_a_zip(tmp_path):
    for path, text in SMALL.items():
        (tmp_path / "bell" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "bell" / path).write_text(text, "utf-8")
    assert "“The Bell” has no faults" in run("check", tmp_path / "bell").stdout
    (bad := tmp_path / "bell.zip").write_bytes(
        zipped(changed("scenes/2 gate.toml", "Easy", "Eazy"))
    )
    result = run("check", bad)
    assert result.exit_code == 2
    assert result.stderr.startswith("scenes/2 gate.toml:7: With 2 players: against: There is no")
    assert run("check", tmp_path / "nowhere").exit_code == 2
