"""Find, by reading the source, every place that makes a `Refusal`, and the words that it has."""

import ast
import importlib
from functools import cache
from typing import NamedTuple

from django.conf import settings

ROOT = settings.PACKAGE_DIR.parent
PACKAGES = ("accounts", "cashier", "casino", "core", "games", "nights")
PASSED_ON = "passed on"  # another refusal's words, which are found where that one is made
UNKNOWN = "unknown"


class Site(NamedTuple):
    place: str
    code: str | None  # None where it is worked out
    message: str
    details: dict[str, str]  # the source of each
    has_more_details: bool = False  # through `**`


class Source:
    def __init__(self, name, text, namespace=None):
        self.name, self.tree, self._namespace = name, ast.parse(text), namespace
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self.calls = [node for node in self.parents if isinstance(node, ast.Call)]

    def value_of(self, name):
        module = self.name.removesuffix(".py").replace("/", ".")
        return (self._namespace or vars(importlib.import_module(module))).get(name)

    def around(self, node, kind):
        while (node := self.parents.get(node)) and not isinstance(node, kind):
            pass
        return node

    def calls_to(self, *names):
        return [call for call in self.calls if ast.unparse(call.func).split(".")[-1] in names]


@cache
def sources():
    paths = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    return [Source(path.relative_to(ROOT).as_posix(), path.read_text("utf-8")) for path in paths]


def sites_in(all_sources):
    for source in all_sources:
        for call in source.calls_to("Refusal", "__init__"):
            owner = source.around(call, ast.ClassDef)
            is_subclass = owner and "Refusal" in map(ast.unparse, owner.bases)
            if ast.unparse(call.func) == "Refusal" or is_subclass:
                code = call.args[0].value if isinstance(call.args[0], ast.Constant) else None
                bare = Site("", code, "", {})
                yield from _follow(all_sources, source, call, call.args[1], bare)


def _follow(all_sources, source, call, words, site):
    details = {each.arg: ast.unparse(each.value) for each in call.keywords if each.arg}
    site = site._replace(
        place=f"{source.name}:{call.lineno}",
        details=site.details | details,
        has_more_details=any(each.arg is None for each in call.keywords),
    )
    function = source.around(call, ast.FunctionDef)
    parameters = [each.arg for each in function.args.args if each.arg != "self"] if function else []
    if isinstance(words, ast.Name) and words.id in parameters:  # a helper: see who calls it
        position = parameters.index(words.id)
        for other in all_sources:
            if other is source or _imports(other, source, function.name):
                for outer in other.calls_to(function.name):
                    yield from _follow(all_sources, other, outer, outer.args[position], site)
    else:
        yield from (site._replace(message=text) for text in _texts(source, call, words))


def _imports(importer, source, name):
    module = source.name.removesuffix(".py").replace("/", ".")
    return any(
        isinstance(node, ast.ImportFrom)
        and node.module == module
        and name in {alias.name for alias in node.names}
        for node in importer.tree.body
    )


def _texts(source, call, words):
    match words:
        case ast.Constant(str(text)) | ast.Call(ast.Name("gettext_noop"), [ast.Constant(text)]):
            return [text]
        case ast.IfExp(_, one, other):
            return _texts(source, call, one) + _texts(source, call, other)
        case ast.Attribute(_, "message"):
            return [PASSED_ON]
        case ast.Subscript(ast.Name(name)) if isinstance(source.value_of(name), dict):
            return list(source.value_of(name).values())
        case ast.Call(ast.Attribute(ast.Name(name), "get"), [_, default]):
            return [*source.value_of(name).values(), *_texts(source, call, default)]
        case ast.Name(name) if values := _assigned(source, call, name):
            return [text for value in values for text in _texts(source, call, value)]
        case ast.Name(name) if isinstance(source.value_of(name), str):
            return [source.value_of(name)]
    return [UNKNOWN]


def _assigned(source, call, name):
    """What a local name may hold at the call: all that it was given since its last use."""
    if not (function := source.around(call, ast.FunctionDef)):
        return []
    values, is_spent = [], False
    uses = [node for node in ast.walk(function) if isinstance(node, ast.Name) and node.id == name]
    for use in sorted(uses, key=lambda use: (use.lineno, use.col_offset)):
        if (use.lineno, use.col_offset) >= (call.lineno, call.col_offset):
            break
        if isinstance(use.ctx, ast.Store):
            values = [*([] if is_spent else values), *_given_to(source, use)]
        is_spent = isinstance(use.ctx, ast.Load)
    return values


def _given_to(source, target):
    assignment = source.around(target, ast.Assign | ast.NamedExpr | ast.For)
    if isinstance(assignment, ast.For):
        return [assignment.iter]
    if not isinstance(together := source.parents[target], ast.Tuple):
        return [assignment.value]
    # `a, b = x, y`, or `a, b = min((x, y), (z, w))`
    rows = assignment.value.args if isinstance(assignment.value, ast.Call) else [assignment.value]
    position = together.elts.index(target)
    return [row.elts[position] if isinstance(row, ast.Tuple) else row for row in rows]
