"""Ask the room, at 150 ms each way."""

from contextlib import ExitStack
from io import BytesIO

import pytest
import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import PLAIN, Visitor, download, serve
from tests.browser.hall import (
    PHONE,
    choose,
    join,
    on_board,
    open_room,
    phone_shows,
    room_shows,
    send,
    votes,
)
from tests.browser.slow_link import slow_link
from tests.room.redis_server import RedisServer


@pytest.fixture
def student(new_visitor, slow_server):
    return new_visitor(slow_server, **PHONE)


def faults(visitor, key, element):
    ours = {"fromShadowDom": [f".st-key-{key} [data-testid=stBidiComponentIsolated]", element]}
    found = Axe().run(visitor.page, context={"include": [ours]}, options={}).response
    assert found["passes"]
    serious = [one for one in found["violations"] if one["impact"] in ("serious", "critical")]
    return [(one["id"], one["nodes"][0]["html"]) for one in serious]


def test_a_line_is_asked_closed_and_revealed_and_the_phone_hears_nothing_early(hasty, student):
    frames = []
    student.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    code = open_room(hasty, "widest-street", more="&present=1")
    picture = Image.open(BytesIO(hasty.part("room").get_by_role("img").screenshot()))
    assert picture.width > 300
    assert zxingcpp.read_barcode(picture).text == f"{hasty.url}/join?room={code}"

    join(student, code)
    room_shows(hasty, joined=1, answers=0)
    expect(student.page.get_by_role("button", name="Send")).to_be_disabled()
    student.drag(on_board(student, 0.25, 0.5), on_board(student, 0.3, 0.1))
    student.page.get_by_role("button", name="Send").dblclick()
    expect(student.part("status")).to_contain_text("has arrived")
    room_shows(hasty, answers=1)
    expect(hasty.stage.get_by_text("the room's lines")).to_have_count(0)
    assert faults(student, "seat", "svm-join") == []

    hasty.press("Close")
    expect(hasty.stage.get_by_text("the room's lines")).to_be_visible()
    expect(hasty.stage.get_by_text("the SVM's line")).to_have_count(0)
    phone_shows(student, "closed")
    assert not [frame for frame in frames if b'"right"' in frame or b"They pin" in frame]
    hasty.press("Reveal")
    expect(hasty.part("room")).to_contain_text("The widest street is 1.5 wide.")
    expect(student.part("result")).to_contain_text("The line that you sent")
    assert [frame for frame in frames if b'"right"' in frame and b"They pin" in frame]


def test_a_clicker_runs_two_rounds_and_the_next_slide_under_one_code(hasty, student):
    code = open_room(hasty, "order", more="&present=1")
    keys = hasty.page.keyboard
    choose(join(student, code), 0)
    send(student)
    keys.press("PageDown")
    expect(votes(hasty)).to_have_text(["1", "0", "0", "0"])
    assert faults(hasty, "stage", "svm-stage") == []
    keys.press("PageUp")
    expect(student.part("join")).to_contain_text("Once more")
    choose(student, 2)
    send(student)
    for _ in range(2):  # the second before the first is answered
        keys.press("PageDown")
    expect(votes(hasty)).to_have_text(["1", "0", "0", "0", "0", "1", "0", "0"])
    expect(student.part("result")).to_contain_text("Right.")
    for _ in range(2):
        keys.press("PageDown")
    expect(student.part("join")).to_contain_text("only four points")
    room_shows(hasty, code=code, phase="open", answers=0, joined=1)


def test_a_typed_code_a_number_and_a_name_reach_the_file_and_never_the_projector(
    hasty, new_visitor
):
    code = open_room(hasty, "street-width")
    hasty.stage.get_by_text("Room options").click()
    hasty.page.get_by_label("Ask for names").check()
    phone = new_visitor(hasty.url, **PHONE | {"locale": "zh-CN"})
    phone.page.goto(f"{phone.url}/join")
    for typed in ("aaaaa", code.lower()):
        phone.page.get_by_label("房间代码").fill(typed)
        phone.press("加入")
        expect(phone.part("join")).to_contain_text(typed.upper())
    phone.page.get_by_label("你的姓名").fill("=<b>Ada</b>")
    phone.page.get_by_label("你的答案").fill("two")
    phone.press("发送")
    expect(phone.part("join").get_by_role("alert")).to_contain_text("你的答案")
    phone.page.get_by_label("你的答案").fill("2*sqrt(2)")
    phone.press("发送")
    room_shows(hasty, answers=1)
    hasty.press("Close")
    hasty.press("Reveal")
    expect(hasty.part("room")).to_contain_text("Right: 1 of 1.")
    assert not [word for word in ("Ada", "sqrt") if word in hasty.stage.inner_text()]
    expect(hasty.page.get_by_label("Ask for names")).to_be_hidden()  # folded, to show the answers
    hasty.stage.get_by_text("Room options").click()
    assert ",'=<b>Ada</b>,2.828" in download(hasty, "Download the results (CSV)").decode()
    hasty.press("End the room")
    hasty.press("Delete the answers, and end it")
    expect(hasty.part("room")).to_have_count(0)
    expect(phone.part("join")).to_contain_text(f"老师已结束房间 {code}")


def test_the_rooms_points_are_fitted_once_through_a_reload_and_undo_takes_them_back(hasty, student):
    join(student, open_room(hasty, "our-points"))
    for across in (0.3, 0.5, 0.7, 0.7):  # the last takes one back
        student.page.touchscreen.tap(*on_board(student, across, 0.5))
    send(student)
    hasty.shows(points=4)
    hasty.press("Close")
    hasty.shows(fitted=6, fit="final")
    hasty.page.reload()
    room_shows(hasty, phase="closed", answers=1)
    hasty.settle().shows(fitted=6)
    assert len(hasty.shared_link("Keep as a scene")) > 50
    hasty.page.keyboard.press("Escape")
    hasty.part("room").get_by_role("button", name="Undo").click()
    hasty.shows(fitted=4)


def test_a_slide_with_no_question_offers_the_kinds_and_phones_wait_elsewhere(hasty, student):
    code = open_room(hasty, "support-vectors", phase="waiting")
    join(student, code, "waiting")
    hasty.press("Points to pick")
    for screen in (hasty.stage, student.part("join")):
        expect(screen).to_contain_text("Which points are the support vectors?")
    student.canvas.focus()
    for key in ("n", "Enter"):
        student.page.keyboard.press(key)
    send(student)
    hasty.go_to("Perceptron")
    phone_shows(student, "waiting")
    hasty.page.go_back()
    room_shows(hasty, code=code, phase="open", answers=1)
    hasty.press("Close")
    hasty.press("Reveal")
    expect(student.part("result")).to_contain_text("There are 3 support vectors.")


def test_an_open_question_resumes_after_back_to_the_slide_and_in_a_new_tab(hasty, student):
    choose(join(student, code := open_room(hasty, "xor")), 1)
    send(student)
    hasty.press("Back to the slide")
    hasty.press("Ask the room")
    room_shows(hasty, phase="open", answers=1)
    again = Visitor(hasty.page.context.new_page(), hasty.url)
    hasty.page.goto("about:blank")
    assert open_room(again, "xor") == code
    room_shows(again, answers=1)


def test_a_phone_that_sleeps_through_a_question_wakes_to_the_next(hasty, student):
    sockets, is_asleep = [], [False]

    def relay(socket):
        sockets.append(socket)
        socket.close() if is_asleep[0] else socket.connect_to_server()

    student.page.route_web_socket("**/_stcore/stream", relay)
    choose(join(student, open_room(hasty, "xor")), 1)
    send(student)
    is_asleep[0] = True
    sockets[-1].close()
    hasty.press("Close")
    hasty.press("Ask again")
    room_shows(hasty, phase="open", answers=0)
    is_asleep[0] = False
    expect(student.part("join")).to_contain_text("Once more")
    choose(student, 0)
    send(student)
    hasty.press("Close")
    expect(votes(hasty)).to_have_text(["0", "1", "1", "0", "0", "0", "0", "0"])
    room_shows(hasty, joined=1)


def test_reloads_and_a_restart_lose_no_answer(new_visitor):
    """With a plain script, as on Community Cloud."""
    with ExitStack() as stack:
        url, process = stack.enter_context(serve(PLAIN))
        slow = stack.enter_context(slow_link(url))
        teacher, early, late = new_visitor(slow), *(new_visitor(slow, **PHONE) for _ in range(2))
        code = open_room(teacher, "xor")
        choose(join(early, code), 1)
        send(early)
        early.page.reload()
        expect(early.page.get_by_role("radio").nth(1)).to_be_checked()
        teacher.page.reload()
        room_shows(teacher, code=code, phase="open", answers=1)
        early.page.goto("about:blank")

        # The teacher's browser is frozen, so only the phone knows of this answer.
        teacher.inside(
            "({queue: {teaching}}) => { window.held = teaching.send; teaching.send = null }"
        )
        choose(join(late, code), 3)
        send(late)
        late.page.goto("about:blank")
        process.kill()
        process.wait()
        teacher.press("Close")
        stack.enter_context(serve(PLAIN, port=int(url.rpartition(":")[2])))
        room_shows(teacher, code=code, phase="closed")
        for phone in (early, late):
            join(phone, code, "closed")
            expect(phone.part("status")).to_contain_text("your answer counts")
        expect(votes(teacher)).to_have_text(["0", "1", "0", "1"])
        teacher.press("Ask again")
        phone_shows(early, "open")


def test_two_copies_share_a_room_and_resume_when_redis_returns(new_visitor, monkeypatch):
    redis = RedisServer()
    monkeypatch.setenv("SVMVIZ_REDIS_URL", redis.url)
    with serve() as (one, _first), serve() as (two, _second), slow_link(two) as slow:
        teacher, phone = new_visitor(one), new_visitor(slow, **PHONE)
        with redis:
            choose(join(phone, open_room(teacher, "xor")), 0)
            send(phone)
            room_shows(teacher, answers=1)
        for page in (teacher.stage, phone.part("join")):
            expect(page).to_contain_text("lost its store of rooms")
        choose(phone, 1)
        phone.press("Send")
        with redis:
            expect(phone.part("status")).to_have_attribute("data-state", "arrived")
            teacher.press("Close")
            expect(votes(teacher)).to_have_text(["0", "1", "0", "0"])
            expect(teacher.stage).not_to_contain_text("lost its store")


def test_alone_a_student_answers_each_kind_and_sees_the_result(student):
    def turn_to(lesson):
        student.page.get_by_role("combobox", name="Lesson").select_option(lesson)
        student.page.wait_for_url(f"**lesson={lesson}")
        student.settle()

    result = student.open("lessons?lesson=widest-street").part("result")
    student.press("Send")
    expect(result).to_contain_text("of the widest. The widest street is 1.5 wide.")
    turn_to("xor")
    choose(student, 0)
    student.press("Send")
    expect(result).to_have_text("Not quite. You chose A. The answer is B.")
    turn_to("street-width")
    student.page.get_by_label("Your answer").fill("2.8")
    student.press("Send")
    expect(result).to_have_attribute("data-right", "true")
    turn_to("which-points")
    expect(student.canvas).to_be_hidden()
    student.part("board").locator("canvas").focus()
    for key in ("n", "Enter"):
        student.page.keyboard.press(key)
    student.press("Send")
    expect(result).to_contain_text("Not quite.")
    student.press("Go on to the slide")
    expect(student.canvas).to_be_visible()
    turn_to("our-points")
    student.page.touchscreen.tap(*on_board(student, 0.5, 0.5))
    student.press("Send")
    student.shows(fitted=5, fit="final")
