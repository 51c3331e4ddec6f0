"""Pictures, bookmarks, and the index that search reads."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_ADD = (
    "INSERT INTO passages_index (rowid, table_id, words) VALUES (new.id, new.table_id, new.words)"
)
_REMOVE = (
    "INSERT INTO passages_index (passages_index, rowid, table_id, words) "
    "VALUES ('delete', old.id, old.table_id, old.words)"
)
_INDEXING = {
    "postgresql": [
        "CREATE INDEX passages_index ON passages "
        "USING gin (array_to_tsvector(string_to_array(words, ' ')))"
    ],
    "sqlite": [
        "CREATE VIRTUAL TABLE passages_index USING fts5 "
        "(table_id, words, content=passages, content_rowid=id, tokenize=ascii, detail=column)",
        f"CREATE TRIGGER passages_added AFTER INSERT ON passages BEGIN {_ADD}; END",
        f"CREATE TRIGGER passages_removed AFTER DELETE ON passages BEGIN {_REMOVE}; END",
    ],
}


def _column(name: str, kind: Any = sa.Text, *also: Any, key: bool = False) -> sa.Column[Any]:
    return sa.Column(name, kind, *also, primary_key=key, nullable=False)


def _of_table(*, key: bool = True) -> sa.Column[Any]:
    return _column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), key=key)


def upgrade() -> None:
    op.create_table(
        "pictures",
        _of_table(),
        _column("id", key=True),
        _column("preview", sa.LargeBinary),
        _column("whole", sa.LargeBinary),
    )
    op.create_table(
        "bookmarks", _of_table(), _column("seat", key=True), _column("position", sa.Integer)
    )
    op.create_table(
        "passages",
        _column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), key=True),
        _of_table(key=False),
        _column("position", sa.Integer),
        _column("key"),
        _column("audience"),
        _column("words"),
    )
    op.create_index("passages_place", "passages", ["table_id", "position", "key"], unique=True)
    for statement in _INDEXING[op.get_bind().dialect.name]:
        op.execute(statement)
