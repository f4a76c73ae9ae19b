"""Text: every word is a dimension."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Self

from svmviz.core import limits
from svmviz.core import settings as s
from svmviz.core.numbers import number
from svmviz.core.points import PointSet, Value
from svmviz.core.sentences import Sentences, example_reviews
from svmviz.core.setting_kinds import Choice, Settings, Text
from svmviz.experiments.experiment import REAL, Experiment, Panel, Result, change_to
from svmviz.experiments.panels import wide
from svmviz.experiments.panels.blocks import Block, Chart, Columns, Field, Finding, Prose
from svmviz.experiments.panels.common import CHECK
from svmviz.exports.wide_script import literal, wide_script
from svmviz.locale import N_, _, language
from svmviz.models.problem import Problem
from svmviz.models.text import TextFit, fit_text
from svmviz.models.wide import check_machine
from svmviz.stage.runs import Show, in_margin_view
from svmviz.stage.view import Action

FIRST_TRY = {
    "en": "A slow start, but the acting is superb and I loved it",
    "zh": "开头有点拖沓，但表演很精彩",
}
MOST_BARS = 20
LONGEST_TIP, SENT_CHARACTERS = 300, 300_000  # that the pointer shows of one sentence, and of all


class Reviews(Choice):
    def offered(self, points: PointSet, earlier: Mapping[str, Value]) -> Self:
        return replace(self, default=language()) if self.allows(language()) else self


class Typed(Text):
    def offered(self, points: PointSet, earlier: Mapping[str, Value]) -> Self:
        return replace(self, default=FIRST_TRY[str(earlier[REVIEWS.name])])


SENTENCES = Text(
    name="sentences",  # the visitor's own, as lines of label, tab, sentence
    default="",
    longest=limits.SENTENCE_CHARACTERS + limits.SENTENCES * (limits.NAME_CHARACTERS + 2),
    section="none",
)
REVIEWS = Reviews(
    name="reviews",
    label=N_("Example"),
    default="en",
    options={"en": N_("English reviews"), "zh": N_("Chinese reviews")},
    implies={code: {"typed": sentence} for code, sentence in FIRST_TRY.items()},
).when(sentences=[""])
TOKENS = Choice(
    name="tokens",
    label=N_("Features"),
    default="auto",
    options={"auto": N_("Auto"), "words": N_("Words"), "characters": N_("Characters")},
    help=N_(
        "Characters means single characters and pairs of them, which suits a language without "
        "spaces. Auto picks them for Chinese, Japanese and Thai."
    ),
)
TYPED = Typed(
    name="typed", label=N_("Type a sentence"), default="", longest=300, section="none", refits=False
)


def fit(problem: Problem, settings: Settings) -> TextFit:
    sentences = Sentences.unpacked(settings[SENTENCES] or example_reviews(settings[REVIEWS]))
    return fit_text(
        sentences, settings[TOKENS], settings[s.C], settings[s.HELD_OUT], settings[s.FAST]
    )


def view(model: TextFit) -> Show:
    texts = model.sentences.texts
    most = min(LONGEST_TIP, SENT_CHARACTERS // len(texts))
    tips = [text[:most].replace("\t", " ") + "…" * (len(text) > most) for text in texts]
    return in_margin_view(model.machine, tips)


def script(model: TextFit) -> str:
    features = [
        literal("sentences", model.sentences.texts, "list"),
        literal("vocabulary", model.vectoriser.get_feature_names_out().tolist(), "list"),
        "from svmviz.models.text import ANALYSERS\n",
        "tf_idf = sklearn.feature_extraction.text.TfidfVectorizer(",
        f"    analyzer=ANALYSERS[{model.tokens!r}], vocabulary=vocabulary\n)",
        "tf_idf.fit([sentences[row] for row in np.flatnonzero(split == 0)])",
        "X = tf_idf.transform(sentences)",
    ]
    return wide_script(model.machine, features)


def back_to_the_example(points: PointSet, settings: Settings) -> list[Action]:
    return [change_to(_("Back to the example"), sentences="")] if settings[SENTENCES] else []


def try_a_sentence(model: TextFit, typed: str) -> Iterator[Block]:
    from svmviz.figures.words import pull_figure

    yield Field(TYPED)
    pulls = model.pulls(typed)
    b, classes = model.machine.b, model.machine.names
    f = sum(pulls.values()) + b
    message = _("“{label}”: the pulls below and b = {b} add up to f = {f}.")
    if not pulls:
        message = _("“{label}”, by b = {b} alone: the model knows none of these words.")
    label = classes[int(f > 0)]
    tone: Any = "plain" if pulls else "open"  # nobody has checked that the label is right
    yield Finding(message.format(label=label, b=number(b), f=number(f)), tone)
    if len(pulls) > MOST_BARS:
        strongest = sorted(pulls, key=lambda word: -abs(pulls[word]))[: MOST_BARS - 1]
        shown = {word: pull for word, pull in pulls.items() if word in strongest}
        pulls = shown | {_("(the rest)"): sum(pulls.values()) - sum(shown.values())}
    yield Chart(pull_figure(pulls, classes, 410), _("Each word's pull"))


def weights(model: TextFit, settings: Settings) -> Iterator[Block]:
    from svmviz.figures.words import pull_figure

    yield Prose("subtitle", _("The words that weigh most"))
    figures = {
        _("Sentences"): f"{len(model.sentences.texts):,}",
        _("Features"): f"{len(model.w):,}",
    }
    yield Prose("caption", " · ".join(f"{name} **{value}**" for name, value in figures.items()))
    if settings[s.HELD_OUT] and not model.machine.tested.any():
        yield Prose("caption", _("There are too few sentences to hold any out for testing."))
    heaviest = dict(reversed(model.heaviest(MOST_BARS // 2).items()))
    yield Chart(pull_figure(heaviest, model.machine.names, 470), _("The words that weigh most"))
    if not settings[SENTENCES]:
        yield Prose("caption", _("These reviews are model-written and model-labelled."))


def body(result: Result[TextFit]) -> Iterator[Block]:
    model, settings = result.learned, result.settings
    yield Columns([try_a_sentence(model, settings[TYPED]), weights(model, settings)])


def listing(result: Result[TextFit]) -> Iterator[Block]:
    texts = [text[:500] for text in result.learned.sentences.texts]
    yield from wide.rows_blocks(result.learned.machine, {_("Sentence"): texts})


PAGE = Experiment(
    name="text",
    title=N_("Text"),
    summary=N_("Every word is a dimension, and w says how hard it pulls."),
    place=13,
    group=REAL,
    shares_points=False,
    tools="none",
    upload="sentences",
    settings=(SENTENCES, REVIEWS, s.C, TOKENS, replace(s.HELD_OUT, section="model"), s.FAST, TYPED),
    fit=fit,
    view=view,
    check=lambda model: check_machine(model.machine),
    script=script,
    actions=back_to_the_example,
    body=body,
    panels=(CHECK, Panel(N_("Sentences"), listing)),
)
