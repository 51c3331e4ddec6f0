"""The Markdown that people may speak in: emphasis, code and web links. All else stays text."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# As in 2*3*4, (1+2)*(3+4) and ¯\_(ツ)_/¯.
_LITERAL = re.compile(r"(?<=[0-9A-Za-z])\*+(?=[0-9A-Za-z])|(?<=[0-9)])\*+(?=[-0-9(])|\\[_\n]")
_SCHEME = re.compile(r"\bhttps?\Z", re.IGNORECASE)
_ADDRESS = re.compile(r"://(?:[^\s<>()\"“”*`]|\([^\s<>()]*\))+(?<![.,;:!?…'’\]])")
_MARKS = {"em": "*", "strong": "**", "s": "~~"}


def literal_marks(state: StateInline, silent: bool) -> bool:
    if found := _LITERAL.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def pasted_link(state: StateInline, silent: bool) -> bool:
    """The parser stops at an address's colon, with its scheme among the text so far."""
    if silent or state.linkLevel or state.src[state.pos] != ":":
        return False
    scheme = _SCHEME.search(state.pending[-6:])
    if not scheme or not (rest := _ADDRESS.match(state.src, state.pos, state.posMax)):
        return False
    state.pending, address = state.pending.removesuffix(scheme[0]), scheme[0] + rest[0]
    state.push("link_open", "a", 1).attrs = {"href": state.md.normalizeLink(address)}
    state.push("text", "", 0).content = address
    state.push("link_close", "a", -1)
    state.pos = rest.end()
    return True


class WebLinksOnly(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://"))


_parser = WebLinksOnly("zero", {"html": False, "maxNesting": 4})
_parser.enable(["emphasis", "strikethrough", "backticks", "link", "autolink", "escape"])
_parser.inline.ruler.before("escape", "literal", literal_marks)
_parser.inline.ruler.before("escape", "pasted_link", pasted_link)


@lru_cache(maxsize=64)
def _tokens(text: str) -> Sequence[Token]:
    tokens = _parser.parseInline(text)[0].children or []
    for link in (each for each in tokens if each.type == "link_open"):
        link.attrs = {"href": link.attrs["href"], "rel": "noopener noreferrer", "target": "_blank"}
    return tokens


def as_html(text: str) -> str:
    return str(_parser.renderer.render(_tokens(text), _parser.options, {}))


def as_words(text: str) -> str:
    """Without the marks, for where nothing can be drawn."""
    return "".join(each.content for each in _tokens(text))


def as_markdown(text: str, escape: Callable[[str], str]) -> str:
    """With all but its own marks escaped, so that any reader shows what the page did."""
    parts, address = list[str](), ""
    for each in _tokens(text):
        if each.type == "link_open":
            address = str(each.attrs["href"])
            if parts and parts[-1].endswith("!"):  # or it would be read as a picture
                parts[-1] = parts[-1][:-1] + r"\!"
            parts.append("[")
        elif each.type == "link_close":
            parts.append(f"](<{address}>)")
        elif each.type == "code_inline":
            parts.append(f"{each.markup} {each.content} {each.markup}")
        else:
            parts.append(_MARKS.get(each.tag) or escape(each.content))
    return "".join(parts)
