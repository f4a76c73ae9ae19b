"""Your turn through a session, as the stage drives it."""

import re
from html import unescape

import pytest

from svmviz.core.changes import Set, Submit, Use
from svmviz.core.scenes import Scene
from svmviz.experiments.catalogue import EXPERIMENTS
from svmviz.exports.sheets import solution
from svmviz.practice import exercise
from svmviz.session import Session
from tests.visits import apply, visit

PAGES = ["perceptron", "soft_margin", "kernel_svm"]
SHEET_7 = {"w1": "5/16", "w2": "1/4", "b": "0"}


def state(session):
    return session.result().show.practice


def submit(session, what, picked=(), **details):
    now = state(session)
    steps = len(now["moves"]) // now["moveSize"] if now else 0
    apply(session, {"kind": "submit", "what": what, "steps": steps, "picked": [*picked], **details})
    return session.work.reply


def exercising(page, seed):
    session = Session(page)
    submit(session, "exercise", seed=seed)
    return session


def printed_answer(page, seed):
    result = unescape(solution(exercise(page, seed)).rpartition("<h2>")[2])
    patterns = {
        "w1": r"w = \((.*?),",
        "w2": r"w = \(.*?, (.*?)\)",
        "b": r"b = ([^;<]*)",
        "alpha": r"α = (\(.*?\))",
    }
    return {name: hit[1] for name, text in patterns.items() if (hit := re.search(text, result))}


def unusual(setting):
    """A value that is not the default."""
    others = [not setting.default, *getattr(setting, "options", ()), getattr(setting, "high", None)]
    return next((v for v in others if setting.allows(v) and v != setting.default), setting.default)


@pytest.mark.parametrize("page", PAGES)
def test_the_worked_solution_is_right_whatever_was_chosen_before(page):
    chosen = {one.name: unusual(one) for one in EXPERIMENTS[page].settings if one.label}
    session = Session(page)
    for seed in range(40):
        if seed < 2:  # the fit with all of them is slow
            session.set(**chosen)
        submit(session, "exercise", seed=seed)
        typed = printed_answer(page, seed)
        reply = submit(session, "check", typed=typed)
        assert reply["right"], (seed, reply)
        assert not re.search("another line|does not end", str(reply["said"]))
        assert not submit(session, "check", typed=typed | {"b": "99", "w1": "0", "w2": "0"})[
            "right"
        ]


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("seed", [1, 2])
def test_an_exercise_leaves_no_setting_to_a_default(page, seed):
    made = exercise(page, seed)
    read = EXPERIMENTS[page].shown(made.points, made.settings, refits=True).values
    assert read == made.settings | {"turn": False}


def test_sgds_run_ends_with_the_sheet():
    session = exercising("soft_margin", 7)
    assert (state(session)["solverSteps"], state(session)["hasAlpha"]) == (4, False)
    sheet = [
        ([1, 2], "-1/2", "0"),
        ([0, 3], "9/4", "-1"),
        ([1], "5/8", "-3/2"),
        ([2], "5/16", "1/4"),
    ]
    for picked, w1, w2 in sheet:
        assert submit(session, "step", picked, typed={"w1": w1, "w2": w2})["right"]
    assert state(session)["question"] is None
    assert submit(session, "check", typed=SHEET_7)["right"]


def test_in_an_exercise_only_the_sheets_line_is_right():
    session = exercising("soft_margin", 7)
    best = session.result().learned.optimum
    optimum = dict(zip(SHEET_7, (f"{v:.5f}" for v in (*best.w, best.b)), strict=True))
    for typed, words in [
        (optimum, "This is the optimum, but the sheet asks"),
        ({"w1": "5/8", "w2": "-3/2", "b": "1/2"}, "after step 3"),
        (SHEET_7 | {"w1": "9/32"}, "check w₁. You have w₂ and b right"),
        (SHEET_7 | {"w1": "5/8", "w2": "1/2"}, "check w₁ and w₂"),
    ]:
        reply = submit(session, "check", typed=typed)
        assert not reply["right"]
        assert words in " ".join(reply["said"])
    session.set(C=2.0)  # no sheet asks this
    assert "where SGD ends, or those of the optimum" in state(session)["asked"]
    assert not submit(session, "check", typed=SHEET_7)["right"]


def test_an_exercise_stored_with_ten_steps_is_marked_by_its_sheet():
    stored = {"optimizer": "sgd", "schedule": "constant", "rate": 1.0, "C": 0.5, "batch_size": 2}
    stored |= {"sgd_steps": 10, "solver_seed": 7, "standardise": "off", "test_share": 0.0}
    stored |= {"turn": True, "exercise": 7, "sgd_moves": (1,) * 6}
    session = Session()
    session.open(Scene("soft_margin", exercise("soft_margin", 7).points, stored))
    assert (len(state(session)["moves"]), state(session)["solverSteps"]) == (6, 10)
    assert "after the sheet's 4 steps" in state(session)["asked"]
    assert submit(session, "check", typed=SHEET_7)["right"]


def test_a_perceptrons_line_that_is_not_the_sheets_is_told_so():
    reply = submit(exercising("perceptron", 7), "check", typed={"w1": "2", "w2": "3", "b": "3"})
    assert reply["right"]
    assert reply["said"][1] == "The sheet's steps end on another line."


def test_a_problem_keeps_its_name_through_steps_and_no_other_change():
    session = exercising("soft_margin", 7)
    names = [state(session)["problem"]]
    for values in {"sgd_moves": [1]}, {"solver_goes_on": True}, {"overlay": True}:
        session.set(**values)
        assert state(session)["problem"] == names[0]
    for change in (
        Set({"C": 2.0}),
        Use(exercise("soft_margin", 8).points),
        Submit("exercise", seed=9),
    ):
        session.apply(change)
        names.append(state(session)["problem"])
    assert len(set(names)) == 4


@pytest.mark.parametrize(
    ("page", "picked", "wrong"),
    [
        ("perceptron", [0], {"w1": "7", "w2": "9", "b": "5"}),
        ("soft_margin", [1, 2], {"w1": "7", "w2": "9"}),
        ("kernel_svm", [1, 3], {"eta": "7", "alpha": "9"}),
    ],
)
def test_a_blank_is_no_try(page, picked, wrong):
    session, first = exercising(page, 7), next(iter(wrong))
    blanks = [([], {}), ([], wrong), (picked, {}), (picked, wrong | {first: "1+"})]
    for pick, typed in blanks * 3:
        (said,) = submit(session, "step", pick, typed=typed)["said"]
        assert not re.search(r"=|Point \d|points \d", said), said
    said = [submit(session, "step", picked, typed=wrong)["said"][0] for _ in range(3)]
    assert len(said[0]) < len(said[1])
    assert [" = (" in one or "kept between" in one for one in said] == [False, False, True]
    assert "=" not in submit(session, "step", picked, typed={})["said"][0]


def test_the_form_names_its_units_and_steps_keep_the_solvers():
    session = visit("perceptron", "li_hang", turn=True, standardise="on")
    assert "the data's own units" in state(session)["asked"]
    question = submit(session, "pick", [2])["question"]
    assert "standardised units" in question["prompt"]
    assert question["given"][-1]["text"].startswith("x = (−1.336, −1.414)")
    session.set(standardise="off")
    assert "units" not in state(session)["asked"]


@pytest.mark.parametrize("page", PAGES)
def test_a_run_is_unmarked_only_while_a_question_is_open(page):
    session = exercising(page, 7)
    assert session.result().show.runs[0]["asking"]
    session.set(solver_goes_on=True)
    assert "asking" not in session.result().show.runs[0]
