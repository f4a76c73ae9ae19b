"""The example notebook in a real JupyterLab, whose kernel has svmviz from the built wheel."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT, Visitor
from tests.browser.test_files import installed  # noqa: F401

# Nothing may ask the network for news, updates or extensions.
FLAGS = """--no-browser --allow-root --ip=127.0.0.1 --port=0 --expose-app-in-browser
    --LabApp.news_url=None --LabApp.extension_manager=readonly
    --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"""


@pytest.fixture
def lab(installed, tmp_path):  # noqa: F811
    """The address of the example notebook."""
    work = shutil.copytree(ROOT / "examples", tmp_path / "work")
    homes = {f"JUPYTER_{d.upper()}_DIR": str(tmp_path / d) for d in ("config", "data", "runtime")}
    own = {"PYTHONPATH": str(installed), "IPYTHONDIR": str(tmp_path / "ipython")}
    token = secrets.token_hex()
    process = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *FLAGS.split()],
        cwd=work,
        env=os.environ | homes | own | {"JUPYTER_TOKEN": token},
    )
    try:
        while not (opened := list(tmp_path.glob("runtime/jpserver-*-open.html"))):
            assert process.poll() is None
            time.sleep(0.1)
        about = json.loads(opened[0].with_name(f"jpserver-{process.pid}.json").read_text())
        yield f"{about['url']}lab/tree/playground.ipynb?token={token}"
    finally:
        process.terminate()  # which also stops its kernel
        process.wait()


class Notebook:
    def __init__(self, page):
        self.page, self.cells = page, page.locator(".jp-Notebook .jp-Cell")

    def command(self, name, **arguments):
        call = (
            "async ([name, arguments_]) => { await jupyterapp.commands.execute(name, arguments_) }"
        )
        self.page.evaluate(call, [name, arguments])

    def run(self, code):
        """The output of a new last cell."""
        self.page.evaluate(
            """(source) => {
                const { content } = jupyterapp.shell.currentWidget;
                content.model.sharedModel.addCell({ cell_type: "code", source });
                content.activeCellIndex = content.widgets.length - 1;
            }""",
            code,
        )
        self.command("notebook:run-cell")
        return self.cells.last.locator(".jp-OutputArea")

    def stage(self, position):
        one = Visitor(self.page, "")
        one.stage = self.page.get_by_test_id("svm-stage").nth(position)
        one.canvas = one.stage.get_by_test_id("svm-canvas").first
        one.shows(settled="true")
        one.stage.evaluate("stage => stage.scrollIntoView({ block: 'center' })")
        return one


def test_the_example_is_drawn_on_and_read_back_in_jupyterlab(new_visitor, lab, installed):  # noqa: F811
    page = new_visitor(lab, viewport={"width": 1440, "height": 900}).page
    page.goto(lab)
    notebook = Notebook(page)
    expect(page.get_by_text("| Idle")).to_be_visible()
    notebook.command("notebook:run-all-cells")
    expect(notebook.cells.nth(3)).to_contain_text("80 points, accuracy 0.9")
    expect(notebook.run("print(svmviz.__file__)")).to_contain_text(str(installed))

    moons = notebook.stage(0)
    moons.shows(points=80, verdict="agrees")
    moons.click(0.9, 0.1)
    moons.shows(points=81, fitted=81, fit="final", settled="true")

    # In the notebook, 2 makes a heading, D D deletes a cell, and Ctrl+Z undoes an edit.
    types = "cells => cells.map((cell) => cell.classList.contains('jp-CodeCell'))"
    before = notebook.cells.evaluate_all(types)
    for key in ("2", "d", "d", "1"):
        page.keyboard.press(key)
    moons.click(0.1, 0.9)
    moons.shows(points=82)
    page.keyboard.press("Control+z")
    moons.shows(points=81)
    page.keyboard.press("Home")
    moons.shows(step=0)
    assert notebook.cells.evaluate_all(types) == before
    moons.stage.get_by_role("slider", name="C", exact=True).press("ArrowRight")
    moons.shows(fit="final", settled="true")
    said = notebook.run("print(len(board.X), *board.X.columns, board.y[-1], board.model.C)")
    expect(said).to_have_text("81 length weight dog 20.0")

    empty = notebook.stage(1)
    empty.shows(points=0, status="no_points")
    empty.click(0.3, 0.3)
    empty.stage.get_by_role("button", name="Draw negative").click()
    empty.click(0.7, 0.7)
    empty.shows(fitted=2, status="converged")
    moons.shows(points=81)

    notebook.run("board")
    again = notebook.stage(2)
    again.click(0.1, 0.1)
    for view in (again, moons):
        view.shows(points=82, fitted=82, fit="final")

    expect(again.stage).not_to_contain_class("dark")
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(again.stage).to_contain_class("dark")

    # The kernel holds the work, so a reloaded page carries on from it.
    notebook.command("docmanager:save")
    page.reload()
    moons = notebook.stage(0)
    moons.click(0.5, 0.05)
    moons.shows(points=83, fitted=83, fit="final", settled="true")
    expect(notebook.run("len(board.y)")).to_contain_text("83")
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
