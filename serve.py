"""app.py for a hall: compressed, and ready before the first visitor. `svmviz` runs this."""

import streamlit as st
from starlette.middleware import Middleware

from svmviz.hosts.streamlit.allowance import UploadsInTurn
from svmviz.hosts.streamlit.server import warmed_up
from svmviz.hosts.streamlit.shortcut import Shortcut
from svmviz.hosts.streamlit.static import CompressedFiles

middleware = [Middleware(one) for one in (Shortcut, CompressedFiles, UploadsInTurn)]
app = st.App("app.py", lifespan=warmed_up, middleware=middleware)
