"""The dialog that takes a scene away: a link, a QR code, and files."""

from urllib.parse import urlencode

import segno
import streamlit as st

from svmviz.core import scenes
from svmviz.core.errors import DataError
from svmviz.hosts.offline import offline_page
from svmviz.hosts.streamlit.text import plain
from svmviz.hosts.streamlit.visitor import visitor
from svmviz.locale import _
from svmviz.models import exports
from svmviz.models.script import script
from svmviz.session import Session


def share_dialog(session: Session) -> None:
    step = session.asked["share"].get("step")
    scene = session.scene(step if type(step) is int else None)

    def close() -> None:
        session.asked.pop("share", None)

    @st.dialog(_("Share"), width="medium", on_dismiss=close)
    def dialog() -> None:
        left, right = st.columns(2, gap="medium")
        with left:
            _link(scene)
        with right, st.container(gap="xsmall"):
            st.markdown("**{}**".format(_("Download")))
            _download(_("Scene, to open again (JSON)"), scenes.to_json(scene), "scene.json")
            if not session.place.experiment.body:
                _results(session, scene.step)

    dialog()


def _link(scene: scenes.Scene) -> None:
    st.markdown("**{}**".format(_("A link to this scene, at this step")))
    try:
        parameters = {"scene": scenes.to_link(scene)}
    except DataError as error:
        st.info(plain(str(error)))
        return
    # The address as the visitor's browser shows it, which behind a proxy is not the server's.
    root = (st.context.url or "").rstrip("/").removesuffix(f"/{visitor().route}")
    page = f"{root}/" + ("" if scene.page == "home" else scene.page)
    if "lang" in st.query_params:
        parameters["lang"] = visitor().language
    link = f"{page}?{urlencode(parameters)}"
    st.code(link, language=None)
    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        st.caption(_("The link works, but it is too long for a QR code."))
    else:
        st.image(code.png_data_uri(scale=6), width="stretch", alt=_("A QR code of the link"))


def _results(session: Session, step: int | None) -> None:
    result = session.result()
    points, task, model = result.problem.points, result.problem.task, result.show.model
    _download(_("Points (CSV)"), exports.points_csv(points, task), "points.csv")
    _download(_("Points (LIBSVM)"), exports.points_libsvm(points, task), "points.libsvm")
    if model:
        _download(_("Each point's results (CSV)"), exports.table_csv(model), "results.csv")
    if result.show.runs:
        _download(
            _("The playground, working offline (HTML)"), offline_page(session, step), "run.html"
        )
    if model and model.status in ("converged", "step_limit"):
        source = script(model, result.experiment.script)
        _download(_("Script that repeats the fit (Python)"), source, "fit.py")
    st.caption(_("The picture button above the plot saves this frame as a PNG."))


def _download(label: str, content: str | bytes, name: str) -> None:
    st.download_button(label, content, f"svmviz_{name}", on_click="ignore", width="stretch")
