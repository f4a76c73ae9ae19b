"""What each kind of change does to a visitor's work. One that is refused leaves it as it was."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, assert_never

from svmviz.core import changes as c
from svmviz.core.scenes import Scene
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.experiments.experiment import Result
from svmviz.session import authoring, boards, questions, states
from svmviz.session.boards import Board, State
from svmviz.session.places import Place
from svmviz.session.work import Work


def applied(work: Work, change: c.Change, result: Callable[[], Result[Any]]) -> Work:
    """`result` is the fit where the visitor is, for a tutor to mark against."""
    place, shelf = Place.of(change.at or work.wanted, work.shelf), work.shelf
    if change.at not in ("", place.at) and isinstance(change, c.BoardChange | c.SaveScene):
        return work  # it was made on a slide that has gone
    page, board = place.experiment, work.board(place)

    def advancing(after: State) -> Work:
        return work.putting(place, board.advanced(after, change))

    match change:
        case c.Set() if change.gesture:  # even to where it began, since its way may not be sent
            after = states.with_values(page, board.now, change)
            return work.putting(place, board.stepped(after, change))
        case c.Set():
            return advancing(states.with_values(page, board.now, change))
        case c.Stroke():
            return advancing(states.stroked(page.task, board.now, change))
        case c.Add():
            return advancing(states.added(page.task, board.now, change))
        case c.Clear():
            return advancing(states.cleared(page.task, board.now, change.id))
        case c.Example():
            return advancing(states.generated(page, board.now, change))
        case c.Use(points):
            return advancing(board.now.replacing(points, change.id))
        case c.Open(scene):
            return work.putting(place, _opening(board, scene, change))
        case c.Restart():
            lesson = place.lesson
            return work.putting(place, _opening(board, lesson.scene, change)) if lesson else work
        case c.Undo():
            return authoring.travelled(work, place, board.undone())
        case c.Redo():
            return authoring.travelled(work, place, board.redone())
        case c.Submit():
            return _submitted(work, change, result) if place == work.place else work
        case c.Restore():
            earlier = boards.restored(change, page.task)
            under_the_link = replace(board, past=(*earlier.touched, *board.past))
            return work.putting(place, under_the_link if place.board in work.linked else earlier)

        case c.Shelve(kept):
            return authoring.reshelved(work, kept)
        case c.OpenDeck():
            return authoring.opened(work, place, change)
        case c.ImportDeck():
            return authoring.imported(work, place, change)
        case c.Borrow():
            return authoring.borrowed(work, place, change)
        case c.AddSlide():
            return authoring.added(work, place, change)
        case c.SaveScene():
            return authoring.saved(work, place, change)
        case c.Retitle(language, text):
            return work.shelving(shelf.titled({**shelf.draft.title, language: text}))
        case c.Write(slide, language, part, text):
            return work.shelving(shelf.written(slide, language, part, text))
        case c.ShowControls(slide, controls):
            return work.shelving(shelf.showing(slide, controls, CATALOGUE))
        case c.ShowParts(slide, shows):
            return work.shelving(shelf.with_parts(slide, shows))
        case c.ShowTable(slide, table):
            return work.shelving(shelf.altered(slide, lambda one: replace(one, table=table)))
        case c.SetAsk(slide, form):
            return work.shelving(shelf.altered(slide, lambda one: one.asking(form, CATALOGUE)))
        case c.Move(slide, position):
            return work.shelving(shelf.moved(slide, position))
        case c.Copy(slide, name):
            return work.shelving(shelf.copied(slide, name))
        case c.Delete(slides):
            return work.shelving(shelf.without(slides))
        case c.Undelete():
            return work.shelving(shelf.undeleted())
        case c.DiscardUnread():
            return work.shelving(replace(shelf, unread=()))

        case c.Go(carrying=True, step=step):
            bench, scene = Place.of(page.name, shelf), states.scene_of(page, board.now, step)
            work = work.putting(bench, _opening(work.board(bench), scene, change))
            return replace(work, wanted=bench.at)
        case c.Go(to, values=values):
            there = Place.of(to, shelf)  # refuses what is no page
            work = replace(work, wanted=to)
            return (
                applied(work, c.Set(values, at=there.at, id=change.id), result) if values else work
            )
        case c.Ask(what):
            return replace(work, asked=work.asked | {what}) if place == work.place else work
        case c.Fetch():
            return work  # the host answers it
        case _:
            assert_never(change)


def _opening(board: Board, scene: Scene, change: c.Stamp) -> Board:
    now = states.opened(scene, change.id, board.now.basis)
    stepped = board.stepped(now, change, now.step)
    return stepped if board.touched else Board(stepped.now)


def _submitted(work: Work, change: c.Submit, result: Callable[[], Result[Any]]) -> Work:
    if change.what == "answer":
        return replace(work, marked=questions.marked(work.place, result(), change))
    tutor = work.place.experiment.tutor
    if not tutor:
        return work
    response = tutor.respond(result(), change)
    if response.scene:
        board = work.board(work.place)
        now = states.opened(response.scene, change.id, board.now.basis)
        work = work.putting(work.place, board.stepped(now, change, now.step))
    elif response.values:
        work = applied(work, c.Set(dict(response.values), id=change.id), result)
    return replace(work, reply=response.reply)
