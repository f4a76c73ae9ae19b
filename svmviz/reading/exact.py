"""Numbers written exactly, as homework has them: 1/2, −¾, sqrt(2), π/4."""

import math
import re

import numpy as np
import pandas as pd

from svmviz.arrays import Floats
from svmviz.formulas.kernels import FormulaError, evaluate_number
from svmviz.formulas.tokens import FRACTIONS
from svmviz.reading import proposing
from svmviz.reading.arrow import Texts, contain, match, pa, pc

MOST_FORMULAS = 10_000  # Any more stay words, since each is parsed in Python.
BARE = "[0-9]{1,9}/[0-9]{1,9}"
SIGNED = f"[-+−–]?{BARE}"
PI = ("pi", "π")
RATIO = rf"[-+−–]? ?\(?[-−–]?(?:[0-9.]+ ?[/⁄] ?[-−–]?[0-9.]+|[{FRACTIONS}])\)?"
PART = "[-+−–*·×/^()0-9. ]"
ROOTED = f"{PART}*(?:(?:[Ss]qrt|SQRT|√|pi|π){PART}*)+"
FORMULA = f"{RATIO}|{ROOTED}"
# A season or a month, as in 2023/24 and 3/2024; and 1/2√2, which may be read in two ways.
DOUBTFUL = r"^(?:19|20)[0-9]{2}/|^[0-9]{1,2}/(?:19|20)[0-9]{2}$|/ ?[0-9.]+ ?[(√πps]"


def is_formula(cell: str) -> bool:
    return bool(re.fullmatch(FORMULA, cell)) and not re.search(DOUBTFUL, cell)


def values(texts: Texts) -> Floats:
    """NaN for a text that is no such number."""
    found = np.full(len(texts), np.nan)
    at = np.flatnonzero(match(texts, FORMULA))
    if not len(at):
        return found
    at = at[~contain(texts.take(at), DOUBTFUL)]
    bare = match(texts.take(at), SIGNED)
    above, below = _terms(texts.take(at[bare]))
    found[at[bare]] = above / np.where(below, below, np.nan)
    others = at[~bare][:MOST_FORMULAS]
    found[others] = [_value(text) for text in texts.take(others).to_pylist()]
    return found


def is_past_limit(word: str) -> bool:
    """Whether a cell that stayed a word would otherwise have been a number."""
    return word not in PI and is_formula(word) and not math.isnan(_value(word))


def are_bare(texts: pd.Series) -> bool:
    return bool(match(pa.array(texts.unique(), pa.string()), BARE).all())


def are_not_fractions(bare: pd.Series) -> bool:
    """Nobody writes a fraction as 03/04, 5/1 or 120/80, but for marks such as 5/10 and 7/10."""
    texts = pa.array(bare.unique().tolist(), pa.string())
    above, below = _terms(texts)
    unreduced = ((np.gcd(above, below) > 1) | (below == 1)).any() and np.ptp(below) > 0
    padded = contain(texts, "(?:^|/)0[0-9]").any()
    return bool(unreduced or padded) or proposing.is_date_name(str(bare.name))


def _terms(bare: Texts) -> np.ndarray:
    plain = pc.replace_substring_regex(pc.utf8_ltrim(bare, "+"), "[−–]", "-")
    return np.asarray(pc.split_pattern(plain, "/").flatten().cast(pa.int64())).reshape(-1, 2).T


def _value(text: str) -> float:
    try:
        return evaluate_number(text)
    except FormulaError:
        return math.nan
