"""The maths in short steps, with the current data's numbers."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.core.numbers import number, tidy
from svmviz.experiments.experiment import Panel, Result
from svmviz.experiments.panels.blocks import Block, Chart, Columns, Prose
from svmviz.locale import N_, _
from svmviz.models.kernel import KernelModel
from svmviz.models.model import Model
from svmviz.models.perceptron import PerceptronModel


@dataclass(frozen=True)
class Topic:
    title: str
    text: str
    formula: str
    here: Callable[[Any], str] = lambda model: ""  # the same thing in the current numbers


def maths_panel(*topics: Topic, losses: bool = True) -> Panel:
    def blocks(result: Result[Any]) -> Iterator[Block]:
        model = result.model if result.model and result.model.is_usable else None
        if model and any(topic.here(model) for topic in topics):
            yield Prose("caption", _whose(model))
        cards = [_explain(k, topic, model) for k, topic in enumerate(topics, 1)]
        for first in range(0, len(cards), 2):
            yield Columns(cards[first : first + 2], (1, 1), boxed=True)
        if losses and model:
            from svmviz.figures.margins import losses_figure

            title = _("Four losses, with the current points on them")
            yield Prose("markdown", f"**{title}**")
            yield Chart(losses_figure(model), title)

    return Panel(N_("The maths"), blocks, needs_fit=False)


def _whose(model: Model) -> str:
    if model.problem.scaler:
        message = _("The numbers under the formulas: {model}, in standardised units.")
    else:
        message = _("The numbers under the formulas: {model}.")
    return message.format(model=model.subject)


def _explain(position: int, topic: Topic, model: Model | None) -> Iterator[Block]:
    yield Prose("markdown", f"**{position}\\. {_(topic.title)}** &ensp;{_(topic.text)}")
    yield Prose("latex", topic.formula)
    if model and (numbers := topic.here(model)):
        yield Prose("caption", numbers)


def _here(value: str) -> str:
    return _("Here {value}.").format(value=value)


def _width(model: Model) -> float:
    """The margin, or 0 for a model that has none."""
    figures = model.account.figures
    return figures.get("margin") or figures.get("kernel_margin", 0)


def _distance(model: Model) -> str:
    if not (_width(model) or (model.w is not None and not model.is_flat)):
        return ""
    train, norm = model.problem.train, model.squared_norm**0.5
    row = train[np.abs(model.f[train]).argmin()]
    f = abs(model.f[row])
    message = _("Here the nearest is point {row}, at {f} / {norm} = {distance}.")
    return message.format(row=row + 1, f=tidy(f), norm=number(norm), distance=tidy(f / norm))


def _margin(model: Model) -> str:
    width = _width(model)
    return _here(f"2 / {number(2 / width)} = {number(width)}") if width else ""


def _slack(model: Model) -> str:
    C, account = model.C, model.account
    if C is None or math.isinf(C) or "primal" not in account.figures or model.nu:
        return ""
    total = tidy(float((model.weights * model.slack(model))[model.problem.train].sum()), 5)
    cost = total if C == 1 else f"{number(C)} · {total}"
    return _here(f"P = {tidy(model.squared_norm / 2, 5)} + {cost} = {account.text('primal')}")


def _objectives(model: Model) -> str:
    account, symbols = model.account, {"dual": "D", "primal": "P"}
    known = [f"{name} = {account.text(k)}" for k, name in symbols.items() if k in account.figures]
    return _here(", ".join(known)) if known else ""


def _dual(model: Model) -> str:
    """The objectives of the ν dual belong under that formula alone."""
    return "" if model.nu else _objectives(model)


def _kkt(model: KernelModel) -> str:
    zero, free, bounded = np.bincount(model.kkt_cases[model.problem.train], minlength=3)
    message = _(
        "Here α is 0 for {zero:,} of the points, free for {free:,} and bounded for {bounded:,}."
    )
    return message.format(zero=zero, free=free, bounded=bounded)


def _bound(model: PerceptronModel) -> str:
    known = model.status == "converged" and math.isfinite(model.bound)
    return _here(f"{model.steps} ≤ {number(model.bound)}") if known else ""


DISTANCE = Topic(
    N_("Distance to H"),
    N_("The sign of f is the prediction. Its size, over the length of w, is the distance to H."),
    r"f(x) = w \cdot x + b, \qquad d = \frac{|f(x)|}{\lVert w \rVert}",
    _distance,
)
PERCEPTRON_RULE = Topic(
    N_("The update"),
    N_("A mistake has y·f ≤ 0. Adding y·x to w raises that point's y·f, though maybe no other's."),
    r"w \leftarrow w + \eta\, y\, x, \qquad b \leftarrow b + \eta\, y",
)
MISTAKE_BOUND = Topic(
    N_("Why it stops"),
    N_(
        "Take the vectors (x, 1), all within R of the origin and separable with a gap γ on each "
        "side. Each update gains γ along the best direction but adds at most R² to the squared "
        "length, so the number of updates t is bounded. This γ is not a kernel's."
    ),
    r"t \gamma \le \sqrt{t}\, R \quad\Rightarrow\quad t \le (R/\gamma)^2",
    _bound,
)
MARGIN = Topic(
    N_("The margin"),
    N_(
        "H1 and H2 are where f is +1 and −1. Each lies 1/‖w‖ from H, so a short w is a wide street."
    ),
    r"\text{H1}: f = +1, \quad \text{H2}: f = -1, \qquad \frac{2}{\lVert w \rVert}",
    _margin,
)
PRIMAL = Topic(
    N_("The primal"),
    N_("Ask for the widest street with no point inside it. This is the hard margin."),
    r"\min_{w,b}\ \tfrac12 \lVert w \rVert^2, \qquad y_i f(x_i) \ge 1",
)
SLACK = Topic(
    N_("Slack and C"),
    N_("Let a point fall short of its margin by ξ, the hinge loss, at a price of C for each unit."),
    r"P = \tfrac12 \lVert w \rVert^2 + C \sum_i \xi_i, \quad \xi_i = \max(0,\ 1 - y_i f(x_i))",
    _slack,
)
SUBGRADIENT = Topic(
    N_("One step of SGD"),
    N_(
        "A random batch B gives an unbiased subgradient of P/(Cn). It shrinks w, and pulls it "
        "towards the points with y·f < 1. We measure x from the data's mean, which changes only b."
    ),
    r"w \leftarrow w - \eta \frac{w}{Cn} + \frac{\eta}{|B|} \sum_{i \in B,\ y_i f_i < 1} y_i x_i",
)
LAGRANGIAN = Topic(
    N_("The Lagrangian"),
    N_(
        "Give each constraint a multiplier α ≥ 0. Where L is flat in w and b, w is a sum of points."
    ),
    r"\begin{gathered} L = \tfrac12 \lVert w \rVert^2 - \sum_i \alpha_i (y_i f(x_i) - 1) \\"
    r"w = \sum_i \alpha_i y_i x_i, \qquad \sum_i \alpha_i y_i = 0 \end{gathered}",
)
DUAL = Topic(
    N_("The dual"),
    N_(
        "Put that w back into L, and maximise over α. Slack only caps α at C. D never exceeds P, "
        "so when the two meet, both are optimal."
    ),
    r"\begin{gathered} D = \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j\,"
    r"x_i \cdot x_j \\ 0 \le \alpha_i \le C, \qquad \sum_i \alpha_i y_i = 0 \end{gathered}",
    _dual,
)
KKT = Topic(
    N_("KKT: why most α are zero"),
    N_("A constraint that is not tight has no multiplier. So points beyond the margin drop out."),
    r"\begin{aligned} \alpha = 0 &\ \Rightarrow\ y f \ge 1 \\ 0 < \alpha < C &"
    r"\ \Rightarrow\ y f = 1 \\ \alpha = C &\ \Rightarrow\ y f \le 1 \end{aligned}",
    _kkt,
)
KERNEL_TRICK = Topic(
    N_("The kernel trick"),
    N_(
        "The dual sees the points only through dot products. Replace them by a kernel, and the "
        "same solver draws a flat boundary in the space of φ without ever computing φ."
    ),
    r"k(x, z) = \varphi(x) \cdot \varphi(z), \qquad f(x) = \sum_i \alpha_i y_i\, k(x_i, x) + b",
)
SMO_STEP = Topic(
    N_("One step of SMO"),
    N_(
        "Raising αᵢyᵢ and lowering αⱼyⱼ by the same δ keeps Σαy at 0. Along that line D is a "
        "parabola. Its slope is the difference of the errors E, and its curvature is η, which is "
        "no learning rate. SMO goes to the top, or as far as the box allows."
    ),
    r"\begin{gathered} E_i = f(x_i) - y_i, \qquad \delta = (E_j - E_i) / \eta \\"
    r"\eta = k(x_i, x_i) + k(x_j, x_j) - 2\, k(x_i, x_j) \end{gathered}",
)
NU_BOUNDS = Topic(
    N_("What ν means"),
    N_(
        "Each α is at most 1, and together they make νn. So at least νn points have an α, and at "
        "most νn have reached the bound, as every point with slack has."
    ),
    r"0 \le \alpha_i \le 1, \qquad \sum_i \alpha_i = \nu n",
    lambda model: _objectives(model) if model.nu else "",
)
TUBE = Topic(
    N_("The ε-tube"),
    N_("Errors up to ε are free, and larger ones cost C for each unit. A short w is a flat curve."),
    r"P = \tfrac12 \lVert w \rVert^2 + C \sum_i \max(0,\ |y_i - f(x_i)| - \varepsilon)",
    _slack,
)
TUBE_DUAL = Topic(
    N_("The dual"),
    N_(
        "Each point has two multipliers: α for the tube's upper edge and α* for the lower. That "
        "is the classifier's dual with 2n variables, so the same SMO solves it."
    ),
    r"f(x) = \sum_i (\alpha_i - \alpha_i^*)\, k(x_i, x) + b, \quad 0 \le \alpha, \alpha^* \le C",
    _dual,
)
PAIRS = Topic(
    N_("Pairs are points"),
    N_(
        "Item i outranks j when w·(xᵢ − xⱼ) > 0. So each difference is a positive point, its "
        "opposite is a negative one, and the line between them passes through the origin."
    ),
    r"P = \tfrac12 \lVert w \rVert^2 + C \sum_{i \succ j} \max(0,\ 1 - w \cdot (x_i - x_j))",
)
COUNTING_PAIRS = Topic(
    N_("Without building them"),
    N_(
        "The gradient needs only each item's count c: the violated pairs that want it higher, less "
        "those that want it lower. Sorting the scores gives every count in n log n time."
    ),
    r"\nabla P = w - C \sum_i c_i\, x_i",
)
MERCER = Topic(
    N_("Mercer's condition"),
    N_(
        "If k is a dot product in some space, this sum is a squared length, so no Gram matrix has "
        "a negative eigenvalue. The converse holds too."
    ),
    r"\sum_{i,j} c_i c_j\, k(x_i, x_j) = \Bigl\lVert \sum_i c_i\, \varphi(x_i) \Bigr\rVert^2 \ge 0",
)
CROSS_VALIDATION = Topic(
    N_("Cross-validation"),
    N_(
        "Cut the training points into K folds. Score each fold with a model, and a scaling, fitted "
        "to the others. The held-out points take no part, so they still give a fair test."
    ),
    r"\frac1K \sum_{k=1}^K \frac{1}{|F_k|} \sum_{i \in F_k} [\, y_i f_{-k}(x_i) > 0 \,]",
)
ONE_AGAINST_ONE = Topic(
    N_("One against one"),
    N_("Train a machine for each pair of classes, on those two alone. The most votes win."),
    r"\frac{n(n-1)}{2}, \qquad \hat y = \arg\max_a \sum_{b \ne a} [\, f_{ab}(x) > 0 \,]",
)
ONE_AGAINST_REST = Topic(
    N_("One against the rest"),
    N_("Train a machine for each class, on all the points. The most confident machine wins."),
    r"\hat y = \arg\max_a f_a(x)",
)
