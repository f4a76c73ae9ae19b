"""A scene or a deck as one HTML file: the same stage, the follower for a solver, no network."""

import json
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from svmviz.decks.slides import Deck, translated
from svmviz.exports.picture import still_picture
from svmviz.locale import _, language
from svmviz.session import Session, cards, views
from svmviz.stage.bundle import script


def offline_page(session: Session, step: int | None) -> str:
    page = _page(session)
    page["view"]["fit"]["step"], page["view"]["card"] = step, None
    title = _(session.place.experiment.title)
    return _file(title, [page], _picture(session, title))


def offline_deck(deck: Deck) -> str:
    session, pages, picture = Session(), [], ""
    session.open_deck(deck)
    title = translated(deck.title) or _("Lessons")
    listed = cards.listing(session.work.shelf.lessons)
    for name, lesson in session.work.shelf.lessons.items():
        session.go(f"lessons/{name}")
        if lesson.scene.settings.get("turn"):
            session.set(turn=False)  # only Python can mark an answer
        page = _page(session)
        page["view"]["fit"]["step"] = lesson.scene.step
        page["view"]["card"]["decks"] = listed
        page["view"]["card"]["conceals"].pop("turn", None)
        if session.place.experiment.body:
            page["view"]["fit"]["note"] = _("This slide's results need the app.")
        pages.append(page)
        picture = picture or _picture(session, title)
    return _file(title, pages, picture)


def _page(session: Session) -> dict[str, Any]:
    view = views.view(session)
    view["scene"] |= {"past": [], "future": []}
    view |= {"session": "", "actions": [], "asks": [], "shelf": None, "problem": ""}
    view |= {"history": {"states": [], "drawings": {}}, "badLink": ""}
    return {"view": view, "afterword": views.afterword(session)}


def _picture(session: Session, title: str) -> str:
    result = session.result()
    return "" if result.experiment.body else still_picture(result.problem, result.model, title)


def _file(title: str, pages: list[dict[str, Any]], picture: str) -> str:
    for page in pages[1:]:
        del page["view"]["messages"]  # the first page's serve for all
    template = Path(__file__).with_name("offline.html").read_text(encoding="utf-8")
    return Template(template).substitute(
        language=language(),
        title=escape(title),
        script=script(),
        # With no "<" in it, the data can neither close its script element nor open a comment.
        data=json.dumps(pages).replace("<", "\\u003c"),
        picture=picture,
        sentence=escape(_("This is a still picture: the playground needs JavaScript.")),
    )
