"""Run by test_recipes_in_the_docs.py, in a copy that has the kernel and the page of the docs."""

import json
import subprocess

import numpy as np
import pytest

import svmviz
from svmviz.core import scenes
from svmviz.exports.script import script
from svmviz.models.lab import gram_matrices
from svmviz.session import Session, views
from tests.node import run_node
from tests.visits import visit

X, Y = np.array([[0.0, 0], [1, 0]]), [0, 1]


@pytest.mark.parametrize(
    "name", ["KernelSVM", "KernelSVR", "KernelPerceptron", "NuSVM", "OneClassSVM"]
)
def test_the_estimators_take_the_parameter(name):
    model = getattr(svmviz, name)(kernel="cauchy", gamma=1)
    assert model.fit(X, Y).kernel_(X, X)[0, 1] == 1 / 2
    assert model.set_params(kernel_params={"decay": 3}).fit(X, Y).kernel_(X, X)[0, 1] == 1 / 8
    for wrong, cause in [({"decay": 0}, "from 0.5 to 5"), ({"decai": 1}, "takes .'decay'.")]:
        with pytest.raises(ValueError, match=cause):
            model.set_params(kernel_params=wrong).fit(X, Y)


def test_the_page_has_its_controls_links_check_and_script(capsys):
    def controls(session):
        return {control["name"] for control in views.view(session)["controls"]}

    session = Session()
    session.open_link(
        scenes.to_link(visit("stiff", kernel="cauchy", cauchy_decay=3, power=1).scene())
    )
    model = session.result().learned
    assert {"power", "gamma", "cauchy_decay"} <= controls(session)
    assert (model.C, model.kernel.params) == (10, {"decay": 3})
    assert views.afterword(session)["verdict"]["outcome"] == "agrees"
    exec(script(model), names := {})
    assert names["ours"].kernel_ == model.kernel
    assert "status: converged" in capsys.readouterr().out


def test_the_stage_draws_and_follows_the_parameter():
    session = visit("kernel_svm", kernel="cauchy", cauchy_decay=3)
    view = views.view(session)
    assert view["fit"]["runs"][0]["kernel"]["params"] == {"decay": 3}
    [[preview]] = run_node("follow.js", [view])
    assert preview["f"] == pytest.approx(session.result().learned.f, abs=0.01)
    asking = """import("./svmviz/stage/web/follower/follower.js")
        .then(({ follows }) => console.log(follows({}, "cauchy_decay")))"""
    assert json.loads(subprocess.check_output(["node", "-e", asking]))


def test_the_tuning_map_is_made_again_for_another_value():
    session = visit("tuning", {"shape": "moons", "size": 8}, kernel="cauchy")
    page = session.result().experiment
    assert page.map(session.result(), True)
    session.set(gamma=2)
    assert page.map(session.result(), False)
    session.set(cauchy_decay=3)
    assert page.map(session.result(), False) is None


def test_five_kernels_are_five():
    result = visit("kernel_lab", experiment="kernels").result()
    assert len(result.learned) == len(gram_matrices(result.problem, result.settings)) == 5
