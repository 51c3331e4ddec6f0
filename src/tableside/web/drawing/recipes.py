"""What a piece takes from the template around it: its key, and how to draw it again."""

from collections.abc import Iterable, Mapping
from sys import intern
from types import FunctionType
from typing import Any

from jinja2 import Undefined
from jinja2.environment import TemplateModule
from markupsafe import Markup

from tableside.web.drawing.stand_ins import StandIn

_AS_THEY_ARE = frozenset({str, Markup, type(None), TemplateModule})
_NUMBERS = frozenset({int, bool, float})


class _Who(str):
    """A character, to be looked up afresh. Whatever is read from them is noted."""

    __slots__ = ()


class Packing:
    def __init__(self, values: Iterable[Any]) -> None:
        self.lasting = True  # unless it holds a part of this moment's view
        self._key: list[object] = []
        self.values = tuple(map(self._packed, values))
        self.key = intern(f"{hash(tuple(self._key)) % 2**64:x}")  # every seat keeps it

    def _packed(self, value: Any) -> Any:
        kind, key = type(value), self._key
        if kind in _AS_THEY_ARE or (kind is FunctionType and getattr(value, "is_free", False)):
            key.append(value)
        elif kind in _NUMBERS:
            key.append((repr(value),))  # as numbers, -1 and -2 have one hash
        elif StandIn in kind.__mro__:
            key.append((_Who, value.id))
            return _Who(value.id)
        elif kind in (list, tuple, dict):
            key.append((kind, len(value)))
            return kind(map(self._packed, value.items() if kind is dict else value))
        elif isinstance(value, Undefined):
            key.append(kind)
        elif serializer := getattr(value, "__pydantic_serializer__", None):
            key.append((kind, serializer.to_json(value)))
            self.lasting = False
        else:
            what = "macro of the same template" if kind is FunctionType else kind.__name__
            raise TypeError(f"A piece cannot take a {what} from around it.")
        return value


def unpacked(value: Any, characters: Mapping[str, Any]) -> Any:
    if (kind := type(value)) is _Who:
        return characters[value]
    if kind in (list, tuple, dict):
        return kind([unpacked(it, characters) for it in (value.items() if kind is dict else value)])
    return value
