"""What every page starts with: language, an incoming link, the navigation and the title."""

from pathlib import Path

import streamlit as st

from svmviz.core import scenes
from svmviz.core.errors import DataError
from svmviz.core.pages import PAGES, Page
from svmviz.locale import LANGUAGES, _
from svmviz.stage.component import load_stage
from svmviz.ui.scripts import run_script
from svmviz.ui.server import prepare_server
from svmviz.ui.state import Board, presenting, visitor
from svmviz.ui.text import html, plain

HERE = Path(__file__).parent
STYLE = (HERE / "frame.css").read_text(encoding="utf-8")
PRESENTER_STYLE = (HERE / "presenter.css").read_text(encoding="utf-8")
ICON = (HERE / "icon.svg").read_text(encoding="utf-8")


def frame(name: str) -> Board:
    """Draw the frame of the page with this name, and return the board that it works on."""
    prepare_server()
    page = PAGES[name]
    _choose_language()
    st.set_page_config(f"{_(page.title)} · svmviz", ICON, "wide", initial_sidebar_state=272)
    if visitor().route != name:
        visitor().route, visitor().memos = name, {}
        visitor().visits += 1
    _open_link()
    with st.container(key="unseen"):
        st.html(f"<style>{STYLE}{PRESENTER_STYLE if presenting() else ''}</style>")
        load_stage()
        run_script("reconnect", on_back_change=lambda: None)
    _navigation(page)
    with st.container(key="title-unseen" if name == "lessons" else "title"):
        st.html(html("<h1>{}</h1><p>{}</p>", _(page.title), _(page.summary)))
    # The slot is always there: an element that came and went above the stage would rebuild it.
    slot = st.container(key="problem")
    if visitor().problem:
        slot.error(plain(visitor().problem))
        visitor().problem = ""
    return visitor().board_for(page)


def script_of(page: Page) -> str:
    return "app.py" if page.name == "home" else f"pages/{page.name}.py"


def kept_parameters() -> dict[str, str]:
    return {key: st.query_params[key] for key in ("lang", "present") if key in st.query_params}


def link_to(page: Page, label: str = "") -> None:
    st.page_link(script_of(page), label=label or _(page.title), query_params=kept_parameters())


def open_scene(scene: scenes.Scene) -> None:
    page = PAGES[scene.page]
    visitor().board_for(page).open(scene)
    if page.name != visitor().route:
        st.switch_page(script_of(page), query_params=kept_parameters())


def _choose_language() -> None:
    first_visit = not visitor().boards
    asked = st.query_params.get("lang") or (first_visit and st.context.locale) or ""
    code = asked.lower().replace("_", "-").split("-")[0]
    if code in LANGUAGES:
        visitor().language = code


def _open_link() -> None:
    if "scene" not in st.query_params:
        return
    # Once it is out of the address, a reload keeps the visitor's later edits.
    link = st.query_params.pop("scene")
    try:
        open_scene(scenes.from_link(link))
    except DataError as error:
        message = _("This link could not be opened, so here is the usual scene. {cause}")
        visitor().problem = message.format(cause=error)


def _navigation(current: Page) -> None:
    leading = [page for page in PAGES.values() if not page.group]
    with st.container(key="nav", horizontal=True, vertical_alignment="center", gap=None):
        st.html('<span class="brand">svm<b>viz</b></span>', width="content")
        with st.container(key="nav-wide", horizontal=True, gap=None, width="content"):
            for page in leading:
                link_to(page)
        with st.popover(_("More"), type="tertiary", key=f"more-{current.name}"):
            with st.container(key="nav-narrow", gap=None):
                for page in leading:
                    link_to(page)
            for group in dict.fromkeys(page.group for page in PAGES.values() if page.group):
                with st.container(gap=None, key=f"nav-group-{group}"):
                    st.caption(_(group))
                    for page in PAGES.values():
                        if page.group == group:
                            link_to(page)
        st.space("stretch")
        for code, name in LANGUAGES.items():
            if code != visitor().language:
                st.button(
                    name, type="tertiary", on_click=st.query_params.update, args=({"lang": code},)
                )
