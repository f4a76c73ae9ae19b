"""Handwritten digits: the same solver in 64 dimensions."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from svmviz.core import settings as s
from svmviz.core.points import Value
from svmviz.core.setting_kinds import Setting, Settings
from svmviz.experiments.experiment import REAL, Experiment, Result
from svmviz.experiments.panels import wide
from svmviz.experiments.panels.blocks import Block, Chart, Columns, Figures, Gallery, Prose
from svmviz.experiments.panels.common import verdict_blocks
from svmviz.exports.wide_script import wide_script
from svmviz.locale import N_, _
from svmviz.models.digits import NAMES, check_digits, digits, our_reading, report
from svmviz.models.problem import Problem
from svmviz.models.vote import Vote
from svmviz.models.wide import Machine, check_machine, fit_machine, pairs_of
from svmviz.stage.runs import Show, in_margin_view

MOST_MISTAKES, SUPPORT_PER_DIGIT = 24, 2
KERNEL = replace(s.KERNEL, name="digits_kernel", options=wide.KERNELS, implies={})
FIRST_PAIR = pairs_of(NAMES).index((3, 8))  # which are easy to mistake
FEATURES = """X = sklearn.datasets.load_digits().data
X = sklearn.preprocessing.StandardScaler().fit(X[split == 0]).transform(X)"""


def adapt(setting: Setting[Any], earlier: Mapping[str, Value]) -> Setting[Any]:
    return replace(wide.pairs_among(NAMES), default=FIRST_PAIR) if setting is wide.PAIR else setting


def fit(problem: Problem, settings: Settings) -> Machine:
    params, pair = digits().params(settings[KERNEL], settings[s.C]), settings[wide.PAIR]
    return fit_machine(digits().examples, params, pairs_of(NAMES)[pair], settings[s.FAST])


def view(machine: Machine) -> Show:
    source = _(
        "scikit-learn's 1,797 digits of 8 by 8 pixels, from E. Alpaydin and C. Kaynak. A "
        "quarter is held out with random_state=33, and each pixel is standardised."
    )
    return in_margin_view(machine, ink=digits().ink[machine.rows], note=source)


def body(result: Result[Machine]) -> Iterator[Block]:
    from svmviz.figures.scores import confusion_figure

    choice = result.settings[KERNEL], result.settings[s.C]
    data, ours = digits(), our_reading(*choice)
    truth, read = data.examples.label[data.test], ours.predicted[data.test]
    heading = _("All ten digits, by vote: test accuracy {share}")
    score: list[Block] = [
        Prose("subtitle", heading.format(share=ours.account().text("test_accuracy"))),
        Chart(confusion_figure(truth, read, NAMES), _("Confusion matrix")),
    ]
    yield Columns([score, images(ours)], (5, 6))
    yield from verdict_blocks(check_digits(*choice))
    yield Prose("subtitle", _("Classification report"))
    yield Figures(report(ours))


def images(ours: Vote) -> Iterator[Block]:
    data = digits()
    ink, y = data.ink, data.examples.label
    wrong = data.test[(ours.predicted != y)[data.test]]
    count = _("Mistakes: {count:,} of {total:,}").format(count=len(wrong), total=len(data.test))
    yield Prose("subtitle", count)
    caption = _("The true digit → what the model read.")
    if len(wrong) > MOST_MISTAKES:
        caption += " " + _("These are the first {count}.").format(count=MOST_MISTAKES)
    yield Prose("caption", caption)
    mistakes = zip(wrong, ours.predicted[wrong], strict=True)
    yield Gallery([(ink[row], f"{y[row]} → {read}") for row, read in mistakes][:MOST_MISTAKES])
    yield Prose("subtitle", _("Support vectors: {count:,}").format(count=len(ours.support)))
    caption = _("Those of each digit with the largest α: the ones most like some other digit.")
    yield Prose("caption", caption)
    by_digit = (ours.support[y[ours.support] == digit] for digit in range(len(NAMES)))
    shown = (row for rows in by_digit for row in rows[:SUPPORT_PER_DIGIT])
    yield Gallery([(ink[row], NAMES[y[row]]) for row in shown])


PAGE = Experiment(
    name="digits",
    title=N_("Digits"),
    summary=N_("The same solver in 64 dimensions, reading handwriting."),
    place=12,
    group=REAL,
    shares_points=False,
    tools="none",
    upload="",
    settings=(s.C, KERNEL, wide.PAIR, s.FAST),
    adapt=adapt,
    fit=fit,
    view=view,
    check=check_machine,
    body=body,
    script=lambda machine: wide_script(machine, [FEATURES]),
)
