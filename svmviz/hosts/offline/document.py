"""The HTML around the stage, for one file and for a site alike."""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from svmviz.exports.picture import still_picture
from svmviz.hosts.offline.pages import Page
from svmviz.locale import _, language
from svmviz.session import Session
from svmviz.stage.bundle import script, stage_messages

HERE = Path(__file__).parent
ICON = HERE.with_name("streamlit") / "icon.svg"
SIGNATURE = '<meta name="generator" content="svmviz">'  # of a file that may be written again


def document(
    title: str, pages: Mapping[str, Page | str], picture: str, menu: str = "", code: str = ""
) -> str:
    """`pages` go by address. They, and the stage's `code`, may be the names of files to load."""
    messages = {text: _(text) for text in stage_messages() if _(text) != text}
    stage = f'<script src="{code}"></script>' if code else f"<script>{stage_code()}</script>"
    return Template((HERE / "page.html").read_text(encoding="utf-8")).substitute(
        language=language(),
        signature=SIGNATURE,
        icon=quote(ICON.read_text(encoding="utf-8")),
        title=escape(title),
        style=(HERE / "page.css").read_text(encoding="utf-8"),
        menu=menu,
        picture=picture,
        sentence=escape(_("This is a still picture: the playground needs JavaScript.")),
        data=as_json({"pages": list(pages.items()), "messages": messages}),
        stage=stage,
    )


def stage_code() -> str:
    """A classic script, since a page that is opened from a disk may load no module."""
    return f'"use strict";\n{script()}'


def as_json(value: Any) -> str:
    """With no "<" in it, the data can neither close a script element nor open a comment."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def picture_of(session: Session, title: str) -> str:
    result = session.result()
    return "" if result.experiment.body else still_picture(result.problem, result.model, title)
