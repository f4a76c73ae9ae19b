"""The teacher's message, and the whole state in reply. The same message twice changes nothing."""

import base64
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Literal, get_args

import msgspec
from msgspec.structs import replace

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.decks.asks import Kind
from svmviz.locale import _
from svmviz.room import backups, marking, tallies
from svmviz.room.questions import Question, prompt_of
from svmviz.room.records import (
    QUESTIONS,
    STUDENTS,
    Head,
    Incomplete,
    Overtaken,
    Room,
    Round,
    RoundId,
    Short,
    Token,
    code_of,
    encoded,
    hashed,
)
from svmviz.room.store import HEAD, Store, Tables, Unreachable
from svmviz.stage.asking import Phase, Results, RoomView, RoundView

PHASES = get_args(Phase)
MOST_ENDED = 500  # rooms that stay to tell their students so


class Step(msgspec.Struct, frozen=True):
    do: Literal["show", "ask", "close", "reveal", "names", "end"]
    at: Short = ""  # where a question is asked
    round: RoundId | None = None
    kind: Kind | None = None  # on a slide that has no question of its own
    again: RoundId | None = None  # the round whose question is repeated
    on: bool = False


class Steering(msgspec.Struct, frozen=True, rename="camel"):
    token: Token
    number: int
    steps: Annotated[list[Step], msgspec.Meta(max_length=200)] = []
    backup: dict[str, dict[str, str]] | None = None  # empty for a new room
    watching: Annotated[list[RoundId], msgspec.Meta(max_length=10)] = []  # rounds to back up
    steered: float = 0  # as in that copy
    held: str = ""
    wants_csv: bool = False


Asker = Callable[[str, Kind | None], Question]  # the question at a place, or one of this kind


class Rooms:
    """Those that this copy has opened count towards its limit."""

    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store, self._clock = store, clock
        self._opened: list[str] = []
        self._ended: list[str] = []
        self._lock = threading.Lock()

    def steer(self, message: Steering, asker: Asker) -> RoomView:
        view = blank(message.number, code_of(message.token))
        try:
            while True:
                with suppress(Overtaken, Incomplete):
                    return self._steered(message, asker, view)
        except DataError as error:
            return view | {"status": "gone", "problem": str(error)}
        except Unreachable as error:
            return view | {"status": "interrupted", "problem": str(error)}

    def _steered(self, message: Steering, asker: Asker, view: RoomView) -> RoomView:
        owner, room = hashed("owner", message.token), Room.find(self.store, view["code"])
        if room and room.head.owner != owner:
            raise DataError(
                _("Another room has taken this code. Ask the room again for a new one.")
            )
        # Redis may come back from an older snapshot.
        if room and room.head.steered >= message.steered:
            with suppress(Incomplete):
                return self._follow(room, message, asker, view)
        if message.backup is None or (room and not message.backup):
            return view | {"status": "lost"}
        tables = backups.restored(message.backup, owner, self._clock())
        self._open(view["code"], tables, room, is_new=not message.backup)
        return self._follow(
            Room(self.store, view["code"], tables[HEAD[0]][HEAD[1]]), message, asker, view
        )

    def _follow(self, room: Room, message: Steering, asker: Asker, view: RoomView) -> RoomView:
        problem = ""
        for step in message.steps if not room.head.has_ended else ():
            try:
                room = self._stepped(room, step, asker)
            except DataError as error:
                problem = str(error)
        if room.head.has_ended:
            return view | {"status": "gone"}
        return _view(room, message, view) | {"problem": problem}

    def _open(self, code: str, tables: Tables, over: Room | None, is_new: bool) -> None:
        with self._lock:
            rooms = filter(
                None, (Room.find(self.store, one) for one in self._opened if one != code)
            )
            self._opened = [room.code for room in rooms if not room.head.has_ended]
            if len(self._opened) >= limits.ROOMS:
                message = _("This server holds {limit} rooms, and all are in use. Try again later.")
                # A teacher who has a copy keeps it, and tries again.
                raise (DataError if is_new else Unreachable)(message.format(limit=limits.ROOMS))
            self._opened.append(code)
            if not self.store.put(code, tables, over.text if over else None, afresh=True):
                raise Overtaken

    def _stepped(self, room: Room, step: Step, asker: Asker) -> Room:
        head, tables = room.head, {}
        asked = head.round(step.round or "")
        if step.do == "end":
            head = Head(head.owner, head.steered, has_ended=True)
        elif step.do == "names":
            head = replace(head, wants_names=step.on)
        elif step.do == "show" or (step.do == "ask" and asked):
            head = replace(head, showing=asked.id if asked else "")
        elif step.do == "ask" and step.round:
            if len(head.rounds) == limits.ROOM_ROUNDS:
                message = _("A room holds {limit} rounds. End this one, and open another.")
                raise DataError(message.format(limit=limits.ROOM_ROUNDS))
            if not (earlier := head.round(step.again or "")):
                tables[QUESTIONS] = {step.round: encoded(asker(step.at, step.kind))}
            new = Round(step.round, step.at, "open", earlier.question if earlier else step.round)
            rounds = [*head.rounds, new]
            head = replace(head, rounds=rounds, showing=new.id)
        elif step.do in ("close", "reveal") and asked:
            phase = max(asked.phase, PHASES[1 + (step.do == "reveal")], key=PHASES.index)
            rounds = [replace(one, phase=phase) if one is asked else one for one in head.rounds]
            head = replace(head, rounds=rounds)
        if head == room.head or room.head.has_ended:
            return room
        # It always rises, even if two copies' clocks differ.
        text = encoded(replace(head, steered=max(self._clock(), head.steered + 0.001)))
        room.write(tables | {HEAD[0]: {HEAD[1]: text}}, afresh=head.has_ended)
        if head.has_ended:
            self._note_ended(room.code)
        return Room(self.store, room.code, text)

    def _note_ended(self, code: str) -> None:
        with self._lock:
            self._ended.append(code)
            if len(self._ended) > MOST_ENDED:
                oldest = Room.find(self.store, self._ended.pop(0))
                if oldest and oldest.head.has_ended:
                    oldest.write({}, afresh=True)


def blank(heard: int, code: str = "") -> RoomView:
    return RoomView(
        heard=heard,
        status="open",
        problem="",
        code=code,
        invitation=None,
        joined=0,
        answers=0,
        wantsNames=False,
        rounds=[],
        showing="",
        results=None,
        backup=None,
        steered=0,
        held="",
        csv="",
    )


def _view(room: Room, message: Steering, empty: RoomView) -> RoomView:
    head, view = room.head, empty.copy()
    # The backup is read last, so that it holds every answer that the projector counts.
    view["joined"], view["wantsNames"] = room.store.size(room.code, STUDENTS), head.wants_names
    view["rounds"] = [RoundView(id=one.id, at=one.at, phase=one.phase) for one in head.rounds]
    if shown := head.round(head.showing):
        view["showing"], view["results"] = shown.id, _results(room, shown)
        view["answers"] = room.store.size(room.code, shown.id)
    if message.wants_csv:
        rounds = ((room.question(one), room.answers(one)) for one in head.rounds)
        view["csv"] = base64.b64encode(tallies.results_csv(rounds)).decode()
    backup = backups.taken(room, {head.showing, *message.watching})
    view["steered"], view["held"] = head.steered, hashed(encoded(backup))
    view["backup"] = None if view["held"] == message.held else backup
    return view


def _results(room: Room, shown: Round) -> Results:
    question, is_revealed = room.question(shown), shown.phase == "revealed"
    rounds = [] if shown.phase == "open" else filter(None, [room.head.before(shown), shown])
    return Results(
        prompt=prompt_of(question),
        isRepeat=shown.id != shown.question,
        tallies=[
            tallies.tally(question, [answer.value for answer in room.answers(one)], is_revealed)
            for one in rounds
        ],
        solution=marking.solution_of(question) if is_revealed else None,
    )
