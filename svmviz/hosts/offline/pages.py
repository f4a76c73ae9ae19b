"""A slide or a bench, with all that Python has to work out for it beforehand."""

from collections.abc import Mapping
from typing import TypedDict

from svmviz.core import settings as s
from svmviz.core.points import Value
from svmviz.decks.markup import rendered
from svmviz.experiments.tutor import TURN
from svmviz.locale import _
from svmviz.session import Session, views
from svmviz.stage.view import Afterword, Card, Control, Listed, View

MOST_VARIANTS, MOST_POINTS = 12, 500  # of a slide whose choices are fitted beforehand
TYPED = (s.FORMULA.name, s.FEATURES.name)  # kernels that only Python can read
Values = dict[str, Value]


class Variant(TypedDict):
    values: Values  # what sets it apart from the others of its page
    view: View
    afterword: Afterword


class Page(TypedDict):
    title: str
    about: str
    variants: list[Variant]  # it opens on the first


def bench(session: Session, step: int | None = None) -> Page:
    """The session's scene, with no slide around it."""
    variant = _variant(session, {}, step)
    variant["view"]["card"] = None
    about = _("You can play this run. Changing its points or its settings needs the app.")
    if session.place.experiment.body:
        about = _("This page's results need the app.")
    elif variant["view"]["follow"]:
        about = _(
            "As you edit, your browser finds the optimum. The steps to it, your own data and the "
            "other settings need the app."
        )
    return Page(title=_(session.place.experiment.title), about=about, variants=[variant])


def slide(session: Session, at: str, title: str, decks: list[Listed]) -> Page:
    """The slide that the session is on, under the address `at`."""
    opening, step = _view(session), session.board.now.step
    assert opening["card"]
    card: Card = {**opening["card"], "decks": decks, "playground": "", "prompt": None}
    if opening["fit"]["status"] == "turn":  # only Python can mark a step, so Reveal ends the turn
        card["reveals"] = {**card["reveals"], TURN.name: False}
        card["conceals"] = {**card["conceals"], TURN.name: True}
        card["answer"] = card["answer"] or rendered(_("The plot shows the solver's answer."))
    variants: list[Variant] = []
    for values in _choices(opening, card):
        if variants:
            session.set(**values)
        variants.append(variant := _variant(session, values, step))
        variant["view"] |= {"at": at, "card": card}
    return Page(title=title, about="", variants=variants)


def _choices(view: View, card: Card) -> list[Values]:
    """Each mix of what Reveal and the slide's choices can set, the slide's own first."""
    fitted = {one["name"]: one for one in view["controls"] if _needs_python(one)}
    mixes: list[Values] = [{}]
    if names := fitted.keys() & card["reveals"].keys():
        mixes = [_only(names, card["conceals"]), _only(names, card["reveals"])]
    if view["tools"] == "none" or len(view["scene"]["points"]["label"]) > MOST_POINTS:
        return mixes
    for control in (fitted[name] for name in card["controls"] if name in fitted):
        options = _options(control, view)
        if options and len(mixes) * len(options) <= MOST_VARIANTS:
            more = [{**mix, control["name"]: option} for mix in mixes for option in options]
            mixes = [mix for k, mix in enumerate(more) if mix not in more[:k]]
    return mixes


def _only(names: set[str], values: Mapping[str, Value]) -> Values:
    return {name: value for name, value in values.items() if name in names}


def _needs_python(control: Control) -> bool:
    return control["refits"] or control["section"] == "recipe" or control["name"] == s.OVERLAY.name


def _options(control: Control, view: View) -> list[Value]:
    """Those of a toggle or a choice, the present one first."""
    scene = view["scene"]
    stored = {**scene["settings"], **(scene["points"].get("recipe") or {})}
    options = [option for option, _label in control.get("options", [])]
    if control["widget"] == "toggle":
        options = [False, True]
    present = stored.get(control["key"])
    present = present if present in options else control["default"]
    return sorted(options, key=lambda option: option != present)


def _variant(session: Session, values: Values, step: int | None) -> Variant:
    view = _view(session)
    view["fit"]["step"] = step if view["fit"]["runs"] else None
    return Variant(values=values, view=view, afterword=views.afterword(session))


def _view(session: Session) -> View:
    view = views.view(session)
    view["scene"] |= {"past": [], "future": []}
    view |= {"session": "", "actions": [], "asks": [], "shelf": None, "problem": "", "boards": []}
    view |= {"history": {"states": [], "drawings": {}}, "badLink": "", "messages": {}}
    for control in view["controls"]:
        if "options" in control:
            own = view["fit"]["settings"].get(control["name"])
            control["options"] = [o for o in control["options"] if o[0] not in TYPED or o[0] == own]
    return view
