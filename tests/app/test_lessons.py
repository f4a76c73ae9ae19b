"""Each lesson's stated answer is what happens: its [[fact]] tables are run against its scene."""

import math
import tomllib

import numpy as np
import pytest

from svmviz.analysis import fits, measures
from svmviz.analysis.lab import fit_lifted
from svmviz.analysis.problem import pose
from svmviz.analysis.references import their_linear_svc
from svmviz.core import scenes
from svmviz.core.lessons import FOLDER, PARTS, read_lessons
from svmviz.core.setting import Settings
from svmviz.locale import LANGUAGES
from svmviz.solvers.separability import is_separable
from svmviz.stage.street import widest_street

FILES = sorted(FOLDER.glob("*.toml"))
LEARN = {
    "home": widest_street,
    "perceptron": fits.fit_perceptron,
    "soft_margin": fits.fit_sgd,
    "kernel_svm": fits.fit_kernel,
    "kernel_lab": fit_lifted,
    "compare": fits.fit_sgd,
}


def optimum(fit):
    return measures.primal(fits.linear_optimum(fit.problem, fit.model.C), fit.model.C)


def period(fit):
    path = fit.model.trace_.path(*fit.problem.training)
    return 1 + np.flatnonzero(~path[1:].any(axis=1))[0]


def linear_svc_ratio(fit):
    return measures.primal(their_linear_svc(fit.problem, fit.model.C), fit.model.C) / optimum(fit)


FACTS = {
    "status": lambda fit: fit.status,
    "steps": lambda fit: fit.model.trace_.steps,
    "points": lambda fit: len(fit.problem.train),
    "w": lambda fit: fit.w,
    "b": lambda fit: fit.b,
    "margin": measures.margin,
    "support_vectors": lambda fit: len(fit.model.support_),
    "accuracy": lambda fit: measures.accuracy(fit, fit.problem.train),
    "test_accuracy": lambda fit: measures.accuracy(fit, fit.problem.test),
    "separable": lambda fit: is_separable(fit.problem.points.X, fit.problem.y),
    "objective_ratio": lambda fit: measures.primal(fit, fit.model.C) / optimum(fit),
    "late_swing": lambda fit: fit.model.trace_.objective[-200:].max() / optimum(fit),
    "range_ratio": lambda fit: np.divide(*np.ptp(fit.problem.X, axis=0)),
    "first_curvature": lambda fit: fit.model.trace_.curvature[0],
    "period": period,
    "linear_svc_ratio": linear_svc_ratio,
}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_stated_answer_is_what_happens(path):
    lesson = read_lessons()[0][path.stem.lstrip("0123456789-")]
    facts = tomllib.loads(path.read_text(encoding="utf-8"))["fact"]
    assert facts
    for fact in facts:
        settings = Settings({**lesson.scene.settings, **fact.get("settings", {})})
        fit = LEARN[lesson.scene.page](pose(lesson.scene.points, "two_classes", settings), settings)
        for name, expected in fact["expect"].items():
            found = FACTS[name](fit)
            if name == "w":
                assert found == pytest.approx(expected, abs=2e-3)
            elif isinstance(expected, list):
                assert expected[0] <= found <= expected[1], name
            else:
                assert found == expected or math.isclose(found, expected), name


def test_every_shipped_lesson_speaks_every_language():
    lessons, faults = read_lessons()
    assert (len(lessons), faults) == (len(FILES), [])
    assert all(set(lesson.texts) == set(LANGUAGES) for lesson in lessons.values())


def test_a_teacher_can_paste_a_link_and_a_broken_file_spoils_only_itself(tmp_path):
    scene = read_lessons()[0]["outlier"].scene
    text = "".join(f'{part} = "My {part}"\n' for part in PARTS)
    link = f"http://localhost:8501/kernel_svm?scene={scenes.to_link(scene)}"
    (tmp_path / "11-mine.toml").write_text(f'scene = "{link}"\n[en]\n{text}')
    (tmp_path / "12-no-answer.toml").write_text(f'scene = "{link}"\n[en]\ntitle = "x"\n')
    (tmp_path / "13-not-toml.toml").write_text("title: x")
    lessons, faults = read_lessons(tmp_path)
    assert list(lessons) == ["mine"]
    assert lessons["mine"].text("answer") == "My answer"
    assert lessons["mine"].scene.settings["C"] == 1000
    assert "12-no-answer.toml" in faults[0]
    assert "en.question" in faults[0]
    assert "13-not-toml.toml" in faults[1]
