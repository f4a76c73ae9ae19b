"""Settings of the whole process, for serving a hall from two cores."""

import asyncio
import gc
import sys
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from sklearn.exceptions import ConvergenceWarning
from streamlit.cli_util import open_browser
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.server_util import get_display_address, get_url
from threadpoolctl import threadpool_limits

from svmviz.hosts.streamlit.departures import Departures
from svmviz.hosts.streamlit.memory import free_large_blocks_at_once
from svmviz.hosts.streamlit.visitor import visitor_language
from svmviz.locale import LANGUAGES, catalogue, take_language_from
from svmviz.session import Session, views

DESCRIPTORS = 4096  # a visitor takes five, and macOS starts a process with 256


@asynccontextmanager
async def warmed_up(_app: object) -> AsyncIterator[None]:
    """A first visit imports the libraries and reads the lessons. Nobody should wait for that."""
    import svmviz.hosts.streamlit.page  # noqa: F401

    for code in LANGUAGES:
        catalogue(code)
    for at in ("start", "lessons", "kernel_svm"):
        session = Session(at)
        views.view(session)
        views.afterword(session)
    if not st.get_option("server.headless"):  # as `streamlit run` does for a plain script
        host = get_display_address(st.get_option("server.address") or "localhost")
        asyncio.get_running_loop().call_later(0.3, lambda: open_browser(get_url(host)))
    yield


def prepare_server() -> None:
    departures, context = _prepare_once(), get_script_run_ctx()
    if departures and context:
        departures.watch(context.session_id)


# Unlike functools.cache, this runs only once even if a whole class comes at the same moment.
@st.cache_resource(show_spinner=False)
def _prepare_once() -> Departures | None:
    take_language_from(visitor_language)
    # Visitors are the parallelism. BLAS threads on top of them would only fight for the cores.
    threadpool_limits(1)
    # Each time NumPy lets go of the interpreter, a short run may wait this long behind a long one.
    sys.setswitchinterval(0.001)
    # The pages report a step limit themselves.
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    # Collections need never walk the imported libraries again.
    gc.freeze()
    # A full one stops every visitor for a tenth of a second, so let them be rare.
    gc.set_threshold(5000)
    free_large_blocks_at_once()
    _allow_descriptors()
    runtime = Runtime.instance() if Runtime.exists() else None
    # AppTest runs the pages with a mock in the server's place.
    return Departures(runtime) if type(runtime) is Runtime else None


def _allow_descriptors() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < DESCRIPTORS:
            wanted = DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, DESCRIPTORS)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
