"""The Gram matrix, the dual and f in LaTeX, broken into lines that fit a narrow column."""

import math
import re
from collections.abc import Sequence
from itertools import combinations_with_replacement

from svmviz.formulas.homework.numbers import Real, Shown

Term = tuple[Real, str]  # a coefficient, and what it multiplies
Matrix = Sequence[Sequence[Real]]


def gram_latex(gram: Matrix) -> str:
    rows = r" \\[3pt] ".join(" & ".join(Shown(k).latex for k in row) for row in gram)
    sign = equals([k for row in gram for k in row])
    return rf"K {sign} \begin{{pmatrix}} {rows} \end{{pmatrix}}"


def dual_latex(gram: Matrix, y: list[int], bounds: list[Real], width: int) -> str:
    """D = Σαᵢ - ½ΣΣαᵢαⱼyᵢyⱼKᵢⱼ with like terms joined, and its constraints."""
    names = [rf"\alpha_{{{i + 1}}}" for i in range(len(y))]
    quadratic = [
        (gram[i][i], f"{names[i]}^2")
        if i == j
        else (y[i] * y[j] * (gram[i][j] + gram[j][i]), names[i] + names[j])
        for i, j in combinations_with_replacement(range(len(y)), 2)
    ]
    inside = summands(quadratic)
    inside[0] = r"{} - \tfrac{1}{2} \bigl(" + inside[0]
    inside[-1] += r"\bigr)"
    balance = summands(list(zip(y, names, strict=True)))
    limits = [
        line
        for C in dict.fromkeys(bounds)
        for line in box([n for n, c in zip(names, bounds, strict=True) if c == C], C, width)
    ]
    if len(set(bounds)) == 1:
        limits = box([r"\alpha_i"], bounds[0], width)
    objective = wrapped(summands([(1, name) for name in names]), width) + wrapped(inside, width)
    sign = equals([c for c, _name in quadratic])
    constraints = wrapped([*balance[:-1], balance[-1] + " = 0"], width) + limits
    return aligned({rf"\max_\alpha \; D {sign} {{}}": objective, r"\text{s.t.} \quad": constraints})


def box(names: list[str], C: Real, width: int) -> list[str]:
    listed = [f"{name}," for name in names[:-1]] + names[-1:]
    if math.isinf(C):
        listed[-1] += r" \ge 0"
    else:
        listed[0] = rf"0 \le {listed[0]}"
        listed[-1] += rf" \le {Shown(C).latex}"
    return wrapped(listed, width)


def polynomial_latex(coefficients: dict[tuple[int, int], Real], width: int, across: str) -> str:
    def power(name: str, exponent: int) -> str:
        return "" if exponent == 0 else name if exponent == 1 else f"{name}^{{{exponent}}}"

    highest_first = sorted(coefficients, key=lambda powers: (sum(powers), powers), reverse=True)
    terms = [(coefficients[i, j], power(across, i) + power("x_2", j)) for i, j in highest_first]
    sign = equals(list(coefficients.values()))
    return aligned({f"f(x) {sign} {{}}": wrapped(summands(terms), width)})


def equals(values: list[Real]) -> str:
    return "=" if all(Shown(value).is_exact for value in values) else r"\approx"


def summands(terms: list[Term]) -> list[str]:
    parts: list[str] = []
    for coefficient, name in terms:
        if coefficient:
            size = Shown(max(coefficient, -coefficient)).latex
            sign = "-" if coefficient < 0 else "+"
            lead = f"{{}} {sign} " if parts else sign.strip("+")
            parts.append(lead + (name if size == "1" and name else size + name))
    return parts or ["0"]


def wrapped(parts: list[str], width: int) -> list[str]:
    def length(latex: str) -> int:
        """Roughly in characters: a command shows as one, and braces as none."""
        return len(re.sub(r"[{}_^]", "", re.sub(r"\\[a-z]+", "#", latex)))

    lines = parts[:1]
    for part in parts[1:]:
        joined = f"{lines[-1]} {part.removeprefix('{} ')}"
        lines[-1:] = [joined] if length(joined) <= width else [lines[-1], part]
    return lines


def aligned(blocks: dict[str, list[str]]) -> str:
    """Each block's lines, with its heading to the left of the first."""
    rows = [f"{heading} & " + r" \\ & ".join(lines) for heading, lines in blocks.items()]
    return r"\begin{aligned} " + r" \\[6pt] ".join(rows) + r" \end{aligned}"
