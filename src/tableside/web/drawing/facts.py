"""A view as a set of facts: one number for each "the field at this place has this value"."""

from array import array
from collections.abc import Callable, Iterable
from typing import Any

from tableside.engine import Model

ROOT = 0
_PLAIN = frozenset({str, int, bool, type(None)})

Enter = Callable[[int, Model], Any]


def is_model(value: Any) -> bool:
    return Model in type(value).__mro__  # isinstance is slow with Pydantic's metaclass


def read(place: int, value: Any, enter: Enter) -> tuple[int, Any]:
    """What a field tells short of the models in it, and the field with those models entered."""
    kind = type(value)
    if kind not in _PLAIN:
        if kind is dict and any(map(is_model, value.values())):
            facts, parts = _read_all(place, value.items(), enter)
            return hash((place, *facts)), dict(zip(value, parts, strict=True))
        if kind is list and any(map(is_model, value)):
            facts, parts = _read_all(place, enumerate(value), enter)
            return hash((place, *facts)), list(parts)
        if Model in kind.__mro__:
            return hash((place, kind)), enter(place, value)
    return hash((place, repr(value))), value


def _read_all(place: int, items: Iterable[tuple[Any, Any]], enter: Enter) -> Iterable[Any]:
    return zip(*[read(hash((place, key)), it, enter) for key, it in items], strict=True)


def within(place: int, model: Model) -> list[int]:
    facts: list[int] = []

    def enter(place: int, model: Model) -> None:
        for name, value in model.__dict__.items():
            facts.append(read(hash((place, name)), value, enter)[0])

    enter(place, model)
    return facts


class Census:
    """Lists the facts of views. A model whose JSON is as it was last time is not walked again."""

    def __init__(self) -> None:
        self._before: dict[int, array[int]] = {}
        self._now: dict[int, array[int]] = {}
        self._met: dict[tuple[int, int], tuple[Model, array[int]]] = {}

    def of(self, view: Model) -> set[int]:
        facts: set[int] = set()

        def enter(place: int, model: Model) -> None:
            facts.update(self._within(place, model))

        for name, value in view.__dict__.items():
            facts.add(read(hash((ROOT, name)), value, enter)[0])
        return facts

    def close(self) -> None:
        """Call it before the state next changes."""
        self._before, self._now, self._met = self._now or self._before, {}, {}

    def _within(self, place: int, model: Model) -> "array[int]":
        if not (met := self._met.get((place, id(model)))):
            key = hash((place, type(model), model.__pydantic_serializer__.to_json(model)))
            if (found := self._now.get(key) or self._before.get(key)) is None:
                found = array("q", within(place, model))
            self._now[key] = found
            met = self._met[place, id(model)] = model, found
        return met[1]
