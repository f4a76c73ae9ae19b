import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline

from svmviz import LinearSVM, Perceptron
from tests.solvers.naive import blobs

MODELS = [Perceptron(), LinearSVM(random_state=0), LinearSVM(optimizer="adam", random_state=0)]
models = pytest.mark.parametrize("model", MODELS, ids=repr)


@models
@pytest.mark.parametrize("storage", [sparse.csr_matrix, sparse.csc_array])
def test_sparse_input_gives_the_dense_model(model, storage):
    X, y = blobs(features=5)
    X[X < 0] = 0
    dense, thin = clone(model).fit(X, y), clone(model).fit(storage(X), y)
    assert thin.status_ == dense.status_
    assert_allclose(thin.decision_function(storage(X)), dense.decision_function(X), atol=1e-6)
    data = (sparse.csr_array(X), y) if isinstance(model, Perceptron) else ()
    assert_allclose(thin.trace_.path(*data), dense.trace_.path(*data), atol=1e-6)


def documents(n):
    rng = np.random.RandomState(0)
    y = rng.randint(2, size=n)
    words = (200_000 ** rng.rand(n, 30)).astype(int)
    words[:, :3] = 100 + 2 * rng.randint(20, size=(n, 3)) + y[:, None]
    return [" ".join(f"w{word}" for word in row) for row in words], y


@models
def test_tfidf_fits_and_stays_sparse(model):
    texts, y = documents(1500)
    pipeline = make_pipeline(TfidfVectorizer(), clone(model)).fit(texts[:20], y[:20])
    tracemalloc.start()
    pipeline.fit(texts[:1200], y[:1200])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1200 * pipeline[-1].n_features_in_ * 8 / 5
    assert pipeline.score(texts[1200:], y[1200:]) > 0.9
    assert pipeline[-1].status_ == "converged" or model.optimizer == "adam"


def test_a_wide_sparse_run_keeps_its_objective_but_not_its_steps():
    texts, y = documents(300)
    X = TfidfVectorizer().fit_transform(texts)
    model = LinearSVM(random_state=0).fit(X, y)
    slack = np.maximum(1 - (2 * y - 1) * model.decision_function(X), 0)
    assert model.trace_.objective[-1] == pytest.approx(
        np.square(model.coef_).sum() / 2 + slack.sum()
    )
    with pytest.raises(ValueError, match="not kept"):
        model.trace_.path()
