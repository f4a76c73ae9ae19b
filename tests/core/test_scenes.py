import base64
import copy
import json
import random
import zlib
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from svmviz import DataError
from svmviz.core import limits, scenes
from svmviz.core.points import PointSet
from svmviz.core.recipes import generate
from svmviz.core.tasks import TWO_CLASSES
from svmviz.experiments.catalogue import CATALOGUE, EXPERIMENTS

TASKS = {task.name: task for task in CATALOGUE.tasks.values()}
from_json, from_link = (
    partial(read, catalogue=CATALOGUE) for read in (scenes.from_json, scenes.from_link)
)
FIXTURES = Path(__file__).parents[1] / "fixtures"
FILE = (FIXTURES / "scene-v1.json").read_bytes()
LINK = (FIXTURES / "scene-v1.link").read_text().strip()


def as_link(content):
    return base64.urlsafe_b64encode(zlib.compress(content)).decode()


def drawing(n):
    rng = np.random.RandomState(0)
    return PointSet(rng.uniform(-4, 4, (n, 2)).round(3), rng.randint(2, size=n))


def test_the_version_1_file_opens_for_ever():
    scene = from_json(FILE)
    assert (scene.page, scene.step) == ("perceptron", 4)
    assert scene.settings == {"rule": "cyclic", "perceptron_rate": 1}
    assert scene.points.X.tolist() == [[3, 3], [4, 3], [1, 1]]
    assert scene.points.label.tolist() == [1, 1, 0]
    assert scene.points.features == ("身高", "weight (kg)")
    assert scene.points.classes == ("no", "yes")


def test_the_version_1_link_opens_for_ever():
    scene = from_link(LINK)
    assert (scene.page, scene.step) == ("kernel_svm", 9)
    assert scene.settings == {
        "kernel": "laplacian",
        "C": 12.5,
        "gamma": 2,
        "standardise": "on",
        "test_share": 0.25,
    }
    assert scene.points.recipe == {
        "shape": "spirals",
        "size": 60,
        "noise": 0.2,
        "balance": 0.4,
        "seed": 7,
    }
    assert np.bincount(scene.points.label).tolist() == [36, 24]


@pytest.mark.parametrize(
    ("name", "fingerprint"), json.loads((FIXTURES / "recipes-v1.json").read_text()).items()
)
def test_a_version_1_recipe_gives_the_same_points_for_ever(name, fingerprint):
    task, shape = name.split()
    points = generate({"shape": shape}, TASKS[task])
    weights = np.arange(1, len(points) + 1)
    found = [len(points), *weights @ points.X, weights @ points.label]
    assert found == pytest.approx(fingerprint, abs=1e-3)


def test_300_drawn_points_and_every_setting_fit_in_a_link_exactly():
    settings = {name: setting.default for name, setting in CATALOGUE.settings.items()}
    scene = scenes.Scene("soft_margin", drawing(300), settings, 17)
    opened = from_link(scenes.to_link(scene))
    assert np.array_equal(opened.points.X, scene.points.X)
    assert np.array_equal(opened.points.label, scene.points.label)
    assert (opened.settings, opened.step) == (settings, 17)


def test_a_recipe_of_any_size_is_a_short_link_and_a_large_drawing_needs_a_file():
    generated = generate({"shape": "moons", "size": 10_000}, TWO_CLASSES)
    assert len(scenes.to_link(scenes.Scene("compare", generated, {}))) < 250
    large = scenes.Scene("compare", drawing(10_000), {})
    with pytest.raises(DataError, match="scene file"):
        scenes.to_link(large)
    assert np.array_equal(from_json(scenes.to_json(large).encode()).points.X, large.points.X)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_scene_file_survives_a_text_editor(encoding):
    resaved = json.dumps(json.loads(FILE), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert from_json(resaved.encode(encoding)).points.features[0] == "身高"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("A" * (limits.LINK_CHARACTERS + 1), "8,000 characters"),
        (as_link(b" " * 5_000_000), "1 MB unpacked"),
        (LINK[:-5], "cut short"),
        ("é", "damaged"),
        (as_link(b"[" * 100_000), "not valid JSON"),
        (as_link(FILE.replace(b'"version":1', b'"version":2')), "newer svmviz"),
        (as_link(FILE.replace(b'"cyclic"', b'"best"')), "“rule” cannot be 'best'"),
        (as_link(FILE.replace(b'rate":1.0', b'rate":1e9')), "perceptron_rate"),
        (as_link(FILE.replace(b"4.0", b"NaN")), "Coordinates must be numbers"),
        (as_link(FILE.replace(b"[1,1,0]", b"[1,2,0]")), "“label” takes whole numbers from 0 to 1"),
        (as_link(FILE.replace(b"[1,1,0]", b"[1,1,-1]")), "from 0 to 1, and holds -1"),
        (as_link(FILE.replace(b'"rule":"cyclic"', b'"C":1e6')), "from 0.001 to 100,000"),
        (
            as_link(FILE.replace(b'"x1"', b'"recipe":{"shape":"xor","nois":1},"x1"')),
            "called 'nois'.*noise",
        ),
        (as_link(b'[{"x": 1}]'), "not a scene"),
        (as_link(FILE.replace(b"[1,1,0]", b"[1,0]")), "differ in length"),
        (as_link(FILE.replace(b'"yes"', b'"\\ud800"')), "classes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_names_its_cause(link, cause):
    with pytest.raises(DataError, match=cause):
        from_link(link)


ODD = [
    None,
    True,
    -1,
    0,
    2,
    10**400,
    1e308,
    float("nan"),
    "",
    "iris",
    "ranking",
    [],
    [[]],
    {},
    {"a": 1},
]


def mutated(document, rng):
    document = copy.deepcopy(document)
    node = document
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and rng.random() < 0.8):
            break
        node = node[key]
    if rng.random() < 0.2:
        del node[key]
    else:
        node[key] = rng.choice(ODD)
    return document


def test_fuzzing_gives_only_scenes_and_data_errors():
    rng = random.Random(0)
    seeds = [json.loads(FILE), json.loads(scenes.to_json(from_link(LINK)))]
    outcomes = set()
    for _ in range(3000):
        content = json.dumps(mutated(rng.choice(seeds), rng)).encode()
        link = as_link(content)
        if rng.random() < 0.2:
            cut = rng.randrange(len(link))
            link = link[:cut] + chr(rng.randrange(32, 300)) + link[cut + 1 :]
        try:
            scene = from_link(link)
        except DataError:
            outcomes.add("refused")
        else:
            outcomes.add("opened")
            assert np.isfinite(scene.points.X).all()
            assert from_link(scenes.to_link(scene)).settings == scene.settings
    assert outcomes == {"opened", "refused"}


def test_a_step_past_the_end_is_kept_for_the_stage_to_read_as_the_last():
    assert from_json(FILE.replace(b'"step":4', b'"step":1000000000000')).step >= 20_000


def test_a_settings_name_means_one_thing_on_every_page():
    for page in EXPERIMENTS.values():
        assert len({setting.name for setting in page.declared}) == len(page.declared)
        for setting in page.declared:
            usual = CATALOGUE.settings[setting.name]
            assert (type(setting.default), setting.lasts) == (type(usual.default), usual.lasts)
            assert all(map(usual.allows, vars(setting).get("options", [setting.default])))
