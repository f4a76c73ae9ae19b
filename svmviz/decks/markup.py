"""A stranger's Markdown and LaTeX as a tree of harmless elements. No HTML is ever parsed."""

import json
import re
import zlib
from functools import lru_cache
from html import escape, unescape
from typing import TypedDict
from xml.etree.ElementTree import Element, fromstring

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from math_core import LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svmviz.locale import _, language


class Markup(TypedDict):
    tag: str
    attributes: dict[str, str]
    children: "list[Markup | str]"


# A table fills its short rows with empty cells, and a link's address may be cited many times.
MOST_TOKENS = 15_000  # a cell takes three
MOST_BYTES = 500_000  # of JSON, which goes out with every view


class _TooMuch(Exception):
    pass


class _Tokens(list[Token]):
    """Stops the parser before it has done the work."""

    def append(self, token: Token) -> None:
        if len(self) >= MOST_TOKENS:
            raise _TooMuch
        super().append(token)


PARSER = (
    MarkdownIt("commonmark", {"html": False})
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
)
PARSER.core.ruler.before("block", "bound", lambda state: setattr(state, "tokens", _Tokens()))
CONVERTER = LatexToMathML(
    macros={"mbox": r"\text{#1}", "substack": r"\begin{matrix}#1\end{matrix}"},
    allow_unreliable_rendering=True,  # \widetilde
)
MATH_TAG = re.compile(
    "m(ath|i|n|o|text|space|row|frac|sqrt|root|style|phantom|sub|sup|subsup|under|over|underover"
    "|table|tr|td|enclose|padded|multiscripts|prescripts)"
)
TEXT_TAGS = ("b", "i", "code")  # of \textbf and the like
MATH_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "notation", "accent", "accentunder"),
    *("stretchy", "symmetric", "form", "largeop", "movablelimits"),
}
MATH_LENGTHS = {"width", "linethickness", "minsize", "maxsize", "lspace", "rspace", "scriptlevel"}
MODEST_LENGTH = re.compile(r"[0-3](\.\d+)?(em)?")
# The alignment and the rules of a table's cells.
CELL_STYLE = re.compile(
    r"(text-align|justify-items): ?[a-z-]+|padding-(left|right): ?(0|1em)"
    r"|border-(left|right|top|bottom): ?0\.\d+em (solid|dashed|double) currentcolor"
)
MACRO = re.compile(
    r"\\([egx]?def|let|(new|renew|provide)(command|environment)|DeclareMathOperator)(?![a-zA-Z])"
)
# Any symbol may nest, and the converter recurses until its stack overflows and ends the server.
SYMBOL, MOST_SYMBOLS = re.compile(r"[^\sa-zA-Z0-9}]"), 500
BREAKS_AFTER = set("=≠≈≡<>≤≥⩽⩾≔∈⇒⇔⟹⟺→+−±×⋅,;")
SHORT_FORMULA = 12  # characters, which fit any column and read better on one line


def rendered(text: str) -> list[Markup | str]:
    tree: list[Markup | str] = json.loads(zlib.decompress(_packed(text, language())))
    return tree


@lru_cache(maxsize=512)
def _packed(text: str, _language: str) -> bytes:
    """The tree itself can take megabytes, and visitors would share its lists."""
    try:
        tree = json.dumps(_children(SyntaxTreeNode(PARSER.parse(text)), 0))
        if len(tree) > MOST_BYTES:
            raise _TooMuch
    except (_TooMuch, RecursionError):
        note = _("This text is too large or too deeply nested to lay out, so here it is as typed.")
        tree = json.dumps([_element("p", [note]), _element("p", [text])])
    return zlib.compress(tree.encode())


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
            return _wrapping(
                _formula(node.content, "inline" if node.type == "math_inline" else "block")
            )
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
    # A few definitions can expand without end.
    if MACRO.search(latex) or len(SYMBOL.findall(latex)) > MOST_SYMBOLS:
        return unread
    try:
        mathml = CONVERTER.convert_with_local_state(latex, displaystyle=display == "block")
        # XML does not know MathML's names, such as &ApplyFunction;.
        return _mathml(fromstring(re.sub(r"&\w+;", lambda m: escape(unescape(m[0])), mathml)), 0)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in Rust is not an Exception.
        return unread


def _wrapping(formula: Markup) -> list[Markup | str]:
    """Browsers do not break a <math>, so a long one becomes several, cut where TeX would cut it."""
    if formula["tag"] != "math" or len(_text(formula)) <= SHORT_FORMULA:
        return [formula]
    pieces: list[list[Markup | str]] = [[]]
    for child in formula["children"]:
        pieces[-1].append(child)
        if isinstance(child, dict) and _ends_a_piece(child):
            pieces.append([])
            if child["tag"] == "mo":  # last in its row, it would be spaced as a postfix
                child["attributes"].setdefault("form", "infix")
    if len(pieces) == 1:
        return [formula]
    if formula["attributes"].get("display") != "block":
        return [_element("math", piece) for piece in pieces if piece]
    row: list[Markup | str] = [_element("math", one, displaystyle="true") for one in pieces if one]
    return [_element("span", row, **{"class": "displayed"})]


def _ends_a_piece(node: Markup) -> bool:
    if node["tag"] == "mspace":
        return node["attributes"].get("width") in ("1em", "2em")  # \quad and \qquad
    is_sign = node["attributes"].get("rspace") == "0"  # as in −1
    return node["tag"] == "mo" and not is_sign and _text(node) in BREAKS_AFTER


def _text(node: Markup | str) -> str:
    return node if isinstance(node, str) else "".join(map(_text, node["children"]))


def _mathml(element: Element, depth: int) -> Markup:
    attributes = {
        name: value
        for name, value in element.attrib.items()
        if name in MATH_ATTRIBUTES or (name in MATH_LENGTHS and MODEST_LENGTH.fullmatch(value))
    }
    if style := ";".join(filter(CELL_STYLE.fullmatch, element.get("style", "").split(";"))):
        attributes["style"] = style
    children: list[Markup | str] = [element.text or ""]
    for child in element:
        children += [_mathml(child, _deeper(depth)), child.tail or ""]
    known = MATH_TAG.fullmatch(element.tag) or element.tag in TEXT_TAGS
    other = "span" if element.tag in ("a", "span") else "mrow"
    return _element(element.tag if known else other, list(filter(None, children)), **attributes)
