import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from svmviz.analysis.fits import Fit


def test_two_visitors_can_be_evaluating_their_models_at_once():
    both_inside = threading.Barrier(2, timeout=30)

    def predict(X):
        both_inside.wait()
        return X

    fits = [Fit(SimpleNamespace(X=[k]), SimpleNamespace(predict=predict), 0) for k in (1, 2)]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda fit: fit.f[0], fits)) == [1, 2]
