"""The dialog that takes a scene away: a link, a QR code, and files."""

from urllib.parse import urlencode, urljoin

import segno
import streamlit as st

from svmviz.analysis import exports
from svmviz.analysis.script import script
from svmviz.core import scenes
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.stage.offline import offline_page
from svmviz.stage.runs import Show
from svmviz.ui.state import Board
from svmviz.ui.text import plain


def share_dialog(board: Board, show: Show | None = None, step: int | None = None) -> None:
    @st.dialog(_("Share"), width="medium")
    def dialog() -> None:
        scene = board.scene(step)
        left, right = st.columns(2, gap="medium")
        with left:
            _link(scene)
        with right, st.container(gap="xsmall"):
            st.markdown("**{}**".format(_("Download")))
            _download(_("Scene, to open again (JSON)"), scenes.to_json(scene), "scene.json")
            if show:
                _results(board, show, step)

    dialog()


def _link(scene: scenes.Scene) -> None:
    st.markdown("**{}**".format(_("A link to this scene, at this step")))
    try:
        parameters = {"scene": scenes.to_link(scene)}
    except DataError as error:
        st.info(plain(str(error)))
        return
    # The address as the visitor's browser shows it, which behind a proxy is not the server's.
    here = st.context.url or ""
    page = urljoin(here, scene.page) if here.endswith("/lessons") else here
    link = f"{page}?{urlencode(parameters)}"
    st.code(link, language=None)
    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        st.caption(_("The link works, but it is too long for a QR code."))
    else:
        st.image(code.png_data_uri(scale=6), width="stretch", alt=_("A QR code of the link"))


def _results(board: Board, show: Show, step: int | None) -> None:
    points, task, fit = board.points, board.page.task, show.fit
    _download(_("Points (CSV)"), exports.points_csv(points, task), "points.csv")
    _download(_("Points (LIBSVM)"), exports.points_libsvm(points, task), "points.libsvm")
    if fit and fit.f.ndim == 1:
        _download(_("Each point's results (CSV)"), exports.table_csv(fit), "results.csv")
    if show.runs:
        page = offline_page(show, _(board.page.title), step)
        _download(_("The run, playing offline (HTML)"), page, "run.html")
    if fit and show.status in ("converged", "step_limit"):
        _download(_("Script that repeats the fit (Python)"), script(fit), "fit.py")
    st.caption(_("The picture button above the plot saves this frame as a PNG."))


def _download(label: str, content: str | bytes, name: str) -> None:
    st.download_button(label, content, f"svmviz_{name}", on_click="ignore", width="stretch")
