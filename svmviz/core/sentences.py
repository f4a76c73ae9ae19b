"""Labelled sentences, and the plain form in which a scene stores them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _


@dataclass(frozen=True)
class Sentences:
    labels: tuple[str, ...]
    texts: tuple[str, ...]
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_size(len(self.texts), sum(map(len, self.texts)))

    @classmethod
    def unpacked(cls, lines: str) -> "Sentences":
        check_size(lines.count("\n"), 0)
        rows = [line.partition("\t") for line in lines.split("\n") if line]
        labels = tuple(label[: limits.NAME_CHARACTERS] for label, _tab, _text in rows)
        return cls(labels, tuple(text for _label, _tab, text in rows))

    def packed(self) -> str:
        return "\n".join(map("\t".join, zip(self.labels, self.texts, strict=True)))

    @property
    def classes(self) -> list[str]:
        """The commonest first."""
        return [label for label, _count in Counter(self.labels).most_common()]

    def of(self, classes: Collection[str]) -> "Sentences":
        rows = [row for row, label in enumerate(self.labels) if label in classes]
        labels, texts = (tuple(column[row] for row in rows) for column in (self.labels, self.texts))
        return Sentences(labels, texts, self.notes)


def example_reviews(language: str) -> str:
    """Model-written and model-labelled."""
    return (Path(__file__).parent / "reviews" / f"{language}.tsv").read_text(encoding="utf-8")


def check_size(count: int, characters: int) -> None:
    if count > limits.SENTENCES or characters > limits.SENTENCE_CHARACTERS:
        message = _("The limit is {count:,} sentences, with {characters:,} characters in all.")
        raise DataError(
            message.format(count=limits.SENTENCES, characters=limits.SENTENCE_CHARACTERS)
        )
