"""A verdict on one named model of ours, with its evidence and the accounts behind it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from svmviz.core.numbers import percent
from svmviz.locale import N_, _
from svmviz.models.account import Account, Row, table
from svmviz.models.fitted import Fitted

Outcome = Literal["differs", "none", "another", "agrees"]
HEADINGS: dict[Outcome, str] = {  # from the worst news to the best
    "differs": N_("{ours} differs from {peer}"),
    "none": N_("{ours} cannot be checked against {peer}"),
    "another": N_("{ours} and {peer} are both right"),
    "agrees": N_("{ours} agrees with {peer}"),
}
ALIKE = 0.95  # of the plane: two models that predict alike on less do not agree


class Ruling(NamedTuple):
    outcome: Outcome
    evidence: str  # the fact that decided it, in a few words
    reason: str = ""


@dataclass(frozen=True)
class Check:
    subject: str
    peer: str
    ruling: Ruling
    accounts: Sequence[Account] = ()
    reference: Fitted | None = None  # the one to draw over ours

    @property
    def outcome(self) -> Outcome:
        return self.ruling.outcome

    @property
    def brief(self) -> str:
        heading = _(HEADINGS[self.outcome]).format(ours=self.subject, peer=self.peer)
        evidence = self.ruling.evidence
        message = _("{verdict}: {evidence}")
        return message.format(verdict=heading, evidence=evidence) if evidence else heading

    @property
    def verdict(self) -> str:
        return _("{brief}. {reason}").format(brief=self.brief, reason=self.ruling.reason).strip()

    @property
    def rows(self) -> dict[str, Row]:
        return table(self.accounts)

    def noting(self, sentence: str) -> Self:
        reason = f"{self.ruling.reason} {sentence}".strip()
        return replace(self, ruling=self.ruling._replace(reason=reason))


def worst(checks: Sequence[Check]) -> Check:
    return min(checks, key=lambda check: list(HEADINGS).index(check.outcome))


def on_the_plane(share: float, on_a_line: bool = False) -> str:
    if on_a_line:
        return _("same prediction on {share} of the line").format(share=percent(share))
    return _("same prediction on {share} of the plane").format(share=percent(share))


def the_same_model(reason: str = "") -> Ruling:
    return Ruling("agrees", _("the same model"), reason)


def overflowed(cures: str) -> Ruling:
    return Ruling("none", _("scikit-learn's numbers overflowed"), cures)


def their_limit(cures: str) -> Ruling:
    reason = _("So its figures are not the optimum.")
    return Ruling("none", _("scikit-learn reached its step limit"), f"{reason} {cures}".strip())


def unaffordable(is_finished: bool, cures: str) -> Ruling:
    """scikit-learn was not asked, for want of budget."""
    if not is_finished:
        return our_limit(cures)._replace(outcome="none")
    reason = _("With so many points and this kernel, asking scikit-learn would take too long.")
    return Ruling("none", _("the page's budget ran out"), reason)


def on_a_sample(check: Check, size: int) -> Check:
    note = _(
        "scikit-learn would take too long on all the points, so both were fitted again on a "
        "sample of {size:,}."
    )
    return replace(check.noting(note.format(size=size)), reference=None)


def our_limit(cures: str) -> Ruling:
    return Ruling("differs", _("ours stopped before the optimum"), cures)
