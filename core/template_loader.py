"""Loads templates so that what is the same on every page is drawn only once in each language.

Most of a page is plain text, and tags with nothing variable in them: a translation, the address of
a file or of a view. Django works each one out at every drawing.
"""

from collections.abc import Callable
from itertools import groupby
from typing import Any, TypeVar

from django.template import Context, Node, NodeList, Template
from django.template.base import FilterExpression, TextNode, TokenType
from django.template.defaulttags import CommentNode, IfNode, LoadNode, URLNode
from django.template.library import SimpleNode
from django.template.loaders import base, cached
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.templatetags.static import PrefixNode, StaticNode
from django.utils.translation import get_language

Tag = TypeVar("Tag", bound=Callable[[], str])

_MOST_ADDRESSES = 64  # for one tag. That of a table or a night comes again, but not a round's.
_unchanging_tags: set[object] = set()


def unchanging(tag: Tag) -> Tag:
    """For a simple tag that goes by the language alone."""
    _unchanging_tags.add(tag)
    return tag


class _Unchanging(Node):
    child_nodelists = ()

    def __init__(self, nodes: list[Node]) -> None:
        self._nodes, self._drawn = NodeList(nodes), dict[tuple[str | None, bool], str]()

    def render_annotated(self, context: Context) -> str:
        if (key := (get_language(), context.autoescape)) not in self._drawn:
            self._drawn[key] = self._nodes.render(context)
        return self._drawn[key]

    render = render_annotated


class _Address(Node):
    """Of a view that is named outright. It is drawn once for each set of parts."""

    child_nodelists = ()

    def __init__(self, node: Any) -> None:
        self._node, self.token, self.origin = node, node.token, node.origin
        self._drawn: dict[tuple[object, ...], str] = {}

    def render(self, context: Context) -> str:
        key = (context.autoescape, *[str(part.resolve(context)) for part in self._node.args])
        if (drawn := self._drawn.get(key)) is None:
            drawn = self._node.render(context)
            if len(self._drawn) < _MOST_ADDRESSES:
                self._drawn[key] = drawn
        return drawn


class _Folding(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        _fold(template.nodelist)
        return template


class Loader(cached.Loader, _Folding):
    pass


def _fold(nodes: NodeList) -> None:
    folded: list[Node] = []
    for is_unchanging, run in groupby(nodes, _is_unchanging):
        alike = list(run)
        is_worth_it = is_unchanging and not all(type(node) in _FREE for node in alike)
        folded += [_Unchanging(alike)] if is_worth_it else map(_remembering, alike)
    nodes[:] = folded
    for node in folded:
        for inner in _lists_in(node):
            _fold(inner)


def _remembering(node: Any) -> Node:
    is_plain = type(node) is URLNode and not (node.asvar or node.kwargs)
    return _Address(node) if is_plain and _are_fixed(node.view_name) else node


_FREE = {TextNode, LoadNode, CommentNode}


def _lists_in(node: Node) -> list[NodeList]:
    if isinstance(node, IfNode):
        return [inner for _condition, inner in node.conditions_nodelists]
    return [inner for name in node.child_nodelists if (inner := getattr(node, name, None))]


def _is_unchanging(node: Any) -> bool:
    kind = type(node)
    if kind is TranslateNode:
        return not node.asvar and _are_fixed(node.filter_expression, node.message_context)
    if kind is BlockTranslateNode:
        is_plain = all(token.token_type == TokenType.TEXT for token in node.singular)
        return is_plain and not (node.asvar or node.plural) and _are_fixed(node.message_context)
    if kind is SimpleNode:
        return node.func in _unchanging_tags and not (node.target_var or node.args or node.kwargs)
    if kind is PrefixNode:
        return not node.varname
    if kind is StaticNode:
        return not node.varname and _are_fixed(node.path)
    if kind is URLNode:
        return not node.asvar and _are_fixed(node.view_name, *node.args, *node.kwargs.values())
    return kind in _FREE


def _are_fixed(*values: FilterExpression | None) -> bool:
    return all(
        not each.filters and (not each.is_var or each.var.literal is not None)
        for each in values
        if each is not None
    )
