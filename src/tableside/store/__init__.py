"""The database: schema, migrations, and the rows of each table."""

from tableside.store.database import Database, StoreError, default_path
from tableside.store.directory import Directory, TableInfo
from tableside.store.tables import UNDONE, StoredLine, TableStore

__all__ = [
    "UNDONE",
    "Database",
    "Directory",
    "StoreError",
    "StoredLine",
    "TableInfo",
    "TableStore",
    "default_path",
]
