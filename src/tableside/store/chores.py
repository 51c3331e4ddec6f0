"""What background work asks of the database."""

from sqlalchemy import insert, select, update

from tableside.store.database import Database
from tableside.store.schema import records, settings, tables


def claim(database: Database, chore: str, turn: str) -> bool:
    """True for the first worker to ask for this turn at a chore."""
    with database.writing() as connection:
        if connection.scalar(select(settings.c.key).filter_by(key=chore)) is None:
            connection.execute(insert(settings).values(key=chore, value=""))
        untaken = update(settings).where(settings.c.key == chore, settings.c.value != turn)
        return connection.execute(untaken.values(value=turn)).rowcount == 1


def tables_with(database: Database, kind: str) -> list[str]:
    """The ids of the tables, deleted ones aside, that have a record of this kind."""
    having = select(records.c.key).where(records.c.table_id == tables.c.id, records.c.kind == kind)
    query = select(tables.c.id).where(tables.c.deleted.is_(None), having.exists())
    with database.reading() as connection:
        return list(connection.scalars(query))
