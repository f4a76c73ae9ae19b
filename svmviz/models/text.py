"""Sentences as TF-IDF vectors, our linear-kernel SVM on them, and each feature's pull."""

import re
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.svm import SVC

from svmviz.arrays import Bools, Floats
from svmviz.core.numbers import relative
from svmviz.core.points import stratified_rows
from svmviz.core.sentences import Sentences
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _
from svmviz.models import budget
from svmviz.models.account import Account
from svmviz.models.checks import Check, Ruling, our_limit, their_limit
from svmviz.models.fitted import timed
from svmviz.models.problem import CannotFit, held_out
from svmviz.reading.polarity import negative_first

MOST_FEATURES = 20_000
VOCABULARY_CHARACTERS = 500_000  # a longer corpus takes its features from a sample
CHECKED_SENTENCES = 800
# Thai, kana and Chinese
UNSPACED = re.compile("([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+)")
WORD = re.compile(r"\w+(?:['’]\w+)*")


def words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def characters(text: str) -> list[str]:
    """Each character, and each pair of neighbours."""
    return [run[k : k + n] for run in words(text) for n in (1, 2) for k in range(len(run) - n + 1)]


def words_or_characters(text: str) -> list[str]:
    """Characters in a script that has no spaces, and words in the others, even in one sentence."""
    runs = UNSPACED.split(text)  # The unspaced ones come at the odd positions.
    return [token for k, run in enumerate(runs) for token in (characters if k % 2 else words)(run)]


ANALYSERS = {"auto": words_or_characters, "words": words, "characters": characters}


@dataclass(frozen=True, eq=False)
class TextFit:
    """It keeps w, and lets go of the vectors and the support vectors, which are far larger."""

    sentences: Sentences
    classes: list[str]  # negative, then positive
    y: Floats
    tested: Bools
    vectoriser: TfidfVectorizer
    C: float
    w: Floats
    b: float
    f: Floats
    support_count: int
    status: str

    def heaviest(self, count: int) -> dict[str, float]:
        """The features with the largest weight for each class."""
        order, names = self.w.argsort(), self.vectoriser.get_feature_names_out()
        ends = [*order[:count], *order[-count:]]
        return {str(names[k]): float(self.w[k]) for k in ends if self.w[k]}

    def pulls(self, sentence: str) -> dict[str, float]:
        """What each known feature adds to f, in the sentence's order. With b, they sum to f."""
        vector, known = (
            self.vectoriser.transform([sentence]).toarray()[0],
            self.vectoriser.vocabulary_,
        )
        tokens = self.vectoriser.analyzer(sentence)
        return {t: float(vector[known[t]] * self.w[known[t]]) for t in tokens if t in known}

    @property
    def account(self) -> Account:
        right = self.y * self.f > 0
        parts = {"train_accuracy": ~self.tested, "test_accuracy": self.tested}
        scores = {key: right[rows].mean() for key, rows in parts.items() if rows.any()}
        return Account("svmviz KernelSVM", scores | {"b": self.b, "support": self.support_count})


def fit_text(sentences: Sentences, tokens: str, C: float, test_share: float) -> TextFit:
    classes = negative_first(sentences.classes)
    if len(classes) != 2:
        message = _("The sentences need exactly two different labels, and these have {count:,}.")
        raise CannotFit("one_class", message.format(count=len(classes)))
    label = np.array([classes.index(name) for name in sentences.labels])
    y, tested = 2.0 * label - 1, held_out(label, test_share)
    training = list(compress(sentences.texts, ~tested))
    vectoriser = _vectoriser(training, tokens)
    model = KernelSVM("linear", C, max_steps=budget.MOST_STEPS, solver="fast")
    X = vectoriser.fit_transform(training)
    with budget.for_text(budget.TEXT_FIT):
        model.fit(X, y[~tested])
    w, b = model.coef_[0], float(model.intercept_[0])
    f = np.empty(len(y))
    f[~tested] = X @ w + b  # Splitting the sentences is the slow part, so none is split twice.
    if tested.any():
        f[tested] = vectoriser.transform(list(compress(sentences.texts, tested))) @ w + b
    return TextFit(
        sentences, classes, y, tested, vectoriser, C, w, b, f, len(model.support_), model.status_
    )


def _vectoriser(texts: list[str], tokens: str) -> TfidfVectorizer:
    # Shuffled, because every second sentence may be in the other language.
    order = np.random.RandomState(0).permutation(len(texts))
    rows = order[:: 1 + sum(map(len, texts)) // VOCABULARY_CHARACTERS]
    sample = [texts[row][:VOCABULARY_CHARACTERS] for row in rows]
    if not any(map(WORD.search, sample)):
        raise CannotFit("no_points", _("The training sentences hold no words."))
    analyser = ANALYSERS[tokens]
    counter = CountVectorizer(analyzer=analyser, max_features=MOST_FEATURES).fit(sample)
    # The chosen strings lie scattered among all that were counted, and would pin that memory.
    features = " ".join(counter.get_feature_names_out())
    del counter
    return TfidfVectorizer(analyzer=analyser, vocabulary=features.split(" "))


def check_text(fit: TextFit) -> Check:
    """Both are fitted here, on at most `CHECKED_SENTENCES`: beyond that SVC takes too long."""
    train = np.flatnonzero(~fit.tested)
    rows = train[stratified_rows((fit.y[train] > 0).astype(np.intp), CHECKED_SENTENCES)]
    X, y = fit.vectoriser.transform([fit.sentences.texts[row] for row in rows]), fit.y[rows]
    models = {
        "svmviz KernelSVM": KernelSVM("linear", fit.C, max_steps=budget.MOST_STEPS, solver="fast"),
        "scikit-learn SVC": SVC(
            kernel="linear", C=fit.C, max_iter=budget.most_of_their_steps(len(y))
        ),
    }
    sampled, accounts = len(rows) < len(train), []
    for name, model in models.items():
        with budget.for_text(budget.TEXT_CHECK):
            seconds = timed(model.fit, X, y)
        w, b = _dense(model.coef_), float(model.intercept_[0])
        figures = {
            "b": b,
            "dual": np.abs(_dense(model.dual_coef_)).sum() - w @ w / 2,
            "support": len(model.support_),
            "train_accuracy": np.mean(y * (X @ w + b) > 0),
            "seconds": seconds,
        }
        name = _("{model}, on a sample").format(model=name) if sampled else name
        accounts.append(Account(name, figures))
    gap = abs(accounts[0].figures["dual"] / accounts[1].figures["dual"] - 1)
    evidence = _("their objectives are {gap} apart").format(gap=relative(gap))
    reason = _("The higher dual is the better. Try a smaller C.")
    ruling = Ruling("agrees", evidence) if gap <= 1e-4 else Ruling("differs", evidence, reason)
    ours, theirs = models.values()
    cure = _("Try {changes}.").format(changes=_("a smaller C"))
    if gap > 1e-4 and ours.status_ != "converged":
        ruling = our_limit(cure)
    elif gap > 1e-4 and theirs.fit_status_:
        ruling = their_limit(cure)
    check = Check(_("Our SVM"), "SVC", ruling, accounts)
    note = _("For this check, both were fitted to a sample of {size:,} sentences.")
    return check.noting(note.format(size=len(rows))) if sampled else check


def _dense(row: Any) -> Floats:
    return np.ravel(csr_array(row).toarray())
