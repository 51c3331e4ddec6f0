"""Each game's rules, terms and styles, which need no table."""

from functools import cache
from hashlib import blake2s
from importlib.resources import files

import pydantic_core
from fastapi import APIRouter, Request, Response

from tableside import registry
from tableside.service import NoAccess
from tableside.web.art.faces import COLOURS, drawn_face
from tableside.web.drawing.rendering import page

router = APIRouter()


def _require_game(key: str) -> None:
    try:
        registry.package(key)
    except registry.UnknownGame as error:
        raise NoAccess(str(error)) from None


@router.get("/games/{key}/rules")
def rules(key: str) -> Response:
    _require_game(key)
    return page("rules.html", game=registry.game(key))


@router.get("/games/accents.css")
def accents() -> Response:
    rule = '[data-game="{}"] {{ --accent-light: {}; --accent-dark: {}; }}\n'
    sheet = "".join(rule.format(game.key, *game.accent) for game in registry.games())
    return Response(sheet, media_type="text/css")


@router.get("/games/{key}/game.css")
def stylesheet(key: str) -> Response:
    _require_game(key)
    sheet = files(registry.package(key)).joinpath("game.css")
    return Response(sheet.read_bytes() if sheet.is_file() else b"", media_type="text/css")


@cache
def _guide(key: str) -> tuple[bytes, str]:
    game = registry.game(key)
    terms = [term._asdict() for term in game.terms]
    hints = game.hints.model_dump(include={"stages", "moves"})
    body = pydantic_core.to_json({"terms": terms, "hints": hints})
    return body, f'"{blake2s(body, digest_size=8).hexdigest()}"'


@router.get("/games/{key}/guide.json")
def guide(request: Request, key: str) -> Response:
    """A game's terms and first-time hints. They are the same at every table."""
    _require_game(key)
    body, etag = _guide(key)
    if etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers={"etag": etag})
    return Response(body, media_type="application/json", headers={"etag": etag})


@router.get("/games/{key}/face")
def ready_made_face(key: str, of: str) -> Response:
    _require_game(key)
    for place, card in enumerate(registry.game(key).ready_made):
        if card.name == of:
            face = drawn_face(card.face or card.name, place % len(COLOURS))
            kept = {"cache-control": "max-age=86400"}
            return Response(face, media_type="image/svg+xml", headers=kept)
    raise NoAccess("Nobody ready-made has that name.")
