from dataclasses import replace

import pytest

from svmviz.core.setting_kinds import Number, by_name
from svmviz.core.settings import GAMMA, KERNEL, C


@pytest.mark.parametrize(
    "other",
    [Number(name="C", default=1.0, low=C.low, high=C.high), replace(GAMMA, name="C")],
    ids=["declared again", "renamed"],
)
def test_two_settings_of_one_name_are_refused(other):
    with pytest.raises(ValueError, match="Two different settings are called 'C'"):
        by_name([C.under_more(), other])


def test_variants_stand_for_their_declaration():
    linear = replace(KERNEL, default="linear", options={"linear": "Linear"})
    variants = [C.when(hard_margin=[False]), C.under_more(shared=False), linear]
    assert by_name(variants) == {"C": C, "kernel": KERNEL}


def test_a_wider_variant_decides_what_a_scene_may_hold():
    wider = replace(C, high=1e9)
    assert by_name([C, wider])["C"] is by_name([wider, C])["C"] is wider
    with pytest.raises(ValueError, match="must allow all that the others do"):
        by_name([C, replace(wider, low=1.0)])
