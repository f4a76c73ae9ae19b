"""4,000 x 1,900 word counts on `/all_columns`: time beside `SVC`'s fit, and the server's memory."""

from io import StringIO

import numpy as np
from playwright.sync_api import expect, sync_playwright
from scipy.sparse import csr_array
from sklearn.svm import SVC

from benchmarks.measuring import print_table, timed, verdict
from benchmarks.servers import copy_of_the_app
from svmviz.hosts.streamlit.upload_table import open_table
from svmviz.reading import read_table
from svmviz.reading.all_columns import column_table, usable_columns
from svmviz.reading.held_out import divided
from svmviz.session import Session, views
from tests.browser.driver import Visitor, launch_chromium, upload

ROWS, WORDS, LIMIT_MB = 4000, 1900, 600


def word_counts():
    """Zipf-distributed words, about 150 to a document. Each class favours a few of them."""
    rng = np.random.default_rng(0)
    y, frequency = rng.integers(2, size=ROWS), 1 / np.arange(10, WORDS + 10)
    leaning = frequency * np.where(rng.random((2, WORDS)) < 0.1, 2, 1)
    return rng.poisson(150 * (leaning / leaning.sum(axis=1, keepdims=True))[y]), y


def as_csv(X, y):
    heading = ",".join([*(f"w{k}" for k in range(WORDS)), "label"])
    return "\n".join([heading, *(",".join(map(str, row)) for row in np.c_[X, y].tolist())])


def opened(table):
    """All that the server does between the dialog's button and the plot, on every row."""
    found, _notes = column_table(divided(table, {}), usable_columns(table, "label"), "label")
    session = Session("all_columns")
    open_table(session, found.within_limits()[1], WORDS)
    session.set(held_out=0.0)
    return views.view(session)["fit"]["status"]


def peak_megabytes(text):
    with sync_playwright() as playwright, copy_of_the_app() as copy:
        visitor = Visitor(launch_chromium(playwright).new_page(), copy.url)
        upload(visitor.open("all_columns"), text)
        visitor.press("Use these rows (4,000)")
        visitor.shows(points=ROWS, status="converged")
        expect(visitor.stage).not_to_have_attribute("data-verdict", "pending")
        visitor.page.reload()
        visitor.shows(points=ROWS, status="converged")
    return copy.peak


def main():
    X, y = word_counts()
    text = as_csv(X, y)
    reading, table = timed(lambda: read_table(StringIO(text)))
    opening, status = timed(lambda: opened(table))
    rows = []
    for name, held in {"dense": X.astype(float), "sparse": csr_array(X, dtype=float)}.items():
        theirs = timed(lambda held=held: SVC(kernel="linear").fit(held, y))[0]
        ratios = [f"{ours / theirs:.2f}" for ours in (opening, reading + opening)]
        rows.append([name, *ratios, status, verdict(reading + opening < 2 * theirs)])
    heading = ["`SVC`'s X", "Opening ÷ its fit", "With reading the CSV", "Status", "Under 2"]
    print_table("Word counts, linear: processor time", heading, rows)
    peak = peak_megabytes(text)
    memory = [[f"{peak:.0f} MB", verdict(peak < LIMIT_MB)]]
    print_table("Word counts, linear: the server", ["Peak", "Under 600 MB"], memory)


if __name__ == "__main__":
    main()
