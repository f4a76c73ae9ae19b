"""The order of a file's classes, and the app's Points CSV read back."""

import io

import pandas as pd
import pytest

from svmviz.reading import choosing, read_points, read_table

X = [[1, 2.5], [2, 0.125], [3, 7.5], [4, 1.5], [5, 3.5], [6, 9.5]]


def exported(names, headings=("length", "depth", "class", "sign")):
    """`names` are as the file spells them, the positive one last."""
    ranks = [-1, 1] if headings[-1].startswith("sign") else range(1, len(names) + 1)
    rows = [[*x, names[k % len(names)], ranks[k % len(names)]] for k, x in enumerate(X)]
    text = pd.DataFrame(rows, columns=headings).to_csv(index=False, lineterminator="\r\n")
    return io.BytesIO(text.encode("utf-8-sig"))


@pytest.mark.parametrize(
    "order",
    [
        ["-", "+"],
        ["-ve", "+ve"],
        ["ER-", "ER+"],
        ["(-)", "(+)"],
        ["not cat", "cat"],
        ["负", "正"],
        ["阴性", "阳性"],
        ["nein", "ja"],
        ["Negative", "Mixed", "Positive"],
        ["cat", "dog"],
        [-1, 1],
        [2, 10],
    ],
    ids=ascii,
)
def test_the_class_that_sounds_positive_comes_last(order):
    text = "a,b,k" + "".join(f"\n{a}.5,{b},{order[-k % len(order)]}" for k, (a, b) in enumerate(X))
    assert choosing.classes_in(read_points(io.StringIO(text))) == order


@pytest.mark.parametrize(
    ("spelled", "names"),
    [
        (["Gentoo", "Adelie"], None),
        (["Chinstrap, Gentoo", "Adelie"], None),
        (["'+", "'-"], ["+", "-"]),
        (["'=SUM(A1)", "'@home"], ["=SUM(A1)", "@home"]),
        (["'-", "NA"], ["-", "NA"]),
        (["cat", "Cat"], None),
        (["20%", "10%"], None),
        (["0, 2", "1"], None),
        (["甲，乙", "丙"], None),
        (["1", "0"], [1, 0]),
    ],
    ids=ascii,
)
def test_two_exported_classes_come_back_with_their_names_and_sides(spelled, names):
    names = names or spelled
    table = read_table(exported(spelled))
    assert (table.label, table.other_labels) == ("class", ())
    assert table.features == ("length", "depth")
    assert "sign" not in table.numeric
    points = table.points()
    assert (points.X.tolist(), points.y.tolist(), points.notes) == (X, names * 3, ())
    assert choosing.classes_in(points) == names


@pytest.mark.parametrize("heading", ["class", "类别"])
def test_many_exported_classes_keep_their_order(heading):
    names = ["z", "m", "a", "q", "b", "Total"]
    points = read_points(exported(names, ("'-log p", "% id", heading, "class_order")))
    assert (points.feature_names, points.label_name) == (("-log p", "% id"), heading)
    assert choosing.classes_in(points) == names


def test_exported_features_may_have_any_names():
    points = read_points(exported(["b", "a"], ("id", "class", "class′", "sign")))
    assert (points.feature_names, points.label_name) == (("id", "class"), "class′")


def test_an_export_that_was_edited_or_loaded_by_pandas_keeps_its_order():
    edited = exported(["b", "a"]).getvalue() + b"7,1.5,a,\r\n"
    frame = pd.read_csv(io.BytesIO(edited))
    rearranged = frame.iloc[:, ::-1].assign(remark="seen").to_csv().replace("-1.0", "(1)")
    for source in (io.BytesIO(edited), frame, io.StringIO(rearranged)):
        points = read_points(source)
        assert (len(points.y), choosing.classes_in(points)) == (7, ["b", "a"])
        assert "sign" not in points.feature_names


def test_a_sign_that_does_not_follow_from_the_class_is_a_feature():
    text = "a,class,sign\n" + "".join(f"{k}.5,{'uv'[k % 2]},{(-1) ** (k // 2)}\n" for k in range(8))
    assert read_points(io.StringIO(text)).feature_names == ("a", "sign")
