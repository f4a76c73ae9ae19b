"""What a room's tables hold, and how it is named.

| Table | Key | Value |
|---|---|---|
| room | head | `Head` |
| questions | the round that first asked it | `Question` |
| students | a student | their seat, which decides the class that they draw |
| a round's id | a student, under another name in each round | `Answer` |

No table holds a token, only hashes of one.
"""

import hashlib
import hmac
import json
from typing import Annotated, Any, TypeVar

import msgspec

from svmviz.core import limits
from svmviz.room.questions import Question
from svmviz.room.store import HEAD, Store
from svmviz.stage.asking import Phase

T = TypeVar("T")
QUESTIONS, STUDENTS = "questions", "students"
# No vowel, so no word, and nothing that looks like another.
ALPHABET, CODE_LENGTH = "CDFGHJKMNPQRTVWXY3479", 5
Token = Annotated[str, msgspec.Meta(min_length=16, max_length=64)]
RoundId = Annotated[str, msgspec.Meta(pattern=r"^r[0-9a-z]{4,20}\Z")]
Short = Annotated[str, msgspec.Meta(max_length=limits.NAME_CHARACTERS)]


class Round(msgspec.Struct, frozen=True, array_like=True):
    id: RoundId
    at: Short
    phase: Phase
    question: RoundId


class Head(msgspec.Struct, frozen=True):
    owner: Short  # a secret, which signs receipts
    steered: float  # when, in seconds since 1970
    rounds: Annotated[list[Round], msgspec.Meta(max_length=limits.ROOM_ROUNDS)] = []
    showing: Short = ""
    wants_names: bool = False
    has_ended: bool = False

    def round(self, name: str) -> Round | None:
        return next((one for one in self.rounds if one.id == name), None)

    def before(self, later: Round) -> Round | None:
        """The round that Ask again followed."""
        earlier = self.rounds[: self.rounds.index(later)]
        return next((one for one in reversed(earlier) if one.question == later.question), None)

    def receipt(self, student: str, answer: "Answer") -> str:
        signed = (student + encoded(answer)).encode()
        return hmac.new(self.owner.encode(), signed, "sha256").hexdigest()[:20]


class Answer(msgspec.Struct, frozen=True, array_like=True):
    serial: float
    value: Annotated[list[float], msgspec.Meta(max_length=limits.QUESTION_POINTS)]
    name: Short = ""


def hashed(*parts: str) -> str:
    return hashlib.sha256("/".join(parts).encode()).hexdigest()[:16]


def code_of(token: str) -> str:
    """It follows from the teacher's token, so a room keeps its code through a restart."""
    number, base = int(hashed("code", token), 16), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))


def encoded(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def decoded(text: str, shape: type[T]) -> T:
    return msgspec.json.decode(text, type=shape)


def received(document: Any, shape: type[T]) -> T | None:
    """A browser's message, without what could not be stored, such as ∞ or half a character."""
    text = json.dumps(document, ensure_ascii=False).encode(errors="replace")
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.DecodeError:
        return None


class Room:
    """As it stood when its head was read."""

    def __init__(self, store: Store, code: str, text: str) -> None:
        self.store, self.code, self.text, self.head = store, code, text, decoded(text, Head)

    @staticmethod
    def find(store: Store, code: str) -> "Room | None":
        text = store.get(code, *HEAD)
        return None if text is None else Room(store, code, text)

    def question(self, asked: Round) -> Question:
        text = self.store.get(self.code, QUESTIONS, asked.question)
        if text is None:
            raise Incomplete if self.store.get(self.code, *HEAD) == self.text else Overtaken
        return decoded(text, Question)

    def answers(self, asked: Round) -> list[Answer]:
        """By their hashes, so that the order tells nothing."""
        table = self.store.table(self.code, asked.id)
        return [decoded(table[student], Answer) for student in sorted(table)]

    def write(self, tables: dict[str, dict[str, str]], afresh: bool = False) -> None:
        if not self.store.put(self.code, tables, self.text, afresh):
            raise Overtaken


class Overtaken(Exception):
    """The room changed after its head was read, so the work starts again."""


class Incomplete(Exception):
    """The store has lost a part of the room, so the teacher's copy has to replace it."""
