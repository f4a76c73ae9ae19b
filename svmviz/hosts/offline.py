"""A scene as one HTML file: the same stage, with the follower for a solver, and no network."""

import json
from html import escape
from pathlib import Path
from string import Template

from svmviz import views
from svmviz.figures.still import still_picture
from svmviz.locale import _, language
from svmviz.session import Session
from svmviz.stage.bundle import script


def offline_page(session: Session, step: int | None) -> str:
    view, title = views.view(session), _(session.place.experiment.title)
    view["fit"]["step"] = step
    view["scene"] |= {"past": [], "future": []}
    view |= {"session": "", "actions": [], "asks": [], "card": None}
    data = {"view": view, "afterword": views.afterword(session)}
    template = Path(__file__).with_name("offline.html").read_text(encoding="utf-8")
    # With no "<" in it, the data can neither close its script element nor open a comment.
    text = json.dumps(data).replace("<", "\\u003c")
    return Template(template).substitute(
        language=language(),
        title=escape(title),
        script=script(),
        data=text,
        picture=still_picture(session.result().problem, session.result().show.model, title),
        sentence=escape(_("This is a still picture: the playground needs JavaScript.")),
    )
