import pytest

from svmviz.core.numbers import percent


@pytest.mark.parametrize(
    ("share", "text"), [(8 / 9, "88.9%"), (0.9999, "99.9%"), (1, "100%"), (0, "0%")]
)
def test_only_a_perfect_score_reads_100_percent(share, text):
    assert percent(share) == text
