"""A stranger's Markdown and LaTeX as a tree of harmless elements. No HTML is ever parsed."""

import re
from html import unescape
from typing import TypedDict
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svmviz.locale import _


class Markup(TypedDict):
    tag: str
    attributes: dict[str, str]
    children: "list[Markup | str]"


PARSER = (
    MarkdownIt("commonmark", {"html": False})
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
)
MATH_TAG = re.compile(
    "m(ath|i|n|o|text|space|row|frac|sqrt|root|style|phantom|sub|sup|subsup|under|over|underover"
    "|table|tr|td)"
)
MATH_ATTRIBUTES = {"display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"}
MATH_LENGTHS = {"width", "linethickness", "minsize", "maxsize"}
MODEST_LENGTH = re.compile(r"[0-3](\.\d+)?(em)?")
MACRO = re.compile(r"\\(def|(re)?new(command|environment)|DeclareMathOperator)(?![a-zA-Z])")


def rendered(text: str) -> list[Markup | str]:
    try:
        return _children(SyntaxTreeNode(PARSER.parse(text)), 0)
    except RecursionError:
        return [_element("p", [text])]


def _element(tag: str, children: list[Markup | str], **attributes: str) -> Markup:
    return Markup(tag=tag, attributes=attributes, children=children)


def _deeper(depth: int) -> int:
    if depth > 40:  # JSON encoders and browsers have limits of their own
        raise RecursionError
    return depth + 1


def _children(node: SyntaxTreeNode, depth: int) -> list[Markup | str]:
    return [part for child in node.children for part in _parts(child, _deeper(depth))]


def _parts(node: SyntaxTreeNode, depth: int) -> list[Markup | str]:
    children = _children(node, depth)
    match node.type:
        case "text" | "text_special":
            return [node.content]
        case "softbreak":
            return [" "]
        case "code_inline":
            return [_element("code", [node.content])]
        case "fence" | "code_block":
            return [_element("pre", [node.content])]
        case "math_inline" | "math_inline_double" | "math_block":
            return [_formula(node.content, "inline" if node.type == "math_inline" else "block")]
        case "link" if re.match("https?://", href := str(node.attrs["href"])):
            return [_element("a", children, href=href, target="_blank", rel="noreferrer")]
        case "inline" | "link" | "image":
            return children
        case "heading":
            return [_element("p", [_element("strong", children)])]
        case "ordered_list":
            return [_element("ol", children, start=str(node.attrs.get("start", 1)))]
    return [_element(node.tag, children)]


def _formula(latex: str, display: str) -> Markup:
    unread = _element("code", [latex], title=_("This formula cannot be read."))
    if MACRO.search(latex):  # a few definitions can expand without end
        return unread
    try:
        return _mathml(convert_to_element(latex, display=display), 0)
    except Exception:  # the converter's errors have no common base
        return unread


def _mathml(element: Element, depth: int) -> Markup:
    attributes = {
        name: value
        for name, value in element.attrib.items()
        if name in MATH_ATTRIBUTES or (name in MATH_LENGTHS and MODEST_LENGTH.fullmatch(value))
    }
    children: list[Markup | str] = [unescape(element.text)] if element.text else []
    children += [_mathml(child, _deeper(depth)) for child in element]
    return _element(
        element.tag if MATH_TAG.fullmatch(element.tag) else "mrow", children, **attributes
    )
