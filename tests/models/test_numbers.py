import numpy as np
import pytest

from svmviz.core.numbers import number, percent, vector
from tests.node import needs_node, run_node


@pytest.mark.parametrize(
    ("share", "text"), [(8 / 9, "88.9%"), (0.9999, "99.9%"), (1, "100%"), (0, "0%")]
)
def test_only_a_perfect_score_reads_100_percent(share, text):
    assert percent(share) == text


@needs_node
def test_python_and_the_stage_write_every_number_alike():
    rng = np.random.RandomState(0)
    edges = [
        0,
        -0.0,
        12345.6,
        999.4,
        999.5,
        0.125,
        2.5,
        1e-4,
        9.9996e-5,
        999999.7,
        1e6,
        1e21,
        1 / 16,
    ]
    values = [*edges, *(rng.randn(500) * 10.0 ** rng.randint(-9, 12, 500)).tolist()]
    ours = [
        [*(number(v, digits) for digits in (2, 3, 5)), vector([v, 1]), percent(abs(v) % 1)]
        for v in values
    ]
    assert run_node("numbers.js", values) == ours
    assert number(12345.6) == "12346"
