"""A slide as the stage sees it: its words, what it shows, and the decks around it."""

import re
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from svmviz.core.errors import DataError
from svmviz.decks import asking, parts
from svmviz.decks.lessons import Lesson
from svmviz.decks.markup import rendered
from svmviz.decks.shelf import DRAFT
from svmviz.decks.slides import LONGEST_TEXT, Slide, translated
from svmviz.experiments.catalogue import AUTHOR, CATALOGUE, LESSONS
from svmviz.locale import _
from svmviz.session import questions
from svmviz.session.places import lessons_at
from svmviz.session.session import Session
from svmviz.stage.view import Authoring, Card, Listed

MOST_GUESSED = 3  # controls
MOST_MARKED = 10  # points


def listing(known: Mapping[str, Lesson]) -> list[Listed]:
    listed: dict[int, Listed] = {}
    for name, lesson in known.items():
        untitled = _("My deck") if name.startswith(f"{DRAFT}.") else _("Lessons")
        deck = Listed(title=translated(lesson.deck.title) or untitled, lessons=[])
        own = listed.setdefault(id(lesson.deck), deck)["lessons"]
        own.append((name, f"{len(own) + 1}. {lesson.text('title')}"))
    return list(listed.values())


def card(session: Session) -> Card | None:
    place = session.place
    if place.lesson is None:
        return None
    slide = place.lesson.slide
    declared = {**CATALOGUE.settings, **{one.name: one for one in place.experiment.declared}}
    shows = _guessed_parts(slide) if slide.shows is None else slide.shows
    editing = place.route == AUTHOR.name
    return Card(
        title=slide.text("title"),
        question=rendered(slide.text("question")),
        task=rendered(slide.text("task")),
        answer=rendered(slide.text("answer")),
        decks=listing(lessons_at(place.route, session.work.shelf)),
        controls=_guessed_controls(session, slide)
        if slide.controls is None
        else list(slide.controls),
        more=editing or slide.controls is None,
        shows=list(dict.fromkeys([*shows, *(parts.EDITING if editing else ())])),
        hides=list(slide.hides),
        keeps=list(slide.keeps),
        arrivals=_arrivals(place.lesson),
        table=slide.table,
        reveals=dict(slide.reveals),
        conceals={
            name: slide.scene.settings.get(name, declared[name].default) for name in slide.reveals
        },
        prompt=None if editing else questions.prompt(place, session.result()),
        hasQuestion=slide.ask is not None,
        kinds=questions.kinds_at(place),
        marked=session.work.marked,
        playground=place.experiment.name,
        missing=place.route == LESSONS.name and not place.at.startswith(session.work.wanted),
    )


def _arrivals(lesson: Lesson) -> list[int]:
    """The few points that a slide adds to those of the slide before."""
    for earlier, slide in pairwise(lesson.deck.slides):
        old, new = earlier.scene.points.X, slide.scene.points.X
        if slide is lesson.slide and len(old) and np.array_equal(old, new[: len(old)]):
            return list(range(len(old), len(new))) if len(new) - len(old) <= MOST_MARKED else []
    return []


def _words(slide: Slide) -> str:
    return " ".join(f"{text['task']} {text['question']}" for text in slide.texts.values())


def _guessed_parts(slide: Slide) -> tuple[str, ...]:
    named = parts.WHEN_NAMED.items()
    return (*parts.USUAL, *(part for part, cue in named if re.search(f"(?i){cue}", _words(slide))))


def _guessed_controls(session: Session, slide: Slide) -> list[str]:
    """The controls that a slide's words name, or else its page's first."""
    page, scene = session.place.experiment, slide.scene
    in_view = page.shown(scene.points, scene.settings).values
    usable = [one for one in page.settings if one.label and one.section != "none"]
    usable = [one for one in usable if one.name in in_view]
    named = [
        one
        for one in usable
        if any(_names(_words(slide), name) for name in (one.name, one.label, _(one.label)))
    ]
    first = [one for one in usable if one.section == "model"][:1]
    return [one.name for one in named[:MOST_GUESSED] or first]


def _names(words: str, label: str) -> bool:
    """A label may go on after its name, as "Hard margin (C = ∞)" does. "c" is not "C"."""
    name = re.split(r" ?[(（,]", label)[0]
    pattern = rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])"
    return bool(re.search(pattern, words, re.IGNORECASE if len(name) > 1 else 0))


def authoring(session: Session) -> Authoring:
    place, known = session.place, lessons_at(LESSONS.name, session.work.shelf)
    lendable = {
        name: one for name, one in known.items() if one.deck is not session.work.shelf.draft
    }
    turn = None
    if place.lesson and any(setting.name == "turn" for setting in place.experiment.declared):
        turn = place.lesson.scene.settings.get("turn") is True
    kinds = asking.kinds_on(place.lesson.scene.page, CATALOGUE) if place.lesson else ()
    return Authoring(
        lendable=listing(lendable),
        longestText=LONGEST_TEXT,
        turn=turn,
        parts=[(name, _(label)) for name, label in parts.SHOWN.items()],
        asks=[(kind, _(label), kind in kinds) for kind, label in asking.LABELS.items()],
        askNote=_ask_note(place.lesson.slide) if place.lesson else "",
    )


def _ask_note(slide: Slide) -> str:
    kinds = asking.kinds_on(slide.scene.page, CATALOGUE)
    try:
        ask = asking.finished(slide.form, slide.texts, kinds) if slide.form else None
    except DataError as error:
        return _("The slide asks nothing yet. {cause}").format(cause=error)
    if ask and ask.kind == "number" and ask.right is not None:
        return _("Read as {number:.6g}.").format(number=ask.right)
    return ""
