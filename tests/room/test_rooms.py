"""Each test runs on both stores."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from svmviz.core import limits
from svmviz.room.door import MOST_BY_A_VISITOR, MOST_BY_AN_ADDRESS, Door
from svmviz.room.records import received
from svmviz.room.redis_store import RedisStore
from svmviz.room.store import HEAD, MemoryStore
from svmviz.room.students import Call
from svmviz.room.teachers import Rooms
from tests.room.lecture import Student, Teacher
from tests.room.redis_server import RedisServer

ANSWERS = {
    "widest-street": [0, 0, 1, 1],
    "which-points": [2, 0],
    "xor": [0],
    "street-width": "1/4",
    "our-points": [1, 2, 3, 4],
}


def test_a_write_needs_the_head_that_it_saw(store):
    assert store.put("A", {"room": {"head": "1"}, "t": {"k": "v"}}, None)
    assert not store.put("A", {"t": {"k": "late"}}, "0")
    assert not store.put("A", {"room": {"head": "2"}}, None)
    assert (store.table("A", "t"), store.size("A", "t"), store.table("B", "t")) == (
        {"k": "v"},
        1,
        {},
    )
    assert store.put("A", {"room": {"head": "2"}}, "1", afresh=True)
    assert (store.get("A", *HEAD), store.get("A", "t", "k")) == ("2", None)


@pytest.mark.parametrize("lesson", ANSWERS)
def test_nothing_of_the_answer_or_of_others_reaches_a_phone_before_reveal(
    store, teacher, student, lesson
):
    teacher.ask(lesson)
    before = student.look()
    Student(store, teacher.code).send(ANSWERS[lesson])
    assert teacher.say()["results"]["tallies"] == []
    assert student.look() == before
    assert teacher.do("close")["results"]["solution"] is None
    assert student.look() == before | {"phase": "closed"}
    assert (before["mark"], before["explanation"]) == (None, [])
    assert before["prompt"].keys() == {"kind", "words", "choices", "plane", "mostDrawn"}
    solution = teacher.do("reveal")["results"]["solution"]
    assert student.look()["mark"]["solution"] == solution
    assert student.look()["explanation"]


def test_a_double_tap_counts_once_and_a_change_of_mind_replaces_it(teacher, student):
    teacher.ask("xor")
    first, second = student.given([0]), student.given([1])
    for given in (first, first, second, first):
        student.look(given)
    view = teacher.do("close")
    assert (view["joined"], view["answers"]) == (1, 1)
    assert view["results"]["tallies"][0]["votes"] == [0, 1, 0, 0]


def test_an_answer_after_close_is_refused_and_says_what_counts(store, teacher, student):
    teacher.ask("xor")
    student.send([0])
    teacher.do("close")
    assert "earlier answer counts" in (seat := student.send([1]))["refusal"]
    assert seat["kept"]["value"] == [0]
    late = Student(store, teacher.code)
    assert late.send([1])["refusal"] == "Your answer came after the question closed."
    assert late.look(seat["kept"])["kept"] is None  # a receipt is its own student's
    assert student.look(seat["kept"] | {"value": [1], "serial": 1e15})["kept"]["value"] == [0]


def test_steps_that_are_repeated_change_nothing_and_never_reopen_a_round(teacher):
    steps = [
        {"do": "ask", "at": "lessons/xor", "round": "rone1"},
        {"do": "close", "round": "rone1"},
    ]
    teacher.say(*steps, {"do": "reveal", "round": "rone1"})
    assert teacher.say(*steps)["rounds"] == [
        {"id": "rone1", "at": "lessons/xor", "phase": "revealed"}
    ]


def test_a_students_token_steers_nothing(store, teacher, student):
    teacher.ask("xor")
    other = Teacher(store)
    other.token = student.token
    other.say({"do": "reveal", "round": teacher.round}, backup=teacher.backup)
    assert student.look()["phase"] == "open"


def test_ask_again_shows_both_rounds(teacher, student):
    teacher.ask("xor")
    student.send([0])
    teacher.do("close")
    teacher.ask("xor", again=teacher.round)
    assert ((seat := student.look())["isRepeat"], seat["kept"]) == (True, None)
    student.send([1])
    tallies = teacher.do("reveal")["results"]["tallies"]
    assert [one["votes"] for one in tallies] == [[1, 0, 0, 0], [0, 1, 0, 0]]
    assert tallies[1]["text"] == "Right: 1 of 1."


def test_a_hundred_at_once_are_all_counted(store, teacher):
    teacher.ask("xor")
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda k: Student(store, teacher.code).send([k % 4]), range(100)))
    assert teacher.do("close")["results"]["tallies"][0]["votes"] == [25] * 4


def test_classes_are_dealt_in_turn_whatever_a_phone_claims(store, teacher):
    teacher.ask("our-points")
    seats = [Student(store, teacher.code).send([k, 0]) for k in range(4)]
    assert [seat["label"] for seat in seats] == [0, 1, 0, 1]
    drawn = teacher.do("close")["results"]["tallies"][0]["drawn"]
    assert sorted(drawn) == [[0, 0, 0], [1, 0, 1], [2, 0, 0], [3, 0, 1]]


@pytest.mark.parametrize(
    ("lesson", "value"),
    [
        *(("xor", one) for one in ([], [4], [0.5], [0, 1], "A")),
        *(("widest-street", one) for one in ([0, 0, 0, 0], [0, 0, 1], [0, 0, 1e300, 1])),
        *(("which-points", one) for one in ([24], [-1])),
        *(("our-points", one) for one in ([1], [0] * 12)),
        *(("street-width", one) for one in ("", "two", "1/0", "9^9^9", "1" * 101, [1e300])),
    ],
)
def test_what_is_no_answer_is_refused_with_a_reason(teacher, student, lesson, value):
    teacher.ask(lesson)
    seat = student.send(value)
    assert (seat["kept"], teacher.say()["answers"]) == (None, 0)
    assert seat["refusal"].endswith(".")


def test_a_restart_loses_no_answer_that_has_a_receipt_even_if_the_teacher_never_saw_it(store):
    teacher = Teacher(MemoryStore())
    early, late = (Student(teacher.rooms.store, teacher.code) for _ in range(2))
    teacher.ask("widest-street")
    early.send([0, 0, 1, 1])
    teacher.say()
    receipt = late.send([0, 1, 1, 0])["kept"]

    teacher.rooms, late.store = Rooms(store), store
    assert late.look(receipt, hasJoined=True)["status"] == "interrupted"
    assert teacher.say()["status"] == "lost"
    assert teacher.say(backup=teacher.backup)["answers"] == 1
    teacher.do("close")
    assert late.look(receipt)["kept"] == receipt
    assert sorted(teacher.say()["results"]["tallies"][0]["drawn"]) == [[0, 0, 1, 1], [0, 1, 1, 0]]


@pytest.mark.parametrize("lesson", ANSWERS)
def test_every_kind_comes_back_whole_from_the_teachers_copy(teacher, student, lesson):
    teacher.ask(lesson)
    student.send(ANSWERS[lesson])
    before = teacher.do("reveal")
    teacher.rooms = Rooms(MemoryStore())
    assert teacher.say(backup=teacher.backup)["results"] == before["results"]


@pytest.mark.parametrize(
    ("table", "text"),
    [
        ("room", "{"),
        ("students", "first"),
        ("questions", '{"kind":"pick","title":{}}'),
        (None, "[1,[9]]"),
    ],
)
def test_a_damaged_copy_is_refused_by_name(teacher, student, table, text):
    teacher.ask("xor")
    student.send([0])
    teacher.say()
    table = table or teacher.round
    teacher.backup[table] = dict.fromkeys(teacher.backup[table], text)
    teacher.rooms = Rooms(MemoryStore())
    assert (
        teacher.say(backup=teacher.backup)["problem"]
        == "This browser's copy of the room is damaged."
    )


def test_names_are_kept_only_when_asked_for_and_go_only_into_the_file_as_text(teacher, student):
    teacher.ask("xor")
    student.send([0], "Ada")
    teacher.ask("street-width")
    teacher.say({"do": "names", "on": True})
    assert student.send("2*sqrt(2)", "=1+1")["wantsName"]
    view = teacher.do("reveal")
    assert "=1+1" not in json.dumps(view | {"backup": None})
    assert "sqrt" not in json.dumps(view["results"]["tallies"])
    assert [(row["round"], row["name"], row["right"]) for row in teacher.rows()] == [
        ("1", "", "0"),
        ("2", "'=1+1", "1"),
    ]
    keys = [key for name, table in teacher.backup.items() if name != "questions" for key in table]
    assert len(set(keys)) == len(keys)  # so a name cannot be tied to an earlier answer


def test_an_unknown_an_ended_and_a_full_room_each_say_so(store, teacher, student, monkeypatch):
    assert Student(store, "zz zzz").look()["problem"].startswith("No room has the code ZZZZZ.")
    assert Student(store, f" {teacher.code.lower()}").look()["status"] == "inside"
    monkeypatch.setattr(limits, "ROOM_STUDENTS", 2)
    student.look()
    assert Student(store, teacher.code).look()["problem"].endswith("full: it holds 2 students.")
    assert student.look()["status"] == "inside"
    assert teacher.say({"do": "end"})["status"] == "gone"
    assert student.look()["problem"] == f"The teacher has ended room {teacher.code}."
    assert store.size(teacher.code, "students") == 0


def test_the_limits_on_rounds_rooms_and_points_are_named(store, teacher, monkeypatch):
    monkeypatch.setattr(limits, "QUESTION_POINTS", 20)
    assert "at most 20 points, and this slide has 24" in teacher.ask("which-points")["problem"]
    for _ in range(limits.ROOM_ROUNDS):
        assert teacher.ask("xor")["problem"] == ""
    assert teacher.ask("xor")["problem"].startswith("A room holds 100 rounds.")
    for _ in range(limits.ROOMS - 1):
        Teacher(store, teacher.rooms)
    last = Teacher(store, teacher.rooms)
    assert last.say(backup={})["problem"].startswith("This server holds 50 rooms")
    teacher.say({"do": "end"})
    assert last.say(backup={})["status"] == "open"


def test_a_room_expires_after_four_idle_hours_and_its_copy_cannot_bring_it_back():
    now = [0.0]
    store = MemoryStore(lambda: now[0])
    teacher = Teacher(store, Rooms(store, lambda: now[0]))
    student = Student(store, teacher.code)
    now[0] = 3 * 3600
    teacher.ask("xor")
    now[0] = 7 * 3600 - 1
    assert student.look()["status"] == "inside"
    now[0] += 2
    assert student.look()["status"] == "outside"
    assert (
        teacher.say(backup=teacher.backup)["problem"] == "The room has expired, after 4 idle hours."
    )


def test_everything_in_redis_expires(redis_server):
    redis_server.client.flushall()
    teacher = Teacher(store := RedisStore(redis_server.url))
    teacher.ask("xor")
    Student(store, teacher.code).send([0])
    lives = [redis_server.client.ttl(key) for key in redis_server.client.keys()]  # noqa: SIM118
    assert len(lives) == 5
    assert all(0 < life <= limits.ROOM_SECONDS for life in lives)
    redis_server.client.expire(f"svmviz:{teacher.code}:room", 60)
    Student(store, teacher.code).send([0])
    assert redis_server.client.ttl(f"svmviz:{teacher.code}:{teacher.round}") <= 60


def test_both_sides_are_told_while_redis_is_away_and_resume_when_it_returns():
    with (server := RedisServer()):
        teacher = Teacher(store := RedisStore(server.url))
        student = Student(store, teacher.code)
        teacher.ask("xor")
        receipt = student.send([1])["kept"]
    for told in (teacher.say(), student.look()):
        assert told["status"] == "interrupted"
        assert told["problem"].startswith("The server has lost its store")
    with server:
        teacher.say(backup=teacher.backup)
        student.look(receipt)
        assert teacher.say()["answers"] == 1


def test_wrong_codes_slow_a_guesser_and_never_shut_a_hall_out_of_its_room(store, teacher):
    now = [0.0]
    door = Door(lambda: now[0])
    guesser = Student(store, "", door, "elsewhere")
    for k in range(MOST_BY_A_VISITOR):
        assert guesser.look(code=f"A{k}")["problem"].startswith("No room")
    assert guesser.look(code=teacher.code)["problem"].endswith("Try again in 60 seconds.")

    assert Student(store, teacher.code, door).look()["status"] == "inside"
    for address in ("hall", "elsewhere"):
        for k in range(MOST_BY_AN_ADDRESS):
            Student(store, f"B{k}", door, address).look()
    assert Student(store, teacher.code, door).look()["status"] == "inside"
    assert Student(store, teacher.code, door, "elsewhere").look()["problem"].startswith("Too many")
    patient = Student(store, "", door)
    for k in range(MOST_BY_A_VISITOR):
        patient.look(code=f"C{k}")
    assert patient.look(code=teacher.code)["problem"].startswith("Too many")
    now[0] = 61
    assert guesser.look(code=teacher.code)["status"] == "inside"


def test_a_question_stays_on_show_when_its_steps_come_twice(teacher):
    steps = [{"do": "show"}, {"do": "ask", "at": "lessons/xor", "round": "rone1"}]
    assert [teacher.say(*steps)["showing"] for _ in range(2)] == ["rone1"] * 2


def test_an_answer_on_its_way_counts_though_the_teacher_has_turned_the_slide(teacher, student):
    teacher.ask("xor")
    given = student.given([0])
    teacher.say({"do": "show"})
    assert student.look(given)["refusal"] == ""
    assert teacher.do("show")["answers"] == 1


def test_what_could_not_be_stored_is_not_let_in(teacher, student):
    teacher.ask("xor")
    teacher.say({"do": "names", "on": True})
    endless = student.given([0]) | {"serial": float("inf")}
    assert received({"token": student.token, "number": 1, "answers": [endless]}, Call) is None
    assert student.send([0], "Ada \ud83d")["kept"]["name"] == "Ada ?"


@pytest.mark.parametrize("loss", ["an older snapshot", "a table"])
def test_the_teachers_copy_replaces_a_room_that_is_no_longer_whole(store, teacher, student, loss):
    older = {"room": store.table(teacher.code, "room")}
    teacher.ask("xor")
    student.send([0])
    steered = teacher.do("close")["steered"]
    left = older if loss == "an older snapshot" else {"room": store.table(teacher.code, "room")}
    store.put(teacher.code, left, store.get(teacher.code, *HEAD), afresh=True)
    assert student.look()["prompt"] is None
    assert teacher.say(steered=steered)["status"] == "lost"
    assert teacher.say(steered=steered, backup=teacher.backup)["answers"] == 1
    assert student.look()["kept"]["value"] == [0]


def test_a_full_server_does_not_make_a_teacher_give_up_their_copy(teacher, monkeypatch):
    teacher.rooms = Rooms(MemoryStore())
    monkeypatch.setattr(limits, "ROOMS", 0)
    assert teacher.say(backup=teacher.backup)["status"] == "interrupted"
