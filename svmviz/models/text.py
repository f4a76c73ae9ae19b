"""Sentences as TF-IDF vectors, our linear-kernel SVM on them, and each feature's pull."""

import re
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from svmviz.arrays import Floats, Ints
from svmviz.core.points import TESTING, TRAINING
from svmviz.core.sentences import Sentences
from svmviz.locale import _
from svmviz.models.problem import CannotFit, held_out
from svmviz.models.wide import Examples, Machine, fit_machine
from svmviz.reading.polarity import negative_first
from svmviz.solvers.rows import Rows

MOST_FEATURES = 20_000
VOCABULARY_CHARACTERS = 500_000  # a longer corpus takes its features from a sample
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
    sentences: Sentences
    vectoriser: TfidfVectorizer
    tokens: str
    machine: Machine

    @property
    def w(self) -> Floats:
        return np.asarray(self.machine.w)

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


def fit_text(
    sentences: Sentences, tokens: str, C: float, test_share: float, fast: bool = False
) -> TextFit:
    classes = negative_first(sentences.classes)
    if len(classes) != 2:
        message = _("The sentences need exactly two different labels, and these have {count:,}.")
        raise CannotFit("one_class", message.format(count=len(classes)))
    label = np.array([classes.index(name) for name in sentences.labels])
    split = TESTING * held_out(label, test_share)
    training = list(compress(sentences.texts, split == TRAINING))
    vectoriser = _vectoriser(training, tokens)

    def features(rows: Ints) -> Rows:
        return csr_array(vectoriser.transform([sentences.texts[row] for row in rows]))

    # Splitting the sentences is the slow part, so the fit splits none twice.
    parts = [csr_array(vectoriser.fit_transform(training))]
    parts += [features(np.flatnonzero(split))] if split.any() else []
    X = vstack(parts, "csr")[np.argsort(np.argsort(split, kind="stable"))]
    del parts
    examples = Examples(lambda rows: X, label, classes, split)  # two classes take every row
    machine = fit_machine(examples, {"kernel": "linear", "C": C}, fast=fast)
    light = replace(machine, examples=replace(examples, features=features))
    return TextFit(sentences, vectoriser, tokens, light)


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
