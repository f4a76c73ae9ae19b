"""The home page. Each page is an experiment in svmviz/experiments."""

from svmviz.hosts.streamlit.page import run

run("home")
