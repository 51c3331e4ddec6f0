"""`start.py`, with a stand-in for the Python that it sets up, so that nothing is downloaded."""

import ast
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
STAND_IN = """#!/bin/sh
case "$*" in
  *"pip install"*) echo install >> "$CALLS"; exit ${PIP_STATUS:-0};;
  *"tableside serve"*) shift 3; printf '%s|' "$@" >> "$CALLS"; echo >> "$CALLS"
    exit ${SERVE_STATUS:-0};;
esac
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "My games é"
    (folder / ".venv/bin").mkdir(parents=True)
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    (folder / ".venv/bin/python").write_text(STAND_IN)
    (folder / ".venv/bin/python").chmod(0o755)
    monkeypatch.setenv("CALLS", str(tmp_path / "calls"))
    monkeypatch.delenv("MAKELEVEL", raising=False)
    return folder


def start(folder, *arguments):
    command = [sys.executable, "-I", "-S", folder / "start.py", *arguments]  # no packages at all
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def calls():
    return Path(os.environ["CALLS"]).read_text().splitlines()


def test_it_sets_up_once_and_passes_its_arguments_to_serve(folder):
    assert "Setting Tableside up" in start(folder).stdout
    again = start(folder, "--db", "my games.db")
    assert (again.returncode, again.stdout) == (0, "")
    assert calls() == ["install", "serve|", "serve|--db|my games.db|"]


def test_it_sets_up_again_after_an_upgrade_or_a_move(folder):
    start(folder)
    (folder / "constraints.txt").write_text("# newer")
    start(folder)
    start(folder.rename(folder.with_name("elsewhere")))
    assert calls().count("install") == 3


def test_a_failed_set_up_says_what_to_do_and_is_tried_again(folder, monkeypatch):
    monkeypatch.setenv("PIP_STATUS", "1")
    failed = start(folder)
    assert failed.returncode == 2
    assert "Check that this computer is online" in failed.stderr
    monkeypatch.delenv("PIP_STATUS")
    start(folder)
    assert calls() == ["install", "install", "serve|"]


def test_opened_inside_a_zip_file_it_says_to_extract_it(folder):
    (folder / "pyproject.toml").unlink()
    assert "extract all of it" in start(folder).stderr


def test_an_old_python_can_read_it_and_is_told_where_to_get_a_new_one(folder):
    ast.parse((ROOT / "start.py").read_text(), feature_version=(3, 7))
    pretend = "import runpy, sys; sys.version_info = (3, 9, 6); "
    pretend += "runpy.run_path('start.py', run_name='__main__')"
    command = [sys.executable, "-c", pretend]
    old = subprocess.run(command, cwd=folder, input="", capture_output=True, text=True)
    assert old.returncode == 2
    assert "needs Python 3.11 or later, and this is 3.9" in old.stderr
    assert "python.org" in old.stderr


def test_a_window_stays_open_after_a_failure_until_enter_is_pressed(folder, monkeypatch):
    monkeypatch.setenv("SERVE_STATUS", "2")
    keyboard, terminal = pty.openpty()
    command = [sys.executable, folder / "start.py"]
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE) as process:
        shown = b""
        while b"Press Enter" not in shown and (more := process.stdout.read1()):
            shown += more
        assert b"Press Enter" in shown
        assert process.poll() is None
        os.write(keyboard, b"\n")
        assert process.wait(30) == 2
    os.close(keyboard)
    os.close(terminal)
