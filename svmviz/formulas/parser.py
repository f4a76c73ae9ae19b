"""Reads a formula by recursive descent, with a method for each rule of this grammar:

sum     = product, then any number of + or - and a product
product = signed, then any number of * or / and a signed; the * may be left out
signed  = + or - and a signed, or a power
power   = atom, then perhaps a raised number, then perhaps ^ and a signed
atom    = number, name, function(sum, …), (sum), |sum|, ‖sum‖, ⟨sum, sum⟩ or √ atom
"""

import unicodedata
from collections.abc import Callable
from functools import reduce
from typing import TypeVar

from svmviz.formulas.algebra import Algebra, Value, Vector
from svmviz.formulas.tokens import FRACTIONS, FormulaError, Token, mistake, tokens_of
from svmviz.formulas.tree import Tree
from svmviz.locale import _

MAX_DEPTH = 30
BRACKETS = {"(": ")", "[": "]", "{": "}"}
CLOSERS = BRACKETS | {"⟨": "⟩", "|": "|", "‖": "‖"}
FACTOR_STARTS = {"function", "coordinate", "vector", "constant", "√", *CLOSERS}
T = TypeVar("T")


class Parser(Algebra):
    def __init__(self, text: str, points: dict[str, str], one_feature: bool = False) -> None:
        super().__init__(points, one_feature)
        self.text, self.tokens = text, tokens_of(text)
        self.awaited: list[str] = []  # what closes each level that is open

    def formula(self) -> Tree:
        value = self.sum()
        self.expect("end")
        return self.number(value)

    def features(self) -> list[tuple[str, Tree]]:
        """A list of formulas, each with its text. The brackets around it may be left out."""
        closer = BRACKETS[self.take().kind] if self.opens_a_list() else None
        features = self.listed(self.feature)
        if closer:
            self.expect(closer)
            self.accept("transpose")
        self.expect("end")
        return features

    def feature(self) -> tuple[str, Tree]:
        start, tree = self.next.position, self.number(self.sum())
        return self.text[start : self.next.position].strip(), tree

    def sum(self) -> Value:
        value = self.product()
        while sign := self.accept("+", "-"):
            value = self.apply(sign.kind, [value, self.product()], sign.position)
        return value

    def product(self) -> Value:
        value = self.signed()
        while True:
            if sign := self.accept("*", "/"):
                value = self.apply(sign.kind, [value, self.signed()], sign.position)
            elif self.next.kind in FACTOR_STARTS and [self.next.kind] != self.awaited[-1:]:
                position = self.next.position
                value = self.apply("*", [value, self.power()], position)
            else:
                return value

    def signed(self) -> Value:
        if sign := self.accept("+", "-"):
            value = self.deeper(sign, self.signed)
            return self.apply("neg", [value], sign.position) if sign.kind == "-" else value
        return self.power()

    def power(self) -> Value:
        value = self.atom()
        if isinstance(value, Vector):
            self.accept("transpose")
        if raised := self.accept("exponent"):
            value = self.apply("^", [value, raised.number], raised.position)
        if sign := self.accept("^"):
            value = self.apply("^", [value, self.deeper(sign, self.signed)], sign.position)
        return value

    def atom(self) -> Value:
        token = self.take()
        match token.kind:
            case "number" if token.text in FRACTIONS:
                return ["/", *map(float, unicodedata.normalize("NFKC", token.text).split("⁄"))]
            case "number":
                return token.number
            case "constant":
                return [token.text]
            case "vector" | "coordinate":
                return self.variable(token)
            case "function":
                if not (opener := self.accept(*BRACKETS)):
                    problem = _("{name} needs brackets, as in {name}(…).")
                    raise mistake(problem.format(name=token.text), token.position)
                return self.call(token.text, token, opener)
            case "⟨":
                return self.call("dot", token, token)
            case "√":
                return self.apply("sqrt", [self.deeper(token, self.atom)], token.position)
            case "|" | "‖":
                return self.apply("norm", [self.deeper(token, self.sum)], token.position)
            case "(" | "[" | "{":
                return self.deeper(token, self.sum)
        raise misplaced(token)

    def variable(self, token: Token) -> Value:
        letter, index = token.text[0], unicodedata.normalize("NFKC", token.text[1:]).lstrip("_")
        if not self.points:
            raise mistake(_("only numbers are allowed here."), token.position)
        if letter not in self.points:
            raise mistake(_("a feature map uses only x1, x2 and x."), token.position)
        if index not in ("", "1", "2"):
            problem = _("the coordinates are {letter}1 and {letter}2.")
            raise mistake(problem.format(letter=letter), token.position)
        point = self.points[letter]
        return [point, int(index)] if index else Vector(point, token.position)

    def call(self, name: str, token: Token, opener: Token) -> Value:
        operands = self.deeper(opener, lambda: self.listed(self.sum))
        if name in ("min", "max"):
            if len(operands) < 2:
                problem = _("{name} takes two values or more.")
                raise mistake(problem.format(name=name), token.position)
            return reduce(lambda a, b: self.apply(name, [a, b], token.position), operands)
        if name not in ("dot", "dist") and len(operands) > 1:
            raise mistake(_("{name} takes one value.").format(name=name), token.position)
        return self.apply(name, operands, token.position)

    def deeper(self, opener: Token, rule: Callable[[], T]) -> T:
        """Read one level further in, and then what closes it, if anything does."""
        if len(self.awaited) == MAX_DEPTH:
            problem = _("a formula may be at most {limit} levels deep.").format(limit=MAX_DEPTH)
            raise mistake(problem, opener.position)
        closer = CLOSERS.get(opener.kind)
        self.awaited.append(closer or "".join(self.awaited[-1:]))
        inside = rule()
        self.awaited.pop()
        if closer and self.next.kind == "end":
            raise mistake(
                _("this “{sign}” is never closed.").format(sign=opener.text), opener.position
            )
        if closer:
            self.expect(closer)
        return inside

    def listed(self, rule: Callable[[], T]) -> list[T]:
        items = [rule()]
        while self.accept(","):
            items.append(rule())
        return items

    def opens_a_list(self) -> bool:
        """True of `(x1, x2)`, and not of `(x1 + 1)^2, x2`."""
        depth = 0
        for token in self.tokens:
            depth += (token.kind in (*BRACKETS, "⟨")) - (token.kind in (*BRACKETS.values(), "⟩"))
            if depth == 0 or (depth == 1 and token.kind == ","):
                break
        return depth == 1 and self.next.kind in BRACKETS

    @property
    def next(self) -> Token:
        return self.tokens[0]

    def take(self) -> Token:
        return self.next if self.next.kind == "end" else self.tokens.pop(0)

    def accept(self, *kinds: str) -> Token | None:
        return self.take() if self.next.kind in kinds else None

    def expect(self, kind: str) -> None:
        if self.next.kind == "number":
            raise mistake(_("a sign such as * is missing before this number."), self.next.position)
        if not self.accept(kind):
            raise misplaced(self.next)


def misplaced(token: Token) -> FormulaError:
    if token.kind == "end":
        return mistake(_("the formula ends too early."), token.position)
    return mistake(_("“{text}” does not belong here.").format(text=token.text), token.position)
