"""Scenes as files and links. The format is described in docs/formats.md and opens for ever."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from svmviz.core import limits
from svmviz.core.documents import damaged, points_document, points_from, settings_from
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet, Value
from svmviz.core.setting_kinds import Setting
from svmviz.core.tasks import Task
from svmviz.locale import N_, _

VERSION = 1
UNSAID = {"step": None, "features": ["x₁", "x₂"], "classes": [], "standardise": False}
TOO_LARGE = N_(
    "This scene is too large for a link, which holds {characters:,} characters and "
    "{megabytes} MB unpacked. Use a scene file instead."
)


@dataclass(frozen=True)
class Scene:
    page: str
    points: PointSet
    settings: Mapping[str, Value]
    step: int | None = None  # None for the last step


@dataclass(frozen=True)
class Catalogue:
    """What a scene may name."""

    tasks: Mapping[str, Task]  # by page
    settings: Mapping[str, Setting[Any]]
    plotless: frozenset[str] = frozenset()  # the pages that show something else


def to_document(scene: Scene) -> dict[str, Any]:
    recipe = scene.points.recipe
    return {
        "version": VERSION,
        "page": scene.page,
        "step": scene.step,
        "settings": dict(scene.settings),
        "points": {"recipe": dict(recipe)} if recipe else points_document(scene.points),
    }


def to_json(scene: Scene) -> str:
    return _compact(to_document(scene))


def _compact(document: dict[str, Any]) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def from_json(content: bytes, catalogue: Catalogue) -> Scene:
    if len(content) > limits.FILE_BYTES:
        message = _("A scene file may hold at most {limit} MB.")
        raise DataError(message.format(limit=limits.FILE_BYTES // limits.MEGABYTE))
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise DataError(_("This is not a scene: it is not valid JSON.")) from error
    return from_document(document, catalogue)


def from_document(document: Any, catalogue: Catalogue) -> Scene:
    if not is_scene(document):
        raise DataError(_("This is not a scene, which has a “version”, a “page” and “points”."))
    version, page, step = document.get("version"), document.get("page"), document.get("step")
    if type(version) is not int or version < 1:
        raise damaged("version")
    if version > VERSION:
        raise DataError(_("This scene was saved by a newer svmviz. Upgrade to open it."))
    if not isinstance(page, str) or page not in catalogue.tasks:
        message = _("The part “page” takes one of: {names}.")
        raise DataError(message.format(names=", ".join(catalogue.tasks)))
    if step is not None and (type(step) is not int or step < 0):
        raise DataError(_("The part “step” takes a whole number from 0, or null for the last."))
    points = points_from(document.get("points"), catalogue.tasks[page])
    settings = settings_from(document.get("settings", {}), catalogue.settings)
    return Scene(page, points, settings, step and min(step, 10**9))


def is_scene(document: Any) -> bool:
    return isinstance(document, dict) and len(document.keys() & {"version", "page", "points"}) > 1


def to_link(scene: Scene) -> str:
    """The value of the `scene` query parameter."""
    document = to_document(scene)
    # Every character makes a QR code finer, so what a reader assumes is left out.
    for part in (document, document["points"]):
        for key in [key for key, usual in UNSAID.items() if part.get(key, ...) == usual]:
            del part[key]
    return packed(_compact(document).encode(), _(TOO_LARGE))


def from_link(link: str, catalogue: Catalogue) -> Scene:
    return from_json(unpacked(link, _(TOO_LARGE)), catalogue)


def packed(content: bytes, too_large: str) -> str:
    _check_link_size(0, len(content), too_large)
    # Columns of digits have few repeats, and then the second strategy is the shorter.
    strategies = (zlib.Z_DEFAULT_STRATEGY, zlib.Z_FILTERED)
    packers = (zlib.compressobj(9, strategy=strategy) for strategy in strategies)
    shortest = min((packer.compress(content) + packer.flush() for packer in packers), key=len)
    link = base64.urlsafe_b64encode(shortest).decode().rstrip("=")
    _check_link_size(len(link), len(content), too_large)
    return link


def unpacked(link: str, too_large: str) -> bytes:
    _check_link_size(len(link), 0, too_large)
    unpacker = zlib.decompressobj()
    cut_short = DataError(_("The link is damaged, or was cut short when it was copied."))
    try:
        compressed = base64.urlsafe_b64decode(link + "==")
        content = unpacker.decompress(compressed, limits.LINK_UNPACKED_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise cut_short from error
    _check_link_size(len(link), len(content), too_large)
    if not unpacker.eof:
        raise cut_short
    return content


def _check_link_size(characters: int, size: int, message: str) -> None:
    if characters > limits.LINK_CHARACTERS or size > limits.LINK_UNPACKED_BYTES:
        megabytes = limits.LINK_UNPACKED_BYTES // limits.MEGABYTE
        raise DataError(message.format(characters=limits.LINK_CHARACTERS, megabytes=megabytes))
