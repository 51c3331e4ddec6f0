"""`{% piece %}…{% endpiece %}`: a part of a template that is worth keeping between moves."""

from collections.abc import Callable

from jinja2 import Environment, meta, nodes
from jinja2.ext import Extension
from jinja2.parser import Parser

OF_THE_PAGE = ("page", "view", "seat", "offers", "game")


class PieceTag(Extension):
    """The body becomes a macro of its own, so that it can be drawn without what is around it.

    The macro takes the page's names, and then the variables that the body uses from around it.
    """

    tags = {"piece"}  # noqa: RUF012

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._macros: list[Callable[..., str]] = []

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endpiece",), drop_needle=True)
        alone = nodes.Template(body)
        alone.set_environment(self.environment)
        if alone.find(nodes.Include):  # the variables that it takes could not be found
            parser.fail("Within a piece, use page.render rather than include.", line)
        taken = sorted(meta.find_undeclared_variables(alone).difference(OF_THE_PAGE))
        if barred := {"caller", "loop"}.intersection(taken):
            parser.fail(f"A piece cannot use the {min(barred)} around it.", line)
        self._macros.append(macro := self._compiled(parser, line, taken, body))
        listing = nodes.Getitem(
            self.attr("_macros"), nodes.Const(self._macros.index(macro)), "load"
        )
        piece = nodes.Getattr(nodes.Name("page", "load"), "piece", "load")
        given = [listing, *(nodes.Name(name, "load") for name in taken)]
        return nodes.Output([nodes.Call(piece, given, [], None, None)]).set_lineno(line)

    def _compiled(
        self, parser: Parser, line: int, taken: list[str], body: list[nodes.Node]
    ) -> Callable[..., str]:
        env, names = self.environment, [nodes.Name(it, "param") for it in (*OF_THE_PAGE, *taken)]
        source = nodes.Template([nodes.Macro("piece", names, [], body)])
        source.set_lineno(line).set_environment(env)
        code = env.compile(source, parser.name, parser.filename)
        module = env.template_class.from_code(env, code, env.make_globals(None)).module
        macro: Callable[..., str] = vars(module)["piece"]
        macro.__name__ = f"{parser.name}:{line}"
        return macro
