"""JSON objects have no order, but a cast or a list of scenes has. It is kept beside the state."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel


def key_orders(value: Any, path: str = "") -> Iterator[tuple[str, list[str]]]:
    """The path and keys of every dict within a model that has two or more."""
    if isinstance(value, dict) and len(value) > 1:
        yield path, [str(key) for key in value]
    for key, inner in _children(dict(value) if isinstance(value, BaseModel) else value):
        yield from key_orders(inner, f"{path}/{key}")


def in_order(value: Any, orders: Mapping[str, list[str]], path: str = "") -> Any:
    inner = {key: in_order(each, orders, f"{path}/{key}") for key, each in _children(value)}
    if isinstance(value, dict):
        return {key: inner[key] for key in orders.get(path, ()) if key in inner} | inner
    return list(inner.values()) if isinstance(value, list) else value


def walk(value: Any, path: str) -> Iterator[tuple[str, Any, Any]]:
    """The dotted path, key and value of everything within some JSON."""
    for key, inner in _children(value):
        yield f"{path}.{key}", key, inner
        yield from walk(inner, f"{path}.{key}")


def _children(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list | tuple):
        yield from enumerate(value)
