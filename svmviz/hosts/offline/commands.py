"""`svmviz site` and `svmviz export`: files in, files out, and one line for whatever goes wrong."""

import re
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from svmviz.core import limits, scenes
from svmviz.core.errors import DataError
from svmviz.decks.files import from_toml
from svmviz.decks.slides import Deck, blaming
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.experiments.tutor import TURN
from svmviz.hosts.offline.document import SIGNATURE
from svmviz.hosts.offline.files import offline_deck, offline_page
from svmviz.hosts.offline.site import FRONTS, SCRIPT, site
from svmviz.locale import LANGUAGES, take_language_from
from svmviz.session import Session


def run(arguments: Sequence[str]) -> None:
    wish = _parser().parse_args(arguments)
    try:
        if wish.command == "site":
            write_site(wish.folder, wish.decks)
        else:
            export(wish.file, wish.output, wish.lang)
    except (DataError, OSError) as error:
        cause = str(error)
        if isinstance(error, OSError):
            cause = f"{error.filename or 'The output'}: {error.strerror}."
        sys.exit(f"svmviz {wish.command}: {' '.join(cause.splitlines())}")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="svmviz")
    commands = parser.add_subparsers(dest="command", required=True)
    about = "Write a static site: the story, both lectures, your decks and the playgrounds."
    command = commands.add_parser("site", description=about)
    command.add_argument("folder", metavar="FOLDER", type=Path)
    command.add_argument("decks", metavar="DECK.toml", type=Path, nargs="*", default=[])
    command = commands.add_parser("export", description="Write one HTML file that works offline.")
    command.add_argument("file", metavar="FILE", type=Path, help="a deck (TOML) or a scene (JSON)")
    command.add_argument("-o", "--output", metavar="OUT.html", type=Path, required=True)
    command.add_argument("--lang", choices=LANGUAGES, default="en", help="the page's language")
    return parser


def write_site(folder: Path, paths: Sequence[Path]) -> None:
    decks = _decks(paths)
    if folder.suffix == ".toml" and not folder.is_dir():
        raise DataError(f"{folder}: The site's folder comes first, and then the decks.")
    if folder.exists() and not folder.is_dir():
        raise DataError(f"{folder}: This is a file, and the site needs a folder.")
    earlier = "".join(_own(folder / name) for name in FRONTS.values())
    (folder / "scripts").mkdir(parents=True, exist_ok=True)
    files = site(decks)
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8")
    for name in set(SCRIPT.findall(earlier)) - files.keys():
        (folder / name).unlink(missing_ok=True)
    print(f"Wrote the site. Open {folder / FRONTS['en']}, or put {folder} on any web server.")


def export(path: Path, output: Path, language: str) -> None:
    content = _read(path)
    with blaming(str(path)):
        is_scene = path.suffix.lower() == ".json" or content.lstrip().startswith(b"{")
        found = scenes.from_json(content, CATALOGUE) if is_scene else from_toml(content, CATALOGUE)
    _own(output)
    take_language_from(lambda: language)
    page = offline_deck(found) if isinstance(found, Deck) else _scene_page(found)
    output.write_text(page, encoding="utf-8")
    print(f"Wrote {output}.")


def _scene_page(scene: scenes.Scene) -> str:
    session = Session()
    session.open(scene)
    if session.result().show.concealed:  # with no Reveal, the turn could never end
        session.set(**{TURN.name: False})
    return offline_page(session, scene.step)


def _decks(paths: Sequence[Path]) -> dict[str, Deck]:
    """By their files' names, as far as an address can hold them."""
    decks, sources = {}, dict[str, Path]()
    for path in paths:
        content, name = _read(path), re.sub(r"\W+", "-", path.stem.lower())
        if name in sources:
            raise DataError(f"{sources[name]} and {path} are both named “{name}”. Rename one.")
        with blaming(str(path)):
            decks[name], sources[name] = from_toml(content, CATALOGUE), path
    return decks


def _read(path: Path) -> bytes:
    """Enough of it for its reader to tell that it is too large."""
    with path.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)


def _own(path: Path) -> str:
    """What is there now. Only a page that svmviz wrote may be written over."""
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    if text and SIGNATURE not in text[:500]:
        raise DataError(f"{path}: svmviz did not write this file, and will not replace it.")
    return text
