"""`{% piece %}…{% endpiece %}`: a part of a template that is worth keeping between moves."""

from jinja2 import meta, nodes
from jinja2.ext import Extension
from jinja2.parser import Parser

_OF_THE_PAGE = {"page", "view", "seat", "offers", "game"}


class PieceTag(Extension):
    """The variables that the body takes from around it are found here, and are the piece's key."""

    tags = {"piece"}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endpiece",), drop_needle=True)
        alone = nodes.Template(body)
        alone.set_environment(self.environment)
        if alone.find(nodes.Include):  # the variables that it takes could not be found
            parser.fail("Within a piece, use page.render rather than include.", line)
        taken = meta.find_undeclared_variables(alone) - _OF_THE_PAGE
        if barred := taken & {"caller", "loop"}:
            parser.fail(f"A piece cannot use the {min(barred)} around it.", line)
        label = nodes.Const(f"{parser.name} {parser.free_identifier().name}")
        given = [nodes.Name(name, "load") for name in sorted(taken)]
        piece = nodes.Getattr(nodes.Name("page", "load"), "piece", "load")
        call = nodes.Call(piece, [label, *given], [], None, None)
        return nodes.CallBlock(call, [], [], body, lineno=line).set_lineno(line)
