"""A table's records of one kind: read once, and written through."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from tableside.store import TableStore

V = TypeVar("V")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


class Records(Mapping[str, V], Generic[V]):
    def __init__(self, store: TableStore, kind: str, value: Any) -> None:
        self._store, self._kind, self._adapter = store, kind, _adapter(value)
        saved = store.records(kind)
        self._values: dict[str, V] = {k: self._adapter.validate_python(v) for k, v in saved.items()}

    def __getitem__(self, key: str) -> V:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def copy(self) -> dict[str, V]:
        return self._values.copy()

    def save(self, key: str, value: V | None) -> None:
        self.save_all({key: value})

    def save_all(self, values: Mapping[str, V | None]) -> None:
        """Together. None deletes. Memory changes only once the database has."""
        changed = {key: it for key, it in values.items() if it != self._values.get(key)}
        if changed:
            dump = self._adapter.dump_python
            plain = {k: None if it is None else dump(it, mode="json") for k, it in changed.items()}
            self._store.save_records(self._kind, plain)
        for key, value in changed.items():
            if value is None:
                del self._values[key]
            else:
                self._values[key] = value
