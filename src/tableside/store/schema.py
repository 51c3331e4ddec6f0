"""The schema as the code expects it. A test checks that the migrations arrive here."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def of_table() -> Column[Any]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


settings = Table(
    "settings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("created", DateTime, nullable=False),  # UTC
    Column("deleted", DateTime),
    Column("player_invite", Text, nullable=False),
    Column("spectator_invite", Text, nullable=False),
    Index("tables_player_invite", "player_invite", unique=True),
    Index("tables_spectator_invite", "spectator_invite", unique=True),
)

# The row that is locked to change a table in a shared database.
revisions = Table("revisions", metadata, of_table(), Column("number", Integer, nullable=False))

# A token opens a seat. A browser's one token may open many; a link's opens one.
keys = Table(
    "keys",
    metadata,
    of_table(),
    Column("seat", Text, primary_key=True),
    Column("hash", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Index("keys_hash", "hash"),
)

journal = Table(
    "journal",
    metadata,
    of_table(),
    Column("number", Integer, primary_key=True),
    Column("seat", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("mark", Text),  # "scene" or "undo": found without reading a whole campaign
    Column("body", Text, nullable=False),
    Index("journal_key", "table_id", "seat", "key", unique=True),
    Index("journal_mark", "table_id", "mark", "number"),
)

snapshots = Table(
    "snapshots",
    metadata,
    of_table(),
    Column("number", Integer, primary_key=True),
    Column("checkpoint", Boolean, primary_key=True),
    Column("lasting", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),  # JSON, by zlib
)

lines = Table(
    "lines",
    metadata,
    of_table(),
    Column("position", Integer, primary_key=True),
    Column("id", Text, nullable=False),
    Column("entry", Integer),  # none for chat
    Column("audience", Text, nullable=False),  # ",a,b,", or empty for everyone
    Column("body", Text, nullable=False),
    # From the body, so that "Previously…" reads only the lines that it needs.
    Column("kind", Text, nullable=False),
    Column("session", Integer, nullable=False),
    Column("has_upshot", Boolean, nullable=False),
    Column("changed", Integer),  # the story's last position when this line was last changed
    Index("lines_changed", "table_id", "changed"),
    Column("roll", Text),  # the id of the roll that it belongs to
    Index("lines_roll", "table_id", "roll"),
    Index("lines_id", "table_id", "id"),
    Index("lines_session", "table_id", "session", "position"),
)

READ_LATER = "later: "  # begins the kinds of record that are not read when a table is opened

# What a rewind leaves alone: seats, notes, descriptions, drafts, held moves and safety.
records = Table(
    "records",
    metadata,
    of_table(),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("body", Text, nullable=False),
)
