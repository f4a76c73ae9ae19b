import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.core.errors import DataError
from svmviz.core.sentences import Sentences, example_reviews
from svmviz.models import digits, text
from svmviz.models.problem import CannotFit
from svmviz.models.wide import check_machine


@pytest.mark.parametrize(("kernel", "score"), [("linear", 0.976), ("rbf", 0.987)])
def test_the_classic_digits_run_matches_svc(kernel, score):
    ours = digits.our_reading(kernel, 1.0)
    assert round(ours.account().figures["test_accuracy"], 3) == score
    assert np.array_equal(ours.predicted, digits.svc_reading(kernel, 1.0).predicted)
    assert set(ours.support) <= set(digits.digits().examples.train)
    assert sum(map(int, digits.report(ours)["Images"].values())) == 450


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_linear_svc_scores_what_the_books_say():
    assert round(digits.linear_svc_reading(1.0).account().figures["test_accuracy"], 3) == 0.951


@pytest.mark.parametrize(
    ("language", "good", "bad", "word"),
    [
        ("en", "What a GREAT film", "Dull, and badly made", "great"),
        ("zh", "非常精彩", "无聊又糟糕", "精彩"),
    ],
)
def test_the_pulls_add_up_to_what_svc_says_of_a_sentence(language, good, bad, word):
    sentences = Sentences.unpacked(example_reviews(language))
    fit = text.fit_text(sentences, "auto", 1.0, 0.0)
    svc = SVC(kernel="linear").fit(fit.vectoriser.transform(sentences.texts), fit.machine.y)
    f = [sum(fit.pulls(sentence).values()) + fit.machine.b for sentence in (good, bad)]
    assert f == pytest.approx(
        svc.decision_function(fit.vectoriser.transform([good, bad])), abs=5e-3
    )
    assert f[0] > 0 > f[1]
    assert fit.pulls(good)[word] > 0
    assert fit.pulls("") == fit.pulls("zzzz") == {}
    assert max(fit.heaviest(5).values()) == fit.w.max()
    assert check_machine(fit.machine).outcome == "agrees"


def test_five_thousand_documents_fit_and_one_more_is_refused():
    rng = np.random.RandomState(0)
    words = rng.zipf(1.3, (5000, 20)) % 5000
    lines = [f"{k % 2}\t{' '.join(map(str, row))} clue{k % 2}" for k, row in enumerate(words)]
    fit = text.fit_text(Sentences.unpacked("\n".join(lines)), "words", 1.0, 0.25)
    assert (fit.machine.status, fit.machine.account.text("test_accuracy")) == ("converged", "100%")
    assert list(fit.heaviest(1)) == ["clue0", "clue1"]
    with pytest.raises(DataError, match="5,000 sentences"):
        Sentences.unpacked("\n".join([*lines, "0\tone more"]))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("a\tone\na\ttwo", "exactly two"),
        ("a\tx\nb\ty\nc\tz", "have 3"),
        ("a\t!!\nb\t??", "no words"),
    ],
)
def test_sentences_that_teach_nothing_get_a_message(lines, cause):
    with pytest.raises(CannotFit, match=cause):
        text.fit_text(Sentences.unpacked(lines), "auto", 1.0, 0.25)


def test_english_and_chinese_together_both_have_features():
    both = Sentences.unpacked("+\tA great film\n-\tA dull film\n+\t非常精彩\n-\t无聊的DVD")
    fit = text.fit_text(both, "auto", 1.0, 0.0)
    assert fit.machine.names == ["-", "+"]
    assert list(fit.pulls("great 精彩的dvd")) == ["great", "精", "彩", "的", "精彩", "dvd"]
    assert fit.pulls("great")["great"] > 0 < fit.pulls("精彩")["精彩"]


def test_a_sampled_vocabulary_has_both_of_two_alternating_languages(monkeypatch):
    monkeypatch.setattr(text, "VOCABULARY_CHARACTERS", 100)
    fit = text.fit_text(Sentences.unpacked("a\tgreat\nb\t精彩\n" * 20), "auto", 1.0, 0.0)
    assert {"great", "精彩"} <= set(fit.vectoriser.vocabulary_)
