"""Which of a set of class names sounds negative, and which positive."""

import re
from collections.abc import Iterable
from typing import Any

NEGATIVE = re.compile(
    r"[-−–].*|.*[-−–](ve)?\)?|(not?|non)[ _-].+|[不非无未].+|neg|negative?|minus|no|false|bad"
    r"|fail(ed)?|absent|rejected|nein|non|нет|否|负.?|反例|阴性?|坏.?|差评?|消极"
)
POSITIVE = re.compile(
    r"\+.*|.*\+(ve)?\)?|pos|positive?|plus|yes|true|good"
    r"|pass(ed)?|present|accepted|ja|oui|да|是|正[例类面向]?|阳性?|好.?|积极"
)


def negative_first(classes: Iterable[Any]) -> list[Any]:
    """Sorted, except that - comes before +, and "not cat" before "cat"."""
    return sorted(classes, key=lambda name: (_polarity(name), name))


def _polarity(name: Any) -> int:
    if not isinstance(name, str):
        return 0
    return bool(POSITIVE.fullmatch(name.casefold())) - bool(NEGATIVE.fullmatch(name.casefold()))
