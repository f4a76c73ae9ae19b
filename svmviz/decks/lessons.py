"""Lessons: slides that have an address. Those built in are the decks in svmviz/lessons."""

from dataclasses import dataclass
from pathlib import Path

from svmviz.core.errors import DataError
from svmviz.core.scenes import Catalogue, Scene
from svmviz.decks.files import from_toml
from svmviz.decks.slides import Deck, Slide
from svmviz.locale import _

FOLDER = Path(__file__).parents[1] / "lessons"
STORY_FILE = "3-start.toml"


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    slide: Slide
    deck: Deck
    file: str = ""  # of one that is built in

    @property
    def scene(self) -> Scene:
        return self.slide.scene

    def text(self, part: str) -> str:
        return self.slide.text(part)


def read_lessons(
    catalogue: Catalogue, folder: Path = FOLDER
) -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by name, in the order of their files, and a message for each bad file.

    The story comes last, and leaves any name to a teacher's lesson that has it.
    """
    lessons, faults = {}, []
    for path in sorted(folder.glob("*.toml"), key=lambda path: (path.name == STORY_FILE, path)):
        try:
            deck = from_toml(path.read_bytes(), catalogue)
        except DataError as error:
            message = _("The lesson {file} cannot be opened. {cause}")
            faults.append(message.format(file=path.name, cause=error))
            continue
        stem = path.stem.lstrip("0123456789-") or path.stem
        for slide in deck.slides:
            numbered = f"{stem}-{slide.name}" if len(deck.slides) > 1 else stem
            name = numbered if slide.name.isdigit() else slide.name
            name = numbered if name in lessons and path.name == STORY_FILE else name
            lessons[name] = Lesson(name, slide, deck, path.name)
    return lessons, faults
