"""The manual's examples run, its links lead somewhere, and it leaves no command or macro out."""

import doctest
import re
from pathlib import Path

import pytest
from typer.main import get_command

from tableside import registry
from tableside.cli.app import app

ROOT = Path(__file__).parent.parent
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run_and_its_links_lead_somewhere(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_every_command_and_option_is_documented():
    for name, command in get_command(app).commands.items():
        assert f"tableside {name}" in MANUAL
        for option in (each for param in command.params for each in param.opts):
            assert not option.startswith("--") or option in MANUAL


@pytest.mark.parametrize("key", registry.installed())
def test_every_game_has_a_page_and_uses_only_documented_macros(key):
    assert f"(docs/games/{key}.md)" in (ROOT / "README.md").read_text("utf-8")
    guide = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")
    templates = ROOT / "src" / registry.package(key).replace(".", "/") / "templates"
    for template in templates.rglob("*.html"):
        for macro in re.findall(r"\bui\.(\w+)\(", template.read_text("utf-8")):
            assert f"`{macro}(" in guide, f"{template.name} uses ui.{macro}"
