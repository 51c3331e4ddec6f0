import pytest
from typer.testing import CliRunner

from tableside.cli.app import app


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("se", ["serve"]),
        ("serve --p", ["--port", "--public-url"]),
        ("simulate s", ["sapphics", "script", "six-hs"]),
        ("roll 2d6 --f", ["--faces"]),
        ("odds --game fa", ["fast"]),
    ],
)
def test_a_shell_completes_commands_options_and_games(typed, offered):
    asking = {
        "_TABLESIDE_COMPLETE": "complete_bash",
        "COMP_WORDS": f"tableside {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert CliRunner().invoke(app, env=asking, prog_name="tableside").stdout.split() == offered
