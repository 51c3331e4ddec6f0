"""The database: schema, migrations, and the rows of each table."""

from tableside.store.database import Database, default_path, is_url
from tableside.store.directory import Directory, TableInfo
from tableside.store.errors import StoreError
from tableside.store.row_lock import RowLock, listening
from tableside.store.tables import UNDONE, StoredLine, TableStore

__all__ = [
    "UNDONE",
    "Database",
    "Directory",
    "RowLock",
    "StoreError",
    "StoredLine",
    "TableInfo",
    "TableStore",
    "default_path",
    "is_url",
    "listening",
]
