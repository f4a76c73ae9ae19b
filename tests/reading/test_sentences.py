import csv
import io
import random

import openpyxl
import pytest

from svmviz import DataError
from svmviz.reading.sentences import read_sentences

ROWS = [
    ("good", "A fine film, warm and funny"),
    ("bad", "Too long"),
    ("good", "Verdict: see it; you will be glad"),
    ("bad", "The café scene is dull, dull, dull"),
    ("good", 'She says "bravo" twice'),
    ("bad", "The 2 hours drag"),
]


def saved(rows, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


def typed(template):
    return "\n".join(template.format(label=a, text=b, n=n) for n, (a, b) in enumerate(ROWS))


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def read(content):
    return read_sentences(
        io.BytesIO(content) if isinstance(content, bytes) else io.StringIO(content)
    )


FORMS = {
    "tab": typed("{label}\t{text}"),
    "label last": typed("{text}\t{label}"),
    "typed commas": typed("{label}, {text}"),
    "typed commas, label last": typed("{text}, {label}"),
    "colon": typed("{label}: {text}"),
    "full-width colon": typed("{label}：{text}"),
    "bar": typed("{label} | {text}"),
    "fastText": typed("__label__{label} {text}"),
    "row numbers": typed("{n}\t{text}\t{label}"),
    "empty rows": typed("\n{label}\t{text}\n\t"),
    "csv": saved([("label", "text"), *ROWS]),
    "semicolons": saved([("Text", "Sentiment"), *(row[::-1] for row in ROWS)], ";"),
    "unknown header": saved([("v1", "v2"), *ROWS]),
    "title": "My reviews, 2026\n\n" + saved([("label", "text"), *ROWS]),
    "title, no header": "My reviews\n" + typed("{label}\t{text}"),
    "header over typed commas": "text,label\n" + typed("{text}, {label}"),
    "more columns": "id\tuser\ttext\tlabel\tyear\n" + typed("{n}\tann\t{text}\t{label}\t2026"),
    "spare columns": saved([("", *row, "", "") for row in ROWS]),
    "mixed case": typed("{label}\t{text}").replace("good", "GOOD ", 2).replace("GOOD ", "good", 1),
    "utf-16": typed("{label}\t{text}").encode("utf-16"),
    "windows": saved(ROWS).encode("cp1252"),
    "xlsx": workbook([("Reviews",), (), ("label", "text"), *ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_saving_gives_the_same_sentences(form):
    found = read(FORMS[form])
    assert list(zip(found.labels, found.texts, strict=True)) == ROWS


def test_two_typed_lines_are_enough():
    found = read("I loved this film, yes\nWhat a bore it was, no")
    assert (found.labels, found.texts[0]) == (("yes", "no"), "I loved this film")


def test_an_open_quotation_mark_swallows_nothing():
    found = read('1\t"Great, he said\n0\tPoor\n1\tFine\n0\tA 12" bore\n1\tGood')
    assert found.texts == ('"Great, he said', "Poor", "Fine", 'A 12" bore', "Good")


def test_a_quoted_sentence_may_span_lines_and_a_long_cell_stays_whole():
    rows = [("a", "one\ntwo"), ("b", "long " * 99 + "end"), ("a", "three"), ("b", "four")]
    for content in (saved(rows), workbook(rows)):
        assert read(content).texts[:2] == ("one two", rows[1][1])


def test_chinese_in_its_own_encoding_and_punctuation():
    lines = (
        "积极，非常精彩，值得一看\n消极，无聊透顶，浪费时间\n积极，我很喜欢这部电影\n消极，太难看了"
    )
    found = read(lines.encode("gbk"))
    assert (found.classes, found.texts[0]) == (["积极", "消极"], "非常精彩，值得一看")


def test_rows_without_a_label_or_a_sentence_are_counted():
    found = read(typed("{label}\t{text}") + "\ngood\t\nNo label here")
    assert len(found.texts) == len(ROWS)
    assert found.notes == ("Rows left out for want of a label or a sentence: 2, from row 7.",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("The film was good\nThe plot was bad\nI liked it\nI hated it", "No labels"),
        ("".join(f"Film {k} was good, and number {k} too\n" for k in range(99)), "No labels"),
        ("a\tx\tFine\nb\tx\tPoor\na\ty\tGood\nb\ty\tDull", "More than one column"),
        ("a\tx\nb\ty\n" * 2501, "5,000 sentences"),
        (("a\t" + "word " * 20_000 + "\nb\tno\n") * 51, "5,000,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(DataError, match=cause):
        read(content)


@pytest.mark.slow
def test_a_damaged_file_gives_sentences_or_a_data_error():
    rng, outcomes = random.Random(0), set()
    for content in list(FORMS.values()) * 12:
        raw = bytearray(content if isinstance(content, bytes) else content.encode())
        for _ in range(rng.randrange(1, 20)):
            raw[rng.randrange(len(raw))] = rng.choice(b'\t\n",;:\0 a1\xff')
        try:
            found = read(bytes(raw[: rng.randrange(1, 2 * len(raw))]))
        except DataError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert type(found).unpacked(found.packed()).texts == found.texts
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("marks", [",，", ":：", ";；"])
@pytest.mark.parametrize("template", ["{label}{mark}{text}", "{text}{mark}{label}"])
def test_english_and_chinese_rows_each_with_its_own_punctuation(marks, template):
    rows = [
        ("good", "A fine film, warm and funny"),
        ("bad", "无聊透顶，浪费时间"),
        ("bad", "Too long; Verdict: dull"),
        ("good", "非常精彩"),
        ("good", "I said 好，好, twice"),
        ("bad", "结论：太难看了"),
    ]
    lines = (template.format(label=a, text=b, mark=marks[k % 2]) for k, (a, b) in enumerate(rows))
    found = read("\n".join(lines))
    assert (list(zip(found.labels, found.texts, strict=True)), found.notes) == (rows, ())
