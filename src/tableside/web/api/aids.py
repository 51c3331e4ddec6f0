"""Clocks, random tables and saved rolls."""

from fastapi import APIRouter
from pydantic import Field

from tableside.engine import Line
from tableside.files.format import MOST_SEGMENTS, Clock, RandomTable, SavedRoll
from tableside.web.api.shapes import Body, Id, Keyed
from tableside.web.site import Connected

router = APIRouter(prefix="/tables/{table_id}", tags=["aids"])


class NewClock(Keyed):
    name: str
    segments: int = Field(4, ge=2, le=MOST_SEGMENTS)
    hidden: bool = True
    scene: Id = Field("", description="It is on the stage only while this scene is open.")


class ClockChange(Body):
    name: str | None = None
    filled: int | None = Field(None, ge=0)
    segments: int | None = Field(None, ge=2, le=MOST_SEGMENTS)
    hidden: bool | None = None
    scene: Id | None = None


class WrittenTable(Keyed):
    name: str
    text: str = Field(description="A list, a Markdown table or rows from a spreadsheet.")


class TableRoll(Keyed):
    openly: bool = Field(False, description="Tell everyone, and not only the GM.")


class RollName(Body):
    name: str = ""


class NewRoll(RollName):
    roll: str = Field(description="Whatever could follow /roll.")


@router.get("/clocks")
def clocks(conn: Connected) -> list[Clock]:
    """The clocks that this seat may see."""
    with conn.live.lock:
        return conn.live.clocks.seen_by(conn.seat)


@router.post("/clocks", status_code=201)
def add_clock(conn: Connected, body: NewClock) -> Clock:
    """For the GM: start a clock."""
    with conn.live.changing(conn.seat):
        return conn.live.clocks.add(conn.seat, **dict(body))


@router.patch("/clocks/{clock}", status_code=204)
def change_clock(conn: Connected, clock: str, body: ClockChange) -> None:
    """For the GM. If the clock is public, the table is told its old and new values."""
    with conn.live.changing(conn.seat):
        conn.live.clocks.change(conn.seat, clock, **body.model_dump(exclude_none=True))


@router.post("/clocks/{clock}/undo", status_code=204)
def undo_clock(conn: Connected, clock: str) -> None:
    """For the GM: put a clock back as it was before it last moved."""
    with conn.live.changing(conn.seat):
        conn.live.clocks.undo(conn.seat, clock)


@router.delete("/clocks/{clock}", status_code=204)
def remove_clock(conn: Connected, clock: str) -> None:
    """For the GM: delete a clock."""
    with conn.live.changing(conn.seat):
        conn.live.clocks.remove(conn.seat, clock)


@router.get("/random-tables")
def random_tables(conn: Connected) -> list[RandomTable]:
    """The GM's own, and then the ready-made ones. Other seats have none."""
    with conn.live.lock:
        return conn.live.random_tables.seen_by(conn.seat)


@router.post("/random-tables", status_code=201)
def add_random_table(conn: Connected, body: WrittenTable) -> RandomTable:
    """For the GM. It is refused if a roll could find no row, or two."""
    with conn.live.changing(conn.seat):
        return conn.live.random_tables.add(conn.seat, body.key, body.name, body.text)


@router.put("/random-tables/{table}", status_code=204)
def change_random_table(conn: Connected, table: str, body: WrittenTable) -> None:
    """For the GM: replace a table's name and rows."""
    with conn.live.changing(conn.seat):
        conn.live.random_tables.change(conn.seat, table, body.name, body.text)


@router.delete("/random-tables/{table}", status_code=204)
def remove_random_table(conn: Connected, table: str) -> None:
    """For the GM: delete a table."""
    with conn.live.changing(conn.seat):
        conn.live.random_tables.remove(conn.seat, table)


@router.post("/random-tables/{table}/roll")
def roll_on_table(conn: Connected, table: str, body: TableRoll) -> Line:
    """For the GM: roll, and add the result to the story."""
    with conn.live.changing(conn.seat):
        return conn.live.random_tables.roll(conn.seat, table, body.key, openly=body.openly)


@router.get("/saved-rolls")
def saved_rolls(conn: Connected) -> list[SavedRoll]:
    """This seat's. To make one, send `/roll` and its `roll` to the chat."""
    with conn.live.lock:
        return conn.live.saved_rolls.of(conn.seat)


@router.put("/saved-rolls", status_code=204)
def save_roll(conn: Connected, body: NewRoll) -> None:
    """Keep a roll, in place of any of that name."""
    with conn.live.changing(conn.seat):
        conn.live.saved_rolls.save(conn.seat, body.name, body.roll)


@router.post("/saved-rolls/forget", status_code=204)
def forget_roll(conn: Connected, body: RollName) -> None:
    """Drop the roll of this name."""
    with conn.live.changing(conn.seat):
        conn.live.saved_rolls.forget(conn.seat, body.name)
