"""A teacher's page and students' phones, in a room."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def room_shows(teacher, **attributes):
    for name, value in attributes.items():
        expect(teacher.part("room")).to_have_attribute(f"data-{name}", str(value))


def open_room(teacher, lesson, phase="open", more=""):
    """Returns its code."""
    teacher.open(f"lessons?lesson={lesson}{more}").press("Ask the room")
    expect(teacher.part("room")).not_to_have_attribute("data-code", "")
    room_shows(teacher, phase=phase)
    return teacher.part("room").get_attribute("data-code")


def phone_shows(phone, phase):
    expect(phone.part("join")).to_have_attribute("data-phase", phase)
    return phone


def join(phone, code, phase="open"):
    phone.page.goto(f"{phone.url}/join?room={code}")
    return phone_shows(phone, phase)


def choose(visitor, position):
    visitor.page.get_by_role("radio").nth(position).check()


def send(phone):
    phone.press("Send")
    expect(phone.part("status")).to_have_attribute("data-state", "arrived")


def on_board(visitor, across, down):
    box = visitor.part("board").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def votes(teacher):
    return teacher.part("room").locator(".bars .bar")
