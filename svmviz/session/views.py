"""A session as the stage sees it."""

import hashlib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import msgspec

from svmviz.core import settings as s
from svmviz.core.documents import points_document
from svmviz.core.names import translated
from svmviz.core.points import PointSet, Value
from svmviz.core.setting_kinds import Setting
from svmviz.core.tasks import Task
from svmviz.decks import storage
from svmviz.experiments.catalogue import AUTHOR, lessons
from svmviz.experiments.experiment import Experiment, Result, change_to
from svmviz.locale import _, catalogue, language
from svmviz.models.kernel import own_kernel
from svmviz.models.problem import CannotFit
from svmviz.session import cards
from svmviz.session.session import Session
from svmviz.stage.bundle import stage_messages
from svmviz.stage.runs import PRECISION, own_spec, pack_indices, still_run
from svmviz.stage.view import (
    Afterword,
    Control,
    Fit,
    FollowView,
    TaskView,
    Verdict,
    View,
)

BULKY = 2000  # characters


def view(session: Session, asks: Sequence[str] = ()) -> View:
    """`asks` are the requests that the host can serve."""
    with session.lock:
        work, exchange, result, board = (
            session.work,
            session.exchange,
            session.result(),
            session.board,
        )
        page, place, now = result.experiment, session.place, board.now
        bulk = {name: value for name, value in now.settings.items() if _is_bulky(value)}
        digest = hashlib.sha256(repr(bulk).encode()).hexdigest()[:16] if bulk else ""
        unsent = bulk if digest in exchange.held else {}
        offers = {"upload": page.upload, "map": page.map}
        return {
            "session": session.token,
            "acknowledged": exchange.acknowledged,
            "serial": exchange.serial,
            "at": place.at,
            "board": place.board,
            "boards": list(work.boards),
            "linked": place.board in work.linked,
            "bulk": digest,
            "scene": {
                **now.snapshot(),
                "settings": {k: value for k, value in now.settings.items() if k not in unsent},
                "points": points_document(now.points),
                "past": [state.id for state in board.past],
                "future": [state.id for state in board.future],
            },
            "history": board.history(exchange.held),
            "task": _task(page.task, result.drawn.points if page.body else now.points),
            "controls": [
                _control(page, setting, language()).copy()
                for setting, _ in page.offered(now.points, now.stored)
            ],
            "actions": msgspec.to_builtins(page.actions(now.points, result.settings)),
            "tools": page.tools,
            "follow": _follow(result),
            "fit": _fit(result, now.step),
            "card": cards.card(session),
            "authoring": cards.authoring(session) if place.route == AUTHOR.name else None,
            "shelf": storage.kept(work.shelf, exchange.held),
            "handouts": [],
            "reply": work.reply,
            "problem": " ".join(
                [exchange.problem, *(lessons()[1] if place.lesson else ())]
            ).strip(),
            "badLink": exchange.bad_link,
            "language": language(),
            "messages": stage_translations(language()),
            "asks": [ask for ask in (*asks, "map") if offers.get(ask, True)],
            "presenting": False,
        }


def is_afterword_ready(session: Session) -> bool:
    """Would it take no work?"""
    result = session.result()
    return not result.is_judged or (result.is_checked and "map" not in session.work.asked)


def afterword(session: Session) -> Afterword:
    result = session.result()
    found = Afterword(fit=result.name, verdict=None, overlay=None, map=None)
    if not result.is_judged:
        return found
    check = result.check()
    rows = {name: dict(row) for name, row in check.rows.items()}
    found["verdict"] = Verdict(
        outcome=check.outcome, brief=check.brief, text=check.ruling.reason, rows=rows
    )
    if check.reference and result.show.runs and result.settings[s.OVERLAY]:
        found["overlay"] = still_run(check.reference, kernel=result.show.runs[0].get("kernel"))
    if result.experiment.map:
        found["map"] = result.experiment.map(result, "map" in session.work.asked)
        session.dismiss("map")
    return found


@cache
def stage_translations(code: str) -> dict[str, str]:
    return {m: catalogue(code).gettext(m) for m in stage_messages()} if code != "en" else {}


def _follow(result: Result[Any]) -> FollowView | None:
    follow = None if result.show.concealed else result.experiment.follow(result.settings)
    if follow is None:
        return None
    try:
        own = own_kernel(result.settings, result.problem)
    except CannotFit:
        return None
    fixed = {**follow.get("fixed", {}), **result.show.overruled}
    return {**follow, "own": own_spec(own) if own else None, "fixed": fixed, "precision": PRECISION}


def _is_bulky(value: Value) -> bool:
    return isinstance(value, str) and len(value) > BULKY


def _task(task: Task, points: PointSet) -> TaskView:
    return {
        "markers": task.markers,
        "signed": task.signed,
        "hasTarget": task.has_target,
        "features": task.features,
        "translations": list(zip(points.features, translated(points).features, strict=True)),
        "names": task.names(points),
        "pens": task.pens(points),
        "tooFew": _(task.too_few),
    }


@lru_cache(maxsize=1024)
def _control(page: Experiment[Any], setting: Setting[Any], _language: str) -> Control:
    widget, details = setting.widget()
    control = Control(
        name=setting.name,
        key=page.key(setting),
        widget=widget,
        section=setting.section,
        label=_(setting.label),
        plainLabel=_(setting.plain_label or setting.label),
        help=_(setting.help),
        default=setting.default,
        needs=dict(setting.needs),
        lasts=setting.lasts,
        refits=setting.refits,
    )
    return control | details  # type: ignore[return-value]


def _fit(result: Result[Any], step: int | None) -> Fit:
    problem, show = result.drawn, result.show
    scaler, advice = problem.scaler, show.advice
    offered = {setting.name for setting in result.experiment.declared}
    cures = advice.remedies.items() if advice else ()
    remedies = [change_to(label, **to) for label, to in cures if to.keys() <= offered]
    refits = {setting.name for setting in result.experiment.declared if setting.refits}
    values = result.settings.values.items()
    fit: Fit = {
        "name": result.name,
        "settings": {
            name: value for name, value in values if name in refits and not _is_bulky(value)
        },
        "scaler": {"mean": tuple(scaler.mean), "scale": tuple(scaler.scale)} if scaler else None,
        "heldOut": pack_indices(problem.test),
        "hidden": pack_indices(problem.hidden),
        "runs": list(show.runs),
        "status": show.status,
        "notice": {"text": advice.text, "actions": msgspec.to_builtins(remedies)}
        if advice
        else None,
        "step": step,
        "note": show.note,
        "standings": show.standings,
        "faults": dict(show.faults),
        "judged": result.is_judged,
        "practice": show.practice,
    }
    return {**fit, "points": points_document(problem.points)} if result.experiment.body else fit
