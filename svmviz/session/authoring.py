"""The changes to a visitor's decks that involve more than the shelf: a file, a board or a move."""

import json
from dataclasses import replace
from typing import Any

import msgspec

from svmviz.core import changes as c
from svmviz.core import scenes
from svmviz.core.documents import damaged, settings_from
from svmviz.decks import files, storage
from svmviz.decks.shelf import DRAFT
from svmviz.decks.slides import PARTS, Deck, Slide, blaming
from svmviz.experiments.catalogue import AUTHOR, CATALOGUE, LESSONS
from svmviz.locale import _, language
from svmviz.session import states
from svmviz.session.boards import Board
from svmviz.session.places import Place, lessons_at
from svmviz.session.work import Work


def reshelved(work: Work, kept: Any) -> Work:
    try:
        piece = msgspec.convert(kept, c.Piece)
    except msgspec.ValidationError:
        return _restored(work, kept)
    shelf = work.shelf.receiving(piece.start, piece.piece)
    if not piece.ends_shelf:
        return work.shelving(shelf)
    try:
        kept = json.loads(b"".join(shelf.arriving))
    except (ValueError, RecursionError) as error:
        raise damaged("deck") from error
    return _restored(work, kept)


def _restored(work: Work, kept: Any) -> Work:
    """The deck on show stays, since a link may have brought it before the browser's copy."""
    shelf, key = storage.restored(kept, CATALOGUE), work.wanted.rpartition("/")[2]
    shown = {k: deck for k, deck in work.shelf.opened.items() if key.startswith(k)}
    return work.shelving(replace(shelf, opened={**shelf.opened, **shown}).bounded())


def opened(work: Work, place: Place, change: c.OpenDeck) -> Work:
    shelf, first = work.shelf.opening(_read(work, change))
    return _leading(work.shelving(shelf), place, f"{LESSONS.name}/{first}")


def imported(work: Work, place: Place, change: c.ImportDeck) -> Work:
    deck = _read(work, change)
    with blaming(change.file[:100]):
        return _taking(work, place, deck, change.name)


def borrowed(work: Work, place: Place, change: c.Borrow) -> Work:
    known = lessons_at(LESSONS.name, work.shelf)
    if not (chosen := [known[name] for name in change.lessons if name in known]):
        return work
    title = chosen[0].deck.title if len(chosen) > 1 else {}
    return _taking(work, place, Deck(title, tuple(one.slide for one in chosen)), change.name)


def added(work: Work, place: Place, change: c.AddSlide) -> Work:
    scene = states.scene_of(place.experiment, work.board(place).now, change.step)
    texts = dict.fromkeys(PARTS, "") | {"title": _(place.experiment.title)}
    slide = place.lesson.slide if place.lesson else Slide("", {language(): texts}, scene)
    return work.shelving(work.shelf.adding([replace(slide, scene=scene)], change.name))


def saved(work: Work, place: Place, change: c.SaveScene) -> Work:
    """It is a step on the slide's board, so the stage's Undo takes it back."""
    if place.route != AUTHOR.name or not place.lesson:
        return work
    board = work.board(place)
    scene = states.scene_of(place.experiment, board.now, change.step)
    values = settings_from(change.values, CATALOGUE.settings)
    slide = replace(place.lesson.slide, scene=replace(scene, settings={**scene.settings, **values}))
    if slide.fingerprint[0] == board.now.basis:
        return work
    now = states.opened(slide.scene, board.now.version, slide.fingerprint[0])
    now = replace(now, origin=board.now.origin)
    work = work.shelving(work.shelf.with_scene(slide.name, slide.scene))
    return work.putting(place, board.stepped(now, change, change.step))


def travelled(work: Work, place: Place, board: Board) -> Work:
    """Undo or Redo across a saved scene gives the slide the scene that it had then."""
    if not place.lesson or board.now.basis == place.lesson.slide.fingerprint[0]:
        return work.putting(place, board)
    if board.now.basis not in work.shelf.earlier:
        return work
    scene = scenes.from_json(work.shelf.earlier[board.now.basis].encode(), CATALOGUE)
    shelf = work.shelf.with_scene(place.lesson.slide.name, scene)
    return work.shelving(shelf).putting(place, board)


def _read(work: Work, change: c.OpenDeck | c.ImportDeck) -> Deck:
    with blaming(change.file[:100]):
        pieces = work.shelf.receiving(change.start, change.content).arriving
        return files.from_toml(b"".join(pieces), CATALOGUE)


def _taking(work: Work, place: Place, deck: Deck, name: str) -> Work:
    shelf = work.shelf if any(work.shelf.draft.title.values()) else work.shelf.titled(deck.title)
    work = work.shelving(shelf.adding(deck.slides, name))
    return _leading(work, place, f"{AUTHOR.name}/{DRAFT}.{name}")


def _leading(work: Work, place: Place, to: str) -> Work:
    """Unless the visitor has gone to another page meanwhile."""
    return replace(work, wanted=to) if place.route == work.place.route else work
