"""A scene or a deck as one HTML file, which needs no network."""

from collections.abc import Sequence

from svmviz.decks.slides import Deck, translated
from svmviz.hosts.offline import pages
from svmviz.hosts.offline.document import document, picture_of
from svmviz.locale import _
from svmviz.session import Session, cards
from svmviz.stage.view import Listed


def offline_page(session: Session, step: int | None) -> str:
    page = pages.bench(session, step)
    return document(page["title"], {"scene": page}, picture_of(session, page["title"]))


def offline_deck(deck: Deck) -> str:
    listed, slides, picture = deck_pages(deck, "slide", _("Lessons"))
    return document(listed["title"], slides, picture)


def deck_pages(
    deck: Deck, route: str, untitled: str, names: Sequence[str] = ()
) -> tuple[Listed, dict[str, pages.Page], str]:
    """Its list of slides, the page of each by address, and the first picture.

    A slide's address ends in its own name, or in its turn of `names`.
    """
    session, slides, picture = Session(), {}, ""
    session.open_deck(deck)
    lessons, title = session.work.shelf.lessons, translated(deck.title) or untitled
    # A session's name for a slide changes with every edit of its deck, and a link must not.
    named = dict(zip(lessons, names or [slide.name for slide in deck.slides], strict=True))
    labels = cards.listing(lessons)[0]["lessons"]
    listed = Listed(title=title, lessons=[(named[key], text) for key, text in labels])
    for key, name in named.items():
        session.go(f"lessons/{key}")
        picture, at = picture or picture_of(session, title), f"{route}/{name}"
        slides[at] = pages.slide(session, at, title, [listed])
    return listed, slides, picture
