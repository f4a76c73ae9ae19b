"""What Share gives out, of a scene or of a deck: a link, its QR code, and files."""

import base64
import re
from collections.abc import Callable
from urllib.parse import urlencode, urlsplit

import segno

from svmviz.core import scenes
from svmviz.core.changes import Fetch
from svmviz.core.errors import DataError
from svmviz.decks import files as deck_files
from svmviz.decks.slides import Deck
from svmviz.experiments.catalogue import LESSONS
from svmviz.exports import tables
from svmviz.exports.script import script
from svmviz.hosts.offline import offline_deck, offline_page
from svmviz.locale import _
from svmviz.session import Session
from svmviz.stage.view import Handout

Files = dict[str, tuple[str, Callable[[], str | bytes]]]  # by name: a label, and how to make it
THIS_MACHINE = re.compile(r"(.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|::1?")


def handout(session: Session, wish: Fetch, root: str, parameters: dict[str, str]) -> Handout:
    """`root` is the app's address as the visitor sees it, and a link carries `parameters`."""
    scene, lesson = session.scene(wish.step), session.place.lesson
    deck = lesson.deck if lesson and wish.what == "deck" else None
    files = _deck_files(deck) if deck else scene_files(session, scene)
    found = Handout(id=wish.id, link="", code="", notes=[], files=[], content="")
    if wish.file in files:
        content = files[wish.file][1]()
        content = content.encode() if isinstance(content, str) else content
        return {**found, "content": base64.b64encode(content).decode()}
    found["files"] = [(name, label) for name, (label, _make) in files.items()]
    try:
        query = {"deck": deck_files.to_link(deck)} if deck else {"scene": scenes.to_link(scene)}
        route = (LESSONS if deck else session.place.experiment).path
        found["link"] = f"{root}/{route}?{urlencode(query | parameters)}"
        found["code"] = qr_code(found["link"])
    except DataError as error:
        return {**found, "notes": [str(error)]}
    except segno.DataOverflowError:
        found["notes"].append(_("The link works, but it is too long for a QR code."))
    if THIS_MACHINE.fullmatch(host := urlsplit(root).hostname or ""):
        warning = _(
            "Others cannot open this link: {host} means their own computer. Open svmviz at its "
            "network address and share from there, or send a file."
        )
        found["notes"].append(warning.format(host=host))
    return found


def qr_code(link: str) -> str:
    """The least error correction gives the fewest modules, which carry furthest."""
    return segno.make_qr(link, error="L").png_data_uri(scale=1)


def _deck_files(deck: Deck) -> Files:
    return {
        "deck.toml": (_("Deck, to open again (TOML)"), lambda: deck_files.to_toml(deck)),
        "deck.html": (_("The deck, working offline (HTML)"), lambda: offline_deck(deck)),
    }


def scene_files(session: Session, scene: scenes.Scene) -> Files:
    files: Files = {"scene.json": (_("Scene, to open again (JSON)"), lambda: scenes.to_json(scene))}
    result = session.result()
    if (write := result.experiment.script) and result.learned is not None:
        files["fit.py"] = _("Script that repeats the fit (Python)"), lambda: write(result.learned)
    if result.experiment.body:
        return files
    points, task, model = result.problem.points, result.problem.task, result.model
    files["points.csv"] = _("Points (CSV)"), lambda: tables.points_csv(points, task)
    files["points.libsvm"] = _("Points (LIBSVM)"), lambda: tables.points_libsvm(points, task)
    if result.show.concealed:
        return files
    if model and model.is_usable:
        files["results.csv"] = _("Each point's results (CSV)"), lambda: tables.table_csv(model)
    if result.show.runs:
        label = _("The playground, working offline (HTML)")
        files["run.html"] = label, lambda: offline_page(session, scene.step)
    by_hand = result.show.practice and result.show.practice["moves"]  # which no script repeats
    if model and model.is_usable and not by_hand:
        label = _("Script that repeats the fit (Python)")
        files["fit.py"] = label, lambda: script(model, result.check().reference)
    return files
