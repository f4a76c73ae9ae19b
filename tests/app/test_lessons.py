"""Each lesson's stated answer is what happens: its [[fact]] tables are run against its scene."""

import math
import re
import tomllib

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.distance import cdist, pdist

from svmviz.core import scenes
from svmviz.core.points import PointSet
from svmviz.decks.asking import LABELS
from svmviz.decks.lessons import FOLDER, read_lessons
from svmviz.decks.slides import PARTS
from svmviz.experiments.catalogue import CATALOGUE, story
from svmviz.locale import LANGUAGES
from svmviz.models.kernel import linear_optimum
from svmviz.session import Session
from svmviz.solvers.losses import LOSSES
from svmviz.solvers.separability import is_separable


def stated_facts():
    """By lesson. A file is a deck, or a single lesson."""
    documents = [tomllib.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.toml"))]
    slides = [slide for document in documents for slide in document.get("slide", [document])]
    return dict(zip(read_lessons(CATALOGUE)[0], (slide["fact"] for slide in slides), strict=True))


STATED = stated_facts()


def optimum(model):
    return model.primal(linear_optimum(model.problem, model.C))


def period(model):
    path = model.estimator.trace_.path(*model.problem.training)
    return 1 + np.flatnonzero(~path[1:].any(axis=1))[0]


def moved_by_far_points(model):
    """How far the optimal w goes when ten points are added well beyond the margin."""
    points, best = model.problem.points, model.optimum
    far = np.tile((2 - best.b) * best.w / (best.w @ best.w), (10, 1))
    session = Session("soft_margin")
    session.use(PointSet(np.vstack([points.X, far]), np.append(points.label, [1] * 10)))
    session.set(loss=model.estimator.loss, standardise="off")
    return np.linalg.norm(session.result().show.model.optimum.w - best.w)


def pulling(model):
    margins = model.problem.y * (model.problem.X @ model.optimum.w + model.optimum.b)
    return np.count_nonzero(LOSSES[model.estimator.loss].pull(margins - 0.005))


def every_line(X):
    """The signed distances of the points from lines of all directions and places, evenly spread."""
    angles = np.linspace(0, 2 * np.pi, 360, endpoint=False)
    along = (X - X.mean(axis=0)) @ [np.cos(angles), np.sin(angles)]
    return (along[:, :, None] - np.arange(-9, 9, 0.04)).reshape(len(X), -1)


def fewest_mistakes(model):
    """Along each direction, every cut between two points is tried."""
    angles = np.linspace(0, 2 * np.pi, 20_000)
    y = model.problem.y[np.argsort(model.problem.X @ [np.cos(angles), np.sin(angles)], axis=0)]
    return (np.cumsum(y, axis=0) + np.count_nonzero(model.problem.y < 0)).min()


def old_lines_that_fail(model):
    wrong = every_line(model.problem.X) * model.problem.y[:, None] <= 0
    return wrong[20:, ~wrong[:20].any(axis=0)].any(axis=0).mean()


def called_positive(model):
    """On a fine grid over the story's plot."""
    grid = np.stack(np.meshgrid(*[np.arange(0, 14, 0.05)] * 2), axis=-1)
    return grid, (model.estimator.decision_function(grid.reshape(-1, 2)) > 0).reshape(280, 280)


def middle_called_positive(model):
    grid, positive = called_positive(model)
    return positive[np.linalg.norm(grid - 7.5, axis=-1) < 3].mean()


def supports_in_closest_pair(model):
    rows = [np.flatnonzero(model.problem.y == sign) for sign in (-1, 1)]
    gaps = cdist(*(model.problem.X[own] for own in rows))
    i, j = np.unravel_index(gaps.argmin(), gaps.shape)
    return np.count_nonzero(model.coef[[rows[0][i], rows[1][j]]])


def accuracy_with_random_points(result):
    """As if a hundred students had each added five, anywhere."""
    rng, points = np.random.default_rng(0), result.problem.points
    X = np.vstack([points.X, rng.uniform(0, 10, (500, 2))])
    session = Session("kernel_svm")
    session.use(PointSet(X, np.append(points.label, [0, 1] * 250)))
    session.set(**{name: result.settings.values[name] for name in ("kernel", "C", "gamma")})
    return FACTS["accuracy"](session.result().show.model)


FACTS = {
    "supports_in_closest_pair": supports_in_closest_pair,
    "least_gap": lambda model: pdist(model.problem.X).min(),  # room for a finger
    "mistakes": lambda model: np.count_nonzero(model.f * model.problem.y <= 0),
    "last_is_wrong": lambda model: model.f[-1] * model.problem.y[-1] < 0,
    "fewest_mistakes": fewest_mistakes,
    "old_lines_that_fail": old_lines_that_fail,
    "islands": lambda model: ndimage.label(called_positive(model)[1])[1],
    "middle_called_positive": middle_called_positive,
    "status": lambda model: model.status,
    "steps": lambda model: model.steps,
    "points": lambda model: len(model.problem.train),
    "w": lambda model: model.w,
    "b": lambda model: model.b,
    "margin": lambda model: model.margin,
    "support_vectors": lambda model: np.count_nonzero(model.coef),
    "accuracy": lambda model: model.accuracy(model.problem.train),
    "test_accuracy": lambda model: model.accuracy(model.problem.test),
    "separable": lambda model: is_separable(model.problem.points.X, model.problem.y),
    "objective_ratio": lambda model: model.primal(model) / optimum(model),
    "late_swing": lambda model: model.estimator.trace_.objective[-200:].max() / optimum(model),
    "range_ratio": lambda model: np.divide(*np.ptp(model.problem.X, axis=0)),
    "first_curvature": lambda model: model.trace.curvature[0],
    "period": period,
    "recall": lambda model: np.mean(model.f[model.problem.y > 0] > 0),
    "precision": lambda model: np.mean(model.problem.y[model.f > 0] > 0),
    "outliers": lambda model: np.count_nonzero(model.f < -1e-3),
    "pulling": pulling,
    "moved_by_far_points": moved_by_far_points,
}


def measure(name, result):
    """From what the lesson's own page has fitted."""
    if name == "linear_svc_ratio":
        smo = result.learned.smo
        return smo.primal(result.learned.lines["LinearSVC"]) / smo.primal(smo)
    if name == "accuracy_with_random_points":
        return accuracy_with_random_points(result)
    if name == "line_mistakes":
        a1, a2, b1, b2, _half = result.settings.values["line"]
        sides = (result.problem.X - [a1, a2]) @ [b2 - a2, a1 - b1] * result.problem.y
        return min(np.count_nonzero(sides < 0), np.count_nonzero(sides > 0))
    return FACTS[name](result.show.model)


@pytest.mark.parametrize("lesson", STATED)
def test_the_stated_answer_is_what_happens(lesson):
    assert STATED[lesson]
    for fact in STATED[lesson]:
        session = Session(f"lessons/{lesson}")
        session.set(**fact.get("settings", {}))
        for name, expected in fact["expect"].items():
            found = measure(name, session.result())
            if name == "w":
                assert found == pytest.approx(expected, abs=2e-3)
            elif isinstance(expected, list):
                assert expected[0] <= found <= expected[1], name
            else:
                assert found == expected or math.isclose(found, expected), name


def test_every_shipped_lesson_speaks_every_language():
    lessons, faults = read_lessons(CATALOGUE)
    assert (len(lessons), faults) == (len(STATED), [])
    assert all(set(lesson.slide.texts) == set(LANGUAGES) for lesson in lessons.values())


def test_the_lectures_ask_every_kind_of_question_in_every_language():
    asking = [one for one in read_lessons(CATALOGUE)[0].values() if one.slide.ask]
    first, second = ([one.slide.ask for one in asking if one.file[0] == k] for k in "12")
    assert {ask.kind for ask in first} == set(LABELS)
    assert len(second) >= 3
    choices = [ask for ask in first + second if ask.kind == "choice"]
    assert {ask.right for ask in choices} == {1, 2, 3, 4}
    for ask in choices:
        assert all(all(ask.choices[code]) for code in LANGUAGES)
        assert max(len(choice.split()) for choice in ask.choices["en"]) <= 8


@pytest.mark.parametrize(
    ("lesson", "settings", "fact"),
    [("street-width", {}, "margin"), ("nu", {"nu": 0.3}, "outliers")],
)
def test_a_right_number_is_what_the_model_gives(lesson, settings, fact):
    session = Session(f"lessons/{lesson}")
    session.set(**settings)
    assert session.place.lesson.slide.ask.right == pytest.approx(measure(fact, session.result()))


def test_the_released_addresses_lead_to_their_lessons():
    released = "widest-street order xor support-vectors outlier scale smo-by-hand lift gamma"
    for name in (*released.split(), "linear-svc"):
        assert Session(f"lessons/{name}").place.lesson.name == name


def test_a_teacher_can_paste_a_link_and_a_broken_file_spoils_only_itself(tmp_path):
    scene = read_lessons(CATALOGUE)[0]["outlier"].scene
    text = "".join(f'{part} = "My {part}"\n' for part in PARTS)
    link = f"http://localhost:8501/kernel_svm?scene={scenes.to_link(scene)}"
    (tmp_path / "11-mine.toml").write_text(f'scene = "{link}"\n[en]\n{text}')
    (tmp_path / "12-no-answer.toml").write_text(f'scene = "{link}"\n[en]\ntitle = "x"\n')
    (tmp_path / "13-not-toml.toml").write_text("title: x")
    lessons, faults = read_lessons(CATALOGUE, tmp_path)
    assert list(lessons) == ["mine"]
    assert lessons["mine"].text("answer") == "My answer"
    assert lessons["mine"].scene.settings["C"] == 1000
    assert "12-no-answer.toml" in faults[0]
    assert "en.question" in faults[0]
    assert "13-not-toml.toml" in faults[1]


TERMS = {
    "en": "classifier|generalising|margin|support vector|C|linearly separable|feature|kernel|SVM",
    "zh": "分类器|泛化|间隔|支持向量|C|线性可分|特征|核函数|SVM",
}


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_story_names_one_thing_a_slide_and_only_after_showing_it(code):
    terms, texts = TERMS[code].split("|"), [one.slide.texts[code] for one in story().values()]
    for position, (term, text) in enumerate(zip(terms, texts, strict=True)):
        [bold] = re.findall(r"\*\*(.+?)\*\*", " ".join(text.values()))
        assert bold.removesuffix("s") == term
        earlier = [part for before in texts[:position] for part in before.values()]
        asked = [text["title"], text["question"], text["task"]] if text["answer"] else []
        assert not re.search(
            rf"{term}(?![a-z])" if term == "C" else term, " ".join(earlier + asked)
        )


def test_a_slide_of_the_story_is_short_has_one_control_and_no_formula_before_the_last():
    *slides, last = (one.slide for one in story().values())
    for slide in (*slides, last):
        assert len(" ".join(slide.texts["en"].values()).split()) <= 80
        assert len(slide.controls) + len({"play", "move", "draw"} & set(slide.shows)) <= 1
    for slide in slides:
        assert "notation" in slide.hides
        assert not re.search("[$=]", str(list(slide.texts.values())))


def test_every_shipped_lesson_names_what_it_shows_and_its_controls_are_there():
    for name, lesson in read_lessons(CATALOGUE)[0].items():
        assert None not in (lesson.slide.controls, lesson.slide.shows), name
        assert (
            set(lesson.slide.controls) <= Session(f"lessons/{name}").result().settings.values.keys()
        )
