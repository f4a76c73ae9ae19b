"""Lessons, read from the TOML files in svmviz/lessons in the order of their names."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from svmviz.core import scenes
from svmviz.core.documents import damaged, mapping
from svmviz.locale import LANGUAGES, _, language

FOLDER = Path(__file__).parents[1] / "lessons"
PARTS = ("title", "question", "task", "answer")


@dataclass(frozen=True)
class Lesson:
    name: str
    texts: Mapping[str, Mapping[str, str]]  # by language, then by part
    scene: scenes.Scene

    def text(self, part: str) -> str:
        """In the visitor's language if the lesson has it, and else in its first."""
        return (self.texts.get(language()) or next(iter(self.texts.values())))[part]


def read_lessons(
    catalogue: scenes.Catalogue, folder: Path = FOLDER
) -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by name, and a message for each file that is not one."""
    lessons, faults = {}, []
    for path in sorted(folder.glob("*.toml")):
        try:
            lesson = _read(path, catalogue)
            lessons[lesson.name] = lesson
        except ValueError as error:  # bad encoding, bad TOML or a DataError
            message = _("The lesson {file} cannot be opened. {cause}")
            faults.append(message.format(file=path.name, cause=error))
    return lessons, faults


def _read(path: Path, catalogue: scenes.Catalogue) -> Lesson:
    document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    texts = {code: mapping(document[code], code) for code in LANGUAGES if code in document}
    for code, text in (texts or {"en": {}}).items():
        for part in PARTS:
            if not isinstance(text.get(part), str):
                raise damaged(f"{code}.{part}")
    scene = document.get("scene")
    if isinstance(scene, str):  # a link from Share
        opened = scenes.from_link(scene.partition("scene=")[2].partition("&")[0], catalogue)
    elif isinstance(scene, dict):
        opened = scenes.from_document(scene, catalogue)
    else:
        raise damaged("scene")
    return Lesson(path.stem.lstrip("0123456789-") or path.stem, texts, opened)
