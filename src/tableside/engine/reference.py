"""A game's rules reference: one Markdown file, one `## Title {#id}` heading a topic."""

import re
from typing import NamedTuple

_HEADING = re.compile(r"^## (.+?) \{#([\w-]+)\}$", re.MULTILINE)


class Topic(NamedTuple):
    id: str
    title: str
    markdown: str


def read_topics(text: str) -> dict[str, Topic]:
    parts = _HEADING.split(text)[1:]
    triples = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return {key: Topic(key, title, body.strip()) for title, key, body in triples}
