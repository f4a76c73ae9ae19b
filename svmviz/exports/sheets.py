"""An exercise and its solution, each as one printable page that needs nothing else."""

from html import escape

import numpy as np

from svmviz.core.points import PointSet
from svmviz.locale import _, language
from svmviz.models.model import Model
from svmviz.practice import work
from svmviz.practice.exercises import Exercise
from svmviz.practice.numbers import written
from svmviz.practice.working import Working

REACH, CELL = 4, 34  # the grid's half-width in units, and a unit in pixels
STYLE = """
@page { margin: 16mm }
body { font: 11pt/1.45 system-ui, sans-serif; color: #000; background: #fff;
       max-width: 175mm; margin: 1em auto; padding: 0 1em }
h1 { font-size: 16pt } h2 { font-size: 11pt; margin: .8em 0 .2em }
figure { display: flex; flex-wrap: wrap; gap: 1em 3em; align-items: center; margin: 0 }
table { border-collapse: collapse } td, th { border: 1px solid #888; padding: .2em .9em }
td { text-align: right } section { break-inside: avoid } section p { margin: .1em 0 }
.blank { height: 13mm; border-bottom: 1px dotted #888 } svg text { font-size: 12px }
"""


def sheet(exercise: Exercise) -> str:
    working = work(exercise)
    title = _("{algorithm}: exercise {seed}").format(algorithm=working.title, seed=exercise.seed)
    count = working.room or len(working.steps)
    blanks = [f'<h2>{escape(name)}</h2><div class="blank"></div>' for name in headings(count)]
    return page(title, working, exercise.points, "", blanks)


def solution(exercise: Exercise) -> str:
    working = work(exercise)
    title = _("{algorithm}: solution {seed}").format(algorithm=working.title, seed=exercise.seed)
    parts = zip(headings(len(working.steps)), [*working.steps, [working.answer]], strict=True)
    sections = [
        f"<h2>{escape(name)}</h2>" + "".join(f"<p>{escape(line)}</p>" for line in lines)
        for name, lines in parts
    ]
    return page(title, working, exercise.points, boundary(working.model), sections)


def headings(steps: int) -> list[str]:
    return [*(_("Step {number}").format(number=t + 1) for t in range(steps)), _("Result")]


def page(title: str, working: Working, points: PointSet, drawn: str, sections: list[str]) -> str:
    body = "".join(f"<section>{section}</section>" for section in sections)
    return (
        f'<!doctype html><html lang="{language()}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{STYLE}</style></head><body>"
        f"<h1>{escape(title)}</h1><p>{escape(working.task)}</p>"
        f"<figure>{grid(points, drawn)}{table(points)}</figure>{body}</body></html>"
    )


def table(points: PointSet) -> str:
    head = "".join(f"<th>{escape(name)}</th>" for name in ("#", *points.features, "y"))
    rows = (
        f"<tr><td>{row}</td><td>{written(x1)}</td><td>{written(x2)}</td>"
        f"<td>{'● +1' if label else '□ −1'}</td></tr>"
        for row, ((x1, x2), label) in enumerate(zip(points.X, points.label, strict=True), 1)
    )
    return f"<table><tr>{head}</tr>{''.join(rows)}</table>"


def grid(points: PointSet, drawn: str) -> str:
    """The classes differ in shape, for printers without colour."""
    edge, parts = REACH * CELL, []
    for unit in range(-REACH, REACH + 1):
        at, colour = unit * CELL, "#ccc" if unit else "#555"
        parts.append(
            f'<path d="M{at} {-edge}V{edge}M{-edge} {at}H{edge}" stroke="{colour}"/>'
            f'<text x="{at}" y="{edge + 16}" text-anchor="middle">{written(unit)}</text>'
            f'<text x="{-edge - 6}" y="{4 - at}" text-anchor="end">{written(unit)}</text>'
        )
    parts.append(f'<text x="{edge + 5}" y="4">x₁</text><text x="-5" y="{-edge - 7}">x₂</text>')
    parts.append(drawn)
    for row, (x, y) in enumerate(points.X * [CELL, -CELL]):
        disc = f'<circle cx="{x}" cy="{y}" r="6"/>'
        square = f'<rect x="{x - 5}" y="{y - 5}" width="10" height="10" fill="#fff" stroke="#000"/>'
        parts.append(disc if points.label[row] else square)
        parts.append(f'<text x="{x + 7}" y="{y - 7}" font-weight="bold">{row + 1}</text>')
    size, name = 2 * edge + 52, escape(_("The points of the table, on a grid"))
    return (
        f'<svg role="img" aria-label="{name}" width="{size}" height="{size}" '
        f'viewBox="{-edge - 28} {-edge - 26} {size} {size}">{"".join(parts)}</svg>'
    )


def boundary(model: Model, side: int = 160) -> str:
    """f = 0, as a stroke across each small square where the sign of f changes."""
    axis = np.linspace(-REACH, REACH, side)
    nodes = np.dstack(np.meshgrid(axis, axis))
    f = model.decide(nodes.reshape(-1, 2)).reshape(side, side)
    up = f > 0
    crossed = (up[:-1, :-1] != up[1:, 1:]) | (up[1:, :-1] != up[:-1, 1:])
    crossed |= up[:-1, :-1] != up[1:, :-1]
    strokes = []
    for i, j in np.argwhere(crossed):
        corners = [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)]
        sides = zip(corners, [*corners[1:], corners[0]], strict=True)
        ends = [
            CELL * (nodes[p] + f[p] / (f[p] - f[q]) * (nodes[q] - nodes[p]))
            for p, q in sides
            if up[p] != up[q]
        ]
        strokes.append("M" + "L".join(f"{x:.1f} {-y:.1f}" for x, y in ends))
    return f'<path d="{"".join(strokes)}" fill="none" stroke="#000" stroke-linecap="round"/>'
