"""The copy of a room that the teacher's browser keeps, and puts back after a restart."""

from collections.abc import Collection, Mapping

import msgspec

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.room import marking
from svmviz.room.questions import Question, checked
from svmviz.room.records import QUESTIONS, STUDENTS, Answer, Head, Room, decoded, encoded
from svmviz.room.store import HEAD

Copy = dict[str, dict[str, str]]


def taken(room: Room, rounds: Collection[str]) -> Copy:
    """The browser adds these entries to those that it has."""
    tables: Copy = {HEAD[0]: {HEAD[1]: room.text}, QUESTIONS: {}}
    tables[STUDENTS] = room.store.table(room.code, STUDENTS)
    for one in (one for one in room.head.rounds if one.id in rounds):
        tables[QUESTIONS][one.question] = encoded(room.question(one))
        tables[one.id] = room.store.table(room.code, one.id)
    return {name: dict(sorted(table.items())) for name, table in tables.items()}


def restored(backup: Mapping[str, Mapping[str, str]], owner: str, now: float) -> Copy:
    """An empty one makes a new room. Any other is a stranger's input, and is checked in full."""
    if not backup:
        return {HEAD[0]: {HEAD[1]: encoded(Head(owner, now))}}
    try:
        if (
            sum(len(text) for table in backup.values() for text in table.values())
            > limits.ROOM_BYTES
        ):
            raise ValueError
        head = decoded(backup[HEAD[0]][HEAD[1]], Head)
        tables = _checked(backup, msgspec.structs.replace(head, owner=owner))
    except (KeyError, ValueError, DataError) as error:
        raise DataError(_("This browser's copy of the room is damaged.")) from error
    if now - head.steered > limits.ROOM_SECONDS:
        message = _("The room has expired, after {hours} idle hours.")
        raise DataError(message.format(hours=limits.ROOM_SECONDS // 3600))
    return tables


def _checked(backup: Mapping[str, Mapping[str, str]], head: Head) -> Copy:
    """A round whose question never reached the browser has no answers there either."""
    if head.has_ended or any(len(table) > 2 * limits.ROOM_STUDENTS for table in backup.values()):
        raise ValueError
    rounds = [one for one in head.rounds if one.question in backup[QUESTIONS]]
    head = msgspec.structs.replace(head, rounds=rounds)
    tables: Copy = {HEAD[0]: {HEAD[1]: encoded(head)}, QUESTIONS: {}}
    tables[STUDENTS] = {key[:16]: str(int(place)) for key, place in backup[STUDENTS].items()}
    for one in rounds:
        question = checked(decoded(backup[QUESTIONS][one.question], Question))
        answers = {key[:16]: decoded(text, Answer) for key, text in backup.get(one.id, {}).items()}
        if not all(marking.is_whole(question, answer.value) for answer in answers.values()):
            raise ValueError
        tables[QUESTIONS][one.question] = encoded(question)
        tables[one.id] = {key: encoded(answer) for key, answer in answers.items()}
    return tables
