"""A static site: the story, the lectures, a teacher's decks and the playgrounds.

Each language has one HTML page. It holds the first slide, and loads any other when it is wanted.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from urllib.parse import quote

from svmviz.core.changes import Example
from svmviz.decks.lessons import STORY_FILE, Lesson
from svmviz.decks.slides import Deck, digest
from svmviz.experiments.catalogue import EXPERIMENTS, LESSONS, PAGES, STORY, lessons, story
from svmviz.hosts.offline import pages
from svmviz.hosts.offline.document import as_json, document, stage_code
from svmviz.hosts.offline.files import deck_pages
from svmviz.locale import LANGUAGES, _, language, take_language_from
from svmviz.session import Session

# A script is named after its content, so that no browser keeps an old one.
SCRIPT = re.compile(r"scripts/svmviz-[0-9a-f]{12}\.js")
FRONTS = {code: "index.html" if code == "en" else f"{code}.html" for code in LANGUAGES}
Menu = list[tuple[str, list[tuple[str, str]]]]  # under each heading, addresses with their labels


def site(decks: Mapping[str, Deck]) -> dict[str, str]:
    """Every file by its path, the front pages last. `decks` go by the name in their addresses."""
    scripts: dict[str, str] = {}

    def stored(code: str) -> str:
        scripts[name := f"scripts/svmviz-{digest(code.encode())}.js"] = code
        return name

    fronts = {}
    for code, name in FRONTS.items():
        take_language_from(partial(str, code))
        menu, found, picture = _contents(decks)
        first, *others = found
        files = {
            at: stored(f"document.currentScript.page = {as_json(found[at])};") for at in others
        }
        fronts[name] = document(
            found[first]["title"],
            {first: found[first], **files},
            picture,
            menu=_navigation(menu),
            code=stored(stage_code()),
        )
    return scripts | fronts


def _contents(decks: Mapping[str, Deck]) -> tuple[Menu, dict[str, pages.Page], str]:
    lectures = {name: one for name, one in lessons()[0].items() if one.file != STORY_FILE}
    routed = [
        *_built_in(STORY.name, story()),
        *((deck, f"deck-{name}", name, ()) for name, deck in decks.items()),
        *_built_in(LESSONS.name, lectures),
    ]
    menu: Menu = []
    found, pictures, playgrounds = dict[str, pages.Page](), [], _playgrounds()
    for deck, route, untitled, names in routed:
        listed, slides, picture = deck_pages(deck, route, untitled, names)
        menu.append((listed["title"], [(f"{route}/{n}", text) for n, text in listed["lessons"]]))
        for slide, page in zip(deck.slides, slides.values(), strict=True):
            _lead_to(slide.scene.page if slide.scene.page in playgrounds else "", page)
        found |= slides
        pictures.append(picture)
    links = [(at, page["title"]) for at, page in playgrounds.items() if at in EXPERIMENTS]
    return [*menu, (_("Playgrounds"), links)], found | playgrounds, pictures[0]


def _built_in(
    route: str, known: Mapping[str, Lesson]
) -> list[tuple[Deck, str, str, Sequence[str]]]:
    """Their decks, with the names that the app's addresses have."""
    files: dict[str, list[Lesson]] = {}
    for one in known.values():
        files.setdefault(one.file, []).append(one)
    return [
        (
            replace(own[0].deck, slides=tuple(o.slide for o in own)),
            route,
            file,
            [o.name for o in own],
        )
        for file, own in files.items()
    ]


def _lead_to(playground: str, page: pages.Page) -> None:
    """A scene that the follower cannot fit, or with a typed kernel, would be frozen there."""
    for view in (variant["view"] for variant in page["variants"]):
        if view["card"] and view["follow"] and not view["follow"].get("own"):
            view["card"] = {**view["card"], "playground": playground}


def _playgrounds() -> dict[str, pages.Page]:
    """Each page that the follower serves, and under it each of its examples."""
    found = {}
    for name in (name for name in PAGES if name in EXPERIMENTS):
        session = Session(name)
        if not EXPERIMENTS[name].follow(session.result().settings):
            continue
        found[name] = page = pages.bench(session)
        shapes = next(c for c in page["variants"][0]["view"]["controls"] if c["name"] == "shape")
        for shape, _label in shapes["options"]:
            session = Session(name)
            session.apply(Example({"shape": shape}, id=f"example-{shape}"))
            found[f"{name}/{shape}"] = pages.bench(session)
    return found


def _navigation(menu: Menu) -> str:
    sections = (
        "<section><h2>{}</h2>{}</section>".format(
            escape(heading),
            "".join(f'<a href="#{quote(at)}">{escape(label)}</a>' for at, label in links),
        )
        for heading, links in menu
    )
    switches = (
        f'<a class="language" href="{FRONTS[code]}" lang="{code}" hreflang="{code}">{name}</a>'
        for code, name in LANGUAGES.items()
        if code != language()
    )
    name = escape(_("Menu"))
    return (
        '<a class="brand" href="#">svm<b>viz</b></a>'
        f'<button type="button" popovertarget="menu">{name}</button>'
        f'<nav id="menu" popover aria-label="{name}">{"".join(sections)}</nav>' + "".join(switches)
    )
