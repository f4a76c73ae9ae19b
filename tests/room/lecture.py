"""A teacher and students who say to a store what their browsers would."""

import base64
import csv
import io
import itertools
import secrets

from svmviz.room import students
from svmviz.room.door import Door
from svmviz.room.records import received
from svmviz.room.teachers import Rooms, Steering
from svmviz.session import Session

NUMBERS = itertools.count(1)


class Teacher:
    def __init__(self, store, rooms=None):
        self.rooms, self.token = rooms or Rooms(store), secrets.token_hex(16)
        self.session, self.backup, self.round = Session("lessons"), {}, None
        self.code = self.say(backup={})["code"]

    def say(self, *steps, **more):
        message = {"token": self.token, "number": next(NUMBERS), "steps": steps, **more}
        view = self.rooms.steer(received(message, Steering), self.session.question_at)
        for name, table in (view["backup"] or {}).items():
            self.backup[name] = self.backup.get(name, {}) | table
        return view

    def ask(self, lesson, **more):
        self.round = f"r{next(NUMBERS):05}"
        return self.say({"do": "ask", "at": f"lessons/{lesson}", "round": self.round, **more})

    def do(self, what):
        return self.say({"do": what, "round": self.round})

    def rows(self):
        text = base64.b64decode(self.say(wantsCsv=True)["csv"]).decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))


class Student:
    def __init__(self, store, code, door=None, address="hall"):
        self.store, self.code, self.door, self.address = store, code, door or Door(), address
        self.token = secrets.token_hex(16)

    def look(self, *answers, **more):
        call = {"token": self.token, "number": 1, "code": self.code, "answers": answers, **more}
        call = received(call, students.Call)
        return students.attend(self.store, self.door, call, self.token, self.address)[0]

    def given(self, value, name="", round=None):
        round = round or self.look()["round"]
        return {
            "round": round,
            "serial": next(NUMBERS),
            "value": value,
            "name": name,
            "receipt": "",
        }

    def send(self, *arguments, **more):
        return self.look(self.given(*arguments, **more))
