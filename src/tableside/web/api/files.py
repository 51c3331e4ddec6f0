"""Export and import."""

from typing import Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from tableside.files import TableFile, read_table, story_markdown, write_table
from tableside.service.transfer import export_table
from tableside.web.api.seats import Access, access
from tableside.web.importing import import_table
from tableside.web.site import Sat, Sitting, TheSite

router = APIRouter(tags=["files"])

ExportKind = Literal["json", "markdown"]
_TAKES_A_FILE: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/TableFile"}}},
    }
}


def download(sat: Sitting, kind: ExportKind) -> Response:
    file = export_table(sat.live, sat.seat)
    if kind == "json":
        body, ending, media_type = write_table(file), "json", "application/json"
    else:
        body, ending, media_type = story_markdown(file).encode(), "md", "text/markdown"
    name = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}.{ending}"
    return Response(body, media_type=media_type, headers={"content-disposition": name})


@router.get("/tables/{table_id}/export", responses={200: {"model": TableFile}})
def export(sat: Sat, kind: ExportKind = "json") -> Response:
    """The table, or its story, as far as this seat may see it."""
    return download(sat, kind)


@router.post("/imports", status_code=201, openapi_extra=_TAKES_A_FILE)
async def import_file(site: TheSite, request: Request) -> Access:
    """Make a new table from an export, and take its GM's seat."""
    data = await request.body()

    def seated() -> Access:
        live = import_table(site.club, read_table(data))
        gm = live.table.gm
        return access(site, request, live, gm.id, site.club.new_link(live, gm))

    return await run_in_threadpool(seated)
