"""Handwritten digits: the same solver in 64 dimensions."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from svmviz.core import settings as s
from svmviz.experiments.experiment import REAL, Experiment, Result
from svmviz.experiments.panels.blocks import Block, Chart, Columns, Figures, Gallery, Prose
from svmviz.experiments.panels.common import check_blocks
from svmviz.locale import N_, _
from svmviz.models.digits import NAMES, Reading, check_digits, digits, our_reading, report
from svmviz.stage.runs import Show

MOST_MISTAKES, SUPPORT_PER_DIGIT = 24, 2
KERNEL = replace(
    s.KERNEL,
    name="digits_kernel",
    options={name: s.KERNEL.options[name] for name in ("linear", "poly", "rbf")},
    implies={},
)


def source(choice: tuple[str, float]) -> Show:
    return Show(
        note=_(
            "scikit-learn's 1,797 digits of 8 by 8 pixels, from E. Alpaydin and C. Kaynak. A "
            "quarter is held out with random_state=33, and each pixel is standardised."
        )
    )


def body(result: Result[tuple[str, float]]) -> Iterator[Block]:
    from svmviz.figures.scores import confusion_figure

    data, ours = digits(), our_reading(*result.learned)
    score: list[Block] = [
        Prose(
            "subtitle",
            _("Test accuracy {share}").format(share=ours.account().text("test_accuracy")),
        ),
        Chart(confusion_figure(data.y[data.test], ours.predicted, NAMES), _("Confusion matrix")),
    ]
    yield Columns([score, images(ours)], (5, 6))
    yield from check_blocks(result)
    yield Prose("subtitle", _("Classification report"))
    yield Figures(report(ours))


def images(ours: Reading) -> Iterator[Block]:
    data = digits()
    ink, wrong = data.images / 16, np.flatnonzero(ours.predicted != data.y[data.test])
    count = _("Mistakes: {count:,} of {total:,}").format(count=len(wrong), total=len(data.test))
    yield Prose("subtitle", count)
    caption = _("The true digit → what the model read.")
    if len(wrong) > MOST_MISTAKES:
        caption += " " + _("These are the first {count}.").format(count=MOST_MISTAKES)
    yield Prose("caption", caption)
    mistakes = zip(data.test[wrong], ours.predicted[wrong], strict=True)
    yield Gallery([(ink[row], f"{data.y[row]} → {read}") for row, read in mistakes][:MOST_MISTAKES])
    yield Prose("subtitle", _("Support vectors: {count:,}").format(count=len(ours.support)))
    caption = _("Those of each digit with the largest α: the ones most like some other digit.")
    yield Prose("caption", caption)
    by_digit = (ours.support[data.y[ours.support] == digit] for digit in range(len(NAMES)))
    shown = (row for rows in by_digit for row in rows[:SUPPORT_PER_DIGIT])
    yield Gallery([(ink[row], NAMES[data.y[row]]) for row in shown])


PAGE = Experiment(
    name="digits",
    title=N_("Digits"),
    summary=N_("The same solver in 64 dimensions, reading handwriting."),
    place=12,
    group=REAL,
    shares_points=False,
    tools="none",
    upload="",
    settings=(s.C, KERNEL),
    fit=lambda problem, settings: (settings[KERNEL], settings[s.C]),  # all visitors share the fits
    view=source,
    check=lambda choice: check_digits(*choice),
    body=body,
)
