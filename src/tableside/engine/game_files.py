"""Reading the optional TOML files of a game's package."""

import tomllib
from importlib.resources import files
from typing import Any


def read_toml(package: str, name: str) -> dict[str, Any]:
    """Empty if the package has no such file."""
    file = files(package).joinpath(name)
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
