"""Whether a database has the schema that the code expects."""

from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tableside.store.schema import metadata
from tableside.store.search import INDEX


def schema_differences(connection):
    """The full-text index is left to the tests of search."""
    options = {"include_name": lambda name, *_: not (name or "").startswith(INDEX)}
    return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)
