"""Scenes as files and links. The format is described in docs/formats.md and opens for ever."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from svmviz.core import limits
from svmviz.core.documents import damaged, mapping, points_document, points_from, settings_from
from svmviz.core.errors import DataError
from svmviz.core.pages import PAGES
from svmviz.core.points import PointSet
from svmviz.core.setting import Value
from svmviz.locale import _

VERSION = 1


@dataclass(frozen=True)
class Scene:
    page: str
    points: PointSet
    settings: Mapping[str, Value]
    step: int | None = None  # None for the last step


def to_json(scene: Scene) -> str:
    recipe = scene.points.recipe
    document = {
        "version": VERSION,
        "page": scene.page,
        "step": scene.step,
        "settings": dict(scene.settings),
        "points": {"recipe": dict(recipe)} if recipe else points_document(scene.points),
    }
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def from_json(content: bytes) -> Scene:
    if len(content) > limits.FILE_BYTES:
        message = _("A scene file may hold at most {limit} MB.")
        raise DataError(message.format(limit=limits.FILE_BYTES // limits.MEGABYTE))
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise DataError(_("This is not a scene: it is not valid JSON.")) from error
    return from_document(document)


def from_document(document: Any) -> Scene:
    document = mapping(document, "version")
    version, page, step = document.get("version"), document.get("page"), document.get("step")
    if type(version) is not int or version < 1:
        raise damaged("version")
    if version > VERSION:
        raise DataError(_("This scene was saved by a newer svmviz. Upgrade to open it."))
    if not isinstance(page, str) or page not in PAGES or page == "lessons":
        raise damaged("page")
    if step is not None and (type(step) is not int or not 0 <= step <= 10**9):
        raise damaged("step")
    points = points_from(document.get("points"), PAGES[page].task)
    return Scene(page, points, settings_from(document.get("settings", {})), step)


def to_link(scene: Scene) -> str:
    """The value of the `scene` query parameter."""
    content = to_json(scene).encode()
    link = base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    _check_link_size(len(link), len(content))
    return link


def from_link(link: str) -> Scene:
    _check_link_size(len(link), 0)
    unpacker = zlib.decompressobj()
    cut_short = DataError(_("The link is damaged, or was cut short when it was copied."))
    try:
        packed = base64.urlsafe_b64decode(link + "==")
        content = unpacker.decompress(packed, limits.LINK_UNPACKED_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise cut_short from error
    _check_link_size(len(link), len(content))
    if not unpacker.eof:
        raise cut_short
    return from_json(content)


def _check_link_size(characters: int, unpacked: int) -> None:
    if characters > limits.LINK_CHARACTERS or unpacked > limits.LINK_UNPACKED_BYTES:
        message = _(
            "This scene is too large for a link, which holds {characters:,} characters and "
            "{megabytes} MB unpacked. Use a scene file instead."
        )
        megabytes = limits.LINK_UNPACKED_BYTES // limits.MEGABYTE
        raise DataError(message.format(characters=limits.LINK_CHARACTERS, megabytes=megabytes))
