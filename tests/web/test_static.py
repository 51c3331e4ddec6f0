import mimetypes
import re
from importlib.resources import files
from pathlib import Path


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(served):
    mimetypes.add_type("text/plain", ".js")  # as many Windows registries do
    served.restart()
    answer = served.browser().get("/static/js/table.js")
    assert answer.headers["content-type"].startswith("text/javascript")


def test_no_style_has_every_new_node_restyle_the_whole_page():
    """Chromium does so if any rule with `:has()` can end in any element at all."""
    for path in Path(str(files("tableside"))).rglob("*.css"):
        assert not re.findall(r":has\([^){][^{]*[ >]\* *\{", path.read_text("utf-8")), path
