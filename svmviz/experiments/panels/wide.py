"""What the pages with the margin view share: the choice of pair, the vote, and a table of rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import comb
from typing import Any

import numpy as np

from svmviz.core import limits
from svmviz.core import settings as s
from svmviz.core.setting_kinds import Count
from svmviz.experiments.panels.blocks import Block, Figures, Prose, Sheet
from svmviz.locale import N_, _
from svmviz.models.account import table
from svmviz.models.vote import Votes
from svmviz.models.wide import THEIRS, Machine, pairs_of

KERNELS = {name: s.KERNEL.options[name] for name in ("linear", "poly", "rbf")}
PAIR = Count(
    name="class_pair",
    label=N_("Pair on the plot"),
    default=0,
    low=0,
    high=comb(limits.TABLE_LEVELS, 2) - 1,
    help=N_("Each two classes have a machine of their own, and the machines vote."),
)


def pairs_among(classes: Sequence[str]) -> Count:
    """Two classes leave nothing to choose, so the control then waits for a value it never has."""
    name = _("{first} against {second}")
    names = [name.format(first=classes[a], second=classes[b]) for a, b in pairs_of(classes)]
    choice = replace(PAIR, names=dict(enumerate(names)))
    return choice if len(names) > 1 else choice.when(class_pair=[-1])


def vote_blocks(votes: Votes) -> Iterator[Block]:
    if ours := votes.ours:
        accounts = [ours.account(), *([votes.theirs.account(THEIRS)] if votes.theirs else [])]
        name = _("All {count} classes, by vote").format(count=len(ours.examples.classes))
        yield Figures(table(accounts), name)
        if votes.is_sampled:
            message = _(
                "To stay within the page's budget of work, the vote is fitted to a sample of "
                "{count:,} of the {all:,} training rows. With them all, it may score differently."
            )
            yield Prose(
                "caption", message.format(count=len(ours.examples.train), all=votes.available)
            )
        if not ours.converged:
            yield Prose("warning", _("Step limit: this is not the optimum. Try a smaller C."))
    else:
        message = _(
            "The vote of all the classes is past the page's budget of work. Try a smaller C, or "
            "run the script from Share."
        )
        yield Prose("warning", message)
    yield Prose("caption", _("The plot and its figures are of one pair's machine."))


def rows_blocks(machine: Machine, own: Mapping[str, Any]) -> Iterator[Block]:
    """`own` are the page's columns, with an entry for each point on the plot."""
    alpha, parts = np.zeros(len(machine.rows)), [_("training"), _("validation"), _("test")]
    alpha[~machine.tested] = machine.trace.alpha
    columns = {
        _("Point"): 1 + np.arange(len(alpha)),
        _("Label"): np.array(machine.names)[1 * (machine.y > 0)],
        _("Used for"): np.array(parts)[machine.split],
        "f": machine.f,
        "α": alpha,
    }
    yield Sheet(columns | dict(own), _("Every point under the final model"))
