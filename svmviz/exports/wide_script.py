"""The script of a page with any number of features. Each page writes the lines that make X."""

import textwrap
from collections.abc import Iterable
from typing import Any

from svmviz.core.numbers import percent
from svmviz.core.points import PARTS
from svmviz.exports.script import BUDGET, HEADER
from svmviz.models import budget
from svmviz.models.account import MEASURES
from svmviz.models.vote import Votes
from svmviz.models.wide import OURS, THEIRS, Machine

FIGURES = {
    "dual": "np.abs(alpha_y).sum() - squared_norm / 2",
    "support": "len(model.support_)",
    "margin": "2 / np.sqrt(squared_norm)",
    "kernel_margin": "2 / np.sqrt(squared_norm)",
    **{f"{part}_accuracy": f"right[part == {k}].mean()" for k, part in enumerate(PARTS)},
}
PAIR = """
# The two classes on the plot.
rows = np.flatnonzero(np.isin(label, {pair}))
X_pair, y, part = X[rows], np.where(label[rows] == {pair[1]}, 1, -1), split[rows]
X_train, y_train = X_pair[part == 0], y[part == 0]
settings = {settings!r}


def report(name, model):
    f = model.decision_function(X_pair)
    alpha_y = scipy.sparse.csr_array(model.dual_coef_).toarray()[0]
    squared_norm = alpha_y @ (f[part == 0][model.support_] - model.intercept_[0])
    right = y * f > 1e-9
    print(name)
{prints}

"""
PEER = """print("status:", ours.status_)
report({ours!r}, ours)
try:
    report({theirs!r}, sklearn.svm.SVC(**settings, max_iter={steps}).fit(X_train, y_train))
except ValueError:
    print("scikit-learn's numbers overflowed")
"""
VOTE = """
every = svmviz.KernelSVM(**settings, solver="fast", max_steps={steps})
right = every.fit(X[split == 0], label[split == 0]).predict(X) == label
print("All the classes, by vote")
for k in np.unique(split):
    print(f"  {{{parts}[k]}} accuracy: {{right[split == k].mean():.1%}}")
"""
SAMPLE = """
# The page's vote is of these rows. Without these lines, it is of them all.
{rows}
X, label, split = X[voters], label[voters], split[voters]
"""


def literal(name: str, values: Iterable[Any], wrapper: str = "np.array") -> str:
    """Only literals carry the visitor's words: in a comment, a line break would start code."""
    items = [ascii(value) for value in values]
    step = max(1, 90 // (2 + max(map(len, items), default=0)))
    lines = (", ".join(items[k : k + step]) + ",\n" for k in range(0, len(items), step))
    return f"{name} = {wrapper}([\n{textwrap.indent(''.join(lines), '    ')}])"


def wide_script(machine: Machine, features: Iterable[str], votes: Votes | None = None) -> str:
    """`features` may read `label` and `split`, and leave X in the model's units."""
    examples, account, work = machine.examples, machine.account, machine.work
    prints = []
    for key in account.figures:
        measure = MEASURES[key]
        label = measure.label.replace("φ", "phi") + " (standardised)" * account.is_marked(key)
        style = ".1%" if measure.write is percent else ".6g"
        prints.append(f'    print(f"  {label}: {{{FIGURES[key]}:{style}}}")')
    own = f"**settings, solver={machine.solver!r}, max_steps={budget.MOST_STEPS}"
    fit = f"ours = svmviz.KernelSVM({own}).fit(X_train, y_train)"
    if work.ran_out:
        allowance = f"{work.limit:.0f}, {work.per_value}, {work.per_support}"
        fit = BUDGET.format(allowance=allowance, fit=fit)
    their_steps = 10 * budget.most_of_their_steps(len(machine.rows))
    parts = [
        HEADER.replace("import sklearn", "import scipy\nimport sklearn"),
        literal("classes", examples.classes, "list"),
        literal("label", examples.label.tolist()),
        "# 0 for a training row, 1 for validation and 2 for testing.",
        literal("split", examples.split.tolist()),
        *features,
        PAIR.format(pair=machine.pair, settings=machine.params, prints="\n".join(prints)),
        fit,
        PEER.format(ours=OURS, theirs=THEIRS, steps=their_steps),
    ]
    vote = VOTE.format(steps=budget.MOST_STEPS, parts=PARTS) if machine.title else ""
    if votes and votes.is_sampled:
        vote = SAMPLE.format(rows=literal("voters", votes.rows.tolist())) + vote
    return "\n".join(parts) + vote
