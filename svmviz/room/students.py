"""A phone's message, and the whole state in reply. The same message twice changes nothing."""

import hmac
import unicodedata
from contextlib import suppress
from typing import Annotated

import msgspec

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import N_, _
from svmviz.room import marking
from svmviz.room.door import Door
from svmviz.room.questions import Question, prompt_of, words_of
from svmviz.room.records import (
    STUDENTS,
    Answer,
    Incomplete,
    Overtaken,
    Room,
    Round,
    Short,
    Token,
    decoded,
    encoded,
    hashed,
)
from svmviz.room.store import Store, Unreachable
from svmviz.stage.asking import Given, Seat

UNKNOWN = N_("No room has the code {code}. Check it against the teacher's screen.")
MISSING = N_(
    "Room {code} is not here. If the server has restarted, it returns with the teacher's page. "
    "Otherwise it has expired."
)


class Call(msgspec.Struct, frozen=True, rename="camel"):
    token: Token
    number: int
    code: Short = ""
    has_joined: bool = False
    # The latest that have a receipt, in case the server has lost them, and any new one.
    answers: Annotated[list[Given], msgspec.Meta(max_length=6)] = []


def tidied(code: str) -> str:
    """As a phone may type it: in small or wide letters, or with a space."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).upper()))[:12]


def outside(heard: int = 0, code: str = "", problem: str = "") -> Seat:
    return Seat(
        heard=heard,
        status="outside",
        problem=problem,
        code=code,
        round="",
        isRepeat=False,
        phase="open",
        prompt=None,
        label=0,
        wantsName=False,
        kept=None,
        refusal="",
        mark=None,
        explanation=[],
    )


def attend(
    store: Store, door: Door, call: Call, visitor: str, address: str
) -> tuple[Seat, str | None]:
    """Also the head that the seat was made from. It is out of date once that has changed."""
    seat = outside(call.number, code := tidied(call.code))
    if not code:
        return seat, None
    if wait := door.wait(visitor, address, code):
        problem = _("Too many wrong codes. Try again in {seconds} seconds.")
        return seat | {"problem": problem.format(seconds=wait)}, None
    try:
        while room := Room.find(store, code):
            door.admit(address, code)
            with suppress(Overtaken):
                return _seated(room, call, seat), room.text
    except DataError as error:
        return seat | {"problem": str(error)}, None
    except Incomplete:
        problem = _(MISSING).format(code=code)
        return seat | {"status": "interrupted", "problem": problem}, room.text if room else None
    except Unreachable as error:
        return seat | {"status": "interrupted", "problem": str(error)}, ""
    door.miss(visitor, address, code)
    if call.has_joined:
        return seat | {"status": "interrupted", "problem": _(MISSING).format(code=code)}, None
    return seat | {"problem": _(UNKNOWN).format(code=code)}, None


def _seated(room: Room, call: Call, seat: Seat) -> Seat:
    head, place = room.head, _place(room, call.token)
    seat = seat | {"status": "inside"}
    for given in call.answers:
        try:
            _take(room, call.token, given, place)
        except DataError as error:
            seat["refusal"] = str(error)
    if not (shown := head.round(head.showing)):
        return seat
    question, student = room.question(shown), hashed(shown.id, call.token)
    seat["round"], seat["phase"], seat["prompt"] = shown.id, shown.phase, prompt_of(question)
    seat["isRepeat"], seat["wantsName"] = shown.id != shown.question, head.wants_names
    seat["label"] = _label(question, place)
    if kept := _kept(room, shown, student):
        receipt = head.receipt(student, kept)
        seat["kept"] = Given(
            round=shown.id, serial=kept.serial, value=kept.value, name=kept.name, receipt=receipt
        )
    if shown.phase == "revealed":
        seat["mark"] = marking.mark(question, kept.value if kept else None)
        seat["explanation"] = words_of(question.explanation)
    return seat


def _place(room: Room, token: str) -> int:
    if room.head.has_ended:
        raise DataError(_("The teacher has ended room {code}.").format(code=room.code))
    student = hashed(room.head.owner, token)
    if (known := room.store.get(room.code, STUDENTS, student)) is not None:
        return int(known)
    if (place := room.store.size(room.code, STUDENTS)) >= limits.ROOM_STUDENTS:
        message = _("Room {code} is full: it holds {limit} students.")
        raise DataError(message.format(code=room.code, limit=limits.ROOM_STUDENTS))
    room.write({STUDENTS: {student: str(place)}})
    return place


def _label(question: Question, place: int) -> int:
    return question.labels[place % len(question.labels)] if question.kind == "draw" else 0


def _kept(room: Room, asked: Round, student: str) -> Answer | None:
    text = room.store.get(room.code, asked.id, student)
    return decoded(text, Answer) if text else None


def _take(room: Room, token: str, given: Given, place: int) -> None:
    """One with a receipt arrived in time once, so it counts even after Close."""
    head, student = room.head, hashed(given["round"], token)
    asked, serial, value = head.round(given["round"]), given["serial"], given["value"]
    if not asked or ((kept := _kept(room, asked, student)) and kept.serial >= serial):
        return
    if given["receipt"] and not isinstance(value, str):
        answer = Answer(serial, value, given["name"])
        if not hmac.compare_digest(
            head.receipt(student, answer).encode(), given["receipt"].encode()
        ):
            return
    elif asked.phase == "open":
        question = room.question(asked)
        name = " ".join(given["name"].split())[: limits.NAME_CHARACTERS] if head.wants_names else ""
        answer = Answer(serial, marking.accepted(question, value, _label(question, place)), name)
    elif kept:
        raise DataError(
            _("Your change came after the question closed. Your earlier answer counts.")
        )
    else:
        raise DataError(_("Your answer came after the question closed."))
    room.write({asked.id: {student: encoded(answer)}})
