"""`[[Links]]`. As it is stored, a link also says what it leads to, so it survives a renaming.

`[[Inn{page:3f9a:gm}#Cellar|below]]` leads to the page 3f9a, whose name only the GM may know.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, Self

from tableside.engine.names import likeness

LINK = re.compile(r"(!?)\[\[([^\[\]\n]+)\]\]")
_BINDING = re.compile(r"\{([a-z]*):([\w-]*):([\w-]*)\}")
_RESERVED = re.compile(r"[\[\]{}|#\\]|%%")


class Link(NamedTuple):
    name: str
    heading: str = ""  # with its #
    label: str = ""  # with its bar, which a table's cell escapes
    embeds: bool = False
    kind: str = ""  # empty until something has that name
    id: str = ""
    owner: str = ""  # the seat, or GM, who alone may know the name; or who wrote a loose link

    @classmethod
    def of(cls, found: re.Match[str]) -> Self:
        place, bar, label = found[2].partition("|")
        if bar and place.endswith("\\"):
            place, bar = place[:-1], "\\|"
        name, mark, heading = place.partition("#")
        kind, target, owner = bound.groups() if (bound := _BINDING.search(name)) else ("", "", "")
        name = _BINDING.sub("", name)
        return cls(name, mark + heading, bar + label, bool(found[1]), kind, target, owner)

    def __str__(self) -> str:
        binding = f"{{{self.kind}:{self.id}:{self.owner}}}" if self.kind or self.owner else ""
        return f"{'!' if self.embeds else ''}[[{self.name}{binding}{self.heading}{self.label}]]"

    @property
    def words(self) -> str:
        """What its writer wants shown in place of the name."""
        return self.label.partition("|")[2].strip()

    @property
    def loose(self) -> Self:
        return self._replace(kind="", id="", owner="")


def links_in(text: str) -> Iterator[Link]:
    return map(Link.of, LINK.finditer(text))


def relinked(text: str, change: Callable[[Link], Link]) -> str:
    return LINK.sub(lambda found: str(change(Link.of(found))), text)


def linkable(name: str) -> str:
    """Without what would end a link."""
    return " ".join(_RESERVED.sub(" ", name).split())


def link_key(name: str) -> str:
    """The same for two ways of writing one name."""
    return _key(name[:1000])


@lru_cache(maxsize=16_384)
def _key(name: str) -> str:
    return likeness(linkable(name)).replace("’", "'").removesuffix(".md")


def last_part(name: str) -> str:
    return link_key(name).rpartition("/")[2].strip()
