"""Installs Tableside and the example game into a new venv elsewhere, and uses them from there.

With no argument it builds and installs a wheel; with `git`, it installs the last commit.
It needs only the standard library, and a package index for pip.
"""

import json
import os
import re
import socket
import subprocess
import sys
import time
import tomllib
import venv
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
GAMES = [*PROJECT["entry-points"]["tableside.games"], "last-lantern"]
# Nothing may lead back to the checkout, and no file may be read in the system's own encoding.
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "TABLESIDE"))}
STRICT = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "default::EncodingWarning"}


def run(*command):
    return subprocess.check_output(command, env=ENVIRONMENT, encoding="utf-8")


def install(scripts, source):
    venv.create("venv", with_pip=True)
    pip = [scripts / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if source == "git":
        package = f"git+{ROOT.as_uri()}"
    else:
        run(*pip, "wheel", "--no-deps", ROOT)
        (package,) = Path().glob("tableside-*.whl")
    constraints, example = ROOT / "constraints.txt", ROOT / "examples" / "plugin"
    run(*pip, "install", "--no-compile", "--constraint", constraints, package, example)


def check_files():
    (site,) = (each.parent.parent for each in Path("venv/lib").rglob("tableside/py.typed"))
    for file in (ROOT / "src").rglob("*.*"):
        name = file.relative_to(ROOT / "src")
        if not any(part.startswith((".", "__pycache__")) for part in name.parts):
            assert (site / name).exists(), f"{name} was not installed"


@contextmanager
def serving(tableside):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(path, form=None):
        with browser.open(f"http://127.0.0.1:{port}{path}", form, 120) as answer:
            return answer.read().decode()

    command = [tableside, "serve", "--no-browser", "--port", str(port), "--db", "tables.db"]
    with Path("errors").open("wb") as errors:
        server = subprocess.Popen(
            command, env=ENVIRONMENT | STRICT, stdout=subprocess.DEVNULL, stderr=errors
        )
    try:
        for _ in range(1200):
            with suppress(OSError):
                if server.poll() is not None or fetch("/healthz"):
                    break
            time.sleep(0.1)
        yield fetch
    finally:
        server.terminate()
        server.wait(60)
        said = Path("errors").read_text("utf-8")
        assert not re.search(r"Traceback|[/\\]tableside[/\\].*Warning", said), said


def check_game(fetch, key):
    pages = [fetch(f"/games/{key}/{each}") for each in ("rules", "print/blank", "print/crib")]
    pages.append(table := fetch("/demo", f"game={key}".encode()))
    assert f'data-game="{key}"' in table
    table_id = re.search(r'data-table="(.+?)"', table)[1]
    assert json.loads(fetch(f"/api/tables/{table_id}/offers"))
    assert "<h1>" in fetch(f"/t/{table_id}/print/sheets")
    for file in set(re.findall(r'"(/[^"]+\.(?:css|js|svg))(?:\?[^"]*)?"', "".join(pages))):
        fetch(file)


def main(source="wheel"):
    scripts = Path("venv", "Scripts" if os.name == "nt" else "bin").resolve()
    install(scripts, source)
    check_files()
    tableside = scripts / "tableside"
    assert run(tableside, "--version").strip() == f"tableside {PROJECT['version']}"
    assert "serve" in run(tableside, "--help")
    assert json.loads(run(tableside, "roll", "2d6+1", "--faces", "3,4", "--json"))["total"] == 8
    assert "100 moves" in run(tableside, "simulate", "last-lantern", "--moves", "100")
    with serving(tableside) as fetch:
        for key in GAMES:
            check_game(fetch, key)
    print(f"Installed from {source}, and served {', '.join(GAMES)}.")


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        main(*sys.argv[1:])
