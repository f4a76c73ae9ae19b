"""Cuts a formula into tokens, however a student's keyboard spells them."""

import math
import re
import unicodedata
from dataclasses import dataclass

from svmviz.locale import _

MAX_LENGTH = 200

SUPERSCRIPTS, SUBSCRIPTS, FRACTIONS = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉", "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
SPELLINGS = {
    "-": "−–—‐‑",
    "*": "·⋅∙•・×∗@",
    "/": "÷⁄∕",
    ".": "。",
    ",": "、",
    "‖": "∥",
    "|": "∣",
    "⟨": "<〈",
    "⟩": ">〉",
    "[": "【",
    "]": "】",
    "^": "ˆ",
}
STANDARD = {other: sign for sign, others in SPELLINGS.items() for other in others}
SYNONYMS = {"**": "^", ".": "*", "π": "pi"}

# Names come from a list, so that `2x1x2` and `xz` fall apart into their factors.
TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+(?:\.[0-9]+|\.(?![a-z]))?|\.[0-9]+)(?:e[-+]?[0-9]+)?|[{FRACTIONS}])
    |(?P<exponent>⁻?[{SUPERSCRIPTS}]+)
    |(?P<transpose>ᵀ|[.^]t(?!anh))
    |(?P<function>exp|sqrt|abs|min|max|tanh|sin|cos|dot|dist|norm)
    |(?P<coordinate>[xyz]_?(?:[0-9]+|[{SUBSCRIPTS}]+))
    |(?P<vector>[xyz])
    |(?P<constant>pi|π|e)
    |(?P<sign>\*\*|[-+*/^.,|‖√()\[\]{{}}⟨⟩])""",
    re.VERBOSE,
)
HEADING = re.compile(r"\s*(?:k|κ|φ|phi)\s*(?:\([\sxyz,12₁₂]*\))?\s*=")


class FormulaError(ValueError):
    """`position` is the index of the mistake in the text. The message counts from 1."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message)
        self.position = position


def mistake(problem: str, position: int) -> FormulaError:
    message = _("At character {place}: {problem}").format(place=position + 1, problem=problem)
    return FormulaError(message, position)


@dataclass(frozen=True)
class Token:
    kind: str  # a group of TOKEN, the sign itself, or "end"
    text: str
    position: int

    @property
    def number(self) -> float:
        """The value of a number or a raised exponent."""
        value = float(unicodedata.normalize("NFKC", self.text).replace("−", "-"))
        if math.isinf(value):
            raise mistake(_("this number is too large."), self.position)
        return value


def tokens_of(typed: str) -> list[Token]:
    if len(typed) > MAX_LENGTH:
        problem = _("a formula may have at most {limit} characters.").format(limit=MAX_LENGTH)
        raise mistake(problem, MAX_LENGTH)
    text, tokens = "".join(map(standard, typed)), []
    position = heading.end() if (heading := HEADING.match(text)) else 0
    while position < len(text):
        if text[position].isspace():
            position += 1
        elif found := TOKEN.match(text, position):
            word, kind = SYNONYMS.get(found[0], found[0]), str(found.lastgroup)
            tokens.append(Token(word if kind == "sign" else kind, word, position))
            position = found.end()
        else:
            raise unknown(text, position)
    return [*tokens, Token("end", "", len(text))]


def standard(character: str) -> str:
    """Always one character for one, so that positions stay those of the typed text."""
    if character in f"{SUPERSCRIPTS}{SUBSCRIPTS}{FRACTIONS}⁻ᵀ":
        return character
    plain = unicodedata.normalize("NFKC", character).lower()
    return STANDARD.get(plain, plain) if len(plain) == 1 else character


def unknown(text: str, position: int) -> FormulaError:
    for word in re.finditer("[a-z]+", text):
        if word.start() <= position < word.end():
            problem = _(
                "“{name}” is not known. Write parameters as numbers. The functions are "
                "dot, dist, norm, exp, sqrt, abs, min, max, tanh, sin and cos."
            )
            return mistake(problem.format(name=word[0]), word.start())
    shown = text[position] if text[position].isprintable() else ascii(text[position])[1:-1]
    return mistake(_("“{text}” does not belong here.").format(text=shown), position)
