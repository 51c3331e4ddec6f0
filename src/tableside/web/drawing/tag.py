"""`{% piece %}`, which does nothing."""

from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.parser import Parser


class PieceTag(Extension):
    tags = {"piece"}  # noqa: RUF012

    def parse(self, parser: Parser) -> list[nodes.Node]:
        next(parser.stream)
        return parser.parse_statements(("name:endpiece",), drop_needle=True)
