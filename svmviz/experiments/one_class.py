"""The one-class SVM: the outline of a cloud, and the outliers beyond it."""

from dataclasses import replace

from svmviz.core import settings as s
from svmviz.core.tasks import ONE_CLASS
from svmviz.experiments.experiment import BEYOND, Experiment, following
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, POINTS, TYPE_POINTS, code_panel
from svmviz.locale import N_
from svmviz.models import nu
from svmviz.stage.runs import replay_smo

NU = replace(nu.NU, default=0.1)
OUTLINE = maths.Topic(
    N_("One class"),
    N_(
        "In the kernel's space, push a plane as far from the origin as the points allow. A point "
        "on the origin's side is an outlier, and pays for its distance."
    ),
    r"\min\ \tfrac12 \lVert w \rVert^2 - \nu n \rho + \sum_i \max(0,\ \rho - w \cdot \varphi(x_i))",
)

PAGE = Experiment(
    name="one_class",
    title=N_("One class"),
    summary=N_("Outline where the points lie, and call the rest outliers."),
    place=10.5,
    group=BEYOND,
    task=ONE_CLASS,
    example={"shape": "islands"},
    settings=(NU, *s.kernel_settings(), s.FAST, s.OVERLAY, s.STANDARDISE),
    fit=lambda problem, settings: nu.fit_outline(problem, settings, settings[NU]),
    view=lambda model: replay_smo(model, "outline"),
    check=nu.OutlineModel.check,
    follow=following("one_class", "outline"),
    panels=(
        CHECK,
        POINTS,
        TYPE_POINTS,
        maths.maths_panel(OUTLINE, maths.NU_BOUNDS, losses=False),
        code_panel("dual", "smo"),
    ),
)
