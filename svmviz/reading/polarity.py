"""Which of a set of class names sounds negative, and which positive; and the order of grades."""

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
# Only a first guess, which the visitor sees and can change.
SCALE = re.split(
    " ",
    "f e d c b a none never irrelevant worst terrible awful bad poor 差 low 低 small weak rarely "
    "bronze mild fair ok okay average neutral 中 medium mid moderate sometimes silver partial good "
    "良 好 relevant high 高 large strong often gold severe great excellent 优 perfect best always",
)


def lowest_first(grades: Iterable[str]) -> list[str]:
    def place(name: str) -> float:
        word = name.casefold().removeprefix("very ")
        at = SCALE.index(word) if word in SCALE else SCALE.index("medium") + _polarity(name)
        return at + (0.5 if at > SCALE.index("medium") else -0.5) * (word != name.casefold())

    return sorted(grades, key=lambda name: (place(name), name))


def negative_first(classes: Iterable[Any]) -> list[Any]:
    """Sorted, except that - comes before +, and "not cat" before "cat"."""
    return sorted(classes, key=lambda name: (_polarity(name), name))


def _polarity(name: Any) -> int:
    if not isinstance(name, str):
        return 0
    return bool(POSITIVE.fullmatch(name.casefold())) - bool(NEGATIVE.fullmatch(name.casefold()))
