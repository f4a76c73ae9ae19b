from io import StringIO

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from svmviz import DataError, read_points
from svmviz.core.points import PointSet
from svmviz.core.recipes import generate
from svmviz.core.tasks import TWO_CLASSES
from svmviz.reading import choosing
from svmviz.solvers.separability import is_separable

THREE_CLASSES = "a,b,c,kind\n1,2,1,x\n2,4,0,y\n3,6,1,z\n4,8,0,x\n"


@pytest.mark.parametrize("shape", ["separable", "outlier"])
@pytest.mark.parametrize("noise", [0.0, 1.0])
def test_the_separable_shapes_are_separable_at_any_noise(shape, noise):
    for seed in range(10):
        points = generate({"shape": shape, "noise": noise, "seed": seed}, TWO_CLASSES)
        assert is_separable(points.X, 2.0 * points.label - 1)


def test_size_and_balance_are_exact_and_no_class_is_empty():
    for size, balance, positives in ((200, 0.3, 60), (6, 0.05, 1), (6, 0.95, 5)):
        points = generate({"shape": "xor", "size": size, "balance": balance}, TWO_CLASSES)
        assert (len(points), points.label.sum()) == (size, positives)


def test_a_classic_set_gives_the_chosen_features_and_classes():
    recipe = {"shape": "iris", "feature_1": 2, "feature_2": 3, "negative": 2, "positive": 0}
    points = generate(recipe, TWO_CLASSES)
    assert points.features == ("petal length (cm)", "petal width (cm)")
    assert points.classes == ("virginica", "setosa")
    assert points.X[points.label == 1].mean(axis=0) == pytest.approx([1.462, 0.246])
    with pytest.raises(DataError, match="two different classes"):
        generate(recipe | {"positive": 2}, TWO_CLASSES)


def test_only_widely_different_ranges_are_standardised_by_default():
    assert generate({"shape": "unequal"}, TWO_CLASSES).standardise
    assert not generate({"shape": "moons"}, TWO_CLASSES).standardise


def test_a_sample_keeps_each_class_share_and_loses_none():
    label = np.repeat([0, 1, 2], [30_000, 10_000, 1])
    points = PointSet(np.zeros((len(label), 2)), label)
    assert np.bincount(points.sample(10_000).label).tolist() == pytest.approx(
        [7500, 2500, 1], abs=1
    )
    assert 2 in points.sample(10_000).label


def test_classes_are_grouped_and_the_others_left_out():
    read = read_points(StringIO(THREE_CLASSES), features=["b", "a"], label="kind")
    points = choosing.with_classes(read, [["z"], ["x"]])
    assert points.X.tolist() == [[2, 1], [6, 3], [8, 4]]
    assert (points.label.tolist(), points.classes) == ([1, 0, 1], ("z", "x"))
    with pytest.raises(DataError, match="both positive and negative"):
        choosing.with_classes(read, [["x"], ["x", "y"]])


def test_many_features_are_projected_onto_two_principal_components():
    read = read_points(StringIO(THREE_CLASSES), features=["a", "b", "c"], label="kind")
    points = choosing.with_classes(read, [["y", "z"], ["x"]])
    assert points.features == ("PC1", "PC2")
    # The three standardised features span a plane, so the projection keeps all their variance.
    assert points.X.var(axis=0).sum() == pytest.approx(3, abs=1e-5)
    assert points.X[:, 0].var() > points.X[:, 1].var()


def test_principal_components_in_blocks_are_scikit_learns(monkeypatch):
    monkeypatch.setattr(choosing, "BLOCK_CELLS", 30)
    X = np.random.RandomState(0).randn(50, 5).cumsum(axis=1) * [1, 10, 0, 1000, 1] + 7
    expected = PCA(2).fit_transform(scale(X))
    assert choosing.principal_components(X) == pytest.approx(expected, abs=1e-6)
