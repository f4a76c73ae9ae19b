"""The content of a path or a file object, and the text in it."""

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import chardet

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _

Source = str | os.PathLike[str] | IO[bytes] | IO[str]
PASSAGE_CHARACTERS = 500_000


def load(source: Source) -> bytes | str:
    """Everything in the source, never reading further than the size limit."""
    content: bytes | str
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                content = file.read(limits.FILE_BYTES + 1)
        else:
            if source.seekable():  # An upload is read again on every run of the page.
                source.seek(0)
            content = source.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise DataError(_("The file cannot be opened: {reason}.").format(reason=reason)) from error
    size = len(content if isinstance(content, bytes) else content.encode(errors="replace"))
    if size > limits.FILE_BYTES:
        message = _("The file is larger than the limit of {limit} MB.")
        raise DataError(message.format(limit=limits.FILE_BYTES // limits.MEGABYTE))
    return content


def decode(content: bytes) -> str:
    # The whole file is examined, because its only accent may be on the last row.
    guess = chardet.detect(content, max_bytes=limits.FILE_BYTES, prefer_superset=False)
    if guess["encoding"] is None:
        raise DataError(_("The file is not text, an xlsx workbook or a MATLAB file."))
    try:
        return content.decode(guess["encoding"])
    except UnicodeError as error:
        raise DataError(_("The file's text cannot be decoded. Save it as UTF-8.")) from error


def passages(text: str, start: int = 0, stop: int | None = None) -> Iterator[str]:
    """Whole lines, a few thousand at a time, so that no step copies all of a large file."""
    stop = len(text) if stop is None else stop
    while start < stop:
        end = text.find("\n", start + PASSAGE_CHARACTERS, stop) + 1 or stop
        yield text[start:end]
        start = end


def lines_of(text: str, stop: int | None = None) -> Iterator[str]:
    for passage in passages(text, 0, stop):
        yield from io.StringIO(passage)
