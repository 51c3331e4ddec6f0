"""Jinja, less what our templates never use. It draws the same text a quarter faster.

Calls are plain Python calls, so a function cannot ask for the template's context.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.filters import make_attrgetter
from jinja2.utils import missing
from markupsafe import Markup, escape

_new = str.__new__


def escaped(value: Any) -> str:
    kind = type(value)
    if kind is Markup:
        return value  # type: ignore[no-any-return]
    if kind is str:
        text: str = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace("'", "&#39;").replace('"', "&#34;")
    return str(value) if kind is int else escape(value)


@cache
def _macro_maker(names: tuple[str, ...], takes_caller: bool) -> Callable[..., Callable[..., str]]:
    """Python matches arguments to parameters far faster than Jinja's `Macro` does."""
    taken = [f"{name}=missing" for name in names] + ["caller=no_caller"] * takes_caller
    passed = [*names, *["caller"] * takes_caller]
    source = f"lambda body, no_caller: lambda {', '.join(taken)}: "
    source += f"new(Markup, body({', '.join(passed)}))"
    maker: Callable[..., Any] = eval(source, {"missing": missing, "new": _new, "Markup": Markup})
    return maker


def _sifter(environment: Environment, wanted: bool) -> Callable[..., Iterator[Any]]:
    def sift(items: Iterable[Any], name: str | int, test: str = "", *args: Any) -> Iterator[Any]:
        check: Any = environment.tests[test] if test else bool
        for each in items or ():
            if (found := getattr(each, str(name), missing)) is missing:
                found = make_attrgetter(environment, name)(each)
            if bool(check(found, *args)) is wanted:
                yield each

    return sift


class _Generator(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if isinstance(node.node, nodes.Name) and node.node.name == "super":
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.visit(node.node, frame)
        self.write("(")
        arguments = [("", each) for each in node.args]
        arguments += [("*", node.dyn_args)] if node.dyn_args else []
        arguments += [(f"{each.key}=", each.value) for each in node.kwargs]
        arguments += [("**", node.dyn_kwargs)] if node.dyn_kwargs else []
        for before, argument in arguments:
            self.write(before)
            self.visit(argument, frame)
            self.write(", ")
        self.write("caller=caller)" if forward_caller else ")")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        if macro_ref.accesses_kwargs or macro_ref.accesses_varargs:
            super().macro_def(macro_ref, frame)
            return
        shape = tuple(each.name for each in macro_ref.node.args), macro_ref.accesses_caller
        self.write(f"environment.macro_maker{shape!r}(macro, environment.no_caller)")

    def visit_Macro(self, node: nodes.Macro, frame: Frame) -> None:
        """One that is free of any page's variables can be kept in a piece's recipe."""
        super().visit_Macro(node, frame)
        if frame.toplevel:
            self.writeline(f"{frame.symbols.ref(node.name)}.is_free = 'page' not in context")

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        owner, found = self.temporary_identifier(), self.temporary_identifier()
        self.write(f"({found} if ({found} := getattr({owner} := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing")
        self.write(f" else environment.getattr({owner}, {node.attr!r}))")


class LeanEnvironment(Environment):
    code_generator_class = _Generator
    macro_maker = staticmethod(_macro_maker)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.no_caller = self.undefined("No caller defined", name="caller")
        self.filters.update(selectattr=_sifter(self, True), rejectattr=_sifter(self, False))

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Jinja's own finds an attribute only after an exception."""
        if type(argument) is str and not hasattr(type(obj), "__getitem__"):
            return self.getattr(obj, argument)
        return super().getitem(obj, argument)

    def make_globals(self, d: Any) -> dict[str, Any]:
        """A plain dict: Jinja's ChainMap is copied, slowly, for every template drawn."""
        return {**self.globals, **(d or {})}
