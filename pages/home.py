"""Links to the first lesson that the first release shared lead here."""

from svmviz.hosts.streamlit.page import run

run("home")
