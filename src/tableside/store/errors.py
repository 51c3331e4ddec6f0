"""The one error that the store raises."""


class StoreError(Exception):
    """The database could not be opened, read or written."""
