"""Adventures on disk, and those that come with the installed games."""

import logging
from collections.abc import Iterator
from functools import cache, partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from tableside import registry
from tableside.engine import Refused, look_up, require
from tableside.files.adventures.reading import MAIN, Adventure, read_adventure
from tableside.files.pages.vault import VAULT_LIMIT, VaultFile, unzipped

_DEEPEST = 12  # folders, so that a shortcut which leads in a circle ends


def _read(file: Traversable, most: int) -> bytes:
    try:
        with file.open("rb") as opened:
            return bytes(opened.read(most))
    except OSError as error:
        raise Refused(f"It cannot be read: {error.strerror}.") from None


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[VaultFile]:
    for each in folder.iterdir():
        if each.is_file():
            yield VaultFile(prefix + each.name, partial(_read, each))
        elif each.is_dir() and not each.name.startswith(".") and prefix.count("/") < _DEEPEST:
            yield from _files_in(each, f"{prefix}{each.name}/")


def read_path(path: Path) -> Adventure:
    """A folder, its main file, or a zip."""
    try:
        if path.is_dir() or (path.name.lower() == MAIN and path.is_file()):
            return read_adventure(_files_in(path if path.is_dir() else path.parent))
        require(path.stat().st_size <= VAULT_LIMIT, f"It is over {VAULT_LIMIT >> 20} MB.")
        with path.open("rb") as file:
            return read_adventure(unzipped(file))
    except OSError as error:
        raise Refused(f"It cannot be read: {error.strerror}.") from None


@cache
def folders() -> dict[str, Traversable]:
    """Of the installed adventures, by key: the name of each folder in a game's `adventures/`."""
    shelves = (files(game.package).joinpath("adventures") for game in registry.games())
    found = (it for shelf in shelves if shelf.is_dir() for it in sorted(shelf.iterdir(), key=str))
    return {each.name: each for each in found if each.joinpath(MAIN).is_file()}


@cache
def _installed(key: str) -> Adventure:
    return read_adventure(_files_in(folders()[key]))


def installed_adventure(key: str) -> Adventure:
    """Everyone shares it, so leave it unchanged."""
    return _installed(look_up(key, {each: each for each in folders()}, "adventure"))


@cache
def installed_adventures() -> dict[str, Adventure]:
    """One that cannot be read is left out, so that the rest still play."""
    found = {}
    for key in folders():
        try:
            found[key] = _installed(key)
        except Refused as refusal:
            logging.getLogger("tableside").warning("The adventure %s is faulty: %s", key, refusal)
    return found
