"""What every page starts with: language, an incoming link, the navigation and the title."""

import re
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from svmviz.core.errors import DataError
from svmviz.experiments.catalogue import AUTHOR, EXPERIMENTS, JOIN, LESSONS, ROUTES
from svmviz.experiments.experiment import Page
from svmviz.hosts.streamlit.components import load_stage
from svmviz.hosts.streamlit.server import prepare_server
from svmviz.hosts.streamlit.text import html
from svmviz.hosts.streamlit.visitor import forget_upload, speak, visitor
from svmviz.locale import LANGUAGES, _

HERE = Path(__file__).parent
STYLE, PRESENTER_STYLE, JOIN_STYLE = (
    re.sub(r"/\*.*?\*/|\n *", " ", (HERE / name).read_text(encoding="utf-8"), flags=re.DOTALL)
    for name in ("frame.css", "presenter.css", "join.css")
)
ICON = (HERE / "icon.svg").read_text(encoding="utf-8")
BRAND = '<span class="brand">svm<b>viz</b></span>'
THEME_SWITCH = (
    '<button class="theme-switch" aria-label="{0}" title="{0}" data-routes="{1}"></button>'
)


def frame(name: str) -> None:
    prepare_server()
    page = ROUTES[name]
    _choose_language()
    visitor().presenting = st.query_params.get("present") == "1"
    st.set_page_config(f"{_(page.title)} · svmviz", ICON, "wide")
    _read_address(name)
    _navigation(page)
    title = '<div class="page-title {}"><h1>{}</h1><p>{}</p></div>'
    st.html(html(title, "" if page.shows_title else "unseen", _(page.title), _(page.summary)))
    load_stage()


def bare_frame() -> None:
    """For a student in a room, who needs no menu."""
    prepare_server()
    _choose_language()
    visitor().route = JOIN.name
    st.set_page_config(f"{_(JOIN.title)} · svmviz", ICON, "wide")
    _bar(f'<nav class="pages"><a href="./">{BRAND}</a></nav>', JOIN_STYLE)
    load_stage()


def script_of(name: str) -> str:
    return "app.py" if ROUTES[name].is_first else f"pages/{name}.py"


def kept_parameters() -> dict[str, str]:
    return {key: st.query_params[key] for key in ("lang", "present") if key in st.query_params}


def follow_session() -> None:
    """Bring the address to where the session has gone."""
    page, _slash, lesson = visitor().session.place.at.partition("/")
    if lesson and page != AUTHOR.name:
        visitor().slides[page] = lesson
    parameters = kept_parameters() | ({"lesson": lesson} if lesson else {})
    if page != visitor().route:
        st.switch_page(script_of(page), query_params=parameters)
    if lesson and lesson != st.query_params.get("lesson"):  # each write is a stop for Back
        st.query_params["lesson"] = lesson


def _choose_language() -> None:
    asked = st.query_params.get("lang") or visitor().language or st.context.locale or ""
    code = asked.lower().replace("_", "-").split("-")[0]
    speak(code if code in LANGUAGES else visitor().language or "en")


def _read_address(name: str) -> None:
    here, session = visitor(), visitor().session
    if here.route != name:
        here.route, here.visits, here.tab = name, here.visits + 1, 0
        here.sees_panels = False
        forget_upload(here)
        session.leave_page()
        # Streamlit empties the address of a page as it leaves, so Back returns with no slide.
        if name in here.slides and not {"lesson", "deck", "scene"} & set(st.query_params):
            st.query_params["lesson"] = here.slides[name]
    lesson = st.query_params.get("lesson", "")
    if lesson and name != AUTHOR.name:
        here.slides[name] = lesson
    session.go(f"{name}/{lesson}" if name not in EXPERIMENTS else name)
    try:
        if "scene" in st.query_params:
            # Once it is out of the address, a reload keeps the visitor's later edits.
            session.open_link(st.query_params.pop("scene"))
            follow_session()
        elif "deck" in st.query_params and name == LESSONS.name:
            session.open_deck_link(st.query_params["deck"], lesson)
    except DataError as error:
        st.query_params.pop("deck", None)
        session.refuse_link(error)


def _menu(current: Page, query: str) -> str:
    """One piece of HTML, since each `st.page_link` is an element to make and send."""

    def links(group: str) -> str:
        link = '<a href="./{}" aria-current="{}">{}</a>'
        return "".join(
            html(link, page.path + query, "page" if page is current else "false", _(page.title))
            for page in ROUTES.values()
            if page.group == group
        )

    groups = dict.fromkeys(page.group for page in ROUTES.values() if page.group)
    more = "".join(html('<p class="heading">{}</p>', _(group)) + links(group) for group in groups)
    return (
        f'<nav class="pages">{BRAND}'
        f'<div class="wide">{links("")}</div><div class="more">'
        + html('<button aria-expanded="false">{}</button>', _("More"))
        + f'<div class="menu"><div class="narrow">{links("")}</div>{more}</div></div>'
        + html(THEME_SWITCH, _("Switch between light and dark"), " ".join(ROUTES))
        + "</nav>"
    )


def _navigation(current: Page) -> None:
    query = f"?{urlencode(kept_parameters())}".rstrip("?")
    _bar(_menu(current, query), PRESENTER_STYLE if visitor().presenting else "")


def _bar(menu: str, style: str) -> None:
    with st.container(key="nav", horizontal=True, vertical_alignment="center", gap=None):
        st.html(f"{menu}<style>{STYLE}{style}</style>", width="content")
        others = [code for code in LANGUAGES if code != visitor().language]
        for position, code in enumerate(others):
            st.button(
                LANGUAGES[code],
                key=f"language-{position}",  # the same in every language, to keep the focus
                type="tertiary",
                on_click=st.query_params.update,
                args=({"lang": code},),
            )
