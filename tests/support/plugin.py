"""The example game, installed into a folder of its own as pip would leave it."""

import os
import shutil
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "plugin"


def install_example(folder):
    """Returns the PYTHONPATH under which a new process finds it."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    ((key, package),) = project["entry-points"]["tableside.games"].items()
    shutil.copytree(EXAMPLE / package, folder / package)
    record = folder / f"{package}-{project['version']}.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    (record / "entry_points.txt").write_text(f"[tableside.games]\n{key} = {package}\n")
    return os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
