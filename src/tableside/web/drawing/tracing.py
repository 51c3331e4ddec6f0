"""Stand-ins for a view's models, which note the facts that are read from them."""

from abc import ABCMeta
from collections.abc import Hashable
from copy import deepcopy
from functools import cache, cached_property
from typing import Any, TypeVar

from tableside.engine import Model
from tableside.web.drawing.facts import ROOT, read, within

M = TypeVar("M", bound=Model)
_set = object.__setattr__


class Tracer:
    """Good only while the state does not change."""

    def __init__(self) -> None:
        self.facts: set[int] = set()  # whoever draws swaps in a set of their own
        self._made: dict[tuple[int, int], Any] = {}

    def view(self, view: M) -> M:
        traced: M = self.enter(ROOT, view)
        return traced

    def enter(self, place: int, model: Model) -> Any:
        if (key := (place, id(model))) not in self._made:
            self._made[key] = _stand_in(self, place, model, model.__dict__.copy(), {})
        return self._made[key]

    def place_of(self, value: Any) -> int | None:
        """Where in the view a stand-in is. None for anything else, such as a changed copy."""
        if "_place" not in getattr(type(value), "__slots__", ()):
            return None
        place: int = value._place
        return place if self._made.get((place, id(value._real))) is value else None

    def close(self) -> None:
        self._made.clear()


def _stand_in(
    tracer: Tracer, place: int, real: Model, fields: dict[str, Any], known: dict[str, int]
) -> Any:
    traced: Any = object.__new__(_traced_class(type(real)))
    _set(traced, "__dict__", fields)
    _set(traced, "__pydantic_fields_set__", real.__pydantic_fields_set__)
    _set(traced, "__pydantic_extra__", None)
    _set(traced, "__pydantic_private__", real.__pydantic_private__)
    _set(traced, "_tracer", tracer)
    _set(traced, "_place", place)
    _set(traced, "_real", real)
    _set(traced, "_known", known)
    return traced


def _field(name: str) -> property:
    def get(self: Any) -> Any:
        try:
            self._tracer.facts.add(self._known[name])
        except KeyError:
            real = self._real.__dict__[name]
            fact, traced = read(hash((self._place, name)), real, self._tracer.enter)
            self._tracer.facts.add(fact)
            self._known[name] = fact
            if self.__dict__[name] is real:  # unless this is a copy, changed here
                self.__dict__[name] = traced
        return self.__dict__[name]

    return property(get)


def _untraced(self: Any) -> Any:
    """For whatever reads all of a model at once, behind its fields' backs."""
    self._tracer.facts.update(within(self._place, self._real))
    plain = self._real.__copy__()
    plain.__dict__.update(self.__dict__)
    return plain


def _whole(name: str) -> Any:
    return lambda self, *args, **options: getattr(_untraced(self), name)(*args, **options)


def _equal(self: Any, other: Any) -> bool:
    if self is other:
        return True
    if type(getattr(other, "_real", other)) is not type(self._real):
        return False
    return all(getattr(self, name) == getattr(other, name) for name in self.__pydantic_fields__)


def _copy(self: Any) -> Any:
    twin = _stand_in(self._tracer, self._place, self._real, {**self.__dict__}, {**self._known})
    _set(twin, "__pydantic_fields_set__", set(self.__pydantic_fields_set__))
    return twin


@cache
def _traced_class(kind: type[Model]) -> type:
    def new(_: type, *args: Any, **fields: Any) -> Model:
        return kind(*args, **fields) if fields else object.__new__(kind)

    members: dict[str, Any] = {
        # A cached value would hide what it was worked out from.
        name: property(member.func)
        for base in reversed(kind.__mro__)
        for name, member in vars(base).items()
        if isinstance(member, cached_property)
    }
    members |= {name: _field(name) for name in kind.__pydantic_fields__}
    members |= {n: _whole(n) for n in ("model_dump", "model_dump_json", "__iter__", "__repr__")}
    members |= {
        "__slots__": ("_tracer", "_place", "_real", "_known"),
        "__new__": new,
        "__eq__": _equal,
        "__hash__": _whole("__hash__") if issubclass(kind, Hashable) else None,
        "__copy__": _copy,
        "__deepcopy__": lambda self, memo=None: deepcopy(_untraced(self)),
        "__setattr__": lambda self, name, value: self.__dict__.__setitem__(name, value),
    }
    # Past Pydantic's metaclass, which would take the properties for new fields.
    return ABCMeta.__new__(type(kind), kind.__name__, (kind,), members)
