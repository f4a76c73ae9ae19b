"""The kinds of file that courses hand out, and that were once misread."""

import io
import random

import numpy as np
import pandas as pd
import pytest

from svmviz.core.errors import DataError
from svmviz.core.tasks import RANKING
from svmviz.reading import choosing, read_points, read_table
from svmviz.reading.sentences import read_sentences

RNG, ROWS = np.random.RandomState(0), 60
A, B = RNG.randn(2, ROWS).round(2)
FLAG, OTHER = RNG.randint(2, size=(2, ROWS))
W, H = RNG.randint(1, 6, (2, ROWS))
TEXT, SIGNS = RNG.choice(["A", "B"], ROWS), RNG.permutation([-1, 1] * (ROWS // 2))
ONCE = (np.arange(ROWS) == 7).astype(int)


def read(text, **choices):
    return read_points(io.StringIO(text), **choices)


@pytest.mark.parametrize(
    "columns",
    [
        {"it": TEXT, "w": W, "h": H},
        {"w": W, "it": TEXT, "h": H},
        {"it": TEXT, "a": A, "b": B, "flag": FLAG},
        {"it": SIGNS, "a": A, "b": B, "rare": ONCE},
        {"it": FLAG, "a": A, "rare": ONCE, "b": B},
        {"it": SIGNS, "a": A, "flag": FLAG},
        {"it": FLAG, "w": W, "h": H},
        {"flag": FLAG, "a": A, "it": OTHER},
        {"flag": FLAG, "a": A, "it": W % 3},
        {"a": A, "sex": TEXT, "b": B, "it": FLAG},
        {"sex": TEXT, "a": A, "b": B, "it": (A > 0).astype(int)},
    ],
    ids=",".join,
)
@pytest.mark.parametrize("header", [True, False])
def test_the_label_is_chosen_by_what_the_columns_hold(columns, header):
    points = read(pd.DataFrame(columns).to_csv(index=False, header=header))
    assert points.y.tolist() == columns["it"].tolist()
    assert "It could also be" in points.notes[0]


MESSAGES = [
    "Win a prize today",
    "See you at lunch",
    "Hi, are you free at 10:30?",
    "Claim $1,000 now, before 9:45",
    "Sorry, running late, class",
    'She said, "call me" twice',
    "Free entry,reply now",
    "Thanks",
]


@pytest.mark.parametrize("labels", [("spam", "ham"), ("y", "n")])
@pytest.mark.parametrize("line", ["{0}, {1}", "{1}, {0}", "{0}: {1}", "{0}\t{1}"])
def test_a_few_typed_lines_keep_every_row_unchanged(labels, line):
    rng = random.Random(0)
    for count in [2, 3, 4, 4, 6] * 10:
        names = rng.sample([*labels, *rng.choices(labels, k=count - 2)], count)
        rows = list(zip(names, rng.sample(MESSAGES, count), strict=True))
        found = read_sentences(io.StringIO("\n".join(line.format(*row) for row in rows)))
        assert list(zip(found.labels, found.texts, strict=True)) == rows


@pytest.mark.parametrize("header", ["text,spam", "email_body,spam", "Message text,y"])
def test_spam_may_still_be_a_heading(header):
    found = read_sentences(io.StringIO(f"{header}\nWin now,1\nAt lunch,0\nA prize,1"))
    assert found.labels == ("1", "0", "1")


@pytest.mark.parametrize("mark", ["*", " *", "†", "**"])
def test_a_footnote_on_a_number_makes_no_new_class(mark):
    labels = [f"1.0{mark}", f"-1.0{mark}", "1.0", "-1.0"] * 2
    points = read("\n".join(f"{k}.5,{k * k}.5,{label}" for k, label in enumerate(labels)))
    assert points.y.tolist() == [1, -1] * 4
    assert "was ignored" in points.notes[0]


def test_a_starred_name_is_kept_apart_and_noted():
    points = read("a,b,k\n1.5,2,A*\n2.5,3,A\n3.5,1,A*\n4.5,7,A")
    assert points.y.tolist() == ["A*", "A"] * 2
    assert '"A*" and "A" in column "k" were kept as two classes.' in points.notes


@pytest.mark.parametrize("orient", ["index", "columns"])
@pytest.mark.parametrize("rows", [2, 8])
@pytest.mark.parametrize("labels", [TEXT, FLAG, FLAG > 0], ids=["text", "whole", "truth"])
def test_json_with_named_rows(orient, rows, labels):
    frame = pd.DataFrame({"a": A, "b": B, "k": labels})[:rows].rename(index="p{}".format)
    table = read_table(io.StringIO(frame.to_json(orient=orient)))
    assert (list(table.data.columns), table.notes) == (["a", "b", "k"], ())
    assert table.points(label="k").X.tolist() == frame[["a", "b"]].to_numpy().tolist()


def test_json_that_could_lie_either_way_is_noted():
    frame = pd.DataFrame({"a": W, "b": H, "k": FLAG})[:8].rename(index="p{}".format)
    table = read_table(io.StringIO(frame.to_json(orient="index")))
    assert table.data.shape == (8, 3)
    assert table.notes[0].endswith("taken as columns: a, b, k.")


@pytest.mark.parametrize(
    "names", ["NA,EU", "a,A", "null,nan", "-,x", "no,no.", "10%,20%", "1,01", "'N A', 'n a'"]
)
def test_arff_classes_are_as_declared(names):
    first, second = names.split(",")
    header = f"@relation r\n@attribute a real\n@attribute k {{{names}}}\n@data\n"
    points = read(f"{header}1.5,{first}\n2.5,{second}\n3.5,?\n4.5,{first}", label="k")
    assert points.y.tolist() == [name.strip("' ") for name in (first, second, first)]
    assert len(points.notes) == 1


HOUSES = 'area,price,k\n120,"{0}426,800",u\n95,"{0}310,500",v\n80,{0}990,u'


@pytest.mark.parametrize("sign", "$£¥")
def test_prices_have_commas_for_thousands(sign):
    assert read(HOUSES.format(sign)).X[:, 1].tolist() == [426_800, 310_500, 990]


@pytest.mark.parametrize("sign", ["", "€"])
def test_a_doubtful_mark_can_be_settled_either_way(sign):
    table = read_table(io.StringIO(HOUSES.format(sign)))
    assert table.settled(False).points().X[:, 1].tolist() == [426.8, 310.5, 990]
    assert table.settled(True).points().X[:, 1].tolist() == [426_800, 310_500, 990]
    with pytest.raises(DataError, match="decimals or thousands"):
        table.points()


@pytest.mark.parametrize(
    "scale", ["bad,fair,good", "very low,low,medium,high,very high", "C,B,A", "差,中,良,优"]
)
def test_named_grades_are_put_in_order(scale):
    grades = scale.split(",")
    frame = pd.DataFrame({"a": A, "b": B, "mark": np.resize(grades, ROWS)})
    table = read_table(frame)
    assert choosing.label_for(table, RANKING) == ("mark", ())
    assert choosing.named_grades(table.points()) == grades
    chosen = choosing.with_grades(table.points(), grades[:0:-1])
    kept = frame[frame["mark"] != grades[0]]
    assert [chosen.classes[k] for k in chosen.label] == kept["mark"].tolist()
    assert (chosen.classes[0], chosen.X[:, 0].tolist()) == (grades[-1], kept["a"].tolist())
