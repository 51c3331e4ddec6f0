"""Tables, their keys, journals, snapshots, stories and records."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _of_table() -> sa.Column[Any]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.Text, owner, primary_key=True)


def _key(name: str, kind: Any = sa.Text) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True)


def _needed(name: str, kind: Any = sa.Text) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def upgrade() -> None:
    op.create_table("settings", _key("key"), _needed("value"))
    op.create_table(
        "tables",
        _key("id"),
        _needed("game"),
        _needed("name"),
        _needed("created", sa.DateTime),
        sa.Column("deleted", sa.DateTime),
        _needed("player_invite"),
        _needed("spectator_invite"),
    )
    op.create_index("tables_player_invite", "tables", ["player_invite"], unique=True)
    op.create_index("tables_spectator_invite", "tables", ["spectator_invite"], unique=True)
    op.create_table("revisions", _of_table(), _needed("number", sa.Integer))
    op.create_table("keys", _of_table(), _key("seat"), _key("hash"), _needed("kind"))
    op.create_index("keys_hash", "keys", ["hash"])
    op.create_table(
        "journal",
        _of_table(),
        _key("number", sa.Integer),
        _needed("seat"),
        _needed("key"),
        sa.Column("mark", sa.Text),
        _needed("body"),
    )
    op.create_index("journal_key", "journal", ["table_id", "seat", "key"], unique=True)
    op.create_index("journal_mark", "journal", ["table_id", "mark", "number"])
    op.create_table(
        "snapshots",
        _of_table(),
        _key("number", sa.Integer),
        _key("checkpoint", sa.Boolean),
        _needed("lasting", sa.Boolean),
        _needed("version", sa.Integer),
        _needed("data", sa.LargeBinary),
    )
    op.create_table(
        "lines",
        _of_table(),
        _key("position", sa.Integer),
        _needed("id"),
        sa.Column("entry", sa.Integer),
        _needed("audience"),
        _needed("body"),
    )
    op.create_index("lines_id", "lines", ["table_id", "id"])
    op.create_table(
        "records",
        _of_table(),
        _key("kind"),
        _key("key"),
        _needed("position", sa.Integer),
        _needed("body"),
    )
