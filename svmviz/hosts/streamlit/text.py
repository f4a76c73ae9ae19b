"""Puts text on the page so that it stays text, whoever wrote it."""

import re
from html import escape


def plain(text: str) -> str:
    """Markdown that shows exactly this text."""
    # Streamlit finds links, emoji and arrows even in escaped text. A word joiner hides them.
    text = re.sub(r"(:(?=\S)|@|www(?=\.)|-(?=[->])|[<>](?=[-=]))", "\\1\u2060", text, flags=re.I)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))


def html(template: str, *texts: str) -> str:
    return template.format(*map(escape, texts))
