"""A question for the room as a teacher gives it: in a deck's file, or in the editor's form."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, get_args

from svmviz.core.changes import AskForm
from svmviz.core.errors import DataError
from svmviz.core.scenes import Catalogue
from svmviz.decks.asks import LONGEST_CHOICE, MOST_CHOICES, Ask, Kind, kinds_for
from svmviz.formulas.kernels import FormulaError, evaluate_number
from svmviz.locale import N_, _

FIELDS = ("ask", "right", "tolerance")
LARGEST = 1e60  # that a student can type
LABELS: dict[Kind, str] = {
    "line": N_("Place a line"),
    "pick": N_("Pick points"),
    "draw": N_("Add points"),
    "number": N_("Type a number"),
    "choice": N_("Choose an answer"),
}
Choices = Mapping[str, tuple[str, ...]]


def kinds_on(page: str, catalogue: Catalogue) -> tuple[Kind, ...]:
    return ("number", "choice") if page in catalogue.plotless else kinds_for(catalogue.tasks[page])


# In a file


def ask_from(slide: Mapping[str, Any], codes: Iterable[str], kinds: tuple[Kind, ...]) -> Ask | None:
    """TOML gives a line to the table above it, so the languages and the scene count too."""
    own = {code: slide[code] for code in codes}
    tables = [{key: slide[key] for key in slide.keys() - own}, *own.values(), slide["scene"]]
    asks, rights, tolerances = (
        [table[key] for table in tables if isinstance(table, dict) and key in table]
        for key in FIELDS
    )
    kind = _one("ask", map(_kind, asks))
    if kind and kind not in kinds:
        message = _("This slide's page cannot ask for “{kind}”. It takes: {names}.")
        raise DataError(message.format(kind=kind, names=", ".join(kinds)))
    if rights and kind not in ("number", "choice"):
        raise DataError(_("The part “right” needs “ask” to be “number” or a list of choices."))
    if tolerances and not (kind == "number" and rights):
        raise DataError(_("The part “tolerance” needs “ask” to be “number”, and a “right” one."))
    if kind == "choice":
        lists = [one for one in asks if isinstance(one, list)]
        choices = _choices(lists, own)
        return Ask(kind, choices, _one("right", (_position(one, lists) for one in rights)))
    right = _one("right", (_number(one, "right") for one in rights))
    tolerance = _one("tolerance", (_tolerance(one, "tolerance") for one in tolerances))
    return Ask(kind, {}, right, tolerance) if kind else None


def fields_of(ask: Ask | None, first: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The slide's own fields, and the lists of the languages after its `first`."""
    if ask is None:
        return {}, {}
    lists = dict(ask.choices)
    asked = lists.pop(first, None) if lists else ask.kind
    return {"ask": asked, "right": _plain(ask.right), "tolerance": _plain(ask.tolerance)}, lists


def _one(part: str, values: Iterable[Any]) -> Any:
    if len(found := set(values)) > 1:
        raise DataError(_("The part “{part}” is given twice, and differs.").format(part=part))
    return next(iter(found), None)


def _kind(ask: Any) -> str:
    kind = "choice" if isinstance(ask, list) else str(ask).strip().lower()
    if kind not in get_args(Kind):
        raise DataError(
            _("The part “ask” takes “line”, “pick”, “draw”, “number” or a list of choices.")
        )
    return kind


def _choices(lists: list[list[Any]], languages: Mapping[str, Mapping[str, Any]]) -> Choices:
    counts = [len(one) for one in lists] or [0]
    if not 2 <= counts[0] <= MOST_CHOICES:
        message = _("The part “ask” takes a list of 2 to {limit} choices, and has {count:,}.")
        raise DataError(message.format(limit=MOST_CHOICES, count=counts[0]))
    if len(set(counts)) > 1:
        message = _("Every language needs as many choices. The lists in “ask” have {counts}.")
        raise DataError(message.format(counts=", ".join(map(str, counts))))
    own = {c: t["ask"] for c, t in languages.items() if isinstance(t.get("ask"), list)}
    if len(lists) > len(own):  # the slide's list is in the first language that has none
        shared = next(one for one in lists if all(one is not other for other in own.values()))
        code = next(iter([*(code for code in languages if code not in own), *languages]))
        pairs = zip(own.get(code, shared), shared, strict=True)
        own[code] = [_choice(first) or second for first, second in pairs]
    choices = {code: tuple(map(_choice, own[code])) for code in languages if code in own}
    for position, texts in enumerate(zip(*choices.values(), strict=True), 1):
        if not any(texts):
            raise DataError(_("Choice {number} is empty.").format(number=position))
    return {code: texts for code, texts in choices.items() if any(texts)}


def _choice(choice: Any) -> str:
    if not isinstance(choice, str | int | float):
        raise DataError(_("A choice is a text in quotes, or a number."))
    if len(text := str(choice).strip()) > LONGEST_CHOICE:
        message = _("A choice holds at most {limit} characters.")
        raise DataError(message.format(limit=LONGEST_CHOICE))
    return text


def _position(right: Any, lists: list[list[Any]]) -> int:
    """Text is first a choice's own, and a whole number is first a position."""
    text, count = str(right).strip(), len(lists[0])
    rows = list(enumerate(zip(*lists, strict=True), 1))
    named = [k for k, row in rows if text in map(_choice, row)]
    named = named or [k for k, row in rows if text.lower() in (_choice(c).lower() for c in row)]
    if type(right) in (int, float) and right in range(1, count + 1):
        if right not in named and any(right in one for one in lists):
            message = _(
                "“right = {right}” may mean a position or a choice. Put the right choice itself "
                "in quotes."
            )
            raise DataError(message.format(right=right))
        return int(right)
    found = named or [k for k, _row in rows if text.upper() in (str(k), chr(ord("A") + k - 1))]
    if len(found) != 1 or not text:
        message = _("The part “right” takes a position from 1 to {count}, or one choice's text.")
        raise DataError(message.format(count=count))
    return found[0]


def _number(value: Any, part: str) -> float:
    text = str(value).strip()
    if re.fullmatch(r"[-−]?[1-9]\d{0,2}[,，]\d{3}", text):
        message = _("“{part}” may mean thousands or decimals. Write it without the comma.")
        raise DataError(message.format(part=part))
    try:
        number = evaluate_number(text)
    except FormulaError:
        number = float("nan")
    if not abs(number) <= LARGEST:
        message = _("“{part}” takes a number, such as 0.25, 1/4 or 2*sqrt(2).")
        raise DataError(message.format(part=part))
    return number


def _tolerance(value: Any, part: str) -> float:
    if (number := _number(str(value).strip().removeprefix("±"), part)) < 0:
        raise DataError(_("“{part}” cannot be negative.").format(part=part))
    return number


def _plain(number: float | None) -> float | None:
    """3, and not 3.0."""
    return int(number) if number is not None and number % 1 == 0 and abs(number) < 1e15 else number


# In the editor


def form_of(ask: Ask) -> AskForm:
    right, tolerance = ("" if n is None else str(_plain(n)) for n in (ask.right, ask.tolerance))
    return AskForm(
        kind=ask.kind,
        choices={code: list(texts) for code, texts in ask.choices.items()},
        right=int(ask.right or 0) if ask.choices else 0,
        number="" if ask.choices else right,
        tolerance=tolerance,
    )


def finished(form: AskForm, codes: Iterable[str], kinds: tuple[Kind, ...]) -> Ask | None:
    """What a form asks. If it is half written, the error says what it lacks."""
    kind = next((kind for kind in kinds if kind == form["kind"]), None)
    if kind == "choice":
        return _chosen(form, codes)
    if kind == "number" and form["number"].strip():
        right, typed = _number(form["number"], _("Right answer")), form["tolerance"].strip()
        return Ask(kind, {}, right, _tolerance(typed, _("Tolerance")) if typed else None)
    return Ask(kind) if kind else None


def _chosen(form: AskForm, codes: Iterable[str]) -> Ask:
    """Rows that are empty in every language are left out."""
    typed = {
        code: dict(enumerate(map(_choice, form["choices"].get(code, [])), 1)) for code in codes
    }
    rows = sorted({row for texts in typed.values() for row in texts if texts[row]})
    if len(rows) < 2:
        raise DataError(_("Write at least two choices."))
    if form["right"] and form["right"] not in rows:
        raise DataError(_("Choice {number} is empty.").format(number=form["right"]))
    choices = {
        code: tuple(texts.get(row, "") for row in rows)
        for code, texts in typed.items()
        if any(texts.values())
    }
    return Ask("choice", choices, rows.index(form["right"]) + 1 if form["right"] else None)
