"""Export and import."""

from typing import Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tableside.files import (
    CharacterFile,
    TableFile,
    read_character,
    read_table,
    story_markdown,
    write_character,
    write_table,
)
from tableside.service.transfer import export_character, export_table
from tableside.web.api.seats import Access, access
from tableside.web.api.shapes import Id
from tableside.web.importing import import_character, import_table
from tableside.web.linked import Linked
from tableside.web.site import Sat, Sitting, TheSite

router = APIRouter(tags=["files"])

ExportKind = Literal["json", "markdown"]


class Arrived(BaseModel):
    id: str


def _takes(file: type[BaseModel]) -> dict[str, Any]:
    schema = {"$ref": f"#/components/schemas/{file.__name__}"}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def _attachment(body: bytes, name: str, ending: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}.{ending}"
    return Response(body, media_type=media_type, headers={"content-disposition": disposition})


def download(sat: Sitting, kind: ExportKind) -> Response:
    file = export_table(sat.live, sat.seat, pictures=kind == "json")
    if kind == "json":
        return _attachment(write_table(file), file.name, "json", "application/json")
    return _attachment(story_markdown(file).encode(), file.name, "md", "text/markdown")


@router.get("/tables/{table_id}/export", responses={200: {"model": TableFile}})
def export(sat: Sat, kind: ExportKind = "json") -> Response:
    """The table, or its story, as far as this seat may see it."""
    return download(sat, kind)


@router.post("/imports", status_code=201, openapi_extra=_takes(TableFile))
async def import_file(site: TheSite, request: Request) -> Access:
    """Make a new table from an export, and take its GM's seat."""
    data = await request.body()

    def seated() -> Access:
        live = import_table(site.club, read_table(data))
        gm = live.table.gm
        return access(site, request, live, gm.id, site.club.new_link(live, gm))

    return await run_in_threadpool(seated)


@router.get("/tables/{table_id}/characters/{who}/export", responses={200: {"model": CharacterFile}})
def export_one(sat: Linked, who: str) -> Response:
    """One character, as far as this seat may see them."""
    file = export_character(sat.live, who, sat.seat)
    return _attachment(write_character(file), file.character["name"], "json", "application/json")


@router.post(
    "/tables/{table_id}/characters/imports", status_code=201, openapi_extra=_takes(CharacterFile)
)
async def import_one(sat: Sat, request: Request, key: Id = "") -> Arrived:
    """Bring in a character from a file. A player's becomes their own."""
    data = await request.body()

    def arrived() -> Arrived:
        return Arrived(id=import_character(sat.live, sat.seat, read_character(data), key))

    return await run_in_threadpool(arrived)
