"""A game's words, each with what it means and the topic of the reference that has its rule."""

import re
from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from tableside.engine.game_files import read_toml
from tableside.engine.reference import Topic

Glossary = Mapping[str, Mapping[str, str]]  # by topic, then by the term's spellings

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


class Term(NamedTuple):
    name: str
    meaning: str
    topic: str  # empty for a word of the table's own, which no book has a rule for
    spellings: list[str]  # a capital must match, and `#` stands for a number


def _listed(glossary: Glossary) -> Iterator[Term]:
    for topic, meanings in glossary.items():
        for written, meaning in meanings.items():
            spellings = written.split(" | ")
            yield Term(spellings[0], meaning, topic, spellings)


def _from_reference(reference: Mapping[str, Topic]) -> Glossary:
    """Each topic's title, explained by its first two sentences."""
    return {key: {it.title: _opening(it.markdown)} for key, it in reference.items()}


def _opening(markdown: str) -> str:
    prose = next((it for it in markdown.split("\n\n") if not it.startswith("|")), "")
    return " ".join(_SENTENCE_END.split(" ".join(prose.replace("*", "").split()))[:2])


def read_terms(package: str, reference: Mapping[str, Topic]) -> list[Term]:
    """From `terms.toml`, then `terms.py`, then the table's own words. A name's first wins."""
    glossaries = [read_toml(package, "terms.toml") or _from_reference(reference)]
    if find_spec(f"{package}.terms"):
        glossaries.append(import_module(f"{package}.terms").TERMS)
    glossaries.append({"": read_toml("tableside.engine", "terms.toml")})
    terms: dict[str, Term] = {}
    for glossary in glossaries:
        for term in _listed(glossary):
            terms.setdefault(term.name, term)
    return list(terms.values())
