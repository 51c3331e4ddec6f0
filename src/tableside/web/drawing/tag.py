"""`{% piece %}…{% endpiece %}`: part of a template that is worth keeping between moves."""

from collections.abc import Callable
from typing import Any

from jinja2 import meta, nodes
from jinja2.environment import TemplateModule
from jinja2.ext import Extension
from jinja2.parser import Parser


class PieceTag(Extension):
    """The variables that the body takes from around it are found here, and name the piece."""

    tags = {"piece"}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endpiece",), drop_needle=True)
        alone = nodes.Template(body)
        alone.set_environment(self.environment)
        if alone.find(nodes.Include):  # the variables that it takes could not be found
            parser.fail("Within a piece, use page.render rather than include.", line)
        taken = sorted(meta.find_undeclared_variables(alone) - {"page"})
        label = nodes.Const(f"{parser.name} {parser.free_identifier().name}")
        names = [nodes.Name(name, "load") for name in ("page", *taken)]
        return nodes.CallBlock(
            self.call_method("_draw", [label, *names]), [], [], body, lineno=line
        )

    def _draw(self, label: str, page: Any, *taken: Any, caller: Callable[[], str]) -> Any:
        return page.piece(label, [it for it in taken if type(it) is not TemplateModule], caller)
