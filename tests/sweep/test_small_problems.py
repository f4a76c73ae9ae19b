"""The sweep's own feature maps are in two features and have three parts. These are the others."""

import pytest

from tests.node import needs_node, run_node
from tests.sweep.surfaces import assert_stage_agrees, look
from tests.visits import visit

pytestmark = [pytest.mark.slow, needs_node]
MAPS = {
    "on_a_line": ["(x1, x1^2)", "(x1, 1/x1, sin(x1))", "(1, 1)", "(x1, dot(x, x))"],
    "xor_corners": ["(x1, x1*x2)", "(x1^2, x2^2)", "(0, 0, 0)", "(x1, exp(200x2))"],
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("data", MAPS)
def test_a_feature_maps_space_tells_the_same_truth(data):
    seen = [
        look(visit("kernel_svm", data, kernel="features", features=phi, **more), False)
        for phi in MAPS[data]
        for more in ({}, {"turn": True}, {"margin_by": "nu"}, {"test_share": 0.5})
    ]
    stages = run_node("readout.js", [view for view, _check in seen])
    for (_view, check), said in zip(seen, stages, strict=True):
        assert_stage_agrees(said, check)
